/** Follows docs/extending.md to the letter in a copy of the source, then builds that and plays it. */
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '../../shared/api/client';
import { startClock } from '../support/clock';
import { runProgram } from '../support/run';
import { startServe } from '../support/serve';
import { launchChromium } from './chromium';
import { tabOn } from './visit';

const ROOT = join(__dirname, '../..');
const copy = mkdtempSync(join(tmpdir(), 'gridgames-'));

function followTheManual() {
  const manual = readFileSync(join(ROOT, 'docs/extending.md'), 'utf8');
  for (const [, path, code] of manual.matchAll(/^```tsx?\n\/\/ (\S+)\n(.*?)^```/gms)) {
    mkdirSync(dirname(join(copy, path)), { recursive: true });
    writeFileSync(join(copy, path), code);
  }
  for (const [, path, hunk] of manual.matchAll(/^--- (\S+)\n((?:[-+ ](?!-- ).*\n)+)/gm)) {
    const side = (dropped) => hunk.replace(new RegExp(`^[${dropped}].*\n`, 'gm'), '').replace(/^./gm, '');
    const source = readFileSync(join(copy, path), 'utf8');
    expect(source).toContain(side('+'));
    writeFileSync(join(copy, path), source.replace(side('+'), side('-')));
  }
}

const clock = startClock('2026-12-23T12:00:00Z');
let serve;
let browser;
beforeAll(async () => {
  for (const part of [
    'shared',
    'lambdas',
    'web',
    'cli',
    'infra',
    'scripts',
    'test',
    'jest.config.cjs',
    'package.json',
    'tsconfig.json',
    'cdk.json',
  ]) {
    cpSync(join(ROOT, part), join(copy, part), { recursive: true });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  followTheManual();
  for (const [tool, ...args] of [['tsc'], ['tsx', 'scripts/build.ts']]) {
    expect(await runProgram(join(ROOT, 'node_modules/.bin', tool), args, { cwd: copy })).toMatchObject({
      stdout: '',
      status: 0,
    });
  }
  serve = await startServe({ bin: join(copy, 'dist/gridgames.js'), env: clock.env });
  browser = await launchChromium();
}, 240_000);

afterAll(async () => {
  await browser?.close();
  await serve?.stop();
  clock.stop();
  rmSync(copy, { recursive: true });
});

async function open(hash) {
  const page = await browser.newPage();
  await page.goto(`${serve.url}/${hash}`);
  return tabOn(page);
}

test('Coins is played and ranked on the page', async () => {
  const tab = await open('#/coins/classic');
  for (const col of [0, 1, 2]) await tab.cell(0, col).click();
  await tab.sign('Ann');
  await tab.sees('Your rank is 1/1');
  await tab.sees('You scored 13');
});

test('today’s Coins challenge is found from home, played to its target and handed in', async () => {
  const tab = await open('#/');
  await tab.page.locator('a[href*="challenge/coins"]').first().click();
  const { challenges } = await new Client(serve.url).call('getChallenges', {});
  const { board, moveLimit, target } = challenges.find(({ kind }) => kind === 'coins');
  const { coins } = require(join(copy, 'shared/kinds/coins/kind'));
  const taken = [0, 0, 0];
  for (const move of coins.solve(board, moveLimit).moves) {
    const row = ['top', 'middle', 'bottom'].indexOf(move);
    await tab.cell(row, taken[row]++).click();
  }
  await tab.counters(target, 0);
  await tab.button('Hand in').click();
  await tab.page.getByLabel('Your name').fill('Ann');
  await tab.press('Enter');
  await tab.page.locator('.verdict-card', { hasText: '100' }).waitFor();
});

test('Coins has training, with a coach', async () => {
  const tab = await open('#/train/coins');
  for (const step of ['.spotlight', '.marked']) {
    await tab.button('Hint').press('Enter');
    await tab.page.locator(step).waitFor();
  }
  await tab.page.locator('.marked').click();
  await tab.sees(/One coin: \+\d/);
});

test('Coins passes the tests that hold for every kind', async () => {
  const args = [
    '-i',
    '--selectProjects=unit',
    '--json',
    '-t',
    'coins',
    '--testPathPatterns=laws|grading|shared/training|coach',
  ];
  const { stdout, status } = await runProgram(join(ROOT, 'node_modules/.bin/jest'), args, { cwd: copy });
  const results = JSON.parse(stdout).testResults.flatMap(({ assertionResults }) => assertionResults);
  expect(results.filter((result) => result.status === 'failed')).toEqual([]);
  expect(results.filter((result) => result.status === 'passed').map(({ fullName }) => fullName)).toEqual(
    expect.arrayContaining([
      'coins undo inverts a move',
      'the challenge of coins on 2026-12-27 meets its grade',
      'training in coins level 2 takes a look at two moves (seed a)',
      'the coach of coins gives hints that keep the target in reach and arrive there, each within its area',
    ]),
  );
  expect(status).toBe(0);
}, 240_000);

test('the ruby is drawn, explained and taken on the page', async () => {
  const tab = await open('#/jewels/seed/a?jewels=R&rows=1&cols=3');
  await tab.cell(0, 0).click();
  await tab.counters(150, 1);
  expect(await tab.page.locator('.guide').textContent()).toContain('two rubies below it');
});
