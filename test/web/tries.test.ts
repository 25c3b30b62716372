import fc from 'fast-check';
import { DAY_MS } from '../../shared/engine/days';
import { LIFETIME_DAYS } from '../../shared/engine/game';
import { PG_MOVES } from '../../shared/kinds/pg/rules';
import * as actions from '../../web/state/actions';
import { isPending, takebacksOf } from '../../web/state/game';
import { adoptPlayer, giveName, meReceived, nameOf, suggestedName, suggestName } from '../../web/state/player';
import { completeSignIn } from '../../web/state/sign-in';
import { siteDay, yesterdayClosesIn } from '../../web/state/site-day';
import { dropOldGames, followLink, openPuzzle } from '../../web/state/state';
import * as tries from '../../web/state/try';
import { apiOn, startApi } from '../support/api';
import { fakeStorage } from './fake-storage';
import { fakeWaits, networkTo, startTab } from './tab';

const ACTIONS = { undo: actions.undo, restart: actions.restart, checkAgain: actions.checkAgain };

let api;
let challenge;
let noon;
beforeAll(async () => {
  api = await startApi();
  noon = api.clock.ms;
  challenge = (await api.get('/challenges')).body.challenges.find(({ kind }) => kind === 'pg');
  fakeWaits();
});
afterEach(() => {
  jest.clearAllTimers();
  api.clock.ms = noon;
});
afterAll(() => {
  jest.useRealTimers();
  return api.stop();
});

/** A browser with today's P*G open. */
function device(player?, storage = fakeStorage(), site = api) {
  const { faults, requests, fetch } = networkTo(site);
  const tab = startTab(storage, fetch, tries.keyOf(challenge));
  const { store, sender, change, saved } = tab;
  if (player) store.update(adoptPlayer(player));
  store.update(tries.openChallenge(challenge));
  const asPlayer = async (path) => (await api.call('GET', path, { token: store.state.player.key })).body;
  return {
    ...tab,
    storage,
    faults,
    requests,
    play: (...steps) => change(...steps.map((step) => ACTIONS[step] ?? actions.play(step))),
    handIn(name) {
      store.update(giveName(name));
      change(actions.handIn(saved()));
    },
    send() {
      sender.resume();
      return tab.send();
    },
    takebacks: () => takebacksOf(saved()).count,
    onServer: async () => (await asPlayer(`/games/${saved().server.id}`)).game,
    me: () => asPlayer('/me'),
  };
}

/** One player's phone and laptop, which both show these moves. */
async function twoDevices(...steps) {
  const phone = device();
  phone.play(...steps);
  await phone.send();
  const laptop = device(phone.store.state.player);
  laptop.play('checkAgain');
  await laptop.send();
  return { phone, laptop };
}

test('a newcomer becomes a player at the first move, and is named at the hand-in', async () => {
  const ann = device();
  await ann.send();
  expect([ann.requests, ann.storage.length]).toEqual([[], 0]);
  ann.play('up', 'left');
  await ann.send();
  ann.handIn('Ann');
  await ann.send();
  expect(ann.requests).toEqual(['POST /players', 'POST /try', 'POST /game/moves', 'PATCH /me', 'POST /hand-in']);
  const points = tries.pointsIn(ann.saved());
  expect(await ann.me()).toMatchObject({ player: { name: 'Ann' }, streak: 1, results: [{ points }] });
  expect(actions.canRestart(ann.session())).toBe(false);
});

test('two tries that need a player at once make one', async () => {
  const { sender, store, requests } = device();
  const [first, second] = await Promise.all([sender.ensurePlayer(), sender.ensurePlayer('Ann')]);
  expect([requests, second, nameOf(store.state)]).toEqual([['POST /players', 'PATCH /me'], first, 'Ann']);
});

test('someone who calls themselves "Player" has a name from then on, on any device', async () => {
  const phone = device();
  phone.play('up');
  await phone.send();
  const laptop = device(phone.store.state.player);
  const named = async () => nameOf(laptop.store.update(meReceived(await laptop.me()))) !== undefined;
  expect(await named()).toBe(false);
  phone.handIn('Player');
  await phone.send();
  expect(await named()).toBe(true);
});

