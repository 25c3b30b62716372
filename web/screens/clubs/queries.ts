/** What the club screens read from the server. */
import { useQueries } from '@tanstack/preact-query';
import type { Replies } from '../../../shared/api/routes';
import { addDays, mondayOf } from '../../../shared/engine/days';
import { now } from '../../days';
import { type Load, useQuery } from '../../parts/loading';
import { useTime } from '../../parts/time';
import { challengesQuery, meQuery } from '../../state/me';
import { client, keptFor, type Query, queryClient } from '../../state/queries';
import { openDatesOf, siteDay } from '../../state/site-day';
import { store } from '../../state/tab';
import { finishedTries } from '../../state/try';
import { type Member, type Period, type Standings, type TitledWeek, weekFrom, withTag, withTags } from './standings';

/** Winners change once a week, at a time that the page knows, and otherwise only by an owner's hand. */
const WINNERS_KEPT_MS = 300_000;

export type ListedMember = Member & Omit<Replies['getMembers']['members'][number], 'player'>;

export type ReadStandings = Standings & { readonly readAt: number };

/**
 * Standings are read whenever a screen opens, so that they never hide a friend's result or a new owner. They are also
 * read after each of the player's own hand-ins, and when a week closes.
 */
export function useStandings(id: string, period: Period | undefined): Load<ReadStandings> {
  const lastClosedWeek = useLastClosedWeek();
  return useQuery(store.state.player && period && standingsQuery(id, period, lastClosedWeek));
}

function standingsQuery(id: string, period: Period, lastClosedWeek: string): Query<ReadStandings> {
  return {
    queryKey: ['standings', store.state.player?.id, id, period, finishedTries(store.state), lastClosedWeek],
    queryFn: async () => ({ ...(await client.call('getStandings', { id, query: period })), readAt: now() }),
  };
}

export function useWeek(id: string, day: string | undefined): Load<ReadStandings> {
  return useStandings(id, day === undefined ? undefined : weekFrom(mondayOf(day)));
}

/** The names, by id, in the player's clubs in the week of this date. A result's screen reads the same tables, so they cost nothing more there. */
export function useClubmates(date: string | undefined): ReadonlyMap<string, string> {
  const clubs = useQuery(date ? meQuery() : undefined).value?.clubs ?? [];
  const lastClosedWeek = useLastClosedWeek();
  const queries = date ? clubs.map(({ id }) => standingsQuery(id, weekFrom(mondayOf(date)), lastClosedWeek)) : [];
  const rows = useQueries({ queries }, queryClient).flatMap(({ data }) => data?.rows ?? []);
  return new Map(rows.map(({ player }) => [player.id, player.name]));
}

/** One page of a club's closed weeks, with every member's titles. */
export function useWinners(id: string, cursor?: string): Load<Replies['getWeeks']> {
  const { player } = store.state;
  const queryKey = ['weeks', player?.id, id, cursor, useLastClosedWeek()];
  return useQuery(
    player && {
      queryKey,
      queryFn: () => client.call('getWeeks', { id, query: { cursor } }),
      ...keptFor(WINNERS_KEPT_MS),
    },
  );
}

/** Everyone who has a row: first those who have left, then the members by seniority. */
export function useMembers(id: string): Load<ListedMember[]> {
  async function queryFn(): Promise<ListedMember[]> {
    const { members, tags } = await client.call('getMembers', { id });
    return members.map(({ player, ...dates }) => ({ ...withTag(player, tags), ...dates }));
  }
  return useQuery({ queryKey: ['members', id], queryFn });
}

/** For the club's owner. */
export function useChat(id: string | undefined): Load<Replies['getChat']> {
  return useQuery(id ? { queryKey: ['chat', id], queryFn: () => client.call('getChat', { id }) } : undefined);
}

/** The week before the one that holds `today`, once it has closed and if someone won it. */
export function useLastWeek(id: string, today: string | undefined): TitledWeek | undefined {
  const { value } = useWinners(id);
  const week = value?.weeks.find(({ monday }) => today && addDays(monday, 7) === mondayOf(today));
  return value && week && withTags(week, value.tags);
}

/** The Monday of the latest week that has closed. */
export function useLastClosedWeek(): string {
  const [oldestOpen = ''] = openDatesOf(store.state, useTime());
  return addDays(mondayOf(oldestOpen), -7);
}

/** The site's date, once the server has confirmed it. Without a connection it is the browser's own reckoning. */
export function useToday(): Load<string> {
  const { date, confirmed } = siteDay(store.state, useTime());
  const load = useQuery(confirmed ? undefined : challengesQuery());
  const reckoned = load.error && store.state.challenges;
  return { ...load, value: confirmed || reckoned ? date : load.value?.date };
}
