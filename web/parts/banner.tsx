/** The line in the header that tells of trouble, and of a try that needs its player and is not on the screen. */
import type { ComponentChildren, VNode } from 'preact';
import { addDays } from '../../shared/engine/days';
import { viewOf } from '../kinds/list';
import { formatDay, formatWait, rich, t } from '../language';
import { isHandedIn, isPending } from '../state/game';
import { meQuery } from '../state/me';
import { nameOf } from '../state/player';
import { siteDay, yesterdayClosesIn } from '../state/site-day';
import { dismissNotice, gamesIn, isShown, type State, sessionAt, troubleOf } from '../state/state';
import { store } from '../state/tab';
import { hasClosed, keyOf, triesToHandIn } from '../state/try';
import { Action } from './buttons';
import { Name } from './heading';
import { useQuery, useSlowness } from './loading';
import { describeNotice } from './notices';
import { explain } from './refusals';
import { useTime } from './time';

export function Banner({ state, onRetry }: { state: State; onRetry(): void }): VNode | null {
  const time = useTime();
  const slow = useSlowness();
  const trouble = troubleOf(state);
  const forgotten = useForgottenTry(state, time);
  const changed = gamesIn(state, 'try').find(({ key, saved }) => saved.notice && !isShown(state, key));
  const name = nameOf(state);
  if (changed) {
    const { puzzle, challenge, notice } = changed.saved;
    return (
      <Line action={<Action run={() => store.updateGame(changed.key, dismissNotice)}>{t('OK')}</Action>}>
        <a href={`#/${changed.key}`}>
          {viewOf(puzzle.kind).rules.title} · {formatDay(challenge.date, { day: 'numeric', month: 'short' })}
        </a>{' '}
        {describeNotice(notice)}
      </Line>
    );
  }
  if (forgotten) return forgotten;
  if (trouble) {
    return (
      <Line action={<Action run={onRetry}>{t('Retry')}</Action>}>
        <b>{t('Out of touch.')}</b> {explain(trouble)} {describeOutlook(state, time)}
      </Line>
    );
  }
  if (state.storageFailing) return <Line>{t('This browser is not saving. Keep this tab open.')}</Line>;
  if (state.announcement === 'signed-in')
    return <Line>{name ? rich('Welcome back, {name}.', { name: <Name>{name}</Name> }) : t('Welcome back.')}</Line>;
  return slow ? <Line>{t('The server is slow to answer. Still trying…')}</Line> : null;
}

function Line({ children, action }: { children: ComponentChildren; action?: VNode }): VNode {
  return (
    <p>
      <span>{children}</span>
      {action}
    </p>
  );
}

/** The line about a try that will be lost unless it is handed in. After midnight it may be one from another device. */
function useForgottenTry(state: State, time: number): VNode | undefined {
  const closesIn = yesterdayClosesIn(state, time);
  const yesterday = addDays(siteDay(state, time).date, -1);
  const elsewhere = useQuery(closesIn > 0 ? meQuery() : undefined).value?.unfinished.filter((one) => {
    const saved = sessionAt(state, keyOf(one), 'try')?.saved;
    return one.date === yesterday && !(saved && isHandedIn(saved));
  });
  const due = [...triesToHandIn(state, time), ...(elsewhere ?? [])].find((one) => !isShown(state, keyOf(one)));
  if (!due) return undefined;
  const game = viewOf(due.kind).rules.title;
  const link = (
    <a class="button primary" href={`#/${keyOf(due)}`}>
      {t('Open')}
    </a>
  );
  return (
    <Line action={link}>
      <b>
        {due.date === yesterday
          ? t('Yesterday’s {game} is not handed in. It closes in {wait}.', { game, wait: formatWait(closesIn) })
          : t('You solved {game}, but have not handed it in.', { game })}
      </b>
    </Line>
  );
}

/** What becomes of the moves that are waiting to be sent. */
function describeOutlook(state: State, time: number): string {
  if (gamesIn(state, 'try').some(({ saved }) => isPending(saved) && hasClosed(saved.challenge, time)))
    return t('A challenge has closed with your try still to be sent.');
  return state.storageFailing ? t('Keep this tab open.') : t('No move is lost.');
}
