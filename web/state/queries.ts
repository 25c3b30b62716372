/** What the screens fetch. Every request costs the owner money, so a reply is used again while it is good. */

import { ApiError, Client } from '../../shared/api/client';
import type { Solution } from '../../shared/engine/kind';
import { fetchAndSetClock } from '../days';
import { type Address, specOf } from '../links';

/** The client waits far longer than a player would without a word. */
const SLOW_MS = 3000;

const slowRequests = new Set<unknown>();
const slownessListeners = new Set<(slow: boolean) => void>();

/** Tells whether any request has gone unanswered for some seconds. Returns the way to stop listening. */
export function onSlowness(listener: (slow: boolean) => void): () => void {
  slownessListeners.add(listener);
  listener(slowRequests.size > 0);
  return () => slownessListeners.delete(listener);
}

async function fetchAndWatch(...request: Parameters<typeof fetch>): Promise<Response> {
  function tell(): void {
    for (const listener of slownessListeners) listener(slowRequests.size > 0);
  }
  const timer = setTimeout(() => slowRequests.add(request) && tell(), SLOW_MS);
  try {
    return await fetchAndSetClock(...request);
  } finally {
    clearTimeout(timer);
    if (slowRequests.delete(request)) tell();
  }
}

export function clientTrying(attempts: number): Client {
  return new Client(location.origin, { attempts, backoffMs: 800, fetch: fetchAndWatch });
}

export const client = clientTrying(3);

/** `/best` answers 503 for up to six seconds while another function solves the puzzle, and five tries outlast that. */
const patientClient = clientTrying(5);

/** Something that `useQuery` can read. */
export interface Query<Value> {
  readonly key: string;
  /** The answer can change, so it is read again when the player comes back to the tab. */
  readonly changes?: boolean;
  read(): Promise<Value>;
  /** Drops the reply that was kept, so that the next read asks the server. */
  forget?(): void;
}

/** How often `refreshQueries` has run. A reply from an earlier round is out of date. */
let round = 0;
const readers = new Set<() => void>();

/** Whatever can have changed is asked for again: at once where it is on the screen, and otherwise when next read. */
export function refreshQueries(): void {
  round++;
  for (const reader of readers) reader();
}

/** Returns the way to stop listening. */
export function onRefresh(reader: () => void): () => void {
  readers.add(reader);
  return () => readers.delete(reader);
}

/** Makes queries whose replies are kept for a while, by their arguments. One that is on its way is always shared. */
export function cached<Given extends unknown[], Value>(
  keepMs: number,
  ask: (...given: Given) => Promise<Value>,
): (...given: Given) => Query<Value> {
  const changes = Number.isFinite(keepMs);
  const kept = new Map<string, { reply: Promise<Value>; came?: { time: number; round: number } }>();
  return (...given) => {
    const key = JSON.stringify(given);
    const forget = (): boolean => kept.delete(key);
    function read(): Promise<Value> {
      const known = kept.get(key);
      const came = known?.came;
      if (known && (!came || !changes || (came.round === round && Date.now() < came.time + keepMs))) return known.reply;
      const asked = { reply: ask(...given) };
      kept.set(key, asked);
      asked.reply.then(() => Object.assign(asked, { came: { time: Date.now(), round } }), forget);
      return asked.reply;
    }
    return { key, changes, read, forget };
  };
}

export const puzzleQuery = cached(0, async (address: Address) => {
  const { source, value = '' } = address;
  return (await (source === 'puzzle' ? client.getPuzzle(value) : client.createPuzzle(specOf(address)))).puzzle;
});

export const gameQuery = cached(Infinity, async (id: string) => (await client.getGame(id)).game);

const bests = new Map<string, Solution>();

/** Asks again only when an entry has beaten the line that it has. */
export function bestQuery(puzzleId: string, topScore = 0): Query<Solution> {
  async function read(): Promise<Solution> {
    const known = bests.get(puzzleId);
    const best = known && known.score >= topScore ? known : await patientClient.getBest(puzzleId);
    bests.set(puzzleId, best);
    return best;
  }
  return { key: puzzleId, read, forget: () => bests.delete(puzzleId) };
}

/** A failure as a sentence for a player. */
export function explain(error: unknown): string {
  if (!(error instanceof ApiError)) return 'Something went wrong.';
  if (error.status === 0) return 'The server cannot be reached.';
  if (error.status === 429 && error.temporary) return 'The server is busy or paused.';
  return error.problem && !error.temporary ? `${error.message}.` : 'The server is having trouble.';
}

export function mayPassLater(error: unknown): boolean {
  return !(error instanceof ApiError && error.problem) || error.temporary;
}
