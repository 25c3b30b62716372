import fc from 'fast-check';
import { PG_MOVES } from '../../shared/kinds/pg/rules';
import { formatAddress, specOf } from '../../web/links/address';
import * as actions from '../../web/state/actions';
import { bringBack, canRestart, canUndo, carryOn, checkOnce, restart, undo } from '../../web/state/actions';
import { entriesAmong, hintOf, isHintMissing, isPending, positionOf, resultsOf } from '../../web/state/game';
import { restoreLastAction } from '../../web/state/replies';
import { bestOn, dropOldGames, GAMES_KEPT, openPuzzle, playedGames, troubleOf } from '../../web/state/state';
import { startApi } from '../support/api';
import { fakeStorage } from './fake-storage';
import { fakeWaits, networkTo, startTab } from './tab';

let api;
beforeAll(async () => {
  api = await startApi();
  fakeWaits();
});
afterEach(() => jest.clearAllTimers());
afterAll(() => {
  jest.useRealTimers();
  return api.stop();
});

const FAULTS = ['request lost', 'reply lost', '429', '503', 'login page', 'login proxy'];
let puzzles = 0;

/** One browser, with a tab open on a free game of its own. */
async function browser() {
  const address = { kind: 'pg', source: 'seed', value: `s${puzzles++}`, options: { moveLimit: '100' } } as const;
  const { puzzle } = (await api.post('/puzzles', specOf(address))).body;
  const storage = fakeStorage();
  const { faults, requests, fetch } = networkTo(api);

  function openTab(at = address, shown = puzzle) {
    const key = formatAddress(at);
    const tab = startTab(storage, fetch, key);
    tab.store.update(openPuzzle(key, shown));
    return {
      ...tab,
      play: (...moves) => tab.change(...moves.map(actions.play)),
      finish: (name) => tab.change(actions.finishFreeGame(tab.saved(), name)),
      position: () => positionOf(tab.saved()),
      hint: () => tab.sender.hint(key),
    };
  }

  const tab = openTab();
  return {
    ...tab,
    address,
    puzzle,
    storage,
    faults,
    requests,
    openTab,
    onServer: async () => (await api.get(`/games/${tab.saved().server.id}`)).body.game,
    elsewhere: (route, body) => api.post(`/games/${tab.saved().server.id}/${route}`, body, tab.saved().server.token),
  };
}

describe('requests', () => {
  test('looking at a puzzle, and moves undone in time, cost none', async () => {
    const { change, send, play, storage, requests } = await browser();
    change(checkOnce);
    await send();
    expect(storage.length).toBe(0);
    play('up');
    change(undo);
    await send();
    expect(requests).toEqual([]);
  });

  test('moves show at once and travel together, a second later', async () => {
    const { send, play, position, requests, onServer } = await browser();
    play('up', 'left', 'down');
    expect(position().moves).toEqual(['up', 'left', 'down']);
    jest.advanceTimersByTime(999);
    expect(requests).toEqual([]);
    jest.advanceTimersByTime(1);
    expect(requests).toEqual(['POST /games']);
    await send();
    expect(requests).toEqual(['POST /games', 'POST /game/moves']);
    expect(await onServer()).toMatchObject({ board: position().board, score: position().score, version: 1 });
  });

  test('retries slow down to one in five minutes, and new moves add none', async () => {
    const { store, sender, send, play, faults, requests } = await browser();
    faults.push(...Array(20).fill('429'));
    play('up');
    for (let failure = 0; failure < 12; failure++) await send();
    expect(troubleOf(store.state)).toMatchObject({ status: 429 });
    play('down');
    sender.flush();
    jest.advanceTimersByTime(224_000);
    expect(requests).toHaveLength(12);
    jest.advanceTimersByTime(76_000);
    expect(requests).toHaveLength(13);
    await send();
  });

  test('one that hangs is told of within seconds, and still counts', async () => {
    const { store, send, play, onServer } = await browser();
    play('up');
    const sending = send();
    jest.advanceTimersByTime(4000);
    expect(troubleOf(store.state)).toMatchObject({ status: 0 });
    await sending;
    expect([troubleOf(store.state), (await onServer()).moves]).toEqual([undefined, ['up']]);
  });

  test('Retry-After is obeyed', async () => {
    const { store, send, play, faults, requests } = await browser();
    faults.push('503');
    play('up');
    await send();
    jest.advanceTimersByTime(19_999);
    expect(requests).toHaveLength(1);
    jest.advanceTimersByTime(1);
    expect(requests).toHaveLength(2);
    await send();
    expect(troubleOf(store.state)).toBeUndefined();
  });
});

