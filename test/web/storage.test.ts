import * as v from 'valibot';
import { isPending, play, positionOf } from '../../web/state/game';
import { bestOn, NEW_PROFILE, playedGames, rememberName, streakOf, withFinish } from '../../web/state/state';
import { StoredValues } from '../../web/state/storage';
import { Store } from '../../web/state/store';
import { fakeStorage } from './fake-storage';
import sample from './format-1.json';

const NOTES = { name: 'note', schema: v.string() };
const holding = (values) =>
  fakeStorage(Object.fromEntries(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)])));

describe('the stored format', () => {
  test('what version 1 stored is still read', () => {
    const storage = holding(sample);
    const { state } = new Store(() => storage);
    const games = playedGames(state).map(({ address, saved }) => [
      address.kind,
      positionOf(saved).score,
      isPending(saved),
    ]);
    expect(games).toEqual([
      ['pg', 6, true],
      ['jewels', 45, false],
    ]);
    expect(state.profile.name).toBe('Ann');
    expect(bestOn(state, { kind: 'jewels', source: 'daily', value: '2026-12-24' })).toBe(45);
    expect(streakOf(state.profile, '2026-12-25')).toBe(2);
  });

  test.each([
    [{}, { is: 'playing' }],
    [{ name: 'Ann' }, { is: 'finishing', name: 'Ann' }],
    [
      { name: 'Ann', finished: true },
      { is: 'finished', name: 'Ann', ranking: null },
    ],
    [{ expired: true }, { is: 'expired' }],
  ])('a game of version 1 with %j has the status %j, and reading it writes nothing', (flags, status) => {
    const key = 'gridgames:game:pg/classic';
    const storage = holding({ [key]: { format: 1, value: { ...sample[key].value, ...flags } } });
    const before = [...storage.items];
    expect(new Store(() => storage).update().sessions['pg/classic'].saved.status).toEqual(status);
    expect([...storage.items]).toEqual(before);
  });

  test('fields that a later release has added survive an upgrade and a change', () => {
    const [game, profile] = ['gridgames:game:pg/classic', 'gridgames:profile:me'];
    const later = JSON.parse(JSON.stringify(sample));
    for (const value of [later[game].value, later[game].value.server, later[profile].value]) value.added = 7;
    const storage = holding(later);
    const store = new Store(() => storage);
    store.updateGame('pg/classic', play('left'));
    store.update(rememberName('Bo'));
    const result = { score: 1, assisted: false, time: 0 };
    store.update((state) => ({
      ...state,
      profile: withFinish(state.profile, { kind: 'pg', source: 'classic' }, result),
    }));
    expect([game, profile].map((key) => JSON.parse(storage.getItem(key)))).toMatchObject([
      { format: 2, value: { moves: ['W', 'W', 'W', 'A'], added: 7, server: { added: 7 } } },
      { format: 1, value: { name: 'Bo', bests: { 'pg/classic': 1 }, added: 7 } },
    ]);
  });

  test.each([
    ['cut short', '{"format":1,"val'],
    ['of the wrong shape', '{"format":1,"value":5}'],
    ['null', 'null'],
    ['empty', ''],
    ['of a newer version', '{"format":2,"value":"new"}'],
  ])('a value that is %s is left as it is, and saving goes on beside it', (_, text) => {
    const storage = fakeStorage({ 'gridgames:note:a': text });
    const open = () => new StoredValues(() => storage, NOTES);
    expect(open().all()).toEqual([]);
    open().write('a', 'first');
    open().write('a', 'second');
    expect(open().all()).toEqual([['a', 'second']]);
    open().remove('a');
    open().remove('a');
    expect([...storage.items]).toEqual([['gridgames:note:a', text]]);
  });

  test('blocked storage leaves the value in memory', () => {
    const blocked = () => {
      throw new Error('SecurityError');
    };
    const notes = new StoredValues(blocked, NOTES);
    expect([notes.read('a'), notes.failing]).toEqual([undefined, false]);
    notes.write('a', 'kept');
    expect([notes.all(), notes.failing]).toEqual([[['a', 'kept']], true]);
  });

  test('full storage keeps its old value, and is used again once it has room', () => {
    const storage = fakeStorage();
    const [notes, otherTab] = [0, 1].map(() => new StoredValues(() => storage, NOTES));
    notes.write('a', 'old');
    storage.full = true;
    notes.write('a', 'new');
    expect([notes.read('a'), otherTab.read('a')]).toEqual(['new', 'old']);
    storage.full = false;
    notes.write('a', 'newer');
    expect([notes.failing, otherTab.read('a')]).toEqual([false, 'newer']);
  });
});

describe('the profile', () => {
  const finish = (profile, day, time, score = 5, assisted = false) =>
    withFinish(profile, { kind: 'pg', source: 'daily', value: day }, { score, assisted, time: Date.parse(time) });

  test('a best only rises, and never by a hint', () => {
    let profile = finish(NEW_PROFILE, '2026-12-25', '2026-12-25T10:00Z', 11);
    profile = finish(profile, '2026-12-25', '2026-12-25T11:00Z', 6);
    profile = finish(profile, '2026-12-25', '2026-12-25T12:00Z', 17, true);
    expect(profile).toEqual({ name: '', bests: { 'pg/daily/2026-12-25': 11 }, days: ['2026-12-25'] });
  });

  test.each([
    ['2026-12-25T23:59Z', ['2026-12-25']],
    ['2026-12-26T00:30Z', ['2026-12-25']],
    ['2026-12-26T01:00Z', []],
  ])('the puzzle of 25 December finished at %s counts for %j', (time, days) => {
    expect(finish(NEW_PROFILE, '2026-12-25', time).days).toEqual(days);
  });

  test.each([
    ['2027-01-01', 3],
    ['2027-01-02', 3],
    ['2027-01-03', 0],
  ])('on %s the streak is %i', (today, length) => {
    const days = ['2026-12-28', '2026-12-30', '2026-12-31', '2027-01-01'];
    expect(streakOf({ ...NEW_PROFILE, days }, today)).toBe(length);
  });
});
