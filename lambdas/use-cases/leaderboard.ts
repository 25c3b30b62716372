import type { Entry, Leaderboard, LeaderboardQuery } from '../../shared/api/types';
import { accept, refuse } from '../../shared/engine/outcome';
import { placeOf, type ScoreCount, totalOf } from '../../shared/engine/ranking';
import type { Context, Result } from '../context';
import type { StoredEntry } from '../store/entries';
import { entryOf } from '../store/games';
import type { Store } from '../store/store';
import { formatCursor, parseCursor } from './cursor';
import { loadPuzzle } from './puzzles';

export async function readLeaderboard(
  context: Context,
  puzzleId: string,
  { limit, cursor, around }: LeaderboardQuery & { limit: number },
): Promise<Result<Leaderboard>> {
  if (cursor !== undefined && around !== undefined)
    return refuse('invalid-request', 'cursor, around: give only one of these');
  const puzzle = await loadPuzzle(context, puzzleId);
  if (!puzzle.ok) return puzzle;

  // Either way there is one entry more than the page holds, if there is a next page.
  const { store } = context;
  const found = await (around === undefined
    ? entriesAfter(store, puzzleId, cursor, limit)
    : entriesAround(store, puzzleId, around, limit));
  if (!found.ok) return found;

  // Read second, so that it counts every listed game whose finish has been answered.
  const histogram = await store.tally.histogram(puzzleId);
  const last = found.value.length > limit ? found.value[limit - 1] : undefined;
  return accept({
    total: totalOf(histogram),
    entries: found.value.slice(0, limit).map((entry) => ranked(histogram, entry)),
    histogram,
    cursor: last ? formatCursor(puzzleId, last) : null,
  });
}

export function ranked(histogram: readonly ScoreCount[], { name, score, gameId, finishedAt }: StoredEntry): Entry {
  return { rank: placeOf(histogram, score).rank, name, score, gameId, finishedAt };
}

async function entriesAfter(
  store: Store,
  puzzleId: string,
  cursor: string | undefined,
  limit: number,
): Promise<Result<StoredEntry[]>> {
  const last = cursor === undefined ? undefined : parseCursor(puzzleId, cursor);
  if (cursor !== undefined && !last) return refuse('invalid-request', 'cursor: it is not a cursor of this leaderboard');
  return accept(await store.entries.after(puzzleId, last, limit + 1));
}

/** The entry itself comes from the table, so a player finds their own row even while the index is behind. */
async function entriesAround(
  store: Store,
  puzzleId: string,
  gameId: string,
  limit: number,
): Promise<Result<StoredEntry[]>> {
  const game = await store.games.get(gameId);
  const entry = game && entryOf(game);
  if (entry?.puzzleId !== puzzleId) return refuse('not-found', 'around: this leaderboard has no entry for that game');
  const [above, below] = await Promise.all([
    store.entries.before(puzzleId, entry, limit),
    store.entries.after(puzzleId, entry, limit),
  ]);
  // Half the page goes above it, or more where too few entries follow to fill the page.
  const roomAbove = Math.max(Math.floor(limit / 2), limit - 1 - below.length);
  return accept([...above.slice(Math.max(0, above.length - roomAbove)), entry, ...below]);
}
