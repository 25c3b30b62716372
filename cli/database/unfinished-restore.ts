import { unfinishedRestore } from '../../lambdas/store/bulk/backup';
import type { Database } from '../../lambdas/store/database';
import { CommandError } from '../command';

export function incompleteData(madeAt: unknown): CommandError {
  return new CommandError(
    `The data is incomplete: restoring the backup of ${madeAt} has not ended.\n` +
      'If it was cut off, run the same gridgames admin restore again',
  );
}

export async function refuseUnfinishedRestore(database: Database): Promise<void> {
  const begun = await unfinishedRestore(database);
  if (begun) throw incompleteData(begun.madeAt);
}
