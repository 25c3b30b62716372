/** Solving off the main thread, so that it never delays a move. */
import { Piscina } from 'piscina';
import { Unavailable } from '../../lambdas/aws';
import type { Context } from '../../lambdas/context';
import type { Board } from '../../shared/engine/board';
import type { Budget, Solution } from '../../shared/engine/kind';

export interface Job {
  readonly kind: string;
  readonly board: Board;
  readonly movesLeft: number | null;
  readonly budget: Budget;
}

/** With more searches waiting, a caller would give up before its turn came, so it is told to come back. */
const LONGEST_QUEUE = 11;

/** One thread for each budget, so a hint does not wait behind the long search of a whole puzzle. */
export function solveInThreads(workerPath: string): Context['solve'] {
  const pools = new Map<Budget, Piscina<Job, Solution>>();
  return async (kind, board, movesLeft, budget) => {
    const pool =
      pools.get(budget) ?? new Piscina({ filename: workerPath, name: 'solve', minThreads: 1, maxThreads: 1 });
    pools.set(budget, pool);
    if (pool.queueSize >= LONGEST_QUEUE) throw new Unavailable('The solver is busy');
    return pool.run({ kind: kind.name, board, movesLeft, budget });
  };
}
