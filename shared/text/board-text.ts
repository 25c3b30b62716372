/** The one reader of board text, for the API, the terminal and the page. A kind describes its boards with a BoardFormat. */
import { type Board, type Cell, MAX_SIDE } from '../engine/board';
import { accept, type Outcome, type Refusal } from '../engine/outcome';
import { counted, FILLER, filledLines, printable, type TextLine } from './text';

export interface BoardFormat {
  /** Every symbol that a cell may hold. A small letter reads as its capital unless it is a symbol itself. */
  readonly symbols: string;
  /** The symbols in words, for a refusal. */
  readonly expected: string;
  /** Other characters that people write for a symbol. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** What splits cells, beside blanks, commas and semicolons. */
  readonly separators?: string;
  /** Set where every board has the same size. */
  readonly size?: { readonly rows: number; readonly cols: number };
  /** The kind's own demands on a rectangle of known symbols. */
  findFlaw?(board: Board): Flaw | undefined;
}

export interface Flaw {
  readonly cause: string;
  readonly cell?: Cell;
}

/** `detail` is the line, the column and the cause in one sentence. Both count from 1, as in an editor. */
export interface BoardRefusal extends Refusal<'invalid-board'> {
  readonly line: number;
  readonly column: number;
  readonly cause: string;
}

export function parseBoard(format: BoardFormat, text: string, maxSide = MAX_SIDE): Outcome<Board, BoardRefusal> {
  if (text.includes('\0')) return refuseAt(1, 1, 'this is binary data, not text');
  const lines: TextLine[] = [];
  // A title, the most rows allowed and one more are enough to judge any text.
  for (const line of filledLines(text)) if (lines.push(line) === maxSide + 2) break;
  if (startsWithTitle(format, lines)) lines.shift();
  const first = lines[0];
  if (!first) return refuseAt(1, 1, 'the board is empty');

  const rows: string[] = [];
  for (const line of lines) {
    if (rows.length === format.size?.rows) return refuseAt(line.number, 1, `a board has only ${rows.length} rows`);
    if (rows.length === maxSide) return refuseAt(line.number, 1, `a board has at most ${maxSide} rows`);
    const row = readRow(format, line, format.size?.cols ?? rows[0]?.length, maxSide);
    if (!row.ok) return row;
    if (blankFieldsBefore(line) !== blankFieldsBefore(first)) {
      return refuseAt(line.number, 1, `this row does not start in the same column as line ${first.number}`);
    }
    rows.push(row.value);
  }
  if (format.size && rows.length < format.size.rows) {
    const cause = `the board ends after ${counted(rows.length, 'row')}, and needs ${format.size.rows}`;
    return refuseAt((lines.at(-1) ?? first).number, 1, cause);
  }

  const flaw = format.findFlaw?.(rows);
  if (!flaw) return accept(rows);
  const line = lines[flaw.cell?.row ?? 0] ?? first;
  return refuseAt(line.number, columnOf(format, line, flaw.cell?.col ?? 0), flaw.cause);
}

/** One row on its own, for a dialogue that asks for a board row by row. */
export function parseRow(format: BoardFormat, text: string): Outcome<string, BoardRefusal> {
  return readRow(format, { number: 1, text }, format.size?.cols, MAX_SIDE);
}

/** The clean form of a board file, which parseBoard reads back. */
export function formatBoard(board: Board): string {
  return board.map((row) => `${[...row].join(' ')}\n`).join('');
}

/** A table may stand anywhere in a spreadsheet, so long as all of its rows start in one column. */
function blankFieldsBefore(line: TextLine): number {
  return /^[\s",;]*/.exec(line.text)?.[0].replace(/[^,;]/g, '').length ?? 0;
}

function readRow(
  format: BoardFormat,
  line: TextLine,
  width: number | undefined,
  maxSide: number,
): Outcome<string, BoardRefusal> {
  let row = '';
  let column = 0;
  let fieldEnds = 0;
  for (const character of line.text) {
    column++;
    const symbol = symbolFor(format, character);
    if (symbol === undefined) {
      if (!isFiller(format, character)) {
        return refuseAt(line.number, column, `unknown symbol "${printable(character)}" (use ${format.expected})`);
      }
      if (character === ',' || character === ';') fieldEnds++;
      continue;
    }
    // Closing the gap would move the rest of the row into the wrong columns.
    if (fieldEnds > 1 && row) return refuseAt(line.number, column - 1, 'a cell is left blank between two others');
    if (row.length === width) return refuseAt(line.number, column, `this row has more than ${counted(width, 'cell')}`);
    if (row.length === maxSide) return refuseAt(line.number, column, `a board has at most ${maxSide} columns`);
    fieldEnds = 0;
    row += symbol;
  }
  if (width === undefined || row.length === width) return accept(row);
  return refuseAt(line.number, column + 1, `this row has ${counted(row.length, 'cell')}, and needs ${width}`);
}

function symbolFor(format: BoardFormat, character: string): string | undefined {
  if (format.symbols.includes(character)) return character;
  const symbol = format.aliases?.[character] ?? character.toUpperCase();
  // The capital of ß is two letters.
  return symbol.length === 1 && format.symbols.includes(symbol) ? symbol : undefined;
}

function isFiller(format: BoardFormat, character: string): boolean {
  return FILLER.test(character) || (format.separators?.includes(character) ?? false);
}

function columnOf(format: BoardFormat, line: TextLine, col: number): number {
  let cells = 0;
  return [...line.text].findIndex((character) => symbolFor(format, character) && cells++ === col) + 1;
}

/**
 * Dropping a mistyped row would change the puzzle without a word, so the first line is a title only if it cannot be a
 * row. It holds a word and is unlike a row in its symbols or, where any letter is a symbol, in its length. The nearer
 * it is to a row's length, the more proof it takes.
 */
function startsWithTitle(format: BoardFormat, lines: readonly TextLine[]): boolean {
  const [first, second] = lines;
  if (!first || first.text.length > 2000 || !/\p{L}{3}|\p{L}.*:/u.test(first.text)) return false;
  // Excel's note of the separator that it used.
  if (/^"?sep=."?$/.test(first.text)) return true;
  const cellsOf = ({ text }: TextLine): string[] => [...text].filter((character) => !isFiller(format, character));
  const cells = cellsOf(first);
  const hasColon = cells.at(-1) === ':';
  if (!second) return hasColon;
  if (hasColon) cells.pop();
  // The slice spares a second line of megabytes, which is refused anyway.
  const width = format.size?.cols ?? cellsOf({ ...second, text: second.text.slice(0, 20_000) }).length;
  const asLongAsARow = Math.abs(cells.length - width) <= 1;
  const hasWords = /\p{L}{2}\s+\S|\S\s+\p{L}{2}/u.test(first.text);
  if (format.size) {
    const readsAsProse = hasWords || /\p{Lu}\p{Ll}{2}/u.test(first.text);
    const isSpare = lines.length > format.size.rows;
    return hasColon ? isSpare || !asLongAsARow : isSpare && readsAsProse && !asLongAsARow;
  }

  const strangers = cells.filter((character) => !symbolFor(format, character)).length;
  if (asLongAsARow) return (hasColon || hasWords) && strangers >= Math.max(2, cells.length / 2);
  return strangers + Number(hasColon) >= Math.max(2, cells.length / (hasColon || hasWords ? 3 : 2));
}

function refuseAt(line: number, column: number, cause: string): { ok: false; refusal: BoardRefusal } {
  const detail = `line ${line}, column ${column}: ${cause}`;
  return { ok: false, refusal: { code: 'invalid-board', detail, line, column, cause } };
}
