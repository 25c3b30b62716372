/** A challenge played again, or played late. It stays in the browser and changes no result. */
import type { VNode } from 'preact';
import { askWorker } from '../../kinds/solvers';
import { t } from '../../language';
import { BEST_LINE, linkTo } from '../../links/links';
import { Action } from '../../parts/buttons';
import { usePlay } from '../../parts/game/play';
import { PracticeArea } from '../../parts/game/practice-area';
import { Review } from '../../parts/game/review';
import { Loading, useQuery } from '../../parts/loading';
import { canRestart } from '../../state/actions';
import { type Practice as PracticeGame, positionOf } from '../../state/game';
import { bestQuery, queryClient } from '../../state/queries';
import { store } from '../../state/tab';
import { markPractised } from '../../state/training';
import type { KindAndDate } from '../../state/try';
import type { ChallengeProps } from './props';

type Props = ChallengeProps<PracticeGame>;

export function Practice(props: Props): VNode {
  const { gameKey, session, challenge, closed, unsealed } = props;
  const play = usePlay(props);
  const restart = (
    <Action run={play.restart} enabled={canRestart(session)}>
      {t('Restart')}
    </Action>
  );
  const results = (primary: boolean): VNode => (
    <a class={primary ? 'button primary' : 'button'} href={linkTo('challenge/:kind/:date', challenge)}>
      {t('Results')}
    </a>
  );
  return (
    <PracticeArea
      play={play}
      coached={unsealed}
      badge={t('Practice earns no points')}
      tools={restart}
      solvedTools={
        <>
          {restart}
          {results(true)}
        </>
      }
      onSolved={() => store.update(markPractised(gameKey))}
    >
      <div class="row">
        {closed && (
          <Action
            run={() => location.assign(linkTo('practice/:kind/:date/review', challenge))}
            enabled={play.state.moves.length > 0}
          >
            {t('Review')}
          </Action>
        )}
        {closed && <PastLinks {...challenge} />}
        {!play.solved && results(false)}
      </div>
    </PracticeArea>
  );
}

export function PracticeReview({ view, challenge, session: { saved } }: Props): VNode {
  const { puzzle } = saved;
  const load = useQuery({
    queryKey: ['practice review', puzzle.id, saved.moves],
    staleTime: 'static',
    async queryFn() {
      // The server refuses the best line until the challenge closes, so a device's clock cannot open the review early.
      const { moves: bestLine } = await queryClient.fetchQuery(bestQuery(puzzle.id));
      return { bestLine, review: await askWorker('review', puzzle.kind, puzzle, positionOf(saved).moves, {}) };
    },
  });
  return (
    <div class="narrow">
      {load.value ? <Review view={view} puzzle={puzzle} takebacks={0} {...load.value} /> : <Loading load={load} />}
      <div class="row">
        <a class="button primary" href={linkTo('practice/:kind/:date', challenge)}>
          {t('Back to the board')}
        </a>
        <PastLinks {...challenge} />
      </div>
    </div>
  );
}

function PastLinks({ kind, date }: KindAndDate): VNode {
  return (
    <>
      <a class="button" href={linkTo('challenge/:kind/:date/:game', { kind, date, game: BEST_LINE })}>
        {t('Watch the solution')}
      </a>
      <a class="button" href={linkTo(':kind/past', { kind })}>
        {t('Past challenges')}
      </a>
    </>
  );
}
