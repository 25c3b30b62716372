/** Starting, reading and changing a game. */
import { createHash } from 'node:crypto';
import * as v from 'valibot';
import type { GameAccess } from '../../shared/api/client';
import { validate } from '../../shared/api/problems';
import type { Game } from '../../shared/api/types';
import {
  formatLine,
  LIFETIME_DAYS,
  legalMoves,
  playMoves,
  rewind,
  startGame,
  undoMove,
} from '../../shared/engine/game';
import { findKind } from '../../shared/engine/kind';
import { accept, mapOutcome, refuse } from '../../shared/engine/outcome';
import { Unavailable } from '../aws';
import type { Context, Operation, Result } from '../context';
import { loadPuzzle, storePuzzle } from '../puzzles/puzzles';
import type { Change, StoredGame } from './items';

/** How often a change is decided afresh while other requests keep winning the race. */
const MOST_RACES = 5;

export const createGame: Operation<'createGame'> = async (context, { body }) => {
  const puzzle = await ('puzzleId' in body ? loadPuzzle(context, body.puzzleId) : storePuzzle(context, body));
  if (!puzzle.ok) return puzzle;
  const token = context.randomBytes(24).toString('base64url');
  const game: StoredGame = {
    id: context.randomBytes(10).toString('hex'),
    kind: findKind(context.kinds, puzzle.value.kind),
    puzzleId: puzzle.value.id,
    version: 0,
    tokenHash: hashToken(token),
    state: startGame(puzzle.value),
    assisted: false,
    change: 'start',
    expiresAt: expiryFrom(context.now()),
  };
  await context.store.games.create(game);
  return accept({ game: viewOf(game), token });
};

export const getGame: Operation<'getGame'> = async (context, { id }) =>
  mapOutcome(await loadGame(context, id), (game) => ({ game: viewOf(game) }));

export const move: Operation<'move'> = async (context, call) => {
  const { version, moves } = call.body;
  const change: Change = `moves:${moves.length}`;
  const moved = await changeGame<{ game: StoredGame; points: number[] }>(context, call, (game) => {
    const { kind, state } = game;
    // Only the stored game says which kind's moves to expect.
    const ofKind = validate(v.object({ moves: v.array(kind.moveSchema) }), call.body);
    if (!ofKind.ok) return ofKind;
    const isRepeat =
      followsFrom(game, version, change) &&
      formatLine(kind, state.moves.slice(-moves.length)) === formatLine(kind, moves);
    if (isRepeat) return accept({ game, points: rewind(kind, state, state.moves.length).points.slice(-moves.length) });
    return (
      refuseUnlessCurrent(game, version) ??
      mapOutcome(playMoves(kind, state, moves), (played) => ({
        game: nextVersion(context, game, change, { state: played.state }),
        points: played.points,
      }))
    );
  });
  return mapOutcome(moved, ({ game, points }) => ({ game: viewOf(game), results: points.map((p) => ({ points: p })) }));
};

export const undo: Operation<'undo'> = async (context, call) => {
  const { version } = call.body;
  const undone = await changeGame<{ game: StoredGame }>(context, call, (game) => {
    if (followsFrom(game, version, 'undo')) return accept({ game });
    return (
      refuseUnlessCurrent(game, version) ??
      mapOutcome(undoMove(game.kind, game.state), (state) => ({ game: nextVersion(context, game, 'undo', { state }) }))
    );
  });
  return mapOutcome(undone, ({ game }) => ({ game: viewOf(game) }));
};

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
  for (let races = 0; races < MOST_RACES; races++) {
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

/** Whether the game's latest change was this one, made to this version. */
function followsFrom(game: StoredGame, version: number, change: Change): boolean {
  return game.version === version + 1 && game.change === change;
}

function refuseUnlessCurrent(game: StoredGame, version: number): Result<never> | undefined {
  if (game.finishedAt) return refuseFinished(game);
  if (game.version === version) return undefined;
  const detail = `The game is at version ${game.version}, not ${version}`;
  return { ok: false, refusal: { code: 'version-conflict', detail, game: viewOf(game) } };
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
