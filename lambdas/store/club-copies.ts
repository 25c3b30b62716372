/** Copies players' own results into a club's record. It serves joining, `recount` and the upgrade of a club. */
import pLimit from 'p-limit';
import type { TryResult } from '../../shared/api/types';
import type { ClubRecords, PlayerResult } from './club-records';
import { covers, type Membership } from './clubs';
import type { Results } from './results';

const PLAYERS_AT_ONCE = 10;

export interface Records {
  readonly results: Results;
  readonly clubRecords: ClubRecords;
}

/**
 * Copies the results that these memberships cover and the club lacks. Returns the dates of all that they cover.
 * A result from before `openMonday` outdates the stored titles of its week.
 */
export async function copyResults(
  store: Records,
  clubId: string,
  memberships: readonly Membership[],
  openMonday = '',
): Promise<string[]> {
  const limit = pLimit(PLAYERS_AT_ONCE);
  const found = await Promise.all(memberships.map((membership) => limit(resultsCoveredBy, store, membership)));
  const results = found.flat();
  const dates = [...new Set(results.map(({ date }) => date))].sort();
  const [first, last] = [dates[0], dates.at(-1)];
  if (!first || !last) return [];

  const held = [...(await store.clubRecords.resultsBetween(clubId, first, last)).values()].flat();
  const heldIds = new Set(held.map(({ gameId }) => gameId));
  const missing = results.filter(({ gameId }) => !heldIds.has(gameId));
  for (const date of dates) {
    const ofDate = missing.filter((result) => result.date === date);
    await store.clubRecords.add(clubId, date, ofDate, date < openMonday);
  }
  return dates;
}

async function resultsCoveredBy(store: Records, membership: Membership): Promise<(TryResult & PlayerResult)[]> {
  const { playerId, from } = membership;
  const results = (await store.results.weeksOf(playerId, { from })).flatMap((week) => week.results);
  return results.filter((result) => covers(membership, result)).map((result) => ({ ...result, playerId }));
}
