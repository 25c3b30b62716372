import type { Client } from '../../shared/api/client';
import type { Rules } from '../../shared/engine/kind';
import type { Puzzle } from '../../shared/engine/puzzle';
import { type Address, formatAddress, parseAddress } from '../address';
import { isProfile, NEW_PROFILE, type Profile, withFinish } from '../storage/profile';
import { isPending, isSavedGame, newGame, type SavedGame } from '../storage/saved-game';
import { Shelf } from '../storage/shelf';
import { Session } from './session';

/** Older games are dropped to leave room, unless they have something to send. Bests and the streak stay. */
export const GAMES_KEPT = 50;

const ME = 'me';

/** Everything that this browser knows of its player: a game on each puzzle, and the profile. */
export class Player {
  /** Called when anything that the page shows has changed. */
  onChange = (): void => {};
  readonly #games: Shelf<SavedGame>;
  readonly #profiles: Shelf<Profile>;
  readonly #client: Client;
  readonly #kinds: readonly Rules[];
  readonly #sessions = new Map<string, Session>();
  readonly #tab = Math.random().toString(36).slice(2);

  constructor(storage: () => Storage, client: Client, kinds: readonly Rules[]) {
    this.#games = new Shelf(storage, 'game', isSavedGame);
    this.#profiles = new Shelf(storage, 'profile', isProfile);
    this.#client = client;
    this.#kinds = kinds;
  }

  get profile(): Profile {
    return this.#profiles.read(ME) ?? NEW_PROFILE;
  }

  get storageFailing(): boolean {
    return this.#games.failing || this.#profiles.failing;
  }

  /** Why some game is out of touch with the server. */
  get trouble(): unknown {
    return [...this.#sessions.values()].find(({ sender }) => sender.trouble)?.sender.trouble;
  }

  rememberName(name: string): void {
    this.#profiles.write(ME, { ...this.profile, name });
  }

  bestOn(address: Address): number | undefined {
    return this.profile.bests[formatAddress(address)];
  }

  gameOn(address: Address): SavedGame | undefined {
    return this.#games.read(formatAddress(address));
  }

  /** The latest first. */
  games(): { address: Address; saved: SavedGame }[] {
    const games = this.#games.entries().flatMap(([key, saved]) => {
      const address = parseAddress(key);
      return address ? [{ address, saved }] : [];
    });
    return games.sort((a, b) => b.saved.changedAt - a.saved.changedAt);
  }

  /** Undefined where the puzzle is neither given nor known, or is not of the address's kind. */
  session(address: Address, given?: Puzzle): Session | undefined {
    const key = formatAddress(address);
    const puzzle = this.#games.read(key)?.puzzle ?? given;
    const rules = this.#kinds.find(({ name }) => name === address.kind && name === puzzle?.kind);
    if (this.#sessions.has(key) || !puzzle || !rules) return this.#sessions.get(key);

    const unplayed = newGame(puzzle);
    const session = new Session({
      rules,
      client: this.#client,
      tab: this.#tab,
      read: () => this.#games.read(key) ?? unplayed,
      write: (saved) => {
        this.#games.write(key, saved);
        this.onChange();
      },
      onChange: () => this.onChange(),
      onFinish: ({ score, assisted }, { changedAt }) => {
        this.#profiles.write(ME, withFinish(this.profile, address, { score, assisted, time: changedAt }));
      },
    });
    this.#sessions.set(key, session);
    return session;
  }

  /** Sends everything that is unsent, on any puzzle, without waiting. */
  resume(): void {
    for (const [index, { address, saved }] of this.games().entries()) {
      const key = formatAddress(address);
      if (isPending(saved)) this.session(address);
      else if (index >= GAMES_KEPT && !this.#sessions.has(key)) this.#games.remove(key);
    }
    for (const session of this.#sessions.values()) session.resume();
  }

  /** To be called when another tab has written. */
  mend(): void {
    for (const session of this.#sessions.values()) session.mend();
  }

  /** Sends what this tab was holding back for a batch. */
  flush(): void {
    for (const { sender } of this.#sessions.values()) if (!sender.trouble) sender.send();
  }
}
