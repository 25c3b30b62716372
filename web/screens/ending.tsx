import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { parseName } from '../../shared/text/name';
import { counted } from '../../shared/text/text';
import { Action } from '../parts/action';
import { Form } from '../parts/form';
import { NO_NAME } from '../play/reconcile';
import { player } from '../player';
import { scoresLink } from '../route';
import type { PuzzleProps } from './puzzle-props';

interface Props extends PuzzleProps {
  /** No move is left. */
  over: boolean;
  onRestart(): void;
}

/** What follows play: the name form, the way to the result, or what to do with an expired game. */
export function Ending({ address, session, over, onRestart }: Props): VNode {
  const { expired, assisted, name } = session.saved;
  const points = counted(session.state.score, 'point');
  const [flaw, setFlaw] = useState('');

  function finish({ name: typed = NO_NAME }: Record<string, string>): void {
    const read = parseName(typed);
    if (read.ok) {
      if (!assisted) player.rememberName(read.value);
      session.finish(read.value);
      location.assign(scoresLink(address));
    } else setFlaw(`${read.refusal.detail}.`);
  }

  if (expired) {
    return (
      <Panel key="expired" title="This game has expired">
        <p>The server keeps an unfinished game for 30 days. {!assisted && 'Your moves are still here.'}</p>
        <div class="row">
          {!assisted && (
            <Action run={() => session.revive()} primary>
              Carry on
            </Action>
          )}
          <Action run={onRestart}>Start again</Action>
        </div>
      </Panel>
    );
  }
  if (name !== null) {
    return (
      <Panel key="finished" title={`You finished with ${points}`}>
        <div class="row">
          <a class="button primary" href={scoresLink(address)}>
            See your result
          </a>
          <Action run={onRestart} enabled={session.canRestart}>
            Play again
          </Action>
        </div>
      </Panel>
    );
  }
  return (
    <Panel title={over ? `No move is left: ${points}` : `Finish with ${points}?`}>
      <Form class="stack" onSend={finish}>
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
              defaultValue={player.profile.name}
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

/** The heading takes the focus and not the field, into which a quick player's last keys would spill. */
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
