/**
 * Opening, closing and locking a SQLite file. While a file is open, and after a crash, its latest writes are in a
 * write-ahead log beside it. A clean close moves them in and takes the file out of WAL mode, which its header then shows.
 */
import { closeSync, existsSync, openSync, readFileSync, readSync, rmSync } from 'node:fs';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';

export type Sqlite = DatabaseSyncInstance;

export const SQLITE_CODE = { busy: 5, corrupt: 11, full: 13, notADatabase: 26 };

/** How long a write waits for another process's, which takes milliseconds. */
const BUSY_TIMEOUT_MS = 5000;
const WRITE_VERSION_OFFSET = 18;
const WRITE_VERSION_WITHOUT_WAL = 1;
const LOG_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;

export const logPath = (path: string): string => `${path}-wal`;

/** The primary result code of an error that SQLite raised. */
export function sqliteCodeOf(error: unknown): number | undefined {
  return typeof error === 'object' && error && 'errcode' in error ? Number(error.errcode) & 0xff : undefined;
}

/** Creates the file for its owner alone. SQLite gives the files beside it the same permissions. */
function openOwnersOnly(path: string): Sqlite {
  if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
  return new DatabaseSync(path);
}

/** Makes a new file, which is on the disk once `fill` has committed. */
export function create(path: string, fill: (sqlite: Sqlite) => void): void {
  const sqlite = openOwnersOnly(path);
  try {
    sqlite.exec('PRAGMA journal_mode = MEMORY');
    fill(sqlite);
  } finally {
    sqlite.close();
  }
}

/** SQLite keeps a database without a name in the system's temporary folder, and deletes it even after a crash. */
export function openTemporary(): Sqlite {
  return new DatabaseSync('');
}

/** Locks an empty file, or returns undefined if it is locked already. Closing the result frees it, as does a process's death. */
export function tryLock(path: string): Sqlite | undefined {
  const lock = openOwnersOnly(path);
  try {
    lock.exec('PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
    return lock;
  } catch (error) {
    lock.close();
    if (sqliteCodeOf(error) === SQLITE_CODE.busy) return undefined;
    throw error;
  }
}

/** All that is read is as of one instant, whatever other connections write meanwhile. */
export function openForReading(path: string): Sqlite {
  const sqlite = new DatabaseSync(path, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
  sqlite.exec('BEGIN');
  return sqlite;
}

/** A closed connection keeps its transaction, and so its lock, until its statements have been garbage-collected. */
export function closeAfterReading(sqlite: Sqlite): void {
  if (sqlite.isTransaction) sqlite.exec('ROLLBACK');
  sqlite.close();
}

/** Each commit is flushed to the disk. Deleted text is overwritten, so that an erased name does not stay in the file. */
export function openForWriting(path: string): Sqlite {
  const sqlite = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS });
  try {
    // Changing the mode writes only the header, and by way of MEMORY it needs no room on the disk for a journal.
    if (sqlite.prepare('PRAGMA journal_mode').get().journal_mode !== 'wal')
      sqlite.exec('PRAGMA journal_mode = MEMORY; PRAGMA journal_mode = WAL');
    sqlite.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA cell_size_check = ON');
    return sqlite;
  } catch (error) {
    sqlite.close();
    throw error;
  }
}

export function closeAfterWriting(sqlite: Sqlite): void {
  try {
    sqlite.exec('PRAGMA busy_timeout = 0; PRAGMA journal_mode = MEMORY');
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
  if (!existsSync(logPath(path))) return 'none';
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
