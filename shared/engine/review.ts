/** Where a finished game lost its points, for any kind. */
import { type Board, widthOf } from './board';
import { REVIEW_BUDGET } from './budgets';
import type { Budget, Kind, Move, Rules, Setup, Solution, Step } from './kind';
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
  /** How far the move lowered the best total that could still be reached. */
  cost: number;
  /** A move that would have cost nothing, or null if this one cost nothing. */
  better: Move | null;
  /** Set if the budget did not reach the position before this move. Its cost of 0 then says nothing. */
  unsearched?: true;
}

/** A review, and a line from the start that earns the review's `best`. */
export interface Analysis {
  readonly review: Review;
  readonly bestLine: Move[];
}

/** A move of the game, and the board after it. */
interface Turn extends Step {
  readonly move: Move;
}

/** The best that is known from one position of the game. */
interface Outlook {
  readonly score: number;
  readonly line: readonly Move[];
  readonly proven: boolean;
}

/** A review visits at most this many positions, which take about 100 MB. */
const MOST_POSITIONS = 250_000;
/** The share of the work spent on trying to visit every position. If that fails, the solver gets the rest. */
const EXPLORING_SHARE = 0.5;
/** Two searches with less work than this for each cell differ more by chance than by the move between them. */
const LEAST_WORK_PER_CELL = 100;

export function reviewGame(...game: Parameters<typeof analyseGame>): Review {
  return analyseGame(...game).review;
}

/**
 * Reviews a game, whose moves must be legal. `known` is the puzzle's stored best line. Only the budget's work limits a
 * review, and never its time, so that the same moves get the same review however busy the machine is.
 */
export function analyseGame(
  kind: Kind,
  puzzle: Setup,
  moves: readonly Move[],
  { work = REVIEW_BUDGET.work }: Budget,
  known?: Solution,
): Analysis {
  const turns = replay(kind, puzzle.board, moves);
  if (kind.alwaysProven) return summarise(turns, searchOutlooks(kind, puzzle, turns, undefined, known));

  const mostPositions = Math.max(CHALLENGE_POSITIONS, Math.min(MOST_POSITIONS, work * EXPLORING_SHARE));
  const graph = explore(kind, puzzle, (count) => count < mostPositions);
  if (graph.start) return summarise(turns, readOutlooks(kind, graph.start, moves));
  return summarise(turns, searchOutlooks(kind, puzzle, turns, Math.max(0, work - graph.work), known));
}

function replay(kind: Rules, start: Board, moves: readonly Move[]): Turn[] {
  let board = start;
  return moves.map((move, index) => {
    const step = kind.apply(board, move);
    if (!step.ok) throw new Error(`Move ${index} of a reviewed game does not replay: ${step.refusal.detail}`);
    board = step.value.board;
    return { move, ...step.value };
  });
}

function readOutlooks(kind: Rules, start: Position, moves: readonly Move[]): Outlook[] {
  const positions = [start];
  for (const played of moves.map((move) => kind.formatMove(move))) {
    const option = positions.at(-1)?.options.find(({ move }) => kind.formatMove(move) === played);
    if (!option) throw new Error(`The move ${played} of a reviewed game is not among its position's moves`);
    positions.push(option.next);
  }
  return positions.map((position) => ({ score: position.best, line: bestLineFrom(position), proven: true }));
}

function bestLineFrom(position: Position): Move[] {
  const option = position.options.find((option) => costOf(position, option) === 0);
  return option ? [option.move, ...bestLineFrom(option.next)] : [];
}

/**
 * Shares `work` evenly among as many positions as it can search properly, from the end of the game backwards. The others
 * have no outlook. Without `work`, every position is solved.
 */
function searchOutlooks(
  kind: Kind,
  puzzle: Setup,
  turns: readonly Turn[],
  work?: number,
  known?: Solution,
): (Outlook | undefined)[] {
  const boards = [puzzle.board, ...turns.map(({ board }) => board)];
  const outlooks: (Outlook | undefined)[] = [];

  /** A line also serves the later positions, for as long as the game follows it. */
  function offer(from: number, solution: Solution): void {
    let { score } = solution;
    for (let index = from; ; index++) {
      const line = solution.moves.slice(index - from);
      const [move] = line;
      if (solution.optimal || score > (outlooks[index]?.score ?? -1)) {
        outlooks[index] = { score, line, proven: solution.optimal };
      }
      const turn = turns[index];
      if (!turn || move === undefined || !isSameStep(kind, boards[index] ?? [], move, turn)) return;
      score -= turn.points;
    }
  }

  if (known) offer(0, known);
  const leastWork = LEAST_WORK_PER_CELL * puzzle.board.length * widthOf(puzzle.board);
  // The last position is always searched: without it, all that was left would count as the cost of one move.
  const searched = [...boards.keys()].slice(-Math.max(1, Math.floor((work ?? Infinity) / leastWork)));
  const budget = work === undefined ? {} : { work: Math.floor(work / searched.length) };
  for (const index of searched) {
    if (outlooks[index]?.proven) continue;
    const movesLeft = puzzle.moveLimit === null ? null : puzzle.moveLimit - index;
    offer(index, kind.solve(boards[index] ?? [], movesLeft, budget));
  }
  return outlooks;
}

/** Two moves may do the same, as the two ends of one triple do. */
function isSameStep(kind: Rules, board: Board, move: Move, played: Step): boolean {
  const step = kind.apply(board, move);
  return step.ok && step.value.points === played.points && step.value.board.join() === played.board.join();
}

/** Works back from the end, since the game's own moves are a line too, and may beat what a search found. */
function summarise(turns: readonly Turn[], outlooks: readonly (Outlook | undefined)[]): Analysis {
  const left = outlooks[turns.length]?.score ?? 0;
  const moves: ReviewedMove[] = [];
  let best = left;
  let bestLine = [...(outlooks[turns.length]?.line ?? [])];
  for (const [index, { move, points }] of [...turns.entries()].reverse()) {
    const outlook = outlooks[index];
    const cost = Math.max(0, (outlook?.score ?? 0) - points - best);
    const better = cost > 0 ? (outlook?.line[0] ?? null) : null;
    moves.unshift({ move, points, cost, better, ...(!outlook && { unsearched: true }) });
    best += points + cost;
    bestLine = outlook && cost > 0 ? [...outlook.line] : [move, ...bestLine];
  }
  // After a move that costs nothing, the next position's best is proven if this position's is.
  const exact =
    Boolean(outlooks[0]?.proven) && moves.every(({ cost }, index) => cost === 0 || outlooks[index + 1]?.proven);
  const score = turns.reduce((sum, { points }) => sum + points, 0);
  return { review: { exact, best, score, left, moves }, bestLine };
}
