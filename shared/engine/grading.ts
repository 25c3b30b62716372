/**
 * Draws a day's challenge for any kind. The grade is a condition that a board must meet. Among the boards that meet it,
 * hill climbing looks for the one that makes the best puzzle, as `meritOf` rates it.
 */
import { type Cell, EMPTY, setSymbol, symbolAt, widthOf } from './board';
import { type Grade, gradeOn, type Weekday, weekdayOf } from './challenge';
import type { ChallengeSource, Kind, Move, Setup } from './kind';
import {
  bestOptions,
  distinct,
  foldPositions,
  lookAheadScore,
  richestRun,
  shortestBestLines,
  solveChance,
  tempting,
} from './lines';
import { costOf, exploreSmall, type Option, type Position } from './positions';
import type { Random } from './random';

export { type Grade, gradeOf } from './challenge';

export interface DrawnChallenge<M extends Move = Move> extends Setup {
  readonly grade: Grade;
  readonly target: number;
  /** One of the shortest lines that reach the target. */
  readonly moves: M[];
}

const MIN_MOVES = 6;
const MAX_MOVES = 14;
/** Up to this many moves, a longer best line makes a better puzzle, because a short one leaves most of the board unused. */
const FULL_LINE = 9;

/** A player who always takes the richest move should earn about this share of the target, or they will not come back. */
const FAIR_SHARE: Readonly<Record<Grade, number>> = { easy: 0.85, medium: 0.8, hard: 0.75 };

/** The work that a draw spends. It is counted in positions, not in time, so that a slow machine draws as good a board. */
export interface Effort {
  readonly usual: number;
  /** Making and judging a board takes about as long as visiting this many positions. */
  readonly perBoard: number;
}

const CHALLENGE_EFFORT: Effort = { usual: 200_000, perBoard: 400 };
/** A draw that has found no board by now fails. Even on hard days, about 14 candidates meet the grade in this much work. */
const MAX_WORK = 750_000;

/** A board that meets the conditions of a draw. A higher merit makes a better puzzle. */
export interface Rated<Drawn extends Setup> {
  readonly drawn: Drawn;
  readonly merit: number;
}

/** Throws if the kind has no challenge, or if none of its candidates meets the grade. */
export function drawChallenge<M extends Move>(kind: Kind<M>, date: string, random: Random): DrawnChallenge<M> {
  return drawForWeekday(kind, weekdayOf(date), random);
}

export function drawForWeekday<M extends Move>(kind: Kind<M>, weekday: Weekday, random: Random): DrawnChallenge<M> {
  const source = challengeSourceOf(kind);
  const grade = gradeOn(weekday);
  const candidate = (): Setup => source.candidate(random, { weekday, grade });
  const drawn = climb(kind, random, CHALLENGE_EFFORT, candidate, (setup, start) => judge(setup, start, grade, source));
  if (!drawn) throw new Error(`No board of ${kind.title} met the grade ${grade}`);
  return drawn;
}

export function challengeSourceOf<M extends Move>(kind: Kind<M>): ChallengeSource<M> {
  if (!kind.challenge) throw new Error(`${kind.title} has no challenge`);
  return kind.challenge;
}

/** Takes candidates until `rate` accepts one, and then keeps each swap of two cells that makes it no worse a puzzle. */
export function climb<M extends Move, Drawn extends Setup>(
  kind: Kind<M>,
  random: Random,
  effort: Effort,
  candidate: () => Setup,
  rate: (setup: Setup, start: Position<M>) => Rated<Drawn> | undefined,
): Drawn | undefined {
  let chosen: Rated<Drawn> | undefined;
  for (let work = 0; work < (chosen ? effort.usual : MAX_WORK); work += effort.perBoard) {
    const setup = chosen ? swapTwoCells(chosen.drawn, random) : candidate();
    if (kind.format.findFlaw?.(setup.board)) continue;
    const graph = exploreSmall(kind, setup);
    const rated = graph.start && rate(setup, graph.start);
    work += graph.work;
    if (rated && rated.merit >= (chosen?.merit ?? -Infinity)) chosen = rated;
  }
  return chosen?.drawn;
}

