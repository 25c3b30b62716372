import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'csv-parse/sync';
import { folderWith, gridgames, runCommand, startProgram } from '../../support/run';
import { BIN } from '../../support/serve';

const CASES = join(__dirname, '../cases');
const JEWELS = join(CASES, 'jewels-classic');
const PG = join(CASES, 'pg-classic');
/** Shell scripts that get a case right. */
const RIGHT_JEWELS = `cat '${JEWELS}/expected.txt'; cat '${JEWELS}/expected-leaderboard.txt' > leaderboard.txt`;
const RIGHT_PG = `cat '${PG}/expected.txt'`;

function check(testCase, script, flags = []) {
  const kind = testCase === PG ? 'pg' : 'jewels';
  const cwd = folderWith({ 'game.sh': script });
  return runCommand(
    ['check', kind, '--cases', testCase, '--timeout', '50', ...flags, '--', 'bash', 'game.sh'],
    '',
    cwd,
  );
}

/** An ended process may stay listed until its new parent collects it. */
function isRunning(pid) {
  if (process.platform === 'linux') {
    return existsSync(`/proc/${pid}`) && !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  }
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

test('a program finds the input and the files of its case, and no answers', async () => {
  const seen = join(folderWith(), 'seen');
  const result = await check(JEWELS, `{ ls; head -n 1; } > '${seen}'; ${RIGHT_JEWELS}`);
  expect(result).toMatchObject({ status: 0, stdout: 'Passed 1 of 1 case. Mark: 100 of 100.\n', stderr: '' });
  expect(readFileSync(seen, 'utf8')).toBe('gameGrid.txt\ninput.txt\nleaderboard.txt\n7 3\n');
});

test('a failure names the rule and the move, and shows both boards', async () => {
  const testCase = join(folderWith(), 'pg-prize');
  cpSync(PG, testCase, { recursive: true });
  writeFileSync(join(testCase, 'rule.txt'), 'A prize turns into I.\n');
  const script = `${RIGHT_PG} | sed '/RTF\\*/{n;s/PKVI/PKVP/;}'`;
  const { status, stdout } = await runCommand(['check', 'pg', '--cases', testCase, '--', 'bash', '-c', script]);
  expect(status).toBe(1);
  expect(stdout).toBe(`FAIL pg-prize
  Rule: A prize turns into I.
  The board after move 2 (W) is wrong:
    Before    Expected    Your program
    ABGG      ABGG        ABGG
    RTFP      RTF*        RTF*
    PKV*      PKVI        PKVP
    GVJI      GVJI        GVJI
  The case:
    input.txt
    Yes
    2
    W
    W

Passed 0 of 1 case. Mark: 0 of 100. The optional bonus is right in 1 of 1.
`);
});

test.each([
  ['a leaderboard that is not saved', `cat '${JEWELS}/expected.txt'`, 'The saved leaderboard.txt is wrong'],
  ['a leaderboard that is gone', `${RIGHT_JEWELS}; rm leaderboard.txt`, '(no such file'],
  [
    'a pipe in place of the leaderboard',
    `${RIGHT_JEWELS}; rm leaderboard.txt; mkfifo leaderboard.txt`,
    '(no such file',
  ],
  [
    'an exit code before the end',
    `head -n 20 '${JEWELS}/expected.txt'; printf 'bad \\a index' >&2; exit 3`,
    /exit code 3.*bad U\+0007 index/s,
  ],
  ['a crash', 'kill -SEGV $$', 'crashed (SIGSEGV)'],
  ['a flood', 'yes', 'printed over 1 MB'],
  ['a flood of errors', 'yes >&2', 'printed over 1 MB'],
])('%s fails the case', async (_, script, cause) => {
  const { status, stdout } = await check(JEWELS, script);
  expect(status).toBe(1);
  expect(stdout).toMatch(cause);
});

test.each([
  ['hangs', 'sleep 100 & echo $! > PID; trap "" TERM; wait', 1, 'still running after 2 seconds', ['--timeout', '2']],
  ['leaves a child', 'sleep 100 & echo $! > PID', 0, 'Passed 1', []],
  ['leaves a silent child', 'sleep 100 &> /dev/null & echo $! > PID', 0, 'Passed 1', []],
])('all of a program that %s is ended', async (_, script, exitCode, cause, flags) => {
  const pidFile = join(folderWith(), 'pid');
  const { status, stdout } = await check(PG, `${RIGHT_PG}; ${script.replace('PID', `'${pidFile}'`)}`, flags);
  expect([status, stdout]).toEqual([exitCode, expect.stringContaining(cause)]);
  expect(isRunning(Number(readFileSync(pidFile, 'utf8')))).toBe(false);
});

test('--exact counts wording, but not line ends or trailing blanks', async () => {
  const reworded = `${RIGHT_PG} | sed s/weird/odd/`;
  expect((await check(PG, reworded)).status).toBe(0);
  expect((await check(PG, reworded, ['--exact'])).stdout).toContain('Line 1 of the output is wrong');
  expect((await check(PG, `${RIGHT_PG} | sed $'s/$/ \\r/'`, ['--exact'])).status).toBe(0);
});

test('a bonus may be left out, and a wrong one costs no case but is reported', async () => {
  const leftOut = await check(PG, `${RIGHT_PG} | grep -v maximum`);
  expect(leftOut).toMatchObject({ status: 0, stdout: expect.stringContaining('bonus is left out') });
  const { status, stdout } = await check(PG, `${RIGHT_PG} | sed 's/moves is 1/moves is 2/'`, ['--json']);
  expect([status, JSON.parse(stdout)]).toMatchObject([1, { passed: 1, total: 1, bonus: { right: 0, wrong: 1 } }]);
});

test("the project's own cases pass, and those that expect an error are left out aloud", async () => {
  const args = ['check', 'jewels', '--cases', CASES, '--timeout', '50', '--', process.execPath, BIN, 'jewels'];
  const { status, stderr } = await runCommand(args);
  expect([status, stderr]).toEqual([0, expect.stringContaining('jewels-ragged-grid has no expected.txt')]);
});

test('a broken link among the cases is named and left out', async () => {
  const cases = folderWith();
  symlinkSync(PG, join(cases, 'pg-linked'));
  symlinkSync('nowhere', join(cases, 'pg-gone'));
  expect(await runCommand(['check', 'pg', '--cases', cases, '--', 'bash', '-c', RIGHT_PG])).toMatchObject({
    status: 0,
    stderr: 'gridgames: pg-gone is a broken link, so it is left out\n',
  });
});

function classWith(scripts) {
  const cwd = folderWith();
  for (const [student, script] of Object.entries(scripts)) {
    mkdirSync(join(cwd, 'class', student), { recursive: true });
    if (script) writeFileSync(join(cwd, 'class', student, 'game'), `#!/usr/bin/env bash\n${script}`, { mode: 0o755 });
  }
  return cwd;
}

const EACH = ['check', 'pg', '--cases', PG, '--timeout', '50', '--no-sandbox', '--each', 'class', '--', './{}/game'];

test('--each stops before it marks anyone where there is no sandbox', async () => {
  const options = { cwd: classWith({ Ann: RIGHT_PG }), env: { PATH: folderWith() } };
  expect(
    await gridgames(
      EACH.filter((word) => word !== '--no-sandbox'),
      options,
    ),
  ).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('--no-sandbox') });
});

