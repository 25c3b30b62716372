/**
 * The one reader of board text, for the API, the terminal and the page. A kind describes its boards with a BoardFormat.
 */
import { type Board, type BoardFormat, MAX_SIDE } from '../engine/board';
import { accept, type Outcome, type Refusal } from '../engine/outcome';
import { counted, FILLER, filledLines, printable, type TextLine } from './text';

export interface SizeLimits {
  readonly minRows: number;
  readonly maxRows: number;
  readonly minCols: number;
  readonly maxCols: number;
}

/** `detail` is the line, the column and the cause in one sentence. Lines and columns count from 1, as in an editor. */
export interface BoardRefusal extends Refusal<'invalid-board'> {
  readonly line: number;
  readonly column: number;
  readonly cause: string;
  readonly reason: BoardReason;
}

/** A refusal's cause as a code with values, for a reader that words it in another language. */
export type BoardReason =
  | { readonly is: 'binary' | 'empty' | 'blank-cell' | 'rule-of-kind' }
  | { readonly is: 'too-many-rows' | 'too-few-rows' | 'too-many-columns' | 'row-length'; readonly count: number }
  | { readonly is: 'indent'; readonly usualLine: number }
  | { readonly is: 'unknown-symbol'; readonly symbol: string };

export function sizeLimits({ size, maxSize = size }: BoardFormat, maxSide = MAX_SIDE): SizeLimits {
  return {
    minRows: size?.rows ?? 1,
    maxRows: Math.min(maxSize?.rows ?? maxSide, maxSide),
    minCols: size?.cols ?? 1,
    maxCols: Math.min(maxSize?.cols ?? maxSide, maxSide),
  };
}

export function parseBoard(format: BoardFormat, text: string, maxSide = MAX_SIDE): Outcome<Board, BoardRefusal> {
  if (text.includes('\0')) return refuseAt(1, 1, { is: 'binary' }, 'this is binary data, not text');
  const limits = sizeLimits(format, maxSide);
  const { minRows, maxRows, maxCols } = limits;
  const lines: TextLine[] = [];
  // A title, the most rows allowed and one more are enough to judge any text.
  for (const line of filledLines(text)) if (lines.push(line) === maxRows + 2) break;
  if (startsWithTitle(format, lines, limits)) lines.shift();
  const first = lines[0];
  if (!first) return refuseAt(1, 1, { is: 'empty' }, 'the board is empty');

  // Where rows disagree, the odd one out is at fault, even if it comes first.
  const width = usualWidth(format, lines, limits);
  const indents = lines.map(blankFieldsBefore);
  const indent = commonest(indents);
  const rows: string[] = [];
  for (const line of lines) {
    if (rows.length === maxRows) {
      const cause = `a board has ${minRows === maxRows ? 'only' : 'at most'} ${maxRows} rows`;
      return refuseAt(line.number, 1, { is: 'too-many-rows', count: maxRows }, cause);
    }
    const row = readRow(format, line, width, maxCols);
    if (!row.ok) return row;
    if (indents[rows.length] !== indent) {
      const usualLine = (lines[indents.indexOf(indent)] ?? first).number;
      const cause = `this row does not start in the same column as line ${usualLine}`;
      return refuseAt(line.number, 1, { is: 'indent', usualLine }, cause);
    }
    rows.push(row.value);
  }
  if (rows.length < minRows) {
    const needed = minRows === maxRows ? minRows : `at least ${minRows}`;
    const cause = `the board ends after ${counted(rows.length, 'row')}, and needs ${needed}`;
    return refuseAt((lines.at(-1) ?? first).number, 1, { is: 'too-few-rows', count: minRows }, cause);
  }

  const flaw = format.findFlaw?.(rows);
  if (!flaw) return accept(rows);
  const line = lines[flaw.cell?.row ?? 0] ?? first;
  return refuseAt(line.number, columnOf(format, line, flaw.cell?.col ?? 0), { is: 'rule-of-kind' }, flaw.cause);
}

/** Parses a single row, for a dialogue that asks for a board of the format's `size` row by row. */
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

/** The width that most rows have. Undefined if that is too wide, so that the refusal names the limit. */
function usualWidth(
  format: BoardFormat,
  lines: readonly TextLine[],
  { minCols, maxCols }: SizeLimits,
): number | undefined {
  if (minCols === maxCols) return minCols;
  const width = commonest(lines.map((line) => countCells(format, line, maxCols + 1)));
  return width > maxCols ? undefined : Math.max(width, minCols);
}

/**
 * Counts a line's cells, mistyped ones included. It stops at `most`, so that a line of megabytes is not read through.
 */
