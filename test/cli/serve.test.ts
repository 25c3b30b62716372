import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LOCAL_TABLE } from '../../cli/database/embedded-table';
import { drawKey } from '../../lambdas/store/keys';
import { Client } from '../../shared/api/client';
import { addDays } from '../../shared/engine/days';
import { startDatabase } from '../support/database';
import { folderWith, gridgames, startProgram } from '../support/run';
import { startServe } from '../support/serve';

const scratch = mkdtempSync(join(tmpdir(), 'gridgames-'));
let serve;
beforeAll(async () => {
  serve = await startServe({ args: ['--verbose'] });
});
afterAll(async () => {
  await serve.stop();
  rmSync(scratch, { recursive: true });
});

/** Sends the path as it is written, where fetch would tidy it first. */
const rawStatus = (url, path, headers = {}) =>
  new Promise((resolve, reject) =>
    request(url, { path, headers }, (reply) => resolve(reply.resume().statusCode))
      .on('error', reject)
      .end(),
  );

async function enter(url, name) {
  const client = new Client(url);
  const { game, token } = await client.createGame({ kind: 'pg' });
  return { token, ...(await client.finish({ id: game.id, token }, name)).standing };
}

test('it listens on loopback and serves the page with its security headers', async () => {
  expect(serve.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const page = await fetch(`${serve.url}/?from=chat`);
  expect(await page.text()).toMatch(/^<!doctype html>/i);
  expect(page.headers.get('content-security-policy')).toContain("default-src 'none'");
  expect(page.headers.get('cache-control')).toBe('no-cache');
});

test.each([
  '/../gridgames.js',
  '/..%2fgridgames.js',
  '/%2e%2e/gridgames.js',
  '/assets/../../gridgames.js',
  '/..\\gridgames.js',
  '/gridgames.js',
  '//index.html',
  '/assets/',
  '/index.html%00',
  '/%',
])('it gives out nothing for %s', async (path) => expect(await rawStatus(serve.url, path)).toBe(404));

test.each(['/', '/api/v1/kinds'])('HEAD %s gets the headers of a GET, and no body', async (path) => {
  const [head, get] = [await fetch(serve.url + path, { method: 'HEAD' }), await fetch(serve.url + path)];
  expect([head.status, await head.text()]).toEqual([200, '']);
  expect(head.headers.get('content-type')).toBe(get.headers.get('content-type'));
});

test('a body far over the limit gets 413', async () => {
  const reply = await fetch(`${serve.url}/api/v1/games`, { method: 'POST', body: 'x'.repeat(5_000_000) });
  expect([reply.status, (await reply.json()).code]).toEqual([413, 'too-large']);
});

test('its log is JSON with request ids and no token', async () => {
  const { token } = await enter(serve.url, 'Ann');
  await fetch(`${serve.url}/api/v1/kinds`);
  const logged = serve
    .output()
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => JSON.parse(line));
  expect(logged).toContainEqual(
    expect.objectContaining({ route: 'finish', status: 200, requestId: expect.any(String) }),
  );
  expect(serve.output()).not.toContain(token);
});

test('moves are answered while the solver works, and equal questions get one answer', async () => {
  const client = new Client(serve.url);
  const { puzzle } = await client.createPuzzle({ kind: 'jewels', seed: 'slow', rows: 40, cols: 40 });
  const { game, token } = await client.createGame({ kind: 'pg' });
  let solved = false;
  const best = Promise.all([client.getBest(puzzle.id), client.getBest(puzzle.id)]).finally(() => {
    solved = true;
  });
  for (let version = 0; version < 5; version++) await client.move({ id: game.id, token }, version, ['up']);
  expect(solved).toBe(false);
  const [one, other] = await best;
  expect(one).toEqual(other);
});

test('Ctrl-C stops it cleanly, and the data is there after a restart', async () => {
  const data = join(scratch, 'kept');
  for (const total of [1, 2]) {
    const own = await startServe({ data });
    expect((await enter(own.url, 'Ann')).total).toBe(total);
    expect(await own.stop('SIGINT')).toBe(0);
    expect(own.output()).toBe(`gridgames is ready at http://localhost:${new URL(own.url).port}\n`);
  }
});

