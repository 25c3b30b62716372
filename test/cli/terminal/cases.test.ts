import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, runCommand } from '../../support/run';

const CASES = join(__dirname, '../cases');
const linesOf = (text) => text.split('\n').map((line) => line.trimEnd());

test.each(readdirSync(CASES))('%s', async (name) => {
  const folder = folderWith();
  cpSync(join(CASES, name), folder, { recursive: true });
  const read = (file) => (existsSync(join(folder, file)) ? readFileSync(join(folder, file)) : undefined);
  const { status, stdout, stderr } = await runCommand([name.split('-')[0]], read('input.txt'), folder);

  const patterns = read('expected-error.txt')?.toString().trim().split('\n');
  expect(status).toBe(patterns ? 1 : 0);
  expect(read('leaderboard.txt')).toEqual(read('expected-leaderboard.txt'));
  for (const pattern of patterns ?? ['^$']) expect(stderr).toMatch(new RegExp(pattern, 'i'));
  if (patterns) return;
  const expected = linesOf(read('expected.txt').toString());
  expect(linesOf(stdout)).toEqual(expected.map((line) => (line === '<any line>' ? expect.stringMatching(/\S/) : line)));
});
