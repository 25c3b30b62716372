/** What a member reads of a club as it is now: its table and its members. */
import type { Replies } from '../../../shared/api/routes';
import { addDays, mondayOf } from '../../../shared/engine/days';
import { accept } from '../../../shared/engine/outcome';
import type { StoredClub } from '../../store/clubs';
import { calendarOf } from '../calendar';
import type { Context, Operation, Result } from '../context';
import { checkRange, type DateRange, readDate } from '../fields';
import { viewOfClub } from './clubs';
import { upgraded } from './copies';
import { holderOf, isForgotten, mondaysOf, playerIn, ruleOfWeek } from './history';
import { tableOf } from './table';
import { tagsAmong } from './tags';

const MOST_DAYS = 31;

type Standings = Replies['getStandings'];

export const getStandings: Operation<'getStandings'> = async (context, { club, query }) => {
  const range = readRange(query, (await calendarOf(context)).today);
  if (!range.ok) return range;
  return accept(await standingsOf(context, await upgraded(context, club), range.value));
};

export async function standingsOf(context: Context, club: StoredClub, range: DateRange): Promise<Standings> {
  const { current, open } = await mondaysOf(context);
  const rows = await tableOf(context, club, range);
  const players = rows.map(({ player }) => player);
  return {
    club: viewOfClub(club),
    ...range,
    counts: ruleOfWeek(club, mondayOf(range.to), current),
    final: range.to < open,
    began: club.began ?? current,
    rows,
    tags: tagsAmong(club, players),
  };
}

/** One end alone gives seven days. */
function readRange(given: { from?: string; to?: string }, today: string): Result<DateRange> {
  const end = given.to === undefined ? accept(undefined) : readDate('to', given.to);
  if (!end.ok) return end;
  const start = readDate('from', given.from ?? (end.value ? addDays(end.value, -6) : mondayOf(today)), today);
  if (!start.ok) return start;
  return checkRange({ from: start.value, to: end.value ?? addDays(start.value, 6) }, MOST_DAYS, 'standings');
}

export const getMembers: Operation<'getMembers'> = async (context, { club: stored }) => {
  const club = await upgraded(context, stored);
  const { current } = await mondaysOf(context);
  const own = club.memberships.filter((each) => holderOf(each) === each.playerId && !isForgotten(each, current));
  // Someone who came back has several memberships, and the one that ends last describes them.
  const byEnd = own.toSorted((a, b) => (a.until ?? '9').localeCompare(b.until ?? '9'));
  const last = new Map(byEnd.map((each) => [each.playerId, each]));
  const members = byEnd
    .filter((each) => last.get(each.playerId) === each)
    .map(({ playerId, from, until, joined }) => ({
      player: playerIn(club, playerId),
      joinedAt: joined === undefined ? null : new Date(joined * 1000).toISOString(),
      firstWeek: from || null,
      leftWeek: until ?? null,
    }));
  const players = members.map(({ player }) => player);
  return accept({ members, tags: tagsAmong(club, players) });
};
