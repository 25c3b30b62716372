/** What the club screens read from the server. */
import { mondayOf } from '../../../shared/engine/days';
import { type Load, useQuery } from '../../parts/loading';
import { useTime } from '../../parts/time';
import { challengesQuery, siteToday, withKey } from '../../state/me';
import { cached, client } from '../../state/queries';
import { store } from '../../state/tab';
import { type Period, restOf, type Standings, weekFrom } from './standings';

/** A small club's are read whenever a screen opens, so that they never hide a friend's result or a new owner. */
const standingsQuery = cached(
  0,
  (key: string, id: string, query: Period, _finishedTries: number) =>
    withKey(key, (token) => client.call('getStandings', { id, token, query })),
  restOf,
);

/** It is asked again after each of the player's own hand-ins. */
export function useStandings(id: string, period: Period | undefined): Load<Standings> {
  const { player, sessions } = store.state;
  const finished = Object.values(sessions).filter(({ saved }) => saved.challenge && saved.status.is === 'finished');
  return useQuery(player && period && standingsQuery(player.key, id, period, finished.length));
}

/** The site's date, which a browser can work out for itself once it has seen a challenge. */
export function useToday(): Load<string> {
  useTime();
  const known = store.state.profile.challenges !== undefined;
  const load = useQuery(known ? undefined : challengesQuery());
  return { ...load, value: known ? siteToday() : undefined };
}

export function useWeek(id: string, day: string | undefined): Load<Standings> {
  return useStandings(id, day === undefined ? undefined : weekFrom(mondayOf(day)));
}
