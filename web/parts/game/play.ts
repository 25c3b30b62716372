/** A game in play: what the player can do in it, and what the page last said about it. */
import { useMemo, useState } from 'preact/hooks';
import type { Cell } from '../../../shared/engine/board';
import { type GameState, legalMoves } from '../../../shared/engine/game';
import type { Move } from '../../../shared/engine/kind';
import { describeMove, type KindView } from '../../kinds/view';
import { t } from '../../language';
import * as actions from '../../state/actions';
import { isInPlay, isSolved, positionOf, type SavedGame, type Session } from '../../state/game';
import { store } from '../../state/tab';
import { focusBoard } from './grid-cursor';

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
  /** Whether the game has a target and has reached it. */
  readonly solved: boolean;
  readonly playing: boolean;
  readonly canUndo: boolean;
  readonly remark?: Remark;
  say(text: string): void;
  /** Makes the move of a direction key or a swipe. */
  steer(move: Move): void;
  choose(cell: Cell): void;
  undo(): void;
  restart(): void;
}

/** Once the target is reached, an undo could only be a slip. */
function mayUndo(session: Session): boolean {
  return actions.canUndo(session) && !isSolved(session.saved);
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
    if (!mayUndo(current())) return;
    store.updateGame(gameKey, actions.undo);
    say(t('Undone.'));
  }

  function restart(): void {
    store.updateGame(gameKey, actions.restart);
    say(actions.canUndo(current()) ? t('Restarted. Undo brings your game back.') : view.prompt());
    focusBoard();
  }

  const solved = isSolved(session.saved);
  const playing = isInPlay(session.saved) && !over && !solved;
  const canUndo = mayUndo(session);
  const remark = latest?.about === state ? latest : undefined;
  return { view, gameKey, session, state, over, solved, playing, canUndo, remark, say, steer, choose, undo, restart };
}
