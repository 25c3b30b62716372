import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openDataFolder } from '../../cli/database/data-folder';
import { Client } from '../../shared/api/client';
import { ladder, startApi } from '../support/api';
import { gridgames } from '../support/run';
import { startServe } from '../support/serve';

const cwd = mkdtempSync(join(tmpdir(), 'gridgames-'));
let api;
beforeAll(async () => {
  api = await startApi();
});
afterAll(async () => {
  await api.stop();
  rmSync(cwd, { recursive: true });
});

/** As on a deployed table: the SDK finds its credentials, and here its endpoint too, in the environment. */
const admin = (...args) =>
  gridgames(['admin', '--table', api.tableName, ...args], { cwd, env: { AWS_ENDPOINT_URL: api.endpoint } });

describe('export', () => {
  let games;
  let id;
  beforeAll(async () => {
    const puzzle = ladder();
    games = [];
    for (const [name, triples] of [
      ['=SUM(A1)', 1],
      ['Zoë "Z", 2', 2],
      ['a;@b', 1],
    ])
      games.push(await api.enter(puzzle, name, triples));
    id = games[0].puzzleId;
  });

  test('as leaderboard.txt is in the order played', async () => {
    expect(await admin('export', id)).toEqual({
      status: 0,
      stdout: '=SUM(A1) 45\nZoë "Z", 2 90\na;@b 45\n',
      stderr: '',
    });
  });

  test("as JSON is the API's entries", async () => {
    expect(JSON.parse((await admin('export', id, '--format', 'json')).stdout)).toEqual(
      (await api.leaderboard(id)).entries,
    );
  });

  test('as CSV keeps every name text, and overwrites no file', async () => {
    expect((await admin('export', id, '--output', 'scores.csv')).stdout).toBe('Wrote 3 entries to scores.csv\n');
    expect(await admin('export', 'pg', '--output', 'scores.csv')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('exists'),
    });
    expect(
      readFileSync(join(cwd, 'scores.csv'), 'utf8')
        .replace(/,\w{20},2026[^\r]+/g, '')
        .split('\r\n'),
    ).toEqual([
      '\ufeffrank,name,score,gameId,finishedAt',
      '1,"Zoë ""Z"", 2",90',
      `2,"'=SUM(A1)",45`,
      `2,"a;'@b",45`,
      '',
    ]);
  });

  test('finds its puzzle in the list', async () => {
    expect((await admin('puzzles')).stdout).toMatch(new RegExp(`^${id} +3 +jewels +SSS`, 'm'));
  });
});

test('rename and remove leave the ranks exact, and a removed game cannot come back', async () => {
  const puzzle = ladder();
  const [top, second, third] = [
    await api.enter(puzzle, 'Top', 3),
    await api.enter(puzzle, 'Rude', 2),
    await api.enter(puzzle, 'Cy', 1),
  ];
  expect((await admin('rename', second.id, ' Kind ')).stdout).toBe('Renamed to Kind\n');
  expect((await admin('remove', top.id)).stdout).toBe(`Removed Top (135) from puzzle ${top.puzzleId}\n`);
  expect((await top.finish('Back')).body.standing).toBeNull();
  expect((await admin('recount', top.puzzleId)).stdout).toBe('Checked 2 entries. Counts mended: 0\n');
  expect((await third.finish('Cy')).body.standing.message).toBe(
    'Your rank is 2/2, your score is 45 points lower than Kind',
  );
  expect(await api.leaderboard(top.puzzleId)).toMatchObject({
    total: 2,
    entries: [{ rank: 1, name: 'Kind' }, { rank: 2 }],
  });
  expect((await admin('remove', top.id)).status).toBe(1);
});

test('recount is safe while people finish', async () => {
  const puzzle = ladder();
  const { puzzleId } = await api.enter(puzzle, 'First', 0);
  let entries = 1;
  let recounted;
  const recounting = admin('recount').then((result) => {
    recounted = result;
  });
  const play = async () => {
    while (!recounted && entries < 300) await api.enter(puzzle, 'Player', entries++ % 2);
  };
  await Promise.all([recounting, play(), play(), play()]);
  expect(recounted.status).toBe(0);
  expect((await api.leaderboard(puzzleId)).total).toBe(entries);
});

test('local data can be worked on while it is served, and afterwards', async () => {
  const serve = await startServe({ data: join(cwd, '.gridgames') });
  const client = new Client(serve.url);
  const { game, token } = await client.createGame({ kind: 'jewels' });
  await client.finish({ id: game.id, token }, 'Ann');
  const renamed = await gridgames(['admin', 'rename', game.id, 'Bo'], { cwd });
  const { entries } = await client.getLeaderboard(game.puzzleId);
  await serve.stop();
  expect([renamed.status, entries[0].name]).toEqual([0, 'Bo']);
  expect(await gridgames(['admin', 'export', 'jewels'], { cwd })).toEqual({ status: 0, stdout: 'Bo 0\n', stderr: '' });
});

test.each([
  [[], 2, 'Name a tool'],
  [['rename', 'ab'], 2, 'rename GAME NAME'],
  [['export', 'pg', '--format', 'xml'], 2, 'txt, json, csv'],
  [['puzzles', '--data', 'x'], 2, '--data cannot'],
  [['export', 'pg', '--output', 'a.xlsx'], 2, 'txt, json, csv'],
  [['puzzles', '--output', 'a.txt'], 2, 'go with export'],
  [['export', 'abc'], 1, "no puzzle 'abc'"],
  [['rename', 'ab', 'Ann'], 1, 'No leaderboard has'],
  [['rename', 'ab', ''], 1, '1 to 32'],
  [['puzzles', '--table', 'missing'], 1, 'Cannot use the table missing'],
])('%j exits with %i and a plain reason', async (args, status, reason) => {
  const result = await admin(...args);
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(reason) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test("the user's own AWS settings do not get in the way of local data", async () => {
  const env = { AWS_USE_FIPS_ENDPOINT: 'true', AWS_USE_DUALSTACK_ENDPOINT: 'true' };
  const args = ['admin', 'export', 'pg', '--table', api.tableName, '--dynamodb-endpoint', api.endpoint];
  expect(await gridgames(args, { env })).toMatchObject({ status: 0, stderr: '' });
});

test('a command works beside another that holds the folder', async () => {
  const { close } = await openDataFolder(join(cwd, 'held'));
  const result = await gridgames(['admin', 'puzzles', '--data', 'held'], { cwd }).finally(close);
  expect(result).toMatchObject({ status: 0, stderr: '' });
});

test('a folder without data is not made into one', async () => {
  expect((await gridgames(['admin', 'puzzles', '--data', 'typo'], { cwd })).stderr).toContain('no local data in typo');
});
