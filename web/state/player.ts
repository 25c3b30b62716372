/** Who plays in this browser, and their streak. Every function here is pure; me.ts asks the server. */
import type { Replies } from '../../shared/api/routes';
import { addDays } from '../../shared/engine/days';
import { NO_NAME, withSaved } from './game';
import { type Change, type Player, type State, streakOf } from './state';

/** A player is made at their first move, and is asked for a name at their first hand-in. They may choose "Player". */
export function isNamed(player: Player | undefined): boolean {
  return player !== undefined && (player.name !== NO_NAME || player.run !== undefined);
}

/** Makes this browser the player's. The tries of another player leave with them. */
export function adoptPlayer({ id, name, key }: Player): Change {
  return (state, time) => {
    const kept = dismissLostKey(state.player && state.player.id !== id ? forgetPlayer(state) : state);
    return renamePlayer(name)({ ...kept, player: { ...kept.player, id, name, key } }, time);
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
  const sessions = Object.entries(state.sessions).filter(([, { saved }]) => !saved.challenge);
  return { ...state, player: undefined, sessions: Object.fromEntries(sessions) };
}

/** The server does not know this key. The moves of an unfinished try stay, to carry on with as a new player. */
export function keyRefused(key: string): Change {
  return (state) => {
    if (state.player?.key !== key) return state;
    const forgotten = forgetPlayer(state);
    const sessions = { ...forgotten.sessions };
    for (const [link, session] of Object.entries(state.sessions)) {
      const { challenge, practice, status, moves } = session.saved;
      const unfinished = challenge && !practice && status.is !== 'finished' && moves.length > 0;
      if (unfinished) sessions[link] = withSaved(session, { status: { is: 'expired' } });
    }
    return { ...forgotten, sessions, profile: { ...state.profile, lostKey: key } };
  };
}

export function dismissLostKey(state: State): State {
  return { ...state, profile: { ...state.profile, lostKey: undefined } };
}

/** Takes in the name and the streak, which another device may have changed. */
export function meReceived({ player: { id, name }, streak, results }: Replies['getMe']): Change {
  const last = results
    .map(({ date }) => date)
    .sort()
    .at(-1);
  return (state, time) => {
    const { player } = state;
    if (player?.id !== id) return state;
    const next = { ...state, player: { ...player, run: last ? { last, length: streak } : player.run } };
    return name === player.name || name === NO_NAME ? next : renamePlayer(name)(next, time);
  };
}

/** The server's run of dates, with the days of the free daily puzzle that lead up to it. */
export function currentStreak({ player, profile }: State, today: string, oldestOpen = today): number {
  const { last = today, length = 0 } = player?.run ?? {};
  const run = Array.from({ length }, (_, back) => addDays(last, -back));
  return streakOf({ ...profile, days: [...profile.days, ...run] }, today, oldestOpen);
}
