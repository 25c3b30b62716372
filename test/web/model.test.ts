/**
 * One player on two devices with two tabs each, playing a try and a free game against the real handlers. A history
 * decides what the player does, and when each request and each reply arrives, if it does.
 */
import fc from 'fast-check';
import { PG_MOVES } from '../../shared/kinds/pg/rules';
import { readRanking } from '../../web/parts/leaderboard/ranking';
import * as actions from '../../web/state/actions';
import { entriesAmong, isPending, positionOf, resultsOf, takebacksOf } from '../../web/state/game';
import { adoptPlayer } from '../../web/state/player';
import { restoreLastAction } from '../../web/state/replies';
import { inEveryGame, openPuzzle } from '../../web/state/state';
import { keyOf, openChallenge, pointsIn } from '../../web/state/try';
import { startApi } from '../support/api';
import { fakeStorage } from './fake-storage';
import { fakeWaits, startTab } from './tab';

const FREE = 'pg/classic';

let api;
let challenge;
let puzzle;
let noon;
beforeAll(async () => {
  api = await startApi();
  noon = api.clock.ms;
  challenge = (await api.get('/challenges')).body.challenges.find(({ kind }) => kind === 'pg');
  puzzle = (await api.post('/puzzles', { kind: 'pg' })).body.puzzle;
  fakeWaits();
});
afterAll(() => {
  jest.useRealTimers();
  return api.stop();
});

/** Lets every tab do all that it can without the network. */
const settle = () => new Promise((resolve) => setImmediate(resolve));

/** What a player agrees to when they hand in, from the page's copy of a game and from the server's. */
const termsOnPage = (saved) => ({
  moves: positionOf(saved).moves,
  takebacks: saved.mode === 'try' ? takebacksOf(saved).count : undefined,
  assisted: saved.assisted ?? false,
});
const termsOnServer = ({ moves, takebacks, assisted }) => ({ moves, takebacks, assisted });

class Device {
  storage = fakeStorage();
  offline = false;
  /** The requests that are under way, each with its reply once the server has handled it. */
  wire = [];
  /** What the player last agreed to hand in. */
  confirmed;
  /** The storage before a tab last wrote to it in the background, for as long as another tab may not have seen that. */
  unseen;
  tabs;

  constructor(
    readonly key,
    player,
  ) {
    this.tabs = [this.openTab(), this.openTab()];
    this.tabs[0].store.update(adoptPlayer(player));
  }

  openTab() {
    const fetch = (url, request) =>
      new Promise((resolve, reject) => {
        if (this.offline) reject(new Error('offline'));
        else this.wire.push({ tab, path: url.replace('/api/v1', ''), ...request, resolve, reject });
      });
    const tab = { ...startTab(this.storage, fetch, this.key, () => api.clock.ms), closed: false, shown: undefined };
    tab.store.update(this.key === FREE ? openPuzzle(FREE, puzzle) : openChallenge(challenge));
    return tab;
  }

  /** The tab with the latest game. A game that nobody has touched is not stored, so it is the same in both. */
  saved() {
    return this.tabs[0].saved();
  }

  /** Runs something that the player did not do, and holds that it drops no move and no hand-in in silence. */
  async inBackground(tab, work) {
    const [before, stored] = [this.saved(), new Map(this.storage.items)];
    await work();
    await settle();
    const after = this.saved();
    const droppedMove = before.moves.some((move, index) => after.moves[index] !== move);
    const droppedHandIn = before.status.is === 'finishing' && !['finishing', 'finished'].includes(after.status.is);
    if (droppedMove || droppedHandIn) expect(after.notice?.code).toEqual(expect.any(String));
    this.unseen = { tab, stored };
  }

