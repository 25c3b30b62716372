/** The operations of each function. The compiler holds these lists to the routes' declarations. */
import type { RouteOf } from '../shared/api/routes';
import type { Kind } from '../shared/engine/kind';
import type { Context } from './context';
import { createGame, getGame, move, undo } from './games/games';
import { createHandler, type Handler, type Operations } from './http/handler';
import { finish, getLeaderboard } from './leaderboards/leaderboards';
import { createPuzzle, getKinds, getOpenApi, getPuzzle } from './puzzles/puzzles';
import { getBest, hint } from './puzzles/solving';

export const PLAY: Operations<RouteOf<'play'>> = { createPuzzle, createGame, getGame, move, undo, finish };

export const LEADERBOARD: Operations<RouteOf<'leaderboard'>> = { getPuzzle, getLeaderboard, getKinds, getOpenApi };

export const SOLVER: Operations<RouteOf<'solver'>, Kind> = { getBest, hint };

/** The three functions as one, for where there is no API Gateway to choose between them. */
export function createApi(context: Context<Kind>): Handler {
  return createHandler(context, { ...PLAY, ...LEADERBOARD, ...SOLVER });
}
