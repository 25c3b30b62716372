/** The end of a free game: the name form, the way to the result, or what to do with a game that the server will not take. */

import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { formatWait, t } from '../../language';
import type { Address } from '../../links/address';
import { linkTo, scoresLink } from '../../links/links';
import { Action } from '../../parts/buttons';
import { Dialog } from '../../parts/dialog';
import { HandInForm } from '../../parts/game/hand-in';
import type { Play } from '../../parts/game/play';
import { useQuery } from '../../parts/loading';
import { useTime } from '../../parts/time';
import { canRestart, carryOn, finishFreeGame } from '../../state/actions';
import { type FreeGame, isHandedIn, resultsOf } from '../../state/game';
import { meQuery } from '../../state/me';
import { nameOf, suggestedName, suggestName } from '../../state/player';
import { playedGames, sessionAt } from '../../state/state';
import { store } from '../../state/tab';

interface Props {
  play: Play<FreeGame>;
  address: Address;
  /** The player has pressed Finish. */
  asked: boolean;
  onCancel(): void;
}

export function Ending({ play, address, asked, onCancel }: Props): VNode | null {
  const { gameKey, session, state, over, restart } = play;
  const { saved } = session;
  const { status, assisted } = saved;
  const { score } = state;

  if (status.is === 'sealed') return <Sealed play={play} closesAt={status.closesAt} />;
  if (status.is === 'expired') {
    return (
      <Panel key="expired" title={t('This game has expired')}>
        <p>{t('The server no longer has it.')}</p>
        <div class="row">
          {!assisted && (
            <Action run={() => store.updateGame(gameKey, carryOn)} primary>
              {t('Carry on')}
            </Action>
          )}
          <Action run={restart}>{t('Start again')}</Action>
        </div>
      </Panel>
    );
  }
  if (isHandedIn(saved)) {
    return (
      <Panel key="finished" title={t('You finished with a score of {score}', { score })}>
        <div class="row">
          <a class="button primary" href={scoresLink(address)}>
            {t('See your result')}
          </a>
          <Action run={restart} enabled={canRestart(session)}>
            {t('Play again')}
          </Action>
        </div>
      </Panel>
    );
  }

  if (asked) {
    return (
      <Dialog title={t('Finish with a score of {score}?', { score })} onCancel={onCancel}>
        <FinishForm play={play} address={address} onCancel={onCancel} />
      </Dialog>
    );
  }
  return over ? (
    <Panel title={t('No move is left: you scored {score}', { score })}>
      <FinishForm play={play} address={address} />
    </Panel>
  ) : null;
}

function FinishForm({ play, address, onCancel }: { play: Play<FreeGame>; address: Address; onCancel?(): void }): VNode {
  const { gameKey, session } = play;
  const { saved } = session;
  const suggestion = usePublicName();
  function finish(name: string | null): void {
    if (name) store.update(suggestName(name));
    store.updateGame(gameKey, finishFreeGame(saved, name));
    if (isHandedIn(sessionAt(store.state, gameKey, 'free')?.saved ?? saved)) location.assign(scoresLink(address));
  }
  const audience = t('This leaderboard is public. The name stays on this score for good.');
  return saved.assisted ? (
    <HandInForm confirm={t('See the result')} onHandIn={finish} onCancel={onCancel}>
      <p>{t('You took a hint, so this game is not ranked.')}</p>
    </HandInForm>
  ) : (
    <HandInForm name={{ suggestion, audience }} confirm={t('Save my score')} onHandIn={finish} onCancel={onCancel} />
  );
}

/** The player's own name only once the server has said that it is listed. Otherwise a nickname from an earlier entry. */
function usePublicName(): string {
  const ownName = nameOf(store.state);
  const me = useQuery(ownName === undefined ? undefined : meQuery());
  if (ownName === undefined || me.value?.listed) return suggestedName(store.state);
  const entries = playedGames(store.state).flatMap(({ saved }) => resultsOf(saved).reverse());
  return entries.find(({ name }) => name && name !== ownName)?.name ?? '';
}

function Sealed({ play: { view, gameKey }, closesAt }: { play: Play; closesAt: string }): VNode {
  const closesIn = Date.parse(closesAt) - useTime();
  return (
    <Panel title={t('This board is a daily challenge')}>
      {closesIn > 0 && <p>{t('It opens for free play in {wait}.', { wait: formatWait(closesIn) })}</p>}
      {closesIn > 0 ? (
        <a class="button primary" href={linkTo('challenge/:kind', { kind: view.rules.name })}>
          {t('Play today’s {game}', { game: view.rules.title })}
        </a>
      ) : (
        <Action run={() => store.updateGame(gameKey, carryOn)} primary>
          {t('Carry on')}
        </Action>
      )}
    </Panel>
  );
}

/** The heading takes the focus, without scrolling: the player's finger may still be over the board. */
function Panel({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <section class="card stack ending">
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {children}
    </section>
  );
}
