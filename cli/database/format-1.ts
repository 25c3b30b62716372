/**
 * A data folder of format 1. `table/` holds dynalite's LevelDB files. `running.json` was left by a crash, and says whether
 * those files hold a journal of the entries that may be uncounted.
 */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createKey } from 'dynalite/db';
import { ITEM_PREFIX, TABLE } from './embedded-table';
import { readLevelDb } from './leveldb';
import { Sqlite } from './sqlite-file';

export const OLD_TABLE = 'table';
const OLD_ITEM_PREFIX = 'item-gridgames~';

export interface OldTable {
  readonly damage: readonly string[];
  /** Each item that is whole, under the key that it has in today's format. The index is not read, but made afresh. */
  items(): Generator<[key: string, value: string]>;
  isUncounted(key: string): boolean;
  close(): void;
}

/** Copies the latest write of each key into a temporary database, since a large folder would not fit in memory. */
export function readOldTable(folder: string): OldTable {
  const running = join(folder, 'running.json');
  const afterCrash = existsSync(running);
  const hasJournal = !afterCrash || readFileSync(running, 'utf8').includes('"journaled":true');
  const copy = new Sqlite('');
  copy.exec('BEGIN; CREATE TABLE file.writes (key TEXT PRIMARY KEY, sequence INTEGER, value TEXT)');
  const keepLatest = copy.prepare(
    `INSERT INTO writes VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET sequence = excluded.sequence, value = excluded.value
     WHERE excluded.sequence > sequence`,
  );
  const found = readLevelDb(join(folder, OLD_TABLE), afterCrash, (key, sequence, value) => {
    if (!key.startsWith('index-')) keepLatest.run(key, sequence, value);
  });
  const like = copy.prepare('SELECT key, value FROM writes WHERE key GLOB ? AND value NOT NULL');
  const journal = new Set(like.all('journal-*').map(({ value }) => ITEM_PREFIX + createKey(JSON.parse(value), TABLE)));
  const isEmptied = found.length === 0 && !like.get('table~*');
  return {
    damage: isEmptied ? [`${OLD_TABLE} is empty`] : found.map((damage) => join(OLD_TABLE, damage)),
    *items() {
      for (const { key, value } of like.iterate(`${OLD_ITEM_PREFIX}*`))
        yield [ITEM_PREFIX + key.slice(OLD_ITEM_PREFIX.length), value];
    },
    isUncounted: (key) => !hasJournal || journal.has(key),
    close: () => copy.close(),
  };
}