  /** The request reaches the server. This holds that it finishes nothing but what the player confirmed. */
  async arrive(request) {
    const { method, path, body, headers } = request;
    const token = headers.authorization?.slice('Bearer '.length);
    const read = async () => (await api.call('GET', path.replace('/finish', ''), { token })).body.game;
    const isFinished = async () =>
      path.endsWith('/finish')
        ? (await read()).status === 'finished'
        : (await api.call('GET', '/me', { token })).body.results.length > 0;
    const mayFinish = /\/(finish|hand-in)$/.test(path) && !(await isFinished());
    request.reply = await api.call(method, path, { body, token });
    if (mayFinish && (await isFinished())) expect(termsOnServer(request.reply.body.game)).toEqual(this.confirmed);
  }

  /** Takes a request to its end. One that is lost may have reached the server or not. */
  async complete(request, fate = 'answered') {
    if (!request.reply && fate !== 'request lost') await this.arrive(request);
    this.wire.splice(this.wire.indexOf(request), 1);
    if (request.tab.closed) return;
    const { status, body } = request.reply ?? {};
    const response = { ok: status < 300, status, headers: new Headers(), text: async () => JSON.stringify(body) };
    await this.inBackground(request.tab, () =>
      fate === 'answered' ? request.resolve(response) : request.reject(new Error(fate)),
    );
  }

  /** The tab sends all that it has, over a network that works. */
  async sync(tab) {
    await this.inBackground(tab, () => tab.sender.resume());
    for (let requests = 0; this.wire.length > 0; requests++) {
      expect(requests).toBeLessThan(100);
      await this.complete(this.wire[0]);
    }
  }

  /** The player acts in a tab. If it `lags`, it has not yet seen what the other tab has just stored. */
  async act(tab, lags, work) {
    if (lags && this.unseen && this.unseen.tab !== tab)
      for (const [key, text] of this.unseen.stored) this.storage.setItem(key, text);
    this.unseen = undefined;
    work();
    for (const each of this.tabs) each.store.update(inEveryGame(restoreLastAction));
    await settle();
  }

  /** The player confirms what the tab's dialog shows, which may have been drawn a while ago. */
  handIn(tab) {
    const [seen, before] = [tab.shown ?? tab.saved(), tab.saved().status.is];
    tab.shown = undefined;
    const name = seen.assisted ? null : 'Ann';
    tab.change(seen.mode === 'try' ? actions.handIn(seen) : actions.finishFreeGame(seen, name));
    if (before === 'playing' && tab.saved().status.is === 'finishing') this.confirmed = termsOnPage(seen);
  }

  /** Holds that the rank which the result screen would show belongs to the game whose result it shows. */
  async checkRank() {
    const saved = this.saved();
    const isTry = saved.mode === 'try';
    const result = isTry ? saved.status.is === 'finished' && { gameId: saved.server.id } : resultsOf(saved).at(-1);
    if (!result) return;
    const path = isTry ? `/challenges/pg/${challenge.date}/leaderboard` : `/puzzles/${puzzle.id}/leaderboard`;
    const readPage = async (query) => (await api.get(`${path}?${new URLSearchParams(query)}`)).body;
    const { own } = await readRanking(readPage, 1, isTry ? { latest: result.gameId } : entriesAmong(resultsOf(saved)));
    if (isTry) return expect(own).toMatchObject({ gameId: result.gameId, points: pointsIn(saved) });
    const { assisted } = (await api.get(`/games/${result.gameId}`)).body.game;
    expect(own && [own.gameId, own.score]).toEqual(assisted ? undefined : [result.gameId, result.score]);
  }
}

