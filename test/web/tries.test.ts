import fc from 'fast-check';
import { Client } from '../../shared/api/client';
import { addDays, DAY_MS } from '../../shared/engine/days';
import { PG_MOVES } from '../../shared/kinds/pg/rules';
import { shareText } from '../../web/screens/challenge/words';
import * as game from '../../web/state/game';
import { adoptPlayer, currentStreak, isNamed, meReceived } from '../../web/state/player';
import { finishAcknowledged } from '../../web/state/requests';
import { Sender } from '../../web/state/sending';
import { dropOldGames, NEW_PROFILE } from '../../web/state/state';
import { Store } from '../../web/state/store';
import * as tries from '../../web/state/try';
import { startApi } from '../support/api';
import { fakeStorage } from './fake-storage';

const ACTIONS = { undo: game.undo, restart: game.restart, checkAgain: game.checkAgain };

let api;
let challenge;
let noon;
beforeAll(async () => {
  api = await startApi();
  noon = api.clock.ms;
  challenge = (await api.get('/challenges')).body.challenges.find(({ kind }) => kind === 'pg');
  jest.useFakeTimers({
    doNotFake: ['Date', 'hrtime', 'nextTick', 'performance', 'queueMicrotask', 'setImmediate', 'clearImmediate'],
  });
});
afterEach(() => {
  jest.clearAllTimers();
  api.clock.ms = noon;
});
afterAll(() => {
  jest.useRealTimers();
  return api.stop();
});

/** A browser with today's P*G open. Each of `faults` befalls one request. */
function device(player?, storage = fakeStorage()) {
  const faults: string[] = [];
  const requests: string[] = [];
  async function fetch(url, { method, body, headers }) {
    const path = url.replace('/api/v1', '');
    requests.push(path.split('/').at(-1));
    const fault = faults.shift();
    if (fault === 'request lost') throw new Error(fault);
    if (fault === 'spent') {
      const problem = JSON.stringify({ code: 'allowance-spent', detail: 'The allowance is spent' });
      return new Response(problem, { status: 429, headers: { 'retry-after': `${30 * 86_400}` } });
    }
    if (fault === 'firewall') return new Response('{"code":"forbidden","detail":"Blocked"}', { status: 403 });
    const reply = await api.call(method, path, { body, token: headers.authorization?.slice('Bearer '.length) });
    if (fault === 'reply lost') throw new Error(fault);
    return new Response(JSON.stringify(reply.body), { status: reply.status });
  }
  const store = new Store(() => storage);
  const sender = new Sender(store, new Client('', { attempts: 1, fetch }));
  const key = tries.keyOf(challenge);
  if (player) store.update(adoptPlayer(player));
  store.update(tries.openChallenge(challenge));
  const change = (how) => store.updateGame(key, how);
  const session = () => store.update().sessions[key];
  const asPlayer = async (path) => (await api.call('GET', path, { token: store.state.player.key })).body;
  return {
    store,
    sender,
    storage,
    faults,
    requests,
    change,
    session,
    play(...steps) {
      for (const step of steps) change(ACTIONS[step] ?? game.play(step));
    },
    send() {
      sender.resume();
      return sender.send(key);
    },
    takebacks: () => tries.takebacksOf(session().saved).count,
    onServer: async () => (await asPlayer(`/games/${session().saved.server.id}`)).game,
    me: () => asPlayer('/me'),
  };
}

test('a newcomer becomes a player at the first move, and is named at the hand-in', async () => {
  const ann = device();
  await ann.send();
  expect([ann.requests, ann.storage.length]).toEqual([[], 0]);
  ann.play('up', 'left');
  await ann.send();
  ann.change(game.finish('Ann'));
  await ann.send();
  expect(ann.requests).toEqual(['players', 'try', 'moves', 'me', 'finish']);
  const points = tries.pointsIn(ann.session().saved, challenge);
  expect(await ann.me()).toMatchObject({ player: { name: 'Ann' }, streak: 1, results: [{ points }] });
  expect(game.canRestart(ann.session())).toBe(false);
});

test('two tries that need a player at once make one', async () => {
  const { sender, requests } = device();
  const [first, second] = await Promise.all([sender.ensurePlayer(), sender.ensurePlayer('Ann')]);
  expect([requests, second]).toEqual([['players', 'me'], { ...first, name: 'Ann' }]);
});

test('someone who calls themselves "Player" has a name from then on, on any device', async () => {
  const phone = device();
  phone.play('up');
  await phone.send();
  const laptop = device(phone.store.state.player);
  const named = async () => isNamed(laptop.store.update(meReceived(await laptop.me())).player);
  expect(await named()).toBe(false);
  phone.change(game.finish('Player'));
  await phone.send();
  expect(await named()).toBe(true);
});

