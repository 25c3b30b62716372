/** The board's cursor: the one cell that takes the focus. On a board that scrolls, the view follows it. */
import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Board, type Cell, widthOf } from '../../../shared/engine/board';
import type { GameState } from '../../../shared/engine/game';
import { type KindView, sameCell } from '../../kinds/view';
import { readHistoryState, saveHistoryState } from '../history-state';

/** Past this many rows or columns, a board scrolls on most screens. */
const LARGE_SIDE = 12;

const CURSOR = '[role=gridcell][tabindex="0"]';

export function isLarge(board: Board): boolean {
  return Math.max(board.length, widthOf(board)) > LARGE_SIDE;
}

export function focusBoard(): void {
  document.querySelector<HTMLElement>(CURSOR)?.focus();
}

interface Cursor {
  readonly cursor: Cell;
  setCursor(cell: Cell): void;
  /** The cell that `findNextMove` found, until the cursor leaves it or a move is made. */
  readonly found: Cell | undefined;
  findNextMove(): void;
}

/**
 * `frame` is the element that scrolls. The cursor goes to a `marked` cell, and otherwise follows a steered piece. At the
 * end of a `stepped` game nothing is marked, and it goes to the last move.
 */
export function useCursor(
  frame: RefObject<HTMLElement | null>,
  view: KindView,
  state: GameState,
  marked: Cell | undefined,
  stepped = false,
): Cursor {
  const { board } = state;
  const cols = widthOf(board);
  const [opening] = useState(() => (readHistoryState('row') === undefined ? whereToResume(view, state) : undefined));
  const [wanted, setCursor] = useState<Cell>(
    opening ?? { row: readHistoryState('row') ?? 0, col: readHistoryState('col') ?? 0 },
  );
  const [found, setFound] = useState<{ cell: Cell; on: GameState }>();
  const focusWanted = useRef(false);
  // The board can shrink under the cursor, as it does in the preview of a board that is being typed.
  const cursor = { row: Math.min(wanted.row, board.length - 1), col: Math.min(wanted.col, cols - 1) };
  const lastMove = stepped ? state.moves.at(-1) : undefined;
  const followed = marked ?? view.steering?.cell(board) ?? (lastMove ? view.cellFor(board, lastMove) : undefined);

  // The cursor moves during the render. In an effect it would be one render late, and `focusBoard` would find the old cell.
  const lastFollowed = useRef<Cell | undefined>(undefined);
  if (followed && !sameCell(followed, lastFollowed.current)) setCursor(followed);
  lastFollowed.current = followed;

  useLayoutEffect(() => {
    if (isLarge(board)) saveHistoryState(cursor);
    const element = frame.current;
    const cell = element?.querySelector<HTMLElement>(CURSOR);
    if (focusWanted.current) cell?.focus();
    focusWanted.current = false;
    // Focusing a cell that the mouse has just pressed could scroll another under the pointer.
    if (cell === document.activeElement) return;
    if (element?.contains(document.activeElement)) cell?.focus();
    else if (element && cell && (wanted === opening || sameCell(cursor, followed))) {
      const size = cell.offsetWidth;
      element.scrollTo(cursor.col * size - element.clientWidth / 2, cursor.row * size - element.clientHeight / 2);
    }
  }, [wanted]);

  /** Goes on from the cursor in reading order. If the player has scrolled away from it, starts from what they see. */
  function findNextMove(): void {
    const cells = playableCells(view, board);
    const scrolledTo = frame.current && middleIfAwayFrom(frame.current, cursor);
    const next = scrolledTo
      ? nearest(cells, scrolledTo)
      : (cells.find(({ row, col }) => row * cols + col > cursor.row * cols + cursor.col) ?? cells[0]);
    if (!next) return;
    focusWanted.current = true;
    setCursor({ ...next });
    setFound({ cell: next, on: state });
  }

  const isStillFound = found?.on === state && sameCell(cursor, found.cell);
  return { cursor, setCursor, found: isStillFound ? cursor : undefined, findNextMove };
}

/** A large game opens where its player left off, since its top left may be blank by now. */
function whereToResume(view: KindView, { board, moves }: GameState): Cell | undefined {
  const lastMove = moves.at(-1);
  if (!lastMove || !isLarge(board)) return undefined;
  const lastCell = view.cellFor(board, lastMove);
  return nearest(playableCells(view, board), lastCell) ?? lastCell;
}

function playableCells(view: KindView, board: Board): Cell[] {
  return view.rules.legalMoves(board).map((move) => view.cellFor(board, move));
}

function nearest(cells: Cell[], to: Cell): Cell | undefined {
  const distance = ({ row, col }: Cell): number => Math.hypot(row - to.row, col - to.col);
  return cells.sort((a, b) => distance(a) - distance(b))[0];
}

/** The point in the middle of the frame, in rows and columns, or undefined while the cell is in view. */
function middleIfAwayFrom(frame: HTMLElement, cell: Cell): Cell | undefined {
  const size = frame.querySelector<HTMLElement>(CURSOR)?.offsetWidth ?? 1;
  const half = { rows: frame.clientHeight / size / 2, cols: frame.clientWidth / size / 2 };
  const middle = { row: frame.scrollTop / size + half.rows - 0.5, col: frame.scrollLeft / size + half.cols - 0.5 };
  const isInView = Math.abs(cell.row - middle.row) <= half.rows && Math.abs(cell.col - middle.col) <= half.cols;
  return isInView ? undefined : middle;
}
