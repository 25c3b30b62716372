/** Runs a program on one case, and judges what it printed and saved. */
import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEntryLine } from '../../../shared/text/leaderboard-text';
import { decodeText, filledLines, LINE_END } from '../../../shared/text/text';
import { type Case, EXPECTED, INPUT, RULE, SAVED_PREFIX, topicOf } from '../cases/cases';
import { ASPECTS, type Aspect, type Difference, type Edition, type Exercise, NOTHING } from '../cases/exercise';
import { inFreshFolder } from '../folders';
import { exceptionIn, excerptOf, missingFileIn } from '../programs/errors';
import { type Program, type Run, runProgram } from '../programs/run';

export interface Judge {
  readonly exercise: Exercise;
  readonly edition?: Edition;
  /** Compare the whole text of every case, and not only the facts that the case is about. */
  readonly exact: boolean;
}

export interface CaseResult {
  readonly name: string;
  readonly topic: string;
  readonly rule?: string;
  /** A wrong bonus does not fail a case. */
  readonly passed: boolean;
  /** Why the program did not end well. A case that is about something else can pass all the same. */
  readonly fault?: string;
  /** Set if the case fails only because this other case does. */
  readonly restsOn?: string;
  readonly hung?: boolean;
  /** Whether a move changed the board in the program's output. */
  readonly moved?: boolean;
  /** For a failed case: its files and input, the first error that the program named, and an excerpt of standard error. */
  readonly given?: Readonly<Record<string, string>>;
  readonly exception?: string;
  readonly stderr?: string;
  readonly difference?: Difference;
  readonly bonus?: Difference | 'right' | 'left out';
}

/** The command cannot be run at all, so there is no point in trying further cases. */
export class NotStarted extends Error {}

/** Stands for one line of free wording in an expected output. */
const ANY_LINE = '<any line>';
const SAVING = 'Every game adds its name and score as a new last line, and leaves the other lines as they are.';
const NO_FILE = '(no such file that can be read)';
const MOST_QUOTED_LINES = 14;
const MOST_SAVED_BYTES = 2 ** 24;

/**
 * Some programs can add to the leaderboard only if it ends with a newline, and others only if it does not. If they then
 * read it back, their rank is wrong or they crash. That is a mistake in saving, so a case about something else that it
 * may have spoiled gets a second try with the other ending.
 */
export async function judgeCase(judge: Judge, program: Program, testCase: Case): Promise<CaseResult> {
  const { topic, aspects: topicAspects } = topicOf(judge.exercise, testCase.name);
  const aspects = judge.exact ? ASPECTS : topicAspects;
  const first = await runAndJudge(judge, program, testCase.files, aspects);
  // A crash at the very end can lose output that was still to be written, and so spoil any case.
  const mayBeSpoiled = aspects.includes('rank') || aspects.includes('ending') || first.difference?.missing;
  const hasLeaderboard = [...testCase.files.keys()].some((name) => name.startsWith(SAVED_PREFIX));
  const triesAgain = !first.passed && !first.hung && mayBeSpoiled && hasLeaderboard && !aspects.includes('saved');
  const second = triesAgain ? await runAndJudge(judge, program, withOtherEnding(testCase.files), aspects) : undefined;
  const rule = textOf(testCase.files.get(RULE)).trim() || undefined;
  return { name: testCase.name, topic, rule, ...(second?.passed ? second : first) };
}

type Verdict = Omit<CaseResult, 'name' | 'topic' | 'rule'>;

function runAndJudge(
  judge: Judge,
  program: Program,
  files: Case['files'],
  aspects: readonly Aspect[],
): Promise<Verdict> {
  const { exercise, exact } = judge;
  const io = judge.edition?.files;
  const expected = textOf(files.get(EXPECTED));
  const input = files.get(INPUT) ?? inputInFile(exercise, files);
  const given = new Map(
    [...(program.ownFiles ?? []), ...files].filter(([name]) => !isAnswer(name) && name !== io?.output),
  );
  if (io) given.set(io.input, input);

  return inFreshFolder(given, async (folder) => {
    const command = [...program.command, ...(io?.arguments.filter((word) => !program.command.includes(word)) ?? [])];
    const options = { expectedBytes: expected.length, ...(!io && { input, typed: true }) };
    const ran = await runProgram({ ...program, command }, folder, options);
    if (ran.fault?.kind === 'not-started') throw new NotStarted(ran.fault.sentence);
    const written = io ? readSaved(join(folder, io.output)) : ran.stdout;
    const run = { ...ran, stdout: written ?? '' };

    const printed = exact
      ? compareLines('the output', linesOf(expected), linesOf(run.stdout))
      : exercise.compare(expected, run, aspects);
    let difference = printed ?? (aspects.includes('saved') ? compareSaved(files, folder, exact) : undefined);
    // A wrong move also makes the rank and the saved score wrong, and it is the first thing that went wrong.
    if (difference && !aspects.includes('moves') && !aspects.includes('start')) {
      difference = exercise.compare(expected, run, ['moves', 'points']) ?? difference;
    }
    if (difference) difference = withOutput(difference, run.stdout, io?.output);
    if (difference?.missing && io && ran.stdout.trim() !== '') {
      const hint = `Write the whole dialogue, with the grids, to ${io.output}. The console is not read.`;
      difference = { ...difference, hint };
    }
    if (difference?.missing && exercise.isFinished(expected, run)) difference = { ...difference, missing: false };
    const passed = !difference && (!aspects.includes('ending') || endsWell(exercise, expected, run));
    const details = !passed && {
      given: shownFiles(files, io?.input ?? INPUT, input),
      exception: missingFileIn(`${ran.stdout}\n${run.stderr}`) ?? exceptionIn(run.stderr),
      stderr: excerptOf(run.stderr),
    };
    const [hung, moved] = [run.fault?.kind === 'timed-out', exercise.showsMove(expected, run.stdout)];
    const bonus = exercise.compareBonus?.(expected, run);
    return { passed, fault: run.fault?.sentence, hung, moved, ...details, difference, bonus };
  });
}

