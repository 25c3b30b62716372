/** What the timer's schedule and DynamoDB's own expiry do on AWS. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { SolverContext } from '../../lambdas/features/context';
import { expirySweeper } from '../../lambdas/store/expiry';
import { JOBS, type Job, runTimer } from '../../lambdas/timer/timer';
import type { OpenDatabase } from '../database/data-folder';

const INTERVAL_MS = 60_000;

/** Runs the timer now and then every minute. Once `stop` is aborted, it completes the step under way and returns. */
export async function repeatTimer(
  context: SolverContext,
  opened: OpenDatabase,
  stop: AbortSignal,
  first: readonly Job[],
): Promise<void> {
  const sweep = expirySweeper(context.database, context.now);
  const jobs: Job[] = [
    ...first,
    ...JOBS,
    { name: 'delete expired items', seconds: 1, run: (_, hasTime) => sweep(hasTime) },
  ];
  while (!stop.aborted) {
    const nextRun = sleep(INTERVAL_MS, undefined, { signal: stop }).catch(() => undefined);
    await opened.journaled(() => runTimer(context, jobs, stop));
    await nextRun;
  }
}
