/** Opening a challenge as a try or as practice, and a try's points. Every function here is pure. */
import type { Challenge } from '../../shared/api/types';
import { pointsOf } from '../../shared/engine/challenge';
import { GRACE_MS } from '../../shared/engine/days';
import { isSolved, PLAYING, type Practice, positionOf, type Terms, type Try, takebacksOf } from './game';
import { type Change, gamesIn, type State } from './state';

/** Names a challenge. */
export interface KindAndDate {
  readonly kind: string;
  readonly date: string;
}

export type ChallengeMode = (Try | Practice)['mode'];

/** The game's key in the state, which is also its link. */
export function keyOf({ kind, date }: KindAndDate, mode: ChallengeMode = 'try'): string {
  return `${mode === 'try' ? 'challenge' : mode}/${kind}/${date}`;
}

function newChallengeGame(challenge: Challenge, mode: ChallengeMode): Try | Practice {
  const { kind, date, grade, target, closesAt, puzzleId: id, board, moveLimit } = challenge;
  const terms = { date, grade, target, closesAt };
  const game = { puzzle: { id, kind, board, moveLimit }, challenge: terms, moves: [], notice: null, changedAt: 0 };
  return mode === 'try' ? { mode, ...game, status: PLAYING, server: null, reversals: [], tab: '' } : { mode, ...game };
}

/** Gives the challenge a game, unless it has one. A site that was reset has drawn another board, which replaces it. */
export function openChallenge(challenge: Challenge, mode: ChallengeMode = 'try'): Change {
  const key = keyOf(challenge, mode);
  return (state, time) => {
    const known = state.sessions[key]?.saved;
    if (known?.puzzle.id === challenge.puzzleId) return state;
    const game = newChallengeGame(challenge, mode);
    const notice = { code: 'site-reset' } as const;
    const saved = known?.changedAt ? { ...game, changedAt: time, notice } : game;
    return { ...state, sessions: { ...state.sessions, [key]: { saved } } };
  };
}

export function pointsIn(saved: Try): number {
  return pointsOf(positionOf(saved).score, saved.challenge.target, takebacksOf(saved).count);
}

export function hasClosed({ closesAt }: Pick<Terms, 'closesAt'>, time: number): boolean {
  return time >= Date.parse(closesAt);
}

/** The open tries that their player may have forgotten: those that are solved, and all that are in their last hour. */
export function triesToHandIn(state: State, time: number): KindAndDate[] {
  return gamesIn(state, 'try').flatMap(({ saved }) => {
    const { puzzle, challenge, status, moves } = saved;
    if (status.is !== 'playing' || moves.length === 0 || hasClosed(challenge, time)) return [];
    const isDue = hasClosed(challenge, time + GRACE_MS) || isSolved(saved);
    return isDue ? { kind: puzzle.kind, date: challenge.date } : [];
  });
}

/** The keys of the tries that the server has counted. A query that has them in its key is read again after each hand-in. */
export function finishedTries(state: State): string[] {
  return gamesIn(state, 'try')
    .flatMap(({ key, saved }) => (saved.status.is === 'finished' ? key : []))
    .sort();
}
