/** Which day it is on the site, whose time zone the page does not know. Every function here is pure. */
import type { Challenge } from '../../shared/api/types';
import { addDays, DAY_MS, GRACE_MS, utcDateOf } from '../../shared/engine/days';
import type { Change, State } from './state';

export interface SiteDay {
  readonly date: string;
  readonly endsAt: number;
  /**
   * Whether the server has given this date. Otherwise it is counted on from the last one given, in days of 24 hours,
   * and a change of the clocks can put it an hour out. Before the server has given any, it follows UTC.
   */
  readonly confirmed: boolean;
}

export function siteDay({ challenges }: State, time: number): SiteDay {
  const [known] = challenges ?? [];
  const date = known?.date ?? utcDateOf(0);
  const endsAt = known ? Date.parse(known.closesAt) - GRACE_MS : DAY_MS;
  // On the day when the clocks go back, the first hour lies more than 24 hours before the end.
  const days = Math.max(0, Math.floor((time - endsAt) / DAY_MS) + 1);
  return { date: addDays(date, days), endsAt: endsAt + days * DAY_MS, confirmed: days === 0 };
}

/** How many milliseconds yesterday's challenges stay open, or 0 once they have closed. */
export function yesterdayClosesIn(state: State, time: number): number {
  return Math.min(GRACE_MS, Math.max(0, siteDay(state, time).endsAt - DAY_MS + GRACE_MS - time));
}

/** The dates whose challenges are open, with today last. */
export function openDatesOf(state: State, time: number): string[] {
  const { date } = siteDay(state, time);
  return yesterdayClosesIn(state, time) > 0 ? [addDays(date, -1), date] : [date];
}

export function rememberChallenges(challenges: Challenge[]): Change {
  return (state) => ({ ...state, challenges });
}
