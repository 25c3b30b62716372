/** The operations of each function. The compiler holds these lists to the routes' declarations. */

import type { RouteOf } from '../../shared/api/routes';
import type { Kind } from '../../shared/engine/kind';
import { getChallenges, startTry } from '../features/challenges/challenges';
import { connectChat, disconnectChat, getChat } from '../features/chat/chat';
import { changeClub, deleteClub, replaceInvite } from '../features/clubs/clubs';
import { createClub } from '../features/clubs/founding';
import { previewClub, removeMember } from '../features/clubs/membership';
import { previewReplacement, replaceMember } from '../features/clubs/replacing';
import { getMembers, getStandings } from '../features/clubs/standings';
import { getWeeks } from '../features/clubs/weeks';
import type { Context, Solver, SolverContext } from '../features/context';
import { finish } from '../features/finishing/finishing';
import { handIn } from '../features/finishing/hand-in';
import { createGame, getGame, move, undo } from '../features/games/games';
import { getChallengeLeaderboard, getLeaderboard } from '../features/leaderboards/leaderboards';
import { getHealth, getSite } from '../features/owner/health';
import { findPlayers, linkPlayer, removePlayerAsOwner, renamePlayer } from '../features/owner/routes';
import { createKey, revokeKey, revokeOtherKeys } from '../features/players/credentials';
import {
  addPasskey,
  beginPasskey,
  beginSignIn,
  getPasskeys,
  removePasskey,
  signInByPasskey,
} from '../features/players/passkeys';
import { deleteMe } from '../features/profile/deletion';
import { getMe, updateMe } from '../features/profile/profile';
import { createPlayer, joinClub } from '../features/profile/registration';
import { getResults } from '../features/profile/results';
import { createPuzzle, getKinds, getOpenApi, getPuzzle } from '../features/puzzles/puzzles';
import { SOLVING } from '../features/solving/solver';
import { getBest, getReview, hint } from '../features/solving/solving';
import { createHandler, type Handler, type Operations } from './handler';

export const PLAY: Operations<RouteOf<'play'>> = {
  createPuzzle,
  createGame,
  getGame,
  move,
  undo,
  finish,
};

/** Players are here too, because reading or changing one reaches their clubs. */
export const CLUBS: Operations<RouteOf<'clubs'>> = {
  createPlayer,
  getMe,
  renameMe: updateMe,
  deleteMe,
  createKey,
  revokeKey,
  revokeOtherKeys,
  createClub,
  joinClub,
  renameClub: changeClub,
  deleteClub,
  removeMember,
  getMembers,
  previewReplacement,
  replaceMember,
  replaceInvite,
  getStandings,
  getWeeks,
  getChat,
  connectChat,
  disconnectChat,
};

export const LEADERBOARD: Operations<RouteOf<'leaderboard'>> = {
  getPuzzle,
  getLeaderboard,
  getResults,
  getHealth,
  previewClub,
  getKinds,
  getOpenApi,
};

export const SOLVER: Operations<RouteOf<'solver'>, SolverContext> = {
  getBest,
  hint,
  getReview,
  getChallenges,
  startTry,
  handIn,
  getChallengeLeaderboard,
};

/** Passkeys have a function of their own, so that no other function has to load the WebAuthn library when it starts. */
export const PASSKEYS: Operations<RouteOf<'passkeys'>> = {
  getPasskeys,
  beginPasskey,
  addPasskey,
  removePasskey,
  beginSignIn,
  signIn: signInByPasskey,
};

export const OWNER: Operations<RouteOf<'owner'>> = {
  getSite,
  findPlayers,
  linkPlayer,
  renamePlayer,
  removePlayer: removePlayerAsOwner,
};

/** The API's functions as one, for where there is no API Gateway to choose between them. */
export function createApi(context: Context, kinds: readonly Kind[], solver: Solver = SOLVING): Handler {
  return createHandler(
    { ...context, ...solver, kinds },
    { ...PLAY, ...CLUBS, ...LEADERBOARD, ...SOLVER, ...PASSKEYS, ...OWNER },
  );
}
