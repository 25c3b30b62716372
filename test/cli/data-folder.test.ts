import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openDataFolder } from '../../cli/database/data-folder';
import { changeSettings } from '../../lambdas/features/owner/settings';
import { Client } from '../../shared/api/client';
import { apiOn } from '../support/api';
import { folderWith, gridgames, startProgram } from '../support/run';
import { BIN, startServe } from '../support/serve';

const NAMES = ['Ann', 'Bo', 'Cy', 'Di', 'Ed'];
const WHOLE = { status: 0, stdout: NAMES.map((name) => `${name} 0\n`).join(''), stderr: '' };
const IN_USE = {
  status: 1,
  stdout: '',
  stderr: expect.stringMatching(/^gridgames: The data folder .* is in use.*\n$/),
};

let data;
beforeEach(async () => {
  data = mkdtempSync(join(tmpdir(), 'gridgames-'));
  const { database, close } = await openDataFolder(data);
  const api = apiOn(database);
  await changeSettings(api.context, {});
  for (const name of NAMES) await api.enter({ kind: 'pg' }, name, 0);
  await close();
});
afterEach(() => rmSync(data, { recursive: true }));

const admin = (...args) => gridgames(['admin', ...args, '--data', data]);

test('only its owner may read the table, also in a folder that existed before', async () => {
  const { close } = await openDataFolder(data);
  const modes = readdirSync(data).flatMap((name) =>
    name.endsWith('.json') ? [] : statSync(join(data, name)).mode & 0o777,
  );
  await close();
  expect(modes).toEqual(Array(4).fill(0o600));
});

test('the server listens on no other port than its own', async () => {
  const spy = `const net = require('net'), { listen } = net.Server.prototype;
    net.Server.prototype.listen = function (...args) { console.error('listens'); return listen.apply(this, args); };`;
  const serve = await startServe({
    data,
    env: { NODE_OPTIONS: `--require ${folderWith({ 'spy.cjs': spy })}/spy.cjs` },
  });
  expect(await admin('export', 'pg')).toEqual(WHOLE);
  await serve.stop();
  expect(serve.output().match(/listens/g)).toHaveLength(1);
});

test('conditional writes hold between two processes, since admin and the server each run their own', async () => {
  const serve = await startServe({ data });
  const { database, close } = await openDataFolder(data);
  const [here, there] = [apiOn(database), new Client(serve.url)];
  const enterThere = async () => {
    const { game, token } = await there.createGame({ kind: 'pg' });
    await there.finish({ id: game.id, token }, 'There');
  };
  const enterMany = async (enter) => {
    for (let n = 0; n < 10; n++) await Promise.all([enter(), enter(), enter()]);
  };
  await Promise.all([enterMany(enterThere), enterMany(() => here.enter({ kind: 'pg' }, 'Here', 0))]);
  const { total, entries } = await there.getLeaderboard((await there.createPuzzle({ kind: 'pg' })).puzzle.id, {
    limit: 100,
  });
  await close();
  await serve.stop();
  expect([total, entries.length]).toEqual([65, 65]);
});

describe('the lock', () => {
  test('commands that start together each work or say that the folder is in use', async () => {
    for (let round = 0; round < 4; round++) {
      const results = await Promise.all([admin('export', 'pg'), admin('export', 'pg'), admin('export', 'pg')]);
      for (const result of results) expect(result).toEqual(result.status === 0 ? WHOLE : IN_USE);
      expect(results).toContainEqual(WHOLE);
    }
    expect(await admin('export', 'pg')).toEqual(WHOLE);
  });

  test('of two servers that start together, one serves', async () => {
    const [served, refused] = (await Promise.allSettled([startServe({ data }), startServe({ data })])).sort((a, b) =>
      a.status.localeCompare(b.status),
    );
    await served.value.stop();
    expect(refused.reason.message).toMatch(/^serve ended: gridgames: The data folder .* is in use.*\n$/);
    expect(await admin('export', 'pg')).toEqual(WHOLE);
  });

  test('ends with a holder that is killed', async () => {
    await (await startServe({ data })).stop('SIGKILL');
    expect(await admin('export', 'pg')).toEqual({ ...WHOLE, stderr: expect.stringContaining('not closed cleanly') });
  });
});

test('a write that fails ends the server with one line, and all that was acknowledged is kept', async () => {
  const command = [process.execPath, BIN, 'serve', '--port', '0', '--data', data];
  const limited = startProgram('sh', ['-c', 'ulimit -f 2000 && exec "$@"', 'sh', ...command]);
  const [ready] = await once(limited.child.stdout, 'data');
  const client = new Client(/http:\S+/.exec(ready)[0], { attempts: 1 });
  const acknowledged = [];
  const play = async () => {
    for (;;) {
      const { game, token } = await client.createGame({ kind: 'jewels' });
      acknowledged.push((await client.finish({ id: game.id, token }, 'Player')).game);
    }
  };
  await Promise.allSettled([play(), play(), play(), play()]);
  expect(await limited.ended).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^gridgames: Cannot write to the data folder .*: file too large\..*\n$/),
  });

  const serve = await startServe({ data });
  const { total, entries } = await new Client(serve.url).getLeaderboard(acknowledged[0].puzzleId, { limit: 100 });
  await serve.stop();
  expect(entries.map(({ gameId }) => gameId)).toEqual(expect.arrayContaining(acknowledged.map(({ id }) => id)));
  expect(total).toBe(entries.length);
});

test('a clean stop with no room to write leaves a folder that opens whole, and can be backed up meanwhile', async () => {
  const large = await openDataFolder(data);
  for (let n = 0; n < 5; n++)
    await large.database.put({ pk: `large#${n}`, sk: 'large', text: 'x'.repeat(300_000) }, {});
  await large.close();
  // The log fits within this limit, but the table cannot grow to take it in.
  const limited = (...args) =>
    startProgram('sh', ['-c', 'ulimit -f 2000 && exec "$@"', 'sh', process.execPath, BIN, ...args, '--data', data]);
  const serve = limited('serve', '--port', '0');
  const client = new Client(/http:\S+/.exec((await once(serve.child.stdout, 'data'))[0])[0]);
  const { game, token } = await client.createGame({ kind: 'pg' });
  await client.finish({ id: game.id, token }, 'Flo');
  serve.child.kill();
  expect([(await serve.ended).status, readdirSync(data)]).toEqual([0, expect.arrayContaining(['table.sqlite-wal'])]);
  expect(await limited('admin', 'backup', '-').ended).toMatchObject({ status: 0, stderr: '' });
  expect((await admin('export', 'pg')).stdout).toBe(`${WHOLE.stdout}Flo 0\n`);
});
