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
import { CommandError, causeOf, codeOf, isCommandError, messageOf, printablePath, underlying } from '../command';
import { startServerOnDisk } from './embedded-server';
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
    super(
      `The data folder ${printablePath(folder)} is in use by another gridgames. Stop it, or choose another with --data`,
    );
  }
}

const tablePath = (folder: string): string => join(folder, 'table');
const formatPath = (folder: string): string => join(folder, 'format.json');
const runningPath = (folder: string): string => join(folder, 'running.json');

export function isDataFolder(folder: string): boolean {
  return existsSync(tablePath(folder));
}

export interface FolderOptions {
  /** Lets other commands work through this process, which suits one that runs until it is told to stop. */
  readonly shared?: boolean;
  /** Builds the index afresh even after a clean stop. */
  readonly rebuildIndex?: boolean;
}

export function openDataFolder(folder: string, options: FolderOptions = {}): Promise<OpenDatabase> {
  return open(folder, options).catch((error: unknown) => {
    if (isCommandError(error)) throw error;
    if (codeOf(underlying(error)) === 'LEVEL_LOCKED') throw new FolderInUse(folder);
    throw new CommandError(`Cannot use the data folder ${printablePath(folder)}: ${reasonFor(underlying(error))}`);
  });
}

/** Where the process that holds the folder can be reached, once it is ready. */
export function runningEndpoint(folder: string): string | undefined {
  return readJson<{ endpoint?: string }>(runningPath(folder))?.endpoint;
}

/** Every file is written under the server's lock, so that no other process sees a step half done. */
async function open(folder: string, { shared, rebuildIndex }: FolderOptions): Promise<OpenDatabase> {
  mkdirSync(folder, { recursive: true });
  const stored = readJson<{ format?: unknown }>(formatPath(folder));
  if (stored && stored.format !== FOLDER_FORMAT) {
    throw new CommandError(
      `The data folder ${printablePath(folder)} has format ${stored.format}, from a newer gridgames. Upgrade to open it`,
    );
  }

  const server = await startServerOnDisk(tablePath(folder), (error) => exitAfterFailedWrite(folder, error));
  const database = new Database({ tableName: LOCAL_TABLE, endpoint: server.endpoint, timeoutMs: TIMEOUT_MS });
  const stop = (last?: () => void): Promise<void> => {
    database.close();
    return server.stop(last);
  };
  try {
    const crashed = existsSync(runningPath(folder));
    writeJson(runningPath(folder), {});
    if (!stored) writeJson(formatPath(folder), { format: FOLDER_FORMAT });
    if (crashed)
      process.stderr.write(`${printablePath(folder)} was not closed cleanly. Rebuilding its leaderboards…\n`);
    // An item and its index row are two writes, so after a crash the index cannot be trusted.
    if (crashed || rebuildIndex) await server.dropUnfinished();
    await ensureTable(database);
    if (crashed || rebuildIndex) await reindex(database);
    if (crashed) await recount(openStore(database, KINDS), allEntries(database));
    if (shared) writeJson(runningPath(folder), { endpoint: server.endpoint });
  } catch (error) {
    await stop();
    throw error;
  }
  return { database, close: () => stop(() => rmSync(runningPath(folder), { force: true })) };
}

/**
 * A failed write leaves half a record at the end of LevelDB's log, and writes acknowledged after it could be lost. So
 * the process ends at once, as in a crash, and the next start repairs the folder.
 */
function exitAfterFailedWrite(folder: string, error: unknown): never {
  process.stderr.write(
    `gridgames: Cannot write to the data folder ${printablePath(folder)}: ${reasonFor(error)}. ` +
      'What was saved is safe. Put that right, then start again\n',
  );
  process.exit(1);
}

/** LevelDB gives no system code, only text such as "IO error: FILE: File too large". */
function reasonFor(error: unknown): string {
  if (codeOf(error) === 'EEXIST') return 'it is a file';
  if (codeOf(error) !== 'LEVEL_IO_ERROR') return causeOf(error);
  const reason = messageOf(error).split(': ').at(-1)?.toLowerCase() ?? '';
  return reason === 'no space left on device' ? causeOf({ code: 'ENOSPC' }) : reason;
}

function readJson<Content>(path: string): Content | undefined {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  try {
    return JSON.parse(text);
  } catch {
    throw new CommandError(`${printablePath(path)} is damaged. It holds no games: delete it, then start again`);
  }
}

/** By renaming, so that a crash leaves the old file or the new one. */
function writeJson(path: string, content: object): void {
  writeFileSync(`${path}.new`, `${JSON.stringify(content)}\n`);
  renameSync(`${path}.new`, path);
}
