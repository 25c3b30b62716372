/** Reads as much of a leaderboard as a screen shows, so that all of its ranks are of one moment. */
import { hasCode } from '../../../shared/api/client';
import type { LeaderboardQuery } from '../../../shared/api/types';
import { rankOf, type ScoreCount, type Standing } from '../../../shared/engine/ranking';

/** An entry of a puzzle's leaderboard, or of a challenge's with its points as `score`. */
export interface Row {
  readonly rank: number;
  readonly name: string;
  readonly gameId: string;
  /** Set in a challenge. A free game belongs to no player. */
  readonly playerId?: string;
  readonly score: number;
  readonly finishedAt?: string;
}

export interface Page {
  readonly total: number;
  readonly entries: readonly Row[];
  readonly histogram: readonly ScoreCount[];
  readonly cursor: string | null;
}

export interface Ranking {
  readonly total: number;
  readonly histogram: readonly ScoreCount[];
  readonly top: readonly Row[];
  /** The player's rows and their neighbours, where they lie past a gap. */
  readonly below: readonly Row[];
  readonly hasMore: boolean;
  /** The row of the player's latest game. It is missing if that game has no entry, or the site's owner has removed it. */
  readonly own?: Row;
}

/** The ids of the player's games on a leaderboard. */
export interface OwnEntries {
  /** The game whose rank is shown. */
  readonly latest?: string;
  readonly best?: string;
}

const LARGEST_PAGE = 100;
const NEIGHBOURS = 5;

/** The first `count` rows, and the player's. Their latest game comes with its neighbours. */
export async function readRanking(
  readPage: (query: LeaderboardQuery) => Promise<Page>,
  count: number,
  { latest: ownGame, best }: OwnEntries,
): Promise<Ranking> {
  let page = await readPage({ limit: Math.min(count, LARGEST_PAGE) });
  const fetched = [...page.entries];
  while (page.cursor && fetched.length < count) {
    page = await readPage({ cursor: page.cursor, limit: Math.min(count - fetched.length, LARGEST_PAGE) });
    fetched.push(...page.entries);
  }
  const { cursor } = page;

  async function rowsAround(gameId: string, limit: number): Promise<readonly Row[]> {
    try {
      page = await readPage({ around: gameId, limit });
      return page.entries;
    } catch (error) {
      if (isGone(error)) return [];
      throw error;
    }
  }

  // The player's neighbours need no request if their row was fetched, unless it is the last and more rows follow.
  const surrounded = fetched.slice(0, cursor ? -1 : undefined).some(({ gameId }) => gameId === ownGame);
  const { top, below } = arrangeEntries(fetched, ownGame && !surrounded ? await rowsAround(ownGame, NEIGHBOURS) : []);
  if (best && ![...top, ...below].some(({ gameId }) => gameId === best)) below.push(...(await rowsAround(best, 1)));

  // Entries may have arrived between the pages, so every rank is taken from the last.
  const { total, histogram } = page;
  const ranked = (rows: Row[]): Row[] => rows.map((row) => ({ ...row, rank: rankOf(histogram, row.score).rank }));
  const shown = { top: ranked(top), below: ranked(below.sort(inOrder)) };
  const own = [...shown.top, ...shown.below].find(({ gameId }) => gameId === ownGame);
  return { total, histogram, ...shown, own, hasMore: cursor !== null && top.length + below.length < total };
}

export function isGone(error: unknown): boolean {
  return hasCode(error, 'not-found');
}

/**
 * Lays out the entries fetched so far and the player's neighbours. `below` is what lies past a gap, and is empty once
 * the entries have reached the neighbours. The index may lag, so a neighbour can also belong between two entries.
 */
export function arrangeEntries(fetched: readonly Row[], neighbours: readonly Row[]): { top: Row[]; below: Row[] } {
  const listed = new Set(fetched.map(({ gameId }) => gameId));
  const others = neighbours.filter(({ gameId }) => !listed.has(gameId));
  const last = fetched.at(-1);
  const joined = !last || others.length < neighbours.length || others.some((entry) => inOrder(entry, last) < 0);
  return joined ? { top: [...fetched, ...others].sort(inOrder), below: [] } : { top: [...fetched], below: others };
}

function inOrder(a: Row, b: Row): number {
  return b.score - a.score || Date.parse(a.finishedAt ?? '') - Date.parse(b.finishedAt ?? '') || 0;
}

/** A standing without the API's English sentence. */
export type OwnStanding = Omit<Standing, 'name' | 'message'>;

/** The player's standing. `whole` is false if a long tie has pushed one of the two neighbours out of the fetched rows. */
export function standingIn({ top, below, histogram }: Ranking, own: Row): OwnStanding & { whole: boolean } {
  const place = rankOf(histogram, own.score);
  const holdersOf = (score: number | null): Row[] => [...top, ...below].filter((row) => row.score === score);
  const [lower = null] = holdersOf(place.lower);
  const above = holdersOf(place.higher);
  // The sentence names the earliest entry with the next higher score, which may lie in the gap between the rows.
  const allListed = histogram.some(({ score, count }) => score === place.higher && count === above.length);
  const higher = above.find((row) => allListed || top.includes(row)) ?? null;
  const whole = (higher?.score ?? null) === place.higher && (lower?.score ?? null) === place.lower;
  return { rank: place.rank, total: place.total, score: own.score, higher, lower, whole };
}
