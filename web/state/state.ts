/** One player's state, and the changes to it that reach beyond one game. Every function here is pure. */
import * as v from 'valibot';
import type { Challenge } from '../../shared/api/types';
import { DAY_MS } from '../../shared/engine/days';
import type { Puzzle } from '../../shared/engine/puzzle';
import { type Address, formatAddress, parseAddress } from '../links/address';
import {
  type FreeGame,
  type GameChange,
  type GameIn,
  hasMode,
  isHandedIn,
  isPending,
  type Mode,
  newFreeGame,
  type OwnResult,
  resultsOf,
  type Session,
} from './game';

/** What the browser knows of a player. A new field of a player's is an optional one here. */
export const PROFILE = v.object({
  /**
   * `suggested`: it only fills in name fields, as after a free game. `unsent`: it is the player's name, and the server
   * has yet to hear of it. `saved`: the server has it.
   */
  name: v.nullable(v.object({ is: v.picklist(['suggested', 'unsent', 'saved']), text: v.string() })),
  /** The best score without a hint, by the puzzle's address. The latest to be played comes last. */
  bests: v.record(v.string(), v.number()),
  /** The streak as the server last gave it, with the date of the latest counted try. */
  streak: v.optional(v.object({ length: v.number(), lastDate: v.string() })),
  /** The kinds whose rules the player knows without lessons. Only an upgraded profile has this field. */
  taught: v.optional(v.array(v.string())),
  /** By kind: the current level, the ids of the lessons learnt, the puzzles solved, and the stars at each level. */
  training: v.optional(
    v.record(
      v.string(),
      v.object({
        level: v.number(),
        learnt: v.array(v.string()),
        solved: v.number(),
        stars: v.record(v.string(), v.number()),
      }),
    ),
  ),
  /** The keys of the practice games that have reached their target. */
  practised: v.optional(v.array(v.string())),
  /** A key that the server turned down. It is kept in case the owner brings the site's data back. */
  lostKey: v.optional(v.string()),
  /** The id of the lost key's player, if they still exist and have signed this device out. */
  signedOutBy: v.optional(v.string()),
  /** The language that the player has chosen. Without it, the page follows the browser. */
  language: v.optional(v.string()),
  /** The player has been offered a passkey or their private link, and is not asked again. */
  offeredWayBack: v.optional(v.boolean()),
});

export type Profile = Readonly<v.InferOutput<typeof PROFILE>>;

/** A player's id and key are stored apart from the profile, so that no other tab's change of the profile overwrites a new key. */
export const PLAYER = v.object({
  id: v.string(),
  key: v.string(),
  /**
   * `passkey`: a passkey made the key and it was never shown, so only this browser has it. `link`: it came from a private
   * link, or was shown as one after a passkey had made it. A key that this browser asked for has no origin.
   */
  origin: v.optional(v.picklist(['passkey', 'link'])),
});

export type Player = Readonly<v.InferOutput<typeof PLAYER>>;

export interface State {
  /** The hash of the page's URL. */
  readonly link: string;
  /** The games. A free game's key is its puzzle's address, and any other game's is its link. */
  readonly sessions: Readonly<Record<string, Session>>;
  readonly profile: Profile;
  readonly player?: Player;
  /** The challenges last heard of as today's, so that they show at once, and without a connection. */
  readonly challenges?: Challenge[];
  /** Whether the storage has refused a write, so that closing the tab would lose something. */
  readonly storageFailing: boolean;
  /** The dialog about the device's players that is open. `key` is a player's key for the sign-in to try at once. */
  readonly dialog?: { readonly is: 'players' | 'add' | 'sign-in' | 'sign-out'; readonly key?: string };
  /** What the page says has happened on this screen. */
  readonly announcement?: 'signed-in' | 'deleted';
  /** Whether the site is only for its players, as far as a refusal or the player's own facts have shown. */
  readonly siteIsPrivate?: boolean;
}

/** `time` is the present, in milliseconds. */
export type Change = (state: State, time: number) => State;

export const NEW_PROFILE: Profile = { name: null, bests: {} };

/** How many free games are kept. Older ones are dropped, unless they have something to send. Personal bests stay. */
export const GAMES_KEPT = 50;

/** How long a try or practice is stored. A try that is wanted later is fetched again. */
const CHALLENGE_KEPT_MS = 7 * DAY_MS;

