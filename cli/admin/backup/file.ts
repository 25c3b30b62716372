/**
 * The backup file: lines of JSON, compressed with gzip. The first line is a header, each further line is an item, and the
 * last line is the SHA-256 of all before it. gzip's own checksum would not notice a file that was unpacked and edited.
 */
import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { pipeline as connect, PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { isSet, isUint8Array } from 'node:util/types';
import { createGunzip, createGzip } from 'node:zlib';
import * as v from 'valibot';
import type { Item } from '../../../lambdas/store/bulk/backup';
import { FORMAT } from '../../../lambdas/store/database';
import { CommandError, causeOf, codeOf, isCommandError, messageOf, shown } from '../../command';

export interface BackupFile {
  /** When the backup began. */
  readonly madeAt: string;
  readonly itemCount: number;
  readonly sha256: string;
  /** Reads the items again, in batches. */
  items(): AsyncIterable<Item[]>;
}

type Bytes = () => AsyncGenerator<Buffer>;

const GZIP_FIRST_BYTE = 0x1f;
const FILE_FORMAT = 1;
const SIGNATURE = '{"gridgames":"backup",';
const HEADER = v.object({ format: v.number(), itemFormat: v.number(), madeAt: v.pipe(v.string(), v.isoTimestamp()) });
const LAST_LINE = /^\{"sha256":"([0-9a-f]{64})"\}\r?$/;
/** DynamoDB's largest item is 400 KB, and escapes can make its JSON several times as long. */
const LONGEST_LINE = 4_000_000;

export const isStandardOutput = (path: string): boolean => path === '-' || path === '/dev/stdout';
const isStandardInput = (path: string): boolean => path === '-' || path === '/dev/stdin';

/** Returns the number of items written. The file gets its name only once it is complete and on the disk. */
export async function writeBackup(path: string, madeAt: Date, batches: AsyncIterable<Item[]>): Promise<number> {
  let itemCount = 0;
  async function* lines(): AsyncGenerator<string> {
    const hash = createHash('sha256');
    const hashed = (text: string): string => {
      hash.update(text);
      return text;
    };
    yield hashed(formatLine({ gridgames: 'backup', format: FILE_FORMAT, itemFormat: FORMAT, madeAt }));
    for await (const items of batches) {
      yield hashed(items.map(formatLine).join(''));
      itemCount += items.length;
    }
    yield formatLine({ sha256: hash.digest('hex') });
  }

  const cannotWrite = (cause: string): CommandError => new CommandError(`Cannot write ${shown(path)}: ${cause}`);
  if (isStandardOutput(path)) {
    if (process.stdout.isTTY) throw new CommandError('A backup holds secrets. Send it to a pipe or a file');
    await pipeline(lines, createGzip(), process.stdout, { end: false }).catch((error: unknown) => {
      throw isFileError(error) ? cannotWrite(causeOf(error)) : error;
    });
    return itemCount;
  }
  if (existsSync(path)) throw cannotWrite('it exists already');
  const partial = `${path}.${process.pid}.partial`;
  try {
    await pipeline(lines, createGzip(), createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true }));
    // Renaming would replace a file that has appeared meanwhile, so the name is claimed first.
    writeFileSync(path, '', { flag: 'wx' });
    renameSync(partial, path);
    return itemCount;
  } catch (error) {
    rmSync(partial, { force: true });
    throw isFileError(error) ? cannotWrite(causeOf(error)) : error;
  }
}

/** Reads the whole file, and refuses it unless it is a complete and unaltered backup that this release can restore. */
export async function checkBackup(path: string, onItem: (item: Item) => void = () => {}): Promise<BackupFile> {
  const bytes = bytesOf(path);
  const batches = readBackup(path, bytes);
  for (;;) {
    const next = await batches.next();
    if (next.done) return { ...next.value, items: () => readBackup(path, bytes) };
    next.value.forEach(onItem);
  }
}

