import { Component, type VNode } from 'preact';
import type { Cell } from '../../shared/engine/board';
import type { KindView } from '../kinds/view';

/** Plain values, so that a cell can tell cheaply that it has not changed. */
type Props = {
  Piece: KindView['Piece'];
  col: number;
  cols: number;
  symbol: string;
  label: string;
  classes: string;
  isCursor: boolean;
  /** What choosing it would earn, while that is shown. */
  points?: number;
  /** The rest is about the move just made. `turn` starts the animations afresh for each. */
  turn?: number;
  /** Where its piece comes from, as a CSS translation. */
  from?: string;
  /** The piece that vanishes here. */
  gone?: string;
  earned?: number;
};

export class GridCell extends Component<Props> {
  override shouldComponentUpdate(next: Record<string, unknown>): boolean {
    return Object.entries(this.props).some(([name, value]) => next[name] !== value);
  }

  override render(): VNode {
    const { Piece, col, cols, symbol, label, classes, isCursor, points, turn, from, gone, earned } = this.props;
    return (
      // biome-ignore lint/a11y/useSemanticElements: see the grid
      <div
        role="gridcell"
        aria-colindex={col + 1}
        aria-label={label}
        tabIndex={isCursor ? 0 : -1}
        class={classes}
        style={{ left: `${(100 * col) / cols}%` }}
      >
        {gone && (
          <svg key={`gone ${turn}`} class="gone" viewBox="0 0 100 100" aria-hidden="true">
            <Piece symbol={gone} />
          </svg>
        )}
        <svg
          key={from && turn}
          class={from && 'moved'}
          style={{ '--from': from }}
          viewBox="0 0 100 100"
          aria-hidden="true"
        >
          <Piece symbol={symbol} />
        </svg>
        {Boolean(points) && <span class="points" data-points={points} aria-hidden="true" />}
        {Boolean(earned) && <span key={`earned ${turn}`} class="earned" data-points={earned} aria-hidden="true" />}
      </div>
    );
  }
}

/** The cell that an event on the grid is about. A cell's children take no events. */
export function cellOf({ target }: Event): Cell | undefined {
  if (!(target instanceof Element && target.hasAttribute('aria-colindex'))) return undefined;
  const row = Number(target.parentElement?.getAttribute('aria-rowindex')) - 1;
  return { row, col: Number(target.getAttribute('aria-colindex')) - 1 };
}