describe('no move is lost or doubled', () => {
  test.each(FAULTS)('%s, more play, then a reload', async (fault) => {
    const { change, send, play, faults, openTab, onServer } = await browser();
    play('up');
    await send();
    faults.push(fault);
    play('left');
    await send();
    change(undo);
    play('down', 'right');
    const reloaded = openTab();
    reloaded.sender.resume();
    await reloaded.send();
    expect((await onServer()).moves).toEqual(['up', 'down', 'right']);
    expect(reloaded.saved().notice).toBeNull();
  });

  test('whatever is played, in whichever tab, over whatever network', async () => {
    const action = fc.oneof(
      { weight: 4, arbitrary: fc.constantFrom(...PG_MOVES) },
      { weight: 5, arbitrary: fc.constantFrom('undo', 'undo', 'send', 'send', 'wait', 'wait', 'switch', 'reload') },
      { weight: 2, arbitrary: fc.constantFrom(...FAULTS, 'reply lost') },
    );
    const property = fc.asyncProperty(fc.array(action, { minLength: 15, maxLength: 40 }), async (actions) => {
      const { faults, openTab, onServer, puzzle } = await browser();
      const tabs = [openTab(), openTab()];
      const underWay: Promise<void>[] = [];
      const expected: string[] = [];
      for (const step of actions) {
        const [tab] = tabs;
        if (step === 'undo') {
          tab.change(undo);
          expected.pop();
        } else if (step === 'send') underWay.push(tab.send());
        else if (step === 'wait') await tab.send();
        else if (step === 'switch') tabs.reverse()[0].sender.resume();
        else if (step === 'reload') {
          tabs[0] = openTab();
          tabs[0].change(checkOnce);
          underWay.push(tabs[0].send());
        } else if (FAULTS.includes(step)) faults.push(step);
        else {
          tab.play(step);
          expected.push(step);
        }
        expect(tabs.map(({ position }) => position().moves)).toEqual([expected, expected]);
      }
      const [{ finish, saved, send }] = tabs;
      finish('Ann');
      for (let tries = 0; tries < 50 && saved().status.is !== 'finished'; tries++) await send();
      await Promise.all(underWay);
      expect(await onServer()).toMatchObject({ moves: expected, status: 'finished' });
      expect((await api.leaderboard(puzzle.id)).total).toBe(1);
    });
    await fc.assert(property, { numRuns: 40 });
  });

  test('when another tab stores a reply over the latest move', async () => {
    const { send, play, position, storage, openTab, onServer } = await browser();
    play('up');
    await send();
    const unaware = new Map(storage.items);
    const second = openTab();
    second.play('left');
    for (const [key, text] of unaware) storage.setItem(key, text);
    second.change(restoreLastAction);
    await second.send();
    expect(position().moves).toEqual(['up', 'left']);
    expect((await onServer()).moves).toEqual(['up', 'left']);
  });

  test('when a second tab moves just as the first one sends, and neither has seen the other’s write', async () => {
    const { send, play, storage, openTab, onServer } = await browser();
    play('up');
    await send();
    play('left');
    const unaware = new Map(storage.items);
    await send();
    for (const [key, text] of unaware) storage.setItem(key, text);
    const second = openTab();
    second.play('down');
    await second.send();
    expect([(await onServer()).moves, second.saved().notice]).toEqual([['up', 'left', 'down'], null]);
  });

  test('when the storage is full', async () => {
    const { store, send, play, storage, onServer } = await browser();
    storage.full = true;
    play('up', 'left');
    await send();
    expect(store.state.storageFailing).toBe(true);
    expect((await onServer()).moves).toEqual(['up', 'left']);
  });

  test('when a restart is undone while a request is under way', async () => {
    const { saved, change, send, play, onServer } = await browser();
    play('up');
    await send();
    play('left');
    const sending = send();
    change(restart);
    await sending;
    expect(saved()).toMatchObject({ moves: [], server: null });
    change(undo);
    await send();
    expect(await onServer()).toMatchObject({ moves: ['up', 'left'], version: 2 });
  });
});

