/**
 * Saves a game to leaderboard.txt and ranks it among the entries that were there. The libraries are imported where they
 * are needed, so that a game starts without them.
 */
import { closeSync, fstatSync, ftruncateSync, openSync, readFileSync, writeSync } from 'node:fs';
import { type NamedScore, rankOf, type ScoreCount } from '../../shared/engine/ranking';
import { formatEntryLine, parseEntries, parseEntryLine } from '../../shared/text/leaderboard-text';
import { standingOf } from '../../shared/text/standing';
import {
  counted,
  type DecodedText,
  decodeAs,
  decodeText,
  type Encoding,
  filledLines,
  printable,
  type TextLine,
} from '../../shared/text/text';
import { CommandError, causeOf, codeOf, shown } from '../command';
import { describeEntry, type SaveGame } from './dialogue';

const MAX_WARNINGS = 20;

/** A lock older than this was left by a game that was killed. */
const STALE_LOCK_MS = 3000;
const LOCK_RETRIES = { retries: 250, minTimeout: 5, maxTimeout: 20 };

const ignore = (): void => {};

export function fileLeaderboard(path: string, warn: (line: string) => void): SaveGame {
  const file = shown(path);
  return async (entry) => {
    const { text, encoding } = await appendLine(path, formatEntryLine(entry)).catch((error: unknown) => {
      throw new CommandError(`Cannot write ${file}: ${causeOf(error)}. Not saved: ${describeEntry(entry)}`);
    });
    let leftOut = 0;
    const report = (line: TextLine, reason: string): void => {
      if (++leftOut > MAX_WARNINGS) return;
      warn(`${file}, line ${line.number}: "${printable(line.text)}" ${reason}, so it is not ranked`);
    };
    const sentence = rankSentence(entry, parseEntries(text, report), encoding);
    const more = leftOut - MAX_WARNINGS;
    if (more > 0) warn(`${file}: ${counted(more, 'more line')} cannot be read either`);
    return sentence;
  };
}

/** Ranks the entry. To spare memory on a long file, it keeps only a count and the earliest name for each score. */
function rankSentence(entry: NamedScore, earlier: Iterable<NamedScore>, encoding: Encoding): string {
  const tally = new Map<number | null, ScoreCount & NamedScore>();
  const count = ({ name, score }: NamedScore): void => {
    const known = tally.get(score);
    if (known) known.count++;
    else tally.set(score, { name, score, count: 1 });
  };
  for (const other of earlier) count(other);
  count(entry);

  const holderOf = (score: number | null): NamedScore | null => {
    const holder = tally.get(score);
    return holder ? { name: printable(restoreEscapes(holder.name, encoding), 100), score: holder.score } : null;
  };
  const rank = rankOf([...tally.values()], entry.score);
  return standingOf(entry, rank, holderOf(rank.higher), holderOf(rank.lower)).message;
}

/** Appends the line in one write, which the system never interleaves with another game's. Returns the earlier text. */
async function appendLine(path: string, line: string): Promise<DecodedText> {
  const file = openSync(path, 'a+');
  // A device such as /dev/null has nothing to read and needs no lock.
  const isFile = fstatSync(file).isFile();
  const unlock = isFile ? await tryToLock(path) : undefined;
  try {
    return await append(file, isFile ? readFileSync(file) : Buffer.alloc(0), line);
  } finally {
    closeSync(file);
    await unlock?.().catch(ignore);
  }
}

/**
 * A game that cannot get the lock, as in a read-only folder, saves without it. No line is lost that way, though two
 * games may both add a missing line end, or be ranked without each other.
 */
async function tryToLock(path: string): Promise<(() => Promise<void>) | undefined> {
  const { lock } = await import('proper-lockfile');
  // Exceeding a file size limit sends SIGXFSZ. The library would exit on it, before the unsaved result is printed.
  process.off('SIGXFSZ', ignore).on('SIGXFSZ', ignore);
  const options = { realpath: false, stale: STALE_LOCK_MS, onCompromised: ignore };
  return lock(path, options)
    .catch((error: unknown) =>
      codeOf(error) === 'ELOCKED' ? lock(path, { ...options, retries: LOCK_RETRIES }) : undefined,
    )
    .catch(() => undefined);
}

/** Appends a line in the file's own encoding and with its own line ends. Returns the earlier text. */
async function append(file: number, bytes: Buffer, line: string): Promise<DecodedText> {
  const before = decodeText(bytes);
  const { text, encoding } = before;
  if (isBinary(text)) throw new Error('it is binary data, not a leaderboard');
  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const endsWithLineEnd = text === '' || text.endsWith('\n') || text.endsWith('\r');
  // Half a character at the end of UTF-16 would garble everything after it.
  const padding = Buffer.alloc(encoding.startsWith('utf-16') ? bytes.length % 2 : 0, ' ');
  const added = Buffer.concat([
    padding,
    await encodeText(`${endsWithLineEnd ? '' : lineEnd}${line}${lineEnd}`, encoding),
  ]);
  const written = writeSync(file, added);
  if (written === added.length) return before;
  // Remove a partly written line, since `Ann 85` cut short would read as 8 points.
  if (fstatSync(file).size === bytes.length + written) ftruncateSync(file, bytes.length);
  throw new Error('there is no room for the whole line');
}

/** Tells a workbook or a picture, which an added line would ruin, from a leaderboard that only has a damaged line. */
function isBinary(text: string): boolean {
  if (!text.includes('\0')) return false;
  const lines = [...filledLines(text.slice(0, 4096))];
  return lines.filter((line) => parseEntryLine(line.text)).length < lines.length / 2;
}

/** Windows-1252 has no Ł or 李, so such a character is written as \u{141}, which restoreEscapes reads back. */
export async function encodeText(text: string, encoding: Encoding): Promise<Buffer> {
  if (encoding === 'utf-8') return Buffer.from(text);
  const { default: iconv } = await import('iconv-lite');
  if (encoding !== 'windows-1252') return iconv.encode(text, encoding);
  const fits = (character: string): boolean => decodeAs(encoding, iconv.encode(character, encoding)).text === character;
  // A backslash that would read as the start of an escape is itself escaped.
  const escaped = text.replace(/\\(?=u\{)|\P{ASCII}/gu, (character) =>
    character !== '\\' && fits(character) ? character : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
  return iconv.encode(escaped, encoding);
}

export function restoreEscapes(text: string, encoding: Encoding): string {
  if (encoding !== 'windows-1252') return text;
  return text.replace(/\\u\{((?:10|[\da-f])?[\da-f]{1,4})\}/g, (_, hex: string) =>
    String.fromCodePoint(Number.parseInt(hex, 16)),
  );
}
