/** Adds a line to a leaderboard in one appending write, which the system never mixes with another game's. */
import { closeSync, fstatSync, ftruncateSync, openSync, readFileSync, writeSync } from 'node:fs';
import { parseEntryLine } from '../../shared/text/leaderboard-text';
import { type DecodedText, decodeText, filledLines } from '../../shared/text/text';
import { encodeText } from './encode-text';
import { takeTurn } from './take-turn';

/** Keeps the file's encoding and line ends, and gives the text that was there before. */
export async function appendLine(path: string, line: string): Promise<DecodedText> {
  const file = openSync(path, 'a+');
  try {
    // A device such as /dev/null has nothing to read and needs no lock.
    if (!fstatSync(file).isFile()) return append(file, Buffer.alloc(0), line);
    return await takeTurn(path, () => append(file, readFileSync(file), line));
  } finally {
    closeSync(file);
  }
}

function append(file: number, bytes: Buffer, line: string): DecodedText {
  const before = decodeText(bytes);
  const { text, encoding } = before;
  if (isBinary(text)) throw new Error('it is binary data, not a leaderboard');
  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
  const isEnded = text === '' || text.endsWith('\n') || text.endsWith('\r');
  // Half a character at the end of UTF-16 would garble everything after it.
  const padding = Buffer.alloc(encoding.startsWith('utf-16') ? bytes.length % 2 : 0, ' ');
  const added = Buffer.concat([padding, encodeText(`${isEnded ? '' : lineEnd}${line}${lineEnd}`, encoding)]);
  const written = writeSync(file, added);
  if (written === added.length) return before;
  // `Ann 85` cut short would read as 8 points.
  if (fstatSync(file).size === bytes.length + written) ftruncateSync(file, bytes.length);
  throw new Error('there is no room for the whole line');
}

/** A leaderboard with a damaged line is still a leaderboard. A workbook or a picture would be ruined by a new line. */
function isBinary(text: string): boolean {
  if (!text.includes('\0')) return false;
  const lines = [...filledLines(text.slice(0, 4096))];
  return lines.filter((line) => parseEntryLine(line.text)).length < lines.length / 2;
}