function swapTwoCells({ board, moveLimit }: Setup, random: Random): Setup {
  const pickCell = (): Cell => ({ row: random(board.length), col: random(widthOf(board)) });
  const [a, b] = [pickCell(), pickCell()];
  const rows = [...board];
  setSymbol(rows, a.row, a.col, symbolAt(board, b.row, b.col) ?? EMPTY);
  setSymbol(rows, b.row, b.col, symbolAt(board, a.row, a.col) ?? EMPTY);
  return { board: rows, moveLimit };
}

/** Returns the board as a challenge with its merit, or undefined if it cannot be a challenge of this grade. */
function judge<M extends Move>(
  setup: Setup,
  start: Position<M>,
  grade: Grade,
  source: ChallengeSource<M>,
): Rated<DrawnChallenge<M>> | undefined {
  if (!meetsGrade(start, grade) || source.isHardEnough?.(setup, grade, start.best) === false) return undefined;
  const [line = []] = shortestBestLines(start, 1);
  if (line.length < MIN_MOVES || line.length > MAX_MOVES) return undefined;
  const drawn = { ...setup, grade, target: start.best, moves: line.map(({ move }) => move) };
  return { drawn, merit: meritOf(start, line, grade, source.solveChance?.[grade]) };
}

function meetsGrade(start: Position, grade: Grade): boolean {
  const reaches = (depth: number): boolean => lookAheadScore(start, depth) === start.best;
  if (10 * lookAheadScore(start, 1) >= 9 * start.best) return false;
  if (grade === 'easy') return reaches(3);
  return !reaches(2) && (grade === 'medium' || !reaches(3));
}

/** Rates a board as a puzzle: higher is better. One unit is worth one move at which the player has a real choice. */
function meritOf(start: Position, line: readonly Option[], grade: Grade, wantedChance: number | undefined): number {
  const positions = [start, ...line.slice(0, -1).map(({ next }) => next)];
  const choices = positions.reduce((sum, position) => sum + choiceAt(position), 0);
  const temptingStart = tempting(start, 1).every((option) => costOf(start, option) > 0) ? 3 : 0;
  const lateTraps = 2 * Math.min(countLateTraps(start), grade === 'easy' ? 1 : 2);
  const length = Math.min(line.length, FULL_LINE);
  const manyLines = Math.log2(countBestLines(start)) / 2;
  const harshOnGreed = 20 * Math.max(0, FAIR_SHARE[grade] - lookAheadScore(start, 1) / start.best);
  const playsAsHard = grade === 'medium' && lookAheadScore(start, 3) < start.best ? 2 : 0;
  const offChance = wantedChance ? 2 * Math.abs(Math.log2(solveChance(start) / wantedChance)) : 0;
  return choices + temptingStart + lateTraps + length - manyLines - harshOnGreed - playsAsHard - offChance;
}

/** Rates the choice at a position: 0 if no move is wrong, and up to 1 if one is wrong among four or more. */
function choiceAt(position: Position): number {
  const options = distinct(position.options);
  return options.some((option) => costOf(position, option) > 0) ? Math.min(options.length, 4) / 4 : 0;
}

/**
 * Counts how often a best line must turn down the richest move, from the third move on. In the first two moves a person
 * cannot foresee why a move is wrong. Later they can, and seeing it is what makes the puzzle satisfying.
 */
function countLateTraps(start: Position): number {
  const traps = (from: Position): number =>
    foldPositions<number>(from, (position, trapsFrom) => {
      const richest = richestRun(position, 1);
      const counts = bestOptions(position).map(({ points, next }) => Number(points < richest) + trapsFrom(next));
      return position.best === 0 ? 0 : Math.min(...counts);
    });
  const afterTwoMoves = bestOptions(start).flatMap(({ next }) => bestOptions(next));
  return Math.min(...afterTwoMoves.map(({ next }) => traps(next)));
}

function countBestLines(start: Position): number {
  return foldPositions<number>(start, (position, linesFrom) =>
    position.best === 0 ? 1 : bestOptions(position).reduce((sum, { next }) => sum + linesFrom(next), 0),
  );
}