test.each([
  ['a compiler', [], /submission of Bo needs javac\. .*no such program/],
  ["the command's program", ['--', 'ruby', '{}/game.rb'], /Cannot start ruby/],
])('--each stops before it marks anyone where %s is missing', async (_, command, cause) => {
  const cwd = folderWith({ 'Ann.zip': 'damaged', 'Bo.java': 'class Bo { public static void main(String[] a) {} }' });
  const args = ['check', 'pg', '--cases', PG, '--no-sandbox', '--each', '.', ...command];
  const { status, stdout, stderr } = await gridgames(args, { cwd, env: { PATH: folderWith() } });
  expect([status, stdout, stderr]).toEqual([1, '', expect.stringMatching(cause)]);
  expect(stderr).not.toContain('1/');
});

test.each([
  [['Main'], 'Main.class\n'],
  [['-jar', 'game.jar'], ''],
  [['Game.java'], ''],
])("java %j finds the teacher's classes only if it runs them", async (args, classes) => {
  const seen = join(folderWith(), 'seen');
  const cwd = folderWith({ 'Main.class': '' });
  writeFileSync(join(cwd, 'java'), `#!/bin/sh\nls | grep class > '${seen}'`, { mode: 0o755 });
  await runCommand(['check', 'pg', '--cases', PG, '--timeout', '50', '--', './java', ...args], '', cwd);
  expect(readFileSync(seen, 'utf8')).toBe(classes);
});

