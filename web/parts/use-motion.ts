import { useEffect, useRef } from 'preact/hooks';
import type { Board } from '../../shared/engine/board';
import type { GameState } from '../../shared/engine/game';
import type { KindView, Motion } from '../kinds/view';

/** Longer than any animation in board.css. */
const MOTION_MS = 900;

export interface LastMove extends Motion {
  readonly before: Board;
  readonly points: number;
}

/** The move that has just led to this state, whoever made it. It is forgotten soon, so that scrolling replays nothing. */
export function useMotion(view: KindView, state: GameState): LastMove | undefined {
  const shown = useRef<{ state: GameState; last?: LastMove }>({ state }).current;
  const before = shown.state;
  if (before !== state) {
    const move = state.moves.length === before.moves.length + 1 ? state.moves.at(-1) : undefined;
    const points = state.score - before.score;
    shown.state = state;
    shown.last = move ? { ...view.motion(before.board, move), before: before.board, points } : undefined;
  }
  useEffect(() => {
    const timer = setTimeout(() => {
      if (shown.state === state) shown.last = undefined;
    }, MOTION_MS);
    return () => clearTimeout(timer);
  }, [state]);
  return shown.last;
}
