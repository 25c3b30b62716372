/** The player's one try at a challenge, while it is in play. */

import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { CHARGED_TAKEBACKS, TAKEBACK_COST } from '../../../shared/engine/challenge';
import { counted } from '../../../shared/text/text';
import { formatWait, GRACE_MS, now } from '../../days';
import { AlreadyPlay } from '../../parts/account/already-play';
import { Action } from '../../parts/buttons';
import { Confirm } from '../../parts/confirm';
import { HandInDialog } from '../../parts/game/hand-in';
import { PlayArea, usePlay } from '../../parts/game/play-area';
import { useQuery } from '../../parts/loading';
import { LostPlayer } from '../../parts/lost-player';
import { describeNotice } from '../../parts/notices';
import { canUndo, carryOn, handIn } from '../../state/actions';
import { type Try as TryGame, takebacksOf } from '../../state/game';
import { meQuery } from '../../state/me';
import { giveName, nameOf } from '../../state/player';
import { store } from '../../state/tab';
import { figuresOf } from './figures';
import type { ChallengeProps } from './props';
import { TargetBar } from './target';
import { describeFigures } from './words';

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
  const terms = saved.challenge;
  const play = usePlay(props);
  const [asking, setAsking] = useState<'restart' | 'hand-in'>();
  const cancel = (): void => setAsking(undefined);
  const figures = figuresOf(saved);
  const points = counted(figures.points, 'point');
  const cost = costOfUndo(saved);
  const solved = figures.score >= terms.target;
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
    setAsking('hand-in');
  }

  // When the game ends, the focus moves to Hand in. Otherwise a keyboard's user would have to hunt for the button.
  useLayoutEffect(() => {
    if (due) document.querySelector<HTMLElement>('.tools .primary')?.focus({ preventScroll: true });
  }, [due]);

  // At the target, going back could only be a slip, by the button or by the key.
  const mayGoBack = canUndo(session) && !solved;
  const tools = (
    <>
      <Action run={play.undo} enabled={mayGoBack} repeats>
        <span>Undo {mayGoBack && <small>{cost > 0 ? `−${cost}` : 'free'}</small>}</span>
      </Action>
      <Action run={() => setAsking('restart')} enabled={mayGoBack}>
        Restart
      </Action>
      <Action run={() => (solved && named ? confirm(null) : ask())} primary={due} enabled={saved.moves.length > 0}>
        Hand in
      </Action>
    </>
  );
  const closesIn = Date.parse(terms.closesAt) - now();
  const ending = solved
    ? `Target reached! Hand in for ${points}.`
    : `No move is left. Hand in for ${points}, or go back.`;
  const progress = (
    <TargetBar view={props.view} {...figures}>
      Worth {points}{' '}
      {closesIn < GRACE_MS ? (
        <b class="flaw">Closes in {formatWait(closesIn)}</b>
      ) : (
        figures.takebacks > 0 && `· ${counted(figures.takebacks, 'takeback')}`
      )}
    </TargetBar>
  );
  return (
    <PlayArea
      play={solved ? { ...play, undo() {} } : play}
      tools={tools}
      progress={progress}
      outcome={due ? ending : undefined}
    >
      <p class="soft">
        You have one try. Reach the target score to earn 100 points. Going back costs {TAKEBACK_COST} points, however
        far you go, for each of the first {CHARGED_TAKEBACKS} times.
      </p>
      {!store.state.player && <AlreadyPlay />}
      {asking === 'restart' && (
        <Confirm
          title="Go back to the start?"
          confirm="Start again"
          onCancel={cancel}
          onConfirm={() => {
            cancel();
            play.restart();
          }}
        >
          This takes back {counted(saved.moves.length, 'move')}, and costs{' '}
          {cost > 0 ? counted(cost, 'point') : 'nothing more'}.
        </Confirm>
      )}
      {asking === 'hand-in' && (
        <HandInDialog
          title={`Hand in for ${points}?`}
          confirm="Hand in"
          asksName={!named}
          footer={<AlreadyPlay />}
          onHandIn={confirm}
          onCancel={cancel}
        >
          {saved.notice && <p>{describeNotice(saved.notice)}</p>}
          <p>
            You scored {describeFigures(figures)}. {!due && 'You still have moves to play. '}
            {!solved && 'There is no second try.'}
          </p>
        </HandInDialog>
      )}
    </PlayArea>
  );
}

/** The server no longer has the try, though the challenge is open. */
function Refused({ gameKey, session }: ChallengeProps): VNode {
  if (store.state.profile.signedOutBy) return <LostPlayer />;
  return (
    <div class="narrow">
      <LostPlayer />
      <p>
        The server no longer has your try, but it is still here: {counted(session.saved.moves.length, 'move')} so far.
      </p>
      <Action run={() => store.updateGame(gameKey, carryOn)} primary>
        Carry on
      </Action>
      <AlreadyPlay />
    </div>
  );
}
