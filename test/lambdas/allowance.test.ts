import { ScanCommand } from '@aws-sdk/lib-dynamodb';
import { meter } from '../../bench/meter';
import { callerOf } from '../../lambdas/http/allowance/caller';
import { playerKey } from '../../lambdas/store/keys';
import { Client } from '../../shared/api/client';
import { apiOn, startApi } from '../support/api';
import { newPlayer, quickDraw, TODAY } from '../support/players';
import { startServe } from '../support/serve';

let direct;
beforeEach(async () => {
  direct = await startApi({ draw: quickDraw });
});
afterEach(() => direct.stop());

const [HOME, OFFICE, SCHOOL] = ['192.0.2.1', '198.51.100.7', '203.0.113.9'];
const SOLVED = { score: 0, moves: [], optimal: true, upperBound: 0 };

/** One function, as seen from each address. */
function limited(limits, given = {}) {
  const api = apiOn(direct.database, {
    now: direct.context.now,
    draw: quickDraw,
    limits: { callerAllowance: 1000, dailySolverSeconds: 100, ...limits },
    ...given,
  });
  return (sourceIp) => {
    const call = (method, url, options = {}) => api.call(method, url, { ...options, sourceIp });
    return {
      logged: api.logged,
      call,
      get: (url) => call('GET', url),
      post: (url, body, token?) => call('POST', url, { body, token }),
    };
  };
}

const freshBest = async (from, seed) =>
  from.get(`/puzzles/${(await direct.post('/puzzles', { kind: 'pg', seed })).body.puzzle.id}/best`);

test('past its allowance a caller gets 429 until midnight UTC, from every function, and nobody else does', async () => {
  const from = limited({ callerAllowance: 30 });
  for (let n = 0; n < 30; n++) expect((await from(HOME).get('/kinds')).status).toBe(200);
  expect(await from(HOME).get('/kinds')).toMatchObject({
    status: 429,
    headers: { 'retry-after': '43200' },
    body: { code: 'allowance-spent' },
  });
  expect((await limited({ callerAllowance: 30 })(HOME).post('/games', { kind: 'pg' })).status).toBe(429);
  expect((await from(OFFICE).get('/kinds')).status).toBe(200);

  const { Items } = await direct.database.client.send(new ScanCommand({ TableName: direct.tableName }));
  expect(Items).toMatchObject([{ units: 30, expiresAt: expect.any(Number) }]);
  expect(JSON.stringify([Items, from(HOME).logged])).not.toContain(HOME);
  direct.clock.ms += 43_200_000;
  expect((await from(HOME).get('/kinds')).status).toBe(200);
});

test('ordinary moves stay within 5% of 2 calls', async () => {
  const home = limited({})(HOME);
  const { id, token } = await direct.start({ kind: 'pg', moveLimit: 100 });
  const calls = meter(direct.database);
  for (let version = 0; version < 100; version++)
    await home.post(`/games/${id}/moves`, { version, moves: ['up'] }, token);
  expect(calls).toHaveLength(204);
});

const unitsSpent = async () =>
  (await direct.database.client.send(new ScanCommand({ TableName: direct.tableName }))).Items.filter(({ pk }) =>
    pk.startsWith('caller#'),
  ).map(({ units }) => units);

/** Sends the request until it is refused for the allowance, and returns how many were served. */
async function spendAll(send) {
  for (let served = 0; served < 5000; served++) if ((await send()).body.code === 'allowance-spent') return served;
  throw new Error('The allowance was never spent');
}

test('large games cost more than small ones', async () => {
  const from = limited({ callerAllowance: 60 });
  const large = { kind: 'jewels', board: Array(100).fill('S'.repeat(100)) };
  expect(await spendAll(() => from(HOME).post('/games', { kind: 'jewels' }))).toBe(60);
  expect(await spendAll(() => from(OFFICE).post('/games', large))).toBe(4);
});

test('a batch read that fails is counted at what it would have cost', async () => {
  const record = jest.fn();
  const throttle = { name: 'ThrottlingException', $metadata: { httpStatusCode: 400 } };
  const spy = jest.spyOn(direct.database.client, 'send').mockRejectedValue(throttle);
  const keys = Array.from({ length: 60 }, (_, n) => playerKey(String(n)));
  await expect(direct.database.meteredBy({ record }).getMany(keys)).rejects.toThrow('did not answer');
  spy.mockRestore();
  expect(record.mock.calls).toEqual([['reads', 60]]);
});

