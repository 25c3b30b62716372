/** Who plays in this browser, and their streak. Every function here is pure; me.ts asks the server. */
import { dayBefore } from '../days';
import { NO_NAME } from './game';
import type { Change, Player, State } from './state';

/** A player is made at their first move, and is asked for a name only at their first hand-in. */
export function isNamed(player: Player | undefined): boolean {
  return player !== undefined && player.name !== NO_NAME;
}

/** Makes this browser the player's. The tries of another player leave with them. */
export function adoptPlayer({ id, name, key }: Player): Change {
  return (state, time) => {
    const kept = state.player && state.player.id !== id ? forgetPlayer(state) : state;
    return renamePlayer(name)({ ...kept, player: { ...kept.player, id, name, key }, playerLost: false }, time);
  };
}

export function renamePlayer(name: string): Change {
  return (state) => {
    const { player, profile } = state;
    return {
      ...state,
      player: player && { ...player, name },
      profile: name === NO_NAME ? profile : { ...profile, name },
    };
  };
}

/** Drops the player, their streak and their tries. Free play stays. */
export function forgetPlayer(state: State): State {
  const sessions = Object.entries(state.sessions).filter(([key]) => !key.startsWith('challenge/'));
  return { ...state, player: undefined, sessions: Object.fromEntries(sessions) };
}

/**
 * Days in a row, which may end yesterday while today is still to be played. The days of the free daily puzzle that came
 * before the player's first counted try are part of it.
 */
export function currentStreak({ player, profile }: State, today: string): number {
  const { last = today, length = 0 } = player?.run ?? {};
  const days = new Set([...profile.days, ...Array.from({ length }, (_, back) => dayBefore(last, back))]);
  const end = days.has(today) ? today : dayBefore(today);
  let streak = 0;
  while (days.has(dayBefore(end, streak))) streak++;
  return streak;
}
