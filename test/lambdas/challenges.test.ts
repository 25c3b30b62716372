import { ScanCommand } from '@aws-sdk/lib-dynamodb';
import { meter } from '../../bench/meter';
import { drawAhead } from '../../lambdas/features/challenges/drawing';
import { SOLVING } from '../../lambdas/features/solving/solver';
import { derivedId, sealKey } from '../../lambdas/store/keys';
import { addDays, mondayOf } from '../../shared/engine/days';
import { KINDS } from '../../shared/kinds/list';
import { apiOn, startApi } from '../support/api';
import { untilAnswered } from '../support/fault-proxy';
import { newPlayer, quickDraw, TODAY } from '../support/players';

let api;
beforeEach(async () => {
  api = await startApi({ draw: quickDraw });
});
afterEach(() => api.stop());

const at = (time) => Object.assign(api.clock, { ms: Date.parse(`${time}Z`) });
const CLOSING = '2026-12-26T01:00:00.000Z';
const cell = (row) => ({ row, col: 0 });
const leaderboard = async (query = '', date = TODAY) =>
  (await api.get(`/challenges/jewels/${date}/leaderboard${query}`)).body;
const rows = ({ entries }) => entries.map(({ rank, name, points }) => `${rank} ${name} ${points}`);

describe('a day', () => {
  test('has one board of each kind for functions that race, and its target can be reached', async () => {
    const functions = [1, 2].map((n) =>
      apiOn(api.database, { draw: (kind, date) => quickDraw(kind, addDays(date, 7 * n)) }),
    );
    const [first, second] = await Promise.all(
      functions.map(async ({ get }) => (await untilAnswered(() => get('/challenges'))).body),
    );
    expect(second).toEqual(first);
    expect(first).toMatchObject({ date: TODAY, challenges: [{ kind: 'pg' }, { kind: 'jewels' }] });

    at('2026-12-26T01:00');
    for (const { grade, closesAt, closed, puzzleId, target } of first.challenges) {
      expect([grade, closesAt, closed]).toEqual(['medium', CLOSING, false]);
      const best = (await api.get(`/puzzles/${puzzleId}/best`)).body;
      expect(best).toMatchObject({ score: target, optimal: true });
      expect((await (await api.start({ puzzleId })).move(0, ...best.moves)).body.game.score).toBe(target);
    }
  });

  test("is drawn from the server's randomness", async () => {
    const seeds = [];
    const spy = apiOn(api.database, { draw: (kind, date, seed) => seeds.push(seed) && quickDraw(kind, date) });
    await Promise.all([spy.get('/challenges'), spy.get('/challenges')]);
    expect(new Set(seeds.map((seed) => /^[0-9a-f]{64}$/.exec(seed)[0])).size).toBe(2);
    expect(seeds).toHaveLength(2);
  });

  test("follows the site's time zone", async () => {
    const auckland = apiOn(api.database, { draw: quickDraw, timeZone: 'Pacific/Auckland' });
    expect((await auckland.get('/challenges')).body).toMatchObject({
      date: '2026-12-26',
      challenges: [{ grade: 'hard', closesAt: '2026-12-26T12:00:00.000Z' }, {}],
    });
  });

  test.each([
    ['2026-12-26', 400],
    ['2026-02-30', 400],
    ['today', 400],
    ['2026-10-30', 200],
    ['2026-10-29', 404],
  ])('%s gives %i', async (date, status) => expect((await api.get(`/challenges?date=${date}`)).status).toBe(status));

  test('that was drawn stays after eight weeks', async () => {
    const { challenges } = (await api.get('/challenges')).body;
    at('2027-06-01T12:00');
    expect((await api.get(`/challenges?date=${TODAY}`)).body.challenges).toEqual(
      challenges.map((one) => ({ ...one, closed: true })),
    );
  });
});

