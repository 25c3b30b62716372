import * as v from 'valibot';
import { play } from '../../web/state/actions';
import { hintOf, isPending, positionOf, resultsOf, takebacksOf } from '../../web/state/game';
import { nameOf, suggestedName, suggestName } from '../../web/state/player';
import { bestOn, NEW_PROFILE, playedGames, withBest } from '../../web/state/state';
import { StoredValues } from '../../web/state/storage';
import { PlayerStore } from '../../web/state/store';
import { streakOf } from '../../web/state/streak';
import { fakeStorage } from './fake-storage';
import sample from './format-1.json';
import second from './format-2.json';
import third from './format-3.json';

const NOTES = { name: 'note', schema: v.string() };
const holding = (values) =>
  fakeStorage(Object.fromEntries(Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)])));

describe('the stored format', () => {
  test('what version 1 stored is still read', () => {
    const storage = holding(sample);
    const { state } = new PlayerStore(() => storage);
    const games = playedGames(state).map(({ address, saved }) => [
      address.kind,
      positionOf(saved).score,
      isPending(saved),
    ]);
    expect(games).toEqual([
      ['pg', 6, true],
      ['jewels', 45, false],
    ]);
    expect(suggestedName(state)).toBe('Ann');
    expect(bestOn(state, { kind: 'jewels', source: 'daily', value: '2026-12-24' })).toBe(45);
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
    expect(new PlayerStore(() => storage).read().sessions['pg/classic'].saved.status).toEqual(status);
    expect([...storage.items]).toEqual(before);
  });

  test('what version 2 stored opens whole', () => {
    const storage = holding(second.regular);
    const { state } = new PlayerStore(() => storage);
    const stored = (key) => second.regular[`gridgames:game:${key}`].value;
    const games = Object.entries(state.sessions).map(([key, { saved }]) => {
      expect(saved).toMatchObject({ puzzle: stored(key).puzzle, moves: stored(key).moves });
      return [key, saved.mode, saved.status?.is, positionOf(saved).score, isPending(saved)];
    });
    expect(games).toEqual([
      ['challenge/jewels/2026-12-25', 'try', 'finished', 45, false],
      ['challenge/pg/2026-12-25', 'try', 'playing', 1, true],
      ['pg/classic', 'free', 'playing', 0, false],
      ['pg/daily/2026-12-25', 'free', 'finished', 1, false],
      ['practice/jewels/2026-12-25', 'practice', undefined, 45, false],
    ]);
    const [unsent, classic] = ['challenge/pg/2026-12-25', 'pg/classic'].map((key) => state.sessions[key].saved);
    const { token, ...server } = stored('challenge/pg/2026-12-25').server;
    expect([unsent.server, unsent.reversals, takebacksOf(unsent).count]).toEqual([
      server,
      stored('challenge/pg/2026-12-25').turns,
      3,
    ]);
    expect([hintOf(classic), classic.setAside, resultsOf(classic)]).toEqual([
      'up',
      stored('pg/classic').setAside,
      stored('pg/classic').earlier,
    ]);
    expect([state.player.key, nameOf(state), streakOf(state, Date.parse('2026-12-25T12:00Z'))]).toEqual([
      token,
      'Ann',
      1,
    ]);
    const { bests, challenges, taught } = second.regular['gridgames:profile:me'].value;
    expect(state).toMatchObject({ profile: { bests, taught }, challenges });
  });

  test('what version 3 stored opens whole', () => {
    const storage = holding(third);
    const { state } = new PlayerStore(() => storage);
    const games = Object.entries(state.sessions).map(([key, { saved }]) => {
      expect(saved).toEqual(third[`gridgames:game:${key}`].value);
      return [key, saved.status.is, isPending(saved)];
    });
    expect(games).toEqual([
      ['challenge/jewels/2026-12-29', 'finishing', true],
      ['challenge/pg/2026-12-28', 'finished', false],
      ['challenge/pg/2026-12-29', 'playing', true],
      ['pg/classic', 'finished', false],
    ]);
    const { name, bests, challenges, taught } = third['gridgames:profile:me'].value;
    const player = third['gridgames:player:me'].value;
    expect(state).toMatchObject({ profile: { name, bests, taught }, challenges, player });
    expect(streakOf(state, Date.parse('2026-12-29T12:00Z'))).toBe(1);
  });

  test.each([
    ['Your try has gone on from another device, so it was not handed in.', { code: 'not-handed-in' }],
    ['You had already given a name on another device, so you stay “Ann”.', { code: 'named-elsewhere', name: 'Ann' }],
    ['The server refused that. The game is over.', { code: 'refused' }],
  ])('version 3’s notice “%s” becomes a code', (notice, expected) => {
    const key = 'gridgames:game:pg/classic';
    const storage = holding({ [key]: { format: 3, value: { ...third[key].value, notice } } });
    expect(new PlayerStore(() => storage).state.sessions['pg/classic'].saved.notice).toEqual(expected);
  });

  test('the name of a hand-in that version 2 had not sent is still to be sent, after any change and a reload', () => {
    const storage = holding(second.newcomer);
    new PlayerStore(() => storage).updateGame('challenge/pg/2026-12-25', (session) => ({
      saved: { ...session.saved },
    }));
    const { profile, sessions } = new PlayerStore(() => storage).state;
    expect([profile.name, sessions['challenge/pg/2026-12-25'].saved.status]).toEqual([
      { is: 'unsent', text: 'Bo' },
      { is: 'finishing', takebacks: 0 },
    ]);
  });

  test('the streak of the tries moves into the profile, once', () => {
    const storage = holding({
      'gridgames:profile:me': { format: 1, value: { name: '', bests: {}, days: ['2026-12-21', '2026-12-22'] } },
      'gridgames:player:me': {
        format: 1,
        value: { id: 'p', key: 'k', name: 'Player', run: { last: '2026-12-24', length: 2 } },
      },
    });
    const { state } = new PlayerStore(() => storage);
    expect([streakOf(state, Date.parse('2026-12-25T12:00Z')), nameOf(state)]).toEqual([2, 'Player']);
    expect(JSON.parse(storage.getItem('gridgames:profile:me'))).toEqual({ format: 3, value: state.profile });
  });

  test('fields that a later release has added survive an upgrade and a change', () => {
    const [game, profile] = ['gridgames:game:pg/classic', 'gridgames:profile:me'];
    const later = JSON.parse(JSON.stringify(sample));
    for (const value of [later[game].value, later[game].value.server, later[profile].value]) value.added = 7;
    const storage = holding(later);
    const store = new PlayerStore(() => storage);
    store.updateGame('pg/classic', play('left'));
    store.update(suggestName('Bo'));
    store.update((state) => ({
      ...state,
      profile: withBest(state.profile, { kind: 'pg', source: 'classic' }, 1),
    }));
    expect([game, profile].map((key) => JSON.parse(storage.getItem(key)))).toMatchObject([
      { format: 4, value: { moves: ['W', 'W', 'W', 'A'], added: 7, server: { added: 7 } } },
      { format: 3, value: { name: { text: 'Bo' }, bests: { 'pg/classic': 1 }, added: 7 } },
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

test('a best only rises', () => {
  const address = { kind: 'pg', source: 'classic' } as const;
  expect(withBest(withBest(NEW_PROFILE, address, 11), address, 6).bests).toEqual({ 'pg/classic': 11 });
});
