/**
 * The local data folder. `table/` holds the embedded server's files, `format.json` the folder's format version, and
 * `site.json` the address at which it was last served. `running.json` exists from before the first write until after the
 * last, so finding it at the start means that the last process crashed.
 */
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import { createContext } from '../../lambdas/features/context';
import { allEntries, ensureTable, entriesBehind, reindex } from '../../lambdas/store/bulk/upkeep';
import { Database } from '../../lambdas/store/database';
import { KINDS } from '../../shared/kinds/list';
import { copyTriesToClubs, repairClubs } from '../admin/clubs';
import { recount } from '../admin/entries';
import { CommandError, causeOf, codeOf, isCommandError, messageOf, printablePath, underlying } from '../command';
import { type ServerOnDisk, startServerOnDisk } from './embedded-server';
import { type Damage, findDamage, holdsWrites } from './leveldb-check';
import { refuseUnfinishedRestore } from './unfinished-restore';

export const DEFAULT_FOLDER = '.gridgames';
export const LOCAL_TABLE = 'gridgames';
const FOLDER_FORMAT = 1;
/** The embedded server shares one thread with every request, so under a crowd its answers queue. */
const TIMEOUT_MS = 5000;
const RECHECK_MS = 100;
/** The table holds invites and webhook URLs, which other users of the machine should not read. */
const OWNER_ONLY = { recursive: true, mode: 0o700 };

export interface OpenDatabase {
  readonly database: Database;
  /** Runs work that may finish a game. If the process dies meanwhile, the folder's next start counts that game. */
  journaled<Value>(work: () => Promise<Value>): Promise<Value>;
  close(): Promise<void>;
}

export interface FolderOptions {
  /** Lets other commands work through this process, which suits one that runs until it is told to stop. */
  readonly shared?: boolean;
  readonly purpose?: Purpose;
}

/** A recount first rebuilds a folder's index. A restore may create its target, and alone may open a half-restored one. */
export type Purpose = 'recount' | 'restore';

const FORMAT_FILE = v.object({ format: v.number() });
const SITE_FILE = v.object({ publicUrl: v.string() });
const RUNNING_FILE = v.object({
  /** Where other commands can reach the embedded server. */
  endpoint: v.optional(v.string()),
  /** The index is right and the journal is kept. Missing during a rebuild, and under releases that had no journal. */
  journaled: v.optional(v.literal(true)),
});
type Running = v.InferOutput<typeof RUNNING_FILE>;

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
const sitePath = (folder: string): string => join(folder, 'site.json');

export function isDataFolder(folder: string): boolean {
  return [tablePath, formatPath, sitePath].some((path) => existsSync(path(folder)));
}

/** Creates the folder if it is missing. A folder that is damaged, in use or from a newer release is refused. */
export function openDataFolder(folder: string, options: FolderOptions = {}): Promise<OpenDatabase> {
  return open(folder, options).catch((error: unknown) => {
    if (isCommandError(error)) throw error;
    if (codeOf(underlying(error)) === 'LEVEL_LOCKED') throw new FolderInUse(folder);
    throw new CommandError(`Cannot use the data folder ${printablePath(folder)}: ${reasonFor(underlying(error))}`);
  });
}

/** Where the process that holds the folder can be reached, once it is ready. */
export function runningEndpoint(folder: string): string | undefined {
  return readJson(runningPath(folder), RUNNING_FILE)?.endpoint;
}

/** `serve` records the players' address, so that `admin` can print links to it. */
export function recordPublicUrl(folder: string, publicUrl: string): void {
  writeJson(sitePath(folder), { publicUrl });
}

export function recordedPublicUrl(folder: string): string | undefined {
  return readJson(sitePath(folder), SITE_FILE)?.publicUrl;
}

