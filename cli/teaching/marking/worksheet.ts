/**
 * Fills in Moodle's offline grading worksheet. Its headings, and the word before a participant's number, are in the
 * site's language, so the columns are found by what they hold. The upload needs the same headings, and commas.
 */
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { withoutFormulas } from '../../../shared/text/csv';
import { decodeText } from '../../../shared/text/text';
import { CommandError, explained, shown } from '../../command';
import type { Entrant } from '../submissions/entrants';
import type { StudentMarks } from './gradebook';

export interface Worksheet {
  /** Names each submission that has no row, and refuses the worksheet of another assignment. */
  checkRows(entrants: readonly Entrant[]): void;
  fill(students: readonly StudentMarks[]): string;
}

type Row = readonly string[];

const PARTICIPANT = /^\D+(\d+)\s*$/;
const NUMBER = /^\d+(?:[.,]\d+)?$/;

export function readWorksheet(path: string, warn: (line: string) => void): Worksheet {
  const file = shown(path);
  const refuse = (cause: string): never => {
    throw new CommandError(`Cannot use the worksheet ${file}: ${cause}`);
  };
  const { text } = decodeText(explained(`read ${file}`, () => readFileSync(path)));
  // A spreadsheet may have saved it with another separator, or under a title.
  const [headings = [], ...rows] =
    [',', ';', '\t'].map((delimiter) => tableIn(text, delimiter)).find(Boolean) ??
    refuse('it is no CSV whose rows start like "Participant 4711". In Moodle, choose "Download grading worksheet"');
  const odd = rows.find((row) => !participantOf(row) || row.length !== headings.length);
  if (odd) refuse(`the row '${shown(odd.join())}' needs a participant and ${headings.length} cells`);

  const column = (index: number): string[] => rows.map((row) => row[index]?.trim() ?? '');
  // The grade comes just before the maximum, which is the same number in every row, and that before Yes or No.
  const gradeColumn = headings.findLastIndex(
    (_, index) =>
      column(index + 1).every((cell, _, [first]) => NUMBER.test(cell) && cell === first) &&
      column(index + 2).every((cell) => /\p{L}/u.test(cell)),
  );
  if (gradeColumn < 0) refuse('it needs the same maximum grade in every row. A scale cannot be filled in');
  const typed = column(gradeColumn).find((cell) => cell !== '' && !NUMBER.test(cell));
  if (typed) refuse(`'${shown(typed)}' stands where a grade belongs. Leave a number there, or nothing`);
  const [maximum = ''] = column(gradeColumn + 1);
  const gradeOf = ({ mark }: StudentMarks): string => {
    const grade = (Math.floor(mark * Number(maximum.replace(',', '.')) + 1e-9) / 100).toFixed(2);
    return maximum.includes(',') ? grade.replace('.', ',') : grade;
  };

  return {
    checkRows(entrants) {
      // Moodle numbers a team's folder by its group, and that number may also be some participant's. A team is known
      // by its name, which stands in a later column than the students' names.
      const cells = new Set(rows.flatMap((row) => row.slice(2).map(lettersAndDigits)).filter(Boolean));
      const hasOwnRow = ({ name, participant }: Entrant): boolean =>
        rows.some(
          (row) => participantOf(row) === participant && lettersAndDigits(row[1] ?? '') === lettersAndDigits(name),
        );
      const team = entrants.find((entrant) => cells.has(lettersAndDigits(entrant.name)) && !hasOwnRow(entrant));
      if (team) refuse(`${shown(team.name)} is a team, and only single students can be matched to their rows`);
      const unlisted = entrants.filter(({ participant }) => !rows.some((row) => participantOf(row) === participant));
      if (unlisted.length === entrants.length)
        refuse('no row matches a submission. Download both from the same assignment');
      for (const { name } of unlisted) warn(`${shown(name)} has no row in ${file}, so enter that grade by hand`);
    },
    fill(students) {
      // A program that could not be started may be the fault of the teacher's command, so its grade is left open.
      const marked = students.filter(({ error }) => !error?.startsWith('Cannot start'));
      const filled = rows.map((row) => {
        const student = marked.find(({ participant }) => participant === participantOf(row));
        const old = row[gradeColumn]?.trim();
        if (student && old && old !== gradeOf(student))
          warn(`${shown(student.student)} had the grade ${old}, and now has ${gradeOf(student)}`);
        // Moodle reads back the last column, the teacher's comments, and writes "-" for no date. Those stay as they are.
        const cells = row.map((cell, index) =>
          cell === '-' || index === row.length - 1 ? cell : withoutFormulas(cell),
        );
        return student ? cells.with(gradeColumn, gradeOf(student)) : cells;
      });
      return stringify([headings.map((heading) => heading.trim()), ...filled], {
        bom: true,
        quoted_match: /[;\t\r\n]/,
      });
    },
  };
}

/** The headings and the rows below them, if the text is a worksheet with this separator. */
function tableIn(text: string, delimiter: string): Row[] | undefined {
  const lenient = { relax_column_count: true, relax_quotes: true, skip_records_with_empty_values: true };
  try {
    const records: Row[] = parse(text, { delimiter, record_delimiter: ['\r\n', '\n', '\r'], ...lenient });
    const first = records.findIndex((row, index) => index > 0 && row.length > 2 && participantOf(row));
    const top = records.slice(0, Math.max(first, 0)).findLastIndex((row) => row.slice(0, 3).every(Boolean));
    return top < 0 ? undefined : records.slice(top);
  } catch {
    return undefined;
  }
}

/** In a folder's name, Moodle turns underscores into spaces and drops some other marks. */
function lettersAndDigits(name: string): string {
  return name.normalize().replace(/[^\p{L}\p{N}]/gu, '');
}

function participantOf([identifier = '']: Row): string {
  return PARTICIPANT.exec(identifier)?.[1] ?? '';
}
