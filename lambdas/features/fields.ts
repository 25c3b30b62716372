/** Checks of a request's fields that a schema cannot express. */
import { daysBetween, isDate } from '../../shared/engine/days';
import { accept, refuse } from '../../shared/engine/outcome';
import { parseName } from '../../shared/text/name';
import type { Result } from './context';

export function readName(typed: string | undefined): Result<string> {
  if (typed === undefined) return refuse('invalid-request', 'name: it is required');
  const name = parseName(typed);
  return name.ok ? name : refuse('invalid-request', `name: ${name.refusal.detail}`);
}

/** With `today`, a date that has not begun is refused. The years are bounded so that a date a week later still has a four-digit year. */
export function readDate(field: string, text: string, today?: string): Result<string> {
  if (!isDate(text) || !/^[12]/.test(text))
    return refuse('invalid-request', `${field}: it must be a real date as YYYY-MM-DD`);
  if (today && text > today)
    return refuse('invalid-request', `${field}: ${text} has not begun. Today is ${today} on this site`);
  return accept(text);
}

export interface DateRange {
  readonly from: string;
  readonly to: string;
}

/** `what` names the things that the range is asked for, in the plural. */
export function checkRange({ from, to }: DateRange, mostDays: number, what: string): Result<DateRange> {
  if (to < from) return refuse('invalid-request', 'to: it must not be before from');
  if (daysBetween(from, to) >= mostDays)
    return refuse('invalid-request', `from, to: ${what} cover at most ${mostDays} days`);
  return accept({ from, to });
}
