import { unfinishedRestore } from '../../lambdas/store/bulk/upkeep';
import type { Database } from '../../lambdas/store/database';
import { CommandError } from '../command';

export async function refuseUnfinishedRestore(database: Database): Promise<void> {
  const begun = await unfinishedRestore(database);
  if (!begun) return;
  throw new CommandError(
    `The data is incomplete: restoring the backup of ${begun.madeAt} has not ended.\n` +
      'If it was cut off, run the same gridgames admin restore again',
  );
}
