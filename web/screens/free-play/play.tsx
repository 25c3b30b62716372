/** Free play. */

import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { GameState } from '../../../shared/engine/game';
import { isOutOfPoints } from '../../kinds/solvers';
import { describeComing } from '../../kinds/view';
import { t } from '../../language';
import type { Address } from '../../links/address';
import { linkForFriend, scoresLink } from '../../links/links';
import { Action, CopyButton } from '../../parts/buttons';
import { AskFirst, Confirm } from '../../parts/confirm';
import { focusBoard } from '../../parts/game/grid-cursor';
import { type Play, usePlay } from '../../parts/game/play';
import { PlayArea, type Tip } from '../../parts/game/play-area';
import { explain } from '../../parts/refusals';
import { bringBack, canRestart, checkOnce } from '../../state/actions';
import { type FreeGame, hintOf, isHintMissing } from '../../state/game';
import { sender } from '../../state/sender';
import { store } from '../../state/tab';
import { Ending } from './ending';
import { type PuzzleProps, WithPuzzle } from './puzzle';

export function PlayScreen({ address }: { address: Address }): VNode {
  return <WithPuzzle address={address}>{(props) => <FreePlay {...props} />}</WithPuzzle>;
}

function FreePlay(props: PuzzleProps): VNode {
  const { address, gameKey, session } = props;
  const { status, setAside } = session.saved;
  const play = usePlay(props);
  const [asked, setAsked] = useState(false);
  const [hintStep, setHintStep] = useState<HintStep>();
  const open = status.is === 'playing';
  // The Finish dialog closes when another tab finishes the game.
  useLayoutEffect(() => setAsked(false), [open]);
  useLayoutEffect(() => store.updateGame(gameKey, checkOnce), []);

  const tools = (
    <>
      <Action run={play.undo} enabled={play.canUndo} repeats>
        {t('Undo')}
      </Action>
      <RestartButton play={play} />
      <HintButton play={play} step={hintStep} setStep={setHintStep} />
      <Action run={() => setAsked(true)} enabled={open} primary={open && play.over}>
        {t('Finish')}
      </Action>
    </>
  );
  return (
    <PlayArea play={play} tools={tools} tip={tipFor(play, hintStep)}>
      <Ending play={play} address={address} asked={asked} onCancel={() => setAsked(false)} />
      {open && setAside && (
        <Action run={() => store.updateGame(gameKey, bringBack)}>
          {t('Back to your game of {count, plural, one {# move} other {# moves}}', { count: setAside.moves.length })}
        </Action>
      )}
      <div class="row">
        <a class="button" href={scoresLink(address)}>
          {t('Leaderboard')}
        </a>
        <CopyButton label={t('Copy link')} text={linkForFriend(address)} />
      </div>
    </PlayArea>
  );
}

/** Only one game can be put aside, so Restart asks first where it would push out a longer one. */
function RestartButton({ play: { session, restart } }: { play: Play<FreeGame> }): VNode {
  const { moves, setAside, status } = session.saved;
  const aside = setAside?.moves.length ?? 0;
  const label = t('Restart');
  return status.is === 'playing' && moves.length > 0 && aside > moves.length ? (
    <AskFirst label={label} title={t('Restart again?')} confirm={label} onConfirm={restart}>
      {t('Your earlier game of {count, plural, one {# move} other {# moves}} will be gone.', { count: aside })}
    </AskFirst>
  ) : (
    <Action run={restart} enabled={canRestart(session)}>
      {label}
    </Action>
  );
}

type HintStep = 'warning' | 'waiting' | undefined;

function tipFor({ view, session, state, playing }: Play<FreeGame>, step: HintStep): Tip | undefined {
  const move = playing ? hintOf(session.saved) : undefined;
  if (move) return { move, words: t('Hint: {move}', { move: describeComing(view, state, move) }) };
  return step === 'waiting' ? { words: t('Looking for a good move…') } : undefined;
}

function HintButton(props: { play: Play<FreeGame>; step: HintStep; setStep(step: HintStep): void }): VNode {
  const { play, step, setStep } = props;
  const { view, gameKey, session, state, playing, say } = play;
  const { saved } = session;
  const missing = playing && isHintMissing(saved);
  // If the player changes while `ask` waits, the hint must not make the next player's game unranked.
  const ownSender = sender;

  async function take(): Promise<void> {
    setStep('waiting');
    try {
      if (await ownSender.hint(gameKey)) focusBoard();
    } catch (error) {
      say(t('No hint came. {reason}', { reason: explain(error) }));
    }
    setStep(undefined);
  }

  async function ask(): Promise<void> {
    // A hint that is already on the board needs no second request.
    if (hintOf(saved)) {
      say('');
      focusBoard();
    } else if (await isOutOfPoints(view.rules.name, state)) say(t('Nothing more can be scored.'));
    else if (saved.assisted) await take();
    else setStep('warning');
  }

  // A hint whose reply was lost, or that a move overtook, has already made the game unranked. So it is asked for
  // again, once for each position.
  const askedAgainFor = useRef<GameState | undefined>(undefined);
  useEffect(() => {
    if (!missing || step || session.trouble || askedAgainFor.current === state) return;
    askedAgainFor.current = state;
    ask();
  });

  return (
    <>
      <Action run={ask} enabled={playing && step !== 'waiting'}>
        {t('Hint')}
      </Action>
      {step === 'warning' && (
        <Confirm
          title={t('Take a hint?')}
          confirm={t('Show the hint')}
          cancel={t('Stay ranked')}
          onConfirm={take}
          onCancel={() => setStep(undefined)}
        >
          {t('This game’s score will not go on the leaderboard.')}
        </Confirm>
      )}
    </>
  );
}
