/** Clubs on other screens: the player's place in each this week, their place on one day, and their wins. */
import type { VNode } from 'preact';
import type { Club } from '../../../shared/api/types';
import { ordinal } from '../../../shared/text/club-post';
import { counted } from '../../../shared/text/text';
import { formatDay } from '../../days';
import { linkTo } from '../../links/links';
import { Name } from '../../parts/heading';
import { Loading, useQuery } from '../../parts/loading';
import { mayPassLater } from '../../parts/refusals';
import { meQuery } from '../../state/me';
import { useToday, useWeek, useWinners } from './queries';
import { hasPlayed, rowsOf, rowsOfDay } from './standings';
import { DayTable, isMe } from './tables';
import { LastWeeksWinner } from './winners';

function useClubs(): readonly Club[] {
  return useQuery(meQuery()).value?.clubs ?? [];
}

/** Nothing for a player who is in no club. */
export function ClubPlaces(): VNode | null {
  const clubs = useClubs();
  return clubs.length > 0 ? (
    <section class="club-places">
      <h2>Your clubs this week</h2>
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
            {own.rank && <b>{`${ordinal(own.rank)} of ${week.rows.length}`}</b>}{' '}
            <small>{own.rank ? counted(own.counted, 'point') : 'Still to play this week'}</small>
          </span>
        )}{' '}
        <LastWeeksWinner clubId={club.id} week={week} today={today} />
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
  const played = rows?.filter(hasPlayed) ?? [];
  const weekRank = week && rowsOf(week).find(isMe)?.rank;
  const day = date === today ? 'today' : `on ${formatDay(date, { weekday: 'long' })}`;
  return (
    <section class="card stack">
      <h2>
        <a class="club-link" href={linkTo('club/:id', { id: club.id })}>
          <Name>{club.name}</Name>
        </a>{' '}
        {rows && <small>{`${played.length} of ${rows.length} played`}</small>}
      </h2>
      {(!rows || Boolean(load.error)) && <Loading load={load} what="the club" />}
      {own?.rank && weekRank && (
        <p>
          You are <b>{`${ordinal(own.rank)} ${day}`}</b>, and {ordinal(weekRank)} in the week.
        </p>
      )}
      {played.length > 1 && <DayTable title={club.name} rows={played} top={3} />}
    </section>
  );
}

/** The weeks that the player has won in each club. Nothing for a player who has won none. */
export function Wins(): VNode {
  return (
    <ul class="places" aria-label="Your wins">
      {useClubs().map((club) => (
        <WinsInClub key={club.id} club={club} />
      ))}
    </ul>
  );
}

function WinsInClub({ club }: { club: Club }): VNode | null {
  const own = useWinners(club.id).value?.wins.find(isMe);
  return own ? (
    <li>
      <a class="card" href={linkTo('club/:id', { id: club.id })}>
        <Name>{club.name}</Name>{' '}
        <b>
          <span aria-hidden="true">🏆</span> {counted(own.weeks, 'week')} won
        </b>
      </a>
    </li>
  ) : null;
}
