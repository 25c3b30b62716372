/** The winners of a club's closed weeks. The first reader of a week works them out, and stores them for later readers. */
import type { ClubWeek } from '../../../shared/api/types';
import { winningRows } from '../../../shared/engine/club-rule';
import { addDays } from '../../../shared/engine/days';
import { accept } from '../../../shared/engine/outcome';
import type { WeekWinners } from '../../store/club-records';
import type { StoredClub } from '../../store/clubs';
import type { Context, Operation } from '../context';
import { readDate } from '../fields';
import { NO_CLUB } from './clubs';
import { loadClub } from './copies';
import { openMondayOf, playerIn } from './history';
import { tableOf } from './table';

const WEEKS_A_PAGE = 26;
/** A join, a leave or a new rule that began before a week closed can land this much later, so no winner is stored sooner. */
const SETTLING_MS = 60_000;

export const getWeeks: Operation<'getWeeks'> = async (context, { club: stored, query }) => {
  const cursor = query.cursor === undefined ? accept(undefined) : readDate('cursor', query.cursor);
  if (!cursor.ok) return cursor;
  const club = stored.began ? stored : await loadClub(context, stored.id);
  if (!club?.began) return NO_CLUB;

  const all = await wonWeeksSince(context, club, club.began);
  const winnerIds = all.flatMap(({ winners }) => winners.map(({ id }) => id));
  const wins = [...new Set(winnerIds)]
    .map((id) => ({ player: playerIn(club, id), weeks: winnerIds.filter((other) => other === id).length }))
    .sort((a, b) => b.weeks - a.weeks);
  const rest = all.filter(({ monday }) => monday <= (cursor.value ?? monday));
  return accept({ weeks: rest.slice(0, WEEKS_A_PAGE), wins, cursor: rest[WEEKS_A_PAGE]?.monday ?? null });
};

/** The closed weeks from a Monday on in which someone scored, the latest first. */
export async function wonWeeksSince(context: Context, club: StoredClub, first: string): Promise<ClubWeek[]> {
  const { store } = context;
  const openMonday = await openMondayOf(context);
  const stored = (await store.clubRecords.winnersSince(club.id, first)).filter((w) => w.revision === club.revision);
  // A clock that was ahead closed a week too early. The week is open again, so its stored winners may not hold.
  if (stored.some(({ monday }) => monday >= openMonday)) await store.clubs.raiseRevision(club.id);

  const weeks: ClubWeek[] = [];
  for (let monday = addDays(openMonday, -7); monday >= first; monday = addDays(monday, -7)) {
    const { winnerIds, counted } =
      stored.find((week) => week.monday === monday) ?? (await workOutWinners(context, club, monday));
    if (winnerIds.length > 0) weeks.push({ monday, winners: winnerIds.map((id) => playerIn(club, id)), counted });
  }
  return weeks;
}

async function workOutWinners(context: Context, club: StoredClub, monday: string): Promise<WeekWinners> {
  const rows = winningRows(await tableOf(context, club, { from: monday, to: addDays(monday, 6) }));
  const winnerIds = rows.map(({ player }) => player.id);
  const winners = { monday, winnerIds, counted: rows[0]?.counted ?? 0, revision: club.revision };
  const earlier = new Date(context.now().getTime() - SETTLING_MS);
  const hasSettled = monday < (await openMondayOf({ ...context, now: () => earlier }));
  if (hasSettled) await context.store.clubRecords.putWinners(club.id, winners);
  return winners;
}
