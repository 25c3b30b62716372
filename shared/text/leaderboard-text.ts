/**
 * The text of leaderboard.txt: `name score` lines, where the last word is the score. Not read with csv-parse, since a
 * separator may stand unquoted in a name (`Smith, Jo 85`), and each line has its own separators and quotes.
 */
import type { NamedScore } from '../engine/ranking';
import { filledLines, type TextLine, trimFiller } from './text';

const SCORE = /[\s,;](?:(\d{1,15})|["“](\d{1,15})["”])$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: DOS ends a file with this control character
const PADDING = /[\s,;\x1a]/;
/** `Ann 1,200` is Ann with 1,200 points, or "Ann 1" with 200. */
const COMMA_IN_NUMBER = /[\s;]\d{1,15},\d{1,15}$/;
const COMMA_AFTER_NAME = /[^\d\s], ?"?\d{1,15}[", \t]{0,200}$/m;
const TITLE = /\p{L}.{0,200}:$|^(name|player)\W+(score|points)$|^sep=$/iu;

/** Without a line end. A name that would not read back as it stands, such as `Bo,`, is quoted as in a spreadsheet. */
export function formatEntryLine({ name, score }: NamedScore): string {
  const plain = `${name} ${score}`;
  return parseEntryLine(plain)?.name === name ? plain : `"${name.replaceAll('"', '""')}" ${score}`;
}

/** `commasSplit` says that the file splits its lines with commas, which settles `Ann 1,200`. */
export function parseEntryLine(line: string, commasSplit = false): NamedScore | undefined {
  // A spreadsheet that holds the whole line in one cell quotes the whole line.
  const unpadded = unpad(line);
  const text = unquote(unpadded) ?? unpadded;
  const score = SCORE.exec(text);
  if (!score || (!commasSplit && COMMA_IN_NUMBER.test(text))) return undefined;
  const field = text.slice(0, score.index);
  // Empty fields may come first in a table, but a line split by a blank may have a name such as `;)`.
  const name = parseField(/^[,;]/.test(score[0]) ? field.replace(/^[,;]+/, '') : field);
  return name === '' ? undefined : { name, score: Number(score[1] ?? score[2]) };
}

/** The entries in the order played. Blank lines and a title are passed over, and any other line is reported. */
export function* parseEntries(text: string, onUnreadable: (line: TextLine) => void): Generator<NamedScore> {
  const commasSplit = COMMA_AFTER_NAME.test(text);
  let isFirst = true;
  for (const line of filledLines(text)) {
    const entry = parseEntryLine(line.text, commasSplit);
    if (entry) yield entry;
    else if (!(isFirst && isTitle(line.text))) onUnreadable(line);
    isFirst = false;
  }
}

/** A line that ends in a colon, the heads of the two columns, or Excel's `sep=;`. */
export function isTitle(line: string): boolean {
  return TITLE.test(trimFiller(line));
}

/** A name without the quotes, empty fields and odd blanks that a spreadsheet or a word processor gave it. */
export function parseField(field: string): string {
  const text = unpad(field);
  return unquote(text) ?? text.replace(/[\t\xa0\u202f]/g, ' ');
}

/** Without the blanks around it and the empty fields after it. */
function unpad(text: string): string {
  let end = text.length;
  for (;;) {
    if (PADDING.test(text.charAt(end - 1))) end--;
    else if (text.endsWith(',""', end) || text.endsWith(';""', end)) end -= 3;
    else return text.slice(0, end).trimStart();
  }
}

function unquote(text: string): string | undefined {
  if (text.startsWith('“')) return /^“([^”]*)”$/.exec(text)?.[1];
  if (text.length < 2 || !text.startsWith('"') || !text.endsWith('"')) return undefined;
  const pieces = text.slice(1, -1).split('""');
  return pieces.some((piece) => piece.includes('"')) ? undefined : pieces.join('"');
}
