/**
 * The local data folder. `table.sqlite` holds the table, `format.json` the folder's format version, and `site.json` the
 * site's address. Whoever locks `lock` prepares the folder: creates it, converts it, or completes what a crash cut off.
 * Other commands can then work beside that process, but a second `serve` or a restore cannot.
 */
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { createContext } from '../../lambdas/features/context';
import { completeEntry } from '../../lambdas/features/finishing/entering';
import { entryBehind } from '../../lambdas/store/bulk/upkeep';
import type { Database } from '../../lambdas/store/database';
import { Site } from '../../lambdas/store/site';
import { KINDS } from '../../shared/kinds/list';
import { CommandError, shown } from '../command';
import { describeKey, EmbeddedTable, fillTable, ITEM_PREFIX } from './embedded-table';
import { OLD_TABLE, readOldTable } from './format-1';
import {
  damaged,
  exitAfterFailedWrite,
  explain,
  inUse,
  refuseUnfinishedRestore,
  tell,
  unlessDamaged,
} from './problems';
import { Rows } from './rows';
import { closeAfterWriting, inspectLog, logPath, prepareToWrite, Sqlite, tryLock } from './sqlite-file';

export const DEFAULT_FOLDER = '.gridgames';
const FOLDER_FORMAT = 2;
const [TABLE_FILE, FORMAT_FILE, SITE_FILE] = ['table.sqlite', 'format.json', 'site.json'];
const FORMAT = v.object({ format: v.number() });
const SITE = v.object({ publicUrl: v.string(), isGiven: v.optional(v.boolean()) });

/** The address at which a folder was last served, and whether its owner gave that address. */
export type Address = v.InferOutput<typeof SITE>;

/** Yields each whole item as DynamoDB's JSON, all as of one instant, and returns what is damaged. */
export type Snapshot = Generator<string, readonly string[]>;

export interface OpenDatabase {
  readonly database: Database;
  /** Runs work that may finish a game. If the process dies meanwhile, the folder's next start counts that game. */
  journaled<Value>(work: () => Promise<Value>): Promise<Value>;
  close(): Promise<void>;
}

type Closable = { close(): void };

/** Serving and restoring need the folder's lock, unlike the other tools. Only a restore may open a half-restored folder. */
export type Purpose = 'serve' | 'restore';

export function isDataFolder(folder: string): boolean {
  return [TABLE_FILE, FORMAT_FILE, SITE_FILE, OLD_TABLE].some((name) => existsSync(join(folder, name)));
}

export function readAddress(folder: string): Address | undefined {
  return readJson(join(folder, SITE_FILE), SITE);
}

export function recordAddress(folder: string, address: Address): void {
  try {
    writeJson(join(folder, SITE_FILE), address);
  } catch (error) {
    throw explain(folder, error);
  }
}

/** Creates the folder if it is missing, and converts one of format 1. One that is from a newer release is refused. */
export async function openDataFolder(folder: string, purpose?: Purpose): Promise<OpenDatabase> {
  let [lock, file, table]: [Closable?, Sqlite?, EmbeddedTable?] = [];
  const close = async (): Promise<void> => {
    await table?.settle();
    if (file) closeAfterWriting(file);
    lock?.close();
  };
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    lock = lockFolder(folder);
    if (!lock && (purpose || formatOf(folder) !== FOLDER_FORMAT)) throw inUse(folder);
    if (lock) prepare(folder);
    file = new Sqlite(join(folder, TABLE_FILE));
    prepareToWrite(file, folder);
    // The next start knows of a crash by a log that is not empty, so a server or a restore writes to the log at once.
    if (purpose) file.exec(`PRAGMA file.user_version = ${FOLDER_FORMAT}`);
    table = new EmbeddedTable(file, {
      damaged: damaged(folder).message,
      onFailedWrite: (error) => exitAfterFailedWrite(folder, error),
    });
    const { database } = table;
    if (lock) await table.emptyJournal((entries) => completeFinishes(database, entries));
    if (purpose !== 'restore') await refuseUnfinishedRestore(database);
    return { database, journaled: table.journaled.bind(table), close };
  } catch (error) {
    await close();
    throw explain(folder, error);
  }
}

/** Reads a folder of either format without writing to it, so that a damaged folder or a full disk can be backed up. */
export function* snapshotOf(folder: string): Snapshot {
  let [lock, source]: [Closable?, Closable?] = [];
  try {
    lock = lockFolder(folder);
    const format = formatOf(folder);
    if (format === 1 && lock) {
      const old = readOldTable(folder);
      source = old;
      for (const [, item] of old.items()) yield item;
      return old.damage.map((what) => `${what}: what it held is missing, or saved as it was earlier`);
    }
    if (format !== FOLDER_FORMAT) throw lock ? damaged(folder, `${TABLE_FILE} is missing`) : inUse(folder);
    const log = lock && inspectLog(join(folder, TABLE_FILE));
    const file = new Sqlite(join(folder, TABLE_FILE), { readOnly: true });
    source = file;
    file.exec('BEGIN');
    const damage = log === 'damaged' ? [`the latest writes, in ${logPath(TABLE_FILE)}`] : [];
    const onDamage = (key?: string): unknown => damage.push(key ? describeKey(key) : `the structure of ${TABLE_FILE}`);
    for (const [key, item] of new Rows(file).salvage(onDamage)) if (key.startsWith(ITEM_PREFIX)) yield item;
    return damage;
  } catch (error) {
    throw explain(folder, error);
  } finally {
    source?.close();
    lock?.close();
  }
}

