/** Adds up a program's results by topic and by cause, and into a mark. */
import { counted } from '../../../shared/text/text';
import { type Case, EXPECTED, OTHER_TOPIC, topicOf } from '../cases/cases';
import type { Weights } from '../cases/exercise';
import { groupBy } from '../lists';
import type { Program } from '../programs/run';
import { type CaseResult, type Judge, judgeCase } from './judging';
import { MOST_HANGS, runCases } from './running';
import { sharesOf } from './weights';

export interface Check extends Judge {
  readonly cases: readonly Case[];
  readonly weights: Weights;
}

export interface TopicMarks {
  readonly name: string;
  readonly passed: number;
  readonly total: number;
}

export interface Marks {
  readonly passed: number;
  readonly total: number;
  /** From 0 to 100, by the weights. It is rounded down. */
  readonly mark: number;
  /** Why a person should look before the mark stands. */
  readonly review?: string;
  /** In how many cases the bonus is right and wrong, for a kind that has one. */
  readonly bonus?: { readonly right: number; readonly wrong: number };
  /** Why no case could be run. */
  readonly error?: string;
  readonly topics: readonly TopicMarks[];
  /** The names of the failed cases, grouped by what seems to be their cause. A group starts with its best example. */
  readonly causes: readonly (readonly string[])[];
  /** Sentences about things that cost no marks, or that no single case shows. */
  readonly remarks: readonly string[];
  readonly cases: readonly CaseResult[];
}

const REVIEW = 'A person should look';
/** A sort of mistake that shows in this many topics is taken to be one mistake in code that they share. */
const WIDESPREAD = 3;

/** After an interruption the marks are not complete. */
export async function markProgram(check: Check, program: Program, onCase: (done: number) => void): Promise<Marks> {
  const run = await runCases(check, check.cases, program, onCase);
  if ('error' in run) return noMarks(check, run.error);
  const results = withoutIdlePasses(check, run.results);
  const marks = addUp(check, results);
  const remarks = [
    run.skipped > 0 && `The program hung on ${MOST_HANGS} cases in a row, so ${run.skipped} more were not run.`,
    marks.passed <= marks.total / 4 && (await suggestEdition(check, program)),
    check.exercise.diagnose?.(check.cases.map(({ files }, index) => ({ files, passed: !!results[index]?.passed }))),
    ...harmlessFaults(results),
  ];
  const review = run.skipped > 0 ? `${REVIEW}: the check ended early.` : marks.review;
  return { ...marks, review, remarks: remarks.flatMap((remark) => remark || []) };
}

/**
 * A program that refuses every move would pass each case in which all moves must be refused. Such a case therefore passes
 * only if the program makes a move in some other case of its topic.
 */
function withoutIdlePasses({ exercise, cases }: Check, results: readonly CaseResult[]): CaseResult[] {
  const needsMove = cases.map(({ files }) => String(files.get(EXPECTED))).map((text) => exercise.showsMove(text, text));
  return results.map((result, index) => {
    const { topic, aspects } = topicOf(exercise, result.name);
    const moves = results.filter((other, at) => other.topic === topic && needsMove[at]);
    const isIdle = !needsMove[index] && aspects.includes('moves') && !aspects.includes('start');
    const first = moves.find(({ passed, restsOn }) => !passed && !restsOn);
    if (!result.passed || !isIdle || !first || moves.some(({ moved }) => moved)) return result;
    return { ...result, passed: false, restsOn: first.name };
  });
}

/** The marks of a program that could not be unpacked, built or started. */
export function noMarks(check: Check, error: string): Marks {
  return { ...addUp(check, []), error, review: `${REVIEW}: the program was not run.`, remarks: [] };
}

/** A bonus may be left out, but a wrong one is a mistake. */
export function isFlawless({ passed, total, bonus }: Marks): boolean {
  return passed === total && !bonus?.wrong;
}

