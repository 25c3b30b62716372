/** Reads and writes values in the browser's storage, each with the number of its format. */
import * as v from 'valibot';

export interface Format<Value> {
  /** Keys begin with `gridgames:<name>:`. */
  readonly name: string;
  readonly schema: v.GenericSchema<unknown, Value>;
  /** The first step turns a value of format 1 into format 2, and so on. The last gives the format that is written. */
  readonly upgrades?: readonly ((value: unknown) => unknown)[];
}

const ENVELOPE = v.object({ format: v.pipe(v.number(), v.integer(), v.minValue(1)), value: v.unknown() });

/** Added to a key whose value is damaged or of a newer format. That value stays, and the page stores its own beside it. */
const BESIDE = '+';

interface Parsed<Value> {
  readonly text: string;
  /** The value is undefined where the text cannot be read. */
  readonly value?: Value;
  /** The text is of an older format. */
  readonly outdated?: boolean;
}

/** Values of one format in the storage that every tab shares. What the storage refuses is kept in memory. */
export class StoredValues<Value> {
  readonly #storage: () => Storage;
  readonly #format: Required<Format<Value>>;
  readonly #prefix: string;
  readonly #unsaved = new Map<string, Value>();
  /** Parsed values are cached by key, so that a value is the same object for as long as its text is unchanged. */
  readonly #parsed = new Map<string, Parsed<Value>>();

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

  /** Writes a value of an older format back in today's, for an upgrade that must happen only once. */
  upgrade(name: string): void {
    const found = attempt(() => this.#find(name));
    if (found?.value !== undefined && found.outdated) this.write(name, found.value);
  }

  remove(name: string): void {
    this.#unsaved.delete(name);
    attempt(() => this.#storage().removeItem(this.#find(name).key));
  }

  /** Removes every value, also those that cannot be read. */
  clear(): void {
    this.#unsaved.clear();
    this.#parsed.clear();
    for (const key of this.#keys()) attempt(() => this.#storage().removeItem(key));
  }

  all(): [string, Value][] {
    const stored = this.#keys().map((key) => key.slice(this.#prefix.length).replace(/\++$/, ''));
    const names = new Set([...this.#unsaved.keys(), ...stored]);
    return [...names].flatMap((name): [string, Value][] => {
      const value = this.read(name);
      return value === undefined ? [] : [[name, value]];
    });
  }

  #keys(): string[] {
    const keys = attempt(() =>
      Array.from({ length: this.#storage().length }, (_, index) => this.#storage().key(index)),
    );
    return (keys ?? []).flatMap((key) => (key?.startsWith(this.#prefix) ? key : []));
  }

  /** The first key for this name that is free or that holds something readable. */
  #find(name: string): { key: string } & Partial<Parsed<Value>> {
    for (let key = this.#prefix + name; ; key += BESIDE) {
      const text = this.#storage().getItem(key);
      if (text === null) return { key };
      if (this.#parsed.get(key)?.text !== text) this.#parsed.set(key, this.#parse(text));
      const parsed = this.#parsed.get(key);
      if (parsed?.value !== undefined) return { key, ...parsed };
    }
  }

  #parse(text: string): Parsed<Value> {
    const { schema, upgrades } = this.#format;
    const stored: unknown = attempt(() => JSON.parse(text));
    if (!v.is(ENVELOPE, stored) || stored.format > upgrades.length + 1) return { text };
    const value = upgrades.slice(stored.format - 1).reduce((older, upgrade) => upgrade(older), stored.value);
    // The value is only checked, because parsing it would strip the fields that a later release has added.
    return v.is(schema, value) ? { text, value: value as Value, outdated: stored.format <= upgrades.length } : { text };
  }
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
