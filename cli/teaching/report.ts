/** Marks as text for a student and as a table for a teacher. All that a program printed is made safe for a terminal. */
import { formatCsv } from '../../shared/text/csv';
import { counted, printable } from '../../shared/text/text';
import type { Difference } from './exercise';
import type { CaseResult, Marks } from './marking';

export interface StudentMarks extends Marks {
  readonly student: string;
}

/** One mistake often fails many cases, and the first few tell what it is. */
const MOST_IN_FULL = 3;
const MOST_NAMED = 20;
const MOST_LINES = 30;
const MOST_CHARACTERS = 200;
const SCREEN_WIDTH = 100;
const GAP = '    ';

export function formatReport(marks: Marks): string {
  const failed = marks.cases.filter(({ passed }) => !passed);
  const others = failed.slice(MOST_IN_FULL).map(({ name }) => `  ${safe(name)}`);
  if (others.length > MOST_NAMED) others.splice(MOST_NAMED, others.length, `  and ${others.length - MOST_NAMED} more`);
  const wrongBonus = marks.cases.flatMap(({ name, bonus }) =>
    typeof bonus === 'object' ? [[`WRONG BONUS ${safe(name)}`, ...indented(describeDifference(bonus))]] : [],
  );
  const blocks = [
    ...failed.slice(0, MOST_IN_FULL).map(describeFailure),
    ...(others.length > 0 ? [['These fail too:', ...others]] : []),
    ...wrongBonus.slice(0, 1),
    [formatSummary(marks)],
  ];
  return blocks.map((lines) => lines.join('\n')).join('\n\n');
}

export function formatSummary({ passed, total, bonus, error }: Marks): string {
  if (error) return error;
  const cases = `Passed ${passed} of ${counted(total, 'case')}.`;
  if (!bonus) return cases;
  const tried = bonus.right + bonus.wrong > 0;
  return `${cases} The optional bonus is ${tried ? `right in ${bonus.right} of ${total}` : 'left out'}.`;
}

export function formatClass(students: readonly StudentMarks[]): string {
  const ifBonus = <Cell>(cell: Cell): Cell[] => (students.some(({ bonus }) => bonus) ? [cell] : []);
  const rows = students.map(({ student, passed, total, bonus, error, cases }) => {
    const failed = cases.filter((result) => !result.passed);
    return [
      printable(student, student.length),
      passed,
      total,
      // Rounded down, so that 100 means every case.
      Math.floor((100 * passed) / total),
      ...ifBonus(bonus?.right ?? 0),
      error ?? (failed[0] ? oneLine(failed[0]) : null),
      failed.map(({ name }) => safe(name)).join(' '),
    ];
  });
  const headings = ['student', 'passed', 'cases', 'percent', ...ifBonus('bonus'), 'first failure', 'failed cases'];
  return formatCsv([headings, ...rows]);
}

function oneLine({ rule = '', fault, stderr = '', difference }: CaseResult): string {
  const sentences = fault
    ? [fault, stderr.split('\n').at(-1) ?? '']
    : [`${difference?.where} is wrong.`, difference?.hint ?? rule];
  return sentences.map(safe).join(' ').trim();
}

function describeFailure({ name, rule, fault, stderr, difference }: CaseResult): string[] {
  const lines = [
    ...(rule ? [`Rule: ${safe(rule)}`] : []),
    ...(fault ? [fault] : []),
    ...(stderr ? ['Its standard error ends:', ...indented(linesOf(stderr))] : []),
    ...(difference ? describeDifference(difference) : []),
  ];
  return [`FAIL ${safe(name)}`, ...indented(lines)];
}

function describeDifference({ where, before, expected, came, hint }: Difference): string[] {
  const columns = [
    ...(before ? [['Before', ...linesOf(before)]] : []),
    ['Expected', ...linesOf(expected)],
    ['Your program', ...linesOf(came)],
  ];
  const widths = columns.map((lines) => Math.max(...lines.map((line) => line.length)));
  const fits = widths.reduce((sum, width) => sum + width + GAP.length, 0) <= SCREEN_WIDTH;
  const beside = Array.from({ length: Math.max(...columns.map((lines) => lines.length)) }, (_, row) =>
    columns
      .map((lines, index) => (lines[row] ?? '').padEnd(widths[index] ?? 0))
      .join(GAP)
      .trimEnd(),
  );
  const below = columns.flatMap(([heading = '', ...lines]) => [heading, ...indented(lines)]);
  return [`${safe(where)} is wrong:`, ...indented(fits ? beside : below), ...(hint ? [hint] : [])];
}

function linesOf(text: string): string[] {
  const lines = text.split('\n');
  return [...lines.slice(0, MOST_LINES).map(safe), ...(lines.length > MOST_LINES ? ['…'] : [])];
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function safe(text: string): string {
  return printable(text.replaceAll('\t', ' '), MOST_CHARACTERS);
}
