/** Reading and writing the folders that hold cases and submissions. */
import { type Dirent, lstatSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { codeOf, explained, shown } from '../command';

/** Pairs of a relative path and the file's content. */
export type Files = Iterable<readonly [string, Buffer | string]>;

/** Even an empty file takes up room on a disk. */
const BLOCK_BYTES = 4096;

/** Compares names as people sort them, with 9 before 10. */
export const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Does the work in a temporary folder that starts with these files, and removes the folder afterwards. */
export async function inFreshFolder<Result>(files: Files, work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = explained(`write in ${shown(tmpdir())}`, () => mkdtempSync(join(tmpdir(), 'gridgames-')));
  try {
    writeFiles(folder, files);
    return await work(folder);
  } finally {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 2 });
    } catch {
      // A program may have locked its folder. Leaving the folder behind is better than ending the whole run.
    }
  }
}

export function writeFiles(folder: string, files: Files): void {
  explained(`write in ${shown(folder)}`, () => {
    mkdirSync(folder, { recursive: true });
    for (const [name, content] of files) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
  });
}

/** The bytes that a folder takes up, counted no further than `most`. A part that cannot be read counts as too large. */
export function sizeOfFolder(folder: string, most = Infinity): number {
  let size = 0;
  const paths = [folder];
  for (let path = paths.pop(); path !== undefined && size < most; path = paths.pop()) {
    try {
      const stats = lstatSync(path);
      size += Math.max(stats.size, BLOCK_BYTES);
      if (stats.isDirectory()) for (const name of readdirSync(path)) paths.push(join(path, name));
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') return Infinity;
    }
  }
  return size;
}

/** macOS adds a folder `__MACOSX` to the archives that it makes. */
export function isHidden(name: string): boolean {
  return name.startsWith('.') || name === '__MACOSX';
}

/** A folder's entries in order, without the hidden ones. */
export function listFolder(folder: string): Dirent[] {
  return explained(`read ${shown(folder)}`, () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !isHidden(name))
    .sort((a, b) => byName(a.name, b.name));
}

/** What a path leads to, through any links. Undefined for a missing file, a broken link or a device. */
export function typeOf(path: string): 'file' | 'folder' | undefined {
  try {
    const stats = statSync(path);
    return stats.isDirectory() ? 'folder' : stats.isFile() ? 'file' : undefined;
  } catch {
    return undefined;
  }
}
