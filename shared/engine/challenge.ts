/** What the page and the API both know of a challenge. It imports no search. */

export type Grade = 'easy' | 'medium' | 'hard';

/** Monday is 1 and Sunday is 7. */
export type Weekday = 1 | 2 | 3 | 4 | 5 | 6 | 7;

export const TAKEBACK_COST = 2;
/** Later takebacks are free, so that whoever reaches the target in the end beats a player who always takes the richest move. */
export const CHARGED_TAKEBACKS = 5;

/** The weekday of a date that is written as YYYY-MM-DD. */
export function weekdayOf(date: string): Weekday {
  return (new Date(date).getUTCDay() || 7) as Weekday;
}

export function isWeekend(date: string): boolean {
  return weekdayOf(date) > 5;
}

export function gradeOf(date: string): Grade {
  return gradeOn(weekdayOf(date));
}

export function gradeOn(weekday: Weekday): Grade {
  if (weekday <= 2) return 'easy';
  return weekday <= 5 ? 'medium' : 'hard';
}

/** What a try earns, from 0 to 100. */
export function pointsOf(score: number, target: number, takebacks: number): number {
  return Math.max(0, Math.floor((100 * score) / target) - TAKEBACK_COST * Math.min(takebacks, CHARGED_TAKEBACKS));
}
