import { drawChallenge } from '../../../shared/engine/grading';
import { seededRandom } from '../../../shared/engine/random';
import { analyseGame } from '../../../shared/engine/review';
import type { Solver } from '../context';

/** A solver that works in the calling thread. */
export const SOLVING: Solver = {
  solve: async (kind, board, movesLeft, budget) => kind.solve(board, movesLeft, budget),
  draw: async (kind, date, seed) => drawChallenge(kind, date, seededRandom(seed)),
  review: async (...args) => analyseGame(...args),
};