function countCells(format: BoardFormat, line: TextLine, most: number): number {
  let cells = 0;
  for (const character of line.text) {
    if ((symbolFor(format, character) || !isFiller(format, character)) && ++cells === most) break;
  }
  return cells;
}

/** The most frequent value. A tie goes to the one that comes first. */
function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}

function readRow(
  format: BoardFormat,
  line: TextLine,
  width: number | undefined,
  maxCols: number,
): Outcome<string, BoardRefusal> {
  let row = '';
  let column = 0;
  let fieldEnds = 0;
  const refuse = (at: number, reason: BoardReason, cause: string): Outcome<string, BoardRefusal> =>
    refuseAt(line.number, at, reason, cause);
  for (const character of line.text) {
    column++;
    const symbol = symbolFor(format, character);
    if (symbol === undefined) {
      if (!isFiller(format, character)) {
        const symbol = printable(character);
        return refuse(column, { is: 'unknown-symbol', symbol }, `unknown symbol "${symbol}" (use ${format.expected})`);
      }
      if (character === ',' || character === ';') fieldEnds++;
      continue;
    }
    // Ignoring a blank cell would move the rest of the row into the wrong columns.
    if (fieldEnds > 1 && row)
      return refuse(column - 1, { is: 'blank-cell' }, 'a cell is left blank between two others');
    if (row.length === width)
      return refuse(column, { is: 'row-length', count: width }, `this row has more than ${counted(width, 'cell')}`);
    if (row.length === maxCols)
      return refuse(column, { is: 'too-many-columns', count: maxCols }, `a board has at most ${maxCols} columns`);
    fieldEnds = 0;
    row += symbol;
  }
  if (width === undefined || row.length === width) return accept(row);
  const cause = `this row has ${counted(row.length, 'cell')}, and needs ${width}`;
  return refuse(column + 1, { is: 'row-length', count: width }, cause);
}

function symbolFor(format: BoardFormat, character: string): string | undefined {
  if (format.symbols.includes(character)) return character;
  const symbol = format.aliases?.[character] ?? character.toUpperCase();
  // The length is checked because the capital of ß is two letters.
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
 * Dropping a mistyped row would silently change the puzzle, so the first line is a title only if it cannot be a row. A
 * title contains a word, and differs from a row in its symbols or, where any letter is a symbol, in its length. The
 * closer the line is to a row's length, the more evidence is needed.
 */
function startsWithTitle(format: BoardFormat, lines: readonly TextLine[], limits: SizeLimits): boolean {
  const [first, second] = lines;
  if (!first || first.text.length > 2000 || !/\p{L}{3}|\p{L}.*:/u.test(first.text)) return false;
  // Excel may begin a file with a line such as `sep=;`.
  if (/^"?sep=."?$/.test(first.text)) return true;
  const cells = [...first.text].filter((character) => !isFiller(format, character));
  const hasColon = cells.at(-1) === ':';
  if (!second) return hasColon;
  if (hasColon) cells.pop();
  const width = format.size
    ? (usualWidth(format, lines.slice(1), limits) ?? limits.maxCols)
    : countCells(format, second, 20_000);
  const asLongAsARow = Math.abs(cells.length - width) <= 1;
  const hasWords = /\p{L}{2}\s+\S|\S\s+\p{L}{2}/u.test(first.text);
  if (format.size) {
    const readsAsProse = hasWords || /\p{Lu}\p{Ll}{2}/u.test(first.text);
    const hasSpareLine = lines.length > format.size.rows;
    if (!hasColon) return hasSpareLine && readsAsProse && !asLongAsARow;
    // The line is a title if the rest is a board of the usual size or has the most rows allowed.
    // Otherwise it may be a row.
    const restIsWhole =
      lines.length > limits.maxRows || (lines.length === format.size.rows + 1 && width === format.size.cols);
    return !asLongAsARow || restIsWhole || (hasSpareLine && readsAsProse);
  }

  const unknownSymbols = cells.filter((character) => !symbolFor(format, character)).length;
  if (asLongAsARow) return (hasColon || hasWords) && unknownSymbols >= Math.max(2, cells.length / 2);
  if (hasColon || hasWords) return unknownSymbols + Number(hasColon) >= Math.max(2, cells.length / 3);
  // A bare word that is half made of symbols, such as DDXY, may be a row that was mistyped and left short.
  return unknownSymbols > cells.length / 2;
}

function refuseAt(
  line: number,
  column: number,
  reason: BoardReason,
  cause: string,
): { ok: false; refusal: BoardRefusal } {
  const detail = `line ${line}, column ${column}: ${cause}`;
  return { ok: false, refusal: { code: 'invalid-board', detail, line, column, cause, reason } };
}
