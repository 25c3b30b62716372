import type { GameAccess } from '../../shared/api/client';
import { movesSchema, validate } from '../../shared/api/requests';
import type { Replies } from '../../shared/api/types';
import { formatLine, playMoves, rewind, undoMove } from '../../shared/engine/game';
import { accept, mapOutcome } from '../../shared/engine/outcome';
import type { Context, Result } from '../context';
import type { Change, StoredGame } from '../store/games';
import { changeGame, nextVersion, refuseFinished, viewOf } from './games';

/** `body` is validated here, since only the stored game says which kind's moves to expect. */
export async function makeMoves(context: Context, access: GameAccess, body: unknown): Promise<Result<Replies['move']>> {
  const moved = await changeGame<{ game: StoredGame; points: number[] }>(context, access, (game) => {
    const { kind, state } = game;
    const request = validate(movesSchema(kind.moveSchema), body);
    if (!request.ok) return request;
    const { version, moves } = request.value;
    const change: Change = `moves:${moves.length}`;

    if (
      followsFrom(game, version, change) &&
      formatLine(kind, state.moves.slice(-moves.length)) === formatLine(kind, moves)
    ) {
      return accept({ game, points: rewind(kind, state, state.moves.length).points.slice(-moves.length) });
    }
    return (
      refuseUnlessCurrent(game, version) ??
      mapOutcome(playMoves(kind, state, moves), (played) => ({
        game: nextVersion(context, game, change, { state: played.state }),
        points: played.points,
      }))
    );
  });
  return mapOutcome(moved, ({ game, points }) => ({ game: viewOf(game), results: points.map((p) => ({ points: p })) }));
}

export async function undo(context: Context, access: GameAccess, version: number): Promise<Result<Replies['undo']>> {
  const undone = await changeGame<{ game: StoredGame }>(context, access, (game) => {
    if (followsFrom(game, version, 'undo')) return accept({ game });
    return (
      refuseUnlessCurrent(game, version) ??
      mapOutcome(undoMove(game.kind, game.state), (state) => ({ game: nextVersion(context, game, 'undo', { state }) }))
    );
  });
  return mapOutcome(undone, ({ game }) => ({ game: viewOf(game) }));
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