export function sessionAt<M extends Mode>({ sessions }: State, key: string, mode: M): Session<GameIn<M>> | undefined {
  const session = sessions[key];
  return hasMode(session, mode) ? session : undefined;
}

/** Every game of one mode, with its key. */
export function gamesIn<M extends Mode>(state: State, mode: M): { key: string; saved: GameIn<M> }[] {
  return Object.entries(state.sessions).flatMap(([key, session]) =>
    hasMode(session, mode) ? [{ key, saved: session.saved }] : [],
  );
}

export function inGame(key: string, change: GameChange): Change {
  return (state, time) => {
    const session = state.sessions[key];
    return session ? { ...state, sessions: { ...state.sessions, [key]: change(session, time) } } : state;
  };
}

export function inEveryGame(change: GameChange): Change {
  return (state, time) => Object.keys(state.sessions).reduce((next, key) => inGame(key, change)(next, time), state);
}

export function withProfile(state: State, change: Partial<Profile>): State {
  return { ...state, profile: { ...state.profile, ...change } };
}

/** Gives the puzzle a free game, unless it has one. */
export function openPuzzle(key: string, puzzle: Puzzle): Change {
  return (state) => ({ ...state, sessions: { [key]: { saved: newFreeGame(puzzle) }, ...state.sessions } });
}

/** The free games that the player has touched, the latest first. */
export function playedGames(state: State): { key: string; address: Address; saved: FreeGame }[] {
  const games = gamesIn(state, 'free').flatMap(({ key, saved }) => {
    const address = parseAddress(key);
    return address && saved.changedAt > 0 ? [{ key, address, saved }] : [];
  });
  return games.sort((a, b) => b.saved.changedAt - a.saved.changedAt);
}

/** Every game that the player has finished on a puzzle, through any of the links to it. The latest comes last. */
export function resultsOn(state: State, puzzleId: string): OwnResult[] {
  const games = playedGames(state).filter(({ saved }) => saved.puzzle.id === puzzleId);
  return games.reverse().flatMap(({ saved }) => resultsOf(saved));
}

export function dropOldGames(state: State, time: number): State {
  const oldChallenges = [...gamesIn(state, 'try'), ...gamesIn(state, 'practice')].filter(
    ({ saved }) => saved.changedAt < time - CHALLENGE_KEPT_MS,
  );
  const sessions = { ...state.sessions };
  for (const { key, saved } of [...playedGames(state).slice(GAMES_KEPT), ...oldChallenges]) {
    if (!isPending(saved) && !isShown(state, key)) delete sessions[key];
  }
  return { ...state, sessions };
}

/** Whether this tab's screen is about the game with this key. */
export function isShown({ link }: State, key: string): boolean {
  return link.includes(key);
}

export function dismissNotice(session: Session): Session {
  return session.saved.notice === null ? session : { ...session, saved: { ...session.saved, notice: null } };
}

/** Goes to another screen. If the last one showed a try, the player has seen its notice, so the notice is dropped. */
export function followLink(link: string): Change {
  return (state, time) => {
    const left = gamesIn(state, 'try').find(({ key }) => isShown(state, key));
    return {
      ...(left ? inGame(left.key, dismissNotice)(state, time) : state),
      link,
      dialog: undefined,
      announcement: undefined,
    };
  };
}

/** Why some game is out of touch with the server. */
export function troubleOf({ sessions }: State): unknown {
  return Object.values(sessions).find(({ trouble }) => trouble)?.trouble;
}

/** Whether the player has finished a game of this kind, as far as this browser knows. */
export function knowsKind({ profile, sessions }: State, kind: string): boolean {
  return (
    Object.keys(profile.bests).some((key) => key.startsWith(`${kind}/`)) ||
    Object.values(sessions).some(({ saved }) => saved.puzzle.kind === kind && isHandedIn(saved))
  );
}

export function bestOn({ profile }: State, address: Address): number | undefined {
  return profile.bests[formatAddress(address)];
}

export function withBest(profile: Profile, address: Address, score: number): Profile {
  const key = formatAddress(address);
  const { [key]: best = 0, ...others } = profile.bests;
  return { ...profile, bests: { ...others, [key]: Math.max(best, score) } };
}
