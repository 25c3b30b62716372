/**
 * The titles of a club's closed weeks. The first reader of a week works them out and stores them, with a hash of all that
 * they follow from. So whatever changes a week outdates just the titles that depend on it, and no writer has to know which.
 */
import type { ClubWeek, Player } from '../../../shared/api/types';
import { winningRows } from '../../../shared/engine/club-rule';
import { addDays } from '../../../shared/engine/days';
import { accept } from '../../../shared/engine/outcome';
import { FORM_WEEKS, formOf, riseOf, risingRows, usualForm } from '../../../shared/engine/rising-star';
import type { Summary, Titles } from '../../store/club-records';
import type { StoredClub } from '../../store/clubs';
import { derivedId } from '../../store/keys';
import type { Context, Operation } from '../context';
import { readDate } from '../fields';
import { NO_CLUB } from './clubs';
import { upgraded } from './copies';
import { holderOf, membershipsIn, mondaysOf, playerIn, ruleOfWeek } from './history';
import { readWeeks, rowsByHolder, type WeekRow } from './table';
import { tagsAmong } from './tags';

const WEEKS_A_PAGE = 26;
/** A hand-in from before a week closed can reach the club this much later, so nothing is stored sooner. */
const SETTLING_MS = 60_000;

export const getWeeks: Operation<'getWeeks'> = async (context, { club: stored, player, query }) => {
  const cursor = query.cursor === undefined ? accept(undefined) : readDate('cursor', query.cursor);
  if (!cursor.ok) return cursor;
  const club = await upgraded(context, stored);
  if (!club.began) return NO_CLUB;

  const { weeks, usualForms } = await closedWeeksSince(context, club, club.began);
  const [winners, risers] = [weeks.flatMap((week) => week.winners), weeks.flatMap((week) => week.risers)];
  const rest = weeks.filter(({ monday }) => monday <= (cursor.value ?? monday));
  return accept({
    weeks: rest.slice(0, WEEKS_A_PAGE),
    wins: totalsOf(winners),
    rises: totalsOf(risers),
    usualForm: usualForms[player.id] ?? null,
    tags: tagsAmong(club, [...winners, ...risers]),
    cursor: rest[WEEKS_A_PAGE]?.monday ?? null,
  });
};

function totalsOf(players: readonly Player[]): { player: Player; weeks: number }[] {
  const totals = new Map<string, { player: Player; weeks: number }>();
  for (const player of players) totals.set(player.id, { player, weeks: 1 + (totals.get(player.id)?.weeks ?? 0) });
  return [...totals.values()].sort((a, b) => b.weeks - a.weeks);
}

/** The closed weeks from a Monday on in which someone scored, the latest first, and each member's usual form now. */
export async function closedWeeksSince(
  context: Context,
  club: StoredClub,
  first: string,
): Promise<{ weeks: ClubWeek[]; usualForms: Readonly<Record<string, number>> }> {
  const { clubRecords } = context.store;
  const { current, open } = await mondaysOf(context);
  const earlier = new Date(context.now().getTime() - SETTLING_MS);
  const hasSettled = (await mondaysOf({ ...context, now: () => earlier })).open === open;
  const stored = await clubRecords.weeksSince(club.id, addDays(first, -7 * FORM_WEEKS));
  // A clock that was ahead closed a week too early. The week is open again, so its results can change unnoticed.
  for (const [monday, { summary }] of stored)
    if (monday >= open && summary?.titles) await clubRecords.markChanged(club.id, monday);
  if (first >= open) return { weeks: [], usualForms: {} };

  const hashOf = remembering((monday) => {
    const nextMonday = addDays(monday, 7);
    const memberships = membershipsIn(club, monday, current).map(({ playerId, until = '9', replacements }) => [
      playerId,
      until < nextMonday && until,
      replacements,
    ]);
    return derivedId(stored.get(monday)?.stamp, ruleOfWeek(club, monday, current), memberships);
  });
  const rowsOf = remembering(async (monday): Promise<FormRow[]> => {
    if (monday < (club.began ?? '')) return [];
    const rows = (await readWeeks(context, club, { from: monday, to: monday })).get(monday) ?? [];
    return rows.map((row) => ({ ...row, form: formOf(row.results, ruleOfWeek(club, monday, current)) }));
  });
  async function summaryOf(monday: string): Promise<Summary> {
    const before = Array.from({ length: FORM_WEEKS }, (_, n) => addDays(monday, -7 * (n + 1)));
    const basis = derivedId(monday < open && hashOf(monday), before.map(hashOf));
    const known = stored.get(monday)?.summary;
    if (known?.basis === basis) return known;
    const forms = formsByHolder(await Promise.all(before.map(rowsOf)), monday);
    const summary: Summary =
      monday < open
        ? { basis, titles: titlesOf(await rowsOf(monday), monday, forms) }
        : { basis, usualForms: Object.fromEntries([...forms].map(([id, own]) => [id, usualForm(own)])) };
    if (hasSettled) await clubRecords.putSummary(club.id, monday, summary);
    return summary;
  }

  const weeks: ClubWeek[] = [];
  const named = (ids: readonly string[]): Player[] => ids.map((id) => playerIn(club, id));
  for (let monday = addDays(open, -7); monday >= first; monday = addDays(monday, -7)) {
    const { titles } = await summaryOf(monday);
    if (!titles?.winnerIds.length) continue;
    const { winnerIds, counted, riserIds, rise } = titles;
    weeks.push({ monday, winners: named(winnerIds), counted, risers: named(riserIds), rise });
  }
  return { weeks, usualForms: (await summaryOf(open)).usualForms ?? {} };
}

interface FormRow extends WeekRow {
  readonly form: number | undefined;
}

/** Rows are joined up as they were in the week of `asOf`, so that a later replacement takes nobody else's title. */
function formsByHolder(weeks: readonly (readonly FormRow[])[], asOf: string): Map<string, number[]> {
  const forms = new Map<string, number[]>();
  for (const rows of weeks)
    for (const [id, { form }] of rowsByHolder(rows, asOf))
      if (form !== undefined) forms.set(id, [...(forms.get(id) ?? []), form]);
  return forms;
}

function titlesOf(rows: readonly FormRow[], monday: string, earlierForms: ReadonlyMap<string, number[]>): Titles {
  const idsOf = (some: readonly WeekRow[]): string[] => [...new Set(some.map((row) => holderOf(row.membership)))];
  const winners = winningRows(rows);
  const winnerIds = idsOf(winners);
  const risers = risingRows(
    rows
      .filter(({ membership }) => !winnerIds.includes(holderOf(membership)))
      .map((row) => ({ ...row, rise: riseOf(row.form, earlierForms.get(holderOf(row.membership, monday)) ?? []) })),
  );
  return { winnerIds, counted: winners[0]?.counted ?? 0, riserIds: idsOf(risers), rise: risers[0]?.rise ?? null };
}

function remembering<Value>(ofWeek: (monday: string) => Value): (monday: string) => Value {
  const known = new Map<string, Value>();
  return (monday) => {
    const value = known.get(monday) ?? ofWeek(monday);
    known.set(monday, value);
    return value;
  };
}
