/** The forms for choosing a random board or a past day. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { currentDay, dayBefore, formatDay } from '../days';
import { viewOf } from '../kinds/list';
import type { Address } from '../links';
import { newSeed, playLink } from '../links';
import { Form, MoveLimitField } from '../parts/form';
import { Heading } from '../parts/heading';
import { bestOn } from '../state/state';
import { store } from '../state/tab';

export function RandomBoard({ kind }: { kind: string }): VNode {
  const { rules, RandomFields } = viewOf(kind);
  const [flaw, setFlaw] = useState('');
  function play({ classic, ...options }: Record<string, string>): void {
    const unticked = document.querySelector('fieldset:not(:has(:checked)) legend');
    if (unticked) setFlaw(`${unticked.textContent}: choose at least one.`);
    else if (classic) location.assign(playLink({ kind, source: 'classic', options }));
    else location.assign(playLink({ kind, source: 'seed', value: newSeed(), options }));
  }
  return (
    <div class="narrow">
      <Heading title={rules.title} detail="Random board" />
      <Form class="card stack" onSend={play}>
        {RandomFields && <RandomFields />}
        <MoveLimitField rules={rules} />
        {flaw && (
          <p class="flaw" role="alert">
            {flaw}
          </p>
        )}
        <button type="submit" class="primary">
          Play a random board
        </button>
        {rules.moveLimit && (
          <button type="submit" name="classic" value="yes">
            Play the classic board with this limit
          </button>
        )}
      </Form>
    </div>
  );
}

const DAYS_SHOWN = 24;

export function PastDays({ kind }: { kind: string }): VNode {
  const { rules } = viewOf(kind);
  const today = currentDay();
  const addressOf = (day = today): Address => ({ kind, source: 'daily', value: day });
  return (
    <div class="narrow">
      <Heading title={rules.title} detail="Past days" />
      <ul class="days">
        {Array.from({ length: DAYS_SHOWN }, (_, ago) => dayBefore(today, ago)).map((day) => {
          const best = bestOn(store.state, addressOf(day));
          return (
            <li key={day}>
              <a class={best === undefined ? 'button' : 'button done'} href={playLink(addressOf(day))}>
                {formatDay(day, { day: 'numeric', month: 'short' })}{' '}
                <small>
                  {best !== undefined ? `best ${best}` : day === today ? 'Today' : formatDay(day, { weekday: 'short' })}
                </small>
              </a>
            </li>
          );
        })}
      </ul>
      <Form class="row" onSend={({ day }) => location.assign(playLink(addressOf(day)))}>
        <label class="field">
          Another day
          <input type="date" name="day" max={today} required />
        </label>
        <button type="submit">Play</button>
      </Form>
    </div>
  );
}