describe("once an address's allowance is spent", () => {
  let school;
  let bot;
  let ann;
  let club;
  beforeEach(async () => {
    school = limited({ callerAllowance: 20 })(SCHOOL);
    [bot, ann] = [await newPlayer(school, 'Bot'), await newPlayer(school, 'Ann')];
    club = await ann.found('Class');
    await spendAll(() => school.get('/kinds'));
  });

  test('and a bot has spent its share of the reserve, a classmate still plays the whole day', async () => {
    expect(await spendAll(() => bot.send('GET', '/kinds'))).toBe(400);
    expect((await ann.send('GET', '/challenges')).body.challenges).toHaveLength(2);
    expect((await ann.play(5)).result.points).toBe(100);
    const game = await ann.start(TODAY, 'pg');
    await game.move(0, 'down');
    await game.undo(1);
    await game.finish();
    expect((await ann.send('PATCH', '/me', { name: 'Anna' })).status).toBe(200);
    expect((await ann.send('GET', `${game.path}/review`)).status).toBe(200);
    expect((await ann.send('GET', `/challenges/pg/${TODAY}/leaderboard`)).body.total).toBe(1);
    expect((await ann.me()).results).toHaveLength(2);
    expect((await ann.standings(club)).rows).toMatchObject([{ points: 100 }]);
  });

  test('a move in a try is still two calls', async () => {
    const game = await ann.start();
    const calls = meter(direct.database);
    await game.move(0, { row: 0, col: 0 });
    expect(calls).toHaveLength(2);
  });

  test("a player's keys have one share between them", async () => {
    await spendAll(() => bot.send('GET', '/kinds'));
    const { key } = (await bot.send('POST', '/me/keys')).body;
    expect((await school.call('GET', '/kinds', { token: key })).body.code).toBe('allowance-spent');
  });

  test("a revoked key cannot spend what is left for the player's own", async () => {
    await ann.send('GET', '/kinds');
    const { key } = (await school.post('/me/keys', {}, ann.key)).body;
    expect((await school.call('DELETE', '/me/keys', { token: key })).status).toBe(204);
    expect(await spendAll(() => ann.send('GET', '/kinds'))).toBeLessThan(25);
    expect((await school.call('GET', `/clubs/${club.id}/standings`, { token: key })).status).toBe(200);
  });

  test('and a bot has spent its share too, it still hands in a try and signs out everywhere else', async () => {
    await spendAll(() => bot.send('GET', '/kinds'));
    expect((await bot.send('GET', '/challenges')).status).toBe(200);
    await bot.send('POST', `/challenges/pg/${TODAY}/hand-in`, { moves: ['right'] });
    expect((await bot.me()).results).toMatchObject([{ points: 20 }]);
    const { key } = (await bot.send('POST', '/me/keys')).body;
    expect((await school.call('DELETE', '/me/keys', { token: key })).status).toBe(204);
  });

  test("a key that is not a player's takes nothing from the reserve, or from the player that it names", async () => {
    const forged = ann.id + 'x'.repeat(32);
    expect(await unitsSpent()).toEqual([20.25]);
    for (let n = 0; n < 30; n++) expect((await school.call('GET', '/kinds', { token: forged })).status).toBe(429);
    expect(await unitsSpent()).toEqual([20.25]);
  });

  test('the reserve pays for no new player, free game or search', async () => {
    const { puzzle } = (await direct.post('/puzzles', { kind: 'pg', seed: 'new' })).body;
    const replies = [
      await bot.send('POST', '/players', { name: 'Another' }),
      await bot.send('POST', '/games', { kind: 'pg' }),
      await bot.send('GET', `/puzzles/${puzzle.id}/best`),
      await bot.send('GET', '/challenges?date=2026-12-20'),
    ];
    expect(replies.map(({ body }) => body.code)).toEqual(Array(4).fill('allowance-spent'));
  });

  test('the reserve bounds what many players spend together', async () => {
    let served = 0;
    for (let n = 0; n < 12; n++) {
      const { key } = await newPlayer(direct);
      served += await spendAll(() => school.call('GET', '/kinds', { token: key }));
    }
    expect(served).toBe(4000);
  });
});

