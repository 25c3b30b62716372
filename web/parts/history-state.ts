/**
 * Numbers that belong to one entry of the tab's history, such as how far the screen is scrolled. They come back after
 * Back and after a reload.
 */
import { useState } from 'preact/hooks';
import * as v from 'valibot';
import { StoredValues } from '../state/storage';

const ENTRIES = v.record(v.string(), v.record(v.string(), v.number()));
const stored = new StoredValues(() => sessionStorage, { name: 'history', schema: ENTRIES });

/** The numbers of each entry. They are kept apart from `history.state`, which Safari lets a page write only so often. */
const saved = stored.read('entries') ?? {};
let entry = '';
/** How far the window is still to be scrolled, once the screen has grown that tall. */
let pendingScroll: number | undefined;

export function readHistoryState(name: string): number | undefined {
  return saved[entry]?.[name];
}

export function saveHistoryState(values: Record<string, number>): void {
  saved[entry] = { ...saved[entry], ...values };
}

/** `useState` for a number that belongs to the history entry. */
export function useHistoryState(name: string, initial: number): [number, (value: number) => void] {
  const [value, setValue] = useState(readHistoryState(name) ?? initial);
  function change(next: number): void {
    saveHistoryState({ [name]: next });
    setValue(next);
  }
  return [value, change];
}

function restoreScroll(): void {
  if (pendingScroll === undefined) return;
  scrollTo(0, pendingScroll);
  if (Math.abs(scrollY - pendingScroll) < 1) pendingScroll = undefined;
}

/** Call whenever the link has changed, before its screen is drawn. */
export function enterHistoryEntry(): void {
  entry = history.state?.entry ?? `${Math.random()}`;
  history.replaceState({ ...history.state, entry }, '');
  pendingScroll = readHistoryState('window') ?? 0;
  requestAnimationFrame(restoreScroll);
}

export function trackHistoryState(): void {
  addEventListener('pagehide', () => stored.write('entries', saved));
  // The browser would scroll before the screen has its data.
  history.scrollRestoration = 'manual';
  new ResizeObserver(restoreScroll).observe(document.body);
  addEventListener('scroll', () => pendingScroll === undefined && saveHistoryState({ window: scrollY }));
  for (const event of ['pointerdown', 'wheel', 'keydown']) {
    addEventListener(event, () => {
      pendingScroll = undefined;
    });
  }
  enterHistoryEntry();
}
