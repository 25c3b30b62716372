/** The coach of a challenge's or a training puzzle's board: whether the target is still in reach, why not, and what to play. */
import { type Board, type Cell, widthOf } from './board';
import type { Kind, Move, Rules, Setup } from './kind';
import { shortestBestLines } from './lines';
import { costOf, exploreSmall, type Position } from './positions';

export interface Advice {
  /** The highest score that the game can still end with. */
  readonly reachable: number;
  /** The index of the move that put the target out of reach. Undefined while the target is in reach. */
  readonly mistake?: number;
  /** A shortest way on to the score that is reachable. */
  readonly line: readonly Move[];
}

/** The best that can be done from the position before a mistake: without the mistake, and beginning with it. */
export interface Alternatives {
  readonly best: readonly (readonly Move[])[];
  readonly own: readonly (readonly Move[])[];
}

/** How many lines of each sort are compared in order to explain a mistake. */
const LINES_COMPARED = 12;

/** Throws if the board is larger than a challenge's, or if a move is not legal. */
export function advise(kind: Kind, setup: Setup, moves: readonly Move[]): Advice {
  const { start, end, costs } = walk(kind, setup, moves);
  const mistake = costs.findIndex((cost) => cost > 0);
  const reachable = costs.reduce((score, cost) => score - cost, start.best);
  return { reachable, mistake: mistake < 0 ? undefined : mistake, line: bestLines(end, 1)[0] ?? [] };
}

/** `mistake` is the move that was made after `before`. */
export function listAlternatives(kind: Kind, setup: Setup, before: readonly Move[], mistake: Move): Alternatives {
  const own = bestLines(walk(kind, setup, [...before, mistake]).end, LINES_COMPARED);
  return { best: bestLines(walk(kind, setup, before).end, LINES_COMPARED), own: own.map((line) => [mistake, ...line]) };
}

function bestLines(position: Position, count: number): Move[][] {
  return shortestBestLines(position, count).map((line) => line.map(({ move }) => move));
}

function walk(kind: Kind, setup: Setup, moves: readonly Move[]): { start: Position; end: Position; costs: number[] } {
  const { start } = exploreSmall(kind, setup);
  if (!start) throw new Error('The board has too many positions for the coach');
  let end = start;
  const costs = moves.map((played) => {
    const option = end.options.find(({ move }) => kind.formatMove(move) === kind.formatMove(played));
    if (!option) throw new Error(`The move ${kind.formatMove(played)} is not legal`);
    const cost = costOf(end, option);
    end = option.next;
    return cost;
  });
  return { start, end, costs };
}

/** What a move does to the pieces. */
export interface Motion {
  /** The cells, on the board before the move, whose pieces are taken. */
  readonly gone: readonly Cell[];
  /** Where the piece that is now in this cell came from, if it moved. */
  origin(cell: Cell): Cell | undefined;
}

/** A kind's rules, with what it takes to follow a piece from move to move. */
export interface Tracker {
  readonly rules: Rules;
  motion(board: Board, move: Move): Motion;
}

/** One position of a line. A piece is known by the number of the cell in which it began, counted row by row. */
export interface Frame {
  readonly board: Board;
  /** What the line has earned so far. */
  readonly earned: number;
  /** The piece in each cell, row by row. Undefined where a piece was taken and none has come. */
  readonly pieces: readonly (number | undefined)[];
  /** The next move, and the pieces that it takes. The last frame has neither. */
  readonly move?: Move;
  readonly takes: readonly number[];
}

export function cellAt(board: Board, index: number): Cell {
  return { row: Math.floor(index / widthOf(board)), col: index % widthOf(board) };
}

/** The positions of a line, from the board as it stands to the board after the last move. */
export function framesOf({ rules, motion }: Tracker, start: Board, line: readonly Move[]): Frame[] {
  const indexOf = ({ row, col }: Cell): number => row * widthOf(start) + col;
  let frame: Frame = { board: start, earned: 0, pieces: [...start.join('')].map((_, index) => index), takes: [] };
  const frames = line.map((move) => {
    const before = frame;
    const step = rules.apply(before.board, move);
    if (!step.ok) throw new Error(`The move ${rules.formatMove(move)} is not legal`);
    const { gone, origin } = motion(before.board, move);
    const takes = gone.flatMap((cell) => before.pieces[indexOf(cell)] ?? []);
    const left = before.pieces.map((piece) => (piece === undefined || takes.includes(piece) ? undefined : piece));
    const pieces = left.map((_, index) => left[indexOf(origin(cellAt(start, index)) ?? cellAt(start, index))]);
    frame = { board: step.value.board, earned: before.earned + step.value.points, pieces, takes: [] };
    return { ...before, move, takes };
  });
  return [...frames, frame];
}

