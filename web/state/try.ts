/** A try at a challenge, practice on one, and the site's day. Every function here is pure. */
import type { Challenge } from '../../shared/api/types';
import { pointsOf } from '../../shared/engine/challenge';
import { addDays, DAY_MS, utcDateOf } from '../../shared/engine/days';
import { legalMoves, startGame } from '../../shared/engine/game';
import { GRACE_MS } from '../days';
import { act, newGame, PLAYING, positionOf, rulesOf, type SavedGame, type Session, type Terms } from './game';
import type { Change, State } from './state';

/** Names a challenge. */
export interface KindAndDate {
  readonly kind: string;
  readonly date: string;
}

export type Mode = 'challenge' | 'practice';

export function keyOf({ kind, date }: KindAndDate, mode: Mode = 'challenge'): string {
  return `${mode}/${kind}/${date}`;
}

/** Gives the challenge a game, unless it has one. A site that was reset has drawn another board, which replaces it. */
export function openChallenge(challenge: Challenge, mode: Mode = 'challenge'): Change {
  const { kind, date, grade, target, closesAt, puzzleId: id, board, moveLimit } = challenge;
  const key = keyOf(challenge, mode);
  return (state, time) => {
    const known = state.sessions[key];
    if (known?.saved.puzzle.id === id) return state;
    const game = { ...newGame({ id, kind, board, moveLimit }), challenge: { date, grade, target, closesAt } };
    const saved = mode === 'practice' ? { ...game, practice: true } : game;
    const notice = 'The site has been reset, and has drawn a new board.';
    const session = known?.saved.changedAt ? { saved: { ...saved, changedAt: time }, notice } : { saved };
    return { ...state, sessions: { ...state.sessions, [key]: session } };
  };
}

/** The server's count, and what the moves and undos that it has yet to hear of will add. */
export function takebacksOf({ server, turns = [], moves }: SavedGame): { count: number; afterUndo: boolean } {
  let { takebacks: count = 0, afterUndo = false } = server ?? {};
  let from = server?.moves.length ?? 0;
  for (const { length } of [...turns, moves]) {
    if (length < from && !afterUndo) count++;
    if (length !== from) afterUndo = length < from;
    from = length;
  }
  return { count, afterUndo };
}

export function pointsIn(saved: SavedGame, { target }: Terms): number {
  return pointsOf(positionOf(saved).score, target, takebacksOf(saved).count);
}

/** Plays a try that the server has lost into a new one. Its takebacks are played again too, so they still count. */
export function tryAgain(session: Session, time: number): Session {
  const { saved } = session;
  const rules = rulesOf(saved);
  const forth = legalMoves(rules, startGame(saved.puzzle)).slice(0, 1).map(rules.formatMove);
  const turns = Array.from({ length: takebacksOf(saved).count }, () => [forth, []]).flat();
  return saved.status.is === 'expired' ? act(session, time, { status: PLAYING, server: null, turns }) : session;
}

export function hasClosed({ closesAt }: Pick<Terms, 'closesAt'>, time: number): boolean {
  return time >= Date.parse(closesAt);
}

/** The site's date at this time, and when it ends. Before the server has said, it is taken to follow UTC. */
export function siteDay({ profile }: State, time: number): { date: string; endsAt: number } {
  const [known] = profile.challenges ?? [];
  const date = known?.date ?? utcDateOf(0);
  const endsAt = known ? Date.parse(known.closesAt) - GRACE_MS : DAY_MS;
  // On the day when the clocks go back, the first hour lies more than 24 before the end.
  const days = Math.max(0, Math.floor((time - endsAt) / DAY_MS) + 1);
  return { date: addDays(date, days), endsAt: endsAt + days * DAY_MS };
}

/** In milliseconds, and 0 once they have closed. */
export function yesterdayClosesIn(state: State, time: number): number {
  return Math.min(GRACE_MS, Math.max(0, siteDay(state, time).endsAt - DAY_MS + GRACE_MS - time));
}

export function rememberChallenges(challenges: Challenge[]): Change {
  return (state) => ({ ...state, profile: { ...state.profile, challenges } });
}