/** A restore reads its backup several times, so what comes through a pipe is kept in memory. */
function bytesOf(path: string): Bytes {
  let kept: Buffer[] | undefined;
  return async function* () {
    if (kept) return yield* kept;
    if (isStandardInput(path) || !statSync(path).isFile()) kept = [];
    for await (const chunk of isStandardInput(path) ? process.stdin : createReadStream(path)) {
      kept?.push(chunk);
      yield chunk;
    }
  };
}

async function* readBackup(path: string, bytes: Bytes): AsyncGenerator<Item[], Omit<BackupFile, 'items'>> {
  const name = isStandardInput(path) ? 'The input' : shown(path);
  const refusal = (fault: string): CommandError => new CommandError(`${name} ${fault}`);
  const [notBackup, cutShort, altered] = [
    refusal('is not a gridgames backup'),
    refusal('is cut short'),
    refusal('is damaged, or has been altered'),
  ];
  const hash = createHash('sha256');
  let madeAt: string | undefined;
  let sha256: string | undefined;
  let itemCount = 0;
  try {
    for await (const lines of readLines(bytes())) {
      const items: Item[] = [];
      for (const line of lines) {
        if (sha256) throw altered;
        if (!madeAt && !line.startsWith(SIGNATURE)) throw notBackup;
        sha256 = LAST_LINE.exec(line)?.[1];
        if (sha256) continue;
        hash.update(`${line}\n`);
        if (madeAt) items.push(JSON.parse(line, revive));
        else madeAt = readHeader(name, line);
      }
      itemCount += items.length;
      yield items;
    }
  } catch (error) {
    if (isCommandError(error)) throw error;
    if (isFileError(error)) throw new CommandError(`Cannot read ${shown(path)}: ${causeOf(error)}`);
    if (codeOf(error) === 'Z_BUF_ERROR') throw cutShort;
    throw messageOf(error) === 'incorrect header check' ? notBackup : altered;
  }
  if (!madeAt) throw notBackup;
  if (!sha256) throw cutShort;
  if (sha256 !== hash.digest('hex')) throw altered;
  return { madeAt, itemCount, sha256 };
}

/** Returns the time of the backup. The formats are compared first, since a newer header may have other fields. */
function readHeader(name: string, line: string): string {
  const header = JSON.parse(line);
  if (header.format > FILE_FORMAT || header.itemFormat > FORMAT) {
    throw new CommandError(`${name} is from a newer gridgames. Upgrade to restore it`);
  }
  return v.parse(HEADER, header).madeAt;
}

/** Unlike readline, this keeps no more than one chunk ahead of its reader, and bounds the length of a line. */
async function* readLines(bytes: AsyncGenerator<Buffer>): AsyncGenerator<string[]> {
  const { value: first = Buffer.alloc(0) } = await bytes.next();
  // A browser may unpack a backup as it downloads it.
  const unpacked = first[0] === GZIP_FIRST_BYTE ? createGunzip() : new PassThrough();
  unpacked.write(first);
  // An error in either stream also ends the loop below, so the callback has nothing to do.
  const text = connect(bytes, unpacked, () => {}).setEncoding('utf8');
  let rest = '';
  for await (const chunk of text) {
    const lines = (rest + chunk).split('\n');
    rest = rest.length > LONGEST_LINE ? '' : (lines.pop() ?? '');
    yield lines;
  }
  if (rest) yield [rest];
}

/** JSON has neither sets nor bytes, so each is wrapped in an object that names its type. */
function formatLine(value: object): string {
  const wrap = (_key: string, part: unknown): unknown => {
    if (isSet(part)) return { $set: [...part] };
    return isUint8Array(part) ? { $bytes: Buffer.from(part).toString('base64') } : part;
  };
  return `${JSON.stringify(value, wrap)}\n`;
}

function revive(_key: string, part: { $set?: unknown[]; $bytes?: string } | null): unknown {
  if (part?.$set) return new Set(part.$set);
  return part?.$bytes === undefined ? part : Buffer.from(part.$bytes, 'base64');
}

/** The errors of zlib and of the AWS SDK name no system call on a file. */
function isFileError(error: unknown): boolean {
  return error instanceof Error && 'syscall' in error && !('$metadata' in error);
}
