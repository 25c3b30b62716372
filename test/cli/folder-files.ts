import { cpSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../support/run';

export function copyOf(folder) {
  const copy = folderWith();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** Every file but the lock and SQLite's shared memory, which hold no data. */
export const contentOf = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile() && !/^lock$|-shm$/.test(name))
    .map((name) => [name, readFileSync(join(folder, name), 'base64')]);

export const cutShort = (path) => truncateSync(path, statSync(path).size - 3);

export function flipBit(path, at = 20, bit = 4) {
  const bytes = readFileSync(path);
  bytes[at % bytes.length] ^= 1 << bit;
  writeFileSync(path, bytes);
}

/** The items that a snapshot yields, in order, and the damage that it reports. */
export function drain(snapshot) {
  const items = [];
  for (let next = snapshot.next(); ; next = snapshot.next()) {
    if (next.done) return { items: items.sort(), damage: next.value };
    items.push(next.value);
  }
}
