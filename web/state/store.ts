import * as v from 'valibot';
import type { Challenge } from '../../shared/api/types';
import { now } from '../days';
import { findView } from '../kinds/list';
import { type GameChange, newFreeGame, SAVED_GAME, type SavedGame } from './game';
import { type Change, inGame, NEW_PROFILE, PLAYER, type Player, PROFILE, type Profile, type State } from './state';
import { StoredValues } from './storage';
import { fieldsToMode, flagsToStatus, GAME_2, gatherProfile, sentenceToCode, trimProfile } from './upgrades';

const ME = 'me';
const TODAY = 'today';

/** The stored format of today's challenges. It is not the API's schema, so a new field there leaves stored ones readable. */
const CHALLENGES = v.array(
  v.object({
    ...v.entriesFromList(['kind', 'date', 'puzzleId', 'closesAt'], v.string()),
    grade: v.picklist(['easy', 'medium', 'hard']),
    board: v.pipe(v.array(v.string()), v.readonly()),
    moveLimit: v.nullable(v.number()),
    target: v.number(),
    closed: v.boolean(),
  }),
);

/** The slot of a browser's first player, whose entries in the storage name no slot. */
export const FIRST_SLOT = 'first';

interface Options {
  readonly slot?: string;
  readonly clock?: () => number;
  /** Whether the player is still on the device. Once they are not, nothing more of theirs is stored. */
  exists?(): boolean;
}

/** Holds one player's state. Each change starts from what any tab last stored, is stored, and is then told to the listeners. */
export class PlayerStore {
  readonly slot: string;
  readonly #exists: () => boolean;
  #state: State;
  readonly #clock: () => number;
  readonly #games: StoredValues<SavedGame>;
  readonly #profiles: StoredValues<Profile>;
  readonly #players: StoredValues<Player>;
  readonly #challenges: StoredValues<Challenge[]>;
  readonly #listeners = new Set<(state: State, before: State) => void>();

  constructor(storage: () => Storage, { slot = FIRST_SLOT, clock = now, exists = () => true }: Options = {}) {
    const scope = slot === FIRST_SLOT ? '' : `${slot}:`;
    const releasedGames = new StoredValues(storage, {
      name: `${scope}game`,
      schema: GAME_2,
      upgrades: [flagsToStatus],
    });
    const gather = (profile: unknown): unknown =>
      gatherProfile(
        profile,
        this.#players.read(ME),
        releasedGames.all().map(([, game]) => game),
      );
    const trim = (profile: unknown): unknown =>
      trimProfile(profile, (challenges) => v.is(CHALLENGES, challenges) && this.#challenges.write(TODAY, challenges));
    this.slot = slot;
    this.#exists = exists;
    this.#clock = clock;
    this.#challenges = new StoredValues(storage, { name: 'challenges', schema: CHALLENGES });
    this.#games = new StoredValues(storage, {
      name: `${scope}game`,
      schema: SAVED_GAME,
      upgrades: [flagsToStatus, fieldsToMode, sentenceToCode],
    });
    this.#players = new StoredValues(storage, { name: `${scope}player`, schema: PLAYER });
    this.#profiles = new StoredValues(storage, { name: `${scope}profile`, schema: PROFILE, upgrades: [gather, trim] });
    // The profile's upgrade reads the other values, so it is stored before any of them can change.
    this.#profiles.upgrade(ME);
    this.#state = this.#load({ link: '', sessions: {}, profile: NEW_PROFILE, storageFailing: false });
  }

  get state(): State {
    return this.#state;
  }

  /** The state with whatever other tabs have stored since it last changed. */
  read(): State {
    return this.#load(this.#state);
  }

  update(change: Change): State {
    const before = this.read();
    const after = change(before, this.#clock());
    if (this.#exists()) this.#save(after, before);
    const state = {
      ...after,
      storageFailing: [this.#games, this.#profiles, this.#players].some(({ failing }) => failing),
    };
    this.#state = state;
    for (const listener of this.#listeners) listener(state, before);
    return this.#state;
  }

  updateGame(key: string, change: GameChange): void {
    this.update(inGame(key, change));
  }

  erase(): void {
    for (const values of [this.#players, this.#games, this.#profiles]) values.clear();
  }

  /** Returns a function that removes the listener. */
  listen(listener: (state: State, before: State) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  #load(state: State): State {
    // A game of a kind that this release lacks is left in the storage.
    const stored = new Map(this.#games.all().filter(([, { puzzle }]) => findView(puzzle.kind)));
    const sessions = { ...state.sessions };
    for (const [key, saved] of stored) sessions[key] = { ...sessions[key], saved };
    for (const [key, { saved }] of Object.entries(sessions)) {
      const deletedElsewhere = saved.changedAt > 0 && !stored.has(key);
      if (deletedElsewhere && saved.mode !== 'free') delete sessions[key];
      else if (deletedElsewhere) sessions[key] = { saved: newFreeGame(saved.puzzle) };
    }
    const profile = this.#profiles.read(ME) ?? NEW_PROFILE;
    return { ...state, sessions, profile, player: this.#players.read(ME), challenges: this.#challenges.read(TODAY) };
  }

  #save({ profile, player, sessions, challenges }: State, before: State): void {
    if (challenges && challenges !== before.challenges) this.#challenges.write(TODAY, challenges);
    if (player && player !== before.player) this.#players.write(ME, player);
    if (!player && before.player) this.#players.remove(ME);
    if (profile !== before.profile) this.#profiles.write(ME, profile);
    for (const key of Object.keys(before.sessions)) if (!sessions[key]) this.#games.remove(key);
    for (const [key, { saved }] of Object.entries(sessions)) {
      if (saved.changedAt > 0 && saved !== before.sessions[key]?.saved) this.#games.write(key, saved);
    }
  }
}
