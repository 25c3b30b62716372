/** Training: endless puzzles with a coach, each preceded by the lessons about any piece that is new to the player. */
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { TrainingPuzzle } from '../../../shared/engine/training';
import { viewOf } from '../../kinds/list';
import { askWorker } from '../../kinds/solvers';
import { t } from '../../language';
import { Action } from '../../parts/buttons';
import { GameTabs } from '../../parts/challenges/game-tabs';
import { WithIcon } from '../../parts/game/icon';
import { Lesson } from '../../parts/game/lesson';
import { type GameProps, usePlay } from '../../parts/game/play';
import { PracticeArea } from '../../parts/game/practice-area';
import { Heading } from '../../parts/heading';
import { Loading, useQuery } from '../../parts/loading';
import type { Practice } from '../../state/game';
import { KEPT_FOR_GOOD, type Query, queryClient } from '../../state/queries';
import { sessionAt } from '../../state/state';
import { store } from '../../state/tab';
import {
  countSolved,
  LEVELS,
  lessonsDue,
  openTraining,
  STARS_A_LEVEL,
  trainingKey,
  trainingOf,
} from '../../state/training';
import { Stars } from './summary';

/** The next puzzle of a level. It is drawn ahead, so that nobody waits, and leaves the cache when it is opened. */
function drawQuery(kind: string, level: number): Query<TrainingPuzzle> {
  return { queryKey: ['draw', kind, level], queryFn: () => askWorker('draw', kind, level), ...KEPT_FOR_GOOD };
}

export function TrainingScreen({ kind }: { kind: string }): VNode {
  const view = viewOf(kind);
  const gameKey = trainingKey(kind);
  const session = sessionAt(store.state, gameKey, 'practice');
  const { level } = trainingOf(store.state, kind);

  // The present board stays until the puzzle that was asked for has come.
  const [asked, ask] = useState<number>();
  const wanted = asked ?? level;
  const drawing = asked !== undefined || !session;
  const drawn = useQuery(drawing ? drawQuery(kind, wanted) : undefined);
  useLayoutEffect(() => {
    if (!drawn.value) return;
    queryClient.removeQueries(drawQuery(kind, wanted));
    store.update(openTraining(kind, wanted, drawn.value));
    ask(undefined);
    scrollTo(0, 0);
  }, [drawn.value]);

  function drawStage(): VNode {
    if (!session || drawn.error) return <Loading load={drawn} />;
    const { id, board } = session.saved.puzzle;
    const lessons = lessonsDue(store.state, view, board);
    if (lessons.length > 0) return <Lesson view={view} lessons={lessons} />;
    return <Puzzle key={id} view={view} gameKey={gameKey} session={session} drawing={drawing} onNew={ask} />;
  }

  return (
    <div>
      <Heading title={view.rules.title} detail={t('Training, level {level}', { level })} />
      {drawStage()}
    </div>
  );
}

interface PuzzleProps extends GameProps<Practice> {
  /** The player has asked for a puzzle that is not ready yet. */
  drawing: boolean;
  onNew(level: number): void;
}

function Puzzle({ drawing, onNew, ...game }: PuzzleProps): VNode {
  const play = usePlay(game);
  const kind = game.view.rules.name;
  const { level, stars } = trainingOf(store.state, kind);
  const earned = stars[level] ?? 0;
  const nextLevel = LEVELS.find((other) => other > level);
  const offered = earned >= STARS_A_LEVEL ? nextLevel : undefined;
  useLayoutEffect(() => {
    queryClient.prefetchQuery(drawQuery(kind, level));
    if (nextLevel && earned + 1 >= STARS_A_LEVEL) queryClient.prefetchQuery(drawQuery(kind, nextLevel));
  }, []);

  const solvedTools = (
    <>
      <Action run={() => onNew(level)} primary={!offered}>
        <WithIcon name="next">{t('Next puzzle')}</WithIcon>
      </Action>
      {offered && (
        <Action run={() => onNew(offered)} primary>
          ★ {t('Level {level}', { level: offered })}
        </Action>
      )}
    </>
  );
  return (
    <PracticeArea
      play={{ ...play, playing: play.playing && !drawing }}
      coached
      badge={
        drawing ? (
          <span class="waiting" role="status">
            {t('Drawing a puzzle…')}
          </span>
        ) : (
          <Stars count={earned} />
        )
      }
      solvedTools={solvedTools}
      onSolved={() => store.update(countSolved(kind))}
    >
      <div class="levels">
        {LEVELS.map((other) => (
          <button key={other} type="button" aria-pressed={other === level} onClick={() => onNew(other)}>
            <span class="unseen">{t('Level {level}', { level: other })}</span>
            <b aria-hidden="true">{other}</b>
            <Stars count={stars[other] ?? 0} />
          </button>
        ))}
      </div>
      <p class="soft">{t('Tap a level for a new puzzle.')}</p>
      <GameTabs link="train/:kind" kind={kind} />
    </PracticeArea>
  );
}
