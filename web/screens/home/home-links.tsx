/** What home has below today's challenges: the day's share, the player's clubs, and the way to everything else. */

import type { VNode } from 'preact';
import { addDays } from '../../../shared/engine/days';
import { formatWait, t } from '../../language';
import { linkTo } from '../../links/links';
import { AlreadyPlay } from '../../parts/account/already-play';
import { DeviceClubs } from '../../parts/account/device-clubs';
import { useQuery } from '../../parts/loading';
import { useTime } from '../../parts/time';
import { meQuery, siteToday } from '../../state/me';
import { yesterdayClosesIn } from '../../state/site-day';
import { store } from '../../state/tab';
import { DayShare } from '../challenge/day-share';
import { challengeViews, progressOn } from '../challenge/progress';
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
          <Tile link={linkTo(':kind/past', { kind: firstKind })} title={t('Past challenges')} icon={CALENDAR} />
        )}
        <Tile link={linkTo('free', {})} title={t('Free play')} icon={DIE} />
        <Tile link={linkTo('clubs', {})} title={t('Clubs')} icon={TROPHY} />
        <Tile link={linkTo('me', {})} title={t('Profile')} icon={PERSON} />
      </nav>
      <Yesterday />
    </>
  );
}

/** The icons are SVG paths in a square from 0 to 24. */
const CALENDAR = 'M4 6h16v14H4zm0 5h16M8 3v4m8-4v4';
const DIE = 'M4 4h16v16H4zm4.5 4.5h.1m3.4 3.5h.1m3.4 3.5h.1';
const TROPHY = 'M7 4h10v6a5 5 0 0 1-10 0zm0 2H3q0 6 4 6m10-6h4q0 6-4 6m-5 3v5m-4 0h8';
const PERSON = 'M12 4a4 4 0 1 0 .1 0zM4 21q1-6 8-6t8 6';

function Tile({ link, title, icon }: { link: string; title: string; icon: string }): VNode {
  return (
    <a class="card" href={link}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
      {title}
    </a>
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
