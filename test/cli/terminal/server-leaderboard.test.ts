import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { serverLeaderboard } from '../../../cli/terminal/server-leaderboard';
import { Client } from '../../../shared/api/client';
import { folderWith, runCommand } from '../../support/run';
import { startServe } from '../../support/serve';

let serve;
beforeAll(async () => {
  serve = await startServe();
});
afterAll(() => serve.stop());

async function entriesOf(spec) {
  const client = new Client(serve.url);
  const { entries } = await client.getLeaderboard((await client.createPuzzle(spec)).puzzle.id);
  return entries.map(({ name, score }) => [name, score]);
}

test('Jewels reads the same as a local game, and is ranked on the server alone', async () => {
  const [remote, local] = [folderWith(), folderWith()];
  for (const input of ['6 9\n7 3\n0 3\n99 0\n5 8\nE\nZoë', '7 3\nE\nMary Jo']) {
    const played = await runCommand(['jewels', '--server', serve.url], input, remote);
    expect(played).toEqual(await runCommand(['jewels'], input, local));
  }
  expect(await entriesOf({ kind: 'jewels' })).toEqual([
    ['Zoë', 85],
    ['Mary Jo', 45],
  ]);
  expect(readdirSync(remote)).toEqual([]);
});

test.each([
  ['y\n2\nw\nq\nw\n', 2, 1],
  ['y\n0\n', 0, 0],
])('P*G with %j then asks for a name', async (input, moveLimit, score) => {
  const { stdout } = await runCommand(['pg', '--server', `${serve.url}/index.html#/pg`], `${input}Ann`);
  expect(stdout).toBe(`${(await runCommand(['pg'], input)).stdout}\nEnter name: Ann\nYour rank is 1/1\n`);
  expect(await entriesOf({ kind: 'pg', moveLimit })).toEqual([['Ann', score]]);
});

test("a grid over the server's limit is refused by name", async () => {
  const folder = folderWith({ 'gameGrid.txt': 'S'.repeat(101) });
  const { stderr } = await runCommand(['jewels', '--server', serve.url], '', folder);
  expect(stderr).toBe('gridgames: gameGrid.txt, line 1, column 101: a board has at most 100 columns\n');
});

test('a server that hangs up at once gets a plain message, not a silent end', async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const result = await runCommand(['jewels', '--server', url], '', folderWith({ 'gameGrid.txt': 'SSS' }));
  server.close();
  const failure = `gridgames: Cannot reach ${url}/api/v1.`;
  expect(result).toMatchObject({
    status: 1,
    stderr: `${failure} Trying again…\n${failure} The game was not started\n`,
  });
});

describe('through a faulty connection', () => {
  const spec = { kind: 'jewels', board: ['SSSSSS'] };
  const start = (fetch, warn = () => {}) => serverLeaderboard(serve.url, spec, warn, { fetch, backoffMs: 1 });
  const game = { id: 'a', version: 0, score: 0 };
  const replying =
    (body, status = 200) =>
    async () =>
      Response.json(body, { status });

  test('a game that loses each reply once counts each move and the entry once', async () => {
    let requests = 0;
    const warn = jest.fn();
    const save = await start(async (...request) => {
      const reply = await fetch(...request);
      if (requests++ % 2 === 0) throw new Error('lost');
      return reply;
    }, warn);
    const moves = [0, 3].map((col) => ({ row: 0, col }));
    expect(await save({ name: 'Ann', score: 90 }, moves)).toBe('Your rank is 1/1');
    expect(await entriesOf(spec)).toEqual([['Ann', 90]]);
    expect(warn).toHaveBeenCalledTimes(3);
  });

  test('an unreachable server gets a plain message', async () => {
    await expect(start(() => Promise.reject(new Error('refused')))).rejects.toMatchObject({
      name: 'CommandError',
      message: `Cannot reach ${serve.url.replace(/\/$/, '')}/api/v1. The game was not started`,
    });
  });

  test('a finish that is never confirmed repeats the name and score', async () => {
    const save = await start((url, init) => (url.endsWith('/finish') ? Promise.reject(new Error()) : fetch(url, init)));
    await expect(save({ name: 'Bo', score: 0 }, [])).rejects.toThrow('did not confirm the entry for Bo with 0 points');
  });

  test.each([[{}], [[]], ['ok'], [{ game: null }]])('the reply %j is not taken for a game', async (body) => {
    await expect(start(replying(body))).rejects.toThrow('not as gridgames does');
  });

  test('a server that scores differently makes no entry', async () => {
    const save = await start(replying({ game, token: 't' }));
    await expect(save({ name: 'Bo', score: 45 }, [{ row: 0, col: 0 }])).rejects.toThrow(
      /scores this game differently.*Bo with 45/,
    );
  });

  test("the server's words cannot control the terminal", async () => {
    const warn = jest.fn();
    await expect(start(replying({ code: 'unavailable', detail: '\x1b[2J' }, 503), warn)).rejects.toThrow(
      /^U\+001B\[2J/,
    );
    expect(warn.mock.calls).toEqual([['U+001B[2J. Trying again…']]);
    const save = await start(replying({ game, token: 't', standing: { message: 'a\r\x9b' } }));
    expect(await save({ name: 'Bo', score: 0 }, [])).toBe('aU+000DU+009B');
  });
});