test('a refusal from a firewall loses no move, though it looks like the API’s', async () => {
  const ann = device();
  ann.play('up');
  await ann.send();
  ann.faults.push('firewall');
  ann.play('left');
  ann.change(game.finish('Ann'));
  await ann.send();
  expect(ann.session().trouble).toMatchObject({ status: 403 });
  await ann.send();
  expect(await ann.onServer()).toMatchObject({ moves: ['up', 'left'], status: 'finished' });
});

test('the server counts the takebacks that the page showed, over whatever network', async () => {
  const steps = [
    ...PG_MOVES,
    'undo',
    'undo',
    'undo',
    'restart',
    'send',
    'wait',
    'reload',
    'request lost',
    'reply lost',
  ];
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...steps), { minLength: 12, maxLength: 30 }),
    async (all) => {
      let tab = device();
      const underWay: Promise<void>[] = [];
      const model = { moves: [], takebacks: 0, afterUndo: false };
      for (const step of all) {
        if (step === 'send') underWay.push(tab.send());
        else if (step === 'wait') await tab.send();
        else if (step === 'reload') tab = device(undefined, tab.storage);
        else if (step.endsWith('lost')) tab.faults.push(step);
        else {
          tab.play(step);
          const back = !PG_MOVES.includes(step);
          const moves = back ? model.moves.slice(0, step === 'undo' ? -1 : 0) : [...model.moves, step];
          if (moves.length === model.moves.length || moves.length > challenge.moveLimit) continue;
          Object.assign(model, { moves, afterUndo: back, takebacks: model.takebacks + +(back && !model.afterUndo) });
        }
        expect(tab.takebacks()).toBe(model.takebacks);
      }
      tab.change(game.finish('Ann'));
      for (let sends = 0; sends < 50 && game.isPending(tab.session().saved); sends++) await tab.send();
      await Promise.all(underWay);
      expect(await tab.onServer()).toMatchObject({
        moves: model.moves,
        takebacks: model.takebacks,
        status: 'finished',
      });
      expect(tab.takebacks()).toBe(model.takebacks);
    },
  );
  await fc.assert(property, { numRuns: 25 });
});

test('a try goes on from another device, which wins over moves made on an older board', async () => {
  const phone = device();
  phone.play('up', 'left', 'undo');
  await phone.send();
  const laptop = device(phone.store.state.player);
  laptop.play('checkAgain');
  await laptop.send();
  expect([laptop.session().saved.moves, tries.takebacksOf(laptop.session().saved)]).toEqual([
    ['W'],
    { count: 1, afterUndo: true },
  ]);
  laptop.play('down');
  await laptop.send();
  phone.play('right', 'undo', 'right');
  phone.change(game.finish('Ann'));
  await phone.send();
  expect(phone.session()).toMatchObject({ saved: { moves: ['W', 'Z'], status: { is: 'playing' } } });
  expect([phone.session().notice, phone.takebacks()]).toEqual([expect.stringMatching(/another device/), 1]);
  laptop.change(game.finish('Ann'));
  await laptop.send();
  phone.play('checkAgain');
  await phone.send();
  expect(phone.session().saved.status).toMatchObject({ is: 'finished' });
});

test.each([
  ['begun', true],
  ['never heard of', false],
])(
  'a try that the server has %s, and that is sent after the close, keeps its moves and does not count',
  async (_, begun) => {
    const ann = device();
    ann.play('up');
    if (begun) await ann.send();
    ann.play('left');
    ann.change(game.finish('Ann'));
    api.clock.ms = Date.parse(challenge.closesAt);
    await ann.send();
    expect(ann.session()).toMatchObject({
      saved: { moves: ['W', 'A'], status: { is: 'expired' } },
      trouble: undefined,
    });
    expect((await ann.me()).results).toEqual([]);
  },
);

test('a key that the server does not know is dropped, and the try can carry on with its takebacks', async () => {
  const ann = device({ id: 'gone', name: 'Ann', key: 'unknown' });
  ann.play('up', 'undo', 'left', 'undo', 'down');
  await ann.send();
  expect(ann.store.state).toMatchObject({ player: undefined, profile: { name: 'Ann', lostKey: 'unknown' } });
  expect(ann.session().saved.status.is).toBe('expired');
  ann.change(tries.tryAgain);
  await ann.send();
  expect(await ann.onServer()).toMatchObject({ moves: ['down'], takebacks: 2 });
  expect(ann.store.state.profile.lostKey).toBeUndefined();
});

test('moves made on a board that the site no longer has are not sent, and its new board replaces it', async () => {
  const ann = device();
  ann.store.update(tries.openChallenge({ ...challenge, puzzleId: 'before the reset' }));
  ann.play('up');
  await ann.send();
  expect([ann.requests, ann.session().saved.status.is]).toEqual([['players', 'try'], 'expired']);
  ann.store.update(tries.openChallenge(challenge));
  expect(ann.session()).toMatchObject({
    saved: { moves: [], status: { is: 'playing' } },
    notice: expect.stringMatching(/reset/),
  });
});

