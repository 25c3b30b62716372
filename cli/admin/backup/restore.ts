/** Fills an unused folder or table from a backup. Every step can be repeated, so a restore that was cut off is run again. */
import { skipDuePosts } from '../../../lambdas/features/chat/posting';
import type { Context } from '../../../lambdas/features/context';
import { changeSettings } from '../../../lambdas/features/owner/settings';
import { removePlayer } from '../../../lambdas/features/profile/deletion';
import type { SiteSettings } from '../../../lambdas/settings';
import {
  Contents,
  endOwnersInvites,
  entriesIn,
  hasBeenUsed,
  isSettings,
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
import { describeSettings, localDefaults } from '../settings';
import { entryCount, progress } from '../tool';
import { type BackupFile, checkBackup } from './file';

/** Runs the restore and returns its report. `sha256` identifies the backup. */
export type PreparedRestore = ((context: Context) => Promise<string>) & { readonly sha256: string };

/** The file is checked before the target is opened, since opening may create the folder or the table. */
export async function prepareRestore(path: string): Promise<PreparedRestore> {
  const contents = new Contents();
  const backup = await checkBackup(path, (item) => contents.add(item));
  return Object.assign((context: Context) => restore(context, backup, contents), { sha256: backup.sha256 });
}

async function restore(target: Context, backup: BackupFile, contents: Contents): Promise<string> {
  const { database } = target;
  const [items, entries] = [counted(backup.itemCount, 'item'), entryCount(contents.entries)];
  await keepWithinThroughput(database);
  await claimTarget(target, backup);
  // A deployed site answers during a restore, so it must be private before the first name arrives.
  const settings = await restoreSettings(target, contents.settings);
  const context = { ...target, ...settings };
  await endOwnersInvites(database);

  let written = 0;
  const onWritten = progress((done) => `${done} of ${items} restored`);
  for await (const batch of backup.items()) {
    await putAll(
      database,
      batch.filter((item) => !isSettings(item)),
    );
    written += batch.length;
    onWritten(written);
  }
  // An owner's invite in the backup may have been taken since, and then passed round as its club's ordinary invite.
  await endOwnersInvites(database);
  await rebuildTallies(
    context,
    contents.entries,
    progress((done) => `${done} of ${entries} counted`),
  );
  await completeInterruptedWork(context, backup, contents.deletedPlayerIds);
  await skipDuePosts(context);
  await markRestore(database, undefined);

  const whyPrivate = contents.settings
    ? 'It was open in the backup, but a restore never opens a site'
    : 'The backup holds no settings';
  return [
    `Restored ${items} (${entries}) from the backup of ${backup.madeAt}`,
    `It brought back ${counted(contents.players, 'player')} and ${counted(contents.clubs, 'club')}. ${describeSettings(settings)}`,
    ...(settings.access === contents.settings?.access
      ? []
      : [`${whyPrivate}. To open it, serve or deploy it with access 'open'`]),
    'All that happened after that time is undone. Later games, players and keys are gone. Keys, passkeys and invites',
    'that were revoked since work again, and players and members who were removed are back: revoke or remove them again.',
    '',
  ].join('\n');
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

/** The restored site is open only if the backup was open and the target is not private. */
async function restoreSettings(target: Context, saved: SiteSettings | undefined): Promise<SiteSettings> {
  const isOpen = saved?.access === 'open' && (await target.store.site.settings())?.access !== 'invite';
  return changeSettings(target, { ...saved, access: isOpen ? 'open' : 'invite' }, localDefaults());
}

/** A backup that was made during play holds only a part of each finish or deletion that happened while it ran. */
async function completeInterruptedWork(
  context: Context,
  backup: BackupFile,
  deletedIds: ReadonlySet<string>,
): Promise<void> {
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
