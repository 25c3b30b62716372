/** Reading a leaderboard, a page at a time: a puzzle's by score, or a challenge's by points. */
import { createHash } from 'node:crypto';
import type { Call } from '../../../shared/api/routes';
import type { ChallengeEntry, Entry } from '../../../shared/api/types';
import { accept, mapOutcome, refuse } from '../../../shared/engine/outcome';
import { rankOf, type ScoreCount, totalOf } from '../../../shared/engine/ranking';
import type { StoredEntry } from '../../store/entries';
import { entryOf } from '../../store/games';
import { challengeLeaderboardId, parseRankKey, type RankOrder, rankKey } from '../../store/keys';
import type { Store } from '../../store/store';
import { calendarOf } from '../calendar';
import type { Operation, Result } from '../context';
import { readDate } from '../fields';
import { loadPuzzle } from '../puzzles/puzzles';
import { withNames } from './counting';

interface Page<Row> {
  total: number;
  entries: Row[];
  histogram: ScoreCount[];
  cursor: string | null;
}

export const getLeaderboard: Operation<'getLeaderboard'> = async (context, { id, query }) => {
  const puzzle = await loadPuzzle(context, id);
  return puzzle.ok ? readPage(context.store, id, query, ranked) : puzzle;
};

export const getChallengeLeaderboard: Operation<'getChallengeLeaderboard'> = async (context, { kind, date, query }) => {
  if (!context.kinds.some(({ name }) => name === kind)) return refuse('not-found', 'There is no kind of this name');
  const begun = readDate('date', date, (await calendarOf(context)).today);
  if (!begun.ok) return begun;
  return mapOutcome(await readPage(context.store, challengeLeaderboardId(kind, date), query, rankedTry), (page) => ({
    ...page,
    histogram: page.histogram.map(({ score, count }) => ({ points: score, count })),
  }));
};

async function readPage<Row>(
  store: Store,
  leaderboardId: string,
  { limit, cursor, around, histogram: withHistogram }: Call<'getLeaderboard'>['query'],
  rowOf: (histogram: readonly ScoreCount[], entry: StoredEntry) => Row,
): Promise<Result<Page<Row>>> {
  if (cursor !== undefined && around !== undefined)
    return refuse('invalid-request', 'cursor, around: give only one of these');
  // Both reads fetch one entry more than the page holds, which tells whether there is a next page.
  const found = await (around === undefined
    ? entriesAfter(store, leaderboardId, cursor, limit)
    : entriesAround(store, leaderboardId, around, limit));
  if (!found.ok) return found;

  // The tally is read after the entries, so that it counts every listed game whose finish has been answered.
  const [histogram, entries] = await Promise.all([
    store.tally.histogram(leaderboardId),
    withNames(store, found.value.slice(0, limit)),
  ]);
  const last = found.value.length > limit ? found.value[limit - 1] : undefined;
  return accept({
    total: totalOf(histogram),
    entries: entries.map((entry) => rowOf(histogram, entry)),
    histogram: withHistogram ? histogram : [],
    cursor: last ? formatCursor(leaderboardId, last) : null,
  });
}

export function rankedTry(histogram: readonly ScoreCount[], entry: StoredEntry): ChallengeEntry {
  if (entry.mode !== 'try') throw new Error(`The entry ${entry.gameId} is not a try`);
  const { name, gameId, playerId, score: points, boardScore: score, takebacks } = entry;
  return { rank: rankOf(histogram, points).rank, name, playerId, gameId, points, score, takebacks };
}

export function ranked(histogram: readonly ScoreCount[], { name, score, gameId, finishedAt }: StoredEntry): Entry {
  return { rank: rankOf(histogram, score).rank, name, score, gameId, finishedAt };
}

async function entriesAfter(
  store: Store,
  leaderboardId: string,
  cursor: string | undefined,
  limit: number,
): Promise<Result<StoredEntry[]>> {
  const last = cursor === undefined ? undefined : parseCursor(leaderboardId, cursor);
  if (cursor !== undefined && !last) return refuse('invalid-request', 'cursor: it is not a cursor of this leaderboard');
  return accept(await store.entries.after(leaderboardId, last, limit + 1));
}

/** The entry itself comes from the table, so a player finds their own row even while the index is behind. */
async function entriesAround(
  store: Store,
  leaderboardId: string,
  gameId: string,
  limit: number,
): Promise<Result<StoredEntry[]>> {
  const game = await store.games.get(gameId);
  const entry = game && entryOf(game);
  if (entry?.leaderboardId !== leaderboardId)
    return refuse('not-found', 'around: this leaderboard has no entry for that game');
  const [above, below] = await Promise.all([
    store.entries.before(leaderboardId, entry, limit),
    store.entries.after(leaderboardId, entry, limit),
  ]);
  // Half the page goes above the entry, or more where too few entries follow to fill the page.
  const roomAbove = Math.max(Math.floor(limit / 2), limit - 1 - below.length);
  return accept([...above.slice(Math.max(0, above.length - roomAbove)), entry, ...below]);
}

/** A cursor is the last entry's place in the order, with a checksum that ties it to its leaderboard. It holds no secret. */
function formatCursor(leaderboardId: string, last: RankOrder): string {
  const key = rankKey(last);
  const checksum = createHash('sha256').update(leaderboardId).update(key).digest('hex').slice(0, 8);
  return Buffer.from(`${key}#${checksum}`).toString('base64url');
}

function parseCursor(leaderboardId: string, cursor: string): RankOrder | undefined {
  if (cursor.length > 200) return undefined;
  const last = parseRankKey(
    Buffer.from(cursor, 'base64url')
      .toString()
      .replace(/#[^#]*$/, ''),
  );
  return formatCursor(leaderboardId, last) === cursor ? last : undefined;
}
