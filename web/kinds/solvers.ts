/** Asks the page's worker for whatever needs a search, so that the page neither loads a solver nor waits for one. */
import { type GameState, movesLeft } from '../../shared/engine/game';
import type { Kind } from '../../shared/engine/kind';
import type { JobRequest, Jobs } from './worker';

/** The build fills this in. */
declare const WORKER_SCRIPT: string;

type Given<Job extends keyof Jobs> = Parameters<Jobs[Job]> extends [Kind, ...infer Rest] ? Rest : never;

/** Drawing has a worker of its own, because it can take seconds and the coach must answer at once. */
const workers = new Map<'draws' | 'answers', Worker>();

/** Runs one of worker.ts's jobs on the kind of this name. */
export function askWorker<Job extends keyof Jobs>(
  job: Job,
  kind: string,
  ...given: Given<Job>
): Promise<ReturnType<Jobs[Job]>> {
  const role = job === 'draw' ? 'draws' : 'answers';
  const worker = workers.get(role) ?? new Worker(WORKER_SCRIPT);
  workers.set(role, worker);
  return new Promise((resolve, reject) => {
    function fail(): void {
      workers.delete(role);
      reject(new Error('The worker could not be fetched'));
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }: MessageEvent): void => {
      worker.removeEventListener('error', fail);
      port1.close();
      if ('error' in data) reject(data.error);
      else resolve(data.value);
    };
    worker.addEventListener('error', fail);
    worker.postMessage({ job, kind, given } satisfies JobRequest, [port2]);
  });
}

/** Whether no move can raise the score any more. False also where the page cannot tell. */
export function isOutOfPoints(kind: string, state: GameState): Promise<boolean> {
  return askWorker('isOutOfPoints', kind, state.board, movesLeft(state)).catch(() => false);
}
