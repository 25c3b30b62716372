import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { canTellApart, estimate } from '../../../cli/teaching/arena/statistics';
import { Client } from '../../../shared/api/client';
import { folderWith, runCommand } from '../../support/run';
import { startServe } from '../../support/serve';

/** On a board of squares alone, every triple earns 45, and par is 135. */
const SQUARES = ['arena', 'jewels', '--rows', '3', '--cols', '3', '--jewels', 'S', '--boards', '2', '--time', '50'];

async function play(script, flags = SQUARES) {
  const { status, stdout } = await runCommand([...flags, '--json', '--', 'bash', '-c', script]);
  expect(status).toBe(0);
  return JSON.parse(stdout);
}

test('a bot reads the heading and the rows, and the JSON holds its games', async () => {
  const game = { score: 45, moves: [{ row: 2, col: 0 }], fault: null };
  const script = `[ "$(cat)" = $'3 3 0 50\\nSSS\\nSSS\\nSSS' ] && printf '\\r\\n 2 0 \\r\\n'`;
  expect(await play(script)).toEqual({
    boards: Array(2).fill({ board: ['SSS', 'SSS', 'SSS'], moveLimit: null, par: 135 }),
    bots: [{ name: expect.any(String), percent: expect.closeTo(33.33), games: [game, game] }],
  });
});

test('P*G takes words, up to the move limit', async () => {
  const flags = ['arena', 'pg', '--boards', '1', '--move-limit', '2', '--time', '50'];
  const { boards, bots } = await play('read -r _ _ limit _; [ $limit = 2 ] && printf "left\\nUP\\ndown\\n"', flags);
  expect(boards[0].moveLimit).toBe(2);
  expect(bots[0].games).toMatchObject([
    { moves: ['left', 'up'], fault: expect.stringMatching(/^Move 3 .*game is over/) },
  ]);
});

test.each([
  ['a refused move', 'echo 0 0; echo 2 0', /^Move 2 \(0 0\) was refused/],
  ['other text', 'echo thinking; echo 2 0', /^Move 2 \(thinking\) .* not a move.* to standard error/],
  ['a crash', 'echo "KeyError: 7" >&2; exit 1', /exit code 1\. KeyError: 7$/],
  ['a flood', 'yes', /printed over 1 MB/],
])('the moves before %s count, and the fault is named', async (_, script, fault) => {
  const { bots } = await play(`echo 2 0; ${script}`);
  expect(bots[0].games).toMatchObject(Array(2).fill({ score: 45, fault: expect.stringMatching(fault) }));
});

test('a bot that hangs keeps its whole lines', async () => {
  const { bots } = await play(`printf '2 0\\n2 0'; sleep 100`, [...SQUARES, '--boards', '1', '--time', '4']);
  expect(bots[0].games).toMatchObject([{ score: 45, fault: expect.stringContaining('still running after 4 seconds') }]);
});

test('the boards and pars follow from the seed, and more boards leave the first ones alone', async () => {
  const boardsOf = async (seed, count) => {
    const { stdout } = await runCommand([
      'arena',
      'jewels',
      '--rows',
      '5',
      '--cols',
      '6',
      '--seed',
      seed,
      '--boards',
      count,
      '--json',
    ]);
    return JSON.parse(stdout).boards;
  };
  const [two, three, other] = [await boardsOf('a', '2'), await boardsOf('a', '3'), await boardsOf('b', '2')];
  expect(three.slice(0, 2)).toEqual(two);
  expect(new Set([...three, ...other].map(({ board }) => board.join())).size).toBe(5);
});

test('a class gets a CSV, a table, and its games on the site', async () => {
  const cwd = folderWith();
  const scripts = { Ann: 'echo 2 0', Bo: 'echo 2 0; echo 2 0', Cy: 'echo 2 2; exit 3', Di: null };
  for (const [student, script] of Object.entries(scripts)) {
    mkdirSync(join(cwd, student));
    if (script) writeFileSync(join(cwd, student, 'bot'), `#!/bin/sh\n${script}`, { mode: 0o755 });
  }
  const server = await startServe();
  try {
    const args = [...SQUARES, '--no-sandbox', '--each', '.', '--server', server.url, '--', '{}/bot'];
    const { status, stdout, stderr } = await runCommand(args, '', cwd);
    expect([status, ...parse(stdout, { bom: true })]).toEqual([
      0,
      ['student', 'percent', 'low', 'high', 'rank', 'not told apart from', 'faults', 'first fault'],
      ['Bo', '66.7', '66.7', '66.7', '1', '', '0', ''],
      ['Ann', '33.3', '33.3', '33.3', '2', 'Cy', '0', ''],
      ['Cy', '33.3', '33.3', '33.3', '2', '', '2', 'Board 1: The program ended with exit code 3.'],
      ['Di', '0', '0', '0', '4', '', '2', expect.stringContaining('there is no such program')],
    ]);
    expect(stderr).toMatch(/100\.0 +par\n.* greedy\n +66\.7 +66\.7 to +66\.7 +0 +Bo\n/);
    expect(stderr).toContain('Ann and Cy cannot be told apart');

    const client = new Client(server.url);
    const [, puzzle] = /Board 1: .*\/#\/scores\/jewels\/puzzle\/(\w+)/.exec(stderr);
    const [, id] = new RegExp(`Bo, 90: ${server.url}/#/replay/([\\w-]+)/jewels/puzzle/${puzzle}`).exec(stderr);
    expect((await client.getGame(id)).game.score).toBe(90);
    // The two boards are the same, so they share a leaderboard.
    expect((await client.getLeaderboard(puzzle)).total).toBe(6);
  } finally {
    await server.stop();
  }
});

test("an interval is Student's, and two bots are compared board by board", () => {
  expect(estimate([1, 3])).toEqual({ mean: 2, margin: expect.closeTo(12.706) });
  // The standard error is 1.3229, and tables give 2.093 for 19 degrees of freedom.
  expect(estimate(Array.from({ length: 20 }, (_, index) => index)).margin).toBeCloseTo(2.093 * 1.3229);
  expect(canTellApart([11, 51, 92], [10, 50, 91])).toBe(true);
  expect(canTellApart([20, 45, 92], [10, 50, 91])).toBe(false);
  expect(canTellApart([100], [0])).toBe(false);
});

test.each([
  [['pg', '--jewels', 'S'], 2, '--jewels does not apply'],
  [['jewels', '--move-limit', '3'], 2, '--move-limit does not apply'],
  [['jewels', '--jewels', 'Q'], 2, 'jewels: '],
  [['pg', '--boards', '0'], 2, '--boards needs'],
  [['pg', '--time', 'soon'], 2, '--time needs'],
  [['pg', '--', './missing'], 1, 'there is no such program'],
])('%j is refused', async (args, status, cause) => {
  expect(await runCommand(['arena', ...args])).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
