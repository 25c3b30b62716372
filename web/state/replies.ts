/** What each reply from the server does to a game. Every function here is pure. */
import type { Game } from '../../shared/api/types';
import type { Standing } from '../../shared/engine/ranking';
import { parseAddress } from '../links/address';
import {
  type FreeGame,
  type GameChange,
  type Notice,
  PLAYING,
  rulesOf,
  type SentGame,
  type Session,
  type Try,
  takebacksOf,
} from './game';
import { type Moves, sameMoves, sharedLength } from './positions';
import { nextStop } from './requests';
import { type Change, inGame, withBest } from './state';

function ofSentGame(change: (saved: SentGame, time: number) => SentGame): GameChange {
  return (session, time) =>
    session.saved.mode === 'practice' ? session : { ...session, saved: change(session.saved, time) };
}

export function freeGameCreated({ id, version }: Game, token: string): GameChange {
  return ofSentGame((saved) =>
    saved.mode === 'free' ? { ...saved, server: { id, token, version, moves: [], sent: null } } : saved,
  );
}

/** The reply to starting a try or handing it in. If the player has begun or finished it on another device, that try stands. */
export function tryFound(game: Game): GameChange {
  return ofSentGame((saved, time) => {
    if (saved.mode !== 'try') return saved;
    // A site that was reset has another board, and one that was restored from a backup may have less of the try.
    const isLost =
      game.puzzleId !== saved.puzzle.id || (game.status !== 'finished' && game.version < (saved.server?.version ?? 0));
    if (isLost) return { ...saved, status: { is: 'expired' } };
    const onCourse = saved.server ? isOnCourse(saved, movesOf(saved, game)) : game.version === 0;
    return updateTry({ ...saved, changedAt: saved.changedAt || time }, game, onCourse && game.status !== 'finished');
  });
}

/** Takes in the server's copy of a game. If another device has moved it, its moves replace the player's. */
export function gameReceived(game: Game): GameChange {
  return ofSentGame((saved) => {
    const onCourse = game.status !== 'finished' && isOnCourse(saved, movesOf(saved, game));
    return saved.mode === 'try' ? updateTry(saved, game, onCourse) : updateFreeGame(saved, game, onCourse);
  });
}

function movesOf(saved: SentGame, game: Game): Moves {
  return game.moves.map((move) => rulesOf(saved).formatMove(move));
}

/**
 * Whether the server stands somewhere on the way from its last known position to the player's. Not only this tab's
 * own request can have taken it there: another tab may have sent the first of the same moves.
 */
function isOnCourse(saved: SentGame, moves: Moves): boolean {
  const { moves: from = [], sent } = saved.server ?? {};
  const to = nextStop(saved);
  const leadsTo = (end: Moves): boolean => sharedLength(moves, end) === moves.length;
  if (sent && sameMoves(moves, sent)) return true;
  return moves.length >= sharedLength(from, to) && (leadsTo(from) || leadsTo(to));
}

function serverCopyOf(
  saved: SentGame,
  game: Game,
): Pick<Game, 'id' | 'version'> & { moves: Moves; sent: Moves | null } {
  const moves = movesOf(saved, game);
  // A hint raises the version and leaves the moves alone, so a request that is under way is still to be answered.
  const sent = saved.server && sameMoves(moves, saved.server.moves) ? saved.server.sent : null;
  return { id: game.id, version: game.version, moves, sent };
}

function updateFreeGame(saved: FreeGame, game: Game, onCourse: boolean): FreeGame {
  if (!saved.server) return saved;
  const server = { ...saved.server, ...serverCopyOf(saved, game) };
  const next = { ...saved, server, assisted: game.assisted };
  const replaced = !onCourse && !sameMoves(server.moves, saved.moves);
  const shown = replaced ? { ...next, moves: server.moves, notice: { code: 'changed-elsewhere' } as const } : next;
  if (game.status === 'finished') {
    // Finishing a game that was finished elsewhere changes nothing, and fetches its standing.
    const status = saved.status.is === 'playing' ? ({ is: 'finishing', name: null } as const) : saved.status;
    return { ...shown, status, server: { ...server, sent: null } };
  }
  if (saved.status.is !== 'finishing') return shown;
  // The player agreed to finish with another score, or with a ranked one, and has to be asked again.
  if (replaced) return { ...shown, status: PLAYING };
  return game.assisted && !saved.assisted ? { ...shown, status: PLAYING, notice: { code: 'unranked' } } : shown;
}

