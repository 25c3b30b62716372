/**
 * Reads the LevelDB files of a data folder of format 1, and changes none of them.
 *
 * LevelDB itself cannot be used for this. It takes a folder without CURRENT for a new one, skips log records that it cannot
 * read, and deletes every file that it believes unused. Node's binding also never verifies a table's checksums. The
 * formats are described in LevelDB's doc/impl.md, doc/log_format.md and doc/table_format.md.
 */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buf as crc32c } from 'crc-32/crc32c';
import { uncompress } from 'snappyjs';
import { codeOf } from '../command';

/** Of a key's writes, the one with the highest sequence number counts. A deletion has no value. */
export type OnWrite = (key: string, sequence: number, value: string | null) => void;

const LOG_BLOCK_BYTES = 32_768;
const FRAGMENT_HEADER_BYTES = 7;
const FRAGMENT = { whole: 1, first: 2, middle: 3, last: 4 };
const EDIT_TAG = { comparator: 1, logNumber: 2, lastSequence: 4, compactPointer: 5, deletedTable: 6, newTable: 7 };
const FOOTER_BYTES = 48;
const SNAPPY = 1;

/** Passes on every write that is whole, and returns the damage that it met. After a crash a log may end in half a record. */
export function readLevelDb(folder: string, afterCrash: boolean, onWrite: OnWrite): string[] {
  const damage = new Set<string>();
  function read<Value>(name: string, parse: (bytes: Buffer, onDamage: () => void) => Value): Value | undefined {
    const onDamage = (): unknown => damage.add(`${name} is corrupt`);
    try {
      return parse(readFileSync(join(folder, name)), onDamage);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') damage.add(`${name} is missing`);
      // Every reader below throws a RangeError for bad bytes, as Buffer's own methods do.
      else if (Object(error).name === 'RangeError') onDamage();
      else throw error;
    }
    return undefined;
  }

  const current = read('CURRENT', (bytes, onDamage) => /^MANIFEST-\d+(?=\n$)/.exec(`${bytes}`)?.[0] ?? void onDamage());
  const listed = current && read(current, (bytes, onDamage) => readManifest(records(bytes, afterCrash, onDamage)));
  // Without a sound manifest, every file is read. The sequence numbers still tell which write is the latest.
  const manifest = listed && damage.size === 0 ? listed : undefined;
  const files = existsSync(folder) ? readdirSync(folder).sort() : [];
  for (const name of manifest?.tables ?? files.filter((file) => file.endsWith('.ldb')))
    read(name, (bytes, onDamage) => readTable(bytes, onWrite, onDamage));

  const logs = new Set(files.filter((file) => file.endsWith('.log') && file >= (manifest?.firstLog ?? '')));
  // A clean stop leaves an empty log, which a copy may drop.
  if (manifest && afterCrash && !logs.has(manifest.firstLog)) damage.add(`${manifest.firstLog} is missing`);
  let next = manifest?.nextSequence ?? 0;
  for (const name of logs) {
    read(name, (bytes, onDamage) => {
      const batches = [...records(bytes, afterCrash, onDamage)];
      // A log that does not go on from the writes before it was left by a crashed folder, over which this one was copied.
      if (damage.size === 0 && name !== manifest?.firstLog && Number(batches[0]?.readBigUInt64LE()) > next) return;
      for (const batch of batches) next = Math.max(next, readBatch(batch, onWrite));
    });
  }
  return [...damage];
}

/** The records of a log or a manifest. A record is one fragment, or several where it crosses the end of a block. */
function* records(log: Buffer, mayEndTorn: boolean, onDamage: () => void): Generator<Buffer> {
  let [parts, hasSkipped]: [Buffer[], boolean] = [[], false];
  for (let header = 0; header < log.length; ) {
    const start = header + FRAGMENT_HEADER_BYTES;
    const type = log[start - 1] ?? 0;
    const end = type > 0 && type <= FRAGMENT.last ? start + log.readUInt16LE(header + 4) : Number.POSITIVE_INFINITY;
    if (end > log.length || checksumOf(log.subarray(start - 1, end)) !== log.readUInt32LE(header)) {
      // The unreadable fragment may have a wrong length, so the next can start at any byte.
      [parts, hasSkipped, header] = [[], true, header + 1];
      continue;
    }
    const begins = type === FRAGMENT.whole || type === FRAGMENT.first;
    // A crash tears only the last record.
    if (begins && hasSkipped) onDamage();
    if (begins || parts.length > 0) parts.push(log.subarray(start, end));
    if (parts.length > 0 && (type === FRAGMENT.whole || type === FRAGMENT.last)) yield Buffer.concat(parts.splice(0));
    // A block ends in padding where no header would fit.
    const leftInBlock = LOG_BLOCK_BYTES - (end % LOG_BLOCK_BYTES);
    header = leftInBlock < FRAGMENT_HEADER_BYTES ? end + leftInBlock : end;
  }
  if ((hasSkipped || parts.length > 0) && !mayEndTorn) onDamage();
}

