/**
 * Which day it is on the site. Normally that is the date in the site's time zone. But a challenge keeps the closing time
 * with which it opened, so for a day or two after the zone has been changed, the stored challenges overrule the clock.
 */
import { addDays, closingOf, DAY_MS, dateIn, GRACE_MS } from '../../shared/engine/days';
import type { Database } from '../store/database';
import type { Context } from './context';

export interface Calendar {
  /** The latest date that has begun. Its challenges are always open. */
  readonly today: string;
  /** The dates whose challenges are open, the earliest first. The last one is `today`. */
  readonly openDates: readonly string[];
}

interface Day {
  readonly date: string;
  /** In milliseconds since 1970. */
  readonly closesAt: number;
  /** Whether a challenge of this date is stored. */
  readonly hasOpened: boolean;
}

/** Each process reads the stored closing times once a day, and again after a change of time zone. */
const cache = new WeakMap<Database, { readonly key: string; readonly days: readonly Day[] }>();

export async function calendarOf(context: Context): Promise<Calendar> {
  const now = context.now().getTime();
  const dateInZone = dateIn(context.timeZone, now);
  const days = await daysAround(context, dateInZone);

  let today = dateInZone;
  for (const { date, closesAt, hasOpened } of days) {
    const endsAt = closesAt - GRACE_MS;
    // A stored day can also lie in the future, if it was opened while the server's clock was ahead.
    if (hasOpened && date >= today && now >= endsAt - DAY_MS) today = now < endsAt ? date : addDays(date, 1);
  }
  const stillOpen = days.filter(({ date, closesAt }) => date < today && now < closesAt);
  return { today, openDates: [...stillOpen.map(({ date }) => date), today] };
}

/** The days near this date that can be open. Two time zones can be 26 hours apart, so that is from two days before it. */
async function daysAround({ database, store, kinds, timeZone }: Context, middle: string): Promise<readonly Day[]> {
  const key = `${timeZone} ${middle}`;
  const cached = cache.get(database);
  if (cached?.key === key) return cached.days;

  const dates = [-2, -1, 0, 1].map((offset) => addDays(middle, offset));
  const stored = await store.challenges.ofDays(kinds, dates);
  const days = dates.map((date) => {
    const opened = stored.find((challenge) => challenge.date === date);
    const closesAt = opened ? Date.parse(opened.closesAt) : closingOf(timeZone, date).getTime();
    return { date, closesAt, hasOpened: opened !== undefined };
  });
  cache.set(database, { key, days });
  return days;
}
