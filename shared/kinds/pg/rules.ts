import type { Flaw } from '../../engine/board';
import { type Board, type Cell, setSymbol, symbolAt, widthOf } from '../../engine/board';
import type { Rules, Step } from '../../engine/kind';
import { accept } from '../../engine/outcome';
import { trimFiller } from '../../text/text';

export const PG_MOVES = ['up', 'down', 'left', 'right'] as const;
export type PgMove = (typeof PG_MOVES)[number];

/** The side of the classic board, and the shortest that a board may have. */
export const SIDE = 4;
export const LONGEST_SIDE = 6;
export const MAX_MOVE_LIMIT = 1000;
/** On a board larger than 4 × 4, the best score is quick to prove only up to this many moves. */
const MAX_MOVE_LIMIT_WHEN_LARGER = 16;
export const STAR = '*';
/** What a prize turns into when the star takes it. */
export const TAKEN = 'I';
export const PRIZES: Readonly<Record<string, number>> = { G: 5, P: 1 };
export const KEYS: Readonly<Record<PgMove, string>> = { up: 'W', down: 'Z', left: 'A', right: 'S' };
export const OFFSETS: Readonly<Record<PgMove, Cell>> = {
  up: { row: -1, col: 0 },
  down: { row: 1, col: 0 },
  left: { row: 0, col: -1 },
  right: { row: 0, col: 1 },
};

export const pgRules: Rules<PgMove> = {
  name: 'pg',
  title: 'P*G',
  format: {
    symbols: `ABCDEFGHIJKLMNOPQRSTUVWXYZ${STAR}`,
    expected: 'the letters A to Z and one *',
    aliases: { '∗': STAR },
    separators: '|',
    size: { rows: SIDE, cols: SIDE },
    maxSize: { rows: LONGEST_SIDE, cols: LONGEST_SIDE },
    findFlaw: findWrongStars,
  },
  classic: ['ABGG', 'RTFP', 'PKVI', 'GVJ*'],
  moveLimit: { default: 8, max: MAX_MOVE_LIMIT },
  maxMoveLimit,
  // A move into the edge is legal too: it changes nothing and uses up a move.
  legalMoves: () => [...PG_MOVES],
  apply: (board, move) => accept(swap(board, move)),
  formatMove: (move) => KEYS[move],
  parseMove(text) {
    const key = trimFiller(text).toUpperCase();
    return PG_MOVES.find((move) => KEYS[move] === key);
  },
};

export function maxMoveLimit(board: Board): number {
  return board.length > SIDE || widthOf(board) > SIDE ? MAX_MOVE_LIMIT_WHEN_LARGER : MAX_MOVE_LIMIT;
}

/** Lists, for each cell, the cell that each of PG_MOVES leads to. Cells are numbered row by row. */
export function neighboursOn(board: Board): number[][] {
  const width = widthOf(board);
  return Array.from({ length: board.length * width }, (_, cell) =>
    PG_MOVES.map((move) => {
      const row = Math.floor(cell / width) + OFFSETS[move].row;
      const col = (cell % width) + OFFSETS[move].col;
      return symbolAt(board, row, col) === undefined ? cell : row * width + col;
    }),
  );
}

export function findStar(board: Board): Cell {
  for (let row = 0; row < board.length; row++) {
    const col = board[row]?.indexOf(STAR) ?? -1;
    if (col >= 0) return { row, col };
  }
  throw new Error('A P*G board has no star');
}

export interface Prize extends Cell {
  readonly points: number;
}

export function findPrizes(board: Board): Prize[] {
  return board.flatMap((letters, row) =>
    [...letters].flatMap((letter, col) => (PRIZES[letter] ? [{ row, col, points: PRIZES[letter] }] : [])),
  );
}

/** The fewest moves that take the star from one cell to the other. */
export function distance(from: Cell, to: Cell): number {
  return Math.abs(to.row - from.row) + Math.abs(to.col - from.col);
}

function swap(board: Board, move: PgMove): Step {
  const star = findStar(board);
  const offset = OFFSETS[move];
  const row = star.row + offset.row;
  const col = star.col + offset.col;
  const letter = symbolAt(board, row, col);
  if (letter === undefined) return { board, points: 0 };
  const points = PRIZES[letter] ?? 0;
  const rows = [...board];
  setSymbol(rows, star.row, star.col, points > 0 ? TAKEN : letter);
  setSymbol(rows, row, col, STAR);
  return { board: rows, points };
}

function findWrongStars(board: Board): Flaw | undefined {
  const cells = board.join('');
  const last = cells.lastIndexOf(STAR);
  if (last < 0) return { cause: 'the board needs exactly one *, and has none' };
  if (cells.indexOf(STAR) === last) return undefined;
  const cell = { row: Math.floor(last / widthOf(board)), col: last % widthOf(board) };
  return { cause: 'the board needs exactly one *, and has more', cell };
}
