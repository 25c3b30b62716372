/** The board in play, with its keys and the line under it. Free play, a try and practice each add their own tools. */

import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Cell } from '../../../shared/engine/board';
import { type GameState, legalMoves } from '../../../shared/engine/game';
import type { Move } from '../../../shared/engine/kind';
import { describeMove, describeScore, type KindView } from '../../kinds/view';
import { t } from '../../language';
import * as actions from '../../state/actions';
import { isInPlay, isPending, positionOf, type SavedGame, type Session } from '../../state/game';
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

export interface GameProps<Game extends SavedGame = SavedGame> {
  view: KindView;
  /** The session's key in the state. */
  gameKey: string;
  session: Session<Game>;
}

/** The words under the board. They are shown only while the game is in the state that they are `about`. */
interface Remark {
  readonly about: GameState;
  /** A screen reader announces the same words twice only if they are in a new element. */
  readonly serial: number;
  readonly text: string;
  readonly refused?: Cell;
}

export interface Play<Game extends SavedGame = SavedGame> extends GameProps<Game> {
  readonly state: GameState;
  /** Whether no move is left. */
  readonly over: boolean;
  readonly playing: boolean;
  readonly remark?: Remark;
  say(text: string): void;
  /** Makes the move of a direction key or a swipe. */
  steer(move: Move): void;
  choose(cell: Cell): void;
  undo(): void;
  restart(): void;
}

export function usePlay<Game extends SavedGame>({ view, gameKey, session }: GameProps<Game>): Play<Game> {
  const state = positionOf(session.saved);
  const over = useMemo(() => legalMoves(view.rules, state).length === 0, [state]);
  const [latest, setRemark] = useState<Remark>();

  // Several key presses can arrive between two renders, so the handlers read the store and not their props.
  const current = (): Session => store.state.sessions[gameKey] ?? session;
  const position = (): GameState => positionOf(current().saved);

  function say(text: string, refused?: Cell): void {
    setRemark((last) => ({ about: position(), serial: (last?.serial ?? 0) + 1, text, refused }));
  }

  function move(made: Move): void {
    const before = position();
    store.updateGame(gameKey, actions.play(made));
    if (position() !== before) say(describeMove(view, before, made, position().score - before.score));
  }

  function choose(cell: Cell): void {
    const aim = view.aim(position().board, cell);
    if (aim.ok) move(aim.value.move);
    else say(aim.refusal.detail, cell);
  }

  /** A step into the edge only uses up a move. Free play allows it, as the rules do, but elsewhere it is a costly slip. */
  function steer(made: Move): void {
    if (session.saved.mode === 'free') move(made);
    else choose(view.cellFor(position().board, made));
  }

  function undo(): void {
    if (!actions.canUndo(current())) return;
    store.updateGame(gameKey, actions.undo);
    say(t('Undone.'));
  }

  function restart(): void {
    store.updateGame(gameKey, actions.restart);
    say(actions.canUndo(current()) ? t('Restarted. Undo brings your game back.') : view.prompt());
    focusBoard();
  }

  const playing = isInPlay(session.saved) && !over;
  const remark = latest?.about === state ? latest : undefined;
  return { view, gameKey, session, state, over, playing, remark, say, steer, choose, undo, restart };
}

/** A hint, or what the coach says. */
export interface Tip {
  readonly words: string;
  /** A move to mark on the board. */
  readonly move?: Move;
  /** Drawn over the pieces. */
  readonly drawing?: VNode;
}

interface Props {
  play: Play;
  /** A challenge's bar to its target, shown under the score. */
  progress?: VNode;
  /** Set when the game has ended, and shown in place of the last move. The primary tool then takes the focus. */
  outcome?: string;
  tip?: Tip;
  tools: VNode;
  /** What stands beside the board, or below it on a phone. */
  children: ComponentChildren;
}

/** The layout never shifts or scrolls as the game goes on, so a late tap lands where it was aimed. */
export function PlayArea({ play, progress, outcome, tip, tools, children }: Props): VNode {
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
        {progress}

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

function describeSaving(saved: SavedGame): string {
  if (saved.mode === 'practice') return '';
  if (saved.mode === 'free' && saved.assisted) return t('Unranked');
  if (isPending(saved)) return t('Saving…');
  return saved.server && saved.status.is !== 'expired' ? t('Saved') : '';
}