test('another player’s link takes the tries of the one before off this device', async () => {
  const shared = device();
  shared.play('up');
  await shared.send();
  shared.store.update(adoptPlayer({ id: 'other', name: 'Bo', key: 'k' }));
  expect(new Store(() => shared.storage).state.sessions).toEqual({});
});

test('a spent allowance stops the retries and keeps the try', async () => {
  const ann = device();
  ann.play('up');
  await ann.send();
  ann.faults.push('spent');
  ann.play('left');
  await ann.send();
  const asked = ann.requests.length;
  ann.play('down');
  jest.advanceTimersByTime(DAY_MS - 1);
  expect([ann.requests.length, ann.session().trouble.message]).toEqual([asked, 'The allowance is spent']);
  await ann.send();
  expect((await ann.onServer()).moves).toEqual(['up', 'left', 'down']);
});

test('practice is kept in the browser for a week, and never sent', async () => {
  const { store, requests, send } = device();
  const key = tries.keyOf(challenge, 'practice');
  store.update(tries.openChallenge(challenge, 'practice'));
  for (const change of [game.play('up'), game.undo, game.play('left')]) store.updateGame(key, change);
  jest.advanceTimersByTime(5000);
  await send();
  const after = (days) => dropOldGames(store.state, Date.now() + days * DAY_MS).sessions[key]?.saved.moves;
  expect([requests, after(6), after(8)]).toEqual([[], ['A'], undefined]);
});

test.each([
  ['2026-12-25T10:59Z', '2026-12-25', 0],
  ['2026-12-25T11:00Z', '2026-12-26', 60],
  ['2026-12-25T11:59Z', '2026-12-26', 1],
  ['2026-12-28T12:00Z', '2026-12-29', 0],
])('in Auckland at %s it is %s, and yesterday closes in %i minutes', (at, date, minutes) => {
  const state = { profile: { challenges: [{ date: '2026-12-25', closesAt: '2026-12-25T12:00Z' }] } };
  const time = Date.parse(at);
  expect([tries.siteDay(state, time).date, tries.yesterdayClosesIn(state, time) / 60_000]).toEqual([date, minutes]);
});

test.each([
  ['before any try', [], 0, '2026-12-23', '2026-12-23', 3],
  ['joined to the tries', ['2026-12-23', '2026-12-24'], 2, '2026-12-25', '2026-12-25', 5],
  ['sharing a day with them', ['2026-12-22', '2026-12-23'], 2, '2026-12-23', '2026-12-23', 4],
  ['but not over a gap', ['2026-12-24'], 1, '2026-12-24', '2026-12-24', 1],
  ['while yesterday is open', ['2026-12-23'], 1, '2026-12-25', '2026-12-24', 4],
  ['but not once it has closed', ['2026-12-23'], 1, '2026-12-25', '2026-12-25', 0],
])('the streak of the free daily puzzle carries on %s', (_, dates, streak, today, oldestOpen, length) => {
  const player = { id: 'p', name: 'Ann', key: 'k' };
  const days = [0, 1, 2].map((day) => addDays('2026-12-20', day));
  const me = { player, streak, results: dates.map((date) => ({ date })) };
  const state = meReceived(me)({ player, profile: { ...NEW_PROFILE, days } }, 0);
  expect(currentStreak(state, today, oldestOpen)).toBe(length);
});

test.each([
  ['a morning in Auckland', '2026-12-23T20:00Z', '2026-12-24', 3],
  ['an evening there', '2026-12-23T08:00Z', '2026-12-23', 3],
  ['a morning after a missed day', '2026-12-24T20:00Z', '2026-12-25', 1],
  ['a day too late in London', '2026-12-24T12:00Z', '2026-12-24', 1],
])('after two free daily puzzles, a first try on %s', (_, at, date, length) => {
  const today = { ...challenge, date };
  const player = { id: 'p', name: 'Ann', key: 'k' };
  const key = tries.keyOf(today);
  const session = { saved: { ...game.newGame(challenge), challenge: today, changedAt: Date.parse(at) } };
  const before = { player, sessions: { [key]: session }, profile: { days: ['2026-12-21', '2026-12-22'] } };
  const counted = finishAcknowledged(key, 'Ann', {}, null)(before, 0);
  expect(currentStreak(meReceived({ player, streak: 1, results: [{ date }] })(counted, 0), date)).toBe(length);
});

test('the shared text has a square for each move, and no move', () => {
  const moves = [0, 4, 5].map((cost) => ({ move: 'up', better: 'left', points: 5, cost }));
  const figures = { score: 15, target: 40, takebacks: 1, points: 35 };
  expect(shareText('P*G', '2026-12-25', figures, { best: 40, left: 16, moves }, 'https://link')).toBe(
    'P*G · 25 Dec 2026\n35 points\n🟩🟨🟥⬜\nhttps://link',
  );
});
