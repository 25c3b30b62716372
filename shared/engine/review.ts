/** Where a finished game lost its points, for any kind. */
import type { Board } from './board';
import type { Budget, Kind, Move, Setup, Solution, Step } from './kind';
import { CHALLENGE_POSITIONS, costOf, explore, type Position } from './positions';

export const MAX_REVIEW_MOVES = 200;

/** `best - score` is the sum of the costs, plus `left`. */
export interface Review {
  /** Whether every figure is proven. If not, they rest on the best lines found. */
  exact: boolean;
  best: number;
  score: number;
  /** What could still be earned when the game was finished. */
  left: number;
  moves: ReviewedMove[];
}

export interface ReviewedMove {
  move: Move;
  points: number;
  /** How far it lowered the best total that could still be reached. */
  cost: number;
  /** Null at no cost. */
  better: Move | null;
}

/** A move of the game, and the board after it. */
interface Turn extends Step {
  readonly move: Move;
}

/** The best that is known from one position of the game. */
interface Outlook {
  readonly score: number;
  readonly move: Move | undefined;
  readonly proven: boolean;
}

/** What is left of a budget. The deadline is on the clock of `performance.now`. */
interface Allowance {
  readonly work: number;
  readonly deadline: number;
}

const UNLIMITED: Allowance = { work: Infinity, deadline: Infinity };

/** This many positions take about 100 MB. */
const MOST_POSITIONS = 250_000;
/** Of the budget, for trying to visit every position. The solver has what is left. */
const EXPLORING_SHARE = 0.5;

/** The moves must be legal. `known` is the puzzle's stored best line. */
export function reviewGame(
  kind: Kind,
  puzzle: Setup,
  moves: readonly Move[],
  budget: Budget,
  known?: Solution,
): Review {
  const { work = Infinity, timeMs = Infinity } = budget;
  const began = performance.now();
  const turns = replay(kind, puzzle.board, moves);
  if (kind.alwaysProven) return summarise(turns, searchOutlooks(kind, puzzle, turns, UNLIMITED, known));

  const mostPositions = Math.min(MOST_POSITIONS, work * EXPLORING_SHARE);
  const hasTime = (): boolean => performance.now() - began < timeMs * EXPLORING_SHARE;
  const graph = explore(kind, puzzle, (count) => count < CHALLENGE_POSITIONS || (count < mostPositions && hasTime()));
  if (graph.start) return summarise(turns, readOutlooks(kind, graph.start, moves));
  const rest = { work: work - graph.work, deadline: began + timeMs };
  return summarise(turns, searchOutlooks(kind, puzzle, turns, rest, known));
}

function replay(kind: Kind, start: Board, moves: readonly Move[]): Turn[] {
  let board = start;
  return moves.map((move, index) => {
    const step = kind.apply(board, move);
    if (!step.ok) throw new Error(`Move ${index} of a reviewed game does not replay: ${step.refusal.detail}`);
    board = step.value.board;
    return { move, ...step.value };
  });
}

function readOutlooks(kind: Kind, start: Position, moves: readonly Move[]): Outlook[] {
  const positions = [start];
  for (const played of moves.map((move) => kind.formatMove(move))) {
    const option = positions.at(-1)?.options.find(({ move }) => kind.formatMove(move) === played);
    if (!option) throw new Error(`The move ${played} of a reviewed game is not among its position's moves`);
    positions.push(option.next);
  }
  return positions.map((position) => {
    const move = position.options.find((option) => costOf(position, option) === 0)?.move;
    return { score: position.best, move, proven: true };
  });
}

/** Shares the budget evenly among the positions that are not yet proven. One that it does not reach has no outlook. */
function searchOutlooks(
  kind: Kind,
  puzzle: Setup,
  turns: readonly Turn[],
  { work, deadline }: Allowance,
  known: Solution | undefined,
): (Outlook | undefined)[] {
  const boards = [puzzle.board, ...turns.map(({ board }) => board)];
  const outlooks: (Outlook | undefined)[] = [];

  /** A line also serves the later positions, for as long as the game follows it. */
  function offer(from: number, solution: Solution): void {
    let { score } = solution;
    for (let index = from; ; index++) {
      const move = solution.moves[index - from];
      if (solution.optimal || score > (outlooks[index]?.score ?? -1)) {
        outlooks[index] = { score, move, proven: solution.optimal };
      }
      const turn = turns[index];
      if (!turn || move === undefined || !isSameStep(kind, boards[index] ?? [], move, turn)) return;
      score -= turn.points;
    }
  }

  if (known) offer(0, known);
  // The last position goes first: without it, all that was left would count as the cost of one move.
  const order = [turns.length, ...turns.keys()];
  let workLeft = work;
  for (const [done, index] of order.entries()) {
    if (outlooks[index]?.proven) continue;
    const searches = order.length - done;
    const share = { work: Math.floor(workLeft / searches), timeMs: (deadline - performance.now()) / searches };
    if (share.timeMs <= 0) break;
    if (share.work < Infinity) workLeft -= share.work;
    const movesLeft = puzzle.moveLimit === null ? null : puzzle.moveLimit - index;
    offer(index, kind.solve(boards[index] ?? [], movesLeft, asBudget(share)));
  }
  return outlooks;
}

function asBudget({ work, timeMs }: { work: number; timeMs: number }): Budget {
  return { work: work < Infinity ? Math.max(0, work) : undefined, timeMs: timeMs < Infinity ? timeMs : undefined };
}

/** Two moves may do the same, as the two ends of one triple do. */
function isSameStep(kind: Kind, board: Board, move: Move, played: Step): boolean {
  const step = kind.apply(board, move);
  return step.ok && step.value.points === played.points && step.value.board.join() === played.board.join();
}

/** Works back from the end, since the game's own moves are a line too, and may beat what a search found. */
function summarise(turns: readonly Turn[], outlooks: readonly (Outlook | undefined)[]): Review {
  const left = outlooks[turns.length]?.score ?? 0;
  const moves: ReviewedMove[] = [];
  let best = left;
  for (const [index, { move, points }] of [...turns.entries()].reverse()) {
    const outlook = outlooks[index];
    const cost = Math.max(0, (outlook?.score ?? 0) - points - best);
    moves.unshift({ move, points, cost, better: cost > 0 ? (outlook?.move ?? null) : null });
    best += points + cost;
  }
  // A move at no cost carries a proof on to the next position.
  const exact =
    Boolean(outlooks[0]?.proven) && moves.every(({ cost }, index) => cost === 0 || outlooks[index + 1]?.proven);
  return { exact, best, score: turns.reduce((sum, { points }) => sum + points, 0), left, moves };
}
