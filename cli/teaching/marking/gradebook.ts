/** Marks as files for a teacher: a class's CSV, and Gradescope's results.json. */

import { formatCsv } from '../../../shared/text/csv';
import { printable } from '../../../shared/text/text';
import { shown } from '../../command';
import type { Marks } from './marking';
import { causesOf, describeCause, errorInOneLine, failureInOneLine, formatReport } from './report';

export interface StudentMarks extends Marks {
  readonly student: string;
  /** Moodle's number for the student. */
  readonly participant?: string;
}

const MOST_NAMED_CASES = 5;

/** Scripts may count columns, so new ones go at the end. */
export function formatClass(students: readonly StudentMarks[]): string {
  const ifBonus = <Cell>(cell: Cell): Cell[] => (students.some(({ bonus }) => bonus) ? [cell] : []);
  const rows = students.map((marks) => {
    const { student, passed, total, bonus, error, topics, remarks } = marks;
    const firstFailure = causesOf(marks)[0];
    return [
      printable(student, student.length),
      passed,
      total,
      percentOf(marks),
      ...ifBonus(bonus?.right ?? 0),
      error ? errorInOneLine(error) : firstFailure ? failureInOneLine(firstFailure) : null,
      nameFailedCases(marks),
      ...topics.map(percentOf),
      shown(remarks.join(' ')),
      marks.mark,
      marks.review ?? null,
    ];
  });
  const topics = students[0]?.topics.map(({ name }) => name) ?? [];
  const sums = ['student', 'passed', 'cases', 'percent', ...ifBonus('bonus')];
  return formatCsv([[...sums, 'first failure', 'failed cases', ...topics, 'remarks', 'mark', 'review'], ...rows]);
}

/** Rounded down, so that 100 means every case. */
function percentOf({ passed, total }: { passed: number; total: number }): number {
  return Math.floor((100 * passed) / total);
}

function nameFailedCases({ cases }: Marks): string {
  const names = cases.filter(({ passed }) => !passed).map(({ name }) => printable(name, 200));
  const more = names.length - MOST_NAMED_CASES;
  return [...names.slice(0, MOST_NAMED_CASES), ...(more > 0 ? [`and ${more} more`] : [])].join(' ');
}

/**
 * Each topic is one of Gradescope's tests. An assignment there has a fixed maximum, so the score is the mark only if
 * the teacher asks for that with weights. Otherwise each case is worth a point.
 */
export function formatGradescope(marks: Marks, isWeighted: boolean): string {
  const causes = causesOf(marks);
  const tests = marks.topics.map(({ name, passed, total }) => {
    const output = causes
      .filter((cause) => cause.some(({ topic }) => topic === name))
      .map((cause) => describeCause(cause).join('\n'));
    const result = isWeighted ? { status: passed < total ? 'failed' : 'passed' } : { score: passed, max_score: total };
    return { name, ...result, output: output.join('\n\n') };
  });
  // Gradescope would otherwise read the output as HTML, and lose List<String> and the columns.
  const formats = { output_format: 'text', test_output_format: 'text' };
  const score = isWeighted ? marks.mark : marks.passed;
  return `${JSON.stringify({ score, output: formatReport(marks), ...formats, tests }, null, 2)}\n`;
}
