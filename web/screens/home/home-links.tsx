/** What home has below today's challenges: the day's share, the player's clubs, and the way to everything else. */

import type { VNode } from 'preact';
import { addDays } from '../../../shared/engine/days';
import { formatWait, t } from '../../language';
import { linkTo } from '../../links/links';
import { AlreadyPlay } from '../../parts/account/already-play';
import { DeviceClubs } from '../../parts/account/device-clubs';
import { challengeViews, progressOn } from '../../parts/challenges/progress';
import { WithIcon } from '../../parts/game/icon';
import { useQuery } from '../../parts/loading';
import { useTime } from '../../parts/time';
import { meQuery, siteToday } from '../../state/me';
import { yesterdayClosesIn } from '../../state/site-day';
import { store } from '../../state/tab';
import { DayShare } from '../challenge/day-share';
import { ClubPlaces } from '../clubs/summary';
import { TrainingLinks } from '../training/summary';

export function HomeLinks(): VNode {
  const me = useQuery(meQuery()).value;
  const date = siteToday();
  const kinds = challengeViews().map(({ rules }) => rules.name);
  const [firstKind] = kinds;
  const dayIsDone = firstKind && kinds.every((kind) => progressOn({ kind, date }, me).is === 'counted');
  return (
    <>
      {(!store.state.player || me?.clubs.length === 0) && <DeviceClubs />}
      <TrainingLinks primary={Boolean(dayIsDone)} />
      <AlreadyPlay />
      {dayIsDone && (
        <div class="row day-share">
          <DayShare date={date} primary />
        </div>
      )}
      <ClubPlaces />
      <nav class="more-pages" aria-label={t('More')}>
        {firstKind && (
          <a class="card" href={linkTo(':kind/past', { kind: firstKind })}>
            <WithIcon name="calendar">{t('Past challenges')}</WithIcon>
          </a>
        )}
        <a class="card" href={linkTo('free', {})}>
          <WithIcon name="die">{t('Free play')}</WithIcon>
        </a>
        <a class="card" href={linkTo('clubs', {})}>
          <WithIcon name="trophy">{t('Clubs')}</WithIcon>
        </a>
        <a class="card" href={linkTo('me', {})}>
          <WithIcon name="person">{t('Profile')}</WithIcon>
        </a>
      </nav>
      <Yesterday />
    </>
  );
}

function Yesterday(): VNode {
  const closesIn = yesterdayClosesIn(store.state, useTime());
  const date = addDays(siteToday(), -1);
  return (
    <p class="today yesterday">
      <span>
        {closesIn > 0 ? t('Yesterday’s close in {wait}:', { wait: formatWait(closesIn) }) : t('Yesterday’s solutions:')}
      </span>
      {challengeViews().map(({ rules: { name: kind, title } }) => (
        <a key={kind} href={linkTo('challenge/:kind/:date', { kind, date })}>
          {title}
        </a>
      ))}
    </p>
  );
}