function addUp({ exercise, cases, weights }: Check, results: readonly CaseResult[]): Omit<Marks, 'remarks'> {
  const count = (counts: (result: CaseResult) => boolean): number => results.filter(counts).length;
  const topics = [...exercise.topics.map(({ name }) => name), OTHER_TOPIC].map((name) => ({
    name,
    passed: count(({ topic, passed }) => passed && topic === name),
    total: cases.filter((testCase) => topicOf(exercise, testCase.name).topic === name).length,
  }));
  const shares = sharesOf(exercise, weights, cases);
  // Sums of fractions can fall just short of the whole number that they stand for.
  const worth = (names: readonly string[]): number =>
    Math.floor(names.reduce((sum, name) => sum + (shares.get(name) ?? 0), 1e-9));
  const causes = groupByCause(cases, results);
  const cost = Math.max(0, ...causes.map(worth));
  return {
    passed: count(({ passed }) => passed),
    total: cases.length,
    mark: worth(results.flatMap(({ name, passed }) => (passed ? name : []))),
    review: cost > 50 ? `${REVIEW}: one cause takes ${cost} of 100 marks.` : undefined,
    bonus: exercise.compareBonus && {
      right: count(({ bonus }) => bonus === 'right'),
      wrong: count(({ bonus }) => typeof bonus === 'object'),
    },
    topics: topics.filter(({ total }) => total > 0),
    causes,
    cases: results,
  };
}

/** The cause that costs the most cases comes first. Its example is the smallest case with its commonest symptom. */
function groupByCause(cases: readonly Case[], results: readonly CaseResult[]): string[][] {
  const sizes = new Map(cases.map(({ name, files }) => [name, files.get(EXPECTED)?.length ?? 0]));
  const failed = results.filter(({ passed, restsOn }) => !passed && !restsOn);
  failed.sort((a, b) => (sizes.get(a.name) ?? 0) - (sizes.get(b.name) ?? 0));
  const shared = groupBy(failed, symptomOf).filter(
    (alike) => isCutShort(alike[0]) || new Set(alike.map(({ topic }) => topic)).size >= WIDESPREAD,
  );
  const others = failed.filter((result) => !shared.some((alike) => alike.includes(result)));
  return [...shared, ...groupBy(others, ({ topic, difference }) => `${topic}/${difference?.sort.split('/')[0]}`)]
    .map((group) => groupBy(group, symptomOf).sort((a, b) => b.length - a.length))
    .map((bySymptom) => bySymptom.flat().map(({ name }) => name))
    .map((names) => [
      ...names,
      ...results.flatMap(({ name, restsOn }) => (restsOn && names.includes(restsOn) ? name : [])),
    ])
    .sort((a, b) => b.length - a.length);
}

/** Whether the first thing that went wrong is that the program crashed, gave up with a message or had to be ended. */
export function isCutShort({ fault, exception, stderr, difference }: CaseResult): boolean {
  // A program that got as far as a score has not given up, so its standard error is probably debugging text.
  const gaveUp = stderr && !/^(score|total|rank|saved)$/.test(difference?.sort ?? '');
  return Boolean(fault ?? exception ?? gaveUp) && (!difference || difference.missing === true);
}

/** An exception counts by its name alone, since its message often holds the case's own numbers. */
function symptomOf(result: CaseResult): string | undefined {
  return isCutShort(result) ? (result.exception?.split(': ')[0] ?? result.fault ?? 'gave up') : result.difference?.sort;
}

function harmlessFaults(results: readonly CaseResult[]): string[] {
  const harmless = results.filter(({ passed, fault }) => passed && fault);
  return groupBy(harmless, ({ fault }) => fault).map(
    (alike) => `${alike[0].fault} That happened in ${counted(alike.length, 'case')} that passed all the same.`,
  );
}

/** For a program that passed little: tries the first case as each other edition would run it. */
async function suggestEdition(check: Check, program: Program): Promise<string | undefined> {
  const [testCase] = check.cases;
  for (const edition of check.exercise.editions) {
    if (edition === check.edition || !testCase || program.signal.aborted) continue;
    const { difference, moved } = await judgeCase({ ...check, edition, exact: false }, program, testCase);
    if (edition.files ? difference?.sort === 'no output' : difference?.missing && !moved) continue;
    const output = edition.files ? `writes to ${edition.files.output}` : 'prints on the console';
    return `The program ${output}, as in the ${edition.name} edition. Check it with --edition ${edition.name}.`;
  }
  return undefined;
}
