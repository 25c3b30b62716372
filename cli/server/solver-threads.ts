/** Solving off the main thread, so that it never delays a move. */
import { Piscina } from 'piscina';
import { Unavailable } from '../../lambdas/aws';
import type { Solver } from '../../lambdas/context';
import { BEST_BUDGET } from '../../shared/engine/budgets';
import type { Kind } from '../../shared/engine/kind';

/** A call of one of the Solver's methods, with the kind by name. */
export interface Job {
  readonly method: keyof Solver;
  readonly kind: string;
  readonly args: readonly unknown[];
}

/** With more long searches waiting, a caller would give up before its turn came, so it is told to come back. */
const LONGEST_QUEUE = 11;

/** One thread for the long searches and one for the rest, so that a hint or a challenge does not wait behind those. */
export function solveInThreads(workerPath: string): Solver {
  const pools = new Map<boolean, Piscina>();
  const inThread =
    (method: keyof Solver) =>
    async <Value>(kind: Kind, ...args: unknown[]): Promise<Value> => {
      const isLong = args.includes(BEST_BUDGET);
      const pool =
        pools.get(isLong) ?? new Piscina({ filename: workerPath, name: 'run', minThreads: 1, maxThreads: 1 });
      pools.set(isLong, pool);
      if (pool.queueSize >= LONGEST_QUEUE * (isLong ? 1 : 10)) throw new Unavailable('The solver is busy');
      return pool.run({ method, kind: kind.name, args } satisfies Job);
    };
  return { solve: inThread('solve'), draw: inThread('draw'), review: inThread('review') };
}
