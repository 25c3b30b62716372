/** The coach of a practice game: it says when a move has put the target out of reach, explains that, and gives hints. */
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Advice, hintArea } from '../../../shared/engine/coach';
import type { GameState } from '../../../shared/engine/game';
import type { Move } from '../../../shared/engine/kind';
import { askWorker } from '../../kinds/solvers';
import { describeComing } from '../../kinds/view';
import { t } from '../../language';
import { canUndo } from '../../state/actions';
import type { Practice } from '../../state/game';
import { type Moves, sharedLength } from '../../state/positions';
import { store } from '../../state/tab';
import { goBackTo, markHelped } from '../../state/training';
import { Action } from '../buttons';
import { focusBoard } from './grid-cursor';
import { WithIcon } from './icon';
import { Pointer, Spotlight } from './overlay';
import type { Play, Tip } from './play-area';
import { Why } from './why';

interface Coach {
  /** Set while the target is out of reach: the most that can still be scored. */
  readonly reachable?: number;
  readonly tip?: Tip;
  /** Undo and Hint, or after a mistake, Take back and Why. */
  readonly tools: VNode;
}

/** The worker's advice, with the position that it is about. */
interface Answer extends Advice {
  readonly about: GameState;
  readonly moves: Moves;
}

/** Unless `allowed`, the worker is never asked about the board, and Undo is the only tool. */
export function useCoach(play: Play<Practice>, allowed: boolean): Coach {
  const { view, gameKey, session, state } = play;
  const { puzzle, moves } = session.saved;
  const [received, setAnswer] = useState<Answer>();
  const answer = allowed ? received : undefined;
  const [asked, setAsked] = useState<{ about: GameState; times: number }>();
  const [explaining, setExplaining] = useState(false);
  const hints = asked?.about === state ? asked.times : 0;
  const current = answer?.about === state ? answer : undefined;

  useLayoutEffect(() => {
    if (!allowed || current) return;
    let wanted = true;
    askWorker('advise', puzzle.kind, puzzle, state.moves).then(
      (advice) => wanted && setAnswer({ ...advice, about: state, moves }),
      () => wanted && hints > 0 && play.say(t('The coach could not be loaded.')),
    );
    return () => {
      wanted = false;
    };
  }, [allowed, state, hints]);

  // A mistake stands for as long as the game has that move, also while the next answer is on its way.
  const mistake =
    answer && sharedLength(answer.moves, moves) > (answer.mistake ?? Infinity) ? answer.mistake : undefined;
  const hint = hints > 0 && current ? describeHint(play, current.line, hints) : undefined;
  const helping = mistake !== undefined || hint !== undefined;
  useLayoutEffect(() => {
    if (helping) store.updateGame(gameKey, markHelped);
  }, [helping]);

  function takeBack(): void {
    setExplaining(false);
    store.updateGame(gameKey, goBackTo(mistake ?? 0));
    play.say(t('The target is in reach again.'));
    focusBoard();
  }

  if (mistake === undefined) {
    const tools = (
      <>
        <Action run={play.undo} enabled={canUndo(session)} repeats>
          <WithIcon name="back">{t('Undo')}</WithIcon>
        </Action>
        {allowed && (
          <Action run={() => setAsked({ about: state, times: hints + 1 })} enabled={play.playing}>
            <WithIcon name="bulb">{t('Hint')}</WithIcon>
          </Action>
        )}
      </>
    );
    return { tip: hint, tools };
  }
  const tools = (
    <>
      <Action run={takeBack} primary>
        <WithIcon name="back">{t('Take back')}</WithIcon>
      </Action>
      <Action run={() => setExplaining(true)}>
        <WithIcon name="eye">{t('Why?')}</WithIcon>
      </Action>
      {explaining && (
        <Why view={view} game={state} mistake={mistake} onTakeBack={takeBack} onClose={() => setExplaining(false)} />
      )}
    </>
  );
  const words = t('Move {number} put the target out of reach.', { number: mistake + 1 });
  return { reachable: answer?.reachable, tip: { words }, tools };
}

/** The first hint for a position shows an area, and the second shows the move. */
function describeHint({ view, state }: Play<Practice>, line: readonly Move[], hints: number): Tip | undefined {
  const [move] = line;
  const area = hintArea(view, state.board, line);
  if (!move || !area) return undefined;
  if (hints > 1) {
    const words = t('Hint: {move}', { move: describeComing(view, state, move) });
    return { words, move, drawing: <Pointer cell={view.cellFor(state.board, move)} /> };
  }
  const { from, to } = area;
  const place = { top: from.row + 1, bottom: to.row + 1, left: from.col + 1, right: to.col + 1 };
  return {
    words: t('Look in rows {top} to {bottom}, columns {left} to {right}.', place),
    drawing: <Spotlight {...area} />,
  };
}
