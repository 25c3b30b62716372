/** The entry of the page's worker. It alone loads the kinds' generators and solvers, and solvers.ts asks it for them. */
import type { Board } from '../../shared/engine/board';
import { advise, listAlternatives } from '../../shared/engine/coach';
import { findKind, type Kind } from '../../shared/engine/kind';
import { seededRandom } from '../../shared/engine/random';
import { reviewGame } from '../../shared/engine/review';
import { drawTraining } from '../../shared/engine/training';
import { KINDS } from '../../shared/kinds/list';

const JOBS = {
  draw: (kind: Kind, level: number) => drawTraining(kind, level, seededRandom(`${Math.random()}`)),
  advise,
  listAlternatives,
  review: reviewGame,
  /** Whether no move can raise the score any more. False also where that is not quick to prove. */
  isOutOfPoints: (kind: Kind, board: Board, movesLeft: number | null) =>
    kind.alwaysProven === true && kind.solve(board, movesLeft, {}).score === 0,
};

export type Jobs = typeof JOBS;

export interface JobRequest {
  readonly job: keyof Jobs;
  readonly kind: string;
  readonly given: readonly unknown[];
}

addEventListener('message', ({ data: { job, kind, given }, ports: [port] }: MessageEvent<JobRequest>) => {
  try {
    port?.postMessage({ value: Reflect.apply(JOBS[job], undefined, [findKind(KINDS, kind), ...given]) });
  } catch (error) {
    port?.postMessage({ error });
  }
});