function updateTry(saved: Try, game: Game, onCourse: boolean): Try {
  const { takebacks = 0, afterUndo = false } = game;
  const server = { ...saved.server, ...serverCopyOf(saved, game), takebacks, afterUndo };
  if (onCourse) return settleTry({ ...saved, server });
  const next = { ...saved, moves: server.moves, reversals: [], server: { ...server, sent: null } };
  const replaced = saved.moves.length > 0 || saved.server !== null || saved.reversals.length > 0;
  const differs = !sameMoves(server.moves, saved.moves) || takebacks !== takebacksOf(saved).count;
  const tell = (code: Notice['code']): Notice | null => (replaced && differs ? { code } : saved.notice);
  if (game.status === 'finished') return { ...next, status: { is: 'finished' }, notice: tell('handed-in-elsewhere') };
  if (saved.status.is === 'finishing' && differs)
    return { ...next, status: PLAYING, notice: { code: 'not-handed-in' } };
  return { ...next, notice: tell(saved.server ? 'gone-on-elsewhere' : 'begun-elsewhere') };
}

/**
 * Follows a change of the server's copy: drops the reversal at which the server has arrived, and takes back a hand-in
 * whose takebacks are no longer those that the player confirmed.
 */
function settleTry(saved: Try): Try {
  const { reversals, server, status } = saved;
  const arrived = reversals[0] && server && sameMoves(reversals[0], server.moves);
  const next = arrived ? { ...saved, reversals: reversals.slice(1) } : saved;
  const outdated = status.is === 'finishing' && status.takebacks !== takebacksOf(next).count;
  return outdated ? { ...next, status: PLAYING, notice: { code: 'not-handed-in' } } : next;
}

/** The reply to finishing a free game. */
export function finishAcknowledged(key: string, game: Game, standing: Standing | null): Change {
  const ranking = standing && { rank: standing.rank, total: standing.total };
  const close = ofSentGame((saved) => {
    if (saved.mode !== 'free') return saved;
    const name = 'name' in saved.status ? saved.status.name : null;
    return { ...updateFreeGame(saved, game, false), status: { is: 'finished', name, ranking } };
  });
  return (state, time) => {
    const closed = inGame(key, close)(state, time);
    const address = parseAddress(key);
    return address && !game.assisted ? { ...closed, profile: withBest(closed.profile, address, game.score) } : closed;
  };
}

/** The server has no such game, or will not let this browser at it. */
export const gameLost = ofSentGame((saved) => ({ ...saved, status: { is: 'expired' } }));

export const challengeClosed = ofSentGame((saved) => {
  if (saved.mode !== 'try') return saved;
  return {
    ...saved,
    status: { is: 'late' },
    notice: saved.status.is === 'finishing' ? { code: 'too-late' } : saved.notice,
  };
});

export function puzzleSealed(closesAt: string): GameChange {
  return ofSentGame((saved) => (saved.mode === 'free' ? { ...saved, status: { is: 'sealed', closesAt } } : saved));
}

/** After any other refusal that no retry would change, the game goes back to the server's copy. */
export const requestRefused = ofSentGame((saved) => {
  const reverted = { moves: saved.server?.moves ?? [], status: PLAYING, notice: { code: 'refused' } as const };
  return withSent(saved.mode === 'try' ? { ...saved, ...reverted, reversals: [] } : { ...saved, ...reverted }, null);
});

/** Records the request that is about to be made, so that any tab can repeat it. */
export function requestStarted(sent: Moves): GameChange {
  return ofSentGame((saved) => withSent(saved, sent));
}

function withSent<Sent extends SentGame>(saved: Sent, sent: Moves | null): Sent {
  return { ...saved, server: saved.server && { ...saved.server, sent } };
}

/** Puts back the player's last action where another tab, which sees this tab's writes a moment late, has stored over it. */
export function restoreLastAction(session: Session): Session {
  const { saved, lastAction } = session;
  if (!lastAction || saved.changedAt === 0 || saved.changedAt >= lastAction.changedAt) return session;
  let restored = lastAction;
  if (saved.mode === 'try' && lastAction.mode === 'try')
    restored = settleTry({ ...lastAction, server: saved.server ?? lastAction.server });
  if (saved.mode === 'free' && lastAction.mode === 'free' && saved.server?.id === lastAction.server?.id)
    restored = { ...lastAction, server: saved.server };
  return { ...session, saved: restored, lastAction: restored };
}
