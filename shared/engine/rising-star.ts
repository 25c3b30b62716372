/** A week's second title, which goes to the member who has improved most on their own earlier weeks. */
import { isWeekend } from './challenge';
import { type ClubRule, type DatedPoints, sumOfPoints } from './club-rule';

/** How many tries make a member's form. */
export const FORM_TRIES = 4;
/** How many weeks before a week its forms are compared with. */
export const FORM_WEEKS = 4;

/** The tries of one week from which a form is taken. */
export function triesForForm(results: readonly DatedPoints[], rule: ClubRule): DatedPoints[] {
  return results.filter(({ date }) => rule !== 'weekdays' || !isWeekend(date));
}

/** The mean of the best tries of one week, so one more try never harms it. Undefined with too few. */
export function formOf(results: readonly DatedPoints[], rule: ClubRule): number | undefined {
  const tries = triesForForm(results, rule).sort((a, b) => b.points - a.points);
  return tries.length < FORM_TRIES ? undefined : sumOfPoints(tries.slice(0, FORM_TRIES)) / FORM_TRIES;
}

export function usualForm(forms: readonly number[]): number {
  return forms.reduce((sum, form) => sum + form, 0) / forms.length;
}

/** 0 without a form or an earlier one. The differences are exact and are divided once, so equal rises compare equal. */
export function riseOf(form: number | undefined, earlier: readonly number[]): number {
  return form === undefined || earlier.length === 0 ? 0 : usualForm(earlier.map((each) => form - each));
}

/** The rows that share the highest rise above 0. */
export function risingRows<Row extends { readonly rise: number }>(rows: readonly Row[]): Row[] {
  const highest = Math.max(...rows.map(({ rise }) => rise));
  return rows.filter(({ rise }) => rise === highest && rise > 0);
}
