import { basename, dirname } from 'node:path';
import { printable } from '../../shared/text/text';
import { CommandError, kindNamed, parseFlags, shown, usageError } from '../command';
import { buildCases, type Case, EXPECTED, INPUT, readCases } from '../teaching/cases/cases';
import { type Edition, EXTRAS, type Exercise } from '../teaching/cases/exercise';
import { CASE_FLAGS, editionFlag, secondsFlag } from '../teaching/cases/flags';
import { writeFiles } from '../teaching/folders';
import { EXERCISE_NAMES, EXERCISES } from '../teaching/kinds/list';
import { openFeedback } from '../teaching/marking/feedback';
import { formatClass, formatGradescope, type StudentMarks } from '../teaching/marking/gradebook';
import { type Check, isFlawless, type Marks, markProgram, noMarks } from '../teaching/marking/marking';
import { formatReport, formatSummary } from '../teaching/marking/report';
import { readWeights } from '../teaching/marking/weights';
import { readWorksheet } from '../teaching/marking/worksheet';
import { PLACEHOLDER, splitAtDashes } from '../teaching/programs/command-line';
import { catchInterrupts } from '../teaching/programs/run';
import { type Entrant, findEntrants } from '../teaching/submissions/entrants';
import { showProgress, standardStreams } from '../terminal/streams';

const DEFAULT_TIMEOUT = '5';

export const help = `Usage: gridgames check <${EXERCISE_NAMES.join('|')}> [PATH] [flags] [-- COMMAND...]

Runs a program on each test case, in a fresh folder that holds the case's files,
and marks it by topic. The boards, points, rank and saved leaderboard count, and
the wording does not. The program is COMMAND, or is built from the Java, C, C++
or Python in PATH, which is a source file, a folder or a zip.
A class's programs run in a sandbox. A single program can do all that you can.

  --each PATH        Check a class, from a folder or a zip from Moodle, Canvas or Blackboard,
                     and print a CSV. In a COMMAND, ${PLACEHOLDER} stands for a student's folder
  --no-sandbox       Run a class's programs with all your rights
  --worksheet FILE   Print Moodle's grading worksheet with the grades, in place of the CSV
  --feedback PATH    Write each student's report to a folder, or to a .zip for Moodle
  --weights LIST     Change the weights of the mark's parts, as in rank=5,saving=0
  --gradescope FILE  Write one program's marks as Gradescope's results.json: a point for
                     each case, or with --weights the mark
  --edition E        For jewels: 2018 (the default), or 2022, whose programs use files
  --cases DIR        The cases (default: those that gridgames cases writes)
  --open-rules       Add the built-in cases for rules that the exercise leaves open
  --odd-input        Add the built-in cases for input that it does not define
  --timeout S        Seconds for each case (default ${DEFAULT_TIMEOUT})
  --exact            Compare the text, line by line
  --json             Print the result of every case as JSON

  gridgames check jewels src
  gridgames check jewels -- node game.js
  gridgames check jewels --each submissions.zip --feedback feedback > marks.csv
  gridgames check jewels --each submissions.zip --worksheet grades.csv --feedback feedback.zip > filled.csv`;

const FLAGS = {
  each: { type: 'string' },
  'no-sandbox': { type: 'boolean' },
  worksheet: { type: 'string' },
  weights: { type: 'string' },
  feedback: { type: 'string' },
  gradescope: { type: 'string' },
  cases: { type: 'string' },
  timeout: { type: 'string' },
  exact: { type: 'boolean' },
  json: { type: 'boolean' },
  ...CASE_FLAGS,
} as const;

