/** The board in play, with its keys and the line under it. Free play, a try and practice each add their own tools. */

import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Move } from '../../../shared/engine/kind';
import { describeScore } from '../../kinds/view';
import { t } from '../../language';
import { isPending, type SavedGame } from '../../state/game';
import { sender } from '../../state/sender';
import { knowsKind } from '../../state/state';
import { store } from '../../state/tab';
import { Action } from '../buttons';
import { isKeyTaken, isTyping, isUndoKey, letterOf, useEvent } from '../input';
import { describeNotice } from '../notices';
import { Counters, RemarkLine } from './captions';
import { Grid } from './grid';
import { focusBoard } from './grid-cursor';
import { Lesson } from './lesson';
import type { Play } from './play';
import { TargetBar } from './target';

/** A hint, or what the coach says. */
export interface Tip {
  readonly words: string;
  /** A move to mark on the board. */
  readonly move?: Move;
  /** Drawn over the pieces. */
  readonly drawing?: VNode;
  /** Set where the target is out of reach: the most that can still be scored. */
  readonly reachable?: number;
}

interface Props {
  play: Play;
  /** Stands under the bar to the target, in a game that has one. */
  badge?: ComponentChildren;
  /** Set when the game has ended, and shown in place of the last move. The primary tool then takes the focus. */
  outcome?: string;
  tip?: Tip;
  tools: VNode;
  /** What stands beside the board, or below it on a phone. */
  children: ComponentChildren;
}

/** The layout never shifts or scrolls as the game goes on, so a late tap lands where it was aimed. */
export function PlayArea({ play, badge, outcome, tip, tools, children }: Props): VNode {
  const { view, session, state, playing, remark } = play;
  const { saved } = session;

  // Moves are sent in batches. Once the player has left the board, there are no more to wait for.
  useEffect(() => () => sender.flush(), []);

  const [newcomer] = useState(!knowsKind(store.state, view.rules.name));
  const [learning, setLearning] = useState(false);
  const [preview, setPreview] = useState('');
  const hadEnded = useRef(false);
  // A layout effect runs before parts/focus.ts would give the lost focus to the panel's parent.
  useLayoutEffect(() => {
    if (!playing) hadEnded.current = true;
    // An undo removes the panel of an ended game, which had the focus. The board takes it back.
    else if (hadEnded.current && document.activeElement === document.body) focusBoard();
  }, [playing]);
  // Without the focus on it, a keyboard's user would have to hunt for the button that leads on.
  useLayoutEffect(() => {
    if (outcome) document.querySelector<HTMLElement>('.tools .primary')?.focus({ preventScroll: true });
  }, [!outcome]);

  useEvent('keydown', (event) => {
    // Once no move is left, a letter is more likely the start of a name than a command.
    const asked = isUndoKey(event) ? !isTyping(event) : playing && letterOf(event) === 'u' && !isKeyTaken(event);
    if (!asked || learning) return;
    // The browser's own undo would move the focus to the field that was last edited.
    event.preventDefault();
    play.undo();
  });

  function learn(): void {
    setLearning(true);
    scrollTo(0, 0);
  }

  if (learning) return <Lesson view={view} onDone={() => setLearning(false)} />;
  const words = describeNotice(saved.notice) ?? outcome ?? (remark?.refused ? undefined : tip?.words) ?? remark?.text;
  return (
    <div class="board-layout">
      <div class="stack">
        <Counters state={state} note={describeSaving(saved)} />
        {saved.mode !== 'free' && (
          <TargetBar view={view} score={state.score} target={saved.challenge.target} reachable={tip?.reachable}>
            {badge}
          </TargetBar>
        )}

        <Grid
          view={view}
          state={state}
          marked={tip?.move ? view.cellFor(state.board, tip.move) : undefined}
          drawing={tip?.drawing}
          refused={remark?.refused}
          onChoose={playing ? play.choose : undefined}
          onSteer={play.steer}
          onPreview={setPreview}
          careful={saved.mode !== 'free'}
        />

        <RemarkLine preview={preview}>
          <span key={remark?.serial}>
            {words ?? (playing ? view.prompt() : '')}
            {!remark?.refused && <span class="unseen"> {describeScore(state)}</span>}
          </span>
        </RemarkLine>
        <div class="tools">{tools}</div>
      </div>
      <div class="stack">
        {children}
        <details class="card" open={newcomer}>
          <summary>{t('How to play')}</summary>
          <view.Guide board={state.start} />
          {view.lessons && <Action run={learn}>{t('Show me')}</Action>}
        </details>
      </div>
    </div>
  );
}

function describeSaving(saved: SavedGame): string | undefined {
  if (saved.mode === 'practice') return undefined;
  if (saved.mode === 'free' && saved.assisted) return t('Unranked');
  if (isPending(saved)) return t('Saving…');
  return saved.server && saved.status.is !== 'expired' ? t('Saved') : '';
}
