import { Database } from '../../lambdas/table/database';
import { CommandError, readUrl, usageError } from '../command';
import {
  DEFAULT_FOLDER,
  FolderInUse,
  isDataFolder,
  LOCAL_TABLE,
  type OpenDatabase,
  openDataFolder,
  runningEndpoint,
} from '../database/data-folder';

export interface TargetFlags {
  readonly table?: string;
  readonly region?: string;
  readonly data?: string;
  readonly 'dynamodb-endpoint'?: string;
}

/** An owner's laptop may be far from the table. */
const TIMEOUT_MS = 10_000;

export async function openTarget(flags: TargetFlags): Promise<OpenDatabase> {
  const { table, region, data, 'dynamodb-endpoint': endpoint } = flags;
  if (table === undefined && endpoint === undefined) {
    if (region !== undefined) throw usageError('--region goes with --table');
    return openLocal(data ?? DEFAULT_FOLDER);
  }
  if (data !== undefined) throw usageError('--data cannot go with --table or --dynamodb-endpoint');
  return connect(
    table ?? LOCAL_TABLE,
    endpoint === undefined ? undefined : readUrl('--dynamodb-endpoint', endpoint),
    region,
  );
}

/** While `serve` holds the folder, the work goes through its database, so that people can play on. */
async function openLocal(folder: string): Promise<OpenDatabase> {
  if (!isDataFolder(folder)) {
    throw new CommandError(
      `There is no local data in ${folder}. Name it with --data, or a deployed table with --table`,
    );
  }
  return openDataFolder(folder).catch((error: unknown) => {
    const endpoint = error instanceof FolderInUse ? runningEndpoint(folder) : undefined;
    if (!endpoint) throw error;
    return connect(LOCAL_TABLE, endpoint);
  });
}

function connect(tableName: string, endpoint?: string, region?: string): OpenDatabase {
  const database = new Database({ tableName, endpoint, region, timeoutMs: TIMEOUT_MS });
  return { database, close: async () => database.close() };
}