test('a refusal from a firewall loses no move, though it looks like the API’s', async () => {
  const ann = device();
  ann.play('up');
  await ann.send();
  ann.faults.push('firewall', 'firewall');
  ann.play('left');
  ann.handIn('Ann');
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
      tab.handIn('Ann');
      for (let sends = 0; sends < 50 && isPending(tab.saved()); sends++) await tab.send();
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
  expect([laptop.saved().moves, takebacksOf(laptop.saved())]).toEqual([['W'], { count: 1, afterUndo: true }]);
  laptop.play('down');
  await laptop.send();
  phone.play('right', 'undo', 'right');
  phone.handIn('Ann');
  await phone.send();
  expect(phone.session()).toMatchObject({ saved: { moves: ['W', 'Z'], status: { is: 'playing' } } });
  expect([phone.saved().notice, phone.takebacks()]).toEqual([{ code: 'not-handed-in' }, 1]);
  laptop.handIn('Ann');
  await laptop.send();
  phone.play('checkAgain');
  await phone.send();
  expect(phone.saved().status).toMatchObject({ is: 'finished' });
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
    ann.handIn('Ann');
    api.clock.ms = Date.parse(challenge.closesAt);
    await ann.send();
    expect(ann.session()).toMatchObject({
      saved: { moves: ['W', 'A'], status: { is: 'late' }, notice: { code: 'too-late' } },
      trouble: undefined,
    });
    expect((await ann.me()).results).toEqual([]);
  },
);

test.each([
  ['restarted and moved', ['restart', 'down'], ['Z']],
  ['taken a move back and made it again', ['undo', 'left'], ['W', 'A']],
])('a hand-in is asked again where another device has %s', async (_, steps, moves) => {
  const { phone, laptop } = await twoDevices('up', 'left');
  phone.play(...steps);
  await phone.send();
  laptop.handIn('Ann');
  await laptop.send();
  expect(laptop.saved()).toMatchObject({
    moves,
    status: { is: 'playing' },
    notice: { code: 'not-handed-in' },
  });
  expect([(await laptop.onServer()).status, laptop.takebacks()]).toEqual(['playing', 1]);
});

test('a hand-in of a position that another tab has left is not made', () => {
  const first = device();
  first.play('up');
  const seen = first.saved();
  device(undefined, first.storage).play('left');
  first.change(actions.handIn(seen));
  expect(first.saved().status.is).toBe('playing');
});

test('a notice outlasts a reload, until the player has been on the try’s screen', async () => {
  const { phone, laptop } = await twoDevices('up');
  phone.play('left');
  await phone.send();
  laptop.play('down');
  await laptop.send();
  const { store, saved } = device(undefined, laptop.storage);
  store.update(followLink(`#/${tries.keyOf(challenge)}`));
  expect(saved().notice).toEqual({ code: 'gone-on-elsewhere' });
  store.update(followLink('#/'));
  expect(saved().notice).toBeNull();
});

test('a name given on a second device does not replace the first, and the page says so', async () => {
  const { phone, laptop } = await twoDevices('up');
  await phone.sender.ensurePlayer('Ann');
  laptop.handIn('Bo');
  await laptop.send();
  expect([(await laptop.me()).player.name, nameOf(laptop.store.state)]).toEqual(['Ann', 'Ann']);
  expect(laptop.saved()).toMatchObject({
    status: { is: 'finished' },
    notice: { code: 'named-elsewhere', name: 'Ann' },
  });
});

test('the name on a free game is suggested to a player without one, and renames nobody', async () => {
  const { store, sender } = device();
  store.update(suggestName('Annie'));
  expect([nameOf(store.state), suggestedName(store.state)]).toEqual([undefined, 'Annie']);
  await sender.ensurePlayer('Ann');
  expect(nameOf(store.update(suggestName('Zed')))).toBe('Ann');
});

test.each([
  ['become the try of a player who has none', [], { moves: ['Z'], notice: null, server: { takebacks: 1 } }],
  ['give way to the try of one who has', ['up'], { moves: ['W'], notice: { code: 'begun-elsewhere' } }],
])('the moves made before signing in %s', async (_, steps, expected) => {
  const phone = device();
  const player = await phone.sender.ensurePlayer('Ann');
  phone.play(...steps);
  await phone.send();
  const laptop = device();
  laptop.play('left', 'undo', 'down');
  await laptop.send();
  laptop.store.update(adoptPlayer({ ...player, name: 'Ann' }));
  await laptop.send();
  expect([laptop.saved(), isPending(laptop.saved())]).toMatchObject([expected, false]);
});

test('a key that the server does not know is dropped, and the try can carry on with its takebacks', async () => {
  const ann = device({ id: 'gone', name: 'Ann', key: 'unknown' });
  ann.play('up', 'undo', 'left', 'undo', 'down');
  await ann.send();
  expect(ann.store.state).toMatchObject({ player: undefined, profile: { lostKey: 'unknown' } });
  expect(suggestedName(ann.store.state)).toBe('Ann');
  expect(ann.saved().status.is).toBe('expired');
  ann.change(actions.carryOn);
  await ann.send();
  expect(await ann.onServer()).toMatchObject({ moves: ['down'], takebacks: 2 });
  expect(ann.store.state.profile.lostKey).toBeUndefined();
});

