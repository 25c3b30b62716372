/**
 * Two players who share two devices with two tabs each, against the real handlers. Ann only ever moves up or left, and
 * Bo down or right, so a move shows whose it is.
 */
import fc from 'fast-check';
import { Client } from '../../shared/api/client';
import * as actions from '../../web/state/actions';
import { Device } from '../../web/state/device';
import { isPending } from '../../web/state/game';
import { nameOf } from '../../web/state/player';
import { Sender } from '../../web/state/sending';
import { keyOf, openChallenge } from '../../web/state/try';
import { startApi } from '../support/api';
import { fakeStorage } from './fake-storage';
import { fakeWaits, networkTo } from './tab';

const MOVES = { 'Ann A': ['up', 'left'], 'Bo B': ['down', 'right'] };

let api;
let challenge;
let key;
beforeAll(async () => {
  api = await startApi();
  challenge = (await api.get('/challenges')).body.challenges.find(({ kind }) => kind === 'pg');
  key = keyOf(challenge);
  fakeWaits();
});
afterAll(() => {
  jest.useRealTimers();
  return api.stop();
});

class Tab {
  senders = new Map();
  closed = false;
  device;

  constructor(
    readonly browser,
    readonly storage = fakeStorage(),
    reloaded = false,
  ) {
    this.device = new Device(
      () => browser.storage,
      () => storage,
      { reloaded, clock: () => api.clock.ms },
    );
  }

  /** Who the header says is playing. */
  get playing() {
    return this.device.asking ? undefined : nameOf(this.device.current.read());
  }

  senderOf(store) {
    const fetch = (...request) =>
      this.browser.offline || this.closed
        ? Promise.reject(new Error('offline'))
        : this.browser.network.fetch(...request);
    if (!this.senders.has(store)) this.senders.set(store, new Sender(store, new Client('', { attempts: 1, fetch })));
    return this.senders.get(store);
  }

  act(change) {
    const store = this.device.current;
    this.senderOf(store);
    store.update(openChallenge(challenge));
    store.updateGame(key, change);
  }

  /** Starts sending for every player, as the page does when it gets the focus. */
  resume() {
    const sending = this.device.stores.map((store) => {
      this.senderOf(store).resume();
      return this.senderOf(store).send(key);
    });
    this.browser.underWay.push(...sending);
  }
}

class Browser {
  storage = fakeStorage();
  network = networkTo(api);
  offline = false;
  underWay = [];
  /** The names of those who have signed in and not out, and of those among them who have handed in here. */
  signedIn = new Set();
  handedIn = new Set();
  tabs = [new Tab(this), new Tab(this)];

  storeOf(tab, { id }) {
    return tab.device.stores.find((store) => store.read().player?.id === id);
  }

  async settle() {
    while (this.underWay.length > 0) await this.underWay.shift();
  }

  check(players) {
    const stored = JSON.stringify(
      [this.storage, ...this.tabs.map(({ storage }) => storage)].map(({ items }) => [...items]),
    );
    for (const player of players) {
      const state = this.storeOf(this.tabs[0], player)?.read();
      if (!this.signedIn.has(player.name)) {
        for (const trace of [player.id, player.key, player.name]) expect(stored).not.toContain(trace);
        continue;
      }
      expect(state.player.key).toBe(player.key);
      const { status, notice } = state.sessions[key]?.saved ?? {};
      // A hand-in is taken back only with a notice, which the player's next action clears.
      if (this.handedIn.has(player.name) && status.is === 'playing') {
        expect(notice).not.toBeNull();
        this.handedIn.delete(player.name);
      }
    }
    const slots = this.tabs[0].device.stores.map(({ slot }) => (slot === 'first' ? '(game|player|profile):' : slot));
    const orphans = [...this.storage.items.keys()].filter(
      (name) => !name.match(`^gridgames:(slot:|${slots.join('|')})`),
    );
    expect(orphans).toEqual([]);
  }
}

