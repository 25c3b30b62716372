/** Runs the solver in worker threads, so that it never delays a move. */
import type { Piscina } from 'piscina';
import { Unavailable } from '../../lambdas/aws';
import type { Solver } from '../../lambdas/features/context';
import { BEST_BUDGET } from '../../shared/engine/budgets';
import type { Kind } from '../../shared/engine/kind';

/** A call of one of the Solver's methods, with the kind by name. */
export interface Job {
  readonly method: keyof Solver;
  readonly kind: string;
  readonly args: readonly unknown[];
}

/** If more long searches than this were waiting, a caller would time out before its turn, so it gets a 503 at once. */
const LONGEST_QUEUE = 11;

/** Long searches have a thread of their own, so that a hint or a challenge does not wait behind them. */
export function solveInThreads(workerPath: string): Solver {
  const pools = new Map<boolean, Piscina>();
  const inThread =
    (method: keyof Solver) =>
    async <Value>(kind: Kind, ...args: unknown[]): Promise<Value> => {
      // Most starts find the challenges drawn already, and need no thread.
      const { default: Piscina } = await import('piscina');
      const isLong = args.includes(BEST_BUDGET);
      const pool =
        pools.get(isLong) ?? new Piscina({ filename: workerPath, name: 'run', minThreads: 1, maxThreads: 1 });
      pools.set(isLong, pool);
      if (pool.queueSize >= LONGEST_QUEUE * (isLong ? 1 : 10)) throw new Unavailable('The solver is busy');
      return pool.run({ method, kind: kind.name, args } satisfies Job);
    };
  return { solve: inThread('solve'), draw: inThread('draw'), review: inThread('review') };
}
