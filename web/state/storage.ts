/** The formats in which the browser stores values, and their reading and writing. */
import * as v from 'valibot';
import { NO_NAME, PLAYING, RANKING, SAVED_GAME, type SavedGame, type Status } from './game';
import { PLAYER, type Player, PROFILE, type Profile } from './state';

export interface Format<Value> {
  /** Keys begin with `gridgames:<name>:`. */
  readonly name: string;
  readonly schema: v.GenericSchema<unknown, Value>;
  /** The first turns a value of format 1 into format 2, and so on. The last gives the format that is written. */
  readonly upgrades?: readonly ((value: unknown) => unknown)[];
}

export const PROFILES: Format<Profile> = { name: 'profile', schema: PROFILE };
export const PLAYERS: Format<Player> = { name: 'player', schema: PLAYER };
export const GAMES: Format<SavedGame> = { name: 'game', schema: SAVED_GAME, upgrades: [flagsToStatus] };

function flagsToStatus(value: unknown): unknown {
  const flags = { name: v.nullable(v.string()), finished: v.boolean(), ranking: RANKING, expired: v.boolean() };
  if (!v.is(v.object(flags), value)) return undefined;
  const { name, finished, ranking, expired, ...rest } = value;
  let status: Status = name === null ? PLAYING : { is: 'finishing', name };
  if (expired) status = { is: 'expired' };
  if (finished) status = { is: 'finished', name: name ?? NO_NAME, ranking };
  return { ...rest, status };
}

const ENVELOPE = v.object({ format: v.pipe(v.number(), v.integer(), v.minValue(1)), value: v.unknown() });

/** Added to a key whose value is damaged or of a newer format. That value stays, and ours goes beside it. */
const BESIDE = '+';

/** Values of one format in the storage that every tab shares. What the storage refuses is kept in memory. */
export class StoredValues<Value> {
  readonly #storage: () => Storage;
  readonly #format: Required<Format<Value>>;
  readonly #prefix: string;
  readonly #unsaved = new Map<string, Value>();
  /** By key, so that a value is the same object for as long as its text is unchanged. */
  readonly #parsed = new Map<string, { text: string; value: Value | undefined }>();

  /** `storage` is a function because merely reading `localStorage` throws where it is blocked. */
  constructor(storage: () => Storage, format: Format<Value>) {
    this.#storage = storage;
    this.#format = { upgrades: [], ...format };
    this.#prefix = `gridgames:${format.name}:`;
  }

  /** Whether something would be lost by closing the tab. */
  get failing(): boolean {
    return this.#unsaved.size > 0;
  }

  read(name: string): Value | undefined {
    return this.#unsaved.get(name) ?? attempt(() => this.#find(name).value);
  }

  write(name: string, value: Value): void {
    this.#unsaved.set(name, value);
    attempt(() => {
      const { key } = this.#find(name);
      const text = JSON.stringify({ format: this.#format.upgrades.length + 1, value });
      this.#storage().setItem(key, text);
      this.#parsed.set(key, { text, value });
      this.#unsaved.delete(name);
    });
  }

  remove(name: string): void {
    this.#unsaved.delete(name);
    attempt(() => this.#storage().removeItem(this.#find(name).key));
  }

  all(): [string, Value][] {
    const names = new Set(this.#unsaved.keys());
    attempt(() => {
      const storage = this.#storage();
      for (let index = 0; index < storage.length; index++) {
        const key = storage.key(index);
        if (key?.startsWith(this.#prefix)) names.add(key.slice(this.#prefix.length).replace(/\++$/, ''));
      }
    });
    return [...names].flatMap((name): [string, Value][] => {
      const value = this.read(name);
      return value === undefined ? [] : [[name, value]];
    });
  }

  /** The first key for this name that is free or that holds something readable. */
  #find(name: string): { key: string; value?: Value } {
    for (let key = this.#prefix + name; ; key += BESIDE) {
      const text = this.#storage().getItem(key);
      if (text === null) return { key };
      if (this.#parsed.get(key)?.text !== text) this.#parsed.set(key, { text, value: this.#parse(text) });
      const value = this.#parsed.get(key)?.value;
      if (value !== undefined) return { key, value };
    }
  }

  #parse(text: string): Value | undefined {
    const { schema, upgrades } = this.#format;
    const stored: unknown = attempt(() => JSON.parse(text));
    if (!v.is(ENVELOPE, stored) || stored.format > upgrades.length + 1) return undefined;
    const value = upgrades.slice(stored.format - 1).reduce((older, upgrade) => upgrade(older), stored.value);
    // The schema's own output would lack the fields that a later release has added.
    return v.is(schema, value) ? (value as Value) : undefined;
  }
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
