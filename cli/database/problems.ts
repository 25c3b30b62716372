/** What an owner is told when the data cannot be used, and what to do about it. */
import { getSystemErrorMap } from 'node:util';
import { unfinishedRestore } from '../../lambdas/store/bulk/backup';
import { type Database, nameOf } from '../../lambdas/store/database';
import { printable } from '../../shared/text/text';
import { CommandError, causeOf, codeOf, isCommandError, shown } from '../command';
import { isDamage } from './embedded-table';
import { SQLITE_CODE, sqliteCodeOf } from './sqlite-file';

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

export function tell(message: string): void {
  process.stderr.write(`${printable(message, 1000)}\n`);
}

export function inUse(folder: string): CommandError {
  return new CommandError(
    `The data folder ${shown(folder)} is in use by another gridgames. Stop it, or choose another with --data`,
  );
}

export function damaged(folder: string, cause = 'table.sqlite is corrupt'): CommandError {
  return new CommandError(
    `The data folder ${shown(folder)} is damaged: ${cause}.\n` +
      `Save what is whole with: gridgames admin backup FILE --data ${shown(folder)}\n` +
      'Then fill a new folder from that or an earlier backup, with: gridgames admin restore FILE --data NEW',
  );
}

export function explain(folder: string, error: unknown): CommandError {
  if (isCommandError(error)) return error;
  if (isDamage(error) || nameOf(error) === 'Damaged') return damaged(folder);
  if (sqliteCodeOf(error) === SQLITE_CODE.busy) return inUse(folder);
  return new CommandError(`Cannot use the data folder ${shown(folder)}: ${reasonFor(error)}`);
}

/** The process ends as in a crash, so that the next start completes the requests that were under way. */
export function exitAfterFailedWrite(folder: string, error: unknown): never {
  const advice = 'What was saved is safe. Put that right, then start again';
  tell(`gridgames: Cannot write to the data folder ${folder}: ${reasonFor(error)}. ${advice}`);
  process.exit(1);
}

/** SQLite calls most failures a "disk I/O error", and gives the system's error as a number. */
function reasonFor(error: unknown): string {
  if (codeOf(error) === 'EEXIST') return 'it is a file';
  if (sqliteCodeOf(error) === SQLITE_CODE.full) return causeOf({ code: 'ENOSPC' });
  const [code, message] = getSystemErrorMap().get(-Object(error).systemErrno) ?? [];
  return causeOf(code ? Object.assign(new Error(message), { code }) : error);
}

/** Gives undefined where `work` meets a damaged item, so that the server still starts. The next backup reports the damage. */
export function unlessDamaged<Value>(work: Promise<Value>): Promise<Value | undefined> {
  return work.catch((error: unknown) => (nameOf(error) === 'Damaged' ? undefined : Promise.reject(error)));
}