test('moves made on a board that the site no longer has are not sent, and its new board replaces it', async () => {
  const ann = device();
  ann.store.update(tries.openChallenge({ ...challenge, puzzleId: 'before the reset' }));
  ann.play('up');
  await ann.send();
  expect([ann.requests, ann.saved().status.is]).toEqual([['POST /players', 'POST /try'], 'expired']);
  ann.store.update(tries.openChallenge(challenge));
  expect(ann.session()).toMatchObject({
    saved: { moves: [], status: { is: 'playing' }, notice: { code: 'site-reset' } },
  });
});

async function register(name) {
  const { player, key } = (await api.post('/players', { name })).body;
  return { ...player, key };
}

/** Signs out every device of the player. Returns the player with their new key. */
async function signOut(player) {
  const { key } = (await api.post('/me/keys', undefined, player.key)).body;
  await api.call('DELETE', '/me/keys', { token: key });
  return { ...player, key };
}

test('a device that has been signed out keeps a waiting hand-in, and sends it once its player is back', async () => {
  const ann = await register('Ann');
  const tablet = device(ann);
  tablet.play('up');
  await tablet.send();
  const back = await signOut(ann);
  tablet.play('left');
  tablet.handIn('Ann');
  await tablet.send();
  await tablet.send();
  expect(tablet.store.state).toMatchObject({ player: undefined, profile: { signedOutBy: ann.id } });
  expect(tablet.requests).not.toContain('POST /players');

  tablet.store.update(completeSignIn(back));
  await tablet.send();
  expect(await tablet.onServer()).toMatchObject({ moves: ['up', 'left'], status: 'finished' });
});

test('under the brake a try is handed in whole, and its player’s name follows later', async () => {
  const { player, key } = (await api.post('/players', {})).body;
  const ann = device({ id: player.id, key });
  ann.faults.push('429', '429', '429');
  ann.play('up', 'undo', 'left');
  await ann.send();
  const starting = ann.send();
  ann.handIn('Ann');
  await starting;
  expect(ann.requests).toEqual(['POST /try', 'POST /try', 'PATCH /me', 'POST /hand-in']);
  expect(await ann.onServer()).toMatchObject({ moves: ['left'], takebacks: 1, status: 'finished' });
  expect(ann.saved()).toMatchObject({ status: { is: 'finished' }, notice: null });
  await ann.sender.ensurePlayer('Ann');
  expect((await ann.me()).player.name).toBe('Ann');
});

describe('on a private site', () => {
  const privateSite = () => apiOn(api.database, { access: 'invite', now: api.context.now });

  test('a move made while a signed-out device checks its try is sent once its player is back', async () => {
    const ann = await register('Ann');
    const phone = device(ann, fakeStorage(), privateSite());
    phone.play('up');
    await phone.send();
    const back = await signOut(ann);
    phone.play('checkAgain', 'left');
    await phone.send();
    expect(phone.store.state).toMatchObject({ player: undefined, profile: { signedOutBy: ann.id } });

    phone.store.update(completeSignIn(back));
    await phone.send();
    expect((await phone.onServer()).moves).toEqual(['up', 'left']);
  });

  test('a member’s expired free game can carry on, as on an open site', async () => {
    const tab = startTab(fakeStorage(), networkTo(privateSite()).fetch, 'pg/classic');
    tab.store.update(adoptPlayer(await register('Ann')));
    tab.store.update(openPuzzle('pg/classic', (await api.post('/puzzles', { kind: 'pg' })).body.puzzle));
    tab.change(actions.play('up'));
    await tab.send();
    api.clock.ms += (LIFETIME_DAYS + 1) * DAY_MS;
    tab.change(actions.checkAgain);
    await tab.send();
    expect(tab.saved()).toMatchObject({ moves: ['W'], status: { is: 'expired' }, notice: null });
  });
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
  for (const change of [actions.play('up'), actions.undo, actions.play('left')]) store.updateGame(key, change);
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
  const state = { challenges: [{ date: '2026-12-25', closesAt: '2026-12-25T12:00Z' }] };
  const time = Date.parse(at);
  expect([siteDay(state, time).date, yesterdayClosesIn(state, time) / 60_000]).toEqual([date, minutes]);
});
