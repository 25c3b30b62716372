/** How the grid is drawn: one cell, which cells are in view, and the motion of the last move. */

import { Component, type RefObject, type VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Board, Cell } from '../../../shared/engine/board';
import type { Motion } from '../../../shared/engine/coach';
import type { GameState } from '../../../shared/engine/game';
import type { KindView } from '../../kinds/view';
import { readHistoryState, saveHistoryState } from '../history-state';
import { useEvent } from '../input';

/** The props are primitive values, so that a cell can tell cheaply that it has not changed. */
type Props = {
  Piece: KindView['Piece'];
  col: number;
  cols: number;
  symbol: string;
  label: string;
  classes: string;
  isCursor: boolean;
  /** A first tap has shown its move, and a second will play it. */
  isHeld: boolean;
  /** What the move at this cell would score, while that move is previewed. */
  points?: number;
  /** This and the props below describe the move just made. `turn` is its number, and restarts the animations. */
  turn?: number;
  /** Where the cell's piece comes from, as a CSS translation. */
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
    const { Piece, col, cols, symbol, label, classes, isCursor, isHeld, points, turn, from, gone, earned } = this.props;
    return (
      // biome-ignore lint/a11y/useSemanticElements: cells are placed by hand, which a table cannot do
      <div
        role="gridcell"
        aria-colindex={col + 1}
        aria-label={label}
        tabIndex={isCursor ? 0 : -1}
        class={classes}
        data-repeats={isHeld || undefined}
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
        {gone && <span key={`sparks ${turn}`} class="sparks" />}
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

/**
 * Tells the stylesheets that the screen is laid out around this board. `body:has(.board)` would do the same, but makes
 * the browser restyle every cell whenever one changes.
 */
export function usePageLayout(frame: RefObject<HTMLElement | null>, large: boolean): void {
  useLayoutEffect(() => {
    if (!frame.current?.closest('.board-layout')) return;
    const names = large ? ['with-board', 'with-large-board'] : ['with-board'];
    document.body.classList.add(...names);
    return () => document.body.classList.remove(...names);
  }, [large]);
}

/** Up to this many rows or columns, all of them are drawn, whether in view or not. */
const DRAWN_WHOLE = 20;
/** How many cells are drawn beyond each edge of the frame. The drawn part also moves in steps of this size. */
const MARGIN = 3;

export interface Visible {
  /** The rows and the columns to draw. The cursor's are always among them, or scrolling would drop the focus. */
  rows(cursor: number): number[];
  cols(cursor: number): number[];
  measure(): void;
}

/** Which part of a board is in or near its scrolling frame. Drawing all 10,000 cells of the largest would lag. */
export function useVisible(frame: RefObject<HTMLElement | null>, rows: number, cols: number): Visible {
  const [box, setBox] = useState([0, 0, 0, 0]);
  function measure(): void {
    const element = frame.current;
    if (!element) return;
    const { scrollTop, scrollLeft } = element;
    const cell = (element.lastElementChild?.clientWidth ?? 0) / cols;
    const next = [...span(scrollTop, element.clientHeight, cell), ...span(scrollLeft, element.clientWidth, cell)];
    saveHistoryState({ scrollTop, scrollLeft });
    if (`${next}` !== `${box}`) setBox(next);
  }
  useLayoutEffect(
    () => frame.current?.scrollTo(readHistoryState('scrollLeft') ?? 0, readHistoryState('scrollTop') ?? 0),
    [],
  );
  useLayoutEffect(measure, [rows, cols]);
  useEvent('resize', measure);
  return {
    rows: (cursor) => indexes(rows, box.slice(0, 2), cursor),
    cols: (cursor) => indexes(cols, box.slice(2), cursor),
    measure,
  };
}

function span(scrolled: number, shown: number, cell: number): number[] {
  const step = cell * MARGIN;
  return [(Math.round(scrolled / step) - 1) * MARGIN, (Math.round((scrolled + shown) / step) + 1) * MARGIN];
}

function indexes(count: number, [from = 0, to = 0]: number[], cursor: number): number[] {
  return [...Array(count).keys()].filter((at) => count <= DRAWN_WHOLE || at === cursor || (at >= from && at < to));
}

/** The numbers of the rows or the columns, which stay in view beside a board that scrolls. */
export function Ruler({ along, at, cursor }: { along: 'top' | 'left'; at: number[]; cursor: number }): VNode {
  return (
    <div class={`ruler ${along}`} aria-hidden="true">
      {at.map((index) => (
        <span key={index} class={index === cursor ? 'current' : undefined} style={{ '--at': index }}>
          {index + 1}
        </span>
      ))}
    </div>
  );
}

/** How long the last move is remembered. It must be longer than any animation of a move in motion.css. */
const MOTION_MS = 900;

export interface LastMove extends Motion {
  readonly before: Board;
  readonly points: number;
}

/** The move that has just led to this state, whoever made it. It is forgotten soon, so that scrolling replays nothing. */
export function useMotion(view: KindView, state: GameState): LastMove | undefined {
  const drawn = useRef(state);
  const [settled, setSettled] = useState(state);
  const last = useMemo(() => {
    const before = drawn.current;
    const move = state.moves.length === before.moves.length + 1 ? state.moves.at(-1) : undefined;
    return move
      ? { ...view.motion(before.board, move), before: before.board, points: state.score - before.score }
      : undefined;
  }, [state]);
  useLayoutEffect(() => {
    drawn.current = state;
    const timer = setTimeout(() => setSettled(state), MOTION_MS);
    return () => clearTimeout(timer);
  }, [state]);
  return settled === state ? undefined : last;
}
