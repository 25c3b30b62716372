import { ScanCommand } from '@aws-sdk/lib-dynamodb';
import { meter } from '../../bench/meter';
import { callerOf } from '../../lambdas/allowance/caller';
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

/** Gives a reader of its last 30 days. Reads are billed by the key, so the other members need not exist. */
async function classOf100(owner, from) {
  const { id } = await owner.found('Class');
  const members = [owner.id, ...Array.from({ length: 99 }, (_, n) => String(n))];
  await direct.store.clubs.change(await direct.store.clubs.get(id), { members });
  return () => from.call('GET', `/clubs/${id}/standings?from=2026-11-26&to=${TODAY}`, { token: owner.key });
}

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

test('large games cost more and are slowed down, while ordinary play from the same address goes on', async () => {
  const home = limited({})(HOME);
  const large = { kind: 'jewels', board: Array(100).fill('S'.repeat(100)) };
  const statuses = [];
  for (let n = 0; n < 22; n++) statuses.push((await home.post('/games', large)).status);
  expect(statuses.indexOf(429)).toBeGreaterThan(12);
  expect(await home.post('/games', large)).toMatchObject({
    headers: { 'retry-after': '10' },
    body: { code: 'too-fast' },
  });
  expect((await home.post('/games', { kind: 'jewels' })).status).toBe(201);
  direct.clock.ms += 10_000;
  expect((await home.post('/games', large)).status).toBe(201);
});

test("a class that is slowed down for its standings still reads the challenge's leaderboard", async () => {
  const pupils = await Promise.all(Array.from({ length: 10 }, (_, n) => newPlayer(direct, `P${n}`)));
  await Promise.all(pupils.map((pupil) => pupil.play(0)));
  const school = limited({})(SCHOOL);
  const standings = await classOf100(pupils[0], school);
  const codes = [];
  for (let n = 0; n < 12; n++) codes.push((await standings()).body.code);
  expect([codes[0], codes.at(-1)]).toEqual([undefined, 'too-fast']);
  expect((await school.get(`/challenges/jewels/${TODAY}/leaderboard`)).body.entries).toHaveLength(10);
});

test('a batch read that fails costs no more than one that works', async () => {
  const standings = await classOf100(await newPlayer(direct), limited({})(SCHOOL));
  const { client } = direct.database;
  const send = client.send.bind(client);
  const throttle = { name: 'ThrottlingException', $metadata: { httpStatusCode: 400 } };
  const spy = jest
    .spyOn(client, 'send')
    .mockImplementation((command) => (command.input.RequestItems ? Promise.reject(throttle) : send(command)));
  expect((await standings()).status).toBe(503);
  spy.mockRestore();
  const { Items } = await client.send(new ScanCommand({ TableName: direct.tableName }));
  // The player, the club, 100 names and 5 weeks of each, less the 8 reads that are ordinary.
  expect(Items.find(({ pk, sk }) => pk.startsWith('caller#') && sk === TODAY).units).toBeCloseTo(1 + 594 / 20);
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

  test('is an IPv4 address however it is written, or an IPv6 /64', () => {
    expect(caller(`::ffff:${HOME}`)).toBe(caller(HOME));
    expect(caller('::ffff:192.0.2.2')).not.toBe(caller(`::ffff:${HOME}`));
    expect(caller('2001:db8:0:1::5')).toBe(caller('2001:0DB8:0000:0001:a:b:c:d'));
    expect(caller('2001:db8:0:2::5')).not.toBe(caller('2001:db8:0:1::5'));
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
