import { openApiDocument } from '../../../shared/api/openapi';
import type { KindFacts } from '../../../shared/api/types';
import { findKind, type ServedKind } from '../../../shared/engine/kind';
import { accept, mapOutcome, refuse } from '../../../shared/engine/outcome';
import type { Puzzle, PuzzleSpec } from '../../../shared/engine/puzzle';
import { sizeLimits } from '../../../shared/text/board-text';
import { makePuzzle } from '../../../shared/text/puzzle-spec';
import type { Context, Operation, Result } from '../context';

export const createPuzzle: Operation<'createPuzzle'> = async (context, { body }) =>
  mapOutcome(await storePuzzle(context, body), (puzzle) => ({ puzzle }));

export const getPuzzle: Operation<'getPuzzle'> = async (context, { id }) =>
  mapOutcome(await loadPuzzle(context, id), (puzzle) => ({ puzzle }));

export const getKinds: Operation<'getKinds'> = async ({ kinds }) => accept({ kinds: kinds.map(factsOf) });

export const getOpenApi: Operation<'getOpenApi'> = async ({ kinds }) => accept(openApiDocument(kinds));

export async function storePuzzle({ kinds, store, now }: Context, spec: PuzzleSpec): Promise<Result<Puzzle>> {
  const kind = findKind(kinds, spec.kind);
  // The route's schema accepts the options of every kind, so another kind's option is refused here.
  const foreign = kinds.flatMap(({ options }) => options).find((name) => name in spec && !kind.options.includes(name));
  if (foreign) return refuse('invalid-request', `${foreign}: ${kind.name} has no such option`);
  const puzzle = makePuzzle(kind, spec, now());
  if (puzzle.ok) await store.puzzles.ensure(puzzle.value);
  return puzzle;
}

export async function loadPuzzle({ store }: Context, id: string): Promise<Result<Puzzle>> {
  const puzzle = await store.puzzles.get(id);
  return puzzle ? accept(puzzle) : refuse('not-found', 'There is no puzzle with this id');
}

function factsOf({ name, title, classic, moveLimit, format, facts }: ServedKind): KindFacts {
  const { maxRows, maxCols } = sizeLimits(format);
  const limits = { maxRows, maxCols, moveLimit };
  return { kind: name, title, classic, limits, ...facts };
}
