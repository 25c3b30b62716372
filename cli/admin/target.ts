/** Opens the folder or the table that `admin`'s flags name. */

import { ensureTable, reindex } from '../../lambdas/store/bulk/upkeep';
import { Database } from '../../lambdas/store/database';
import { printable } from '../../shared/text/text';
import { CommandError, isCommandError, messageOf, printablePath, readUrl, underlying, usageError } from '../command';
import {
  DEFAULT_FOLDER,
  FolderInUse,
  isDataFolder,
  LOCAL_TABLE,
  type OpenDatabase,
  openDataFolder,
  type Purpose,
  recordedPublicUrl,
  runningEndpoint,
} from '../database/data-folder';
import { refuseUnfinishedRestore } from '../database/unfinished-restore';

export interface TargetFlags {
  readonly table?: string;
  readonly region?: string;
  readonly data?: string;
  readonly 'public-url'?: string;
  readonly 'dynamodb-endpoint'?: string;
}

/** This is longer than a function's timeout for a call, since an owner's laptop may be far from the table. */
const TIMEOUT_MS = 10_000;

/** The address that players use. A folder remembers it from `serve`, but a table does not. */
export function publicUrlOf(flags: TargetFlags): string | undefined {
  if (flags['public-url'] !== undefined) return readUrl('--public-url', flags['public-url']);
  const isFolder = flags.table === undefined && flags['dynamodb-endpoint'] === undefined;
  return isFolder ? recordedPublicUrl(flags.data ?? DEFAULT_FOLDER) : undefined;
}

export async function openTarget(flags: TargetFlags, purpose?: Purpose): Promise<OpenDatabase> {
  const { table, region, data, 'dynamodb-endpoint': endpoint } = flags;
  if (table === undefined && endpoint === undefined) {
    if (region !== undefined) throw usageError('--region goes with --table');
    return openFolder(data ?? DEFAULT_FOLDER, purpose);
  }
  if (data !== undefined) throw usageError('--data cannot go with --table or --dynamodb-endpoint');
  const url = endpoint === undefined ? undefined : readUrl('--dynamodb-endpoint', endpoint);
  const opened = connect(table ?? LOCAL_TABLE, url, region);
  try {
    if (purpose !== 'restore') await refuseUnfinishedRestore(opened.database);
    // On AWS, only the stack makes a table with the right settings.
    else if (url) await ensureTable(opened.database);
    return opened;
  } catch (error) {
    await opened.close();
    throw asTableFailure(opened.database, error);
  }
}

export function asTableFailure({ tableName }: Database, error: unknown): CommandError {
  if (isCommandError(error)) return error;
  return new CommandError(`Cannot use the table ${tableName}: ${printable(messageOf(underlying(error)), 300)}`);
}

/** While `serve` holds the folder, the work goes through its database, so that people can play on. */
async function openFolder(folder: string, purpose?: Purpose): Promise<OpenDatabase> {
  if (purpose === 'restore') return openDataFolder(folder, { purpose });
  if (!isDataFolder(folder)) {
    throw new CommandError(
      `There is no local data in ${printablePath(folder)}. Name it with --data, or a deployed table with --table`,
    );
  }
  return openDataFolder(folder, { purpose }).catch((error: unknown) => {
    if (!(error instanceof FolderInUse)) throw error;
    return joinServer(folder, purpose === 'recount');
  });
}

async function joinServer(folder: string, rebuildIndex: boolean): Promise<OpenDatabase> {
  const endpoint = runningEndpoint(folder);
  if (!endpoint) throw new FolderInUse(folder);
  const joined = connect(LOCAL_TABLE, endpoint);
  // The endpoint may belong to a server that is stopping, or to a killed one whose successor has just taken the lock.
  const strays = await (rebuildIndex ? reindex(joined.database) : ensureTable(joined.database)).catch(async () => {
    await joined.close();
    throw new FolderInUse(folder);
  });
  if (!strays) return joined;
  // A recount would count the stray index rows, and only the process that holds the folder can delete them.
  await joined.close();
  throw new CommandError('A leaderboard lists games that are not its entries. Stop serve, then run recount again');
}

function connect(tableName: string, endpoint?: string, region?: string): OpenDatabase {
  const database = new Database({ tableName, endpoint, region, timeoutMs: TIMEOUT_MS });
  return { database, journaled: (work) => work(), close: async () => database.close() };
}
