/** What follows a try, and what a challenge shows once it has closed. */

import type { VNode } from 'preact';
import { counted } from '../../../shared/text/text';
import { formatWait, now } from '../../days';
import type { KindView } from '../../kinds/view';
import { BEST_LINE, linkTo } from '../../links/links';
import { AlreadyPlay } from '../../parts/account/already-play';
import { KeepSafe } from '../../parts/account/keep-safe';
import { Review } from '../../parts/game/review';
import { Histogram, Leaderboard, useRanking } from '../../parts/leaderboard/leaderboard';
import { Loading, useQuery } from '../../parts/loading';
import { LostPlayer } from '../../parts/lost-player';
import { describeNotice } from '../../parts/notices';
import { meQuery, myStreak, siteToday } from '../../state/me';
import { bestQuery } from '../../state/queries';
import { siteDay } from '../../state/site-day';
import { store } from '../../state/tab';
import { useClubmates } from '../clubs/clubmates';
import { ClubToday } from '../clubs/summary';
import { DayShare, reviewQuery } from './day-share';
import { figuresOf, honourOf } from './figures';
import { todaysLink, useNextChallenge } from './progress';
import type { ChallengeProps } from './props';
import { Verdict } from './verdict';
import { describeFigures } from './words';

export function Result(props: ChallengeProps): VNode {
  const { view, session, closed } = props;
  const { puzzle, status, server, challenge: terms, notice } = session.saved;
  const challenge = { kind: puzzle.kind, date: terms.date };
  const watchLink = (game: string): string => linkTo('challenge/:kind/:date/:game', { ...challenge, game });
  const figures = figuresOf(session.saved);
  const own = status.is === 'finished' ? server : null;
  const sending = status.is === 'finishing';
  const ranking = useRanking(sending ? undefined : challenge, { latest: own?.id });
  const clubmates = useClubmates(sending ? undefined : terms.date);
  const review = useQuery(own && store.state.player ? reviewQuery(own.id, closed) : undefined);
  const best = useQuery(own && closed && view.steering ? bestQuery(puzzle.id) : undefined);
  if (sending) return <Sending {...props} points={figures.points} />;

  const streak = terms.date === siteToday() ? myStreak() : 0;
  return (
    <div class="columns result">
      <div class="stack">
        <LostPlayer />
        {own ? (
          <Verdict view={view} figures={figures} review={review.value}>
            {ranking.value?.own && <b>{`Rank ${ranking.value.own.rank} of ${ranking.value.total}`}</b>}{' '}
            {streak > 0 && <b>{streak}-day streak</b>}
          </Verdict>
        ) : (
          <Closed {...props} />
        )}
        {own && notice && <p role="status">{describeNotice(notice)}</p>}
        <Actions {...props} counts={own !== null} solutionLink={watchLink(BEST_LINE)} />
        {own ? <KeepSafe /> : <AlreadyPlay />}
        <ClubToday {...challenge} />
      </div>
      <div class="stack reviewing">
        {own && !review.value && <Loading load={review} what="the review" />}
        {review.value && (
          <Review
            view={view}
            puzzle={puzzle}
            review={review.value}
            takebacks={figures.takebacks}
            bestLine={best.value?.moves}
          />
        )}
        {!closed && (
          <p class="soft">
            The better moves, the solution and everyone’s games appear when this challenge closes, in{' '}
            {formatWait(Date.parse(terms.closesAt) - now())}.
          </p>
        )}
      </div>
      <div class="stack">
        <Leaderboard ranking={ranking} clubmates={clubmates} watchLink={closed ? watchLink : undefined} />
        {ranking.value && ranking.value.total > 0 && (
          <Histogram
            title="Everyone’s points"
            histogram={ranking.value.histogram}
            own={own ? figures.points : undefined}
          />
        )}
      </div>
    </div>
  );
}

/** The first thing to do is today's other game. Once none is left, it is to share the day. */
function Actions(props: ChallengeProps & { counts: boolean; solutionLink: string }): VNode {
  const { session, closed, counts, solutionLink } = props;
  const { puzzle, challenge, moves } = session.saved;
  const next = useNextChallenge();
  const again = honourOf(figuresOf(session.saved)) ? 'Play again' : 'Keep trying';
  return (
    <>
      {next && <NextLink view={next} />}
      <div class="row">
        {counts && <DayShare date={challenge.date} primary={!next} />}
        <a class="button" href={linkTo('practice/:kind/:date', { kind: puzzle.kind, date: challenge.date })}>
          {moves.length > 0 ? again : 'Play it as practice'}
        </a>
        {closed && (
          <a class="button" href={solutionLink}>
            Watch the solution
          </a>
        )}
      </div>
      {!next && (
        <p class="today">
          New challenges in {formatWait(siteDay(store.state, now()).endsAt - now())}
          <a href={linkTo(':kind/past', { kind: puzzle.kind })}>Past challenges</a>
        </p>
      )}
    </>
  );
}

function Sending({ session, closed, points }: ChallengeProps & { points: number }): VNode {
  const terms = session.saved.challenge;
  const next = useNextChallenge();
  const left = formatWait(Date.parse(terms.closesAt) - now());
  return (
    <div class="narrow">
      <p class="waiting" role="status">
        Handing in your {counted(points, 'point')}…
      </p>
      {Boolean(session.trouble) && (
        <p>
          {closed
            ? 'The challenge has closed. Your try counts only if it reached the server before that.'
            : `Your try is kept, and is sent whenever this page is open and connected. To count, it must arrive within ${left}.`}
        </p>
      )}
      {Boolean(session.trouble) && next && <NextLink view={next} />}
    </div>
  );
}

/** Only the server can say that a try was not handed in, since that may have happened on another device. */
function Closed({ session: { saved } }: ChallengeProps): VNode {
  const { puzzle, challenge, status, moves } = saved;
  const query = meQuery();
  const me = useQuery(query);
  const isCounted = me.value?.results.some(({ kind, date }) => kind === puzzle.kind && date === challenge.date);
  const stood = describeFigures(figuresOf(saved));
  function describe(): string {
    if (moves.length === 0) return `Its target was ${challenge.target}.`;
    if (status.is !== 'playing')
      return `Your try did not reach the server by then, so it does not count. It stood at ${stood}.`;
    if (!query || (isCounted === false && !me.error))
      return `Your try was not handed in by then, so it does not count. It stood at ${stood}.`;
    return `On this device your try stood at ${stood}. If you handed it in on another, it counts, and shows here once the server answers.`;
  }
  return (
    <div class="card stack" role="status">
      <h2 tabIndex={-1}>This challenge has closed</h2>
      <p>{describe()}</p>
    </div>
  );
}

function NextLink({ view: { rules } }: { view: KindView }): VNode {
  return (
    <a class="button primary" href={todaysLink(rules.name, siteToday())}>
      Next: today’s {rules.title}
    </a>
  );
}
