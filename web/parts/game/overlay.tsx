/** The lines that are drawn over a board: the route walked, the line that a move would take, and marks above the pieces. */
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Cell, widthOf } from '../../../shared/engine/board';
import type { GameState } from '../../../shared/engine/game';
import { centreOf, Route, routeOf } from '../../kinds/route';
import type { KindView } from '../../kinds/view';

interface Props {
  view: KindView;
  state: GameState;
  /** The cells that the move in preview would take. */
  taken: readonly Cell[];
  /** Drawn above the pieces, with 100 units to a cell. */
  children?: ComponentChildren;
}

export function Overlay({ view, state, taken, children }: Props): VNode {
  const route = useMemo(() => routeOf(view, state), [state]);
  const viewBox = `0 0 ${widthOf(state.board) * 100} ${state.board.length * 100}`;
  return (
    <>
      <svg class="overlay" viewBox={viewBox} aria-hidden="true">
        <Route cells={route} />
        {taken.length > 1 && <path class="taken" d={`M${taken.map(centreOf).join('L')}`} />}
      </svg>
      <svg class="overlay above" viewBox={viewBox} aria-hidden="true">
        {children}
      </svg>
    </>
  );
}
