// biome-ignore-all lint/a11y/useSemanticElements: only the visible cells exist, each placed by hand, which a table cannot do
// biome-ignore-all lint/a11y/useFocusableInteractive: the focus roves over the cells, as the grid pattern asks
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Cell, EMPTY, symbolAt, widthOf } from '../../../shared/engine/board';
import type { GameState } from '../../../shared/engine/game';
import type { Move } from '../../../shared/engine/kind';
import { type Direction, type KindView, sameCell } from '../../kinds/view';
import { t } from '../../language';
import { Action } from '../buttons';
import { arrowOf, cursorAfter, isKeyTaken, letterOf, useEvent, useSwipe } from '../input';
import { focusBoard, isLarge, useCursor } from './grid-cursor';
import { cellOf, GridCell, Ruler, useMotion, usePageLayout, useVisible } from './grid-drawing';
import { Overlay } from './overlay';

interface Props {
  view: KindView;
  state: GameState;
  /** A cell to point out and bring into view, such as a hint. */
  marked?: Cell;
  /** A second cell to point out: the move that would have been better. */
  better?: Cell;
  /** SVG to draw above the pieces, with 100 units to a cell. */
  drawing?: VNode;
  /** The cell that was just refused. */
  refused?: Cell;
  /** Without this handler the board is read-only. */
  onChoose?(cell: Cell): void;
  /** Called with the move of a swipe or a direction key, in a kind that is steered. */
  onSteer?(move: Move): void;
  /** Gives the words for the move in preview, to be shown under the board. They are empty when there is nothing to say. */
  onPreview?(words: string): void;
  /**
   * For games in which a move is costly to take back. A tap shows the cells that it would take, and a second tap plays
   * it. A swipe scrolls the page, and makes no move.
   */
  careful?: boolean;
  /** Set where the arrow keys step through a game. The cursor then moves with Shift and an arrow. */
  stepped?: boolean;
}

