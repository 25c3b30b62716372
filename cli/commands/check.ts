import { setMaxListeners } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { constants } from 'node:os';
import { basename, normalize, resolve } from 'node:path';
import { printable } from '../../shared/text/text';
import { CommandError, kindNamed, parseFlags, printablePath, usageError } from '../command';
import { EXERCISE_NAMES, EXERCISES } from '../exercises';
import { buildCases, type Case, EXPECTED, INPUT, isHidden, readCases, subfoldersOf } from '../teaching/cases';
import type { Exercise } from '../teaching/exercise';
import { type Check, isFlawless, type Marks, markProgram } from '../teaching/marking';
import type { Program } from '../teaching/program';
import { formatClass, formatReport, formatSummary, type StudentMarks } from '../teaching/report';
import { CLEAR_LINE, standardStreams } from '../terminal/streams';

const DEFAULT_TIMEOUT = 5;
const MOST_TIMEOUT = 3600;
const PLACEHOLDER = '{}';

export const help = `Usage: gridgames check <${EXERCISE_NAMES.join('|')}> [flags] -- COMMAND...

Runs COMMAND on each test case, in a fresh folder that holds the case's files,
and compares the boards, points, rank and saved leaderboard, but not the wording.
This is no sandbox: the program can do all that you can.

  --cases DIR  The cases (default: those that gridgames cases writes)
  --timeout S  Seconds for each case (default ${DEFAULT_TIMEOUT})
  --exact      Compare the text, line by line
  --json       Print the result of every case as JSON
  --each DIR   Check each subfolder of DIR, whose path replaces ${PLACEHOLDER} in COMMAND,
               and print a CSV with a row for each

  gridgames check KIND -- python3 game.py
  gridgames check KIND --each submissions -- java -cp ${PLACEHOLDER} Main > marks.csv`;

export async function run(args: string[]): Promise<void> {
  const split = args.indexOf('--');
  const command = split < 0 ? [] : args.slice(split + 1);
  if (!command[0]) throw usageError('Give the program to check after --, as in: -- python3 game.py');
  const { values: flags, positionals } = parseFlags(
    args.slice(0, split),
    {
      cases: { type: 'string' },
      timeout: { type: 'string' },
      exact: { type: 'boolean' },
      json: { type: 'boolean' },
      each: { type: 'string' },
    },
    1,
  );
  const exercise = kindNamed(EXERCISES, positionals[0]);
  const timeoutSeconds = readTimeout(flags.timeout);
  if (flags.each !== undefined && !command.some((word) => word.includes(PLACEHOLDER))) {
    throw usageError(`With --each, put ${PLACEHOLDER} in the command where a submission's folder belongs`);
  }

  const { write, warn } = standardStreams();
  const signal = catchInterrupts();
  const cases = flags.cases === undefined ? await buildCases(exercise) : casesIn(flags.cases, exercise, warn);
  const check = { exercise, cases, exact: flags.exact ?? false };
  const program = { command: withFullPaths(command, check), timeoutSeconds, signal };
  if (flags.each === undefined) {
    const marks = await markWithProgress(check, program, 'Checking');
    signal.throwIfAborted();
    if (marks.error) throw new CommandError(marks.error);
    process.exitCode = isFlawless(marks) ? 0 : 1;
    return write(`${flags.json ? JSON.stringify(marks) : formatReport(marks)}\n`);
  }
  const students = await markClass(check, program, flags.each);
  process.exitCode = students.every(isFlawless) ? 0 : 1;
  await write(flags.json ? `${JSON.stringify(students)}\n` : formatClass(students));
  signal.throwIfAborted();
}

/** After an interruption it gives the students who were finished. */
async function markClass(check: Check, program: Program, folder: string): Promise<StudentMarks[]> {
  const names = subfoldersOf(folder);
  if (names.length === 0) throw new CommandError(`${printablePath(folder)} needs a subfolder for each student`);
  // A late submission is often still an archive, and its student would be missing from the marks unnoticed.
  for (const name of readdirSync(folder).filter((entry) => !isHidden(entry) && !names.includes(entry))) {
    console.error('%s is no folder, so it is left out', printablePath(name));
  }
  const students: StudentMarks[] = [];
  for (const name of names) {
    const command = program.command.map((word) => word.replaceAll(PLACEHOLDER, () => resolve(folder, name)));
    // macOS stores an accent apart from its letter, and a class list would then not match.
    const student = name.normalize();
    const label = `${students.length + 1}/${names.length} ${printable(student, 60)}:`;
    const marks = await markWithProgress(check, { ...program, command }, label);
    if (program.signal.aborted) break;
    console.error('%s %s', label, formatSummary(marks));
    students.push({ student, ...marks });
  }
  return students;
}

async function markWithProgress(check: Check, program: Program, label: string): Promise<Marks> {
  const show = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text);
  };
  const marks = await markProgram(check, program, (done) => show(`${label} ${done}/${check.cases.length}`));
  show('');
  return marks;
}

function readTimeout(text = String(DEFAULT_TIMEOUT)): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0 && Number(text) <= MOST_TIMEOUT) return Number(text);
  throw usageError(`--timeout needs a number of seconds above 0 and up to ${MOST_TIMEOUT}, not '${printable(text)}'`);
}

/** A folder may hold the cases of several kinds, each named for its own. */
function casesIn(folder: string, exercise: Exercise, warn: (line: string) => void): Case[] {
  const isOurs = (name: string): boolean =>
    !EXERCISE_NAMES.some((kind) => kind !== exercise.name && name.startsWith(`${kind}-`));
  const skip = (name: string): void => {
    if (isOurs(name)) warn(`${printablePath(name)} has no ${EXPECTED}, so it is left out`);
  };
  const cases = readCases(folder, skip).filter(({ name }) => isOurs(name));
  if (cases.length > 0) return cases;
  const needs = `A case is a folder with ${INPUT} and ${EXPECTED}`;
  throw new CommandError(`${printablePath(folder)} holds no case for ${exercise.name}. ${needs}`);
}

/**
 * The command is typed here but runs in a case's folder, so a word that names something here gets its full path. As in
 * a shell, a bare first word is looked up on the PATH. A case's own file and the kind's name are left as they are.
 */
function withFullPaths(command: readonly string[], { exercise, cases }: Check): string[] {
  const caseFiles = new Set(cases.flatMap(({ files }) => [...files.keys()]));
  return command.map((word, index) => {
    if (word.includes(PLACEHOLDER)) return word.replace(/^\.\/(?=\{\})/, '');
    if (word === exercise.name || caseFiles.has(normalize(word))) return word;
    return (index === 0 ? basename(word) !== word : existsSync(word)) ? resolve(word) : word;
  });
}

/** The programs run in process groups of their own, which Ctrl-C does not reach, so they must be ended from here. */
function catchInterrupts(): AbortSignal {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    const error = new CommandError('The check was interrupted, so it is not complete', 128 + constants.signals[name]);
    process.on(name, () => controller.abort(error));
  }
  return controller.signal;
}
