/** The daily backups of a served folder. Their names say when each was made, and whether it had to leave anything out. */
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Job } from '../../lambdas/timer/timer';
import { DAY_MS } from '../../shared/engine/days';
import { backUpFolder } from '../admin/backup/backup';
import { explained, shown } from '../command';

const KEPT = 30;
/** A failed attempt can fill a nearly full disk for a moment, so it is not repeated every minute. */
const RETRY_AFTER_MS = 15 * 60_000;
const NAME = /^daily-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z(-incomplete)?\.gz(\.\d+\.partial)?$/;

interface Backup {
  readonly path: string;
  readonly madeAt: Date;
  readonly state: 'whole' | 'incomplete' | 'cut-off';
}

/** The timer's job. It notes the newest whole backup, and whether the last attempt failed, for /health. */
export function dailyBackups(data: string, folder: string, stop: AbortSignal): Job {
  let failedAt: number | undefined;
  const run: Job['run'] = async ({ store, now }) => {
    if (failedAt !== undefined && Math.abs(now().getTime() - failedAt) < RETRY_AFTER_MS) return;
    let backups: Backup[] = [];
    try {
      backups = backupsIn(folder, now());
      const newest = backups.find(({ state }) => state !== 'cut-off');
      if (!newest || now().getTime() - newest.madeAt.getTime() >= DAY_MS) await makeBackup(data, folder, now(), stop);
      backups = backupsIn(folder, now());
      failedAt = undefined;
    } catch (error) {
      if (!stop.aborted) failedAt = now().getTime();
      throw error;
    } finally {
      await store.site.note({
        backedUpAt: backups.find(({ state }) => state === 'whole')?.madeAt.toISOString(),
        backupFailed: failedAt !== undefined || backups[0]?.state === 'incomplete',
      });
    }
  };
  return { name: 'back up', seconds: 0, run };
}

/** Only a whole backup prunes, so a month of failures deletes nothing. */
async function makeBackup(data: string, folder: string, now: Date, stop: AbortSignal): Promise<void> {
  explained(`make ${shown(folder)}`, () => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  for (const { path, state } of backupsIn(folder, now)) if (state === 'cut-off') rmSync(path);
  // The backup of a damaged folder writes its file and then throws, which leaves the file with this first name.
  const stem = join(folder, `daily-${now.toISOString().slice(0, 19).replaceAll(':', '')}Z`);
  await backUpFolder(data, `${stem}-incomplete.gz`, { stop, onProgress: () => {} });
  renameSync(`${stem}-incomplete.gz`, `${stem}.gz`);
  const backups = backupsIn(folder, now);
  const oldestKept = backups.filter(({ state }) => state === 'whole')[KEPT - 1];
  for (const { path, madeAt } of backups) if (oldestKept && madeAt < oldestKept.madeAt) rmSync(path);
}

/** Lists the daily backups, the newest first. A date after `now` means that a clock was or is wrong, so that file is left out. */
function backupsIn(folder: string, now: Date): Backup[] {
  const names = existsSync(folder) ? readdirSync(folder).sort().reverse() : [];
  return names.flatMap((name): Backup[] => {
    const [, hour, minute, second, isIncomplete, isPartial] = NAME.exec(name) ?? [];
    const madeAt = new Date(`${hour}:${minute}:${second}Z`);
    const state = isPartial ? 'cut-off' : isIncomplete ? 'incomplete' : 'whole';
    return hour && madeAt <= now ? [{ path: join(folder, name), madeAt, state }] : [];
  });
}
