/** Free play. */
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { utcDateOf } from '../../../shared/engine/days';
import type { GameState } from '../../../shared/engine/game';
import { counted } from '../../../shared/text/text';
import { isOutOfPoints } from '../../kinds/solvers';
import type { Address } from '../../links/address';
import { linkForFriend, playLink, scoresLink } from '../../links/links';
import { Action, CopyButton } from '../../parts/buttons';
import { Confirm } from '../../parts/confirm';
import { focusBoard } from '../../parts/game/grid-cursor';
import { type Play, PlayArea, usePlay } from '../../parts/game/play-area';
import { type PuzzleProps, WithPuzzle } from '../../parts/game/puzzle';
import { explain } from '../../parts/refusals';
import { useTime } from '../../parts/time';
import { bringBack, canRestart, canUndo, checkOnce } from '../../state/actions';
import { type FreeGame, hintOf, isHintMissing } from '../../state/game';
import { sender } from '../../state/sender';
import { store } from '../../state/tab';
import { Ending } from './ending';

export function PlayScreen({ address }: { address: Address }): VNode {
  return <WithPuzzle address={address}>{(props) => <FreePlay {...props} />}</WithPuzzle>;
}

function FreePlay(props: PuzzleProps): VNode {
  const { address, gameKey, session } = props;
  const { status, setAside } = session.saved;
  const play = usePlay(props);
  const [asked, setAsked] = useState(false);
  const today = utcDateOf(useTime());
  const open = status.is === 'playing';
  // The question is about this game, so it must not outlive it when another tab finishes it.
  useLayoutEffect(() => setAsked(false), [open]);
  useLayoutEffect(() => store.updateGame(gameKey, checkOnce), []);

  const tools = (
    <>
      <Action run={play.undo} enabled={canUndo(session)} repeats>
        Undo
      </Action>
      <RestartButton play={play} />
      <HintButton play={play} />
      <Action run={() => setAsked(true)} enabled={open} primary={open && play.over}>
        Finish
      </Action>
    </>
  );
  return (
    <PlayArea play={play} tools={tools}>
      <Ending play={play} address={address} asked={asked} onCancel={() => setAsked(false)} />
      {open && setAside && (
        <Action run={() => store.updateGame(gameKey, bringBack)}>
          Back to your game of {counted(setAside.moves.length, 'move')}
        </Action>
      )}
      {address.source === 'daily' && (address.value ?? today) < today && (
        <a class="button" href={playLink({ ...address, value: today })}>
          Today’s board
        </a>
      )}
      <div class="row">
        <a class="button" href={scoresLink(address)}>
          Leaderboard
        </a>
        <CopyButton label="Copy link" text={linkForFriend(address)} />
      </div>
    </PlayArea>
  );
}

/** Only one game can be put aside, so Restart asks first where it would push out a longer one. */
function RestartButton({ play: { session, restart } }: { play: Play<FreeGame> }): VNode {
  const { moves, setAside, status } = session.saved;
  const [asking, setAsking] = useState(false);
  const aside = setAside?.moves.length ?? 0;
  const loses = status.is === 'playing' && moves.length > 0 && aside > moves.length;
  function confirm(): void {
    setAsking(false);
    restart();
  }
  return (
    <>
      <Action run={loses ? () => setAsking(true) : restart} enabled={canRestart(session)}>
        Restart
      </Action>
      {asking && (
        <Confirm title="Restart again?" confirm="Restart again" onConfirm={confirm} onCancel={() => setAsking(false)}>
          Your earlier game of {counted(aside, 'move')} will be gone.
        </Confirm>
      )}
    </>
  );
}

function HintButton({ play: { view, gameKey, session, state, playing, say } }: { play: Play<FreeGame> }): VNode {
  const { saved } = session;
  const [step, setStep] = useState<'warning' | 'waiting'>();
  const missing = playing && isHintMissing(saved);

  async function take(): Promise<void> {
    setStep('waiting');
    say('Looking for a good move…');
    try {
      if (await sender.hint(gameKey)) focusBoard();
    } catch (error) {
      say(`No hint came. ${explain(error)}`);
    }
    setStep(undefined);
  }

  async function ask(): Promise<void> {
    // The server would only say the same again.
    if (hintOf(saved)) {
      say('');
      focusBoard();
    } else if (await isOutOfPoints(view.rules.name, state)) say('Nothing more can be scored.');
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
        Hint
      </Action>
      {step === 'warning' && (
        <Confirm
          title="Take a hint?"
          confirm="Show the hint"
          cancel="Stay ranked"
          onConfirm={take}
          onCancel={() => setStep(undefined)}
        >
          This game becomes unranked: its score will not go on the leaderboard.
        </Confirm>
      )}
    </>
  );
}
