import { hintSchema, validate } from '../../shared/api/requests';
import type { RouteOf } from '../../shared/api/routes';
import { accept } from '../../shared/engine/outcome';
import type { Operations } from '../http/handler';
import { loadPuzzle } from '../use-cases/puzzles';
import { hint, readBest } from '../use-cases/solving';

export const solverService: Operations<RouteOf<'solver'>> = {
  async getBest(context, { id }) {
    const puzzle = await loadPuzzle(context, id);
    return puzzle.ok ? accept(await readBest(context, puzzle.value)) : puzzle;
  },

  async hint(context, request) {
    const body = validate(hintSchema, request.body);
    return body.ok ? hint(context, request) : body;
  },
};