// npm passes a signal only to the shell that it started, so the script must replace that shell with the server. cmd.exe has
// no exec: it takes all before the & for a part of the command that follows a failed build, and runs what comes after.
test.each(['SIGTERM', 'SIGINT'])('%s to npm stops the server of npm start', async (signal) => {
  const { start } = require('../../package.json').scripts;
  const cwd = folderWith({ 'package.json': JSON.stringify({ scripts: { start, build: 'true' } }) });
  symlinkSync(join(__dirname, '../../dist'), join(cwd, 'dist'));
  const npm = startProgram('npm', ['start', '--silent', '--', '--port', '0'], {
    cwd,
    env: { npm_config_update_notifier: 'false' },
  });
  await npm.waitFor('\n');
  npm.child.kill(signal);
  // The server shares npm's output, so this waits for both.
  await npm.ended;
  expect(existsSync(join(cwd, '.gridgames/table.sqlite-wal'))).toBe(false);
});

test('--time-zone sets the day, and --allowance holds this machine to a limit too', async () => {
  const timeZone = 'Pacific/Kiritimati';
  const own = await startServe({ args: ['--time-zone', timeZone, '--allowance', '20'] });
  const ask = () => fetch(`${own.url}/api/v1/games`, { method: 'POST', body: '{"kind":"pg"}' });
  const { challenges } = await (await fetch(`${own.url}/api/v1/challenges`)).json();
  let reply = await ask();
  for (let asked = 0; reply.ok && asked < 200; asked++) reply = await ask();
  const { code } = await reply.json();
  await own.stop();
  expect(challenges[0].closesAt).toBe(`${challenges[0].date}T11:00:00.000Z`);
  expect([reply.status, code]).toEqual([429, 'allowance-spent']);
});

test('a time zone such as BST works, with a warning that says what it means', async () => {
  const own = await startServe({ args: ['--time-zone', 'BST'] });
  const { challenges } = await new Client(own.url).call('getChallenges', {});
  await own.stop();
  expect(challenges[0].closesAt).toBe(`${challenges[0].date}T19:00:00.000Z`);
  expect(own.output()).toMatch(/BST means Asia\/Dhaka, where it is now \d\d:\d\d/);
});

test("the timer runs at the start: it draws tomorrow's boards, and deletes what has expired", async () => {
  const { database, endpoint, stop } = await startDatabase(LOCAL_TABLE);
  const expired = { pk: 'game#0', sk: 'game' };
  await database.put({ ...expired, expiresAt: 1 }, {});
  const own = await startServe({ args: ['--dynamodb-endpoint', endpoint, '--time-zone', 'UTC'] });
  try {
    const tomorrow = addDays((await new Client(own.url).call('getChallenges', {})).today, 1);
    while ((await database.get(expired)) || !(await database.get(drawKey('jewels', tomorrow)))?.drawn) await sleep(200);
    expect(await database.get(drawKey('pg', tomorrow))).toMatchObject({ status: 'drawn' });
  } finally {
    await own.stop();
    await stop();
  }
}, 180_000);

