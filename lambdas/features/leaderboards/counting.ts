/** How an entry gets onto its leaderboard, and off it again. Every step can be repeated by anyone at any time. */
import { type NamedScore, rankOf, type Standing } from '../../../shared/engine/ranking';
import { standingOf } from '../../../shared/text/standing';
import { Unavailable } from '../../aws';
import type { StoredEntry } from '../../store/entries';
import { entryOf } from '../../store/games';
import { challengeOf, rankKey } from '../../store/keys';
import type { Store } from '../../store/store';

/** Adds a try to its player's results. It does nothing for a free game. */
export async function recordResult({ results }: Store, entry: StoredEntry): Promise<void> {
  const challenge = challengeOf(entry.leaderboardId);
  if (entry.mode === 'try' && challenge)
    await results.record(entry.playerId, challenge.kind, challenge.date, { ...entry, score: entry.boardScore });
}

/** Counts an entry in its player's results and the tally, but not in clubs. Returns true if the tally was behind. */
export async function recountEntry(store: Store, entry: StoredEntry): Promise<boolean> {
  if (await removeIfOrphaned(store, entry)) return false;
  await recordResult(store, entry);
  return store.tally.count(entry);
}

/** Removes a try whose player has been deleted. Returns false for any other entry. */
export async function removeIfOrphaned(store: Store, entry: StoredEntry): Promise<boolean> {
  const isOrphan = entry.mode === 'try' && (await store.players.namesOf([entry.playerId])).size === 0;
  if (isOrphan) await removeEntry(store, entry.gameId);
  return isOrphan;
}

/** Returns the removed entry, if the game had one. The entry is unlisted last, so an interrupted removal can be repeated. */
export async function removeEntry(store: Store, gameId: string): Promise<StoredEntry | undefined> {
  const game = await store.games.get(gameId);
  const entry = game && entryOf(game);
  if (!game || !entry) return undefined;
  await store.tally.subtract(entry);
  await store.entries.unlist(gameId);
  return entry;
}

/**
 * Gives each try the name that anyone may see, and leaves out those of players who are gone. A try stores no name, so this
 * is the only way that one reaches a leaderboard or a standing. `namesOf` is for the owner's tools, which see every name.
 */
export async function withNames(
  { players }: Store,
  entries: readonly StoredEntry[],
  names: 'publicNamesOf' | 'namesOf' = 'publicNamesOf',
): Promise<StoredEntry[]> {
  const nameOf = await players[names](entries.flatMap((entry) => (entry.mode === 'try' ? entry.playerId : [])));
  return entries.flatMap((entry) => {
    const name = entry.mode === 'try' ? nameOf.get(entry.playerId) : entry.name;
    return name === undefined ? [] : { ...entry, name };
  });
}

export async function standingFor(store: Store, entry: StoredEntry): Promise<Standing> {
  const ranked = rankOf(await store.tally.histogram(entry.leaderboardId), entry.score);
  const scores = [ranked.higher, ranked.lower].filter((score) => score !== null);
  const holders = await withNames(
    store,
    await Promise.all(scores.map((score) => earliestEntryWith(store, entry.leaderboardId, score))),
  );
  const neighbour = (score: number | null): NamedScore | null => {
    const holder = holders.find((candidate) => candidate.score === score);
    return holder ? { name: holder.name, score: holder.score } : null;
  };
  return standingOf(entry, ranked, neighbour(ranked.higher), neighbour(ranked.lower));
}

/** The earliest entry with a score that the tally has counted. */
export async function earliestEntryWith(store: Store, leaderboardId: string, score: number): Promise<StoredEntry> {
  const indexed = await store.entries.earliestWith(leaderboardId, score);
  if (indexed) return indexed;

  // The index is behind. The tally's buckets are not, and they name the games.
  for (let bucket = 0; ; bucket++) {
    const ids = await store.tally.idsInBucket(leaderboardId, score, bucket);
    if (ids.length === 0) throw new Unavailable('An entry was removed while it was being read');
    const entries = (await store.games.getMany(ids)).flatMap((game) => entryOf(game) ?? []);
    if (entries.length > 0) return entries.reduce((a, b) => (rankKey(a) < rankKey(b) ? a : b));
  }
}
