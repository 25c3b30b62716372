import type { ComponentType } from 'preact';
import type { Board, Cell } from '../../shared/engine/board';
import type { Motion } from '../../shared/engine/coach';
import { type GameState, movesLeft } from '../../shared/engine/game';
import type { Move, Rules } from '../../shared/engine/kind';
import type { Outcome } from '../../shared/engine/outcome';
import { t } from '../language';

export type Direction = 'up' | 'down' | 'left' | 'right';

/** What choosing a cell would do. */
export interface Aim<M extends Move = Move> {
  readonly move: M;
  readonly cells: readonly Cell[];
  readonly points: number;
}

/** Why a cell with several lines takes the one that it does. */
export interface Choice {
  /** A sentence for the player. */
  readonly reason: string;
  /** The partners in the lines that it does not take. */
  readonly passedOver: readonly Cell[];
}

/** A move or two that teach one idea, on a board made for them. */
export interface LessonPlan<M extends Move = Move> {
  /** A browser remembers by this id that a player has had the lesson. */
  readonly id: string;
  /** The lesson comes before the player's first board that has one of these symbols. */
  readonly about: string;
  readonly board: Board;
  readonly moveLimit?: number;
  readonly moves: readonly M[];
  words(): string;
}

/** All that the page needs of a kind, beside its rules. No screen names a kind. */
export interface KindView<M extends Move = Move> {
  readonly rules: Rules<M>;
  tagline(): string;
  /** One sentence under a fresh board. */
  prompt(): string;
  /** A 3 × 3 board that stands for the kind on home. Its pieces are also the confetti. */
  readonly emblem: Board;
  /** Drawn in SVG, in a square from 0 to 100. The board behind it is dark in both themes. */
  readonly Piece: ComponentType<{ symbol: string }>;
  /** Drawn above the pieces of a board in play, with 100 units to a cell. `shown` is the cell whose move is in preview. */
  readonly Marks?: ComponentType<{ board: Board; shown?: Cell }>;
  readonly Guide: ComponentType<{ board: Board }>;
  /** In the order in which they are taught. A kind needs none. */
  lessons?(): readonly LessonPlan<M>[] | undefined;
  /** For the form in which a player types a board: how to write one, and what `format.findFlaw` has found. */
  readonly typing?: { help(): string; flaw(): string };
  /** Form fields for a random board, named as the generator's options. */
  readonly RandomFields?: ComponentType;
  /** The generator's own options, which a link may carry as text. */
  readonly linkOptions?: readonly string[];
  /** Set where the player steers one piece by keys and swipes. The page then draws that piece's route. Otherwise the arrows move a cursor. */
  readonly steering?: {
    cell(board: Board): Cell;
    move(direction: Direction): M;
    /** The direction of a letter key, for a kind that can also be steered by letters. */
    directionFor(key: string): Direction | undefined;
  };
  /** What a screen reader calls a piece. */
  nameOf(symbol: string): string;
  /** What choosing the cell would do. A refusal's detail is a sentence for the player. */
  aim(board: Board, cell: Cell): Outcome<Aim<M>>;
  /** Undefined where the cell has one line or none. */
  explainChoice?(board: Board, cell: Cell): Choice | undefined;
  /** The cell to choose for this move. */
  cellFor(board: Board, move: M): Cell;
  /** Shown under the board, and announced by a screen reader. `board` is the one before the move. */
  describe(board: Board, move: M): string;
  /** Animates a move, and lets the coach follow a piece. */
  motion(board: Board, move: M): Motion;
}

export function sameCell(a: Cell, b: Cell | undefined): boolean {
  return a.row === b?.row && a.col === b.col;
}

/** What a move added to the score. On the page, the word "points" is kept for what a try earns out of 100. */
export function describeMove(view: KindView, before: GameState, move: Move, gain: number): string {
  return `${view.describe(before.board, move)}${gain > 0 ? `: +${gain}` : ''}.`;
}

/** Describes a move that is still to be made. Rows and columns count from 1, as a screen reader counts those of a grid. */
export function describeComing(view: KindView, { board }: GameState, move: Move): string {
  const { row, col } = view.cellFor(board, move);
  const what = view.describe(board, move);
  return view.steering
    ? `${what}.`
    : t('Row {row}, column {column}: {move}.', { move: what, row: row + 1, column: col + 1 });
}

export function describeScore(state: GameState): string {
  const [score, left] = [state.score, movesLeft(state)];
  if (left === null) return t('Score {score}.', { score });
  return t('Score {score}, {left, plural, one {# move} other {# moves}} left.', { score, left });
}
