import type { Replies } from '../../../shared/api/routes';
import type { ClubWeek } from '../../../shared/api/types';
import { addDays, daysBetween, mondayOf } from '../../../shared/engine/days';
import { accept, refuse } from '../../../shared/engine/outcome';
import type { StoredClub } from '../../store/clubs';
import { calendarOf } from '../calendar';
import type { Context, Operation, Result } from '../context';
import { readDate } from '../fields';
import { exists, NO_CLUB, viewOfClub } from './clubs';
import { loadClub } from './copies';
import { openMondayOf, ruleOfWeek } from './history';
import { type DateRange, tableOf } from './table';
import { wonWeeksSince } from './weeks';

const MOST_DAYS = 31;

type Standings = Replies['getStandings'];

export const getStandings: Operation<'getStandings'> = async (context, { club: stored, query }) => {
  const range = readRange(query, (await calendarOf(context)).today);
  if (!range.ok) return range;
  const club = stored.began ? stored : await loadClub(context, stored.id);
  return club ? accept(await viewOfStandings(context, club, range.value)) : NO_CLUB;
};

/** The standings for a chat post, with the latest closed week if someone won it. Undefined if the club is gone. */
export async function standingsOf(
  context: Context,
  clubId: string,
  range: DateRange,
): Promise<(Standings & { lastWeek: ClubWeek | null }) | undefined> {
  const club = await loadClub(context, clubId);
  if (!club || !exists(club)) return undefined;
  const [lastWeek = null] = await wonWeeksSince(context, club, addDays(await openMondayOf(context), -7));
  return { ...(await viewOfStandings(context, club, range)), lastWeek };
}

async function viewOfStandings(context: Context, club: StoredClub, range: DateRange): Promise<Standings> {
  const openMonday = await openMondayOf(context);
  return {
    club: viewOfClub(club),
    ...range,
    counts: ruleOfWeek(club, mondayOf(range.to), openMonday),
    final: range.to < openMonday,
    began: club.began ?? openMonday,
    rows: await tableOf(context, club, range),
  };
}

/** One end alone gives seven days. */
function readRange(given: { from?: string; to?: string }, today: string): Result<DateRange> {
  const end = given.to === undefined ? accept(undefined) : readDate('to', given.to);
  if (!end.ok) return end;
  const start = readDate('from', given.from ?? (end.value ? addDays(end.value, -6) : mondayOf(today)), today);
  if (!start.ok) return start;
  const [from, to] = [start.value, end.value ?? addDays(start.value, 6)];
  if (to < from) return refuse('invalid-request', 'to: it must not be before from');
  if (daysBetween(from, to) >= MOST_DAYS)
    return refuse('invalid-request', `from, to: standings cover at most ${MOST_DAYS} days`);
  return accept({ from, to });
}
