/** Runs one program on every case, and judges what it printed and saved. */
import { readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { parseEntryLine } from '../../shared/text/leaderboard-text';
import { decodeText, filledLines, LINE_END } from '../../shared/text/text';
import { type Case, EXPECTED, INPUT, inFreshFolder, RULE, SAVED_PREFIX } from './cases';
import { type Difference, type Exercise, NOTHING } from './exercise';
import { type Program, type Run, runProgram } from './program';

export interface Check {
  readonly exercise: Exercise;
  readonly cases: readonly Case[];
  /** Compare the text, and not only the facts. */
  readonly exact: boolean;
}

export interface CaseResult {
  readonly name: string;
  readonly rule?: string;
  /** Whatever became of the bonus. */
  readonly passed: boolean;
  /** Why the program did not end well, and then the end of its standard error. */
  readonly fault?: string;
  readonly stderr?: string;
  readonly difference?: Difference;
  readonly bonus?: Difference | 'right' | 'left out';
}

export interface Marks {
  readonly passed: number;
  readonly total: number;
  /** In how many cases the bonus is right and wrong, for a kind that has one. */
  readonly bonus?: { readonly right: number; readonly wrong: number };
  /** Why no case could be run. */
  readonly error?: string;
  readonly cases: readonly CaseResult[];
}

/** Stands for one line of free wording in an expected output. */
const ANY_LINE = '<any line>';
const SAVING = 'Every game adds its name and score as a new last line, and leaves the other lines as they are.';
const MOST_SAVED_BYTES = 2 ** 24;
const STDERR_LINES = 6;

/** One case runs on each core. After an interruption the marks are not complete. */
export async function markProgram(check: Check, program: Program, onCase: (done: number) => void): Promise<Marks> {
  const { exercise, cases } = check;
  const results: CaseResult[] = [];
  const waiting = cases.entries();
  let done = 0;
  let error: string | undefined;
  const work = async (): Promise<void> => {
    for (const [index, testCase] of waiting) {
      if (program.signal.aborted || error) return;
      await inFreshFolder(givenFiles(testCase), async (folder) => {
        const run = await runProgram(program, folder, join(folder, INPUT), testCase.files.get(EXPECTED)?.length ?? 0);
        if (run.started) results[index] = judge(check, testCase, run, folder);
        else error = run.fault;
      });
      onCase(++done);
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));

  const ran = error ? [] : results;
  const count = (counts: (result: CaseResult) => boolean): number => ran.filter(counts).length;
  const bonus = exercise.compareBonus && {
    right: count((result) => result.bonus === 'right'),
    wrong: count((result) => typeof result.bonus === 'object'),
  };
  return { passed: count((result) => result.passed), total: cases.length, bonus, error, cases: ran };
}

/** A bonus may be left out, but a wrong one is a mistake. */
export function isFlawless({ passed, total, bonus }: Marks): boolean {
  return passed === total && !bonus?.wrong;
}

/** The files that a program finds in its folder: not the answers. */
function givenFiles({ files }: Case): [string, Buffer][] {
  return [...files].filter(([name]) => name !== EXPECTED && name !== RULE && !name.startsWith(SAVED_PREFIX));
}

function judge({ exercise, exact }: Check, { name, files }: Case, run: Run, folder: string): CaseResult {
  const expected = textOf(files.get(EXPECTED));
  const rule = textOf(files.get(RULE)).trim() || undefined;
  const printed = exact
    ? compareLines('the output', linesOf(expected), linesOf(run.stdout))
    : exercise.compare(expected, run);
  const difference = printed ?? compareSaved(files, folder, exact);
  const bonus = exercise.compareBonus?.(expected, run);
  const { fault } = run;
  const stderr = fault && linesOf(run.stderr).slice(-STDERR_LINES).join('\n');
  return { name, rule, passed: !fault && !difference, fault, stderr: stderr || undefined, difference, bonus };
}

function compareSaved(files: Case['files'], folder: string, exact: boolean): Difference | undefined {
  const read = exact ? linesOf : entriesOf;
  for (const [name, bytes] of files) {
    if (!name.startsWith(SAVED_PREFIX)) continue;
    const file = name.slice(SAVED_PREFIX.length);
    const expected = read(textOf(bytes));
    const saved = readSaved(join(folder, file));
    const came = read(saved ?? '');
    if (came.join('\n') === expected.join('\n')) continue;
    if (exact) return compareLines(file, expected, came);
    const shown =
      saved === undefined ? '(no such file that can be read)' : came.slice(0, expected.length + 5).join('\n');
    return { where: `The saved ${file}`, expected: expected.join('\n'), came: shown || NOTHING, hint: SAVING };
  }
  return undefined;
}

function readSaved(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MOST_SAVED_BYTES ? textOf(readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

function compareLines(subject: string, expected: readonly string[], came: readonly string[]): Difference | undefined {
  const show = (line: string | undefined): string => (line === undefined ? NOTHING : line || '(a blank line)');
  for (let index = 0; index < Math.max(expected.length, came.length); index++) {
    if (expected[index] === came[index] || (expected[index] === ANY_LINE && came[index])) continue;
    return { where: `Line ${index + 1} of ${subject}`, expected: show(expected[index]), came: show(came[index]) };
  }
  return undefined;
}

function textOf(bytes: Buffer | undefined): string {
  return bytes ? decodeText(bytes).text : '';
}

/** Blanks at the end of a line or of the text cannot be seen, so not even an exact comparison counts them. */
function linesOf(text: string): string[] {
  return text
    .trimEnd()
    .split(LINE_END)
    .map((line) => line.trimEnd());
}

function entriesOf(text: string): string[] {
  return [...filledLines(text)].map((line) => {
    const entry = parseEntryLine(line.text);
    return entry ? `${entry.name} ${entry.score}` : line.text.trim();
  });
}