export async function run(args: string[]): Promise<void> {
  const { own, command } = splitAtDashes(args);
  const { values: flags, positionals } = parseFlags(own, FLAGS, 2);
  const { each, gradescope } = flags;
  const exercise = kindNamed(EXERCISES, positionals[0]);
  const timeoutSeconds = secondsFlag('timeout', flags.timeout ?? DEFAULT_TIMEOUT);
  const edition = editionFlag(exercise, flags.edition);
  const extras = EXTRAS.filter((extra) => flags[extra]);
  if (flags.cases !== undefined && extras[0]) throw usageError(`With --cases, give --${extras[0]} to gridgames cases`);
  if (gradescope !== undefined && each !== undefined) throw usageError('--gradescope is for one program, not --each');
  if (flags.worksheet !== undefined && (each === undefined || flags.json))
    throw usageError('--worksheet goes with --each, and not with --json');

  const { write, warn } = standardStreams();
  const worksheet = flags.worksheet === undefined ? undefined : readWorksheet(flags.worksheet, warn);
  const secret = [flags.cases, flags.worksheet, flags.feedback].filter((path) => path !== undefined);
  const entrants = await findEntrants(
    { command, path: positionals[1], each, noSandbox: flags['no-sandbox'], secret },
    warn,
  );
  if (entrants.length === 0)
    throw usageError('Give the path of the sources, or a command after --, as in: -- node game.js');
  const cases =
    flags.cases === undefined
      ? await buildCases(exercise, { edition, extras })
      : casesIn(flags.cases, exercise, edition, warn);
  const weights = readWeights(exercise, cases, flags.weights);
  const check = { exercise, edition, cases, weights, exact: flags.exact ?? false };
  worksheet?.checkRows(entrants);
  const feedback = flags.feedback === undefined ? undefined : openFeedback(flags.feedback, warn);

  const signal = catchInterrupts();
  const students: StudentMarks[] = [];
  for (const entrant of entrants) {
    const label =
      each === undefined ? 'Checking' : `${students.length + 1}/${entrants.length} ${printable(entrant.name, 60)}:`;
    const marks = await markEntrant(check, entrant, { timeoutSeconds, signal }, label);
    if (signal.aborted) break;
    const student = { student: entrant.name, participant: entrant.participant, ...marks };
    students.push(student);
    feedback?.add(student);
    if (gradescope !== undefined)
      writeFiles(dirname(gradescope), [[basename(gradescope), formatGradescope(marks, flags.weights !== undefined)]]);
    if (each !== undefined)
      console.error(`${label} ${formatSummary(marks)}${marks.review ? `\n  ${marks.review}` : ''}`);
    else if (marks.error && command.length > 0) throw new CommandError(marks.error);
    else await write(`${flags.json ? JSON.stringify(marks) : formatReport(marks)}\n`);
  }
  process.exitCode = students.every(isFlawless) ? 0 : 1;
  // After an interruption, the students who were finished are still written.
  if (each !== undefined)
    await write(flags.json ? `${JSON.stringify(students)}\n` : (worksheet?.fill ?? formatClass)(students));
  await feedback?.close();
  signal.throwIfAborted();
}

async function markEntrant(
  check: Check,
  entrant: Entrant,
  limits: { timeoutSeconds: number; signal: AbortSignal },
  label: string,
): Promise<Marks> {
  const { exercise, edition, cases } = check;
  const caseFiles = cases.flatMap(({ files }) => [...files.keys()]);
  const reserved = new Set([exercise.name, ...(edition?.files?.arguments ?? []), ...caseFiles]);
  showProgress(label);
  const marks = await entrant.use({ reserved, signal: limits.signal }, async (prepared) => {
    if ('error' in prepared) return noMarks(check, prepared.error);
    // A leaderboard left over from the student's own games must not turn up in a case that has none.
    const ownFiles = new Map([...(prepared.ownFiles ?? [])].filter(([name]) => !reserved.has(name)));
    const onCase = (done: number): void => showProgress(`${label} ${done}/${cases.length}`);
    const marked = await markProgram(check, { ...prepared, ...limits, ownFiles }, onCase);
    return { ...marked, remarks: [...marked.remarks, ...(prepared.remarks ?? [])] };
  });
  showProgress('');
  return marks;
}

/** A folder may hold the cases of several kinds, each named for its own. */
function casesIn(
  folder: string,
  exercise: Exercise,
  edition: Edition | undefined,
  warn: (line: string) => void,
): Case[] {
  const isOurs = (name: string): boolean =>
    !EXERCISE_NAMES.some((kind) => kind !== exercise.name && name.startsWith(`${kind}-`));
  const warnings: string[] = [];
  const cases = readCases(folder, edition, (name, reason) => {
    if (isOurs(name)) warnings.push(`${shown(name)} ${reason}, so it is left out`);
  }).filter(({ name }) => isOurs(name));
  const fitting =
    cases.length === 0 &&
    exercise.editions.find((other) => readCases(folder, other, () => {}).some(({ name }) => isOurs(name)));
  if (fitting) throw usageError(`The cases in ${shown(folder)} need --edition ${fitting.name}`);
  for (const warning of warnings) warn(warning);
  if (cases.length > 0) return cases;
  const needs = `A case is a folder with ${INPUT} and ${EXPECTED}`;
  throw new CommandError(`${shown(folder)} holds no case for ${exercise.name}. ${needs}`);
}
