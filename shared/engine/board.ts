/** Rows of equal length from the top, one character a cell. */
export type Board = readonly string[];

/** A cell's row and column count from 0 at the top left. */
export interface Cell {
  readonly row: number;
  readonly col: number;
}

export const EMPTY = '.';

/** The longest side that the API, the page and the solver take. The terminal game takes more. */
export const MAX_SIDE = 100;

export function widthOf(board: Board): number {
  return board[0]?.length ?? 0;
}

/** The cell's symbol, or undefined off the board. */
export function symbolAt(board: Board, row: number, col: number): string | undefined {
  return board[row]?.[col];
}

/** Changes one cell of a working copy of a board. */
export function setSymbol(rows: string[], row: number, col: number, symbol: string): void {
  const cells = rows[row] ?? '';
  rows[row] = cells.slice(0, col) + symbol + cells.slice(col + 1);
}

/** What a kind's boards may hold, and how people write them. */
export interface BoardFormat {
  /** Every symbol that a cell may hold. A small letter reads as its capital unless it is a symbol itself. */
  readonly symbols: string;
  /** The symbols in words, such as "digits", for error messages. */
  readonly expected: string;
  /** Other characters that people write for a symbol. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** Characters that separate cells, besides blanks, commas and semicolons. */
  readonly separators?: string;
  /** The size of every board or, where `maxSize` is set too, of the smallest. */
  readonly size?: Size;
  readonly maxSize?: Size;
  /** Checks the kind's own conditions, once the board is known to be a rectangle of valid symbols. */
  findFlaw?(board: Board): Flaw | undefined;
}

export interface Size {
  readonly rows: number;
  readonly cols: number;
}

export interface Flaw {
  readonly cause: string;
  readonly cell?: Cell;
}
