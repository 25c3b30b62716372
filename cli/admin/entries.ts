/** The owner's tools. Each can run while people play, and can be run again if it was cut off. */

import type { Result, Store } from '../../lambdas/context';
import type { StoredEntry } from '../../lambdas/leaderboards/entries';
import { recountEntry, removeEntry as takeOff } from '../../lambdas/leaderboards/finishing';
import { ranked } from '../../lambdas/leaderboards/leaderboards';
import type { Entry } from '../../shared/api/types';
import { accept, refuse } from '../../shared/engine/outcome';
import { parseName } from '../../shared/text/name';

const BATCH = 500;
/** Enough to hide the time on the wire, and few enough to leave the table's throughput to the players. */
const COUNTED_AT_ONCE = 4;

const NO_ENTRY = refuse('not-found', 'No leaderboard has an entry with this game id');

export async function* entriesOf(store: Store, puzzleId: string): AsyncGenerator<StoredEntry[]> {
  let batch = await store.entries.after(puzzleId, undefined, BATCH);
  while (batch.length > 0) {
    yield batch;
    batch = await store.entries.after(puzzleId, batch.at(-1), BATCH);
  }
}

export async function wholeLeaderboard(store: Store, puzzleId: string): Promise<Entry[]> {
  const entries: StoredEntry[] = [];
  for await (const batch of entriesOf(store, puzzleId)) entries.push(...batch);
  const histogram = await store.tally.histogram(puzzleId);
  return entries.map((entry) => ranked(histogram, entry));
}

/** Gives the name as it was stored. */
export async function renameEntry(store: Store, gameId: string, typed: string): Promise<Result<string>> {
  const name = parseName(typed);
  if (!name.ok) return name;
  return (await store.games.get(gameId)) && (await store.entries.rename(gameId, name.value)) ? name : NO_ENTRY;
}

export async function removeEntry(store: Store, gameId: string): Promise<Result<StoredEntry>> {
  const entry = await takeOff(store, gameId);
  return entry ? accept(entry) : NO_ENTRY;
}

export interface Recount {
  checked: number;
  /** How often a count had to be raised. */
  raised: number;
}

export async function recount(
  store: Store,
  batches: AsyncIterable<StoredEntry[]>,
  onProgress?: (soFar: Recount) => void,
): Promise<Recount> {
  const result: Recount = { checked: 0, raised: 0 };
  for await (const batch of batches) {
    for (let at = 0; at < batch.length; at += COUNTED_AT_ONCE) {
      const raised = await Promise.all(
        batch.slice(at, at + COUNTED_AT_ONCE).map((entry) => recountEntry(store, entry)),
      );
      result.checked += raised.length;
      result.raised += raised.filter(Boolean).length;
      onProgress?.(result);
    }
  }
  return result;
}
