/** Work on entries in bulk. It can run while people play, and can be run again if it was cut off. */
import { removeTryFromClubs } from '../../lambdas/features/clubs/copies';
import type { Result } from '../../lambdas/features/context';
import { recountEntry, removeEntry as takeOff } from '../../lambdas/features/leaderboards/counting';
import { patiently } from '../../lambdas/store/bulk/throughput';
import { entriesOf } from '../../lambdas/store/bulk/upkeep';
import type { StoredEntry } from '../../lambdas/store/entries';
import type { Store } from '../../lambdas/store/store';
import { accept, refuse } from '../../shared/engine/outcome';
import { parseName } from '../../shared/text/name';

/** This many calls at once hide the network's latency, and still leave most of the table's throughput to the players. */
const AT_ONCE = 4;

const NO_ENTRY = refuse('not-found', 'No leaderboard has an entry with this game id');

/** Runs `step` on a few items at a time. A step that is throttled is run again, so it must be safe to repeat. */
export async function forEach<Item>(
  items: readonly Item[],
  step: (item: Item) => Promise<unknown>,
  onProgress?: (done: number) => void,
): Promise<void> {
  for (let at = 0; at < items.length; at += AT_ONCE) {
    const group = items.slice(at, at + AT_ONCE);
    // A failure is thrown only once the other steps have ended, or they would go on while the database is being closed.
    for (const ended of await Promise.allSettled(group.map((item) => patiently(() => step(item))))) {
      if (ended.status === 'rejected') throw ended.reason;
    }
    onProgress?.(at + group.length);
  }
}

/** Returns a leaderboard's entries in rank order. */
export async function allEntriesOf(store: Store, leaderboardId: string): Promise<StoredEntry[]> {
  const entries: StoredEntry[] = [];
  for await (const batch of entriesOf(store, leaderboardId)) entries.push(...batch);
  return entries;
}

/** Returns the name as it was stored. */
export async function renameEntry(store: Store, gameId: string, typed: string): Promise<Result<string>> {
  const name = parseName(typed);
  if (!name.ok) return name;
  const game = await store.games.get(gameId);
  if (game?.mode === 'try') {
    const advice = `gridgames admin rename-player ${game.playerId} NAME`;
    return refuse('invalid-request', `This is a try, which shows its player's name. Change that with: ${advice}`);
  }
  return game && (await store.entries.rename(gameId, name.value)) ? name : NO_ENTRY;
}

/** A try also leaves its player's results and clubs. The entry goes last, so a removal that was cut off can be run again. */
export async function removeEntry(store: Store, gameId: string): Promise<Result<StoredEntry>> {
  const game = await store.games.get(gameId);
  if (game?.mode === 'try' && game.entry) {
    const { playerId, kind, date } = game;
    await store.results.remove(playerId, kind.name, date);
    await removeTryFromClubs(store, { playerId, kind: kind.name, date });
  }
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
  onProgress?: (checked: number) => void,
): Promise<Recount> {
  const result: Recount = { checked: 0, raised: 0 };
  for await (const batch of batches) {
    await forEach(batch, async (entry) => {
      if (await recountEntry(store, entry)) result.raised++;
      result.checked++;
      onProgress?.(result.checked);
    });
  }
  return result;
}
