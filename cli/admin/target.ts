/** Opens the folder or the table that `admin`'s flags name. */
import { type Context, createContext } from '../../lambdas/features/context';
import { ensureTable } from '../../lambdas/store/bulk/upkeep';
import { Database, nameOf } from '../../lambdas/store/database';
import { KINDS } from '../../shared/kinds/list';
import { printable } from '../../shared/text/text';
import { CommandError, isCommandError, messageOf, readUrl, shown, underlying, usageError } from '../command';
import {
  DEFAULT_FOLDER,
  isDataFolder,
  type OpenDatabase,
  openDataFolder,
  type Purpose,
  readAddress,
} from '../database/data-folder';
import { LOCAL_TABLE } from '../database/embedded-table';
import { refuseUnfinishedRestore } from '../database/problems';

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
  const folder = folderOf(flags);
  return folder && readAddress(folder)?.publicUrl;
}

/** Returns undefined if the flags name a table. A mistyped folder is refused, so that it does not become a new site. */
export function existingFolder(flags: TargetFlags): string | undefined {
  const folder = folderOf(flags);
  if (folder === undefined || isDataFolder(folder)) return folder;
  throw new CommandError(
    `There is no local data in ${shown(folder)}. Name it with --data, or a deployed table with --table`,
  );
}

export async function openTarget(flags: TargetFlags, purpose?: Purpose): Promise<OpenDatabase> {
  const folder = purpose ? folderOf(flags) : existingFolder(flags);
  if (folder !== undefined) return openDataFolder(folder, purpose);
  const { table = LOCAL_TABLE, region, 'dynamodb-endpoint': url } = flags;
  const endpoint = url === undefined ? undefined : readUrl('--dynamodb-endpoint', url);
  const database = new Database({ tableName: table, endpoint, region, timeoutMs: TIMEOUT_MS });
  try {
    // On AWS, only the stack makes a table with the right settings.
    if (purpose && endpoint) await ensureTable(database);
    if (purpose !== 'restore') await refuseUnfinishedRestore(database);
    return { database, journaled: (work) => work(), close: async () => database.close() };
  } catch (error) {
    database.close();
    if (purpose !== 'serve' || isCommandError(error)) throw asTableFailure(database, error);
    throw new CommandError(`Cannot use DynamoDB at ${endpoint}: ${printable(messageOf(error), 200)}`);
  }
}

/** A context with the settings that the site has stored. */
export async function contextOn(database: Database, publicUrl?: string): Promise<Context> {
  const context = createContext(database, KINDS, { publicUrl });
  return { ...context, ...(await context.store.site.settings()) };
}

export function asTableFailure({ tableName }: Database, error: unknown): CommandError {
  if (isCommandError(error)) return error;
  if (nameOf(error) === 'Damaged') return new CommandError(messageOf(error));
  return new CommandError(`Cannot use the table ${tableName}: ${shown(messageOf(underlying(error)))}`);
}

function folderOf({ table, region, data, 'dynamodb-endpoint': endpoint }: TargetFlags): string | undefined {
  if (table === undefined && endpoint === undefined) {
    if (region !== undefined) throw usageError('--region goes with --table');
    return data ?? DEFAULT_FOLDER;
  }
  if (data !== undefined) throw usageError('--data cannot go with --table or --dynamodb-endpoint');
  return undefined;
}