describe('a try', () => {
  test('is one for each player, however often it is started', async () => {
    const [ann, bo] = [await newPlayer(api), await newPlayer(api)];
    const ids = (await Promise.all([ann.start(), ann.start(), ann.start(), bo.start()])).map(({ id }) => id);
    expect(new Set(ids).size).toBe(2);
    await (await ann.start()).move(0, cell(0));
    expect(await ann.start()).toMatchObject({ score: 45, takebacks: 0 });
    expect((await ann.me()).unfinished).toEqual([{ kind: 'jewels', date: TODAY, gameId: ids[0], score: 45 }]);
    expect((await bo.send('POST', `/games/${ids[0]}/finish`)).body.code).toBe('wrong-token');
    await (await ann.start()).finish();
    expect(await ann.start()).toMatchObject({ status: 'finished' });
    expect((await ann.me()).unfinished).toEqual([]);
  });

  test('counts a run of undos as one takeback, and pays for it in points', async () => {
    const game = await (await newPlayer(api)).start();
    await game.move(0, cell(0), cell(1), cell(2));
    await game.undo(1);
    await game.undo(1);
    expect((await game.undo(2, 2)).body.game).toMatchObject({ takebacks: 1, afterUndo: true, moves: [] });
    await game.move(3, cell(0));
    await game.undo(4);
    await game.move(5, ...[0, 1, 2, 3, 4].map(cell));
    expect((await game.finish()).body).toMatchObject({
      result: { kind: 'jewels', date: TODAY, gameId: game.id, score: 225, target: 225, takebacks: 2, points: 96 },
      standing: { name: 'Ann', score: 96, rank: 1 },
    });
  });

  test('moves in 2 calls and 1 write unit', async () => {
    const game = await (await newPlayer(api)).start();
    const calls = meter(api.database);
    await game.move(0, cell(0));
    expect(calls).toEqual([
      { action: 'BatchGetItem', units: 2, items: 2 },
      { action: 'PutItem', units: 1, items: 0 },
    ]);
  });

  test('counts until the challenge closes, and a counted one can be finished again after that', async () => {
    const [early, late, later] = [await newPlayer(api), await newPlayer(api), await newPlayer(api)];
    at('2026-12-26T00:59');
    const [counted, unfinished] = [await early.play(1), await late.start()];
    at('2026-12-26T01:00');
    expect(await unfinished.finish()).toMatchObject({ status: 409, body: { code: 'closed' } });
    expect((await later.send('POST', `/challenges/jewels/${TODAY}/try`)).body.code).toBe('closed');
    expect((await later.send('POST', '/challenges/jewels/2020-01-01/try')).body.code).toBe('closed');
    expect((await counted.finish()).body.result).toEqual(counted.result);
    expect((await leaderboard()).total).toBe(1);
    expect((await late.me()).results).toEqual([]);
  });

  test('that comes too late draws no board', async () => {
    const ann = await newPlayer(api);
    expect((await ann.send('POST', '/challenges/pg/2026-12-24/try')).body.code).toBe('closed');
    expect(await api.store.challenges.ofDay('2026-12-24')).toEqual([]);
  });

  test.each([
    ['chess/2026-12-25', 404],
    ['pg/2026-12-26', 400],
    ['pg/25.12.2026', 400],
  ])('at %s gives %i', async (path, status) => {
    expect((await (await newPlayer(api)).send('POST', `/challenges/${path}/try`)).status).toBe(status);
    expect((await api.get(`/challenges/${path}/leaderboard`)).status).toBe(status);
  });
});

test('the leaderboard ranks by points, shares ties, pages, and follows a rename', async () => {
  const players = {};
  for (const [name, triples] of Object.entries({ Ann: 2, Bo: 5, Cy: 2, Di: 0 })) {
    players[name] = await newPlayer(api, name);
    players[name].game = await players[name].play(triples);
  }
  expect(players.Cy.game.standing.message).toBe('Your rank is 2/3, your score is 60 points lower than Bo');
  await players.Ann.send('PATCH', '/me', { name: ' Anna ' });
  const first = await leaderboard('?limit=2');
  expect([...rows(first), ...rows(await leaderboard(`?cursor=${first.cursor}`))]).toEqual([
    '1 Bo 100',
    '2 Anna 40',
    '2 Cy 40',
    '4 Di 0',
  ]);
  expect(first.entries[0]).toEqual({
    rank: 1,
    name: 'Bo',
    playerId: players.Bo.id,
    gameId: players.Bo.game.id,
    points: 100,
    score: 225,
    takebacks: 0,
  });
  expect(first.histogram).toEqual([
    { points: 100, count: 1 },
    { points: 40, count: 2 },
    { points: 0, count: 1 },
  ]);
  expect(await leaderboard(`?around=${players.Di.game.id}&limit=1&histogram=false`)).toMatchObject({
    total: 4,
    entries: [{ name: 'Di' }],
    histogram: [],
  });
  expect((await api.leaderboard(players.Bo.game.puzzleId)).total).toBe(0);
});

