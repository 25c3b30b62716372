/** What the screens ask the server about the player and the challenges. Each reply also brings the state up to date. */
import { ApiError } from '../../shared/api/client';
import type { Replies } from '../../shared/api/routes';
import { addDays } from '../../shared/engine/days';
import { currentDay, now } from '../days';
import { currentStreak, keyRefused, meReceived } from './player';
import { cached, client, type Query } from './queries';
import { type Player, streakOf } from './state';
import { store } from './tab';
import { rememberChallenges, siteDay, yesterdayClosesIn } from './try';

const KEPT_MS = 60_000;

/** Makes a player if there is none. The name is for one who has none yet. */
export async function ensurePlayer(name?: string): Promise<Player> {
  const { sender } = await import('./sender');
  return sender.ensurePlayer(name);
}

/** Makes a request with the player's key, and drops the player if the server no longer knows it. */
export async function withKey<Reply>(key: string, ask: (token: string) => Promise<Reply>): Promise<Reply> {
  try {
    return await ask(key);
  } catch (error) {
    if (error instanceof ApiError && error.problem?.code === 'wrong-token') store.update(keyRefused(key));
    throw error;
  }
}

const askMe = cached(KEPT_MS, async (key: string, _finishedTries: string[]) => {
  const nameBefore = store.state.player?.name;
  const me = await withKey(key, (token) => client.call('getMe', { token }));
  // A reply that set out before a rename must not bring the old name back.
  if (store.state.player?.name === nameBefore) store.update(meReceived(me));
  return me;
});

/** Undefined while there is no player. It is asked again after each hand-in. */
export function meQuery(): Query<Replies['getMe']> | undefined {
  const { player, sessions } = store.state;
  const finished = Object.entries(sessions).filter(
    ([, { saved }]) => saved.challenge && saved.status.is === 'finished',
  );
  return player && askMe(player.key, finished.map(([key]) => key).sort());
}

/** With no date it asks for today's, since only the server knows which day that is. */
const askChallenges = cached(KEPT_MS, async (date?: string) => {
  const reply = await client.call('getChallenges', { query: { date } });
  if (reply.date === reply.today) store.update(rememberChallenges(reply.challenges));
  return reply;
});

/** Default: today's, which are asked for again at midnight. */
export function challengesQuery(date?: string): Query<Replies['getChallenges']> {
  const { challenges } = store.state.profile;
  const today = siteToday();
  if (date && (date !== today || date !== challenges?.[0]?.date)) return askChallenges(date);
  const query = askChallenges();
  async function read(): Promise<Replies['getChallenges']> {
    if (challenges?.[0]?.date !== today) query.forget?.();
    return query.read();
  }
  return { ...query, key: `today ${today}`, read };
}

export function siteToday(): string {
  return siteDay(store.state, now()).date;
}

export function myStreak(): number {
  const { player, profile } = store.state;
  // The free daily puzzle follows UTC.
  if (!player?.run) return streakOf(profile, currentDay());
  const today = siteToday();
  return currentStreak(store.state, today, yesterdayClosesIn(store.state, now()) > 0 ? addDays(today, -1) : today);
}
