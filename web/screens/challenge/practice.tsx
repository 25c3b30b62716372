/** A challenge played again, or played late. It stays in the browser and changes no result. */
import type { VNode } from 'preact';
import { pointsOf } from '../../../shared/engine/challenge';
import { counted } from '../../../shared/text/text';
import { askWorker } from '../../kinds/solvers';
import { BEST_LINE, linkTo } from '../../links/links';
import { Action } from '../../parts/buttons';
import { PlayArea, usePlay } from '../../parts/game/play-area';
import { Review } from '../../parts/game/review';
import { Loading, useQuery } from '../../parts/loading';
import { canRestart, canUndo } from '../../state/actions';
import { type Practice as PracticeGame, positionOf } from '../../state/game';
import { bestQuery, queryClient } from '../../state/queries';
import type { KindAndDate } from '../../state/try';
import type { ChallengeProps } from './props';
import { TargetBar } from './target';

type Props = ChallengeProps<PracticeGame>;

function challengeOf({ puzzle, challenge }: PracticeGame): KindAndDate {
  return { kind: puzzle.kind, date: challenge.date ?? '' };
}

export function Practice(props: Props): VNode {
  const { view, session, closed } = props;
  const { target } = session.saved.challenge;
  const challenge = challengeOf(session.saved);
  const play = usePlay(props);
  const { score, moves } = play.state;
  const short = `No move is left, ${target - score} short of the target.`;
  const outcome = score >= target ? 'Target reached!' : play.over ? short : undefined;
  const results = (
    <a class="button" href={linkTo('challenge/:kind/:date', challenge)}>
      Results
    </a>
  );
  const review = (): void => location.assign(linkTo('practice/:kind/:date/review', challenge));
  const tools = (
    <>
      <Action run={play.undo} enabled={canUndo(session)} repeats>
        Undo
      </Action>
      <Action run={play.restart} enabled={canRestart(session)}>
        Restart
      </Action>
      {closed ? (
        <Action run={review} enabled={moves.length > 0} primary={outcome !== undefined}>
          Review
        </Action>
      ) : (
        results
      )}
    </>
  );
  const bar = (
    <TargetBar view={view} score={score} target={target}>
      Worth {counted(pointsOf(score, target, 0), 'point')}
    </TargetBar>
  );
  return (
    <PlayArea play={play} tools={tools} progress={bar} outcome={outcome}>
      <p class="soft">Practice stays in this browser, and changes no result. Going back is free.</p>
      {closed && (
        <div class="row">
          <PastLinks {...challenge} />
          {results}
        </div>
      )}
    </PlayArea>
  );
}

export function PracticeReview({ view, session: { saved } }: Props): VNode {
  const { puzzle } = saved;
  const challenge = challengeOf(saved);
  const load = useQuery({
    queryKey: ['practice review', puzzle.id, saved.moves],
    staleTime: 'static',
    async queryFn() {
      // The server refuses the best line until the challenge closes, so a device's clock cannot open the review early.
      const { moves: bestLine } = await queryClient.fetchQuery(bestQuery(puzzle.id));
      return { bestLine, review: await askWorker('review', puzzle.kind, puzzle, positionOf(saved).moves, {}) };
    },
  });
  const { review, bestLine } = load.value ?? {};
  return (
    <div class="narrow">
      {review && <Review view={view} puzzle={puzzle} review={review} takebacks={0} bestLine={bestLine} />}
      {!load.value && <Loading load={load} what="the review" />}
      {load.value && !review && <p class="empty">This game is too large for the page to review.</p>}
      <div class="row">
        <a class="button primary" href={linkTo('practice/:kind/:date', challenge)}>
          Back to the board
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
        Watch the solution
      </a>
      <a class="button" href={linkTo(':kind/past', { kind })}>
        Other days
      </a>
    </>
  );
}