test('searches take at most three executions, and two for one caller', async () => {
  const waiting = [];
  let started;
  const from = limited({}, { solve: () => new Promise((resolve) => started(waiting.push(() => resolve(SOLVED)))) });
  const replies = [];
  const hold = (address) =>
    new Promise((resolve) => {
      started = resolve;
      replies.push(freshBest(from(address), `held ${replies.length}`));
    });
  await hold(HOME);
  await hold(HOME);
  expect((await freshBest(from(HOME), 'a')).status).toBe(503);
  await hold(OFFICE);
  expect((await freshBest(from(SCHOOL), 'a')).status).toBe(503);
  waiting[0]();
  await replies[0];
  await hold(SCHOOL);
  for (const release of waiting) release();
  expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([200, 200, 200, 200]);
});

test.each([
  ["the site's", { dailySolverSeconds: 0.05 }, 429],
  ["one caller's", { callerAllowance: 100 }, 200],
])('once %s solver time is spent only searches close', async (_, limits, forOthers) => {
  // Each search appears to take six seconds.
  let skipped = 0;
  const real = performance.now.bind(performance);
  const clock = jest.spyOn(performance, 'now').mockImplementation(() => real() + skipped);
  const from = limited(limits, {
    async solve() {
      skipped += 6000;
      return SOLVED;
    },
  });
  expect((await freshBest(from(HOME), 'a')).status).toBe(200);
  expect((await freshBest(from(HOME), 'b')).body).toMatchObject({
    code: 'allowance-spent',
    detail: expect.stringContaining('solver time'),
  });
  expect((await freshBest(from(HOME), 'a')).status).toBe(200);
  expect((await freshBest(from(OFFICE), 'b')).status).toBe(forOthers);
  clock.mockRestore();

  const player = await newPlayer(from(HOME));
  const game = await player.start(undefined, 'pg');
  await game.finish();
  expect((await player.send('GET', `${game.path}/review`)).body.review).toMatchObject({ exact: true, left: 25 });
});

describe('a caller', () => {
  const caller = (ip, headers = {}, limits = { originSecret: 'secret' }) => callerOf(ip, headers, limits, '2026-12-25');

  test('is an IPv4 address however it is written, or an IPv6 /56', () => {
    expect(caller(`::ffff:${HOME}`)).toBe(caller(HOME));
    expect(caller('::ffff:192.0.2.2')).not.toBe(caller(`::ffff:${HOME}`));
    expect(caller('2001:db8:0:1::5')).toBe(caller('2001:0DB8:0000:0001:a:b:c:d'));
    expect(caller('2001:db8:0:ff::5')).toBe(caller('2001:db8:0:1::5'));
    expect(caller('2001:db8:0:100::5')).not.toBe(caller('2001:db8:0:1::5'));
  });

  test("is CloudFront's viewer only beside the origin secret", () => {
    const forged = { 'cloudfront-viewer-address': `${OFFICE}:443`, 'x-forwarded-for': OFFICE };
    expect(caller(HOME, forged)).toBe(caller(HOME));
    expect(caller(HOME, { ...forged, 'x-origin-secret': 'guess' })).toBe(caller(HOME));
    expect(caller(HOME, forged, {})).toBe(caller(HOME, {}, {}));
    expect(caller(HOME, { ...forged, 'x-origin-secret': 'secret' })).toBe(caller(OFFICE));
    expect(caller(HOME, { 'cloudfront-viewer-address': '2001:db8::1:46532', 'x-origin-secret': 'secret' })).toBe(
      caller('2001:db8::2'),
    );
  });

  test('on loopback can be exempt', () => {
    expect(
      ['127.0.0.1', '::1', '::ffff:127.0.0.1', HOME].map((ip) => Boolean(caller(ip, {}, { exemptsLoopback: true }))),
    ).toEqual([false, false, false, true]);
  });
});

test('serve --allowance holds loopback to it, and the client does not try again', async () => {
  const serve = await startServe({ args: ['--allowance', '2'] });
  const onRetry = jest.fn();
  const client = new Client(serve.url, { onRetry });
  await client.getKinds();
  await client.getKinds();
  const error = await client.getKinds().catch((thrown) => thrown);
  await serve.stop();
  expect(error).toMatchObject({ status: 429, temporary: false, message: expect.stringContaining('allowance') });
  expect(onRetry).not.toHaveBeenCalled();
});
