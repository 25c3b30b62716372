/** Training: endless puzzles with a coach, each preceded by the lessons about any piece that is new to the player. */
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { viewOf } from '../../kinds/list';
import { t } from '../../language';
import { linkTo } from '../../links/links';
import { Action } from '../../parts/buttons';
import { WithIcon } from '../../parts/game/icon';
import { Lesson } from '../../parts/game/lesson';
import { type GameProps, usePlay } from '../../parts/game/play-area';
import { Heading } from '../../parts/heading';
import { Loading } from '../../parts/loading';
import type { Practice } from '../../state/game';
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
import { PracticeArea } from '../challenge/practice-area';
import { challengeViews } from '../challenge/progress';
import { drawAhead, takePuzzle } from './puzzles';
import { Stars } from './summary';

export function TrainingScreen({ kind }: { kind: string }): VNode {
  const view = viewOf(kind);
  const gameKey = trainingKey(kind);
  const session = sessionAt(store.state, gameKey, 'practice');
  const { level } = trainingOf(store.state, kind);

  // The present board stays until the puzzle that was asked for has come.
  const [asked, ask] = useState<{ level: number }>();
  const [error, setError] = useState<unknown>();
  useLayoutEffect(() => {
    if (session && !asked) return;
    const wanted = asked?.level ?? level;
    let waiting = true;
    setError(undefined);
    takePuzzle(kind, wanted).then(
      (puzzle) => {
        if (!waiting) return;
        store.update(openTraining(kind, wanted, puzzle));
        ask(undefined);
        scrollTo(0, 0);
      },
      (failure) => waiting && setError(failure),
    );
    return () => {
      waiting = false;
    };
  }, [asked, !session]);

  function drawStage(): VNode {
    if (!session || error) return <Loading load={{ error, refetch: () => ask({ level: asked?.level ?? level }) }} />;
    const { id, board } = session.saved.puzzle;
    const lessons = lessonsDue(store.state, view, board);
    if (lessons.length > 0) return <Lesson view={view} lessons={lessons} />;
    return (
      <Puzzle
        key={id}
        view={view}
        gameKey={gameKey}
        session={session}
        drawing={asked !== undefined}
        onNew={(level) => ask({ level })}
      />
    );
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
    drawAhead(kind, level);
    if (nextLevel && earned + 1 >= STARS_A_LEVEL) drawAhead(kind, nextLevel);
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
      <p class="soft">
        {t('Solve a puzzle with no hint and no mistake to earn a star. Tap a level for a new puzzle.')}
      </p>
      <nav class="tabs" aria-label={t('Games')}>
        {challengeViews().map(({ rules: { name, title } }) => (
          <a
            key={name}
            class="button"
            href={linkTo('train/:kind', { kind: name })}
            aria-current={name === kind && 'page'}
          >
            {title}
          </a>
        ))}
      </nav>
    </PracticeArea>
  );
}
