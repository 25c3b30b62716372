/** How a club turns its members' results into a ranking. The API, the page and the chat posts all use these functions. */
import { isWeekend } from './challenge';

/** Which days of a week count towards a member's total. */
export const CLUB_RULES = ['every-day', 'best-5', 'weekdays'] as const;
export type ClubRule = (typeof CLUB_RULES)[number];

/** The name on the rows of a player who has been deleted. */
export const FORMER_MEMBER = 'Former member';

const BEST_DAYS = 5;

export interface DatedPoints {
  readonly date: string;
  readonly points: number;
}

export interface Count {
  /** The points of the days that count. */
  readonly counted: number;
  /** Those days, the earliest first. */
  readonly countedDates: string[];
}

export function sumOfPoints(results: readonly { readonly points: number }[]): number {
  return results.reduce((sum, { points }) => sum + points, 0);
}

/** Counts one member's results of one week. */
export function countResults(results: readonly DatedPoints[], rule: ClubRule): Count {
  const dates = [...new Set(results.map(({ date }) => date))].sort();
  const days = dates.map((date) => ({ date, points: sumOfPoints(results.filter((result) => result.date === date)) }));
  const countedDays = daysThatCount(rule, days);
  return { counted: sumOfPoints(countedDays), countedDates: countedDays.map(({ date }) => date).sort() };
}

/** Sorts rows by `counted`, the highest first. Rows that tie share a rank and keep their order. */
export function rankRows<Row extends { readonly counted: number }>(rows: readonly Row[]): (Row & { rank: number })[] {
  const sorted = [...rows].sort((a, b) => b.counted - a.counted);
  return sorted.map((row) => ({ rank: 1 + sorted.findIndex(({ counted }) => counted === row.counted), ...row }));
}

/** The rows that share the highest total. A week in which nobody scored has no winner. */
export function winningRows<Row extends { readonly counted: number }>(rows: readonly Row[]): Row[] {
  const highest = Math.max(...rows.map(({ counted }) => counted));
  return rows.filter(({ counted }) => counted === highest && counted > 0);
}

/** `week` is in date order, so among days with equal points `best-5` takes the earlier ones. */
function daysThatCount(rule: ClubRule, week: readonly DatedPoints[]): readonly DatedPoints[] {
  switch (rule) {
    case 'every-day':
      return week;
    case 'best-5':
      return [...week].sort((a, b) => b.points - a.points).slice(0, BEST_DAYS);
    case 'weekdays':
      return week.filter(({ date }) => !isWeekend(date));
  }
}
