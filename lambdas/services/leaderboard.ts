import { openApiDocument } from '../../shared/api/openapi';
import { leaderboardQuerySchema, validate } from '../../shared/api/requests';
import type { RouteOf } from '../../shared/api/routes';
import { accept, mapOutcome } from '../../shared/engine/outcome';
import type { Operations } from '../http/handler';
import { readLeaderboard } from '../use-cases/leaderboard';
import { describeKind, loadPuzzle } from '../use-cases/puzzles';

export const leaderboardService: Operations<RouteOf<'leaderboard'>> = {
  async getPuzzle(context, { id }) {
    return mapOutcome(await loadPuzzle(context, id), (puzzle) => ({ puzzle }));
  },

  async getLeaderboard(context, request) {
    const { limit, ...rest } = Object.fromEntries(new URLSearchParams(request.query));
    const query = validate(leaderboardQuerySchema, {
      ...rest,
      limit: /^\d+$/.test(limit ?? '') ? Number(limit) : limit,
    });
    return query.ok ? readLeaderboard(context, request.id, query.value) : query;
  },

  getKinds: async ({ kinds }) => accept({ kinds: kinds.map(describeKind) }),

  getOpenApi: async ({ kinds }) => accept(openApiDocument(kinds)),
};
