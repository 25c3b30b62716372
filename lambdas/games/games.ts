/** Starting, reading and changing a game. */

import * as v from 'valibot';
import type { GameAccess } from '../../shared/api/client';
import { validate } from '../../shared/api/problems';
import type { Game } from '../../shared/api/types';
import {
  formatLine,
  LIFETIME_DAYS,
  legalMoves,
  playMoves,
  pointsFor,
  rewind,
  startGame,
  undoMove,
} from '../../shared/engine/game';
import { findKind } from '../../shared/engine/kind';
import { accept, mapOutcome, refuse } from '../../shared/engine/outcome';
import type { Puzzle } from '../../shared/engine/puzzle';
import { untilWon } from '../aws';
import { isClosed, refuseIfSealed } from '../challenges/seal';
import type { Context, Operation, Result } from '../context';
import { hashToken, newToken, signIn } from '../players/keys';
import { loadPuzzle, storePuzzle } from '../puzzles/puzzles';
import { expiryAfter, hasExpired } from '../table/keys';
import type { Change, StoredGame } from './items';

export const createGame: Operation<'createGame'> = async (context, { body }) => {
  const puzzle = await ('puzzleId' in body ? loadPuzzle(context, body.puzzleId) : storePuzzle(context, body));
  if (!puzzle.ok) return puzzle;
  const sealed = await refuseIfSealed(context, puzzle.value);
  if (sealed) return sealed;
  const token = newToken(context);
  const game = newGame(context, puzzle.value, context.randomBytes(10).toString('hex'), token);
  await context.store.games.create(game);
  return accept({ game: viewOf(game), token });
};

export const getGame: Operation<'getGame'> = async (context, { id, token }) => {
  const game = await loadGame(context, id);
  if (!game.ok) return game;
  return (await refuseIfSealed(context, game.value, token)) ?? accept({ game: viewOf(game.value) });
};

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
  const { version, count } = call.body;
  const change: Change = count === 1 ? 'undo' : `undo:${count}`;
  const undone = await changeGame<{ game: StoredGame }>(context, call, (game) => {
    if (followsFrom(game, version, change)) return accept({ game });
    const takebacks = (game.asTry?.takebacks ?? 0) + (isAfterUndo(game) ? 0 : 1);
    const asTry = game.asTry && { ...game.asTry, takebacks };
    return (
      refuseUnlessCurrent(game, version) ??
      mapOutcome(undoMove(game.kind, game.state, count), (state) => ({
        game: nextVersion(context, game, change, { state, asTry }),
      }))
    );
  });
  return mapOutcome(undone, ({ game }) => ({ game: viewOf(game) }));
};

export function newGame({ kinds, now }: Context, puzzle: Puzzle, id: string, token: string): StoredGame {
  return {
    id,
    kind: findKind(kinds, puzzle.kind),
    puzzleId: puzzle.id,
    version: 0,
    tokenHash: hashToken(token),
    state: startGame(puzzle),
    assisted: false,
    change: 'start',
    expiresAt: expiryAfter(now(), LIFETIME_DAYS),
  };
}

export async function loadGame({ store, now }: Context, id: string): Promise<Result<StoredGame>> {
  const game = await store.games.get(id);
  if (game && !hasExpired(game, now())) return accept(game);
  return refuse('not-found', `There is no game with this id. An unfinished game expires after ${LIFETIME_DAYS} days`);
}

/** Loads the game, lets `decide` give the game to reply with, and saves that if it is a new version. */
export function changeGame<Decision extends { readonly game: StoredGame }>(
  context: Context,
  { id, token }: GameAccess,
  decide: (game: StoredGame) => Result<Decision> | Promise<Result<Decision>>,
): Promise<Result<Decision>> {
  return untilWon<Result<Decision>>(async () => {
    const stored = await loadGame(context, id);
    if (!stored.ok) return stored;
    // Timing can give away only how much of a hash matches, which is no help in finding a token.
    if (stored.value.tokenHash !== hashToken(token)) return refuse('wrong-token', "This is not the game's token");
    // Removing a player revokes their open tries, but cannot find every older one.
    const player =
      stored.value.asTry && isClosed(stored.value.asTry, context.now()) ? await signIn(context, token) : undefined;
    if (player?.ok === false) return player;
    const decision = await decide(stored.value);
    if (!decision.ok || decision.value.game === stored.value) return decision;
    return (await context.store.games.replace(decision.value.game)) ? decision : undefined;
  });
}

export function nextVersion(
  context: Context,
  game: StoredGame,
  change: Change,
  parts: Partial<StoredGame>,
): StoredGame {
  return { ...game, version: game.version + 1, change, expiresAt: expiryAfter(context.now(), LIFETIME_DAYS), ...parts };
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

function isAfterUndo({ change }: StoredGame): boolean {
  return change.startsWith('undo');
}

export function viewOf(game: StoredGame): Game {
  const { id, kind, puzzleId, version, state, assisted, finishedAt, asTry } = game;
  const { board, score, moves, moveLimit } = state;
  const legal = finishedAt ? [] : legalMoves(kind, state);
  const unfinished = legal.length > 0 ? 'playing' : 'over';
  return {
    id,
    kind: kind.name,
    puzzleId,
    version,
    status: finishedAt ? 'finished' : unfinished,
    board,
    score,
    moves,
    legalMoves: legal,
    legalPoints: legal.map((move) => pointsFor(kind, board, move)),
    moveLimit,
    assisted,
    ...(asTry && { takebacks: asTry.takebacks, afterUndo: isAfterUndo(game) }),
  };
}
