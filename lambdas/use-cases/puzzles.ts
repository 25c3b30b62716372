import type { KindFacts } from '../../shared/api/types';
import { MAX_SIDE } from '../../shared/engine/board';
import type { Kind } from '../../shared/engine/kind';
import { findKind } from '../../shared/engine/kind';
import { accept, refuse } from '../../shared/engine/outcome';
import { makePuzzle, type Puzzle, type PuzzleSpec } from '../../shared/engine/puzzle';
import type { Context, Result } from '../context';

export async function createPuzzle({ kinds, store, now }: Context, spec: PuzzleSpec): Promise<Result<Puzzle>> {
  const puzzle = makePuzzle(findKind(kinds, spec.kind), spec, now());
  if (puzzle.ok) await store.puzzles.ensure(puzzle.value);
  return puzzle;
}

export async function loadPuzzle({ store }: Context, id: string): Promise<Result<Puzzle>> {
  const puzzle = await store.puzzles.get(id);
  return puzzle ? accept(puzzle) : refuse('not-found', 'There is no puzzle with this id');
}

export function describeKind({ name, title, classic, moveLimit, format, facts }: Kind): KindFacts {
  const limits = { maxRows: format.size?.rows ?? MAX_SIDE, maxCols: format.size?.cols ?? MAX_SIDE, moveLimit };
  return { kind: name, title, classic, limits, ...facts };
}
