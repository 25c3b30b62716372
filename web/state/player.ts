/** Who plays in this browser, and under which name. Every function here is pure; me.ts asks the server. */
import type { Replies } from '../../shared/api/routes';
import { act, asUnsent } from './actions';
import { type GameChange, hasMode, PLAYING, type Session, type Try } from './game';
import { type Change, inEveryGame, type Player, type State, withProfile } from './state';

/** The player's name. A player is made at their first move, and has no name until their first hand-in or club. */
export function nameOf({ profile: { name } }: State): string | undefined {
  return name && name.is !== 'suggested' ? name.text : undefined;
}

/** Whether this browser has a player who has given a name, and so has more to lose than the moves of a try. */
export function hasNamedPlayer(state: State): boolean {
  return state.player !== undefined && nameOf(state) !== undefined;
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

/**
 * Makes this browser the player's. The tries of a player before them leave with that player. With `keepMoves`, the
 * unfinished ones are sent again as the new player's, and give way with a notice to any that the new player has.
 */
export function adoptPlayer({ id, key, name }: SignedIn, { keepMoves = false } = {}): Change {
  return (state, time) => {
    const isNew = state.player?.id !== id;
    const dismissed = dismissLostKey(state);
    const cleared = isNew && state.player ? forgetPlayer(dismissed) : dismissed;
    const resume = (session: Session<Try>): Session => act(session, time, { ...session.saved, status: PLAYING });
    const resend = (session: Session<Try>): Session => act(session, time, asUnsent(session.saved));
    let kept: State['sessions'] = {};
    // A player who comes back to a device that they had signed out finds their own tries on the server.
    if (state.profile.signedOutBy === id) kept = mapUnfinished(state, resume);
    else if (keepMoves && isNew) kept = mapUnfinished(dismissed, resend);
    const next = { ...cleared, sessions: { ...cleared.sessions, ...kept }, player: { id, key } };
    return name === undefined ? next : nameReceived(name)(next, time);
  };
}

/** Changes each try that has moves and is not finished, and returns only those. */
function mapUnfinished({ sessions }: State, change: (session: Session<Try>) => Session): State['sessions'] {
  const changed = Object.entries(sessions).flatMap(([key, session]) =>
    hasMode(session, 'try') && session.saved.status.is !== 'finished' && session.saved.moves.length > 0
      ? [[key, change(session)]]
      : [],
  );
  return Object.fromEntries(changed);
}

/** Drops the player with their name, streak, tries and practice. Free play stays. */
export function forgetPlayer(state: State): State {
  const sessions = Object.entries(state.sessions).filter(([, { saved }]) => saved.mode === 'free');
  const forgotten = withProfile(state, {
    name: null,
    streak: undefined,
    lostKey: undefined,
    offeredWayBack: undefined,
  });
  return { ...forgotten, player: undefined, sessions: Object.fromEntries(sessions) };
}

/**
 * The server does not know this key, or has revoked it. What the person needs to carry on as a new player stays: the
 * moves of an unfinished try, and their name as a suggestion.
 */
export function keyRefused(key: string, revoked?: boolean): Change {
  return (state) => {
    if (state.player?.key !== key) return state;
    const { name } = state.profile;
    const forgotten = withProfile(forgetPlayer(state), {
      name: name && { is: 'suggested', text: name.text },
      lostKey: key,
      signedOutBy: revoked ? state.player.id : undefined,
    });
    const lost = mapUnfinished(state, (session) => ({
      ...session,
      saved: { ...session.saved, status: { is: 'expired' } },
    }));
    return { ...forgotten, sessions: { ...forgotten.sessions, ...lost } };
  };
}

/** A signed-out player's tries leave with the notice. The server has them, and they must not become the next player's. */
export function dismissLostKey(state: State): State {
  const dismissed = withProfile(state, { lostKey: undefined, signedOutBy: undefined });
  if (!state.profile.signedOutBy) return dismissed;
  const others = Object.entries(state.sessions).filter(([, { saved }]) => saved.mode !== 'try');
  return { ...dismissed, sessions: Object.fromEntries(others) };
}

/** Takes in the name and the streak, which another device may have changed. */
export function meReceived({ player, named, lenientStreak, results }: Replies['getMe']): Change {
  return (state, time) => {
    if (state.player?.id !== player.id) return state;
    const lastDate = results
      .map(({ date }) => date)
      .sort()
      .at(-1);
    const next = withProfile(state, { streak: lastDate ? { length: lenientStreak, lastDate } : undefined });
    return named ? nameReceived(player.name)(next, time) : next;
  };
}
