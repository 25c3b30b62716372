// biome-ignore-all lint/a11y/useSemanticElements: only the visible cells exist, each placed by hand, which a table cannot do
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus roves over the cells, as the grid pattern asks
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Cell, EMPTY, symbolAt, widthOf } from '../../shared/engine/board';
import { type GameState, movesLeft } from '../../shared/engine/game';
import { counted } from '../../shared/text/text';
import { type Direction, type KindView, sameCell } from '../kinds/view';
import { cellOf, GridCell, useMotion, useVisible } from './grid-drawing';
import { cursorAfter, useSwipe } from './input';

interface Props {
  view: KindView;
  state: GameState;
  /** A cell to point out and bring into view, such as a hint. */
  marked?: Cell;
  /** The cell that was just refused. */
  refused?: Cell;
  /** Without it the board can only be read. */
  onChoose?(cell: Cell): void;
  onSwipe?(direction: Direction): void;
}

/** A board of any kind, for eyes, fingers, keys and screen readers. It knows no rule. */
export function Grid({ view, state, marked, refused, onChoose, onSwipe }: Props): VNode {
  const { board } = state;
  const rows = board.length;
  const cols = widthOf(board);
  const frame = useRef<HTMLDivElement>(null);
  const [wanted, setCursor] = useState<Cell>({ row: 0, col: 0 });
  const [pointed, setPointed] = useState<Cell>();
  const visible = useVisible(frame, rows, cols);
  const last = useMotion(view, state);
  const swipe = useSwipe(onSwipe);
  const cursor = { row: Math.min(wanted.row, rows - 1), col: Math.min(wanted.col, cols - 1) };
  const home = marked ?? view.steering?.cell(board);

  useLayoutEffect(() => home && setCursor(home), [home?.row, home?.col]);
  useLayoutEffect(() => {
    const element = frame.current;
    const cell = element?.querySelector<HTMLElement>('[tabindex="0"]');
    // Focusing a cell that the mouse has just pressed could scroll another under the pointer.
    if (cell === document.activeElement) return;
    if (element?.contains(document.activeElement)) cell?.focus();
    else if (element && cell && sameCell(cursor, marked)) {
      const size = cell.offsetWidth;
      element.scrollTo(cursor.col * size - element.clientWidth / 2, cursor.row * size - element.clientHeight / 2);
    }
  }, [cursor.row, cursor.col]);

  function onKeyDown(event: KeyboardEvent): void {
    const next = cursorAfter(event, cursor, board, onSwipe !== undefined);
    if (next) setCursor(next);
    else if (event.key !== 'Enter' && event.key !== ' ') return;
    else if (!event.repeat) onChoose?.(cursor);
    event.preventDefault();
  }

  function onFocusIn(event: FocusEvent): void {
    const cell = cellOf(event);
    if (cell) setCursor(cell);
    // A tap also focuses, and its triple is gone by then.
    if (frame.current?.querySelector(':focus-visible')) setPointed(cell);
  }

  function onClick(event: MouseEvent): void {
    const cell = cellOf(event);
    if (cell && !swipe.caused(event)) onChoose?.(cell);
  }

  const shown = (onChoose && pointed && view.aim(board, pointed).ok ? pointed : undefined) ?? marked;
  const aim = shown && view.aim(board, shown);

  function drawCell(cell: Cell): VNode {
    const { row, col } = cell;
    const symbol = symbolAt(board, row, col) ?? EMPTY;
    const own = onChoose && view.aim(board, cell);
    const from = last?.origin(cell);
    const gone = last?.gone.findIndex((other) => sameCell(cell, other)) ?? -1;
    const classes = [
      own?.ok && 'playable',
      aim?.ok && aim.value.cells.some((other) => sameCell(cell, other)) && 'aimed',
      sameCell(cell, marked) && 'marked',
      sameCell(cell, refused) && 'refused',
    ];
    return (
      <GridCell
        key={col}
        Piece={view.Piece}
        col={col}
        cols={cols}
        symbol={symbol}
        label={view.nameOf(symbol) + (own?.ok ? `, play for ${counted(own.value.points, 'point')}` : '')}
        classes={classes.filter(Boolean).join(' ')}
        isCursor={sameCell(cell, cursor)}
        points={aim?.ok && sameCell(cell, shown) ? aim.value.points : undefined}
        turn={from || gone >= 0 ? state.moves.length : undefined}
        from={from && `${100 * (from.col - col)}% ${100 * (from.row - row)}%`}
        gone={last && gone >= 0 ? symbolAt(last.before, row, col) : undefined}
        earned={gone === 0 ? last?.points : undefined}
      />
    );
  }

  const columns = visible.cols(cursor.col);
  return (
    <div
      class={`frame ${view.rules.name}`}
      ref={frame}
      onScroll={visible.measure}
      style={{ '--rows': rows, '--cols': cols }}
    >
      <div
        role="grid"
        class={onSwipe && 'steered'}
        aria-label={`${view.rules.title} board`}
        aria-rowcount={rows}
        aria-colcount={cols}
        aria-readonly={!onChoose}
        onKeyDown={onKeyDown}
        onPointerDown={swipe.begin}
        onTouchMove={onSwipe && swipe.hold}
        onPointerOver={(event) => setPointed(cellOf(event))}
        onPointerLeave={() => setPointed(undefined)}
        onFocusIn={onFocusIn}
        onFocusOut={() => sameCell(cursor, pointed) && setPointed(undefined)}
        onClick={onClick}
      >
        {visible.rows(cursor.row).map((row) => (
          <div key={row} role="row" aria-rowindex={row + 1} style={{ top: `${(100 * row) / rows}%` }}>
            {columns.map((col) => drawCell({ row, col }))}
          </div>
        ))}
      </div>
    </div>
  );
}

export function Counters({ state, note }: { state: GameState; note: string }): VNode {
  const left = movesLeft(state);
  return (
    <div class="counters">
      <p>
        Score <b>{state.score}</b>
      </p>
      <p>
        {left === null ? 'Moves' : 'Moves left'} <b>{left ?? state.moves.length}</b>
      </p>
      <p class="note">{note}</p>
    </div>
  );
}