const STEPS = {
  'sign in': [
    3,
    (browser, tab, player) => {
      tab.device.signIn(player, tab.device.storeFor(player)?.store);
      browser.signedIn.add(player.name);
      expect(tab.playing).toBe(player.name);
    },
  ],
  switch: [
    4,
    (browser, tab, player) => browser.storeOf(tab, player) && tab.device.choose(browser.storeOf(tab, player)),
  ],
  'sign out': [
    1,
    (browser, tab) => {
      if (!browser.signedIn.delete(tab.playing)) return;
      browser.handedIn.delete(tab.playing);
      tab.device.remove(tab.device.current);
    },
  ],
  move: [8, (_, tab, __, pick) => tab.playing && tab.act(actions.play(MOVES[tab.playing][pick]))],
  undo: [1, (_, tab) => tab.playing && tab.act(actions.undo)],
  'hand in': [
    2,
    (browser, tab) => {
      if (!tab.playing) return;
      tab.act((session, time) => actions.handIn(session.saved)(session, time));
      browser.handedIn.add(tab.playing);
    },
  ],
  send: [3, (_, tab) => tab.resume()],
  wait: [3, (browser) => browser.settle()],
  'lose a reply': [1, (browser) => browser.network.faults.push('reply lost')],
  'go offline or online': [2, (browser, _, __, pick) => Object.assign(browser, { offline: pick === 0 })],
  reload: [
    1,
    (browser, tab) => {
      const reloaded = new Tab(browser, tab.storage, true);
      if (tab.playing) expect(reloaded.playing).toBe(tab.playing);
      tab.closed = true;
      browser.tabs[browser.tabs.indexOf(tab)] = reloaded;
    },
  ],
};

const step = fc.record({
  name: fc.oneof(...Object.entries(STEPS).map(([name, [weight]]) => ({ weight, arbitrary: fc.constant(name) }))),
  browser: fc.nat(1),
  tab: fc.nat(1),
  player: fc.nat(1),
  pick: fc.nat(1),
});

async function register(name) {
  const { player, key } = (await api.post('/players', { name })).body;
  return { ...player, key };
}

async function run(history) {
  jest.clearAllTimers();
  const players = await Promise.all(Object.keys(MOVES).map(register));
  const browsers = [new Browser(), new Browser()];
  for (const { name, browser: index, tab, player, pick } of history) {
    const browser = browsers[index];
    const otherTab = browser.tabs[1 - tab];
    const playingThere = otherTab.playing;
    await STEPS[name][1](browser, browser.tabs[tab], players[player], pick);
    otherTab.device.sync();
    if (playingThere) expect(otherTab.playing).toBe(browser.signedIn.has(playingThere) ? playingThere : undefined);
    browser.check(players);
  }

  for (const browser of browsers) {
    await browser.settle();
    Object.assign(browser, { offline: false }).network.faults.length = 0;
    // The first round may only join a request that was bound to fail.
    for (let round = 0; round < 2; round++) {
      browser.tabs[0].resume();
      await browser.settle();
    }
    browser.check(players);
    const games = browser.tabs[0].device.stores.flatMap((store) => Object.values(store.read().sessions));
    expect(games.filter(({ saved }) => isPending(saved))).toEqual([]);
  }
  for (const { name, key: token } of players) {
    const { results, unfinished } = (await api.call('GET', '/me', { token })).body;
    if (browsers.some(({ handedIn }) => handedIn.has(name))) expect(results).toHaveLength(1);
    for (const { gameId } of [...results, ...unfinished]) {
      const { moves } = (await api.call('GET', `/games/${gameId}`, { token })).body.game;
      expect(moves.filter((move) => !MOVES[name].includes(move))).toEqual([]);
    }
  }
}

test(
  'no move reaches another player’s try, no key or hand-in is dropped unasked, and a sign-out leaves nothing',
  () =>
    fc.assert(fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 60, size: 'max' }), run), {
      numRuns: Number(process.env.MODEL_RUNS ?? 30),
    }),
  600_000,
);
