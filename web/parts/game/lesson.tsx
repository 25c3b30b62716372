import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Cell } from '../../../shared/engine/board';
import { type GameState, playMoves, startGame } from '../../../shared/engine/game';
import type { Move } from '../../../shared/engine/kind';
import { describeComing, type KindView, type LessonPlan } from '../../kinds/view';
import { t } from '../../language';
import { store } from '../../state/tab';
import { markLearnt } from '../../state/training';
import { Action } from '../buttons';
import { Counters, RemarkLine } from './captions';
import { Grid } from './grid';
import { Pointer } from './overlay';

interface Props {
  view: KindView;
  /** By default, all of the kind's lessons. */
  lessons?: readonly LessonPlan[];
  /** Called when the player has finished or skipped the lessons, which are then marked as learnt. */
  onDone?(): void;
}

/** How long a finished lesson stays, so that the player sees what their move did. */
const PAUSE_MS = 1200;

function startLesson(lesson: LessonPlan | undefined): GameState {
  return startGame({ board: lesson?.board ?? [], moveLimit: lesson?.moveLimit ?? null });
}

/** Teaches one idea after another, each on a small board where a hand points at the move to make. */
export function Lesson({ view, onDone, ...given }: Props): VNode {
  const { rules } = view;
  const [lessons] = useState(given.lessons ?? view.lessons?.() ?? []);
  const [{ index, state }, setPosition] = useState({ index: 0, state: startLesson(lessons[0]) });
  const [refused, setRefused] = useState<Cell>();
  const [preview, setPreview] = useState('');
  const lesson = lessons[index];
  const taught = lesson?.moves[state.moves.length];
  const marked = taught ? view.cellFor(state.board, taught) : undefined;
  const finished = !taught && index + 1 >= lessons.length;

  useEffect(() => {
    if (taught || finished) return;
    const timer = setTimeout(() => {
      store.update(markLearnt(rules.name, lessons.slice(0, index + 1)));
      setPosition({ index: index + 1, state: startLesson(lessons[index + 1]) });
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [taught]);

  /** Accepts any move with the same outcome as the lesson's, such as the other end of the same line. */
  function attempt(move: Move | undefined, cell: Cell): void {
    const [tried, wanted] = [move, taught].map((one) => (one ? playMoves(rules, state, [one]) : undefined));
    const right = tried?.ok && wanted?.ok && `${tried.value.state.board}` === `${wanted.value.state.board}`;
    if (right) setPosition({ index, state: tried.value.state });
    setRefused(right ? undefined : cell);
  }

  function choose(cell: Cell): void {
    const aim = view.aim(state.board, cell);
    attempt(aim.ok ? aim.value.move : undefined, cell);
  }

  function leave(): void {
    // On a short screen the player has scrolled down to the button, and the game's score would be out of view.
    scrollTo(0, 0);
    // A player who skips these lessons is spared the later ones too.
    store.update(markLearnt(rules.name, finished ? lessons : (view.lessons?.() ?? [])));
    onDone?.();
  }

  return (
    <div class="board-layout lesson">
      <div class="stack">
        <h2>{t('Lesson {number} of {count}', { number: index + 1, count: lessons.length })}</h2>
        <Counters state={state} />
        <Grid
          view={view}
          state={state}
          marked={marked}
          drawing={marked && <Pointer cell={marked} />}
          refused={refused}
          onChoose={taught ? choose : undefined}
          onSteer={(move) => attempt(move, view.cellFor(state.board, move))}
          onPreview={setPreview}
          careful
        />
        <RemarkLine preview={preview}>
          <span>
            {refused && <b>{t('Follow the hand.')} </b>}
            {taught ? lesson?.words() : <b class="done">✓ {t('Well done!')}</b>}
            {taught && <span class="unseen"> {describeComing(view, state, taught)}</span>}
          </span>
        </RemarkLine>
        <Action run={leave} primary={finished}>
          {finished ? t('Start playing') : t('Skip')}
        </Action>
      </div>
    </div>
  );
}
