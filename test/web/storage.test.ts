import { Client } from '../../shared/api/client';
import { jewelsRules } from '../../shared/kinds/jewels/rules';
import { pgRules } from '../../shared/kinds/pg/rules';
import { Player } from '../../web/play/player';
import { isText } from '../../web/storage/checks';
import { NEW_PROFILE, streakOf, withFinish } from '../../web/storage/profile';
import { isPending } from '../../web/storage/saved-game';
import { Shelf } from '../../web/storage/shelf';
import { fakeStorage } from './fake-storage';
import sample from './format-1.json';

describe('the stored format', () => {
  test('what version 1 stored is still read', () => {
    const storage = fakeStorage(
      Object.fromEntries(Object.entries(sample).map(([key, value]) => [key, JSON.stringify(value)])),
    );
    const player = new Player(() => storage, new Client(''), [pgRules, jewelsRules()]);
    const games = player
      .games()
      .map(({ address, saved }) => [address.kind, player.session(address).state.score, isPending(saved)]);
    expect(games).toEqual([
      ['pg', 6, true],
      ['jewels', 45, false],
    ]);
    expect(player.profile.name).toBe('Ann');
    expect(player.bestOn({ kind: 'jewels', source: 'daily', value: '2026-12-24' })).toBe(45);
    expect(streakOf(player.profile, '2026-12-25')).toBe(2);
  });

  test.each([
    ['cut short', '{"format":1,"val'],
    ['of the wrong shape', '{"format":1,"value":5}'],
    ['null', 'null'],
    ['empty', ''],
    ['of a newer version', '{"format":2,"value":"new"}'],
  ])('a value that is %s is left as it is, and saving goes on beside it', (_, text) => {
    const storage = fakeStorage({ 'gridgames:note:a': text });
    const open = () => new Shelf(() => storage, 'note', isText);
    expect(open().entries()).toEqual([]);
    open().write('a', 'first');
    open().write('a', 'second');
    expect(open().entries()).toEqual([['a', 'second']]);
    open().remove('a');
    open().remove('a');
    expect([...storage.items]).toEqual([['gridgames:note:a', text]]);
  });

  test('blocked storage leaves the value in memory', () => {
    const blocked = () => {
      throw new Error('SecurityError');
    };
    const shelf = new Shelf(blocked, 'note', isText);
    expect([shelf.read('a'), shelf.failing]).toEqual([undefined, false]);
    shelf.write('a', 'kept');
    expect([shelf.entries(), shelf.failing]).toEqual([[['a', 'kept']], true]);
  });

  test('full storage keeps its old value, and is used again once it has room', () => {
    const storage = fakeStorage();
    const [shelf, otherTab] = [0, 1].map(() => new Shelf(() => storage, 'note', isText));
    shelf.write('a', 'old');
    storage.full = true;
    shelf.write('a', 'new');
    expect([shelf.read('a'), otherTab.read('a')]).toEqual(['new', 'old']);
    storage.full = false;
    shelf.write('a', 'newer');
    expect([shelf.failing, otherTab.read('a')]).toEqual([false, 'newer']);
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
