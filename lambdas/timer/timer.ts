/**
 * All timed work. AWS runs it every 15 minutes, and `serve` at its start and then every minute. A run may be late,
 * repeated, cut off or at the same time as another, so every job must be safe to repeat.
 */

import { drawAhead } from '../features/challenges/drawing';
import { sendPosts } from '../features/chat/posting';
import type { SolverContext } from '../features/context';
import { completeHandIns } from '../features/finishing/entering';
import { completeDeletions } from '../features/profile/deletion';

export interface Job {
  /** Names the job in the log. */
  readonly name: string;
  /** How long the job may go on starting new steps. It leaves the rest to the next run. */
  readonly seconds: number;
  /** A job asks `hasTime` before each step. */
  run(context: SolverContext, hasTime: () => boolean): Promise<void>;
}

export const JOBS: readonly Job[] = [
  { name: 'draw challenges', seconds: 60, run: drawAhead },
  { name: 'complete deletions', seconds: 20, run: completeDeletions },
  { name: 'complete hand-ins', seconds: 20, run: completeHandIns },
  { name: 'send chat posts', seconds: 20, run: sendPosts },
];

/**
 * Runs the jobs one after another, because a draw would hold up the database calls of any job beside it.
 * A job that fails is logged, and the others still run. Returns the names of those that failed.
 */
export async function runTimer(context: SolverContext, jobs = JOBS, stop?: AbortSignal): Promise<string[]> {
  const failed: string[] = [];
  for (const { name, seconds, run } of jobs) {
    const deadline = performance.now() + seconds * 1000;
    try {
      await run(context, () => performance.now() < deadline && !stop?.aborted);
    } catch (error) {
      failed.push(name);
      if (!stop?.aborted) context.log.error('timer job failed', { job: name, error });
    }
  }
  // Only a run in which none of these jobs failed counts for /health. The jobs that `serve` adds report for themselves.
  if (!stop?.aborted && !JOBS.some(({ name }) => failed.includes(name))) {
    const noted = context.store.site.note({ timerRanAt: context.now().toISOString() });
    await noted.catch((error: unknown) => context.log.error('timer run not noted', { error }));
  }
  return failed;
}
