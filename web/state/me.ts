/**
 * What the screens ask the server about the player and the challenges. The name, the streak and today's challenges must
 * show without a connection, so these queries put them in the state, and cache only the rest of each reply.
 */
import type { Replies } from '../../shared/api/routes';
import type { Challenge } from '../../shared/api/types';
import { now } from '../days';
import { renamePasskeys } from './passkey-signals';
import { meReceived } from './player';
import { client, clientOf, keptFor, type Query, queryClient } from './queries';
import { openDatesOf, rememberChallenges, siteDay } from './site-day';
import { streakOf } from './streak';
import { store } from './tab';
import { finishedTries } from './try';

const KEPT = keptFor(60_000);

export type Me = Omit<Replies['getMe'], 'player' | 'named' | 'streak' | 'lenientStreak'>;

/** Undefined while there is no player. The server is asked again after each hand-in, and when a day opens or closes. */
export function meQuery(own = store): Query<Me> | undefined {
  const token = own.state.player?.key;
  async function queryFn(): Promise<Me> {
    const nameBefore = own.state.profile.name?.text;
    const reply = await clientOf(own).call('getMe', {});
    // A reply that set out before a rename must not bring the old name back.
    if (own.state.profile.name?.text === nameBefore) own.update(meReceived(reply));
    if (reply.named) renamePasskeys(reply.player);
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
