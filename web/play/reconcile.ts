/** The decisions of sending a game, apart from the sending: what to send next, and what a reply means. */
import type { Game } from '../../shared/api/types';
import type { Rules } from '../../shared/engine/kind';
import { type Line, type SavedGame, type ServerCopy, sameLine, sharedLength } from '../storage/saved-game';

/** For a finish that ranks nothing new, where the API still wants a name. */
export const NO_NAME = 'Player';

/** The server's line after the next request: all of the player's moves, or one undo on the way to them. */
export function nextLine(moves: Line, server: ServerCopy): Line | undefined {
  if (server.sent) return server.sent;
  if (sharedLength(moves, server.moves) < server.moves.length) return server.moves.slice(0, -1);
  return moves.length > server.moves.length ? moves : undefined;
}

export interface Reconciled {
  readonly saved: SavedGame;
  /** The server's line was none that this browser sent, and has replaced the player's. */
  readonly overruled: boolean;
}

export function reconcile(rules: Rules, saved: SavedGame, server: ServerCopy, game: Game): Reconciled {
  const moves = game.moves.map((move) => rules.formatMove(move));
  const finished = game.status === 'finished';
  // A hint raises the version and leaves the moves alone.
  const unchanged = !finished && sameLine(moves, server.moves);
  const expected = unchanged || (!finished && server.sent !== null && sameLine(moves, server.sent));
  const overruled = !expected && !sameLine(moves, saved.moves);
  // A finish was asked for the score that the player saw, so it is asked again for another.
  const name = finished ? (saved.name ?? NO_NAME) : overruled ? null : saved.name;
  return {
    overruled,
    saved: {
      ...saved,
      name,
      moves: overruled ? moves : saved.moves,
      assisted: game.assisted,
      server: { ...server, version: game.version, moves, sent: unchanged ? server.sent : null },
    },
  };
}