/** Every file is written under the server's lock, so that no other process sees a step half done. */
async function open(folder: string, { shared, purpose }: FolderOptions): Promise<OpenDatabase> {
  mkdirSync(folder, OWNER_ONLY);
  const stored = readJson(formatPath(folder), FORMAT_FILE);
  if (stored && stored.format !== FOLDER_FORMAT) {
    throw new CommandError(
      `The data folder ${printablePath(folder)} has format ${stored.format}, from a newer gridgames. Upgrade to open it`,
    );
  }
  // Both format.json and site.json are written after the table's first write, so either shows that there must be data.
  if (stored || existsSync(sitePath(folder)) || holdsWrites(tablePath(folder))) await refuseIfDamaged(folder);

  mkdirSync(tablePath(folder), OWNER_ONLY);
  const server = await startServerOnDisk(tablePath(folder), (error) => exitAfterFailedWrite(folder, error));
  const database = new Database({ tableName: LOCAL_TABLE, endpoint: server.endpoint, timeoutMs: TIMEOUT_MS });
  const stop = (last?: () => void): Promise<void> => {
    database.close();
    return server.stop(last);
  };
  try {
    const crashed = readJson(runningPath(folder), RUNNING_FILE);
    if (crashed) process.stderr.write(`${printablePath(folder)} was not closed cleanly. Checking its leaderboards…\n`);
    const recountAll = crashed !== undefined && !crashed.journaled;
    const rebuild = recountAll || purpose === 'recount';
    writeJson(runningPath(folder), { journaled: rebuild ? undefined : true } satisfies Running);
    await ensureTable(database);
    if (!stored) writeJson(formatPath(folder), { format: FOLDER_FORMAT });
    if (rebuild) await server.clearIndex().then(() => reindex(database));
    await completeFinishes(server, database, recountAll);
    writeJson(runningPath(folder), {
      journaled: true,
      endpoint: shared ? server.endpoint : undefined,
    } satisfies Running);
  } catch (error) {
    await stop();
    throw error;
  }
  const close = (): Promise<void> => stop(() => rmSync(runningPath(folder), { force: true }));
  if (purpose !== 'restore')
    await refuseUnfinishedRestore(database).catch((error: unknown) => close().then(() => Promise.reject(error)));
  return { database, journaled: server.journaled, close };
}

/** Counts the games that were being finished when the last process died. Without a journal, any game may be one. */
async function completeFinishes(server: ServerOnDisk, database: Database, recountAll: boolean): Promise<void> {
  const context = createContext(database, KINDS);
  const journal = await server.readJournal();
  await recount(context.store, recountAll ? allEntries(database) : entriesBehind(database, journal));
  await (recountAll ? repairClubs(context) : copyTriesToClubs(context, entriesBehind(database, journal)));
  await server.clearJournal();
}

/**
 * This check must come before the lock, since taking the lock changes files. So another process may be replacing a file
 * just as it is read, and only damage that is found twice in a row counts.
 */
async function refuseIfDamaged(folder: string, foundBefore?: Damage): Promise<void> {
  const damage = findDamage(tablePath(folder), existsSync(runningPath(folder)));
  if (!damage) return;
  if (!isDeepStrictEqual(damage, foundBefore)) return sleep(RECHECK_MS).then(() => refuseIfDamaged(folder, damage));
  throw new CommandError(
    `The data folder ${printablePath(folder)} is damaged: ${join('table', damage.file)} ${damage.fault}. Nothing in it was changed.\n` +
      'If it is a copy, copy it again while nothing serves the original. Otherwise move it aside, and restore a backup with:\n' +
      `  gridgames admin restore FILE --data ${printablePath(folder)}`,
  );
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

/** LevelDB's errors have no system code, only text such as "IO error: FILE: File too large". */
function reasonFor(error: unknown): string {
  if (codeOf(error) === 'EEXIST') return 'it is a file';
  if (codeOf(error) !== 'LEVEL_IO_ERROR') return causeOf(error);
  const reason = messageOf(error).split(': ').at(-1)?.toLowerCase() ?? '';
  return reason === 'no space left on device' ? causeOf({ code: 'ENOSPC' }) : reason;
}

function readJson<Content>(path: string, schema: v.GenericSchema<unknown, Content>): Content | undefined {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  try {
    return v.parse(schema, JSON.parse(text));
  } catch {
    throw new CommandError(`${printablePath(path)} is damaged. It holds no games: delete it, then start again`);
  }
}

/** Writes a new file and renames it, so that a crash or a power cut leaves either the old content or the new. */
function writeJson(path: string, content: object): void {
  writeFileSync(`${path}.new`, `${JSON.stringify(content)}\n`, { flush: true });
  renameSync(`${path}.new`, path);
}
