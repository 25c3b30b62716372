/** The writes that follow a game's finish, and the timer's job that completes them after a request was cut off. */
import { addDays } from '../../../shared/engine/days';
import type { StoredEntry } from '../../store/entries';
import { challengeLeaderboardId } from '../../store/keys';
import { calendarOf } from '../calendar';
import { copyTryToClubs } from '../clubs/copies';
import type { Context } from '../context';
import { recordResult, removeIfOrphaned } from '../leaderboards/counting';

/** A hand-in that began in time can reach the index this long after its challenge has closed. */
const SETTLING_MS = 60_000;
/** How far back the first run on a table looks. */
const FIRST_DAYS = 7;

/** The tally comes last, so an entry that it counts is complete. Every step can be repeated. */
export async function enter(context: Context, entry: StoredEntry): Promise<void> {
  await recordResult(context.store, entry);
  await copyTryToClubs(context, entry);
  await context.store.tally.count(entry);
}

/** Completes a finish that may have been cut off, unless its player has been deleted since. */
export async function completeEntry(context: Context, entry: StoredEntry): Promise<void> {
  if (!(await removeIfOrphaned(context.store, entry))) await enter(context, entry);
}

/** The timer's job. It looks once at each challenge that has closed, and writes only where more is listed than counted. */
export async function completeHandIns(context: Context, hasTime: () => boolean): Promise<void> {
  const { store, kinds, now } = context;
  const { today, openDates } = await calendarOf({ ...context, now: () => new Date(now().getTime() - SETTLING_MS) });
  const lastClosed = addDays(openDates[0] ?? today, -1);
  const { completedDate } = await store.site.status();
  // A later date was noted by a clock that has been corrected since.
  const done = completedDate && completedDate <= lastClosed ? completedDate : addDays(lastClosed, -FIRST_DAYS);
  for (let date = addDays(done, 1); date <= lastClosed && hasTime(); date = addDays(date, 1)) {
    for (const { name } of kinds) {
      for (const entry of await doubtfulEntries(context, challengeLeaderboardId(name, date))) {
        if (!hasTime()) return;
        await completeEntry(context, entry);
      }
    }
    await store.site.note({ completedDate: date });
  }
}

/** The entries of each score that has more of them than the tally counts. */
async function doubtfulEntries({ store }: Context, leaderboardId: string): Promise<StoredEntry[]> {
  const entries = await store.entries.after(leaderboardId, undefined, Infinity);
  const uncounted = new Map((await store.tally.histogram(leaderboardId)).map(({ score, count }) => [score, -count]));
  for (const { score } of entries) uncounted.set(score, (uncounted.get(score) ?? 0) + 1);
  return entries.filter(({ score }) => (uncounted.get(score) ?? 0) > 0);
}
