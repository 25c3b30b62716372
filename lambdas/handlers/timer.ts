import { KINDS } from '../../shared/kinds/list';
import { SOLVING } from '../features/solving/solver';
import { RESTORE_KEY } from '../store/keys';
import { runTimer } from '../timer/timer';
import { contextFromEnvironment } from './environment';

const context = { ...contextFromEnvironment(KINDS), ...SOLVING, kinds: KINDS };

/** It throws after a job has failed, so that the run shows as an error in Lambda's metrics. */
export async function handler(): Promise<void> {
  // The jobs would take an item that has yet to be restored for one that was deleted.
  if (await context.database.get(RESTORE_KEY)) return context.log.warn('timer waits for a restore to end', {});
  const failed = await runTimer({ ...context, ...(await context.store.site.settings()) });
  if (failed.length > 0) throw new Error(`These jobs failed: ${failed.join(', ')}`);
}
