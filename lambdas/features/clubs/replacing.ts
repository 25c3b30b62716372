/** The owner replaces a member by another, for someone who lost their key and joined again. */
import { addDays, daysBetween, mondayOf } from '../../../shared/engine/days';
import { accept, refuse } from '../../../shared/engine/outcome';
import { untilWon } from '../../aws';
import { type ClubItem, type StoredClub, withMembers } from '../../store/clubs';
import { calendarOf } from '../calendar';
import type { Context, Operation, Result } from '../context';
import { checkRole } from './clubs';
import { loadClub, upgraded } from './copies';
import { afterReplacing, heldBy, holderOf, isTakenOver } from './history';
import { readWeeks, rowsByHolder } from './table';

/** A preview reads this many past weeks, which bounds its cost. */
const WEEKS_PREVIEWED = 4;

export const replaceMember: Operation<'replaceMember'> = (context, { id, playerId, player, body: { by } }) =>
  untilWon(async () => {
    const stored = await loadClub(context, id);
    const isDone =
      stored && heldBy(stored, playerId).length === 0 && heldBy(stored, by).some((each) => each.playerId === playerId);
    // An owner who has replaced themselves is no longer a member when they send the request again.
    if (isDone && playerId === player.id) return accept(undefined);
    const club = checkRole(stored, player.id, 'owner');
    if (!club.ok) return club;
    if (isDone) return accept(undefined);
    const after = await planReplacement(context, club.value, playerId, by);
    return after.ok ? (await context.store.clubs.change(club.value, after.value)) && accept(undefined) : after;
  });

/** Compares the club's tables with those that it would have. */
export const previewReplacement: Operation<'previewReplacement'> = async (
  context,
  { club: stored, playerId, query: { by } },
) => {
  const club = await upgraded(context, stored);
  const planned = await planReplacement(context, club, playerId, by);
  if (!planned.ok) return planned;
  const { today } = await calendarOf(context);
  const thisMonday = mondayOf(today);
  const before = await readWeeks(context, club, { from: addDays(today, -7 * WEEKS_PREVIEWED), to: today });
  const after = await readWeeks(context, withMembers(planned.value), { from: today, to: today });

  const merged = after.get(thisMonday)?.find(({ membership }) => holderOf(membership) === by)?.results ?? [];
  const results = (rowsByHolder(before.get(thisMonday) ?? []).get(by)?.results ?? []).flatMap((own) => {
    const kept = merged.find(({ kind, date }) => kind === own.kind && date === own.date) ?? own;
    return kept.gameId === own.gameId ? [] : { kind: own.kind, date: own.date, kept: kept.points, dropped: own.points };
  });
  const weeks = [...before].flatMap(([monday, rows]) => {
    const totals = [playerId, by].map((holder) => rowsByHolder(rows).get(holder)?.counted ?? 0);
    const [kept, dropped] = [Math.max(...totals), Math.min(...totals)];
    return monday < thisMonday && dropped > 0 ? { monday, kept, dropped } : [];
  });
  return accept({ results, weeks });
};

async function planReplacement(
  context: Context,
  club: StoredClub,
  oldId: string,
  newId: string,
): Promise<Result<ClubItem>> {
  if (heldBy(club, oldId).length === 0) return refuse('not-found', 'This player has no row in the club');
  if (newId === oldId || !club.members.includes(newId))
    return refuse('invalid-request', 'by: it must be the id of another member of the club');
  const { today, openDates } = await calendarOf(context);
  const [first = today] = [...openDates, mondayOf(today)].sort();
  const recorded = (await context.store.clubRecords.resultsBetween(club.id, first, today)).get(oldId) ?? [];
  const played = recorded.filter((result) => !isTakenOver(club, { ...result, playerId: oldId }));
  const unplayed = Array.from({ length: daysBetween(first, today) + 1 }, (_, days) => addDays(first, days))
    .flatMap((date) => context.kinds.map(({ name }) => `${date}#${name}`))
    .filter((challenge) => !played.some(({ date, kind }) => challenge === `${date}#${kind}`));
  return accept(afterReplacing(club, { oldId, newId, today, unplayed }));
}
