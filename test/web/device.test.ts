import { Device } from '../../web/state/device';
import { nameOf } from '../../web/state/player';
import { withProfile } from '../../web/state/state';
import { fakeStorage } from './fake-storage';
import third from './format-3.json';
import fourth from './format-4.json';

const MINUTE = 60_000;
const holding = (values) =>
  fakeStorage(Object.fromEntries(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)])));

/** A browser that version 3 left with Ann's games, and a clock that a test can set. */
function tablet(storage = holding(third)) {
  const clock = { ms: 1 };
  const open = (tab = fakeStorage(), reloaded = false) =>
    Object.assign(
      new Device(
        () => storage,
        () => tab,
        { reloaded, clock: () => clock.ms++ },
      ),
      { tab },
    );
  return { storage, clock, open };
}

const names = (device) => device.stores.map((store) => nameOf(store.read()));

test('what a release stored is the first player’s, and none of it is the second’s', () => {
  const device = tablet().open();
  const { sessions, profile, player, challenges } = device.current.state;
  device.add('Mia');
  expect(device.stores[0].read()).toMatchObject({ sessions, profile, player });
  expect(device.current.state).toMatchObject({ player: undefined, challenges });
  expect([device.current.state.sessions, device.current.state.profile.bests]).toEqual([{}, {}]);
  expect(new Set(device.stores.map((store) => device.colourOf(store))).size).toBe(2);
});

test('what version 4 stored for two players opens whole', () => {
  const [ann, mia] = tablet(holding(fourth))
    .open()
    .stores.map(({ state }) => state);
  expect(ann).toMatchObject({
    player: fourth['gridgames:player:me'].value,
    profile: { name: { text: 'Ann' }, streak: { length: 1 } },
    sessions: { 'challenge/jewels/2026-12-29': { saved: { status: { is: 'finishing' }, notice: { name: 'Ann' } } } },
  });
  expect(mia).toMatchObject({
    profile: { name: { is: 'unsent', text: 'Mia' }, language: 'de' },
    sessions: { 'challenge/pg/2026-12-29': { saved: { moves: ['W'] } } },
    challenges: fourth['gridgames:challenges:today'].value,
  });
});

test('with two players, a load asks who is playing, and a reload does not', () => {
  const { open } = tablet();
  const first = open();
  expect(first.asking).toBe(false);
  first.add('Mia');
  const reloaded = open(first.tab, true);
  expect([reloaded.asking, nameOf(reloaded.current.state)]).toEqual([false, 'Mia']);
  expect([open().asking, open(first.tab).asking, open(first.tab, true).asking]).toEqual([true, true, true]);
});

test.each([
  [29, ['Mia'], false],
  [30, ['Mia'], true],
  [30, [], false],
])('after %i minutes out of view with %j added, the tab asks: %s', (minutes, added, asks) => {
  const { open, clock } = tablet();
  const device = open();
  for (const name of added) device.add(name);
  device.hide();
  clock.ms += minutes * MINUTE;
  device.show();
  expect(device.asking).toBe(asks);
});

test('a tab whose player is signed out elsewhere asks, and can store nothing more of theirs', () => {
  const { open, storage } = tablet();
  const [one, other] = [open(), open()];
  const ann = other.current;
  one.add('Mia');
  one.remove(one.stores[0]);
  ann.update((state) => withProfile(state, { taught: ['pg'] }));
  other.sync();
  expect([other.asking, names(other)]).toEqual([true, ['Mia']]);
  expect([...storage.items.keys()].filter((key) => /^gridgames:(game|player|profile):/.test(key))).toEqual([]);
});

test('players can be added and changed where the storage is blocked', () => {
  const blocked = () => {
    throw new Error('SecurityError');
  };
  const device = new Device(blocked, blocked);
  device.add('Ann');
  device.add('Mia');
  device.choose(device.stores[0]);
  expect([names(device), nameOf(device.current.state), device.asking]).toEqual([['Ann', 'Mia'], 'Ann', false]);
});
