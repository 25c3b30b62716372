/**
 * Ordered keys with their values, in one SQLite table. SQLite notices damage to its structure but not to what it stores,
 * so each value has a checksum. Each key ends in a checksum of its own, since a changed key would make its row look absent.
 */
import { crc32 } from 'node:zlib';
import type { StatementSyncInstance as Statement } from '@photostructure/sqlite';
import type { Sqlite } from './sqlite-file';

export const ROWS_SCHEMA =
  'CREATE TABLE file.rows (id INTEGER PRIMARY KEY, key TEXT UNIQUE, value TEXT, checksum INTEGER)';

export class DamagedRow extends Error {}

interface IndexEntry {
  readonly id: number;
  readonly key: string;
}

/** A longer run of ids without a row is taken for the end of a damaged table. */
const LONGEST_GAP = 200_000;

/** A space sorts before every character of a key, so the checksum does not change the keys' order. */
const withChecksum = (key: string): string => `${key} ${crc32(key).toString(36)}`;
const withoutChecksum = (stored: string): string => String(stored).split(' ', 1).join();
const checksumOf = (storedKey: string, value: string): number => crc32(`${value}`, crc32(`${storedKey}`));

/** A bound that lies just after a key's own row. The key itself lies just before it. */
export const after = (key: string): string => `${key}!`;

export class Rows {
  private readonly sql: Record<'up' | 'down' | 'byId' | 'put' | 'delete', Statement>;

  constructor(private readonly sqlite: Sqlite) {
    this.sql = {
      up: sqlite.prepare('SELECT id, key FROM rows WHERE key > ? ORDER BY key'),
      down: sqlite.prepare('SELECT id, key FROM rows WHERE key < ? ORDER BY key DESC'),
      byId: sqlite.prepare('SELECT value, checksum FROM rows WHERE id = ?'),
      put: sqlite.prepare(
        'INSERT INTO rows VALUES (NULL, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value, checksum = excluded.checksum',
      ),
      delete: sqlite.prepare('DELETE FROM rows WHERE key = ?'),
    };
  }

  get(key: string): string | undefined {
    const entry: IndexEntry | undefined = this.sql.up.get(key);
    return entry?.key === withChecksum(key) ? this.valueOf(entry) : this.between(key, after(key))[0];
  }

  /** The first `limit` values from `lower` up to `upper`, or the other way. */
  between(lower: string, upper: string, reverse = false, limit = Number.POSITIVE_INFINITY): string[] {
    const [ahead, behind, start] = reverse ? [this.sql.down, this.sql.up, upper] : [this.sql.up, this.sql.down, lower];
    // A search that a damaged key has misled ends next to that key, so the keys on both sides of the range are checked too.
    verifyKey(behind.get(start));
    const values: string[] = [];
    for (const entry of ahead.iterate(start)) {
      verifyKey(entry);
      if (entry.key < lower || entry.key > upper || values.length === limit) break;
      values.push(this.valueOf(entry));
    }
    return values;
  }

  put(key: string, value: string): void {
    const stored = withChecksum(key);
    this.sql.put.run(stored, value, checksumOf(stored, value));
  }

  delete(key: string): void {
    this.sql.delete.run(withChecksum(key));
  }

  /**
   * Yields every row that is whole, and passes `onDamage` the key of each that is not. It passes no key for damage to
   * SQLite's own structure, which can hide further rows.
   */
  *salvage(onDamage: (key?: string) => void): Generator<[key: string, value: string]> {
    const [whole, lost] = [new Set<number>(), new Map<number, string>()];
    const read = (entry: IndexEntry): [string, string][] => {
      const value = unlessUnreadable(() => this.valueOf(entry));
      if (value === undefined) lost.set(entry.id, withoutChecksum(entry.key));
      else whole.add(entry.id);
      return value === undefined ? [] : [[withoutChecksum(entry.key), value]];
    };
    let rowCount: number | undefined;
    try {
      for (const entry of this.sql.up.iterate('')) if (!whole.has(entry.id)) yield* read(entry);
      rowCount = this.sqlite.prepare('SELECT count(*) AS count FROM rows NOT INDEXED').get().count;
    } catch {
      // The rows that the index does not lead to are looked for below.
    }
    if (rowCount === whole.size && lost.size === 0) return;

    const indexed = whole.size;
    for (const entry of this.withoutIndex()) if (!whole.has(entry.id)) yield* read(entry);
    for (const [id, key] of lost) if (!whole.has(id)) onDamage(key);
    if (whole.size > indexed || rowCount !== whole.size + lost.size) onDamage();
  }

  /** Tries the ids one by one, since a page may be unreadable and a damaged id may lie far ahead. */
  private *withoutIndex(): Generator<IndexEntry> {
    const next = this.sqlite.prepare('SELECT id, key FROM rows WHERE id > ? LIMIT 1');
    for (let id = 0, gap = 0; gap < LONGEST_GAP; id++) {
      const entry: IndexEntry | null | undefined = unlessUnreadable(() => next.get(id) ?? null);
      if (entry === null) return;
      gap = entry?.id === id + 1 ? 0 : gap + 1;
      if (entry) yield entry;
    }
  }

  private valueOf({ id, key }: IndexEntry): string {
    const row = this.sql.byId.get(id);
    if (!row || row.checksum !== checksumOf(key, row.value)) throw new DamagedRow();
    return row.value;
  }
}

function verifyKey(entry: IndexEntry | undefined): void {
  if (entry && entry.key !== withChecksum(withoutChecksum(entry.key))) throw new DamagedRow();
}

function unlessUnreadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
