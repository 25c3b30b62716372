/** Solving off the main thread, so that it never delays a move. */
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Context } from '../../lambdas/context';
import { Unavailable } from '../../lambdas/unavailable';
import type { Board } from '../../shared/engine/board';
import type { Budget, Solution } from '../../shared/engine/kind';

export interface Job {
  readonly kind: string;
  readonly board: Board;
  readonly movesLeft: number | null;
  readonly budget: Budget;
}

/** Beyond this a caller would give up before its turn came, so it is told to come back. */
const LONGEST_QUEUE = 12;

/** One thread for each budget, so a hint does not wait behind the long search of a whole puzzle. */
export function solveInThreads(workerPath: string): Context['solve'] {
  const threads = new Map<Budget, SolverThread>();
  return (kind, board, movesLeft, budget) => {
    const thread = threads.get(budget) ?? new SolverThread(workerPath);
    threads.set(budget, thread);
    return thread.solve({ kind: kind.name, board, movesLeft, budget });
  };
}

class SolverThread {
  #worker: Worker | undefined;
  #last: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(private readonly path: string) {}

  solve(job: Job): Promise<Solution> {
    if (this.#waiting >= LONGEST_QUEUE) return Promise.reject(new Unavailable('The solver is busy'));
    this.#waiting++;
    const solution = this.#last.then(() => this.#run(job)).finally(() => this.#waiting--);
    this.#last = solution.catch(() => undefined);
    return solution;
  }

  async #run(job: Job): Promise<Solution> {
    const worker = this.#worker ?? new Worker(this.path);
    // A worker that fails is gone, so it is kept only once it has answered.
    this.#worker = undefined;
    worker.postMessage(job);
    const [solution] = await once(worker, 'message');
    worker.unref();
    this.#worker = worker;
    return solution;
  }
}
