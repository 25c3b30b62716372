/** The line above every screen that tells of trouble, and of what has happened to a try that is not on the screen. */
import type { VNode } from 'preact';
import { formatDay } from '../days';
import { viewOf } from '../kinds/list';
import { isPending } from '../state/game';
import { nameOf } from '../state/player';
import { isLockedOut } from '../state/sign-in';
import { dismissNotice, gamesIn, isShown, type State, troubleOf } from '../state/state';
import { store } from '../state/tab';
import { hasClosed } from '../state/try';
import { Action } from './buttons';
import { Name } from './heading';
import { useSlowness } from './loading';
import { describeNotice } from './notices';
import { explain } from './refusals';
import { useTime } from './time';

export function Banner({ state, onRetry }: { state: State; onRetry(): void }): VNode | null {
  const slow = useSlowness();
  const trouble = troubleOf(state);
  const changed = gamesIn(state, 'try').find(({ key, saved }) => saved.notice && !isShown(state, key));
  if (isLockedOut(state)) return null;
  if (trouble) {
    return (
      <p>
        <span>
          <b>Out of touch.</b> {explain(trouble)} <Outlook state={state} />
        </span>
        <Action run={onRetry}>Retry</Action>
      </p>
    );
  }
  if (changed) {
    const { puzzle, challenge, notice } = changed.saved;
    return (
      <p>
        <span>
          <a href={`#/${changed.key}`}>
            {viewOf(puzzle.kind).rules.title}, {formatDay(challenge.date, { day: 'numeric', month: 'short' })}:
          </a>{' '}
          {describeNotice(notice)}
        </span>
        <Action run={() => store.updateGame(changed.key, dismissNotice)}>OK</Action>
      </p>
    );
  }
  if (state.signIn?.is === 'done' && state.player && !state.storageFailing) {
    const name = nameOf(state);
    return (
      <p>
        <span>
          Welcome back. This device now{' '}
          {name ? (
            <>
              plays as <Name>{name}</Name>
            </>
          ) : (
            'has your profile'
          )}
          .
        </span>
      </p>
    );
  }
  if (slow) return <p>The server is slow to answer. Still trying…</p>;
  return state.storageFailing ? <p>This browser is not saving. Keep this tab open.</p> : null;
}

/** What becomes of the moves that are waiting to be sent. */
function Outlook({ state }: { state: State }): VNode {
  const time = useTime();
  if (gamesIn(state, 'try').some(({ saved }) => isPending(saved) && hasClosed(saved.challenge, time)))
    return <>A challenge has closed with your try still to be sent.</>;
  return <>{state.storageFailing ? 'Keep this tab open.' : 'No move is lost.'}</>;
}