/** Draws a board of any kind as an ARIA grid, and takes taps, swipes and keys on it. The rules come from `view`. */
export function Grid(props: Props): VNode {
  const { view, state, marked, better, refused, onChoose, onSteer, onPreview, careful, stepped } = props;
  const { board } = state;
  const rows = board.length;
  const cols = widthOf(board);
  const large = isLarge(board);
  const frame = useRef<HTMLDivElement>(null);
  const [pointed, setPointed] = useState<Cell>();
  const [tapped, setTapped] = useState<{ cell: Cell; on: GameState }>();
  const byTouch = useRef(false);
  usePageLayout(frame, large);
  const visible = useVisible(frame, rows, cols);
  const { cursor, setCursor, found, findNextMove } = useCursor(frame, view, state, marked, stepped);
  const last = useMotion(view, state);
  const { steering } = view;
  const steer = onChoose && steering && ((way: Direction): void => onSteer?.(steering.move(way)));
  const onSwipe = careful ? undefined : steer;
  const swipe = useSwipe(onSwipe);
  const held = onChoose && tapped?.on === state ? tapped.cell : undefined;

  const seeksMoves = onChoose && !steering;

  // These keys work wherever the focus is.
  useEvent('keydown', (event) => {
    if (!onChoose || isKeyTaken(event)) return;
    if (seeksMoves && letterOf(event) === 'n') findNextMove();
    const direction = arrowOf(event) ?? steering?.directionFor(letterOf(event));
    if (!direction) return;
    event.preventDefault();
    focusBoard();
    // A held arrow would spend every move at once.
    if (!event.repeat && !(event.shiftKey && arrowOf(event))) steer?.(direction);
  });

  function onKeyDown(event: KeyboardEvent): void {
    const next = cursorAfter(event, cursor, board, Boolean(steer || stepped));
    if (next) setCursor(next);
    else if (event.key === 'Escape' && held) setTapped(undefined);
    else if (event.key === 'Enter' || event.key === ' ') onChoose?.(cursor);
    else return;
    event.preventDefault();
  }

  function onFocusIn(event: FocusEvent): void {
    const cell = cellOf(event);
    if (cell) setCursor(cell);
    // Only focus from the keyboard previews a move. After a tap, the preview would show whatever fell into the cell.
    if (frame.current?.querySelector(':focus-visible')) setPointed(cell);
  }

  function onPointerDown(event: PointerEvent): void {
    byTouch.current = event.pointerType !== 'mouse';
    swipe.begin(event);
  }

  function onClick(event: MouseEvent): void {
    const cell = cellOf(event);
    if (!cell || swipe.caused(event)) return;
    const aim = view.aim(board, cell);
    const toShow = careful && byTouch.current && aim.ok && aim.value.cells.length > 1 && !sameCell(cell, held);
    setTapped(toShow ? { cell, on: state } : undefined);
    if (!toShow) onChoose?.(cell);
  }

  // Where a move takes two taps, a marked one waits for the first like any other, or that tap would seem to do nothing.
  const offered = held ?? found ?? (careful ? undefined : marked);
  const shown = onChoose && pointed && view.aim(board, pointed).ok ? pointed : offered;
  const aim = shown && view.aim(board, shown);
  const choice = onChoose && shown && view.explainChoice?.(board, shown);
  // A marked cell has words of its own, such as the hint's, until the player taps it.
  const reason = sameCell(shown ?? cursor, marked) && !held ? undefined : choice?.reason;
  // The words have to fit two lines on the narrowest phone.
  const preview = [reason, held && (reason ? t('Tap it again.') : t('Tap it again to take these.'))]
    .filter(Boolean)
    .join(' ');
  useLayoutEffect(() => onPreview?.(preview), [preview]);

  function drawCell(cell: Cell): VNode {
    const { row, col } = cell;
    const symbol = symbolAt(board, row, col) ?? EMPTY;
    const piece = view.nameOf(symbol);
    const own = onChoose && view.aim(board, cell);
    const from = last?.origin(cell);
    const gone = last?.gone.findIndex((other) => sameCell(cell, other)) ?? -1;
    const classes = [
      own?.ok && 'playable',
      aim?.ok && aim.value.cells.some((other) => sameCell(cell, other)) && 'aimed',
      choice?.passedOver.some((other) => sameCell(cell, other)) && 'passed-over',
      sameCell(cell, found ?? marked) && 'marked',
      sameCell(cell, better) && 'better',
      sameCell(cell, refused) && 'refused',
    ];
    return (
      <GridCell
        key={col}
        Piece={view.Piece}
        col={col}
        cols={cols}
        symbol={symbol}
        label={own?.ok ? t('{piece}, play for +{score}', { piece, score: own.value.points }) : piece}
        classes={classes.filter(Boolean).join(' ')}
        isCursor={sameCell(cell, cursor)}
        isHeld={sameCell(cell, held)}
        points={aim?.ok && sameCell(cell, shown) ? aim.value.points : undefined}
        turn={from || gone >= 0 ? state.moves.length : undefined}
        from={from && `${100 * (from.col - col)}% ${100 * (from.row - row)}%`}
        gone={last && gone >= 0 ? symbolAt(last.before, row, col) : undefined}
        earned={gone === 0 ? last?.points : undefined}
      />
    );
  }

  const drawn = { rows: visible.rows(cursor.row), cols: visible.cols(cursor.col) };
  return (
    <div class={large ? 'board large' : 'board'}>
      <div
        class={`frame ${view.rules.name}`}
        ref={frame}
        onScroll={visible.measure}
        style={{ '--rows': rows, '--cols': cols }}
        translate={false}
      >
        {large && <Ruler along="top" at={drawn.cols} cursor={cursor.col} />}
        {large && <Ruler along="left" at={drawn.rows} cursor={cursor.row} />}
        <div
          role="grid"
          class={onSwipe && 'swiped'}
          aria-label={t('{game} board', { game: view.rules.title })}
          aria-rowcount={rows}
          aria-colcount={cols}
          aria-readonly={!onChoose}
          onKeyDown={onKeyDown}
          onPointerDown={onPointerDown}
          onTouchMove={onSwipe && swipe.hold}
          onPointerOver={(event) => setPointed(cellOf(event))}
          onPointerLeave={() => setPointed(undefined)}
          onFocusIn={onFocusIn}
          onFocusOut={() => sameCell(cursor, pointed) && setPointed(undefined)}
          onClick={onClick}
        >
          <Overlay view={view} state={state} taken={aim?.ok ? aim.value.cells : []}>
            {view.Marks && !large && <view.Marks board={board} shown={shown} />}
            {props.drawing}
          </Overlay>
          {drawn.rows.map((row) => (
            <div key={row} role="row" aria-rowindex={row + 1} style={{ top: `${(100 * row) / rows}%` }}>
              {drawn.cols.map((col) => drawCell({ row, col }))}
            </div>
          ))}
        </div>
      </div>
      {large && seeksMoves && (
        <Action run={findNextMove} repeats>
          {t('Find the next move')}
        </Action>
      )}
    </div>
  );
}
