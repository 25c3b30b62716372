/**
 * The local data folder: `table/` is the embedded server's files, `format.json` the folder's format version, and
 * `running.json` is there from before the first write until after the last. Found at the start, it means a crash.
 */
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from '../../lambdas/context';
import { Database } from '../../lambdas/table/database';
import { KINDS } from '../../shared/kinds/list';
import { recount } from '../admin/entries';
import { CommandError, codeOf, isCommandError, messageOf, underlying } from '../command';
import { startEmbeddedServer, withFiles } from './embedded-server';
import { allEntries, ensureTable, reindex } from './upkeep';

export const DEFAULT_FOLDER = '.gridgames';
export const LOCAL_TABLE = 'gridgames';
const FOLDER_FORMAT = 1;
/** The embedded server shares one thread with every request, so under a crowd its answers queue. */
const TIMEOUT_MS = 5000;

export interface OpenDatabase {
  readonly database: Database;
  close(): Promise<void>;
}

export class FolderInUse extends CommandError {
  constructor(folder: string) {
    super(`The data folder ${folder} is in use by another gridgames. Stop it, or choose another with --data`);
  }
}

const tablePath = (folder: string): string => join(folder, 'table');
const runningPath = (folder: string): string => join(folder, 'running.json');

export function isDataFolder(folder: string): boolean {
  return existsSync(tablePath(folder));
}

/** `shared` lets other commands work through this process, which suits one that runs until it is told to stop. */
export async function openDataFolder(folder: string, { shared = false } = {}): Promise<OpenDatabase> {
  const crashed = await prepare(folder).catch((error: unknown) => {
    if (isCommandError(error)) throw error;
    const cause = underlying(error);
    if (codeOf(cause) === 'LEVEL_LOCKED') throw new FolderInUse(folder);
    throw new CommandError(`Cannot use the data folder ${folder}: ${messageOf(cause)}`);
  });

  const server = await startEmbeddedServer(tablePath(folder));
  const database = new Database({ tableName: LOCAL_TABLE, endpoint: server.endpoint, timeoutMs: TIMEOUT_MS });
  const stop = (): Promise<void> => {
    database.close();
    return server.stop();
  };
  try {
    await ensureTable(database);
    if (crashed) await repair(folder, database);
    if (shared) writeJson(runningPath(folder), { endpoint: server.endpoint });
  } catch (error) {
    await stop();
    throw new CommandError(`Cannot use the data folder ${folder}: ${messageOf(error)}`);
  }
  return {
    database,
    async close() {
      await stop();
      rmSync(runningPath(folder), { force: true });
    },
  };
}

/** Where the process that holds the folder can be reached, once it is ready. */
export function runningEndpoint(folder: string): string | undefined {
  return readJson<{ endpoint?: string }>(runningPath(folder))?.endpoint;
}

/** True after a crash. */
async function prepare(folder: string): Promise<boolean> {
  mkdirSync(folder, { recursive: true });
  const formatPath = join(folder, 'format.json');
  const stored = readJson<{ format?: unknown }>(formatPath);
  if (stored && stored.format !== FOLDER_FORMAT) {
    throw new CommandError(
      `The data folder ${folder} has format ${stored.format}, from a newer gridgames. Upgrade to open it`,
    );
  }
  let crashed = false;
  await withFiles(tablePath(folder), async (dropUnfinished) => {
    crashed = existsSync(runningPath(folder));
    writeJson(runningPath(folder), {});
    if (!stored) writeJson(formatPath, { format: FOLDER_FORMAT });
    if (crashed) await dropUnfinished();
  });
  return crashed;
}

async function repair(folder: string, database: Database): Promise<void> {
  process.stderr.write(`${folder} was not closed cleanly. Rebuilding its leaderboards…\n`);
  await reindex(database);
  await recount(openStore(database, KINDS), allEntries(database));
}

function readJson<Content>(path: string): Content | undefined {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** By renaming, so that a crash leaves the old file or the new one. */
function writeJson(path: string, content: object): void {
  writeFileSync(`${path}.new`, `${JSON.stringify(content)}\n`);
  renameSync(`${path}.new`, path);
}
