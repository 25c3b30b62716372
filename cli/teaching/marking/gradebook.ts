/** Marks as files for a teacher: a class's CSV, each student's feedback, and Gradescope's results.json. */
import { formatCsv } from '../../../shared/text/csv';
import { printable } from '../../../shared/text/text';
import type { Marks } from './marking';
import { causesOf, describeCause, errorInOneLine, failureInOneLine, formatReport } from './report';

export interface StudentMarks extends Marks {
  readonly student: string;
}

const MOST_NAMED_CASES = 5;

/** Scripts may count columns, so new ones go at the end. */
export function formatClass(students: readonly StudentMarks[]): string {
  const ifBonus = <Cell>(cell: Cell): Cell[] => (students.some(({ bonus }) => bonus) ? [cell] : []);
  const rows = students.map((marks) => {
    const { student, passed, total, bonus, error, topics, remarks } = marks;
    const firstFailure = causesOf(marks)[0]?.[0];
    return [
      printable(student, student.length),
      passed,
      total,
      percentOf(marks),
      ...ifBonus(bonus?.right ?? 0),
      error ? errorInOneLine(error) : firstFailure ? failureInOneLine(firstFailure) : null,
      nameFailedCases(marks),
      ...topics.map(percentOf),
      printable(remarks.join(' '), 300),
    ];
  });
  const topics = students[0]?.topics.map(({ name }) => name) ?? [];
  const sums = ['student', 'passed', 'cases', 'percent', ...ifBonus('bonus')];
  return formatCsv([[...sums, 'first failure', 'failed cases', ...topics, 'remarks'], ...rows]);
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

/** The file's name and text. `taken` collects the names so far, since some disks do not tell Ann from ann. */
export function feedbackFile(marks: StudentMarks, taken: Set<string>): [string, string] {
  const stem = [...marks.student.replace(/[\p{Cc}<>:"/\\|?*]|^\./gu, '_')].slice(0, 60).join('');
  let name = `${stem}.txt`;
  for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem} (${copy}).txt`;
  taken.add(name.toLowerCase());
  return [name, `${printable(marks.student, 200)}\n\n${formatReport(marks)}\n`];
}

/** Each topic is one of Gradescope's tests, and each case is worth a point. */
export function formatGradescope(marks: Marks): string {
  const causes = causesOf(marks);
  const tests = marks.topics.map(({ name, passed, total }) => {
    const output = causes.flatMap((cause) => {
      const [first, ...others] = cause.filter(({ topic }) => topic === name);
      return first ? describeCause([first, ...others]).join('\n') : [];
    });
    return { name, score: passed, max_score: total, output: output.join('\n\n') };
  });
  return `${JSON.stringify({ score: marks.passed, output: formatReport(marks), tests }, null, 2)}\n`;
}
