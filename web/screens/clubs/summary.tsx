/** Clubs on other screens: the player's place in each this week, their place on one day, and their titles. */

import type { ComponentChildren, VNode } from 'preact';
import type { Club } from '../../../shared/api/types';
import { explainRisingStar } from '../../../shared/text/club-post';
import { formatDay, rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { Name } from '../../parts/heading';
import { LoadStatus, useQuery } from '../../parts/loading';
import { mayPassLater } from '../../parts/refusals';
import { meQuery } from '../../state/me';
import { useToday, useWeek, useWinners } from './queries';
import { hasResults, rowsOf, rowsOfDay } from './standings';
import { DayTable, isMe } from './tables';
import { LastWeeksTitles, STAR, TROPHY } from './winners';

function useClubs(): readonly Club[] {
  return useQuery(meQuery()).value?.clubs ?? [];
}

/** Nothing for a player who is in no club. */
export function ClubPlaces(): VNode | null {
  const clubs = useClubs();
  return clubs.length > 0 ? (
    <section class="club-places">
      <h2>{t('Your clubs this week')}</h2>
      <Places clubs={clubs} />
    </section>
  ) : null;
}

export function Places({ clubs }: { clubs: readonly Club[] }): VNode {
  const today = useToday().value;
  return (
    <ul class="places">
      {clubs.map((club) => (
        <Place key={club.id} club={club} today={today} />
      ))}
    </ul>
  );
}

function Place({ club, today }: { club: Club; today: string | undefined }): VNode | null {
  const { value, error } = useWeek(club.id, today);
  if (error && !mayPassLater(error)) return null;
  const week = error ? undefined : value;
  const own = week && rowsOf(week).find(isMe);
  return (
    <li>
      <a class="card" href={linkTo('club/:id', { id: club.id })}>
        <Name>{(week?.club ?? club).name}</Name>{' '}
        {own && (
          <span class="place">
            {own.rank && (
              <b>
                {t('{rank, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} of {total}', {
                  rank: own.rank,
                  total: week.rows.length,
                })}
              </b>
            )}{' '}
            <small>
              {own.rank
                ? t('{points, plural, one {# point} other {# points}}', { points: own.counted })
                : t('Still to play this week')}
            </small>
          </span>
        )}{' '}
        <LastWeeksTitles clubId={club.id} today={today} explains />
      </a>
    </li>
  );
}

/** Where the player stands in each club on one day, over all of its games. Nothing for a player who is in no club. */
export function ClubToday({ date }: { date: string }): VNode {
  return (
    <>
      {useClubs().map((club) => (
        <ClubDay key={club.id} club={club} date={date} />
      ))}
    </>
  );
}

function ClubDay({ club, date }: { club: Club; date: string }): VNode | null {
  const load = useWeek(club.id, date);
  const today = useToday().value;
  const week = load.value;
  const rows = week && rowsOfDay(week, date);
  const own = rows?.find(isMe);
  // The player may have been removed, or have joined after that week closed.
  if ((load.error && !mayPassLater(load.error)) || (rows && !own)) return null;
  const played = rows?.filter(hasResults) ?? [];
  const weekRank = week && rowsOf(week).find(isMe)?.rank;
  const places = { b: (text: ComponentChildren) => <b>{text}</b>, rank: own?.rank, weekRank };
  return (
    <section class="card stack">
      <h2>
        <a class="club-link" href={linkTo('club/:id', { id: club.id })}>
          <Name>{club.name}</Name>
        </a>{' '}
        {rows && <small>{t('{played} of {members} played', { played: played.length, members: rows.length })}</small>}
      </h2>
      <LoadStatus load={load} />
      {own?.rank && weekRank && (
        <p>
          {date === today
            ? rich(
                'You are <b>{rank, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} today</b>, and {weekRank, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} in the week.',
                places,
              )
            : rich(
                'You are <b>{rank, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} on {weekday}</b>, and {weekRank, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} in the week.',
                { ...places, weekday: formatDay(date, { weekday: 'long' }) },
              )}
        </p>
      )}
      {played.length > 1 && <DayTable id={club.id} title={club.name} rows={played} top={3} />}
    </section>
  );
}

/** How often the player has won, or been the rising star, in each club. Nothing for a player with no title. */
export function Wins(): VNode {
  return (
    <ul class="places" aria-label={t('Your titles')}>
      {useClubs().map((club) => (
        <WinsInClub key={club.id} club={club} />
      ))}
    </ul>
  );
}

function WinsInClub({ club }: { club: Club }): VNode | null {
  const { value } = useWinners(club.id);
  const [wins, rises] = [value?.wins.find(isMe)?.weeks, value?.rises.find(isMe)?.weeks];
  return wins || rises ? (
    <li>
      <a class="card" href={linkTo('club/:id', { id: club.id })}>
        <Name>{club.name}</Name>{' '}
        {wins && (
          <b>
            {TROPHY} {t('{count, plural, one {# week} other {# weeks}} won', { count: wins })}
          </b>
        )}{' '}
        {rises && (
          <>
            <b>
              {STAR} {t('{count, plural, one {# week} other {# weeks}} as rising star', { count: rises })}
            </b>{' '}
            <small class="meaning">{explainRisingStar(t)}</small>
          </>
        )}
      </a>
    </li>
  ) : null;
}
