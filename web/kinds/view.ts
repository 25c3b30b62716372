import type { ComponentType } from 'preact';
import type { Board, Cell } from '../../shared/engine/board';
import type { Move, Rules } from '../../shared/engine/kind';
import type { Outcome } from '../../shared/engine/outcome';

export type Heading = 'up' | 'down' | 'left' | 'right';

/** What choosing a cell would do. */
export interface Aim<M extends Move = Move> {
  readonly move: M;
  readonly cells: readonly Cell[];
  readonly points: number;
}

/** How a move looks. */
export interface Motion {
  /** Cells of the board before the move, whose pieces vanish. */
  readonly gone: readonly Cell[];
  /** Where the piece that is now in this cell came from, if it moved. */
  origin(cell: Cell): Cell | undefined;
}

/** All that the page needs of a kind, beside its rules. No screen names a kind. */
export interface KindView<M extends Move = Move> {
  readonly rules: Rules<M>;
  readonly tagline: string;
  /** One sentence under a fresh board. */
  readonly prompt: string;
  /** A 3 × 3 board for the first screen. */
  readonly emblem: Board;
  /** Drawn in SVG, in a square from 0 to 100. */
  readonly Piece: ComponentType<{ symbol: string }>;
  readonly Guide: ComponentType<{ board: Board }>;
  /** Form fields for a random board, named as the generator's options. */
  readonly RandomFields?: ComponentType;
  /** Set where the player steers one piece by keys and swipes. Otherwise the arrows move a cursor. */
  readonly steering?: {
    cell(board: Board): Cell;
    move(heading: Heading): M;
  };
  nameOf(symbol: string): string;
  /** A refusal's detail is a sentence for the player. */
  aim(board: Board, cell: Cell): Outcome<Aim<M>>;
  /** The cell to choose for this move. */
  cellFor(board: Board, move: M): Cell;
  /** `board` is the one before the move, here and in `motion`. */
  describe(board: Board, move: M): string;
  motion(board: Board, move: M): Motion;
}

export function sameCell(a: Cell, b: Cell | undefined): boolean {
  return a.row === b?.row && a.col === b.col;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
