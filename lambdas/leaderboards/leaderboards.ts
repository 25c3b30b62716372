/** Entering a game on its leaderboard, and reading one. */
import { createHash } from 'node:crypto';
import type { Entry } from '../../shared/api/types';
import { accept, refuse } from '../../shared/engine/outcome';
import {
  type NamedScore,
  placeOf,
  type ScoreCount,
  type Standing,
  standingOf,
  totalOf,
} from '../../shared/engine/ranking';
import { parseName } from '../../shared/text/name';
import { Unavailable } from '../aws';
import type { Context, Operation, Result, Store } from '../context';
import { changeGame, nextVersion, viewOf } from '../games/games';
import { entryOf, type StoredGame } from '../games/items';
import { loadPuzzle } from '../puzzles/puzzles';
import { parseRankKey, type RankOrder, rankKey } from '../table/keys';
import type { StoredEntry } from './entries';

/** Counting comes after the write and is safe to repeat, so a repeated finish completes one that was cut off. */
export const finish: Operation<'finish'> = async (context, call) => {
  const finished = await changeGame(context, call, (game) =>
    game.finishedAt ? accept({ game }) : close(context, game, call.body.name),
  );
  if (!finished.ok) return finished;
  const { game } = finished.value;
  const entry = entryOf(game);
  if (entry) await context.store.tally.count(entry);
  return accept({ game: viewOf(game), standing: entry ? await standingFor(context.store, entry) : null });
};

async function close(context: Context, game: StoredGame, typed: string): Promise<Result<{ game: StoredGame }>> {
  const name = parseName(typed);
  if (!name.ok) return refuse('invalid-request', `name: ${name.refusal.detail}`);
  const entry = game.assisted
    ? undefined
    : { name: name.value, startPage: await context.store.tally.startPage(game.puzzleId, game.state.score) };
  const finishedAt = context.now().toISOString();
  return accept({ game: nextVersion(context, game, 'finish', { finishedAt, entry, expiresAt: undefined }) });
}

async function standingFor(store: Store, entry: StoredEntry): Promise<Standing> {
  const neighbour = async (score: number | null): Promise<NamedScore | null> =>
    score === null ? null : { name: (await holderOf(store, entry.puzzleId, score)).name, score };
  const place = placeOf(await store.tally.histogram(entry.puzzleId), entry.score);
  const [higher, lower] = await Promise.all([neighbour(place.higher), neighbour(place.lower)]);
  return standingOf(entry, place, higher, lower);
}

/** The earliest entry with a score that the tally has counted. */
export async function holderOf(store: Store, puzzleId: string, score: number): Promise<StoredEntry> {
  const indexed = await store.entries.earliestWith(puzzleId, score);
  if (indexed) return indexed;

  // The index is behind. The tally's pages are not, and they name the games.
  for (let page = 0; ; page++) {
    const ids = await store.tally.idsOnPage(puzzleId, score, page);
    if (ids.length === 0) throw new Unavailable('An entry was removed while it was being read');
    const games = await Promise.all(ids.map((id) => store.games.get(id)));
    const entries = games.flatMap((game) => (game && entryOf(game)) ?? []);
    if (entries.length > 0) return entries.reduce((a, b) => (rankKey(a) < rankKey(b) ? a : b));
  }
}

export const getLeaderboard: Operation<'getLeaderboard'> = async (context, { id: puzzleId, query }) => {
  const { limit, cursor, around } = query;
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
};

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

/** A cursor is the last entry's place in the order, with a checksum that ties it to its leaderboard. It holds no secret. */
function formatCursor(puzzleId: string, last: RankOrder): string {
  const key = rankKey(last);
  const checksum = createHash('sha256').update(puzzleId).update(key).digest('hex').slice(0, 8);
  return Buffer.from(`${key}#${checksum}`).toString('base64url');
}

function parseCursor(puzzleId: string, cursor: string): RankOrder | undefined {
  if (cursor.length > 200) return undefined;
  const last = parseRankKey(Buffer.from(cursor, 'base64url').toString());
  return formatCursor(puzzleId, last) === cursor ? last : undefined;
}
