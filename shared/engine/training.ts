/** Draws training puzzles for any kind that has a challenge. Levels 1 and 2 are small boards, and the rest are challenges. */
import { gradeOn, type Weekday } from './challenge';
import { challengeSourceOf, climb, drawForWeekday, type Effort, type Rated } from './grading';
import type { Kind, Setup } from './kind';
import { lookAheadScore, shortestBestLines, solveChance } from './lines';
import { costOf, type Position } from './positions';
import { pick, type Random } from './random';

export interface TrainingPuzzle extends Setup {
  /** The proven best score. */
  readonly target: number;
}

interface SmallLevel {
  readonly side: number;
  /** The bounds on the length of a shortest best line. */
  readonly minMoves: number;
  readonly maxMoves: number;
  /** How often a hasty player should reach the target. */
  readonly solveChance: number;
}

const SMALL_LEVELS: Readonly<Record<1 | 2, SmallLevel>> = {
  1: { side: 4, minMoves: 2, maxMoves: 5, solveChance: 0.6 },
  2: { side: 5, minMoves: 3, maxMoves: 7, solveChance: 0.3 },
};

/** Levels 3, 4 and 5 are drawn as the challenges of the easy, medium and hard days. */
const WEEKDAYS: Readonly<Record<number, readonly Weekday[]>> = { 3: [1, 2], 4: [3, 4, 5], 5: [6, 7] };

/** A longer climb would end on the same few small boards again and again. */
const SMALL_EFFORT: Effort = { usual: 4000, perBoard: 50 };

/** Throws if the kind has no challenge, or if there is no such level. */
export function drawTraining(kind: Kind, level: number, random: Random): TrainingPuzzle {
  if (level === 1 || level === 2) return drawSmall(kind, level, random);
  const weekdays = WEEKDAYS[level];
  if (!weekdays) throw new RangeError(`A level is a whole number from 1 to 5, not ${level}`);
  const { board, moveLimit, target } = drawForWeekday(kind, pick(random, weekdays), random);
  return { board, moveLimit, target };
}

function drawSmall(kind: Kind, level: 1 | 2, random: Random): TrainingPuzzle {
  const source = challengeSourceOf(kind);
  const candidate = (): Setup =>
    source.starter?.(random, level) ??
    cornerOf(source.candidate(random, { weekday: 1, grade: gradeOn(1) }), SMALL_LEVELS[level]);
  const drawn = climb(kind, random, SMALL_EFFORT, candidate, (setup, start) => rate(setup, start, level));
  if (!drawn) throw new Error(`No board of ${kind.title} met the conditions of level ${level}`);
  return drawn;
}

function cornerOf({ board, moveLimit }: Setup, { side, maxMoves }: SmallLevel): Setup {
  const rows = board.slice(-side).map((row) => row.slice(0, side));
  return { board: rows, moveLimit: moveLimit && Math.min(moveLimit, maxMoves - 2) };
}

/** A level's number is how many moves a player must look ahead. Undefined if the board does not meet the level. */
function rate(setup: Setup, start: Position, level: 1 | 2): Rated<TrainingPuzzle> | undefined {
  const wanted = SMALL_LEVELS[level];
  const target = start.best;
  if (lookAheadScore(start, level) < target || (level === 2 && lookAheadScore(start, 1) === target)) return undefined;
  const [line = []] = shortestBestLines(start, 1);
  if (line.length < wanted.minMoves || line.length > wanted.maxMoves) return undefined;
  const positions = [start, ...line.map(({ next }) => next)];
  if (!positions.some((position) => position.options.some((option) => costOf(position, option) > 0))) return undefined;
  // A beginner likes every move to earn something, and no move to be left over.
  const earning = line.filter(({ points }) => points > 0).length;
  const spare = (setup.moveLimit ?? line.length) - line.length;
  const offChance = Math.abs(solveChance(start) - wanted.solveChance);
  return { drawn: { ...setup, target }, merit: earning - 2 * spare - 4 * offChance };
}
