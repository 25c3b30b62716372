/** The first screen: today's challenges. What lies below them is loaded once they are drawn. */

import type { VNode } from 'preact';
import { Picture } from '../../kinds/picture';
import type { KindView } from '../../kinds/view';
import { formatDay, formatWait, t } from '../../language';
import { describeGrade, describeHonour, honourOf } from '../../parts/challenges/figures';
import { challengeViews, isDone, type Progress, progressOn, todaysLink } from '../../parts/challenges/progress';
import { Heading } from '../../parts/heading';
import { Loading, useChallenges, useQuery } from '../../parts/loading';
import { useTime } from '../../parts/time';
import { type Me, meQuery, myStreak } from '../../state/me';
import { codeQuery } from '../../state/queries';
import { siteDay } from '../../state/site-day';
import { store } from '../../state/tab';
import { PointsRing } from '../challenge/points-ring';
import { withStyles } from '../styles';

/** Home draws at once from what the browser knows, and the server's replies do not move its cards. */
export function Home(): VNode {
  const time = useTime();
  const known = useChallenges().value?.challenges ?? store.state.challenges;
  const me = useQuery(meQuery()).value;
  const { date, endsAt } = siteDay(store.state, time);
  const below = useQuery(codeQuery('home links', () => withStyles(import('./home-links'))));
  const streak = myStreak();
  return (
    <div class="home">
      <Heading
        title={t('Today’s challenges')}
        detail={formatDay(date, { weekday: 'long', day: 'numeric', month: 'long' })}
      />
      <div class="columns">
        {challengeViews().map((view) => (
          <Card key={view.rules.name} view={view} date={date} me={me} />
        ))}
      </div>
      <p class="today">
        {streak > 0 && <b class="streak">{t('{days}-day streak', { days: streak })}</b>}{' '}
        <span>
          {known ? t('New challenges in {wait}', { wait: formatWait(endsAt - time) }) : t('New challenges every day')}
        </span>
      </p>
      {below.value && <below.value.HomeLinks />}
      {Boolean(below.error) && <Loading load={{ ...below, refetch: () => location.reload() }} />}
    </div>
  );
}

function Card({ view, date, me }: { view: KindView; date: string; me: Me | undefined }): VNode {
  const { name: kind, title: game } = view.rules;
  const challenge = store.state.challenges?.find((known) => known.kind === kind && known.date === date);
  const progress = progressOn({ kind, date }, me);
  const figures = progress.is === 'counted' ? progress.figures : undefined;
  const honour = figures && honourOf(figures);
  const done = isDone(progress);
  const invitation =
    progress.is === 'unfinished' ? t('Continue today’s {game}', { game }) : t('Play today’s {game}', { game });
  return (
    <section class={`kind tray ${kind} ${progress.is} ${honour ?? ''}`} aria-label={game}>
      <div>
        <h2>
          {game} <small class="grade">{describeGrade(date)}</small>
        </h2>
        <p class="state">{describeProgress(progress, challenge?.target) ?? view.tagline()}</p>
      </div>
      <div class="emblem">
        {figures ? <PointsRing figures={figures} /> : <Picture Piece={view.Piece} board={view.emblem} />}
      </div>
      <a class={done ? 'button' : 'button primary'} href={todaysLink(kind, date)}>
        {done ? t('See your result') : invitation}
      </a>
    </section>
  );
}

function describeProgress(progress: Progress, target: number | undefined): string | undefined {
  if (progress.is === 'counted') {
    const { score, target } = progress.figures;
    return describeHonour(progress.figures) ?? t('You scored {score, number} of {target, number}.', { score, target });
  }
  if (progress.is !== 'unfinished') return progress.is === 'unsent' ? t('Handed in, but not sent yet.') : undefined;
  const { score } = progress;
  return target
    ? t('Not handed in yet. Score {score, number} of {target, number}.', { score, target })
    : t('Not handed in yet');
}
