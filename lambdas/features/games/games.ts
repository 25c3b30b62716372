/** Starting, reading and changing a game. */

import * as v from 'valibot';
import { validate } from '../../../shared/api/problems';
import type { Replies } from '../../../shared/api/routes';
import type { Game } from '../../../shared/api/types';
import {
  formatLine,
  LIFETIME_DAYS,
  legalMoves,
  playMoves,
  pointsFor,
  rewind,
  startGame,
  undoMove,
} from '../../../shared/engine/game';
import { findKind, type ServedKind } from '../../../shared/engine/kind';
import { accept, mapOutcome } from '../../../shared/engine/outcome';
import type { Puzzle } from '../../../shared/engine/puzzle';
import type { FreeGame, GameFields, LastRequest, StoredGame } from '../../store/games';
import { expiryAfter } from '../../store/keys';
import { type Context, LOST_RACE, type Operation, type Result } from '../context';
import { hashToken, newToken } from '../players/keys';
import { loadPuzzle, storePuzzle } from '../puzzles/puzzles';
import { refuseIfSealed } from '../seal';

export const createGame: Operation<'createGame'> = async (context, { body }) => {
  const puzzle = await ('puzzleId' in body ? loadPuzzle(context, body.puzzleId) : storePuzzle(context, body));
  if (!puzzle.ok) return puzzle;
  const sealed = await refuseIfSealed(context, puzzle.value);
  if (sealed) return sealed;
  const token = newToken(context);
  const id = context.randomBytes(10).toString('hex');
  const game: FreeGame = {
    mode: 'free',
    ...newGame(context, puzzle.value, id),
    tokenHash: hashToken(token),
    assisted: false,
  };
  await context.store.games.create(game);
  return accept({ game: viewOfGame(game), token });
};

export const getGame: Operation<'getGame'> = async (_, { game }) => accept({ game: viewOfGame(game) });

export const move: Operation<'move'> = async (context, { game, body }) => {
  const { kind, state } = game;
  const { version, moves } = body;
  const ofKind = checkMoves(kind, body);
  if (!ofKind.ok) return ofKind;
  const reply = (moved: StoredGame, earned: number[]): Replies['move'] => ({
    game: viewOfGame(moved),
    results: earned.map((points) => ({ points })),
  });

  const request: LastRequest = `moves:${moves.length}`;
  if (
    isRepeat(game, version, request) &&
    formatLine(kind, state.moves.slice(-moves.length)) === formatLine(kind, moves)
  )
    return accept(reply(game, rewind(kind, state, state.moves.length).points.slice(-moves.length)));
  const played = refuseUnlessCurrent(game, version) ?? playMoves(kind, state, moves);
  if (!played.ok) return played;
  const saved = await changeGame(context, { ...game, state: played.value.state }, request);
  return mapOutcome(saved, (moved) => reply(moved, played.value.points));
};

export const undo: Operation<'undo'> = async (context, { game, body: { version, count } }) => {
  const request: LastRequest = count === 1 ? 'undo' : `undo:${count}`;
  if (isRepeat(game, version, request)) return accept({ game: viewOfGame(game) });
  const state = refuseUnlessCurrent(game, version) ?? undoMove(game.kind, game.state, count);
  if (!state.ok) return state;
  const charged = game.mode === 'try' && !isAfterUndo(game) ? { ...game, takebacks: game.takebacks + 1 } : game;
  const saved = await changeGame(context, { ...charged, state: state.value }, request);
  return mapOutcome(saved, (undone) => ({ game: viewOfGame(undone) }));
};

/** A route accepts the moves of every kind, since only the stored game says which kind this is. */
export function checkMoves(kind: ServedKind, body: object): Result<unknown> {
  return validate(v.object({ moves: v.array(kind.moveSchema) }), body);
}

export function newGame({ kinds, now }: Context, puzzle: Puzzle, id: string): GameFields {
  return {
    id,
    kind: findKind(kinds, puzzle.kind),
    puzzleId: puzzle.id,
    version: 0,
    state: startGame(puzzle),
    change: 'start',
    expiresAt: expiryAfter(now(), LIFETIME_DAYS),
  };
}

/**
 * Stores a changed copy of a game as its next version, on condition that the stored game has not changed since it was
 * read. If it has, the request starts again: it then finds either its own write, whose reply was lost, or someone else's.
 */
export async function changeGame(
  context: Context,
  changed: StoredGame,
  request: LastRequest,
): Promise<Result<StoredGame>> {
  const expiresAt = changed.finishedAt ? undefined : expiryAfter(context.now(), LIFETIME_DAYS);
  const next = { ...changed, version: changed.version + 1, change: request, expiresAt };
  return (await context.store.games.replace(next)) ? accept(next) : LOST_RACE;
}

/** Whether the game's latest change was this request, sent for this version. */
function isRepeat(game: StoredGame, version: number, request: LastRequest): boolean {
  return game.version === version + 1 && game.change === request;
}

export function refuseUnlessCurrent(game: StoredGame, version: number): Result<never> | undefined {
  if (game.finishedAt) return refuseFinished(game);
  if (game.version === version) return undefined;
  const detail = `The game is at version ${game.version}, not ${version}`;
  return { ok: false, refusal: { code: 'version-conflict', detail, game: viewOfGame(game) } };
}

export function refuseFinished(game: StoredGame): Result<never> {
  return { ok: false, refusal: { code: 'game-finished', detail: 'The game is finished', game: viewOfGame(game) } };
}

export function isAfterUndo({ change }: StoredGame): boolean {
  return change.startsWith('undo');
}

export function viewOfGame(game: StoredGame): Game {
  const { id, kind, puzzleId, version, state, finishedAt } = game;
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
    ...(game.mode === 'try'
      ? { assisted: false, takebacks: game.takebacks, afterUndo: isAfterUndo(game) }
      : { assisted: game.assisted }),
  };
}