/** Where a fact cannot be found, this quotes what the program printed instead. `file` holds the output, if one does. */
function withOutput(difference: Difference, output: string, file?: string): Difference {
  const lines = linesOf(output).filter(Boolean);
  if (lines.length === 0) {
    const hint = file ? `The program wrote nothing to ${file}.` : 'The program printed nothing.';
    const where = file ? `The file ${file}` : 'The output';
    return { sort: 'no output', where, expected: '(the dialogue)', came: NOTHING, missing: true, hint };
  }
  if (difference.came !== NOTHING || /^(saved|text)/.test(difference.sort)) return difference;
  const [end, quoted] =
    difference.sort === 'start' ? ['starts', lines.slice(0, MOST_QUOTED_LINES)] : ['ends', lines.slice(-3)];
  return { ...difference, came: [`(not found; ${file ?? 'the output'} ${end} like this)`, ...quoted].join('\n') };
}

/** What a student needs to play the case again, since a secret seed leaves nowhere to look it up. */
function shownFiles(files: Case['files'], inputName: string, input: Buffer): Record<string, string> {
  const shown = [...files].filter(([name]) => !isAnswer(name) && name !== INPUT && !files.get(name)?.equals(input));
  return Object.fromEntries([...shown, [inputName, input] as const].map(([name, bytes]) => [name, textOf(bytes)]));
}

/** The exercises say nothing about exit codes, so any is accepted after a finished game. */
function endsWell(exercise: Exercise, expected: string, run: Run): boolean {
  return !run.fault || (run.fault.kind === 'crashed' && exercise.isFinished(expected, run));
}

/** The input of a case that was written for an edition which reads it from a file. */
function inputInFile({ editions }: Exercise, files: Case['files']): Buffer {
  return Buffer.concat(editions.flatMap((edition) => (edition.files && files.get(edition.files.input)) ?? []));
}

function isAnswer(name: string): boolean {
  return name === EXPECTED || name === RULE || name.startsWith(SAVED_PREFIX);
}

/** Adds a final newline to each file that the game saves, or takes it away. */
function withOtherEnding(files: Case['files']): Case['files'] {
  const toggled = (text: string): Buffer => Buffer.from(text.endsWith('\n') ? text.trimEnd() : `${text}\n`);
  return new Map(
    [...files].map(([name, bytes]) => [name, files.has(SAVED_PREFIX + name) ? toggled(textOf(bytes)) : bytes]),
  );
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
    return {
      sort: 'saved',
      where: `The saved ${file}`,
      expected: expected.join('\n'),
      came: saved === undefined ? NO_FILE : came.slice(0, expected.length + 5).join('\n') || NOTHING,
      missing: came.length < expected.length,
      hint: SAVING,
    };
  }
  return undefined;
}

function readSaved(path: string): string | undefined {
  try {
    // A link could lead out of the sandbox, to the answers.
    const stats = lstatSync(path);
    return stats.isFile() && stats.size <= MOST_SAVED_BYTES ? textOf(readFileSync(path)) : undefined;
  } catch {
    return undefined;
  }
}

function compareLines(subject: string, expected: readonly string[], came: readonly string[]): Difference | undefined {
  const show = (line: string | undefined): string => (line === undefined ? NOTHING : line || '(a blank line)');
  for (let index = 0; index < Math.max(expected.length, came.length); index++) {
    if (expected[index] === came[index] || (expected[index] === ANY_LINE && came[index])) continue;
    return {
      sort: `text of ${subject}`,
      where: `Line ${index + 1} of ${subject}`,
      expected: show(expected[index]),
      came: show(came[index]),
      missing: !came.slice(index).some(Boolean),
    };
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
