/** Solutions in C and Java, correct and with planted mistakes, through `gridgames check` on its built-in cases. */
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { folderWith, runCommand } from '../support/run';
import { JEWELS_MISTAKES, PG_MISTAKES } from './mistakes';

jest.setTimeout(300_000);

const NUMBER = /^jewels-\d+-/;
/** Java starts once for each case, and that is most of the time of these tests. */
const QUICK_START = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', '-XX:-UsePerfData'];
const sourceOf = (file) => readFileSync(join(__dirname, 'solutions', file), 'utf8');

function changed(file, right, wrong) {
  const pieces = sourceOf(file).split(right);
  expect(pieces).toHaveLength(2);
  return pieces.join(wrong);
}

async function check(file, source, flags = []) {
  const { name, ext } = parse(file);
  const cwd = folderWith({ [file]: source });
  if (ext === '.c') execFileSync('cc', ['-o', 'game', file], { cwd });
  else execFileSync('javac', ['-XDstringConcat=inline', file], { cwd });
  const command = ext === '.c' ? ['./game'] : ['java', ...QUICK_START, '-cp', '.', name];
  // A busy machine must not pass for a mistake that was caught.
  const args = ['check', name.toLowerCase(), '--json', '--timeout', '60', ...flags, '--', ...command];
  const { status, stdout } = await runCommand(args, '', cwd);
  const marks = JSON.parse(stdout);
  return { status, ...marks, failed: marks.cases.filter(({ passed }) => !passed) };
}

test.each(['jewels.c', 'Jewels.java', 'pg.c', 'Pg.java'])('the correct %s passes', async (file) => {
  expect(await check(file, sourceOf(file))).toMatchObject({ status: 0, failed: [] });
});

test('a solution that refuses the open triples fails just those cases, once they are asked for', async () => {
  const cases = folderWith();
  await runCommand(['cases', 'jewels', '--out', cases, '--seed', 'another', '--open-rules']);
  const { failed } = await check('Jewels.java', sourceOf('Jewels.java'), ['--cases', cases]);
  expect(failed.map(({ name }) => name.replace(NUMBER, ''))).toEqual([
    'wildcard-takes-maths-symbols',
    'wildcard-takes-a-jewel-and-then-a-wildcard',
    'wildcard-takes-a-pair-outside-its-own-directions',
  ]);
});

describe.each(Object.entries(JEWELS_MISTAKES))('%s is caught when', (file, mistakes) => {
  // The built-in set, as folders: one case for each mistake is far quicker than all of them.
  const cases = folderWith();
  beforeAll(() => runCommand(['cases', 'jewels', '--out', cases]));

  test.each(mistakes)('%s, by %s', async (_, rule, right, wrong) => {
    const name = readdirSync(cases).find((folder) => folder.replace(NUMBER, '') === rule);
    const { status, failed } = await check(file, changed(file, right, wrong), ['--cases', join(cases, name)]);
    expect([status, failed]).toMatchObject([1, [{ name }]]);
  });
});

test.each(PG_MISTAKES)('pg.c is caught when %s', async (mistake, right, wrong) => {
  const { status, failed, bonus } = await check('pg.c', changed('pg.c', right, wrong));
  expect(status).toBe(1);
  if (mistake.startsWith('the bonus')) expect([failed, bonus.wrong > 0]).toEqual([[], true]);
  else expect(failed).not.toEqual([]);
});

test('a triangle that tries down first passes, since no output can show it', async () => {
  const source = changed('jewels.c', `'T': return "28"`, `'T': return "82"`);
  expect((await check('jewels.c', source)).status).toBe(0);
});
