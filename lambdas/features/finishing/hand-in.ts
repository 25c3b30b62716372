/** Handing in a whole try at once. It needs no other route of a game, so it works while the brake has those closed. */
import { formatLine, playMoves, startGame } from '../../../shared/engine/game';
import type { Try } from '../../store/games';
import { findOrStartTry } from '../challenges/challenges';
import type { Operation, SolverContext } from '../context';
import { checkMoves, isAfterUndo, refuseUnlessCurrent, viewOfGame } from '../games/games';
import { signIn } from '../players/keys';
import { finishTry } from './finishing';

export const handIn: Operation<'handIn', SolverContext> = async (context, call) => {
  const { token, body } = call;
  const found = await findOrStartTry(context, call);
  if (!found.ok) return found;
  const game = found.value;
  // A deletion stops only the tries that it finds, at the versions that it finds. So the player is read after the try.
  const player = await signIn(context, token);
  if (!player.ok) return player;
  if (game.finishedAt) return finishTry(context, game, player.value);
  const { kind, puzzleId, version, state } = game;
  if ((body.puzzleId ?? puzzleId) !== puzzleId) {
    const detail = `This challenge is puzzle ${puzzleId}`;
    return { ok: false, refusal: { code: 'version-conflict', detail, game: viewOfGame(game) } };
  }
  const ofKind = checkMoves(kind, body);
  if (!ofKind.ok) return ofKind;
  const start = startGame({ board: state.start, moveLimit: state.moveLimit });
  const played = refuseUnlessCurrent(game, body.version ?? version) ?? playMoves(kind, start, body.moves);
  if (!played.ok) return played;
  const takebacks = Math.max(body.takebacks, leastTakebacks(game, played.value.state));
  return finishTry(context, { ...game, state: played.value.state, takebacks }, player.value);
};

/** A line that leaves the stored moves has gone back, which is a takeback unless the try had just gone back already. */
function leastTakebacks(game: Try, { moves }: Try['state']): number {
  const { kind, state, takebacks } = game;
  const goesOn = formatLine(kind, moves.slice(0, state.moves.length)) === formatLine(kind, state.moves);
  return goesOn || isAfterUndo(game) ? takebacks : takebacks + 1;
}
