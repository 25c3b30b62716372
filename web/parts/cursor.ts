import { type Board, type Cell, widthOf } from '../../shared/engine/board';

const PAGE = 10;

/** Rows and columns to go. */
const STEPS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE, 0],
  PageDown: [PAGE, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

type Key = Pick<KeyboardEvent, 'key' | 'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

/** Where a key takes the cursor, by the keys of ARIA's grid pattern. Where the arrows steer, the cursor needs Shift. */
export function cursorAfter(event: Key, { row, col }: Cell, board: Board, steered: boolean): Cell | undefined {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey || (steered && !event.shiftKey)) return undefined;
  const [down, right] = step;
  const toCorner = event.ctrlKey && !Number.isFinite(right);
  return { row: within(row + (toCorner ? right : down), board.length), col: within(col + right, widthOf(board)) };
}

function within(index: number, count: number): number {
  return Math.max(0, Math.min(count - 1, index));
}