describe('a restart', () => {
  test('can be taken back after a reload and a move, and neither game is lost', async () => {
    const { change, send, play, openTab, onServer } = await browser();
    play('up', 'left', 'down');
    await send();
    change(restart);
    const later = openTab();
    later.play('right');
    later.change(bringBack);
    await later.send();
    expect((await onServer()).moves).toEqual(['up', 'left', 'down']);
    later.change(bringBack);
    expect(later.position().moves).toEqual(['right']);
  });

  test('after a finish keeps the result', async () => {
    const { saved, change, send, play, finish } = await browser();
    for (const moves of [PG_MOVES, []]) {
      play(...moves);
      finish(`Ann ${moves.length}`);
      await send();
      change(restart);
    }
    expect(resultsOf(saved()).map(({ name }) => name)).toEqual(['Ann 4', 'Ann 0']);
    expect(entriesAmong(resultsOf(saved())).best).toBe(resultsOf(saved()).find(({ name }) => name === 'Ann 4').gameId);
  });
});

describe('the server wins', () => {
  test('over moves made on a board that it no longer has, and the finish is asked again', async () => {
    const { saved, send, play, finish, position, onServer, elsewhere } = await browser();
    play('up');
    await send();
    await elsewhere('moves', { version: 1, moves: ['right', 'right'] });
    play('left');
    finish('Ann');
    await send();
    expect(position().moves).toEqual(['up', 'right', 'right']);
    expect(saved().notice).toEqual({ code: 'changed-elsewhere' });
    expect(saved().status.is).toBe('playing');
    expect((await onServer()).status).toBe('playing');
  });

  test('when the game was finished elsewhere, and its standing is fetched', async () => {
    const { saved, send, play, elsewhere } = await browser();
    play('up');
    await send();
    await elsewhere('finish', { name: 'Bot' });
    play('left');
    await send();
    expect(saved()).toMatchObject({
      moves: ['W'],
      status: { is: 'finished', ranking: { rank: 1, total: 1 } },
    });
  });

  test('when it refuses a move that the page took for legal', async () => {
    const { puzzle, openTab } = await browser();
    const { id } = (await api.post('/puzzles', { kind: 'pg', moveLimit: 1 })).body.puzzle;
    const { play, send, position, saved } = openTab({ kind: 'pg', source: 'puzzle', value: id }, { ...puzzle, id });
    play('up');
    await send();
    play('up');
    await send();
    expect(position().moves).toEqual(['up']);
    expect(saved().notice).toEqual({ code: 'refused' });
    expect(isPending(saved())).toBe(false);
  });
});

describe('a finish', () => {
  test('whose reply is lost is completed by the next visit to any screen, and counted once', async () => {
    const { session, saved, send, play, finish, position, address, puzzle, faults, openTab } = await browser();
    play('up');
    await send();
    faults.push('reply lost');
    finish('Ann');
    await send();
    expect([saved().status.is, canRestart(session()), canUndo(session())]).toEqual(['finishing', false, false]);
    const next = openTab();
    next.sender.resume();
    await next.send();
    expect(saved().status.ranking).toEqual({ rank: 1, total: 1 });
    expect(bestOn(next.store.state, address)).toBe(position().score);
    expect((await api.leaderboard(puzzle.id)).total).toBe(1);
  });

  test('is never dropped to make room, as old games are', async () => {
    const { store, saved, send, finish, address, faults, openTab } = await browser();
    faults.push('429', '429');
    finish('Ann');
    await send();
    for (let count = 0; count < GAMES_KEPT + 5; count++) {
      openTab({ ...address, value: `other${count}` }).change(actions.play('up'), undo);
    }
    const next = openTab();
    next.store.update(dropOldGames);
    next.sender.resume();
    await next.send();
    expect(playedGames(store.read())).toHaveLength(GAMES_KEPT + 1);
    expect(saved().status.name).toBe('Ann');
  });
});

