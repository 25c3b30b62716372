/** Stops the input that a player did not mean, before any screen sees it. */

const DOUBLE_TAP_MS = 400;
/** Less than the smallest cell, so that quick taps on two cells both count. */
const DOUBLE_TAP_PX = 24;

const FIELD = 'input, textarea, select';

type Press = Pick<PointerEvent, 'clientX' | 'clientY' | 'timeStamp' | 'pointerType'>;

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
  let press: Press | undefined;
  let counted: { press: Press; target: EventTarget | null } | undefined;

  function isSecond({ target, detail }: MouseEvent): boolean {
    // A key's click has no count, and a label passes its own click on to its field.
    if (!press || !counted || counted.press === press || detail === 0) return false;
    if (target === counted.target && isWithin(target, `${FIELD}, label, [data-repeats]`)) return false;
    const first = counted.press;
    const near = Math.hypot(press.clientX - first.clientX, press.clientY - first.clientY) < DOUBLE_TAP_PX;
    // Safari counts the clicks of a mouse, but not taps.
    return near && press.timeStamp - first.timeStamp < DOUBLE_TAP_MS && (press.pointerType !== 'mouse' || detail > 1);
  }

  function onPress({ clientX, clientY, timeStamp, pointerType }: PointerEvent): void {
    press = { clientX, clientY, timeStamp, pointerType };
  }
  function onClick(event: MouseEvent): void {
    if (isSecond(event)) swallow(event);
    else if (press && event.detail > 0 && counted?.press !== press) counted = { press, target: event.target };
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
