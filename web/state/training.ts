/** A player's progress in training, and the changes to it and to practice. Every function here is pure. */
import type { Board } from '../../shared/engine/board';
import type { TrainingPuzzle } from '../../shared/engine/training';
import type { KindView, LessonPlan } from '../kinds/view';
import { act } from './actions';
import type { GameChange, Practice, Try } from './game';
import type { Moves } from './positions';
import { type Change, inGame, type Profile, type State, sessionAt, withProfile } from './state';
import { keyOf } from './try';

export const LEVELS = [1, 2, 3, 4, 5] as const;

/** A puzzle that is solved without help earns a star. With this many, the player is offered the next level. */
export const STARS_A_LEVEL = 3;

export type Training = NonNullable<Profile['training']>[string];

export function trainingOf({ profile }: State, kind: string): Training {
  return profile.training?.[kind] ?? { level: 1, learnt: [], solved: 0, stars: {} };
}

function withTraining(state: State, kind: string, change: Partial<Training>): State {
  return withProfile(state, {
    training: { ...state.profile.training, [kind]: { ...trainingOf(state, kind), ...change } },
  });
}

/** The lessons that the player has yet to have about the pieces on this board. */
export function lessonsDue(state: State, view: KindView, board: Board): LessonPlan[] {
  const { learnt } = trainingOf(state, view.rules.name);
  const isOnBoard = (symbol: string): boolean => board.some((row) => row.includes(symbol));
  return (view.lessons?.() ?? []).filter(({ id, about }) => !learnt.includes(id) && [...about].some(isOnBoard));
}

export function markLearnt(kind: string, lessons: readonly LessonPlan[]): Change {
  return (state) => {
    const learnt = new Set([...trainingOf(state, kind).learnt, ...lessons.map(({ id }) => id)]);
    return withTraining(state, kind, { learnt: [...learnt] });
  };
}

/** The training game's key in the state, which is also its link. */
export function trainingKey(kind: string): string {
  return `train/${kind}`;
}

function withPractice(
  state: State,
  key: string,
  time: number,
  game: Omit<Practice, 'mode' | 'notice' | 'changedAt'>,
): State {
  const saved: Practice = { mode: 'practice', ...game, notice: null, changedAt: time };
  return { ...state, sessions: { ...state.sessions, [key]: { saved } } };
}

/** Replaces the kind's training game, and makes its level the player's. */
export function openTraining(kind: string, level: number, { board, moveLimit, target }: TrainingPuzzle): Change {
  const puzzle = { id: `${kind} ${board} ${moveLimit}`, kind, board, moveLimit };
  const game = { puzzle, challenge: { target }, moves: [], training: { helped: false, counted: false } };
  return (state, time) => withPractice(withTraining(state, kind, { level }), trainingKey(kind), time, game);
}

function flag(name: 'helped' | 'counted'): GameChange {
  return (session, time) => {
    const { saved } = session;
    if (saved.mode !== 'practice' || !saved.training || saved.training[name]) return session;
    return act(session, time, { ...saved, training: { ...saved.training, [name]: true } });
  };
}

/** The coach has given a hint, or has pointed out a mistake. */
export const markHelped: GameChange = flag('helped');

/** Counts the training game as solved, once however often it is taken back and solved again. */
export function countSolved(kind: string): Change {
  return (state, time) => {
    const game = sessionAt(state, trainingKey(kind), 'practice')?.saved.training;
    if (!game || game.counted) return state;
    const { level, solved, stars } = trainingOf(state, kind);
    const progress = { solved: solved + 1, stars: { ...stars, [level]: (stars[level] ?? 0) + (game.helped ? 0 : 1) } };
    return inGame(trainingKey(kind), flag('counted'))(withTraining(state, kind, progress), time);
  };
}

/** Takes a practice game back to the position after its first `count` moves. */
export function goBackTo(count: number): GameChange {
  return (session, time) => act(session, time, { ...session.saved, moves: session.saved.moves.slice(0, count) });
}

/** Sets the practice of a try's challenge to the position after these moves. */
export function practiseFrom({ puzzle, challenge }: Try, moves: Moves): Change {
  const key = keyOf({ kind: puzzle.kind, date: challenge.date }, 'practice');
  return (state, time) => withPractice(state, key, time, { puzzle, challenge, moves });
}

/** Remembers for the calendar that a challenge was solved in practice. The practice game itself is kept only for a week. */
export function markPractised(key: string): Change {
  return (state) => {
    const practised = state.profile.practised ?? [];
    return practised.includes(key) ? state : withProfile(state, { practised: [...practised, key] });
  };
}
