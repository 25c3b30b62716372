/** From the ways of asking for a puzzle to the puzzle itself. */
import { type Board, widthOf } from '../engine/board';
import { isDate, utcDateOf } from '../engine/days';
import { largestMoveLimit, type ServedKind } from '../engine/kind';
import { accept, type Outcome, type Refusal, refuse } from '../engine/outcome';
import { type Puzzle, type PuzzleSpec, puzzleId } from '../engine/puzzle';
import { seededRandom } from '../engine/random';
import { parseBoard } from './board-text';

export type PuzzleRefusal = Refusal<'invalid-request' | 'invalid-board'>;

const SOURCES = ['board', 'seed', 'daily'] as const;

export function makePuzzle(kind: ServedKind, spec: PuzzleSpec, now: Date): Outcome<Puzzle, PuzzleRefusal> {
  const misuse = findMisuse(kind, spec);
  if (misuse) return refuse('invalid-request', misuse);
  const board = boardFor(kind, spec, now);
  if (!board.ok) return board;
  const moveLimit = spec.moveLimit ?? kind.moveLimit?.default ?? null;
  const largest = largestMoveLimit(kind, board.value);
  if (moveLimit !== null && largest !== null && moveLimit > largest) {
    const size = `${board.value.length} × ${widthOf(board.value)}`;
    return refuse('invalid-request', `moveLimit: a board of ${size} allows at most ${largest} moves`);
  }
  return accept({ id: puzzleId(kind.name, board.value, moveLimit), kind: kind.name, board: board.value, moveLimit });
}

function findMisuse(kind: ServedKind, spec: PuzzleSpec): string | undefined {
  const sources = SOURCES.filter((field) => spec[field] !== undefined);
  if (sources.length > 1) return `${sources.join(', ')}: give only one of these`;
  for (const option of ['rows', 'cols', ...kind.options] as const) {
    if (spec[option] === undefined) continue;
    if (!kind.options.includes(option)) return `${option}: ${kind.name} has no such option`;
    if (spec.seed === undefined) return `${option}: it needs a seed`;
  }
  if (spec.moveLimit === undefined || spec.moveLimit === null) return undefined;
  if (!kind.moveLimit) return `moveLimit: ${kind.name} has no move limit`;
  if (spec.daily !== undefined) return 'moveLimit: a daily puzzle sets its own';
  const inRange = Number.isInteger(spec.moveLimit) && spec.moveLimit >= 0 && spec.moveLimit <= kind.moveLimit.max;
  return inRange ? undefined : `moveLimit: it must be a whole number from 0 to ${kind.moveLimit.max}`;
}

function boardFor(kind: ServedKind, spec: PuzzleSpec, now: Date): Outcome<Board, PuzzleRefusal> {
  const { board, seed, daily } = spec;
  if (board !== undefined) return parseBoard(kind.format, typeof board === 'string' ? board : board.join('\n'));
  // The two prefixes keep any seed from giving away a daily board of the future.
  if (seed !== undefined) return kind.generate(seededRandom(`seed:${seed}`), spec);
  if (daily === undefined) return accept(kind.classic);

  const today = utcDateOf(now);
  const date = daily === true ? today : daily;
  if (!isDate(date)) return refuse('invalid-request', 'daily: it must be true or a real date as YYYY-MM-DD');
  if (date > today) return refuse('invalid-request', `daily: ${date} is in the future; today is ${today} in UTC`);
  return kind.generate(seededRandom(`daily:${date}`), {});
}
