/** The board of practice and of training. Its coach says when a move has put the target out of reach, explains that, and gives hints. */
import { keepPreviousData } from '@tanstack/query-core';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Advice, hintArea } from '../../../shared/engine/coach';
import type { GameState } from '../../../shared/engine/game';
import type { Move } from '../../../shared/engine/kind';
import { askWorker } from '../../kinds/solvers';
import { describeComing } from '../../kinds/view';
import { t } from '../../language';
import type { Practice } from '../../state/game';
import { type Moves, sameMoves, sharedLength } from '../../state/positions';
import type { Query } from '../../state/queries';
import { store } from '../../state/tab';
import { goBackTo, markHelped } from '../../state/training';
import { Action } from '../buttons';
import { useQuery } from '../loading';
import { focusBoard } from './grid-cursor';
import { WithIcon } from './icon';
import { Pointer, Spotlight } from './overlay';
import type { Play } from './play';
import { PlayArea, type Tip } from './play-area';
import { Why } from './why';

interface Props {
  play: Play<Practice>;
  /** Without the coach, the worker is never asked about the board. */
  coached: boolean;
  badge: ComponentChildren;
  /** Buttons beside the coach's. */
  tools?: ComponentChildren;
  /** The only buttons once the target is reached. */
  solvedTools: VNode;
  onSolved(): void;
  children: ComponentChildren;
}

/** The advice comes with the moves that it is about, because it stays until the advice about the next position arrives. */
function adviceQuery({ session, state }: Play<Practice>): Query<Advice & { moves: Moves }> {
  const { puzzle, moves } = session.saved;
  return {
    queryKey: ['advice', puzzle.id, moves],
    queryFn: async () => ({ ...(await askWorker('advise', puzzle.kind, puzzle, state.moves)), moves }),
    staleTime: 'static',
    placeholderData: keepPreviousData,
  };
}

export function PracticeArea({ play, coached, badge, tools, solvedTools, onSolved, children }: Props): VNode {
  const { view, gameKey, session, state, solved } = play;
  const { moves, challenge } = session.saved;
  const { value: advice, error, refetch } = useQuery(coached ? adviceQuery(play) : undefined);
  const [asked, setAsked] = useState<{ about: GameState; times: number }>();
  const [explaining, setExplaining] = useState(false);

  // A mistake stands for as long as the game has that move.
  const mistake =
    advice && sharedLength(advice.moves, moves) > (advice.mistake ?? Infinity) ? advice.mistake : undefined;
  const hints = asked?.about === state ? asked.times : 0;
  const hint =
    hints > 0 && advice && sameMoves(advice.moves, moves) ? describeHint(play, advice.line, hints) : undefined;
  const helping = mistake !== undefined || hint !== undefined;
  useLayoutEffect(() => {
    if (helping) store.updateGame(gameKey, markHelped);
  }, [helping]);
  useLayoutEffect(() => {
    if (solved) onSolved();
  }, [solved]);

  function askForHint(): void {
    setAsked({ about: state, times: error ? 1 : hints + 1 });
    if (error) refetch();
  }

  function takeBack(): void {
    setExplaining(false);
    store.updateGame(gameKey, goBackTo(mistake ?? 0));
    play.say(t('The target is in reach again.'));
    focusBoard();
  }

  function chooseTip(): Tip | undefined {
    if (mistake === undefined) return hints > 0 && error ? { words: t('The coach could not be loaded.') } : hint;
    const words = t('Move {number} put the target out of reach.', { number: mistake + 1 });
    return { words, reachable: advice?.reachable };
  }

  function describeOutcome(): string | undefined {
    if (solved) return describeSolved(session.saved);
    if (!play.over || (coached && !error)) return undefined;
    return t('No move is left, {missing} short of the target.', { missing: challenge.target - state.score });
  }

  const unsolvedTools =
    mistake === undefined ? (
      <>
        <Action run={play.undo} enabled={play.canUndo} repeats>
          <WithIcon name="back">{t('Undo')}</WithIcon>
        </Action>
        {coached && (
          <Action run={askForHint} enabled={play.playing}>
            <WithIcon name="bulb">{t('Hint')}</WithIcon>
          </Action>
        )}
        {tools}
      </>
    ) : (
      <>
        <Action run={takeBack} primary>
          <WithIcon name="back">{t('Take back')}</WithIcon>
        </Action>
        <Action run={() => setExplaining(true)}>
          <WithIcon name="eye">{t('Why?')}</WithIcon>
        </Action>
        {tools}
      </>
    );
  return (
    <PlayArea
      play={play}
      badge={badge}
      tools={solved ? solvedTools : unsolvedTools}
      outcome={describeOutcome()}
      tip={chooseTip()}
    >
      {children}
      {explaining && mistake !== undefined && (
        <Why view={view} game={state} mistake={mistake} onTakeBack={takeBack} onClose={() => setExplaining(false)} />
      )}
    </PlayArea>
  );
}

function describeSolved({ training }: Practice): string {
  if (!training) return t('Target reached!');
  return training.helped
    ? t('Target reached! For a star, play with no hint and no mistake.')
    : t('Target reached! You earned a star.');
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
