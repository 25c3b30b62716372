import { finishSchema, puzzleIdSchema, puzzleSpecSchema, undoSchema, validate } from '../../shared/api/requests';
import type { RouteOf } from '../../shared/api/routes';
import { accept, mapOutcome } from '../../shared/engine/outcome';
import type { Puzzle } from '../../shared/engine/puzzle';
import type { Context, Result } from '../context';
import type { Operations } from '../http/handler';
import { finish } from '../use-cases/finish';
import { createGame, loadGame, viewOf } from '../use-cases/games';
import { makeMoves, undo } from '../use-cases/moves';
import { createPuzzle, loadPuzzle } from '../use-cases/puzzles';

export const playService: Operations<RouteOf<'play'>> = {
  async createPuzzle(context, { body }) {
    return mapOutcome(await puzzleBySpec(context, body), (puzzle) => ({ puzzle }));
  },

  async createGame(context, { body }) {
    const puzzle = await ('puzzleId' in body ? puzzleById(context, body) : puzzleBySpec(context, body));
    return puzzle.ok ? accept(await createGame(context, puzzle.value)) : puzzle;
  },

  async getGame(context, { id }) {
    return mapOutcome(await loadGame(context, id), (game) => ({ game: viewOf(game) }));
  },

  move: (context, request) => makeMoves(context, request, request.body),

  async undo(context, request) {
    const body = validate(undoSchema, request.body);
    return body.ok ? undo(context, request, body.value.version) : body;
  },

  async finish(context, request) {
    const body = validate(finishSchema, request.body);
    return body.ok ? finish(context, request, body.value.name) : body;
  },
};

async function puzzleBySpec(context: Context, body: object): Promise<Result<Puzzle>> {
  const spec = validate(puzzleSpecSchema(context.kinds), body);
  return spec.ok ? createPuzzle(context, spec.value) : spec;
}

async function puzzleById(context: Context, body: object): Promise<Result<Puzzle>> {
  const named = validate(puzzleIdSchema, body);
  return named.ok ? loadPuzzle(context, named.value.puzzleId) : named;
}
