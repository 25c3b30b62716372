/**
 * Opening, closing and locking a SQLite file. While a file is open, and after a crash, its latest writes are in a
 * write-ahead log beside it. A clean close moves them in and takes the file out of WAL mode, which its header then shows.
 */
import { closeSync, existsSync, openSync, readFileSync, readSync, rmSync, statfsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';

export const SQLITE_CODE = { busy: 5, corrupt: 11, full: 13, notADatabase: 26 };

/** How long a write waits for another process's, which takes milliseconds. */
const BUSY_TIMEOUT_MS = 5000;
const WRITE_VERSION_OFFSET = 18;
const WRITE_VERSION_WITHOUT_WAL = 1;
const LOG_INDEX_BYTES = 32_768;
const LOG_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;

/**
 * A connection to one file, which is attached under the name `file`. The library would hold a main database open, with
 * its locks, until its statements had been garbage-collected, but an attached one can be closed at once.
 */
export class Sqlite {
  private readonly connection: DatabaseSyncInstance;
  private readonly statements = new Map<string, StatementSyncInstance>();

  /** With '' for a path, the database is kept in the system's temporary folder, and deleted even after a crash. */
  constructor(path: string, { readOnly = false, timeout = BUSY_TIMEOUT_MS } = {}) {
    // SQLite gives the files beside this one the same permissions.
    if (path && !existsSync(path)) closeSync(openSync(path, 'a', 0o600));
    this.connection = new DatabaseSync(':memory:', { readOnly, timeout });
    // On macOS a plain flush leaves the data in the drive's cache, which a power cut empties.
    this.connection.exec('PRAGMA fullfsync = ON');
    this.connection.prepare('ATTACH ? AS file').run(path && resolve(path));
  }

  exec(sql: string): void {
    this.connection.exec(sql);
  }

  prepare(sql: string): StatementSyncInstance {
    const statement = this.statements.get(sql) ?? this.connection.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  /** After some errors SQLite has rolled back by itself. */
  rollBack(): void {
    if (this.connection.isTransaction) this.exec('ROLLBACK');
  }

  close(): void {
    this.rollBack();
    this.exec('DETACH file');
    this.connection.close();
  }
}

export const logPath = (path: string): string => `${path}-wal`;

/** The primary result code of an error that SQLite raised. */
export function sqliteCodeOf(error: unknown): number | undefined {
  return typeof error === 'object' && error && 'errcode' in error ? Number(error.errcode) & 0xff : undefined;
}

/** Locks an empty file, or returns undefined if it is locked already. Closing the result frees it, as does a process's death. */
export function tryLock(path: string): Sqlite | undefined {
  let lock: Sqlite | undefined;
  try {
    lock = new Sqlite(path, { timeout: 0 });
    lock.exec('PRAGMA file.journal_mode = MEMORY; BEGIN IMMEDIATE');
    return lock;
  } catch (error) {
    lock?.close();
    if (sqliteCodeOf(error) === SQLITE_CODE.busy) return undefined;
    throw error;
  }
}

/** Each commit is flushed to the disk. Deleted text is overwritten, so that an erased name does not stay in the file. */
export function prepareToWrite(sqlite: Sqlite, folder: string): void {
  if (sqlite.prepare('PRAGMA file.journal_mode').get().journal_mode !== 'wal') {
    // In WAL mode even a reader needs room for an index of the log, so on a full disk the file could not be backed up.
    const { bavail, bsize } = statfsSync(folder);
    if (bavail * bsize < LOG_INDEX_BYTES) throw Object.assign(new Error('The disk is full'), { code: 'ENOSPC' });
    // Changing the mode writes only the header, and by way of MEMORY it leaves no journal behind in a crash.
    sqlite.exec('PRAGMA file.journal_mode = MEMORY; PRAGMA file.journal_mode = WAL');
  }
  sqlite.exec('PRAGMA file.synchronous = FULL; PRAGMA file.secure_delete = ON; PRAGMA cell_size_check = ON');
}

export function closeAfterWriting(sqlite: Sqlite): void {
  try {
    sqlite.exec('PRAGMA busy_timeout = 0; PRAGMA file.journal_mode = MEMORY');
  } catch {
    // Another process has the file open, or the disk is full. The log then stays, and the next to open the file reads it.
  }
  sqlite.close();
}

/**
 * Looks at the log that a crash has left, before SQLite applies it. This process must not have the file open, because
 * closing any descriptor of a file drops all of a process's POSIX locks on it.
 */
export function inspectLog(path: string): 'none' | 'whole' | 'damaged' {
  if (!statSync(logPath(path), { throwIfNoEntry: false })?.size) return 'none';
  const [file, version] = [openSync(path, 'r'), Buffer.alloc(1)];
  readSync(file, version, { position: WRITE_VERSION_OFFSET });
  closeSync(file);
  if (version[0] !== WRITE_VERSION_WITHOUT_WAL) return isLogWhole(readFileSync(logPath(path))) ? 'whole' : 'damaged';
  // A cleanly closed copy has replaced the file that this log belonged to. SQLite would mix the two.
  rmSync(logPath(path));
  return 'none';
}

/**
 * SQLite silently drops a log from its first bad frame on. That is right only for the last commit, which a crash can
 * tear. The format is at https://sqlite.org/fileformat.html#the_write_ahead_log.
 */
function isLogWhole(log: Buffer): boolean {
  if (log.length <= LOG_HEADER_BYTES) return true;
  let [first, second] = [0, 0];
  const addToChecksum = (start: number, end: number): void => {
    for (let at = start; at < end; at += 8) {
      first = (first + log.readUInt32LE(at) + second) >>> 0;
      second = (second + log.readUInt32LE(at + 4) + first) >>> 0;
    }
  };
  const isChecksumAt = (at: number): boolean => first === log.readUInt32BE(at) && second === log.readUInt32BE(at + 4);
  addToChecksum(0, 24);
  if (!isChecksumAt(24)) return false;

  const [frameBytes, salt] = [FRAME_HEADER_BYTES + log.readUInt32BE(8), log.readBigUInt64BE(16)];
  let [isDropped, droppedCommits] = [false, 0];
  for (let at = LOG_HEADER_BYTES; at + frameBytes <= log.length; at += frameBytes) {
    addToChecksum(at, at + 8);
    addToChecksum(at + FRAME_HEADER_BYTES, at + frameBytes);
    // A frame with another salt is left over from before the log was last emptied.
    const isCurrent = log.readBigUInt64BE(at + 8) === salt;
    isDropped ||= !isCurrent || !isChecksumAt(at + 16);
    if (isDropped && isCurrent && log.readUInt32BE(at + 4) > 0) droppedCommits++;
  }
  return droppedCommits <= 1;
}