test('--each gives a row for every student, whatever their names and programs', async () => {
  const cwd = classWith({
    'Zoe\u0308 $& Li, Jr': RIGHT_PG,
    '=1+1': 'yes',
    'Émile 10': `${RIGHT_PG} | grep -v maximum`,
    'Émile 9': null,
    '.git': null,
    __MACOSX: null,
  });
  writeFileSync(join(cwd, 'class', 'notes.pdf'), '');
  const look = expect.stringContaining('A person should look');
  const { status, stdout, stderr } = await runCommand(EACH, '', cwd);
  expect(parse(stdout, { bom: true })).toEqual([
    [
      'student',
      'passed',
      'cases',
      'percent',
      'bonus',
      'first failure',
      'failed cases',
      'other',
      'remarks',
      'mark',
      'review',
    ],
    ["'=1+1", '0', '1', '0', '0', expect.stringContaining('printed over 1 MB'), 'pg-classic', '0', '', '0', look],
    ['Émile 9', '0', '1', '0', '0', expect.stringContaining('there is no such program'), '', '0', '', '0', look],
    ['Émile 10', '1', '1', '100', '0', '', '', '100', '', '100', ''],
    ['Zoë $& Li, Jr', '1', '1', '100', '1', '', '', '100', '', '100', ''],
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining('3/4 Émile 10: Passed 1 of 1 case.')]);
  expect(stderr.match(/.* is no folder.*/g)).toEqual(['gridgames: notes.pdf is no folder or zip, so it is left out']);
});

test('Ctrl-C ends the program, clears its folder and keeps the students who were finished', async () => {
  const [pidFile, temporary] = [join(folderWith(), 'pid'), folderWith()];
  const cwd = classWith({
    a: RIGHT_PG,
    b: `echo $$ > '${pidFile}~'; mv '${pidFile}~' '${pidFile}'; sleep 100`,
    c: RIGHT_PG,
  });
  const { child, ended } = startProgram(process.execPath, [BIN, ...EACH], { cwd, env: { TMPDIR: temporary } });
  while (!existsSync(pidFile)) await sleep(20);
  child.kill('SIGINT');
  const { status, stdout, stderr } = await ended;
  expect([status, stderr]).toEqual([130, expect.stringContaining('interrupted')]);
  expect(parse(stdout, { bom: true }).map(([student]) => student)).toEqual(['student', 'a']);
  expect([isRunning(Number(readFileSync(pidFile, 'utf8'))), readdirSync(temporary)]).toEqual([false, []]);
});

test.each([
  [['pg', 'bash'], 2, 'after --'],
  [['pg'], 2, 'after --'],
  [['pg', '--each', '.', '--gradescope', 'results.json'], 2, 'is for one program'],
  [['pg', '--cases', PG, '--open-rules', '--', 'bash'], 2, 'give --open-rules to gridgames cases'],
  [['pg', '--each', join(PG, 'input.txt')], 1, 'is no zip'],
  [['--', 'bash'], 2, 'Name a kind'],
  [['pg', '--worksheet', 'grades.csv', '--', 'bash'], 2, 'goes with --each'],
  [['pg', '--weights', 'rank=5', '--', 'bash'], 2, 'Give any of moves=30'],
  [['pg', '--cases', PG, '--weights', 'other=0', '--', 'bash'], 2, 'no weight'],
  [['pg', '--timeout', '0', '--', 'bash'], 2, '--timeout needs'],
  [['pg', '--each', '.', '--', 'bash'], 2, 'put {} in the command'],
  [['pg', '--each', '.', '--cases', PG, '--', 'bash', '{}'], 1, 'needs a subfolder or a zip for each student'],
  [['pg', '--cases', 'nowhere', '--', 'bash'], 1, 'Cannot read nowhere'],
  [['pg', '--cases', JEWELS, '--', 'bash'], 1, 'holds no case for pg'],
  [['pg', '--cases', PG, '--', './missing'], 1, 'there is no such program'],
])('%j is refused', async (args, status, cause) => {
  expect(await runCommand(['check', ...args])).toMatchObject({
    status,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