/**
 * Returns undefined if the folder is in use. A server on a folder of format 1 holds LevelDB's lock and not ours. That is a
 * lock on the whole file, so it and SQLite's lock on the same file keep each other out.
 */
function lockFolder(folder: string): Closable | undefined {
  const [ownLock, oldLock] = [join(folder, 'lock'), join(folder, OLD_TABLE, 'LOCK')];
  if (formatOf(folder) !== 1 || !existsSync(oldLock)) return tryLock(ownLock);
  const old = tryLock(oldLock);
  const own = old && tryLock(ownLock);
  const close = (): void => {
    own?.close();
    old?.close();
  };
  if (!own) close();
  return own && { close };
}

/** Returns undefined for a new folder. */
function formatOf(folder: string): number | undefined {
  const has = (name: string): boolean => existsSync(join(folder, name));
  const format = readJson(join(folder, FORMAT_FILE), FORMAT)?.format;
  if (format !== undefined && format > FOLDER_FORMAT) {
    throw new CommandError(
      `The data folder ${shown(folder)} has format ${format}, from a newer gridgames. Upgrade to open it`,
    );
  }
  if (format === 1) return format;
  // SQLite would take an empty file for a new database.
  if (has(TABLE_FILE) && statSync(join(folder, TABLE_FILE)).size === 0) throw damaged(folder);
  if (has(TABLE_FILE)) return FOLDER_FORMAT;
  if (format === undefined && has(OLD_TABLE)) return 1;
  // format.json and site.json are written after the table, so either shows that the folder once had one.
  if (format !== undefined || has(SITE_FILE)) throw damaged(folder, `${TABLE_FILE} is missing`);
  return undefined;
}

/** Creates or converts the table if necessary, and checks the log that a crash has left. The caller holds the lock. */
function prepare(folder: string): void {
  const format = formatOf(folder);
  if (format !== FOLDER_FORMAT) createTable(folder, format === 1);
  writeJson(join(folder, FORMAT_FILE), { format: FOLDER_FORMAT });
  if (format === 1) tell(`Converted ${folder} to ${TABLE_FILE}. Delete its '${OLD_TABLE}' folder when all is well`);
  const log = inspectLog(join(folder, TABLE_FILE));
  if (log === 'damaged') throw damaged(folder, `${logPath(TABLE_FILE)} is corrupt`);
  if (log === 'whole') tell(`${folder} was not closed cleanly. All that was acknowledged is kept`);
}

/** The file gets its name only once it is complete and on the disk, so a conversion that is cut off starts again. */
function createTable(folder: string, fromFormat1: boolean): void {
  const [path, partial] = [join(folder, TABLE_FILE), join(folder, `${TABLE_FILE}.partial`)];
  const old = fromFormat1 ? readOldTable(folder) : undefined;
  rmSync(partial, { force: true });
  const file = new Sqlite(partial);
  try {
    if (old?.damage.length) throw damaged(folder, old.damage.join(', '));
    fillTable(file, old?.items() ?? [], (key) => !!old?.isUncounted(key));
  } catch (error) {
    file.close();
    rmSync(partial);
    throw error;
  } finally {
    old?.close();
  }
  file.close();
  // An owner may have put a folder of format 1 back over a converted one, whose table is then kept under another name.
  const aside = `${path}.replaced-${Date.now()}`;
  if (existsSync(path)) renameSync(path, aside);
  if (existsSync(logPath(path))) renameSync(logPath(path), logPath(aside));
  renameSync(partial, path);
}

async function completeFinishes(database: Database, indexRows: readonly string[]): Promise<void> {
  const context = createContext(database, KINDS, await new Site(database).settings());
  const complete = async (row: string): Promise<void> => {
    const entry = await entryBehind(database, row);
    if (entry) await completeEntry(context, entry);
  };
  for (const row of indexRows) await unlessDamaged(complete(row));
}

function readJson<Content>(path: string, schema: v.GenericSchema<unknown, Content>): Content | undefined {
  if (!existsSync(path)) return undefined;
  const text = readFileSync(path, 'utf8');
  try {
    return v.parse(schema, JSON.parse(text));
  } catch {
    throw new CommandError(`${shown(path)} is damaged. It holds no games: delete it, then start again`);
  }
}

/** Writes a new file and renames it, so that a crash or a power cut leaves either the old content or the new. */
function writeJson(path: string, content: object): void {
  const text = `${JSON.stringify(content)}\n`;
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  writeFileSync(`${path}.new`, text, { flush: true });
  renameSync(`${path}.new`, path);
}
