/** What follows a try, and what a challenge shows once it has closed. */

import type { VNode } from 'preact';
import { legalMoves } from '../../../shared/engine/game';
import type { Review as Reviewed } from '../../../shared/engine/review';
import { now } from '../../days';
import type { KindView } from '../../kinds/view';
import { formatWait, t } from '../../language';
import { BEST_LINE, linkTo } from '../../links/links';
import { AlreadyPlay } from '../../parts/account/already-play';
import { KeepSafe } from '../../parts/account/keep-safe';
import { figuresOf, honourOf } from '../../parts/challenges/figures';
import { todaysLink, useNextChallenge, yearQuery } from '../../parts/challenges/progress';
import { costsInScore } from '../../parts/game/costs';
import { WithIcon } from '../../parts/game/icon';
import { Review } from '../../parts/game/review';
import { Histogram, Leaderboard, useRanking } from '../../parts/leaderboard/leaderboard';
import { Loading, useQuery } from '../../parts/loading';
import { describeNotice } from '../../parts/notices';
import { isSolved, positionOf } from '../../state/game';
import { meQuery, myStreak, siteToday } from '../../state/me';
import { bestQuery } from '../../state/queries';
import { siteDay } from '../../state/site-day';
import { sessionAt } from '../../state/state';
import { store } from '../../state/tab';
import { practiseFrom } from '../../state/training';
import { keyOf } from '../../state/try';
import { useClubmates } from '../clubs/queries';
import { ClubToday } from '../clubs/summary';
import { TrainingLinks } from '../training/summary';
import { DayShare, reviewQuery } from './day-share';
import type { ChallengeProps } from './props';
import { Verdict } from './verdict';
import { describeFigures, describeRecord } from './words';

export function Result(props: ChallengeProps): VNode {
  const { view, session, challenge, closed } = props;
  const { puzzle, status, server, challenge: terms, notice } = session.saved;
  const watchLink = (game: string): string => linkTo('challenge/:kind/:date/:game', { ...challenge, game });
  const figures = figuresOf(session.saved);
  const own = status.is === 'finished' ? server : null;
  const signedIn = own && store.state.player;
  const sending = status.is === 'finishing';
  const ranking = useRanking(sending ? undefined : challenge, { latest: own?.id });
  const clubmates = useClubmates(sending ? undefined : terms.date);
  const review = useQuery(signedIn ? reviewQuery(own.id, closed) : undefined);
  const best = useQuery(own && closed && view.steering ? bestQuery(puzzle.id) : undefined);
  const year = useQuery(signedIn ? yearQuery(terms.date) : undefined);
  const me = useQuery(sending ? undefined : meQuery());
  if (sending) return <Sending {...props} points={figures.points} />;

  const days = terms.date === siteToday() ? myStreak() : 0;
  const record = describeRecord(year.value ?? [], view.rules, terms.date, figures.points);
  // A club's member cares for the club's table, which the site's mostly repeats.
  const inClub = Boolean(me.value?.clubs.length);
  const { own: place, total = 0, histogram = [] } = ranking.value ?? {};
  const everyone = (
    <div class="stack">
      <Leaderboard ranking={ranking} clubmates={clubmates} watchLink={closed ? watchLink : undefined} />
      {total > 1 && (
        <Histogram title={t('Everyone’s points')} histogram={histogram} own={own ? figures.points : undefined} />
      )}
    </div>
  );
  return (
    <div class="columns result">
      <div class="stack">
        {own ? (
          <Verdict view={view} figures={figures} review={review.value}>
            {record && <b class="record">↑ {record}</b>}{' '}
            {place && total > 1 && !inClub && <b>{t('Rank {rank} of {total}', { rank: place.rank, total })}</b>}{' '}
            {days > 0 && <b>{t('{days}-day streak', { days })}</b>}
          </Verdict>
        ) : (
          <Closed {...props} />
        )}
        {own && notice && <p role="status">{describeNotice(notice)}</p>}
        <Actions {...props} counts={own !== null} review={review.value} solutionLink={watchLink(BEST_LINE)} />
        {own ? <KeepSafe /> : <AlreadyPlay />}
        <ClubToday date={challenge.date} />
      </div>
      <div class="stack reviewing">
        {own && !review.value && <Loading load={review} />}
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
            {t('The better moves and the solution appear in {wait}.', {
              wait: formatWait(Date.parse(terms.closesAt) - now()),
            })}
          </p>
        )}
      </div>
      {inClub ? (
        <details class="card">
          <summary>{t('Everyone on this site')}</summary>
          {everyone}
        </details>
      ) : (
        everyone
      )}
    </div>
  );
}

