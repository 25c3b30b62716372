import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { version } from '../../package.json';
import { gridgames } from '../support/run';

const commands = readdirSync(join(__dirname, '../../dist/commands')).map((file) => basename(file, '.js'));

test('the help lists just the commands that there are', async () => {
  const { status, stdout } = await gridgames(['--help']);
  expect([status, stdout.match(/(?<=^ {2})\w+/gm).sort()]).toEqual([0, commands]);
});

test.each(commands)('%s has --help', async (name) => {
  expect(await gridgames([name, '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`gridgames ${name}`),
  });
});

test('--help after -- belongs to the program that is checked', async () => {
  const { status, stdout } = await gridgames(['check', 'pg', '--', 'bash', '-c', 'exit $#', 'bash', '--help', '-h']);
  expect([status, stdout]).toEqual([1, expect.stringContaining('exit code 2')]);
});

test('--version prints the release', async () => {
  expect((await gridgames(['--version'])).stdout).toBe(`${version}\n`);
});

test.each([[[]], [['chess']], [['../gridgames']]])('%j is wrong usage', async (args) => {
  expect(await gridgames(args)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('Usage: gridgames'),
  });
});
