/**
 * The players of this browser. Each has a slot with a `PlayerStore` of its own, so no state holds two players' games or keys.
 * The slots are shared by all tabs, but each tab has its own current one.
 */
import * as v from 'valibot';
import { now } from '../days';
import { giveName, isUnused, nameOf, type SignedIn } from './player';
import { completeSignIn } from './sign-in';
import type { Change } from './state';
import { StoredValues } from './storage';
import { FIRST_SLOT, PlayerStore } from './store';

/**
 * Each slot is a stored value of its own, so that two tabs which add a player at once both keep theirs. Never give it a new
 * format: a tab that is still open on an earlier release would take the player for signed out, and erase their games.
 */
const SLOT = v.object({ colour: v.number(), addedAt: v.number(), usedAt: v.number() });
type Slot = v.InferOutput<typeof SLOT>;

/** What a tab keeps over a reload. It keeps nothing while it is asking who is playing. */
const TAB = v.object({ slot: v.string(), hiddenAt: v.optional(v.number()) });
const THIS_TAB = 'this';

/** The players' colours. A white initial can be read on each. */
const COLOURS = ['#5142d6', '#c2410c', '#15803d', '#be185d', '#0e7490', '#854d0e', '#86198f', '#475569'];
const ASK_AGAIN_AFTER_MS = 30 * 60_000;

interface Options {
  readonly link?: string;
  /** Whether the page was loaded by a reload, which keeps its player. */
  readonly reloaded?: boolean;
  readonly clock?: () => number;
}

export class Device {
  readonly #storage: () => Storage;
  readonly #clock: () => number;
  readonly #slots: StoredValues<Slot>;
  readonly #tab: StoredValues<v.InferOutput<typeof TAB>>;
  readonly #stores = new Map<string, PlayerStore>();
  readonly #listeners = new Set<() => void>();
  #current: PlayerStore;