test('while a challenge is open the site gives nothing of its answer away, and then all of it', async () => {
  const [ann, bo] = [await newPlayer(api), await newPlayer(api)];
  const game = await ann.start(TODAY, 'pg');
  await game.move(0, 'down');
  expect((await ann.send('GET', `${game.path}/review`)).body.code).toBe('not-finished');
  await game.finish();
  const { board, puzzleId } = game;
  const longer = (await api.post('/puzzles', { kind: 'pg', board, moveLimit: 6 })).body.puzzle;
  const padded = ['.'.repeat(13), ...(await bo.start()).board];
  const ask = () =>
    Promise.all([
      api.get(`/puzzles/${puzzleId}/best`),
      api.get(`/puzzles/${longer.id}/best`),
      api.post('/games', { puzzleId }),
      api.post('/games', { kind: 'pg', board: board.join('\r\n').toLowerCase(), moveLimit: 5 }),
      api.post('/games', { kind: 'pg', board: board.map((row) => row.replace('A', 'I')) }),
      api.post('/games', { kind: 'jewels', board: padded }),
      api.get(game.path),
      bo.send('GET', game.path),
      bo.send('GET', `${game.path}/review`),
    ]);
  for (const reply of [...(await ask()), await ann.send('POST', `${game.path}/hint`)]) {
    expect(reply).toMatchObject({ status: 403, body: { code: 'sealed', closesAt: CLOSING } });
  }
  expect((await ann.send('GET', game.path)).body.game.moves).toEqual(['down']);
  const review = {
    exact: true,
    best: 25,
    score: 0,
    left: 15,
    moves: [{ move: 'down', points: 0, cost: 10, better: null }],
  };
  expect((await ann.send('GET', `${game.path}/review`)).body).toEqual({ review });

  at('2026-12-26T01:00');
  expect((await ask()).map(({ status }) => status)).toEqual([200, 200, 201, 201, 201, 201, 200, 200, 200]);
  expect((await api.get(`${game.path}/review`)).body.review.moves[0].better).toBe('right');
});

test('a seal that was stored under the board as drawn, plain letters included, still holds', async () => {
  const board = ['*GPG', 'ABCD', 'EFHJ', 'KLMN'];
  await api.database.put({ ...sealKey(derivedId('pg', board)), closesAt: CLOSING }, {});
  expect((await api.post('/games', { kind: 'pg', board })).body.code).toBe('sealed');
});

test('a try is handed in only at the version that its player saw, and a repeat is answered whatever it carries', async () => {
  const ann = await newPlayer(api);
  const game = await ann.start();
  await game.move(0, { row: 0, col: 0 });
  const finish = (version) => ann.send('POST', `${game.path}/finish`, { version });
  expect((await finish(0)).body).toMatchObject({ code: 'version-conflict', game: { version: 1, status: 'playing' } });
  for (const version of [1, 1, 0]) expect((await finish(version)).body.result.points).toBe(20);
});

test('a free game is reviewed once, up to 200 moves', async () => {
  let reviews = 0;
  const counting = apiOn(api.database, { review: (...args) => ++reviews && SOLVING.review(...args) });
  const reviewAfter = async (count) => {
    const game = await api.start({ kind: 'pg', moveLimit: 300 });
    await game.move(0, ...Array(count).fill('up'));
    await game.finish('Ann');
    const ask = () => counting.get(`/games/${game.id}/review`);
    return [...(await Promise.all([ask(), ask()])), await ask()];
  };
  for (const { body } of await reviewAfter(200))
    expect(body.review).toMatchObject({ exact: true, best: 17, score: 6, left: 11 });
  expect(reviews).toBe(1);
  expect((await reviewAfter(201))[0].status).toBe(400);
});