describe('a hint', () => {
  test('is for the board that the player sees, and play goes on after it', async () => {
    const { store, saved, send, play, finish, hint, address, onServer } = await browser();
    play('up');
    const move = await hint();
    play(move);
    finish('Ann');
    await send();
    expect(await onServer()).toMatchObject({ moves: ['up', move], assisted: true });
    expect(saved()).toMatchObject({ assisted: true, status: { is: 'finished', ranking: null } });
    expect(bestOn(store.state, address)).toBeUndefined();
  });

  test('whose reply is lost costs no move', async () => {
    const { saved, send, play, hint, faults, onServer } = await browser();
    play('up');
    await send();
    faults.push('reply lost');
    await expect(hint()).rejects.toMatchObject({ status: 0 });
    play('left');
    await send();
    expect((await onServer()).moves).toEqual(['up', 'left']);
    expect(saved().assisted).toBe(true);
  });

  test('whose reply is lost is found out before the player signs an unranked game', async () => {
    const { saved, send, play, hint, faults } = await browser();
    play('up');
    await send();
    faults.push('reply lost');
    await expect(hint()).rejects.toMatchObject({ status: 0 });
    await send();
    expect(saved().assisted).toBe(true);
  });

  test('for a game that the server has forgotten leads to the offer to carry on', async () => {
    const { saved, send, play, hint } = await browser();
    play('up');
    await send();
    api.clock.ms += 31 * 86_400_000;
    await expect(hint()).rejects.toMatchObject({ status: 404 });
    await send();
    expect(saved().status.is).toBe('expired');
  });

  test('is kept over a reload, and counts as missing until it has come', async () => {
    const { saved, send, play, hint, faults, openTab } = await browser();
    const move = await hint();
    expect(hintOf(openTab().saved())).toBe(move);
    play(move);
    await send();
    expect([hintOf(saved()), isHintMissing(saved())]).toEqual([undefined, false]);
    faults.push('reply lost');
    await expect(hint()).rejects.toMatchObject({ status: 0 });
    await send();
    expect(isHintMissing(openTab().saved())).toBe(true);
  });

  test('that a restart overtakes still makes the game unranked when it is brought back', async () => {
    const { saved, change, send, play, hint, requests } = await browser();
    play('up');
    await send();
    const hinting = hint();
    while (!requests.includes('POST /game/hint')) await Promise.resolve();
    change(restart);
    await hinting;
    change(undo);
    await send();
    expect(saved()).toMatchObject({ moves: ['W'], assisted: true });
  });

  test('that the page had not heard of stops a finish, and the player is asked again', async () => {
    const { saved, send, play, finish, onServer, elsewhere } = await browser();
    play('up');
    await send();
    await elsewhere('hint');
    finish('Ann');
    await send();
    expect(saved()).toMatchObject({ status: { is: 'playing' }, notice: { code: 'unranked' } });
    expect((await onServer()).status).toBe('playing');
  });

  test('leaves the game without a rank, and does not lend it an earlier game’s', async () => {
    const { saved, change, send, play, finish, hint } = await browser();
    finish('Ann');
    await send();
    const first = saved().server.id;
    change(restart);
    play(await hint());
    finish(null);
    await send();
    expect([saved().status.is, entriesAmong(resultsOf(saved()))]).toEqual([
      'finished',
      { latest: undefined, best: first },
    ]);
  });

  test('can be the first thing asked', async () => {
    const { hint, requests } = await browser();
    expect(PG_MOVES).toContain(await hint());
    expect(requests).toEqual(['POST /games', 'POST /game/hint']);
  });
});

describe('what the server has forgotten', () => {
  test('an expired game is found out on opening, and its moves can carry on', async () => {
    const { send, play, openTab, onServer } = await browser();
    play('up', 'left');
    await send();
    api.clock.ms += 31 * 86_400_000;
    const later = openTab();
    later.change(checkOnce);
    await later.send();
    expect(later.saved().status.is).toBe('expired');
    later.play('down');
    expect(later.position().moves).toEqual(['up', 'left']);
    later.change(carryOn);
    await later.send();
    expect((await onServer()).moves).toEqual(['up', 'left']);
  });

  test('the board of an open challenge is no trouble: it says so, and can carry on after the close', async () => {
    const { board, moveLimit, closesAt } = (await api.get('/challenges')).body.challenges.find(
      ({ kind }) => kind === 'pg',
    );
    const { puzzle } = (await api.post('/puzzles', { kind: 'pg', board, moveLimit })).body;
    const tab = (await browser()).openTab({ kind: 'pg', source: 'puzzle', value: puzzle.id }, puzzle);
    tab.play('up');
    await tab.send();
    expect([tab.saved().status, troubleOf(tab.store.state)]).toEqual([{ is: 'sealed', closesAt }, undefined]);
    api.clock.ms = Date.parse(closesAt);
    tab.change(carryOn);
    await tab.send();
    expect(tab.saved().server.moves).toEqual(['W']);
  });

  test('a puzzle is made again from its board', async () => {
    const { puzzle, openTab } = await browser();
    const { play, send, position, saved } = openTab(
      { kind: 'pg', source: 'classic' },
      { ...puzzle, id: '0'.repeat(24) },
    );
    play('up');
    await send();
    expect((await api.get(`/games/${saved().server.id}`)).body.game.board).toEqual(position().board);
  });
});