/** The first thing to do is today's other game. Once none is left, it is to share the day and to train. */
function Actions(props: ChallengeProps & { counts: boolean; review?: Reviewed; solutionLink: string }): VNode {
  const { view, session, challenge, closed, counts, review, solutionLink } = props;
  const { saved } = session;
  const next = useNextChallenge();
  const practiceLink = linkTo('practice/:kind/:date', challenge);
  // Where no move had a cost, the mistake may have been to stop.
  const mistake = review ? costsInScore(review).findIndex((cost) => cost > 0) : -1;
  const again = honourOf(figuresOf(saved)) ? t('Play again') : t('Keep trying');

  /** Practice goes on where it was left, unless that game has ended. */
  function resumePractice(): void {
    const practice = sessionAt(store.state, keyOf(challenge, 'practice'), 'practice')?.saved;
    const hasEnded = practice && (isSolved(practice) || legalMoves(view.rules, positionOf(practice)).length === 0);
    if (hasEnded) store.update(practiseFrom(saved, []));
  }
  return (
    <>
      {next && <NextLink view={next} />}
      {mistake >= 0 && (
        <a
          class="button"
          href={practiceLink}
          onClick={() => store.update(practiseFrom(saved, saved.moves.slice(0, mistake)))}
        >
          <WithIcon name="back">{t('Retry from your first mistake')}</WithIcon>
        </a>
      )}
      <div class="row">
        {counts && <DayShare date={challenge.date} primary={!next} />}
        <a class="button" href={practiceLink} onClick={resumePractice}>
          {saved.moves.length > 0 ? again : t('Play it as practice')}
        </a>
        {closed && (
          <a class="button" href={solutionLink}>
            {t('Watch the solution')}
          </a>
        )}
      </div>
      {!next && <TrainingLinks primary />}
      {!next && (
        <p class="today">
          {t('New challenges in {wait}', { wait: formatWait(siteDay(store.state, now()).endsAt - now()) })}
          <a href={linkTo(':kind/past', challenge)}>{t('Past challenges')}</a>
        </p>
      )}
    </>
  );
}

function Sending({ session, closed, points }: ChallengeProps & { points: number }): VNode {
  const next = useNextChallenge();
  const wait = formatWait(Date.parse(session.saved.challenge.closesAt) - now());
  return (
    <div class="narrow">
      <p class="waiting" role="status">
        {t('Handing in your {points, plural, one {# point} other {# points}}…', { points })}
      </p>
      {Boolean(session.trouble) && (
        <>
          <p>
            {closed
              ? t('The challenge has closed. Your try counts only if it reached the server before that.')
              : t('Your try is kept, and is sent once this page is connected. It must arrive within {wait}.', { wait })}
          </p>
          {next ? <NextLink view={next} /> : <TrainingLinks primary />}
        </>
      )}
    </div>
  );
}

/** Only the server can say that a try was not handed in, since that may have happened on another device. */
function Closed({ session: { saved } }: ChallengeProps): VNode {
  const { puzzle, challenge, status, moves } = saved;
  const query = meQuery();
  const me = useQuery(query);
  const isCounted = me.value?.results.some(({ kind, date }) => kind === puzzle.kind && date === challenge.date);
  function describeFate(): string {
    if (status.is !== 'playing') return t('Your try did not reach the server by then, so it does not count.');
    if (!query || (isCounted === false && !me.error))
      return t('Your try was not handed in by then, so it does not count.');
    return t('If you handed it in on another device, it counts, and shows here once the server answers.');
  }
  return (
    <div class="card stack" role="status">
      <h2 tabIndex={-1}>{t('This challenge has closed')}</h2>
      {moves.length === 0 ? (
        <p>{t('Its target was {target}.', { target: challenge.target })}</p>
      ) : (
        <p>
          {describeFate()} {describeFigures(figuresOf(saved))}
        </p>
      )}
    </div>
  );
}

function NextLink({ view: { rules } }: { view: KindView }): VNode {
  return (
    <a class="button primary" href={todaysLink(rules.name, siteToday())}>
      {t('Next: today’s {game}', { game: rules.title })}
    </a>
  );
}
