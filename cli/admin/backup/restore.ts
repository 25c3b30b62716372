/** Fills an unused folder or table from a backup. Every step can be repeated, so a restore that was cut off is run again. */
import type { Context } from '../../../lambdas/features/context';
import { removePlayer } from '../../../lambdas/features/profile/deletion';
import { rebuildTallies } from '../../../lambdas/store/bulk/tallies';
import { keepWithinThroughput, patiently } from '../../../lambdas/store/bulk/throughput';
import { putAll, scan, unfinishedRestore } from '../../../lambdas/store/bulk/upkeep';
import { type Database, nameOf } from '../../../lambdas/store/database';
import { type EntryItem, entryFromItem, type StoredEntry } from '../../../lambdas/store/entries';
import { clubKey, gameKey, hasExpired, playerKey, RESTORE_KEY } from '../../../lambdas/store/keys';
import { DAY_MS } from '../../../shared/engine/days';
import { counted } from '../../../shared/text/text';
import { CommandError } from '../../command';
import { repairClubs } from '../clubs';
import { recount } from '../entries';
import { entryCount, progress, type RunTool } from '../tool';
import { type BackupFile, checkBackup, type Item, readBackup } from './file';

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
  for await (const batch of readBackup(backup.path)) {
    await putAll(database, batch);
    written += batch.length;
    entries += batch.filter(isEntry).length;
    onWritten(written);
  }
  const onCounted = progress((done) => `${done} of ${entryCount(entries)} counted`);
  await rebuildTallies(context, entries, onCounted);
  await completeInterruptedWork(context, backup);

  await database.delete(RESTORE_KEY);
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
  const mark = { ...RESTORE_KEY, madeAt, sha256 };
  await database.put(mark, {});
}

/** A site draws its challenges and stores their boards before anyone visits, so those items do not count. */
async function hasBeenUsed(database: Database, now: Date): Promise<boolean> {
  const madeByPeople = [gameKey, playerKey, clubKey].map((key) => key('').sk);
  try {
    for await (const items of scan<Item>(database, { ConsistentRead: true })) {
      if (items.some((item) => madeByPeople.includes(item.sk) && !hasExpired(item, now))) return true;
    }
    return false;
  } catch (error) {
    // The items of another program do not have our format version.
    if (nameOf(error) === 'NewerFormat') return true;
    throw error;
  }
}

/** A backup that was made during play holds only a part of each finish or deletion that happened while it ran. */
async function completeInterruptedWork(context: Context, { path, madeAt }: BackupFile): Promise<void> {
  // A deleted player's item expires within weeks, so these are few.
  const deletedIds = new Set<string>();
  for await (const items of readBackup(path)) {
    for (const { sk, id, removed } of items) if (sk === playerKey('').sk && removed) deletedIds.add(String(id));
  }
  // A whole day allows for a wrong clock on the machine that made the backup.
  const since = Date.parse(madeAt) - DAY_MS;
  const isAffected = (entry: StoredEntry): boolean =>
    entry.mode === 'try' && (Date.parse(entry.finishedAt) >= since || deletedIds.has(entry.playerId));
  async function* affectedTries(): AsyncGenerator<StoredEntry[]> {
    for await (const items of readBackup(path)) yield items.filter(isEntry).map(entryFromItem).filter(isAffected);
  }

  for (const id of deletedIds) await patiently(() => removePlayer(context, id));
  await recount(context.store, affectedTries());
  await repairClubs(context);
}

function isEntry(item: Item): item is Item & EntryItem {
  return item.rankSk !== undefined;
}
