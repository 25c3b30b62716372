/** Reads a student's files out of folders and zips, within limits. Nothing here writes to the disk. */
import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Entry, fromBufferPromise, getFileNameLowLevel, openPromise } from 'yauzl';
import { CommandError, causeOf, explained, shown } from '../../command';
import { isHidden, listFolder } from '../folders';

/** A file on the disk or in a zip, which is read only on demand. A path that ends in `/` is a folder in a zip. */
export interface Item {
  readonly path: string;
  readonly size: number;
  readonly mode?: number;
  read(): Promise<Buffer>;
}

export interface UnpackedFile {
  readonly bytes: Buffer;
  readonly executable: boolean;
}

/** These limits are for one student, and count a zip as well as what it holds. */
const MOST_MEGABYTES = 100;
const MOST_FILES = 5000;
/** This counts the files that are skipped too, such as the thousands in `.git` or `venv`. */
const MOST_LISTED_FILES = 50_000;
const MOST_NESTED_ZIPS = 3;
const MOST_NESTED_FOLDERS = 30;
/** Tools put other people's code in these folders, and CMake puts programs with a `main` of their own. */
const GENERATED = new Set(['venv', 'site-packages', 'node_modules', '__pycache__', 'CMakeFiles']);

export function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}

export function fileItem(file: string, path: string): Item {
  const action = `read ${shown(file)}`;
  const { size, mode } = explained(action, () => statSync(file));
  return { path, size, mode, read: async () => explained(action, () => readFileSync(file)) };
}

/** Links are not followed, since they may lead out of the folder or round in a circle. */
export function* folderItems(folder: string, prefix = ''): Generator<Item> {
  for (const entry of listFolder(folder)) {
    const [file, path] = [join(folder, entry.name), prefix + entry.name];
    if (entry.isFile()) yield fileItem(file, path);
    else if (entry.isDirectory() && !GENERATED.has(entry.name)) yield* folderItems(file, `${path}/`);
  }
}

/** Lists a zip, given as its path or its bytes. A zip on the disk stays open until the process ends. */
export async function zipItems(source: string | Buffer, name: string, mostFiles: number): Promise<Item[]> {
  const refuse = (cause: string): never => {
    throw new CommandError(`Cannot unpack ${shown(name)}: ${cause}`);
  };
  // Left to decode the names, yauzl would refuse a whole class's zip for one student's bad path.
  const options = { decodeStrings: false, autoClose: false };
  const opening = typeof source === 'string' ? openPromise(source, options) : fromBufferPromise(source, options);
  const damaged = (error: unknown): never => refuse(`it is damaged or is no zip (${causeOf(error)})`);
  const zip = await opening.catch(damaged);
  if (zip.entryCount > mostFiles) refuse(`it holds over ${mostFiles} files`);
  const items: Item[] = [];
  try {
    for await (const entry of zip.eachEntry()) {
      const read = async (): Promise<Buffer> =>
        entry.isEncrypted()
          ? refuse('it needs a password')
          : zip.openReadStreamPromise(entry).then(buffer).catch(damaged);
      items.push({
        path: pathOf(entry),
        size: entry.uncompressedSize,
        mode: entry.externalFileAttributes >>> 16,
        read,
      });
    }
  } catch (error) {
    damaged(error);
  }
  return items;
}

/** The zip tools of macOS and Linux write names in UTF-8 without setting the flag that says so. */
function pathOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? 0x800 : 0);
  return getFileNameLowLevel(flags, fileNameRaw, extraFields, false).replace(/^(\.\/)+/, '');
}

/**
 * Reads the items, and replaces each zip among them with what it holds. Sizes are added up before anything is read, and
 * yauzl stops at an entry that is larger than it claims. Of two files with one path, the first is kept, and the other
 * is named in `clashes` if it differs.
 */
export async function unpack(items: Iterable<Item>): Promise<{ files: Map<string, UnpackedFile>; clashes: string[] }> {
  const files = new Map<string, UnpackedFile>();
  const clashes: string[] = [];
  let [listedCount, count, size] = [0, 0, 0];
  const tooMany = (most: number): CommandError => new CommandError(`The submission holds over ${most} files`);

  async function add(listed: Iterable<Item>, folder: string, depth: number): Promise<void> {
    const kept: Item[] = [];
    for (const item of listed) {
      if (++listedCount > MOST_LISTED_FILES) throw tooMany(MOST_LISTED_FILES);
      if (!isWanted(item.path)) continue;
      if (++count > MOST_FILES) throw tooMany(MOST_FILES);
      size += item.size;
      if (size > MOST_MEGABYTES * 2 ** 20)
        throw new CommandError(`The submission unpacks to over ${MOST_MEGABYTES} MB`);
      kept.push(item);
    }
    for (const item of kept.filter(({ path }) => !isZip(path))) {
      // macOS stores an accent apart from its letter, and an import would then not find the file.
      const [path, bytes] = [posix.join(folder, item.path).normalize(), await item.read()];
      const earlier = files.get(path);
      if (!earlier) files.set(path, { bytes, executable: Boolean((item.mode ?? 0) & 0o100) });
      else if (!earlier.bytes.equals(bytes)) clashes.push(path);
    }
    for (const { path, read } of kept.filter((item) => isZip(item.path))) {
      if (depth === MOST_NESTED_ZIPS) throw new CommandError(`The submission has zips nested over ${depth} deep`);
      const inner = await zipItems(await read(), path, MOST_LISTED_FILES);
      await add(inner, posix.join(folder, posix.dirname(path)), depth + 1);
    }
  }
  await add(items, '', 0);
  return { files, clashes };
}

/** Throws for a path that must not be written. */
function isWanted(path: string): boolean {
  const names = path.split('/');
  if (/^(\/|[a-z]:)/i.test(path) || names.includes('..')) {
    throw new CommandError(`The submission has a path that leaves its folder: ${shown(path)}`);
  }
  if (names.some((name) => GENERATED.has(name) || (name !== '.' && isHidden(name)))) return false;
  if (names.length <= MOST_NESTED_FOLDERS) return names.at(-1) !== '';
  throw new CommandError(`The submission has folders nested over ${MOST_NESTED_FOLDERS} deep`);
}
