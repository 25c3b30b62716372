import type { VNode } from 'preact';
import type { Cell } from '../../../shared/engine/board';
import { centreOf } from '../../kinds/route';

/** A hand that points at a cell, for a player who does not read. It is drawn in SVG with 100 units to a cell. */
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
