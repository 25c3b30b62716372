/** Runs a program on the cases, one on each core, without waiting out a program that keeps hanging. */
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { type Case, topicOf } from '../cases/cases';
import { groupBy } from '../lists';
import type { Program } from '../programs/run';
import { type CaseResult, type Judge, judgeCase, NotStarted } from './judging';

/** After a program has failed this many cases in a row by hanging, the remaining cases are not run. */
export const MOST_HANGS = 8;
/** Once a program has passed MOST_HANGS cases without ending, later cases first get only this share of the time. */
const SHORT_WAIT = 1 / 5;

/** Gives the results in the order of the cases, or why the program cannot be started. */
export async function runCases(
  judge: Judge,
  cases: readonly Case[],
  program: Program,
  onCase: (done: number) => void,
): Promise<{ results: CaseResult[]; skipped: number } | { error: string }> {
  const topicFor = ({ name }: Case): string => topicOf(judge.exercise, name).topic;
  // The topics take turns, so that a hang in one of them does not end the check of the others.
  const turns = groupBy(cases, topicFor).flatMap((alike) => [...alike.entries()]);
  const queue = turns.sort(([a], [b]) => a - b).map(([, testCase]) => testCase);
  const results: (CaseResult | undefined)[] = queue.map(() => undefined);
  // Hangs count in the order of the queue, and not as they end, so that the marks are the same on any machine.
  const lengthOfRun = (): number => {
    let hangs = 0;
    for (const [index, result] of results.entries()) {
      hangs = result?.hung && !result.passed ? hangs + 1 : 0;
      if (hangs === MOST_HANGS) return index + 1;
    }
    return queue.length;
  };
  const hurried = { ...program, timeoutSeconds: Number((program.timeoutSeconds * SHORT_WAIT).toPrecision(3)) };
  let error: string | undefined;
  async function runAt(index: number, testCase: Case): Promise<void> {
    if (program.signal.aborted || error || index >= lengthOfRun()) return;
    try {
      const lingers = results.filter((result) => result?.hung && result.passed).length >= MOST_HANGS;
      const quick = lingers ? await judgeCase(judge, hurried, testCase) : undefined;
      results[index] = quick?.passed ? quick : await judgeCase(judge, program, testCase);
    } catch (thrown) {
      if (!(thrown instanceof NotStarted)) throw thrown;
      error = thrown.message;
    }
    onCase(results.filter(Boolean).length);
  }
  const limit = pLimit(availableParallelism());
  await Promise.all(queue.map((testCase, index) => limit(runAt, index, testCase)));
  if (error) return { error };

  const ran = results.slice(0, lengthOfRun());
  const notRun = { passed: false, restsOn: ran.at(-1)?.name };
  const resultOf = (testCase: Case): CaseResult =>
    ran[queue.indexOf(testCase)] ?? { name: testCase.name, topic: topicFor(testCase), ...notRun };
  return { results: cases.map(resultOf), skipped: cases.length - ran.length };
}
