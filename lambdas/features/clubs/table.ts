/** Works out a club's table from its own record, with one query whatever the club's size. */
import type { StandingsRow, TryResult } from '../../../shared/api/types';
import { countResults, rankRows, sumOfPoints } from '../../../shared/engine/club-rule';
import { mondayOf } from '../../../shared/engine/days';
import type { StoredClub } from '../../store/clubs';
import { covers, endsBy } from '../../store/clubs';
import type { Context } from '../context';
import { holderOf, membershipsOf, openMondayOf, playerIn, ruleOfWeek } from './history';

export interface DateRange {
  readonly from: string;
  readonly to: string;
}

/** A ranked row for everyone who counts in a week that the range touches. */
export async function tableOf(context: Context, club: StoredClub, { from, to }: DateRange): Promise<StandingsRow[]> {
  const openMonday = await openMondayOf(context);
  const recorded = await context.store.clubRecords.resultsBetween(club.id, from, to);
  const resultsOf = new Map<string, TryResult[]>();
  // A replaced player who joins again has two memberships that cover the same days. The replaced one comes first.
  const placed = new Set<TryResult>();
  for (const membership of membershipsOf(club, openMonday)) {
    if (membership.from > to || endsBy(membership, mondayOf(from))) continue;
    const known = resultsOf.get(holderOf(membership)) ?? [];
    const added = (recorded.get(membership.playerId) ?? [])
      .filter((result) => covers(membership, result.date) && !placed.has(result))
      .filter((result) => !known.some((other) => inOrder(other, result) === 0));
    for (const result of added) placed.add(result);
    resultsOf.set(holderOf(membership), [...known, ...added].sort(inOrder));
  }
  const rows = [...resultsOf].map(([id, results]) => ({
    player: playerIn(club, id),
    points: sumOfPoints(results),
    ...countResults(results, (monday) => ruleOfWeek(club, monday, openMonday)),
    results,
  }));
  return rankRows(rows);
}

function inOrder(a: TryResult, b: TryResult): number {
  return a.date.localeCompare(b.date) || a.kind.localeCompare(b.kind);
}