/** A log's record holds the first write's sequence number, a count, and the writes. Returns the next sequence number. */
function readBatch(batch: Buffer, onWrite: OnWrite): number {
  let sequence = Number(batch.readBigUInt64LE());
  for (const writes = new Reader(batch.subarray(12)); !writes.isAtEnd(); ) {
    const isPut = writes.number() === 1;
    onWrite(`${writes.bytes()}`, sequence++, isPut ? `${writes.bytes()}` : null);
  }
  return sequence;
}

/** A manifest is a series of edits, each a list of tagged fields. */
function readManifest(edits: Iterable<Buffer>): { firstLog: string; nextSequence: number; tables: Set<string> } {
  const manifest = { firstLog: '', nextSequence: 0, tables: new Set<string>() };
  const fileName = (number: number, extension: string): string => `${String(number).padStart(6, '0')}.${extension}`;
  for (const edit of edits) {
    for (const fields = new Reader(edit); !fields.isAtEnd(); ) {
      // Every field starts with a number: its value, a name's length or a level.
      const [tag, value] = [fields.number(), fields.number()];
      if (tag === EDIT_TAG.comparator) fields.bytes(value);
      if (tag === EDIT_TAG.logNumber) manifest.firstLog = fileName(value, 'log');
      if (tag === EDIT_TAG.lastSequence) manifest.nextSequence = value + 1;
      if (tag === EDIT_TAG.compactPointer) fields.bytes();
      if (tag === EDIT_TAG.deletedTable) manifest.tables.delete(fileName(fields.number(), 'ldb'));
      if (tag === EDIT_TAG.newTable) {
        const [number, _size, _firstKey, _lastKey] = [fields.number(), fields.number(), fields.bytes(), fields.bytes()];
        manifest.tables.add(fileName(number, 'ldb'));
      }
    }
  }
  if (!manifest.firstLog) throw new RangeError('The manifest names no log');
  return manifest;
}

/** A table's footer points to its index block, which points to the blocks of writes. */
function readTable(table: Buffer, onWrite: OnWrite, onDamage: () => void): void {
  const footer = new Reader(table.subarray(-FOOTER_BYTES));
  const [_filtersOffset, _filtersSize] = [footer.number(), footer.number()];
  const index = blockAt(table, footer);
  if (!index) throw new RangeError('The index does not match its checksum');
  for (const [, pointer] of index) {
    const writes = blockAt(table, new Reader(pointer));
    if (!writes) onDamage();
    // A key ends in eight bytes: whether it has a value, and its sequence number.
    for (const [key, value] of writes ?? [])
      onWrite(`${key.subarray(0, -8)}`, key.readUIntLE(key.length - 7, 6), key.at(-8) ? `${value}` : null);
  }
}

/** The keys and values of the block whose offset and size `pointer` holds, or undefined if it does not match its checksum. */
function blockAt(table: Buffer, pointer: Reader): [key: Buffer, value: Buffer][] | undefined {
  const start = pointer.number();
  const end = start + pointer.number();
  if (checksumOf(table.subarray(start, end + 1)) !== table.readUInt32LE(end + 1)) return undefined;
  const block = table[end] === SNAPPY ? uncompress(table.subarray(start, end)) : table.subarray(start, end);
  // After its entries, a block has a list of 32-bit offsets and the length of that list.
  const reader = new Reader(block.subarray(0, -4 * (block.readUInt32LE(block.length - 4) + 1)));
  const entries: [Buffer, Buffer][] = [];
  for (let key = Buffer.alloc(0); !reader.isAtEnd(); ) {
    const [sharedBytes, ownBytes, valueBytes] = [reader.number(), reader.number(), reader.number()];
    key = Buffer.concat([key.subarray(0, sharedBytes), reader.bytes(ownBytes)]);
    entries.push([key, reader.bytes(valueBytes)]);
  }
  return entries;
}

/** LevelDB stores a CRC-32C rotated and offset by a constant. */
function checksumOf(bytes: Buffer): number {
  const crc = crc32c(bytes);
  return (((crc >>> 15) | (crc << 17)) + 0xa282ead8) >>> 0;
}

class Reader {
  private at = 0;

  constructor(private readonly source: Buffer) {}

  isAtEnd(): boolean {
    return this.at >= this.source.length;
  }

  /** LevelDB's integers hold seven bits in each byte, the lowest first. */
  number(): number {
    const byte = this.source.readUInt8(this.at++);
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  bytes(count = this.number()): Buffer {
    this.at += count;
    return this.source.subarray(this.at - count, this.at);
  }
}