  constructor(storage: () => Storage, tabStorage: () => Storage, { link = '', reloaded, clock = now }: Options = {}) {
    this.#storage = storage;
    this.#clock = clock;
    this.#slots = new StoredValues(storage, { name: 'slot', schema: SLOT });
    this.#tab = new StoredValues(tabStorage, { name: 'tab', schema: TAB });
    const kept = this.stores.find(({ slot }) => slot === this.#tab.read(THIS_TAB)?.slot);
    this.#current = kept ?? this.#lastUsed();
    this.#current.update((state) => ({ ...state, link }));
    if (this.stores.length === 1) this.#remember();
    else if (kept && reloaded) this.show();
    else this.#tab.remove(THIS_TAB);
  }

  /** Every player's store, in the order in which they were added. */
  get stores(): PlayerStore[] {
    return [...this.#allSlots().keys()].map((slot) => this.#storeAt(slot));
  }

  /** The store of whoever is playing. While the tab is asking who that is, this is a guess, and its screens are not shown. */
  get current(): PlayerStore {
    return this.#current;
  }

  /** Whether the tab has to ask who is playing. */
  get asking(): boolean {
    return this.#tab.read(THIS_TAB)?.slot !== this.#current.slot;
  }

  colourOf({ slot }: PlayerStore): string | undefined {
    return COLOURS[(this.#allSlots().get(slot)?.colour ?? 0) % COLOURS.length];
  }

  /** The listener is called after a change of any player's state, of the list of players, or of the current one. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  choose(store: PlayerStore): void {
    const slot = this.#allSlots().get(store.slot);
    if (!slot) return;
    this.#slots.write(store.slot, { ...slot, usedAt: this.#clock() });
    this.#tab.write(THIS_TAB, { slot: store.slot });
    this.#switchTo(store);
  }

  /** Adds a player, who is then the current one. The server hears of them at their first move or club. */
  add(name: string): void {
    const store = isUnused(this.#current.read()) ? this.#current : this.#addSlot();
    store.update(giveName(name));
    this.choose(store);
  }

  /**
   * The store that a player who signs in would take over: the one that they have already, or else the current one if
   * nobody else has put their name to it. `isGuess` says that its games may be another person's.
   */
  storeFor({ id, key, name }: SignedIn): { store: PlayerStore; isGuess: boolean } | undefined {
    const own = this.stores.find((store) => {
      const { player, profile } = store.read();
      return player?.id === id || profile.signedOutBy === id || profile.lostKey === key;
    });
    if (own) return { store: own, isGuess: false };
    const state = this.#current.read();
    const isFree = !state.profile.signedOutBy && (!nameOf(state) || (!state.player && nameOf(state) === name));
    return isFree ? { store: this.#current, isGuess: true } : undefined;
  }

  /** Makes a player the current one. Without a store to take over, they get a new slot. */
  signIn(player: SignedIn, store = this.#addSlot()): void {
    this.choose(store);
    store.update(completeSignIn(player));
  }

  /** Removes all that the browser has of a player. A slot is never used again, since another tab may still show it. */
  remove(store: PlayerStore): void {
    if (this.stores.every((other) => other === store)) this.#addSlot();
    store.erase();
    this.#slots.remove(store.slot);
    this.sync();
  }

  /** Takes in the players whom other tabs have added or removed. */
  sync(): void {
    const { stores } = this;
    for (const store of this.#stores.values()) {
      if (stores.includes(store)) continue;
      store.erase();
      this.#stores.delete(store.slot);
    }
    const next = stores.includes(this.#current) ? this.#current : this.#lastUsed();
    if (next !== this.#current) this.#tab.remove(THIS_TAB);
    if (stores.length === 1 && isUnused(next.read())) this.#tab.write(THIS_TAB, { slot: next.slot });
    if (next !== this.#current) this.#switchTo(next);
    this.#tell();
  }

  /** Takes in what other tabs have stored, and changes every player's state. */
  updateAll(change: Change): void {
    this.sync();
    for (const store of this.stores) store.update(change);
  }

  /** Call when the tab goes out of view. */
  hide(): void {
    if (!this.asking) this.#remember(this.#clock());
  }

  /** Call when the tab comes back into view. After a long time, another person may be in front of it. */
  show(): void {
    const { hiddenAt = Infinity } = this.#tab.read(THIS_TAB) ?? {};
    if (this.stores.length > 1 && this.#clock() - hiddenAt >= ASK_AGAIN_AFTER_MS) this.#tab.remove(THIS_TAB);
    else if (!this.asking) this.#remember();
    this.#tell();
  }

  #remember(hiddenAt?: number): void {
    this.#tab.write(THIS_TAB, { slot: this.#current.slot, hiddenAt });
  }

  /** A browser has its first slot without storing it, so that only looking at the page stores nothing. */
  #allSlots(): Map<string, Slot> {
    const stored = this.#slots.all().sort(([, a], [, b]) => a.addedAt - b.addedAt);
    return new Map(stored.length > 0 ? stored : [[FIRST_SLOT, { colour: 0, addedAt: 0, usedAt: 0 }]]);
  }

  #addSlot(): PlayerStore {
    const slots = this.#allSlots();
    for (const [id, slot] of slots) if (!this.#slots.read(id)) this.#slots.write(id, slot);
    const taken = [...slots.values()].map(({ colour }) => colour);
    const colour = [...COLOURS.keys()].find((free) => !taken.includes(free)) ?? slots.size;
    const id = `p${Math.random().toString(36).slice(2, 10)}`;
    this.#slots.write(id, { colour, addedAt: this.#clock(), usedAt: 0 });
    return this.#storeAt(id);
  }

  #lastUsed(): PlayerStore {
    const [[slot = FIRST_SLOT] = []] = [...this.#allSlots()].sort(([, a], [, b]) => b.usedAt - a.usedAt);
    return this.#storeAt(slot);
  }

  #storeAt(slot: string): PlayerStore {
    const known = this.#stores.get(slot);
    if (known) return known;
    const store = new PlayerStore(this.#storage, {
      slot,
      clock: this.#clock,
      exists: () => this.#allSlots().has(slot),
    });
    this.#stores.set(slot, store);
    store.listen(() => this.#tell());
    return store;
  }

  /** The tab's link goes with it to the next player. */
  #switchTo(store: PlayerStore): void {
    const last = this.#current;
    const { link, siteIsPrivate } = last.state;
    const closed = { dialog: undefined, announcement: undefined };
    this.#current = store;
    last.update((state) => ({ ...state, ...closed, link: '' }));
    store.update((state) => ({ ...state, ...closed, link, siteIsPrivate }));
  }

  #tell(): void {
    for (const listener of this.#listeners) listener();
  }
}
