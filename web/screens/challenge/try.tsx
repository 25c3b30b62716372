/** The player's one try at a challenge, while it is in play. */

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { CHARGED_TAKEBACKS, TAKEBACK_COST } from '../../../shared/engine/challenge';
import { GRACE_MS } from '../../../shared/engine/days';
import { now } from '../../days';
import { formatWait, t } from '../../language';
import { AlreadyPlay } from '../../parts/account/already-play';
import { Action } from '../../parts/buttons';
import { figuresOf } from '../../parts/challenges/figures';
import { AskFirst } from '../../parts/confirm';
import { Dialog } from '../../parts/dialog';
import { HandInForm } from '../../parts/game/hand-in';
import { usePlay } from '../../parts/game/play';
import { PlayArea } from '../../parts/game/play-area';
import { useQuery } from '../../parts/loading';
import { describeNotice } from '../../parts/notices';
import { carryOn, handIn } from '../../state/actions';
import { type Try as TryGame, takebacksOf } from '../../state/game';
import { meQuery } from '../../state/me';
import { giveName, nameOf, suggestedName } from '../../state/player';
import { store } from '../../state/tab';
import type { ChallengeProps } from './props';

/** What going back would cost now, however far. */
function costOfUndo(saved: TryGame): number {
  const { count, afterUndo } = takebacksOf(saved);
  return afterUndo || count >= CHARGED_TAKEBACKS ? 0 : TAKEBACK_COST;
}

export function Try(props: ChallengeProps): VNode {
  return props.session.saved.status.is === 'playing' ? <OpenTry {...props} /> : <Refused {...props} />;
}

function OpenTry(props: ChallengeProps): VNode {
  const { gameKey, session } = props;
  const { saved } = session;
  const play = usePlay(props);
  const [asking, setAsking] = useState(false);
  const cancel = (): void => setAsking(false);
  const { score, target, points, takebacks } = figuresOf(saved);
  const cost = costOfUndo(saved);
  const { solved, canUndo } = play;
  const due = solved || play.over;
  const named = nameOf(store.state) !== undefined;
  const me = useQuery(meQuery());

  function confirm(name: string | null): void {
    if (name) store.update(giveName(name));
    store.updateGame(gameKey, handIn(saved));
  }
  function ask(): void {
    // The player may have given a name on another device since the server was last asked.
    if (!named) me.refetch();
    setAsking(true);
  }

  useHandInUnasked(props, solved && named);

  const tools = (
    <>
      <Action run={play.undo} enabled={canUndo} repeats>
        <span>
          {t('Undo')} {canUndo && <small>{cost > 0 ? `−${cost}` : t('free')}</small>}
        </span>
      </Action>
      <AskFirst
        label={t('Restart')}
        enabled={canUndo}
        title={t('Go back to the start?')}
        confirm={t('Start again')}
        onConfirm={play.restart}
      >
        {t(
          'This takes back {count, plural, one {# move} other {# moves}}, and costs {cost, plural, =0 {nothing more} one {# point} other {# points}}.',
          { count: saved.moves.length, cost },
        )}
      </AskFirst>
      <Action run={() => (solved && named ? confirm(null) : ask())} primary={due} enabled={saved.moves.length > 0}>
        {t('Hand in')}
      </Action>
    </>
  );
  const closesIn = Date.parse(saved.challenge.closesAt) - now();
  const takenBack =
    takebacks > 0 && `· ${t('{takebacks, plural, one {# takeback} other {# takebacks}}', { takebacks })}`;
  const ending = solved
    ? t('Target reached! Hand in for {points, plural, one {# point} other {# points}}.', { points })
    : t('No move is left. Hand in for {points, plural, one {# point} other {# points}}, or go back.', { points });
  const badge = (
    <>
      {t('Worth {points, plural, one {# point} other {# points}}', { points })}{' '}
      {closesIn < GRACE_MS ? <b class="flaw">{t('Closes in {wait}', { wait: formatWait(closesIn) })}</b> : takenBack}
    </>
  );
  const audience =
    me.value?.listed === false
      ? t('Only you, your clubs and the site’s owner see this name.')
      : t('Everyone who can open this site sees this name on the leaderboard.');
  return (
    <PlayArea play={play} tools={tools} badge={badge} outcome={due ? ending : undefined}>
      <p class="soft">
        {t(
          'You have one try. Reach the target for 100 points. Each of your first {count, number} takebacks costs {cost, number} points, however far you go back.',
          { count: CHARGED_TAKEBACKS, cost: TAKEBACK_COST },
        )}
      </p>
      {!store.state.player && <AlreadyPlay />}
      {asking && (
        <Dialog
          title={t('Hand in for {points, plural, one {# point} other {# points}}?', { points })}
          onCancel={cancel}
        >
          <HandInForm
            name={named ? undefined : { suggestion: suggestedName(store.state), audience }}
            confirm={t('Hand in')}
            onHandIn={confirm}
            onCancel={cancel}
          >
            {saved.notice && <p>{describeNotice(saved.notice)}</p>}
            <p>
              {t('You scored {score} of a possible {best}', { score, best: target })} {takenBack}
            </p>
            {!solved && (
              <p>{due ? t('There is no second try.') : t('You still have moves to play. There is no second try.')}</p>
            )}
          </HandInForm>
          <AlreadyPlay />
        </Dialog>
      )}
    </PlayArea>
  );
}

const LAST_CALL_MS = 300_000;

/**
 * A solved try leaves its player nothing to decide, so it must not be lost for want of a tap. While `ready`, the try is
 * handed in when the player leaves the screen or the tab, or when the challenge is about to close.
 */
function useHandInUnasked({ gameKey, session: { saved } }: ChallengeProps, ready: boolean): void {
  // By the time that this screen is removed, `store` may be another player's.
  const [own] = useState(store);
  const closesIn = (): number => Date.parse(saved.challenge.closesAt) - now();
  const send = useRef(() => {});
  send.current = () => {
    if (ready && closesIn() > 0) own.updateGame(gameKey, handIn(saved));
  };
  useLayoutEffect(() => {
    const onHide = (): void => (document.hidden ? send.current() : undefined);
    // Capturing runs this before the page's own listener, which sends what is waiting.
    addEventListener('visibilitychange', onHide, true);
    return () => {
      removeEventListener('visibilitychange', onHide, true);
      send.current();
    };
  }, []);
  useLayoutEffect(() => {
    if (closesIn() < LAST_CALL_MS) send.current();
  });
}

/** The server no longer has the try, though the challenge is open. */
function Refused({ gameKey }: ChallengeProps): VNode {
  return (
    <div class="narrow">
      <p>{t('The server no longer has your try, but its moves are still here.')}</p>
      <Action run={() => store.updateGame(gameKey, carryOn)} primary>
        {t('Carry on')}
      </Action>
      <AlreadyPlay />
    </div>
  );
}
