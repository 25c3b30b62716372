/**
 * What the screens ask the server about the player and the challenges. The name, the streak and today's challenges must
 * show without a connection, so these queries put them in the state, and cache only the rest of each reply.
 */
import type { Replies } from '../../shared/api/routes';
import type { Challenge } from '../../shared/api/types';
import { now } from '../days';
import { meReceived } from './player';
import { client, keptFor, type Query, queryClient } from './queries';
import type { Invitation } from './sending';
import { openDatesOf, rememberChallenges, siteDay } from './site-day';
import type { Player } from './state';
import { streakOf } from './streak';
import { store } from './tab';
import { finishedTries } from './try';

const KEPT = keptFor(60_000);

/** Makes a player if there is none. `name` is for a player who has none yet. */
export async function ensurePlayer(name?: string, invitation?: Invitation): Promise<Player> {
  const { sender } = await import('./sender');
  return sender.ensurePlayer(name, invitation);
}

export type Me = Omit<Replies['getMe'], 'player' | 'named' | 'streak' | 'lenientStreak'>;

/** Undefined while there is no player. The server is asked again after each hand-in, and when a day opens or closes. */
export function meQuery(): Query<Me> | undefined {
  const own = store;
  const token = own.state.player?.key;
  async function queryFn(): Promise<Me> {
    const nameBefore = own.state.profile.name?.text;
    const reply = await client.call('getMe', { token: token ?? '' });
    // A reply that set out before a rename must not bring the old name back.
    if (own.state.profile.name?.text === nameBefore) own.update(meReceived(reply));
    const { player, named, streak, lenientStreak, ...me } = reply;
    return me;
  }
  const queryKey = ['me', token, finishedTries(own.state), openDatesOf(own.state, now())];
  return token ? { queryKey, queryFn, ...KEPT } : undefined;
}

/** `challenges` is left out where they are today's. */
type Day = Omit<Replies['getChallenges'], 'challenges'> & { challenges?: Challenge[] };

/** The challenges of a date. Without one it asks for today's, since only the server knows which day that is. */
export function challengesQuery(date?: string): Query<Day> {
  const today = siteToday();
  const isToday = !date || (date === today && date === store.state.challenges?.[0]?.date);
  async function queryFn(): Promise<Day> {
    const reply = await client.call('getChallenges', { query: { date: isToday ? undefined : date } });
    const { challenges, ...day } = reply;
    if (day.date === day.today) {
      // The reply may correct the page's idea of today, and with it the key under which screens look.
      queryClient.setQueryData(['today', day.date], day);
      store.update(rememberChallenges(challenges));
    }
    return isToday ? day : reply;
  }
  return { queryKey: isToday ? ['today', today] : ['challenges', date], queryFn, ...KEPT };
}

export function siteToday(): string {
  return siteDay(store.state, now()).date;
}

export function myStreak(): number {
  return streakOf(store.state, now());
}
