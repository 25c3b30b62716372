/** Runs one program on every case, and adds the results up by topic and by cause. */
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { counted } from '../../../shared/text/text';
import { type Case, EXPECTED, OTHER_TOPIC, topicOf } from '../cases/cases';
import { groupBy } from '../lists';
import type { Program } from '../programs/run';
import { type CaseResult, type Judge, judgeCase, NotStarted } from './judging';

export interface Check extends Judge {
  readonly cases: readonly Case[];
}

export interface TopicMarks {
  readonly name: string;
  readonly passed: number;
  readonly total: number;
}

export interface Marks {
  readonly passed: number;
  readonly total: number;
  /** In how many cases the bonus is right and wrong, for a kind that has one. */
  readonly bonus?: { readonly right: number; readonly wrong: number };
  /** Why no case could be run. */
  readonly error?: string;
  readonly topics: readonly TopicMarks[];
  /** The names of the failed cases, grouped by what seems to be their cause. Each group starts with its smallest case. */
  readonly causes: readonly (readonly string[])[];
  /** Sentences about things that cost no marks. */
  readonly remarks: readonly string[];
  readonly cases: readonly CaseResult[];
}

/** A sort of mistake that shows in this many topics is taken to be one mistake in code that they share. */
const WIDESPREAD = 3;

/** Runs one case on each core. After an interruption the marks are not complete. */
export async function markProgram(check: Check, program: Program, onCase: (done: number) => void): Promise<Marks> {
  const limit = pLimit(availableParallelism());
  let done = 0;
  let error: string | undefined;
  const judge = async (testCase: Case): Promise<CaseResult[]> => {
    if (program.signal.aborted || error) return [];
    try {
      return [await judgeCase(check, program, testCase)];
    } catch (thrown) {
      if (!(thrown instanceof NotStarted)) throw thrown;
      error = thrown.message;
      return [];
    } finally {
      onCase(++done);
    }
  };
  const results = (await Promise.all(check.cases.map((testCase) => limit(judge, testCase)))).flat();
  if (error) return noMarks(check, error);
  const suggestions = results.some(({ passed }) => passed) ? [] : await suggestEdition(check, program);
  return { ...addUp(check, results), remarks: [...suggestions, ...harmlessFaults(results)] };
}

/** The marks of a program that could not be unpacked, built or started. */
export function noMarks(check: Check, error: string): Marks {
  return { ...addUp(check, []), error, remarks: [] };
}

/** A bonus may be left out, but a wrong one is a mistake. */
export function isFlawless({ passed, total, bonus }: Marks): boolean {
  return passed === total && !bonus?.wrong;
}

function addUp({ exercise, cases }: Check, results: readonly CaseResult[]): Omit<Marks, 'remarks'> {
  const count = (counts: (result: CaseResult) => boolean): number => results.filter(counts).length;
  const topics = [...exercise.topics.map(({ name }) => name), OTHER_TOPIC].map((name) => ({
    name,
    passed: count(({ topic, passed }) => passed && topic === name),
    total: cases.filter((testCase) => topicOf(exercise, testCase.name).topic === name).length,
  }));
  return {
    passed: count(({ passed }) => passed),
    total: cases.length,
    bonus: exercise.compareBonus && {
      right: count(({ bonus }) => bonus === 'right'),
      wrong: count(({ bonus }) => typeof bonus === 'object'),
    },
    topics: topics.filter(({ total }) => total > 0),
    causes: groupByCause(cases, results),
    cases: results,
  };
}

/** The cause that costs the most cases comes first. */
function groupByCause(cases: readonly Case[], results: readonly CaseResult[]): string[][] {
  const sizes = new Map(cases.map(({ name, files }) => [name, files.get(EXPECTED)?.length ?? 0]));
  const failed = results.filter(({ passed }) => !passed);
  failed.sort((a, b) => (sizes.get(a.name) ?? 0) - (sizes.get(b.name) ?? 0));
  const shared = groupBy(failed, symptomOf).filter(
    (alike) => isCutShort(alike[0]) || new Set(alike.map(({ topic }) => topic)).size >= WIDESPREAD,
  );
  const others = failed.filter((result) => !shared.some((alike) => alike.includes(result)));
  return [...shared, ...groupBy(others, ({ topic, difference }) => `${topic}/${difference?.sort.split('/')[0]}`)]
    .sort((a, b) => b.length - a.length)
    .map((group) => group.map(({ name }) => name));
}

/** Whether the first thing that went wrong is that the program crashed, gave up with a message or had to be ended. */
export function isCutShort({ fault, stderr, difference }: CaseResult): boolean {
  return Boolean(fault ?? stderr) && (!difference || difference.missing === true);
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

/** For a program that passed nothing: tries the first case as each other edition would run it. */
async function suggestEdition(check: Check, program: Program): Promise<string[]> {
  const [testCase] = check.cases;
  for (const edition of check.exercise.editions) {
    if (edition === check.edition || !testCase || program.signal.aborted) continue;
    const { difference } = await judgeCase({ ...check, edition, exact: false }, program, testCase);
    if (difference?.missing) continue;
    return [`The program seems to follow the ${edition.name} edition. Check it with --edition ${edition.name}.`];
  }
  return [];
}
