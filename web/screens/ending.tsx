import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { LIFETIME_DAYS } from '../../shared/engine/game';
import { parseName } from '../../shared/text/name';
import { counted } from '../../shared/text/text';
import { scoresLink } from '../links';
import { Action } from '../parts/buttons';
import { Form } from '../parts/form';
import type { PuzzleProps } from '../parts/puzzle';
import { canRestart, carryOn, finish, isHandedIn, NO_NAME, positionOf } from '../state/game';
import { rememberName } from '../state/state';
import { store } from '../state/tab';

interface Props extends PuzzleProps {
  /** No move is left. */
  over: boolean;
  onRestart(): void;
}

/** What follows play: the name form, the way to the result, or what to do with an expired game. */
export function Ending({ address, gameKey, session, over, onRestart }: Props): VNode {
  const { status, assisted } = session.saved;
  const points = counted(positionOf(session.saved).score, 'point');
  const [flaw, setFlaw] = useState('');

  function handIn({ name: typed = NO_NAME }: Record<string, string>): void {
    const read = parseName(typed);
    if (read.ok) {
      if (!assisted) store.update(rememberName(read.value));
      store.updateGame(gameKey, finish(read.value));
      location.assign(scoresLink(address));
    } else setFlaw(`${read.refusal.detail}.`);
  }

  if (status.is === 'expired') {
    return (
      <Panel key="expired" title="This game has expired">
        <p>
          The server keeps an unfinished game for {LIFETIME_DAYS} days. {!assisted && 'Your moves are still here.'}
        </p>
        <div class="row">
          {!assisted && (
            <Action run={() => store.updateGame(gameKey, carryOn)} primary>
              Carry on
            </Action>
          )}
          <Action run={onRestart}>Start again</Action>
        </div>
      </Panel>
    );
  }
  if (isHandedIn(session.saved)) {
    return (
      <Panel key="finished" title={`You finished with ${points}`}>
        <div class="row">
          <a class="button primary" href={scoresLink(address)}>
            See your result
          </a>
          <Action run={onRestart} enabled={canRestart(session)}>
            Play again
          </Action>
        </div>
      </Panel>
    );
  }
  return (
    <Panel title={over ? `No move is left: ${points}` : `Finish with ${points}?`}>
      <Form class="stack" onSend={handIn}>
        {assisted ? (
          <p>You took a hint, so this game is not ranked.</p>
        ) : (
          <label class="field">
            Your name, for the leaderboard
            <input
              name="name"
              required
              autocomplete="nickname"
              enterKeyHint="done"
              aria-invalid={flaw !== ''}
              defaultValue={store.state.profile.name}
              onInput={() => setFlaw('')}
            />
          </label>
        )}
        {flaw && (
          <p class="flaw" role="alert">
            {flaw}
          </p>
        )}
        <button type="submit" class="primary">
          {assisted ? 'See the result' : 'Save my score'}
        </button>
      </Form>
    </Panel>
  );
}

/** The heading takes the focus. If the field did, a quick player's last moves would be typed into it. */
function Panel({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.parentElement?.scrollIntoView({ block: 'nearest' });
  }, []);
  return (
    <section class="card stack ending">
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </section>
  );
}
