/** The server decides which day it is, and a device's clock may be wrong. Each reply tells by how much. */

import { utcDateOf } from '../shared/engine/days';

let correctionMs = 0;

export function now(): number {
  return Date.now() + correctionMs;
}

/** The header is cut to whole seconds and arrives late, so the corrected clock is never ahead of the server's. */
export async function fetchAndSetClock(...request: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...request);
  const serverTime = Date.parse(response.headers.get('date') ?? '');
  if (serverTime) correctionMs = serverTime - Date.now();
  return response;
}

/** In UTC, as the daily puzzles are. */
export function currentDay(): string {
  return utcDateOf(now());
}
