/** Stops the input that a player did not mean, before any screen sees it. */

const DOUBLE_TAP_MS = 400;
/** Less than the smallest cell, so that quick taps on two cells both count. */
const DOUBLE_TAP_PX = 24;

const FIELD = 'input, textarea, select';

function isWithin(target: EventTarget | null, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * The second tap of a double tap lands on whatever the first one put there, so it is dropped. It counts only on the
 * same field, or on the same element if that has `data-repeats`.
 */
function dropSecondTaps(): void {
  let byMouse = false;
  let counted: Pick<MouseEvent, 'x' | 'y' | 'timeStamp' | 'target'> | undefined;

  function isSecond({ x, y, timeStamp, target, detail }: MouseEvent): boolean {
    // A key's click has no count. Safari counts the clicks of a mouse, but not taps.
    if (!counted || detail < (byMouse ? 2 : 1)) return false;
    if (target === counted.target && isWithin(target, `${FIELD}, label, [data-repeats]`)) return false;
    // A label passes its own click on to its field.
    if (isWithin(counted.target, 'label') && isWithin(target, FIELD)) return false;
    return Math.hypot(x - counted.x, y - counted.y) < DOUBLE_TAP_PX && timeStamp - counted.timeStamp < DOUBLE_TAP_MS;
  }

  function onPress({ pointerType }: PointerEvent): void {
    byMouse = pointerType === 'mouse';
  }
  function onClick(event: MouseEvent): void {
    const { x, y, timeStamp, target } = event;
    if (isSecond(event)) swallow(event);
    else if (event.detail > 0) counted = { x, y, timeStamp, target };
  }
  addEventListener('pointerdown', onPress, true);
  addEventListener('click', onClick, true);
  // This is the event that moves the focus. On the same element it selects a word, which does no harm.
  addEventListener('mousedown', (event) => event.target !== counted?.target && isSecond(event) && swallow(event), true);
}

/** A held key may go on moving the focus, scrolling, or typing where it began. Anything else it does once. */
function dropHeldKeys(): void {
  let began: EventTarget | null = null;
  function onKey(event: KeyboardEvent): void {
    const { key, target } = event;
    if (!event.repeat) began = target;
    else if (/^(Arrow|Page|Tab)/.test(key) || event.ctrlKey || event.metaKey) return;
    else if (target !== began || !isWithin(target, key === 'Enter' ? 'textarea' : FIELD)) swallow(event);
  }
  addEventListener('keydown', onKey, true);
}

export function dropStrayInput(): void {
  dropSecondTaps();
  dropHeldKeys();
}
