/** Works out a club's tables from its own record, with one query whatever the club's size. */
import type { StandingsRow, TryResult } from '../../../shared/api/types';
import { type Count, countResults, rankRows, sumOfPoints } from '../../../shared/engine/club-rule';
import { addDays, mondayOf } from '../../../shared/engine/days';
import { covers, type Membership, type StoredClub } from '../../store/clubs';
import type { Context } from '../context';
import type { DateRange } from '../fields';
import { holderOf, membershipsIn, mondaysOf, playerIn, ruleOfWeek } from './history';

/** One member's week, as it stood at the week's end. */
export interface WeekRow extends Count {
  /** One of the memberships that fill the row. `holderOf` gives the player whose row it is. */
  readonly membership: Membership;
  readonly results: readonly TryResult[];
}

/** A ranked row for everyone in a week that the range touches. Whether a day counts is decided in its whole week. */
export async function tableOf(context: Context, club: StoredClub, range: DateRange): Promise<StandingsRow[]> {
  const isInRange = (date: string): boolean => range.from <= date && date <= range.to;
  const weeksOf = new Map<string, WeekRow[]>();
  for (const rows of (await readWeeks(context, club, range)).values())
    for (const [id, row] of rowsByHolder(rows)) weeksOf.set(id, [...(weeksOf.get(id) ?? []), row]);

  const rows = [...weeksOf].map(([id, weeks]) => {
    const results = weeks.flatMap((week) => week.results).filter(({ date }) => isInRange(date));
    const countedDates = weeks.flatMap((week) => week.countedDates).filter(isInRange);
    const counted = sumOfPoints(results.filter(({ date }) => countedDates.includes(date)));
    return { player: playerIn(club, id), points: sumOfPoints(results), counted, countedDates, results };
  });
  return rankRows(rows);
}

/** The rows of each week that the range touches, by its Monday, the earliest first. */
export async function readWeeks(context: Context, club: StoredClub, range: DateRange): Promise<Map<string, WeekRow[]>> {
  const { current } = await mondaysOf(context);
  const [first, last] = [mondayOf(range.from), mondayOf(range.to)];
  const recorded = await context.store.clubRecords.resultsBetween(club.id, first, addDays(last, 6));
  const weeks = new Map<string, WeekRow[]>();
  for (let monday = first; monday <= last; monday = addDays(monday, 7)) {
    const rule = ruleOfWeek(club, monday, current);
    const rows = fillRows(membershipsIn(club, monday, current), monday, recorded);
    weeks.set(
      monday,
      rows.map((row) => ({ ...row, ...countResults(row.results, rule) })),
    );
  }
  return weeks;
}

/** Of two rows that a later replacement gave to one member, the better stands, so that nobody else's win moves. */
export function rowsByHolder<Row extends WeekRow>(rows: readonly Row[], asOf?: string): Map<string, Row> {
  const best = new Map<string, Row>();
  for (const row of rows) {
    const id = holderOf(row.membership, asOf);
    if (row.counted > (best.get(id)?.counted ?? -1)) best.set(id, row);
  }
  return best;
}

/** From the week of a replacement on, the old and the new member fill one row, with one result for each challenge. */
function fillRows(
  memberships: readonly Membership[],
  monday: string,
  recorded: ReadonlyMap<string, readonly TryResult[]>,
): Omit<WeekRow, keyof Count>[] {
  const nextMonday = addDays(monday, 7);
  // A replaced player who joins again has two memberships in one week. A try goes to the one that ended first.
  const byEnd = memberships.toSorted((a, b) => (a.until ?? '9').localeCompare(b.until ?? '9'));
  const rows = new Map<string, { membership: Membership; results: TryResult[] }>();
  for (const membership of memberships) {
    const id = holderOf(membership, monday);
    const { results } = rows.get(id) ?? { results: [] };
    const ofPlayer = byEnd.filter(({ playerId }) => playerId === membership.playerId);
    const added = (recorded.get(membership.playerId) ?? [])
      .filter(({ date }) => monday <= date && date < nextMonday)
      .filter((result) => ofPlayer.find((each) => covers(each, result)) === membership)
      .filter((result) => !results.some((other) => inOrder(other, result) === 0));
    rows.set(id, { membership, results: [...results, ...added].sort(inOrder) });
  }
  return [...rows.values()];
}

function inOrder(a: TryResult, b: TryResult): number {
  return a.date.localeCompare(b.date) || a.kind.localeCompare(b.kind);
}
