import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withProgress } from '../../cli/commands/solve';
import { jewelsKind } from '../../shared/kinds/jewels/kind';
import { gridgames } from '../support/run';

const cwd = mkdtempSync(join(tmpdir(), 'gridgames-solve-'));
afterAll(() => rmSync(cwd, { recursive: true }));

const solve = (...args) => gridgames(['solve', ...args], { cwd });
const read = (name) => readFileSync(join(cwd, name), 'utf8');

writeFileSync(join(cwd, 'pg.txt'), 'PPGG\n*XXO\nGOPP\nKJHG\n');
writeFileSync(join(cwd, 'small.txt'), 'Game grid:\r\nt . .\r\nt . .\r\nt . .\r\ns s w\r\n');
writeFileSync(join(cwd, 'large.txt'), '*GGGGG\nGGGGGG\nGGGGGG\nGGGGGG\nGGGGGG\nGGGGGG\n');
writeFileSync(join(cwd, 'still.txt'), 'D S T\n');
writeFileSync(join(cwd, 'ragged.txt'), 'D S T\nD S\n');

test('it prints a P*G line as a table', async () => {
  expect(await solve('pg', 'pg.txt', '--moves', '3')).toEqual({
    status: 0,
    stderr: '',
    stdout: `Move  Play       Points  Total
   1  W (up)          1      1
   2  S (right)       1      2
   3  S (right)       5      7

7 points in 3 moves. That is the highest score possible with a limit of 3 moves.
`,
  });
});

test('it prints a Jewels line, and says whether it is proven', async () => {
  const { stdout } = await solve('jewels', 'small.txt');
  expect(stdout).toMatch(/^ {3}1 {2}0 0 \(T\) +45 +45$/m);
  expect(stdout).toMatch(/\n85 points in 2 moves\. That is the highest score possible\.\n$/);
  expect((await solve('jewels', 'still.txt')).stdout).toBe(
    '0 points in 0 moves. That is the highest score possible.\n',
  );
  expect((await solve('jewels', '--time-ms', '20')).stdout).toMatch(
    /best line found\. No line scores more than \d+\.\n$/,
  );
});

test('--json prints the solution alone, for the classic board by default', async () => {
  const jewels = jewelsKind();
  const { stdout, stderr } = await solve('jewels', '--work', '20000', '--json');
  expect([JSON.parse(stdout), stderr]).toEqual([jewels.solve(jewels.classic, null, { work: 20_000 }), '']);
  expect(JSON.parse((await solve('pg', '--json')).stdout)).toMatchObject({ score: 12, optimal: true, upperBound: 12 });
});

test.each([
  [[], 2, 'Name a kind: pg or jewels'],
  [['chess'], 2, "Unknown kind 'chess'"],
  [['jewels', '--moves', '3'], 2, '--moves does not apply to jewels'],
  [['pg', '--moves', '1001'], 2, '--moves needs a whole number from 0 to 1000'],
  [['pg', 'large.txt', '--moves', '17'], 2, '--moves needs a whole number from 0 to 16'],
  [['pg', 'large.txt', '--commands', 'line.txt'], 2, '--commands needs a board of 4 × 4'],
  [['jewels', '--time-ms', '1s'], 2, '--time-ms needs a whole number'],
  [['jewels', '--work', '1e6'], 2, '--work needs a whole number'],
  [['jewels', 'small.txt', 'more.txt'], 2, "Unexpected argument 'more.txt'"],
  [['jewels', 'small.txt', '--commands', './small.txt'], 2, 'names the board file'],
  [['jewels', 'missing.txt'], 1, 'Cannot read missing.txt'],
  [['jewels', 'ragged.txt'], 1, 'ragged.txt, line 2'],
])('it refuses %j', async (args, status, message) => {
  expect(await solve(...args)).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) });
});

test('a P*G board past 4 × 4 is solved up to its largest limit', async () => {
  const { stdout } = await solve('pg', 'large.txt', '--moves', '16', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ score: 16 * 5, optimal: true });
});

test('the line is still printed when the command file cannot be written', async () => {
  const { status, stdout, stderr } = await solve('pg', '--commands', 'nowhere/line.txt');
  expect([status, stdout.includes('12 points')]).toEqual([1, true]);
  expect(stderr).toBe('gridgames: Cannot write nowhere/line.txt: there is no such file or folder\n');
});

test('progress shows on a terminal once a search is long, and is wiped at the end', () => {
  const shown = (isTTY, times) => {
    const written = [];
    const clock = [0, ...times];
    const search = (report) => times.forEach((_, at) => void report(100 * at));
    withProgress({ isTTY, write: (text) => written.push(text) }, search, () => clock.shift());
    return written;
  };
  expect(shown(true, [500, 2000, 2010, 2500])).toEqual([
    '\r\x1b[KSearching for 2.0 s, best so far 100',
    '\r\x1b[KSearching for 2.5 s, best so far 300',
    '\r\x1b[K',
  ]);
  expect(shown(true, [500, 1000])).toEqual([]);
  expect(shown(false, [2000])).toEqual([]);
});

test.each([
  [[], 12],
  [['pg.txt', '--moves', '1000'], 24],
  [['pg.txt', '--moves', '3'], 7],
])('gridgames pg replays the command file of %j', async (args, score) => {
  expect(JSON.parse((await solve('pg', ...args, '--json', '--commands', 'line.txt')).stdout).score).toBe(score);
  const { status, stdout } = await gridgames(['pg'], { cwd, input: read('line.txt') });
  expect(status).toBe(0);
  expect(stdout).toContain(`Your total score is ${score}.\n\nThank you`);
});

test('gridgames pg replays a line with no moves', async () => {
  await solve('pg', '--moves', '1', '--commands', 'line.txt');
  expect(await gridgames(['pg'], { cwd, input: read('line.txt') })).toMatchObject({ status: 0, stderr: '' });
});

test.each([[[]], [['small.txt']], [['still.txt']]])('gridgames jewels replays the command file of %j', async (file) => {
  const { stdout } = await solve('jewels', ...file, '--work', '20000', '--json', '--commands', 'line.txt');
  const grid = file.flatMap((name) => ['--grid', name]);
  const game = await gridgames(['jewels', ...grid], { cwd, input: read('line.txt') });
  expect(game.status).toBe(0);
  expect(game.stdout).not.toMatch(/No match|valid coordinate/);
  expect(read('leaderboard.txt').trim().split('\n').at(-1)).toBe(`Solver ${JSON.parse(stdout).score}`);
});
