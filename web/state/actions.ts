/** What a player can do to a game. Every function here is pure. */
import { legalMoves, playMoves, startGame } from '../../shared/engine/game';
import type { Move } from '../../shared/engine/kind';
import {
  type FreeGame,
  type GameChange,
  isInPlay,
  newFreeGame,
  PLAYING,
  positionOf,
  resultsOf,
  rulesOf,
  type SavedGame,
  type Session,
  type Try,
  takebacksOf,
} from './game';
import { type Moves, sameMoves } from './positions';

/** Records an action of the player's. `next` is the game that the action leads to. */
export function act(session: Session, time: number, next: SavedGame): Session {
  // `restoreLastAction` orders actions by `changedAt`, so that must rise even if the clock goes back.
  const saved = { ...next, notice: null, changedAt: Math.max(time, session.saved.changedAt + 1) };
  return { ...session, saved, lastAction: saved };
}

export function canUndo({ saved }: Session): boolean {
  return isInPlay(saved) && (saved.moves.length > 0 || (saved.mode === 'free' && saved.setAside !== null));
}

/** Restart is refused while a free game's finish is unacknowledged, and for a try that has been handed in. */
export function canRestart({ saved }: Session): boolean {
  if (saved.mode !== 'free') return isInPlay(saved) && saved.moves.length > 0;
  return isInPlay(saved) ? saved.moves.length > 0 || saved.assisted : saved.status.is !== 'finishing';
}

/** The stored moves up to the first that cannot be played, which only damaged storage has. */
function playableMoves(saved: SavedGame): Moves {
  return saved.moves.slice(0, positionOf(saved).moves.length);
}

/** Goes forward or back to these moves. A try remembers each change of direction that the server has yet to see. */
function goTo(session: Session, time: number, moves: Moves): Session {
  const { saved } = session;
  if (saved.mode !== 'try') return act(session, time, { ...saved, moves });
  const from = saved.reversals.at(-1) ?? saved.server?.moves ?? [];
  const reverses = (saved.moves.length - from.length) * (moves.length - saved.moves.length) < 0;
  const reversals = reverses ? [...saved.reversals, saved.moves] : saved.reversals;
  return act(session, time, { ...saved, moves, reversals });
}

export function play(move: Move): GameChange {
  return (session, time) => {
    const { saved } = session;
    const rules = rulesOf(saved);
    if (!isInPlay(saved) || !playMoves(rules, positionOf(saved), [move]).ok) return session;
    return goTo(session, time, [...playableMoves(saved), rules.formatMove(move)]);
  };
}

/** At the start of a free game, Undo goes back to the game before the restart. */
export function undo(session: Session, time: number): Session {
  const { saved } = session;
  if (!canUndo(session)) return session;
  return saved.moves.length > 0 ? goTo(session, time, playableMoves(saved).slice(0, -1)) : bringBack(session, time);
}

/** A try or practice goes back to its start. In free play a new game begins. */
export function restart(session: Session, time: number): Session {
  const { saved } = session;
  if (!canRestart(session)) return session;
  if (saved.mode !== 'free') return goTo(session, time, []);
  const kept = { setAside: worthKeeping(saved) ?? saved.setAside, earlier: resultsOf(saved) };
  return act(session, time, { ...saved, ...newFreeGame(saved.puzzle), ...kept });
}

/** Swaps a free game with the one that Restart put aside. */
export function bringBack(session: Session, time: number): Session {
  const { saved } = session;
  if (saved.mode !== 'free' || !saved.setAside || !isInPlay(saved)) return session;
  const swapped = act(session, time, { ...saved, ...saved.setAside, hint: null, setAside: worthKeeping(saved) });
  // A game that is set aside gets no replies, so it may have missed one, such as the hint that made it unranked.
  return saved.setAside.server ? checkAgain(swapped) : swapped;
}

function worthKeeping({ status, moves, server, assisted }: FreeGame): FreeGame['setAside'] {
  return status.is === 'playing' && moves.length > 0 ? { moves, server, assisted } : null;
}

/** Keeps a hint with its game. Without a move, it records only that the player has asked for a hint. */
export function recordHint(move?: Move): GameChange {
  return (session, time) => {
    const { saved } = session;
    if (saved.mode !== 'free') return session;
    const hint = { moves: saved.moves, move: move ? rulesOf(saved).formatMove(move) : null };
    return act(session, time, { ...saved, hint });
  };
}

/** Sends a game that the server has lost again as a new one. A game that took a hint is left, since it would come back ranked. */
export function carryOn(session: Session, time: number): Session {
  const { saved } = session;
  if (saved.mode === 'practice' || (saved.status.is !== 'expired' && saved.status.is !== 'sealed')) return session;
  if (saved.mode === 'try') return act(session, time, asUnsent(saved));
  return saved.assisted ? session : act(session, time, { ...saved, status: PLAYING, server: null });
}

/** The same try, to be sent from its start. Each takeback is played again as a move and an undo, so that it still counts. */
export function asUnsent(saved: Try): Try {
  const rules = rulesOf(saved);
  const firstMove = legalMoves(rules, startGame(saved.puzzle)).slice(0, 1).map(rules.formatMove);
  const reversals = Array.from({ length: takebacksOf(saved).count }, () => [firstMove, []]).flat();
  return { ...saved, status: PLAYING, server: null, reversals };
}

/** `seen` is the game that the screen showed. If another tab has changed it since, nothing is finished. */
export function finishFreeGame(seen: FreeGame, name: string | null): GameChange {
  return (session, time) => {
    const { saved } = session;
    if (saved.mode !== 'free' || !isInPlay(saved)) return session;
    const asSeen = sameMoves(saved.moves, seen.moves) && saved.assisted === seen.assisted;
    return asSeen ? act(session, time, { ...saved, status: { is: 'finishing', name } }) : session;
  };
}

/** `seen` is the try that the screen showed. If another tab has changed it since, nothing is handed in. */
export function handIn(seen: Try): GameChange {
  return (session, time) => {
    const { saved } = session;
    if (saved.mode !== 'try' || !isInPlay(saved)) return session;
    const takebacks = takebacksOf(seen).count;
    const asSeen = sameMoves(saved.moves, seen.moves) && takebacksOf(saved).count === takebacks;
    return asSeen ? act(session, time, { ...saved, status: { is: 'finishing', takebacks } }) : session;
  };
}

/** Once a visit, asks the server whether it still has a free game from an earlier visit. */
export function checkOnce(session: Session): Session {
  const { saved, check } = session;
  if (check || saved.mode !== 'free') return session;
  return { ...session, check: saved.server && saved.status.is !== 'finished' ? 'due' : 'done' };
}

/** Asks the server for its copy of the game. */
export function checkAgain(session: Session): Session {
  return { ...session, check: 'due' };
}
