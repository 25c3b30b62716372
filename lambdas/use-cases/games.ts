/** Starting, loading and changing a game: what every use case on a game goes through. */
import { createHash } from 'node:crypto';
import type { GameAccess } from '../../shared/api/client';
import type { Game, Replies } from '../../shared/api/types';
import { legalMoves, startGame } from '../../shared/engine/game';
import { findKind } from '../../shared/engine/kind';
import { accept, refuse } from '../../shared/engine/outcome';
import type { Puzzle } from '../../shared/engine/puzzle';
import type { Context, Result } from '../context';
import type { Change, StoredGame } from '../store/games';
import { Unavailable } from '../unavailable';

const LIFETIME_DAYS = 30;
const MOST_TRIES = 5;

export async function createGame(context: Context, puzzle: Puzzle): Promise<Replies['createGame']> {
  const token = context.randomBytes(24).toString('base64url');
  const game: StoredGame = {
    id: context.randomBytes(10).toString('hex'),
    kind: findKind(context.kinds, puzzle.kind),
    puzzleId: puzzle.id,
    version: 0,
    tokenHash: hashToken(token),
    state: startGame(puzzle),
    assisted: false,
    change: 'start',
    expiresAt: expiryFrom(context.now()),
  };
  await context.store.games.create(game);
  return { game: viewOf(game), token };
}

export async function loadGame({ store, now }: Context, id: string): Promise<Result<StoredGame>> {
  const game = await store.games.get(id);
  // DynamoDB deletes an expired item days late.
  if (game && (game.expiresAt === undefined || game.expiresAt * 1000 > now().getTime())) return accept(game);
  return refuse('not-found', `There is no game with this id. An unfinished game expires after ${LIFETIME_DAYS} days`);
}

/**
 * Loads the game, lets `decide` give the game to reply with, and saves that if it is a new version. A write that fails
 * its condition lost a race, or is the retry of one that landed. Either way `decide` judges afresh from what is stored.
 */
export async function changeGame<Decision extends { readonly game: StoredGame }>(
  context: Context,
  { id, token }: GameAccess,
  decide: (game: StoredGame) => Result<Decision> | Promise<Result<Decision>>,
): Promise<Result<Decision>> {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const stored = await loadGame(context, id);
    if (!stored.ok) return stored;
    // Timing can give away only how much of a hash matches, which is no help in finding a token.
    if (stored.value.tokenHash !== hashToken(token)) return refuse('wrong-token', "This is not the game's token");
    const decision = await decide(stored.value);
    if (!decision.ok || decision.value.game === stored.value) return decision;
    if (await context.store.games.replace(decision.value.game)) return decision;
  }
  throw new Unavailable('The game kept changing');
}

export function nextVersion(
  context: Context,
  game: StoredGame,
  change: Change,
  parts: Partial<StoredGame>,
): StoredGame {
  return { ...game, version: game.version + 1, change, expiresAt: expiryFrom(context.now()), ...parts };
}

export function refuseFinished(game: StoredGame): Result<never> {
  return { ok: false, refusal: { code: 'game-finished', detail: 'The game is finished', game: viewOf(game) } };
}

export function viewOf({ id, kind, puzzleId, version, state, assisted, finishedAt }: StoredGame): Game {
  const legal = finishedAt ? [] : legalMoves(kind, state);
  const unfinished = legal.length > 0 ? 'playing' : 'over';
  const status = finishedAt ? 'finished' : unfinished;
  const { board, score, moves, moveLimit } = state;
  return {
    id,
    kind: kind.name,
    puzzleId,
    version,
    status,
    board,
    score,
    moves,
    legalMoves: legal,
    moveLimit,
    assisted,
  };
}

function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('base64url');
}

function expiryFrom(now: Date): number {
  return Math.floor(now.getTime() / 1000) + LIFETIME_DAYS * 24 * 60 * 60;
}
