/** The streak that the page shows. Every function here is pure. */
import { lenientStreakOf } from '../../shared/engine/streaks';
import { openDatesOf } from './site-day';
import type { State } from './state';

/** The streak as the server last gave it, until too many days have been missed. So it also ends without a connection. */
export function streakOf(state: State, time: number): number {
  const { streak } = state.profile;
  return streak && lenientStreakOf(new Set([streak.lastDate]), openDatesOf(state, time)) > 0 ? streak.length : 0;
}
