/** Whose state this is, and under which name. Every function here is pure; me.ts asks the server. */
import type { Replies } from '../../shared/api/routes';
import { act, asUnsent } from './actions';
import { type GameChange, hasMode, PLAYING, type Session } from './game';
import { type Change, inEveryGame, type Player, type State, withProfile } from './state';

/** The player's name. A player is made at their first move, and has no name until their first hand-in or club. */
export function nameOf({ profile: { name } }: State): string | undefined {
  return name && name.is !== 'suggested' ? name.text : undefined;
}

/** Whether the server has a player for this state, and they have given a name. */
export function hasNamedPlayer(state: State): boolean {
  return state.player !== undefined && nameOf(state) !== undefined;
}

/** Whether anyone has made a move in this state that it still shows. */
export function hasPlayed({ sessions, profile }: State): boolean {
  return Object.keys(profile.bests).length > 0 || Object.values(sessions).some(({ saved }) => saved.changedAt > 0);
}

/** Whether a new player can have this state without taking anything from another. */
export function isUnused(state: State): boolean {
  return !state.player && !state.profile.name && !state.profile.lostKey && !hasPlayed(state);
}

/** What a name field starts with. */
export function suggestedName({ profile }: State): string {
  return profile.name?.text ?? '';
}

/** Remembers the name on a free game's entry, unless the player has a name. That entry never renames them. */
export function suggestName(text: string): Change {
  return (state) => (nameOf(state) ? state : withProfile(state, { name: { is: 'suggested', text } }));
}

/** Names a player who has no name. The sender tells the server before the next hand-in. */
export function giveName(text: string): Change {
  return (state) => (nameOf(state) ? state : withProfile(state, { name: { is: 'unsent', text } }));
}

/** Changes the name of a player who was added on this device, and whom the server does not have yet. */
export function correctName(text: string): Change {
  return (state) => (state.player ? state : withProfile(state, { name: { is: 'unsent', text } }));
}

/** Takes in the name that the server has. If another device named the player first, a hand-in says so. */
export function nameReceived(text: string): Change {
  return (state, time) => {
    const { name } = state.profile;
    if (name?.is === 'saved' && name.text === text) return state;
    const named = withProfile(state, { name: { is: 'saved', text } });
    if (name?.is !== 'unsent' || name.text === text) return named;
    const notice = { code: 'named-elsewhere', name: text } as const;
    const tell: GameChange = (session) =>
      hasMode(session, 'try') && session.saved.status.is === 'finishing'
        ? { ...session, saved: { ...session.saved, notice } }
        : session;
    return inEveryGame(tell)(named, time);
  };
}

/** A player as the server describes them, with one of their keys. `name` is undefined until they have given one. */
export interface SignedIn extends Player {
  readonly name: string | undefined;
}

/** Gives the state to a player, with its games. Tries that were begun as another player are sent again as this one's. */
export function adoptPlayer({ name, ...player }: SignedIn): Change {
  return (state, time) => {
    const isBack = (state.player?.id ?? state.profile.signedOutBy) === player.id;
    const adopted = withProfile({ ...state, player }, { lostKey: undefined, signedOutBy: undefined });
    const next = inEveryGame(isBack ? resumeTry : resendTry)(adopted, time);
    return name === undefined ? next : nameReceived(name)(next, time);
  };
}

/** A try that was turned down only for its key goes on where the server has it. */
const resumeTry: GameChange = (session, time) =>
  hasMode(session, 'try') && session.saved.status.is === 'expired'
    ? act(session, time, { ...session.saved, status: PLAYING })
    : session;

const resendTry: GameChange = (session, time) =>
  hasMode(session, 'try') && session.saved.server && session.saved.status.is !== 'finished'
    ? act(session, time, asUnsent(session.saved))
    : session;

/**
 * The server has refused this key. If it was revoked, everything stays as it is until its player signs in again. If the
 * server does not know the player, their unfinished tries stay, so that they can carry on as a new player.
 */
export function keyRefused(key: string, revoked?: boolean): Change {
  return (state) => {
    const { player, profile } = state;
    if (player?.key !== key) return state;
    const keyless = withProfile({ ...state, player: undefined }, { lostKey: key });
    if (revoked) return withProfile(keyless, { signedOutBy: player.id });
    const sessions = Object.entries(state.sessions).flatMap(([gameKey, session]): [string, Session][] => {
      if (!hasMode(session, 'try')) return [[gameKey, session]];
      const { status, moves } = session.saved;
      const expired = { ...session, saved: { ...session.saved, status: { is: 'expired' } as const } };
      return status.is !== 'finished' && moves.length > 0 ? [[gameKey, expired]] : [];
    });
    const name = profile.name && ({ is: 'suggested', text: profile.name.text } as const);
    const forgotten = withProfile(keyless, { name, streak: undefined, offeredWayBack: undefined });
    return { ...forgotten, sessions: Object.fromEntries(sessions) };
  };
}

export function dismissLostKey(state: State): State {
  return withProfile(state, { lostKey: undefined });
}

/** Takes in the name and the streak, which another device may have changed, and whether the site is private. */
export function meReceived({ player, named, lenientStreak, results, access }: Replies['getMe']): Change {
  return (state, time) => {
    if (state.player?.id !== player.id) return state;
    const lastDate = results
      .map(({ date }) => date)
      .sort()
      .at(-1);
    const streak = lastDate ? { length: lenientStreak, lastDate } : undefined;
    const next = { ...withProfile(state, { streak }), siteIsPrivate: access === 'invite' };
    return named ? nameReceived(player.name)(next, time) : next;
  };
}