describe('a player', () => {
  test("has a streak that is alive until today's challenges close, and can outlast the eight weeks of results", async () => {
    const ann = await newPlayer(api);
    await ann.play(1);
    for (let days = 1; days < 70; days++)
      await api.store.results.record(ann.id, 'pg', addDays(TODAY, -days), { score: 1, target: 2, takebacks: 0 });
    await api.store.results.record(ann.id, 'pg', addDays(TODAY, -71), { score: 1, target: 2, takebacks: 0 });
    const { streak, results } = await ann.me();
    expect([streak, results.length, results.at(-1).points]).toEqual([70, 57, 20]);
    at('2026-12-27T00:59');
    expect((await ann.me()).streak).toBe(70);
    at('2026-12-27T01:00');
    expect((await ann.me()).streak).toBe(0);
  });

  test('expires after 30 days, unless they finished a try or joined a club', async () => {
    const [idle, played, member] = [await newPlayer(api), await newPlayer(api), await newPlayer(api)];
    await Promise.all([idle.start(), played.play(0), member.found('Club')]);
    at('2027-01-24T12:01');
    const replies = await Promise.all([idle, played, member].map(({ send }) => send('GET', '/me')));
    expect(replies.map(({ status }) => status)).toEqual([403, 200, 200]);
  });

  test('who is deleted leaves every leaderboard and club, and their key opens nothing', async () => {
    const [ann, bo] = [await newPlayer(api, 'Ann'), await newPlayer(api, 'Bo')];
    const club = await ann.found('Club');
    await bo.join(club);
    const old = await ann.start(TODAY, 'pg');
    await Promise.all([ann.play(5), bo.play(1)]);
    at('2027-01-04T12:00');
    await ann.play(1, '2027-01-04');
    const open = await ann.start('2027-01-04', 'pg');

    for (const _ of [1, 2]) expect((await ann.send('DELETE', '/me')).status).toBe(204);
    const refused = [
      ann.send('GET', '/me'),
      ann.send('PATCH', '/me', { name: 'A' }),
      ann.join(club),
      old.move(0, 'up'),
      open.move(0, 'up'),
      open.finish(),
    ];
    for (const { body } of await Promise.all(refused)) expect(body.code).toBe('wrong-token');
    expect(await leaderboard()).toMatchObject({ total: 1, entries: [{ rank: 1, playerId: bo.id }] });
    expect(await leaderboard('', '2027-01-04')).toMatchObject({ total: 0, entries: [] });
    expect(await bo.standings(club)).toMatchObject({ club: { ownerId: bo.id }, rows: [{ player: { name: 'Bo' } }] });
    expect(
      JSON.stringify((await api.database.client.send(new ScanCommand({ TableName: api.tableName }))).Items),
    ).not.toContain('Ann');
  });

  test('needs a name and a key, and the key is in neither the log nor the table', async () => {
    expect((await api.post('/players', { name: ' ' })).body.detail).toMatch(/^name: /);
    expect((await api.get('/me')).body.code).toBe('missing-token');
    expect((await api.call('GET', '/me', { token: 'x' })).body.code).toBe('wrong-token');
    const ann = await newPlayer(api);
    await ann.play(1);
    const { Items } = await api.database.client.send(new ScanCommand({ TableName: api.tableName }));
    expect(JSON.stringify([Items, api.logged])).not.toContain(ann.key);
  });
});

test('a new kind has no challenge before its first Monday', async () => {
  const [pg, jewels] = api.context.kinds;
  const site = apiOn(api.database, {
    draw: quickDraw,
    now: api.context.now,
    kinds: [{ ...pg, firstMonday: '2026-12-28' }, jewels],
  });
  const kindsOf = async (date) => (await site.get(`/challenges?date=${date}`)).body.challenges.map(({ kind }) => kind);
  const ann = await newPlayer(site);
  await drawAhead({ ...site.context, draw: quickDraw }, () => true);
  expect(await site.store.draws.get('pg', '2026-12-26')).toBeUndefined();
  expect((await ann.send('POST', `/challenges/pg/${TODAY}/try`)).status).toBe(404);

  at('2026-12-28T12:00:00');
  expect([await kindsOf(TODAY), await kindsOf('2026-12-27'), await kindsOf('2026-12-28')]).toEqual([
    ['jewels'],
    ['jewels'],
    ['pg', 'jewels'],
  ]);
  expect((await ann.send('POST', '/challenges/pg/2026-12-28/try')).status).toBe(200);
});

test('every kind with a challenge, but the first two, declares a Monday as its first', () => {
  const undated = KINDS.filter(
    ({ challenge, firstMonday }) => challenge && (!firstMonday || mondayOf(firstMonday) !== firstMonday),
  );
  expect(undated.map(({ name }) => name)).toEqual(['pg', 'jewels']);
});
