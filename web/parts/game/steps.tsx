/** Stepping through the moves of a replay or a review. */

import type { VNode } from 'preact';
import { t } from '../../language';
import { Action } from '../buttons';
import { readHistoryState, useHistoryState } from '../history-state';
import { arrowOf, isKeyTaken, useEvent } from '../input';

export interface Steps {
  /** How many of the moves have been made. */
  readonly at: number;
  readonly last: number;
  go(to: number): void;
}

/** The left and right arrows step too, wherever the focus is. */
export function useSteps(last: number, first = 0): Steps {
  const [at, setAt] = useHistoryState('step', first);
  const go = (to: number): void => setAt(Math.max(0, Math.min(last, to)));
  useEvent('keydown', (event) => {
    const arrow = isKeyTaken(event) ? undefined : arrowOf(event);
    if (arrow !== 'left' && arrow !== 'right') return;
    event.preventDefault();
    // Several key presses can arrive between two renders, so `at` may be out of date.
    go((readHistoryState('step') ?? at) + (arrow === 'left' ? -1 : 1));
  });
  return { at: Math.min(at, last), last, go };
}

export function StepButtons({ steps: { at, last, go } }: { steps: Steps }): VNode {
  return (
    <div class="tools">
      <Action run={() => go(0)} enabled={at > 0}>
        {t('Start')}
      </Action>
      <Action run={() => go(at - 1)} enabled={at > 0} repeats>
        {t('Back')}
      </Action>
      <Action run={() => go(at + 1)} enabled={at < last} primary repeats>
        {t('Next')}
      </Action>
      <Action run={() => go(last)} enabled={at < last}>
        {t('End')}
      </Action>
    </div>
  );
}