/** Each step has a weight, and acts on one tab of one device. `pick` chooses among moves or requests. */
const STEPS = {
  move: [8, (device, tab, pick, lags) => device.act(tab, lags, () => tab.change(actions.play(PG_MOVES[pick])))],
  undo: [3, (device, tab, _, lags) => device.act(tab, lags, () => tab.change(actions.undo))],
  restart: [2, (device, tab, _, lags) => device.act(tab, lags, () => tab.change(actions.restart))],
  hint: [
    2,
    (device, tab) => device.key === FREE && device.act(tab, false, () => tab.sender.hint(FREE).catch(() => {})),
  ],
  'open the dialog': [1, (_, tab) => Object.assign(tab, { shown: tab.saved() })],
  'hand in': [2, (device, tab, _, lags) => device.act(tab, lags, () => device.handIn(tab))],
  'come back to the tab': [2, (device, tab) => device.inBackground(tab, () => tab.change(actions.checkAgain))],
  send: [3, (device, tab) => device.inBackground(tab, () => void tab.send())],
  sync: [6, (device, tab) => device.sync(tab)],
  // The other device then has the right moves and the wrong number of takebacks.
  'catch up, and take a move back and make it again': [
    3,
    async (device, tab) => {
      await device.inBackground(tab, () => tab.change(actions.checkAgain));
      await device.sync(tab);
      const last = positionOf(tab.saved()).moves.at(-1);
      if (last) await device.act(tab, false, () => tab.change(actions.undo, actions.play(last)));
      await device.sync(tab);
    },
  ],
  'request arrives': [1, (device, _, pick) => onRequest(device, pick, (one) => one.reply || device.arrive(one))],
  'reply arrives': [3, (device, _, pick) => onRequest(device, pick, (one) => device.complete(one))],
  'request lost': [1, (device, _, pick) => onRequest(device, pick, (one) => device.complete(one, 'request lost'))],
  'reply lost': [2, (device, _, pick) => onRequest(device, pick, (one) => device.complete(one, 'reply lost'))],
  'go offline or online': [1, (device, _, pick) => Object.assign(device, { offline: pick === 0 })],
  reload: [
    1,
    (device, tab) =>
      device.inBackground(tab, () => {
        tab.closed = true;
        const reloaded = device.openTab();
        device.tabs[device.tabs.indexOf(tab)] = reloaded;
        reloaded.sender.resume();
      }),
  ],
  close: [1, (_, __, pick) => pick === 0 && Object.assign(api.clock, { ms: Date.parse(challenge.closesAt) })],
  'look at the result': [1, (device) => device.checkRank()],
};

function onRequest({ wire }, pick, work) {
  return wire.length > 0 && work(wire[pick % wire.length]);
}

const step = fc.record({
  name: fc.oneof(...Object.entries(STEPS).map(([name, [weight]]) => ({ weight, arbitrary: fc.constant(name) }))),
  device: fc.nat(1),
  tab: fc.nat(1),
  pick: fc.nat(3),
  lags: fc.boolean(),
});

async function run(key, history) {
  jest.clearAllTimers();
  api.clock.ms = noon;
  const { player, key: secret } = (await api.post('/players', { name: 'Ann' })).body;
  // A free game belongs to one browser.
  const devices = (key === FREE ? [0] : [0, 1]).map(() => new Device(key, { ...player, key: secret }));
  for (const { name, device: index, tab, pick, lags } of history) {
    const device = devices[index % devices.length];
    await STEPS[name][1](device, device.tabs[tab], pick, lags);
  }

  for (const device of devices) {
    const [tab] = device.tabs;
    device.offline = false;
    await device.sync(tab);
    await device.act(tab, false, () => device.handIn(tab));
    await device.sync(tab);
    await device.checkRank();
    const { moves, status, server } = device.saved();
    expect(isPending(device.saved())).toBe(false);
    if (status.is !== 'finished') continue;
    const { game } = (await api.call('GET', `/games/${server.id}`, { token: server.token ?? secret })).body;
    expect([game.status, termsOnServer(game), server.moves]).toEqual(['finished', termsOnPage(device.saved()), moves]);
  }
}

test.each([
  ['a try', () => keyOf(challenge)],
  ['a free game', () => FREE],
])(
  'in %s, only a confirmed position is finished, no move is dropped in silence, and a rank is its game’s',
  (_, key) =>
    fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 1, maxLength: 60, size: 'max' }), (history) => run(key(), history)),
      { numRuns: Number(process.env.MODEL_RUNS ?? 60) },
    ),
  600_000,
);
