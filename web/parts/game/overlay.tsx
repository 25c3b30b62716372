/** What is drawn over a board, in SVG with 100 units to a cell: the route, the move in preview, and what points at a hint. */
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Cell, widthOf } from '../../../shared/engine/board';
import type { Area } from '../../../shared/engine/coach';
import type { GameState } from '../../../shared/engine/game';
import { centreOf, Route, routeOf } from '../../kinds/route';
import type { KindView } from '../../kinds/view';

interface Props {
  view: KindView;
  state: GameState;
  /** The cells that the move in preview would take. */
  taken: readonly Cell[];
  /** Drawn above the pieces. */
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

/** A hand that points at a cell, for a player who does not read. */
export function Pointer({ cell }: { cell: Cell }): VNode {
  return (
    <g transform={`translate(${centreOf(cell)})`}>
      <path
        class="pointer"
        d="M9 14a4 4 0 0 1 8 0v10a4 4 0 0 1 8 1 4 4 0 0 1 8 2 3.5 3.5 0 0 1 7 2v8q0 10-11 10H19q-4 0-7-4L4 33c-2-4 2-7 5-3z"
      />
    </g>
  );
}

/** Darkens all of the board but an area. */
export function Spotlight({ from, to }: Area): VNode {
  const [x, y] = [100 * from.col, 100 * from.row];
  const [width, height] = [100 * (to.col + 1) - x, 100 * (to.row + 1) - y];
  return (
    <g class="spotlight">
      <path d={`M0 0h999v999H0zM${x} ${y}v${height}h${width}V${y}z`} />
      <rect x={x + 3} y={y + 3} width={width - 6} height={height - 6} rx="12" />
    </g>
  );
}
