/** Fills an unused folder or table from a backup. Every step can be repeated, so a restore that was cut off is run again. */
import type { Context } from '../../../lambdas/features/context';
import { removePlayer } from '../../../lambdas/features/profile/deletion';
import {
  deletedPlayerIdsIn,
  entriesIn,
  hasBeenUsed,
  markRestore,
  unfinishedRestore,
} from '../../../lambdas/store/bulk/backup';
import { rebuildTallies } from '../../../lambdas/store/bulk/tallies';
import { keepWithinThroughput, patiently } from '../../../lambdas/store/bulk/throughput';
import { putAll } from '../../../lambdas/store/bulk/upkeep';
import type { StoredEntry } from '../../../lambdas/store/entries';
import { DAY_MS } from '../../../shared/engine/days';
import { counted } from '../../../shared/text/text';
import { CommandError } from '../../command';
import { repairClubs } from '../clubs';
import { recount } from '../entries';
import { entryCount, progress, type RunTool } from '../tool';
import { type BackupFile, checkBackup } from './file';

/** The file is checked before the target is opened, since opening may create the folder or the table. */
export async function prepareRestore(path: string): Promise<RunTool> {
  const backup = await checkBackup(path);
  return (context) => restore(context, backup);
}

async function restore(context: Context, backup: BackupFile): Promise<string> {
  const { database } = context;
  const items = counted(backup.itemCount, 'item');
  await keepWithinThroughput(database);
  await claimTarget(context, backup);

  let [written, entries] = [0, 0];
  const onWritten = progress((done) => `${done} of ${items} restored`);
  for await (const batch of backup.items()) {
    await putAll(database, batch);
    written += batch.length;
    entries += entriesIn(batch).length;
    onWritten(written);
  }
  const onCounted = progress((done) => `${done} of ${entryCount(entries)} counted`);
  await rebuildTallies(context, entries, onCounted);
  await completeInterruptedWork(context, backup);

  await markRestore(database, undefined);
  return `Restored ${items} (${entryCount(entries)}) from the backup of ${backup.madeAt}\n`;
}

/** Marks the target as being restored. Until the mark is deleted, `serve`, the timer and the other tools leave it alone. */
async function claimTarget({ database, now }: Context, { madeAt, sha256 }: BackupFile): Promise<void> {
  const begun = await unfinishedRestore(database);
  if (begun?.sha256 === sha256) return;
  if (begun || (await hasBeenUsed(database, now()))) {
    throw new CommandError(
      `The target holds other data${begun ? `: a part of the backup of ${begun.madeAt}` : ''}. Nothing was written.\n` +
        'Restore into a new folder, or into a table on which nobody has played',
    );
  }
  await markRestore(database, { madeAt, sha256 });
}

/** A backup that was made during play holds only a part of each finish or deletion that happened while it ran. */
async function completeInterruptedWork(context: Context, backup: BackupFile): Promise<void> {
  // A deleted player's item expires within weeks, so these are few.
  const deletedIds = new Set<string>();
  for await (const items of backup.items()) for (const id of deletedPlayerIdsIn(items)) deletedIds.add(id);
  // A whole day allows for a wrong clock on the machine that made the backup.
  const since = Date.parse(backup.madeAt) - DAY_MS;
  const isAffected = (entry: StoredEntry): boolean =>
    entry.mode === 'try' && (Date.parse(entry.finishedAt) >= since || deletedIds.has(entry.playerId));
  async function* affectedTries(): AsyncGenerator<StoredEntry[]> {
    for await (const items of backup.items()) yield entriesIn(items).filter(isAffected);
  }

  for (const id of deletedIds) await patiently(() => removePlayer(context, id));
  await recount(context.store, affectedTries());
  await repairClubs(context);
}
