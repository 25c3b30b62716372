/** What can be read from a puzzle's graph of positions: its best lines, and how simulated players fare on it. */
import type { Move } from './kind';
import { costOf, type Option, type Position } from './positions';

/** The score of a player who always begins a richest run of `depth` moves, with every tie broken in its favour. */
export function lookAheadScore(start: Position, depth: number): number {
  return foldPositions<number>(start, (position, scoreFrom) =>
    Math.max(0, ...tempting(position, depth).map(({ points, next }) => points + scoreFrom(next))),
  );
}

/** The moves that begin a richest run of `depth` moves. */
export function tempting({ options }: Position, depth: number): Option[] {
  const runs = options.map(({ points, next }) => points + richestRun(next, depth - 1));
  const richest = Math.max(...runs);
  return options.filter((_, index) => runs[index] === richest);
}

export function richestRun({ options }: Position, depth: number): number {
  if (depth === 0) return 0;
  return options.reduce((most, { points, next }) => Math.max(most, points + richestRun(next, depth - 1)), 0);
}

/** Up to `count` lines that earn the position's best, the shortest first. There is always one, which may have no move. */
export function shortestBestLines<M extends Move>(start: Position<M>, count: number): Option<M>[][] {
  return foldPositions<Option<M>[][], M>(start, (position, linesFrom) => {
    const lines = bestOptions(position).flatMap((option) => linesFrom(option.next).map((line) => [option, ...line]));
    return lines.length > 0 ? lines.sort((a, b) => a.length - b.length).slice(0, count) : [[]];
  });
}

/** The moves that keep the best score in reach. There are none once nothing is left to earn. */
export function bestOptions<M extends Move>(position: Position<M>): Option<M>[] {
  return position.best === 0 ? [] : distinct(position.options.filter((option) => costOf(position, option) === 0));
}

/** Drops each move that has the same effect as an earlier one, as the two ends of one triple do. */
export function distinct<M extends Move>(options: readonly Option<M>[]): Option<M>[] {
  return options.filter(
    (option, index) =>
      options.findIndex(({ next, points }) => next === option.next && points === option.points) === index,
  );
}

/** How often a hasty player reaches the target: one who looks two moves ahead half of the time, and otherwise guesses. */
export function solveChance(start: Position): number {
  return foldPositions<number>(start, (position, chanceFrom) => {
    const among = (options: readonly Option[]): number =>
      options.reduce((sum, option) => sum + (costOf(position, option) === 0 ? chanceFrom(option.next) : 0), 0) /
      options.length;
    return position.best === 0 ? 1 : (among(tempting(position, 2)) + among(position.options)) / 2;
  });
}

/** Memoised recursion over the graph: computes the start's value from the values of later positions, each only once. */
export function foldPositions<Value, M extends Move = Move>(
  start: Position<M>,
  valueAt: (position: Position<M>, later: (position: Position<M>) => Value) => Value,
): Value {
  const values = new Map<Position<M>, Value>();
  function remembered(position: Position<M>): Value {
    const value = values.get(position) ?? valueAt(position, remembered);
    values.set(position, value);
    return value;
  }
  return remembered(start);
}
