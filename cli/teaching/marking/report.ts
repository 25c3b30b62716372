/** Marks as text for a student. Everything that a program printed is made safe for a terminal. */
import { counted, printable } from '../../../shared/text/text';
import { formatColumns } from '../../terminal/columns';
import { OTHER_TOPIC } from '../cases/cases';
import type { Difference } from '../cases/exercise';
import type { Group } from '../lists';
import type { CaseResult } from './judging';
import { isCutShort, type Marks } from './marking';

/** Further causes get one line each. */
const MOST_IN_FULL = 8;
const MOST_LINES = 40;
const MOST_CHARACTERS = 200;
const SCREEN_WIDTH = 100;
const GAP = '    ';

/** The topics and the remarks, then each cause with an example, then the sum. */
export function formatReport(marks: Marks): string {
  if (marks.error)
    return [formatError(marks.error), '', formatSummary({ ...marks, error: undefined, bonus: undefined })].join('\n');
  const causes = causesOf(marks);
  const wrongBonus = marks.cases.flatMap(({ name, bonus }) =>
    typeof bonus === 'object' ? [[`WRONG BONUS ${safe(name)}`, ...indented(describeDifference(bonus))]] : [],
  );
  const blocks = [
    describeTopics(marks),
    marks.remarks.map((remark) => `Remark: ${safe(remark)}`),
    ...causes.slice(0, MOST_IN_FULL).map(describeCause),
    causes.slice(MOST_IN_FULL).map((cause) => `FAIL ${safe(cause[0].name)}: ${failureInOneLine(cause)}`),
    ...wrongBonus.slice(0, 1),
    [formatSummary(marks)],
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}

export function formatSummary({ passed, total, mark, bonus, error }: Marks): string {
  if (error) return errorInOneLine(error);
  const cases = `Passed ${passed} of ${counted(total, 'case')}. Mark: ${mark} of 100.`;
  if (!bonus) return cases;
  const tried = bonus.right + bonus.wrong > 0;
  return `${cases} The optional bonus is ${tried ? `right in ${bonus.right} of ${total}` : 'left out'}.`;
}

/** The failed cases of one cause, with the best example first. */
export type Cause = Group<CaseResult>;

export function causesOf({ causes, cases }: Marks): Cause[] {
  return causes.flatMap((names): Cause[] => {
    const [first, ...others] = names.flatMap((name) => cases.find((result) => result.name === name) ?? []);
    return first ? [[first, ...others]] : [];
  });
}

export function formatError(error: string): string {
  return linesOf(error).join('\n');
}

/** The first line of an error, and the compiler's first complaint if there is one. */
export function errorInOneLine(error: string): string {
  const [first = '', ...details] = error.split('\n');
  return safe(`${first} ${details.find((line) => /error|undefined reference/i.test(line))?.trim() ?? ''}`).trim();
}

export function failureInOneLine(cause: Cause): string {
  const [{ fault = '', exception, stderr = '', difference }] = cause;
  const sentences = isCutShort(cause[0])
    ? [fault, exception ?? stderr.split('\n').at(-1) ?? '']
    : [
        `${difference?.where} is wrong.`,
        (difference?.missing ? exception : undefined) ?? difference?.hint ?? ruleOf(cause) ?? '',
      ];
  return sentences.map(safe).join(' ').trim();
}

/** A case's rule says nothing about a wrong start, or about a crash that spans several topics. */
function ruleOf([first, ...others]: Cause): string | undefined {
  const isWidespreadCrash = isCutShort(first) && others.some(({ topic }) => topic !== first.topic);
  return isWidespreadCrash || /^(no output|start)$/.test(first.difference?.sort ?? '') ? undefined : first.rule;
}

function describeTopics({ topics }: Marks): string[] {
  if (topics.every(({ name }) => name === OTHER_TOPIC)) return [];
  const rows = topics.map(({ name, passed, total }) => [name, passed, total, passed < total ? 'FAIL' : '']);
  return [formatColumns(['Topic', 'Passed', 'Cases', ''], rows).trimEnd()];
}

export function describeCause(cause: Cause): string[] {
  const [{ name, given = {}, fault, exception, stderr, difference }] = cause;
  const topics = [...new Set(cause.map(({ topic }) => topic))];
  const spread = topics.length > 1 ? `, in ${topics.length} topics` : '';
  const rule = ruleOf(cause);
  const files = Object.entries(given).map(([file, text]) => [safe(file), ...linesOf(text.trimEnd() || '(empty)')]);
  const ending = [
    ...(fault ? [fault] : []),
    ...(exception ? [`It ${/Exception|Error|::/.test(exception) ? 'threw' : 'said:'} ${safe(exception)}`] : []),
    ...(stderr ? ['Its standard error:', ...indented(linesOf(stderr))] : []),
  ];
  // After a crash, advice on what to print would mislead.
  const lines = isCutShort(cause[0])
    ? [...ending, ...(difference ? describeDifference({ ...difference, hint: undefined }) : [])]
    : [...(difference ? describeDifference(difference) : []), ...ending];
  return [
    `FAIL ${safe(name)}`,
    ...indented([
      ...(cause.length > 1 ? [`This is one of ${cause.length} cases that fail alike${spread}.`] : []),
      ...(rule ? [`Rule: ${safe(rule)}`] : []),
      ...lines,
      ...(files.length > 0 ? ['The case:', ...indented(sideBySide(files))] : []),
    ]),
  ];
}

function describeDifference({ where, before, expected, came, hint }: Difference): string[] {
  const columns = [
    ...(before ? [['Before', ...linesOf(before)]] : []),
    ['Expected', ...linesOf(expected)],
    ['Your program', ...linesOf(came)],
  ];
  return [`${safe(where)} is wrong:`, ...indented(sideBySide(columns)), ...(hint ? [hint] : [])];
}

/** Each column starts with its heading. Columns that do not fit beside each other come one below the other. */
function sideBySide(columns: readonly string[][]): string[] {
  const widths = columns.map((lines) => Math.max(...lines.map((line) => line.length)));
  const fits = widths.reduce((sum, width) => sum + width + GAP.length, 0) <= SCREEN_WIDTH;
  const beside = Array.from({ length: Math.max(...columns.map((lines) => lines.length)) }, (_, row) =>
    columns
      .map((lines, index) => (lines[row] ?? '').padEnd(widths[index] ?? 0))
      .join(GAP)
      .trimEnd(),
  );
  const below = columns.flatMap(([heading = '', ...lines]) => [heading, ...indented(lines)]);
  return fits ? beside : below;
}

function linesOf(text: string): string[] {
  const lines = text.split(/\r?\n/);
  return [...lines.slice(0, MOST_LINES).map(safe), ...(lines.length > MOST_LINES ? ['…'] : [])];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function safe(text: string): string {
  return printable(text.replaceAll('\t', ' '), MOST_CHARACTERS);
}
