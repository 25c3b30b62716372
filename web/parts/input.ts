/** Reads key presses and swipes. */
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Board, type Cell, widthOf } from '../../shared/engine/board';
import type { Direction } from '../kinds/view';

/** Listens on the window for as long as the component is shown, always with its latest listener. */
export function useEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  useLayoutEffect(() => {
    addEventListener(name, listener);
    return () => removeEventListener(name, listener);
  });
}

const ARROWS: Readonly<Record<string, Direction>> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
};

export function arrowOf({ key }: KeyboardEvent): Direction | undefined {
  return ARROWS[key];
}

/** The key's Latin letter in lower case. On a layout with another script, it is the letter that QWERTY has there. */
export function letterOf({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): string {
  // The apostrophe counts as foreign because the Hebrew layout has it on the W key.
  const foreign = /^[\p{L}\p{M}']+$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (foreign ? code.replace(/^Key/, '') : key).toLowerCase();
}

/** Whether the key belongs to a field or a dialog. */
export function isTyping({ target }: KeyboardEvent): boolean {
  const inField = target instanceof Element && target.closest('input, textarea, select') !== null;
  return inField || document.querySelector('dialog[open]') !== null;
}

/** Whether the key already belongs to the browser, a field, a dialog or the board's cursor. */
export function isKeyTaken(event: KeyboardEvent): boolean {
  return isTyping(event) || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
}

/** Ctrl+Z, or ⌘Z on a Mac. */
export function isUndoKey(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && letterOf(event) === 'z';
}

const JUMP = 10;

/** How many rows down and columns to the right each key moves the cursor. */
const STEPS: Readonly<Record<string, readonly [number, number]>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-JUMP, 0],
  PageDown: [JUMP, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

type Key = Pick<KeyboardEvent, 'key' | 'altKey' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

/** Where a key takes the cursor, by the keys of ARIA's grid pattern. Where the arrows steer, the cursor needs Shift. */
export function cursorAfter(event: Key, { row, col }: Cell, board: Board, steered: boolean): Cell | undefined {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey || (steered && !event.shiftKey)) return undefined;
  const [down, right] = step;
  // Ctrl+Home and Ctrl+End go to a corner. Other keys with Ctrl belong to the browser: Ctrl+PageDown switches tabs.
  if (event.ctrlKey && Number.isFinite(right)) return undefined;
  return { row: clamp(row + (event.ctrlKey ? right : down), board.length), col: clamp(col + right, widthOf(board)) };
}

function clamp(index: number, count: number): number {
  return Math.max(0, Math.min(count - 1, index));
}

const SHORTEST_SWIPE_PX = 16;
/** A finger may wander this far and still be tapping. */
const LONGEST_TAP_PX = 10;

export interface Swipe {
  begin(event: PointerEvent): void;
  /** Cancels the touch's scrolling. Otherwise Chromium starts a fling, and spends the next tap on stopping it. */
  hold(event: TouchEvent): void;
  /** Whether this click is only the end of a swipe. */
  caused(click: MouseEvent): boolean;
}

export function useSwipe(onSwipe: ((direction: Direction) => void) | undefined): Swipe {
  const swipe = useRef<{ start?: PointerEvent; endedAt?: number }>({}).current;
  // On the window, because a swipe may end off the board.
  useEvent('pointerup', (event) => {
    const { start } = swipe;
    swipe.start = undefined;
    if (!onSwipe || start?.pointerId !== event.pointerId) return;
    const right = event.clientX - start.clientX;
    const down = event.clientY - start.clientY;
    if (Math.hypot(right, down) < SHORTEST_SWIPE_PX) return;
    swipe.endedAt = event.timeStamp;
    onSwipe(Math.abs(right) > Math.abs(down) ? (right > 0 ? 'right' : 'left') : down > 0 ? 'down' : 'up');
  });
  return {
    begin(event) {
      swipe.start = event.button === 0 ? event : undefined;
      swipe.endedAt = undefined;
    },
    hold(event) {
      const { start } = swipe;
      const [finger, second] = event.touches;
      if (!start || !finger || second || !event.cancelable) return;
      if (Math.hypot(finger.clientX - start.clientX, finger.clientY - start.clientY) > LONGEST_TAP_PX)
        event.preventDefault();
    },
    caused: (click) => swipe.endedAt !== undefined && click.timeStamp - swipe.endedAt < 100,
  };
}