describe('behind a proxy', () => {
  const startGame = async (url, forwardedFor) => {
    const headers = { 'x-forwarded-for': forwardedFor };
    return (await fetch(`${url}/api/v1/games`, { method: 'POST', body: '{"kind":"pg"}', headers })).status;
  };
  async function spendAllowance(url, forwardedFor) {
    for (let asked = 0; asked < 200; asked++) if ((await startGame(url, forwardedFor)) === 429) return;
    throw new Error('The allowance was never spent');
  }

  test('each caller of a trusted proxy has an allowance, and cannot claim another address', async () => {
    const own = await startServe({ args: ['--allowance', '20', '--trust-proxy', '10.0.0.0/8, 127.0.0.1'] });
    await spendAllowance(own.url, '192.0.2.1');
    const statuses = [];
    for (const chain of ['192.0.2.2', '192.0.2.3, 192.0.2.1', '192.0.2.1, 10.1.1.1'])
      statuses.push(await startGame(own.url, chain));
    await own.stop();
    expect(statuses).toEqual([201, 429, 429]);
    expect(own.output()).not.toContain('--trust-proxy');
  });

  test.each([
    ['192.0.2.1:1000', '192.0.2.1:1001, 10.1.1.1:80', '192.0.2.2:1000'],
    ['[2001:db8::1]:1000', '2001:db8::1:51234', '[2001:db9::1]:1000'],
  ])('%s is the same caller as %s, and another than %s', async (spent, same, other) => {
    const own = await startServe({ args: ['--allowance', '20', '--trust-proxy', '10.0.0.0/8,127.0.0.1'] });
    await spendAllowance(own.url, spent);
    const statuses = [await startGame(own.url, same), await startGame(own.url, other)];
    await own.stop();
    expect(statuses).toEqual([429, 201]);
  });

  test.each([[[]], [['--trust-proxy', '10.0.0.1']]])(
    'with %j the header is ignored, with one warning',
    async (args) => {
      const own = await startServe({ args: ['--allowance', '20', ...args] });
      await spendAllowance(own.url, '192.0.2.1');
      const status = await startGame(own.url, '192.0.2.2');
      await own.stop();
      expect(status).toBe(429);
      expect(own.output().match(/add --trust-proxy 127\.0\.0\.1/g)).toHaveLength(1);
    },
  );
});

test('with an endpoint it creates its table there, and no data folder', async () => {
  const other = await startDatabase();
  const data = join(scratch, 'unused');
  for (const total of [1, 2]) {
    const own = await startServe({ data, args: ['--dynamodb-endpoint', other.endpoint] });
    expect((await enter(own.url, 'Ann')).total).toBe(total);
    await own.stop();
  }
  expect(existsSync(data)).toBe(false);
  await other.stop();
  expect(await gridgames(['serve', '--dynamodb-endpoint', other.endpoint])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^gridgames: Cannot use DynamoDB at .*\n$/),
  });
});

test('what stands in its way gets a one-line reason', async () => {
  writeFileSync(join(scratch, 'file'), '');
  mkdirSync(join(scratch, 'newer'));
  writeFileSync(join(scratch, 'newer/format.json'), '{"format":3}');
  mkdirSync(join(scratch, 'damaged'));
  writeFileSync(join(scratch, 'damaged/format.json'), '');
  for (const [port, data, reason] of [
    [new URL(serve.url).port, join(scratch, 'free'), 'Port \\d+ is in use'],
    ['0', serve.data, 'The data folder .* is in use'],
    ['0', join(scratch, 'file'), 'Cannot use the data folder .*: it is a file'],
    ['0', join(scratch, 'damaged'), '.*format.json is damaged'],
    ['0', join(scratch, 'newer'), 'The data folder .* has format 3'],
  ]) {
    const { status, stderr } = await gridgames(['serve', '--port', port, '--data', data]);
    expect([status, stderr]).toEqual([1, expect.stringMatching(new RegExp(`^gridgames: ${reason}.*\n$`))]);
  }
  expect((await enter(serve.url, 'Still here')).name).toBe('Still here');
});

test.each([
  [['--port', 'x']],
  [['--port', '70000']],
  [['--host', '']],
  [['--time-zone', 'Berlin']],
  [['--allowance', '0']],
  [['--public-url', 'games.example.org']],
  [['--trust-proxy', 'caddy']],
  [['--trust-proxy', '']],
  [['--backups', 'b', '--dynamodb-endpoint', 'http://127.0.0.1:1']],
  [['--nope']],
  [['extra']],
  [['--dynamodb-endpoint', 'localhost']],
])('%j is wrong usage', async (args) =>
  expect(await gridgames(['serve', ...args], { cwd: scratch })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--help'),
  }),
);