/** Why a move was a mistake: a best line beside the best that can follow the move, and the pieces in which they differ. */
export interface Explanation {
  readonly best: readonly Frame[];
  readonly own: readonly Frame[];
  /** The pieces that the best line takes, and that the player's line leaves. */
  readonly lost: readonly number[];
  /** The pieces that only the player's line takes. They are worth less than the lost ones. */
  readonly gained: readonly number[];
}

/** Chooses the two lines that differ in the fewest pieces, because that difference is the easiest to see. */
export function explainMistake(tracker: Tracker, board: Board, lines: Alternatives): Explanation {
  const takenBy = (frames: readonly Frame[]): number[] => frames.flatMap(({ takes }) => takes);
  const onlyIn = (a: readonly Frame[], b: readonly Frame[]): number[] =>
    takenBy(a).filter((piece) => !takenBy(b).includes(piece));
  const owns = lines.own.map((line) => framesOf(tracker, board, line));
  const pairs = lines.best
    .map((line) => framesOf(tracker, board, line))
    .flatMap((best) => owns.map((own) => ({ best, own, lost: onlyIn(best, own), gained: onlyIn(own, best) })));
  const size = ({ lost, gained }: Explanation): number => lost.length + gained.length;
  return pairs.reduce((simplest, pair) => (size(pair) < size(simplest) ? pair : simplest));
}

/**
 * What the mistake does to a move of the best line.
 * - `used-up`: the mistake takes one of that move's pieces.
 * - `spoilt`: that move can be made before the mistake, and never after it.
 * - `never-forms`: that move becomes possible in the best line, and never in the player's.
 * - `too-costly`: that move is still possible at some point, but the player's best line does not make it.
 */
export type Cause = 'used-up' | 'spoilt' | 'never-forms' | 'too-costly';

/** The causes that are easier to see come first. */
const CAUSES: readonly Cause[] = ['spoilt', 'used-up', 'never-forms', 'too-costly'];

/** Of the moves that take a lost piece, the one whose loss is the easiest to see, with the pieces that it takes. */
export function findKeyMove(
  tracker: Tracker,
  { best, own, lost }: Explanation,
): { pieces: readonly number[]; cause: Cause } | undefined {
  const offers = own.map(({ board, pieces }) =>
    tracker.rules
      .legalMoves(board)
      .map((move) => tracker.motion(board, move).gone.map(({ row, col }) => pieces[row * widthOf(board) + col])),
  );
  function causeOf(pieces: readonly number[]): Cause {
    if (own[0]?.takes.some((piece) => pieces.includes(piece))) return 'used-up';
    const [before, ...after] = offers.map((moves) =>
      moves.some((takes) => pieces.every((piece) => takes.includes(piece))),
    );
    return after.includes(true) ? 'too-costly' : before ? 'spoilt' : 'never-forms';
  }
  return best
    .filter(({ takes }) => takes.some((piece) => lost.includes(piece)))
    .map(({ takes }) => ({ pieces: takes, cause: causeOf(takes) }))
    .sort((a, b) => CAUSES.indexOf(a.cause) - CAUSES.indexOf(b.cause))[0];
}

/** A rectangle of cells. Both corners belong to it. */
export interface Area {
  readonly from: Cell;
  readonly to: Cell;
}

/** The first step of a hint: an area around the next pieces that the line takes, too wide to show the move itself. */
export function hintArea(tracker: Tracker, board: Board, line: readonly Move[]): Area | undefined {
  const next = framesOf(tracker, board, line).find(({ takes }) => takes.length > 0);
  const cells = next?.takes.map((piece) => cellAt(board, piece));
  if (!cells) return undefined;
  const span = (axis: keyof Cell, size: number): [number, number] => {
    const along = cells.map((cell) => cell[axis]);
    const [first, last] = [Math.min(...along), Math.max(...along)];
    if (first < last || size === 1) return [first, last];
    return first < size / 2 ? [first, first + 1] : [first - 1, first];
  };
  const [[top, bottom], [left, right]] = [span('row', board.length), span('col', widthOf(board))];
  return { from: { row: top, col: left }, to: { row: bottom, col: right } };
}
