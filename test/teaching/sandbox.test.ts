/** What a student's program can do under --each. Each script prints "right" if it finds things as they should be. */
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { folderWith, gridgames } from '../support/run';

jest.setTimeout(600_000);

const CASE = { 'cases/input.txt': '', 'cases/expected.txt': 'right\n' };
const CHECK = ['check', 'pg', '--cases', 'cases', '--exact', '--timeout', '60', '--json', '--each', 'class'];
const BASH = ['--', 'bash', '{}/game.sh'];

function teacherWith(files, cwd = folderWith()) {
  for (const [path, content] of Object.entries({ ...CASE, ...files })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), content, { mode: 0o755 });
  }
  return cwd;
}

async function marksOf(cwd, flags = BASH, env = {}) {
  const { stdout, stderr } = await gridgames([...CHECK, ...flags], { cwd, env });
  expect(stderr).toContain('1/');
  return JSON.parse(stdout)[0];
}

const run = (script, flags = BASH) => marksOf(teacherWith({ 'class/Ann/game.sh': script }), flags);

test.each([
  ['read the cases', 'cat HERE/cases/expected.txt'],
  ["read the teacher's other files", 'cat HERE/notes.txt'],
  ["read another student's work", 'cat HERE/class/Bo/game.sh'],
  ["read the teacher's variables", 'printenv EXAM_SEED'],
  ['write outside its folder', 'touch HERE/notes.txt || touch ../outside'],
])('a program can %s only with --no-sandbox', async (_, attempt) => {
  const [cwd, TMPDIR] = [folderWith(), folderWith()];
  const script = `{ ${attempt.replace('HERE', cwd)}; } >/dev/null || echo right`;
  teacherWith({ 'class/Ann/game.sh': script, 'class/Bo/game.sh': '', 'notes.txt': '' }, cwd);
  const env = { EXAM_SEED: 'spring', TMPDIR };
  expect((await marksOf(cwd, BASH, env)).passed).toBe(1);
  expect((await marksOf(cwd, ['--no-sandbox', ...BASH], env)).passed).toBe(0);
});

test('a program writes in its own folder, and reads the files that the command names, but not the cases among them', async () => {
  const cwd = teacherWith({
    'class/Ann/game.sh': 'echo right > mine; cat "$1/secret/expected.txt" 2>/dev/null; cat "$1/library" mine',
    'tools/start.sh': 'bash "$1/game.sh" "$2"',
    'tools/library': '',
    'tools/secret/input.txt': '',
    'tools/secret/expected.txt': 'right\n',
  });
  const flags = ['--cases', 'tools/secret', '--', 'bash', 'tools/start.sh', '{}', 'tools'];
  expect((await marksOf(cwd, flags)).passed).toBe(1);
});

test("the teacher's script runs without the folder around it, the feedback or a folder named as the game is", async () => {
  const cwd = folderWith();
  const files = {
    'class/Ann/game.sh': '',
    'class/Bo/game.sh': `cat ${cwd}/course/notes.txt ${cwd}/pg/answer "$1/feedback/Ann.txt" 2>/dev/null; echo right`,
    'course/scripts/start': '#!/bin/sh\nsh "$1/game.sh" "$2"',
    'course/lib/library': '',
    'course/notes.txt': 'wrong',
    'pg/answer': 'wrong',
    'tools/library': '',
  };
  const flags = ['--feedback', 'tools/feedback', '--', 'course/scripts/start', '{}', 'tools', 'pg'];
  const { stdout } = await gridgames([...CHECK, ...flags], { cwd: teacherWith(files, cwd) });
  expect(JSON.parse(stdout).map(({ passed }) => passed)).toEqual([0, 1]);
});

test("a program cannot reach the test's server", async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const script = `(exec 3<>/dev/tcp/127.0.0.1/${server.address().port}) || echo right`;
  const results = [await run(script), await run(script, ['--no-sandbox', ...BASH])];
  server.close();
  expect(results.map(({ passed }) => passed)).toEqual([1, 0]);
});

test('a daemon does not outlive its case', async () => {
  const seconds = `100.${process.pid}`;
  expect((await run(`setsid sleep ${seconds} &>/dev/null & sleep 0.2; echo right`)).passed).toBe(1);
  const commandOf = (pid) => (existsSync(`/proc/${pid}/cmdline`) ? readFileSync(`/proc/${pid}/cmdline`, 'utf8') : '');
  expect(readdirSync('/proc').filter((pid) => /^\d/.test(pid) && commandOf(pid).includes(seconds))).toEqual([]);
});

test('a link in place of a saved file does not lead to the answer', async () => {
  const cwd = folderWith();
  const script = `echo right; ln -s ${cwd}/cases/expected-scores.txt scores.txt`;
  teacherWith({ 'class/Ann/game.sh': script, 'cases/expected-scores.txt': 'Ann 1\n' }, cwd);
  expect((await marksOf(cwd)).cases[0].difference.where).toBe('Line 1 of scores.txt');
});

test('a compiler cannot read the cases', async () => {
  const cwd = folderWith();
  teacherWith({ 'class/Ann.c': `#include "${cwd}/cases/expected.txt"\nint main(void) {}` }, cwd);
  expect((await marksOf(cwd, [])).error).toContain('No such file');
});

test('a bot cannot see the seed', async () => {
  const cwd = teacherWith({ 'class/Ann/game.sh': `grep -qs 'sp[r]ing' /proc/[0-9]*/cmdline || echo left` });
  const arena = ['arena', 'pg', '--seed', 'spring', '--boards', '1', '--time', '60', '--json', '--each', 'class'];
  const { stdout } = await gridgames([...arena, ...BASH], { cwd });
  expect(JSON.parse(stdout).bots[0].games[0].moves).toEqual(['left']);
});

test.each([
  ['one large file', 'head -c 600M /dev/zero > monitoring.txt', 'wrote over 64 MB'],
  ['many files', 'for n in {1..600}; do head -c 1M /dev/zero > $n; done', 'wrote over 64 MB'],
  [
    'memory',
    `python3 -c 'import time; held = [b"x" * 2**26 for _ in range(24)]; time.sleep(9)'`,
    'over 1024 MB of memory',
  ],
  ['a crash', 'kill -SEGV $$', 'crashed (SIGSEGV)'],
])('%s is named', async (_, script, fault) => {
  expect((await run(script)).cases[0]).toMatchObject({ passed: false, fault: expect.stringContaining(fault) });
});

describe("a language in the teacher's home", () => {
  function homeWith(shim) {
    const HOME = teacherWith({
      '.pyenv/shims/python3': `#!/bin/sh\n${shim}`,
      '.pyenv/versions/3/bin/python3': '#!/bin/sh\nexec /usr/bin/python3 "$@"',
      'notes.txt': '',
      'class/Ann.py': 'import os\nprint("wrong" if os.path.exists(os.path.expanduser("~/notes.txt")) else "right")',
    });
    return { cwd: HOME, env: { HOME, PATH: `${HOME}/.pyenv/shims:${process.env.PATH}` } };
  }

  test('runs, and the rest of the home stays hidden', async () => {
    const { cwd, env } = homeWith('exec ~/.pyenv/versions/3/bin/python3 "$@"');
    expect((await marksOf(cwd, [], env)).passed).toBe(1);
  });

  test('runs through a link in ~/bin', async () => {
    const { cwd, env } = homeWith('exec ~/.pyenv/versions/3/bin/python3 "$@"');
    for (const name of ['bin', 'lib']) mkdirSync(join(cwd, name));
    symlinkSync('../.pyenv/shims/python3', join(cwd, 'bin/python3'));
    expect((await marksOf(cwd, [], { ...env, PATH: `${cwd}/bin:${process.env.PATH}` })).passed).toBe(1);
  });

  test('that cannot run in the sandbox stops the check before anyone is marked', async () => {
    expect(await gridgames(CHECK, homeWith('cat ~/notes.txt'))).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^gridgames: No program for python3 .*--no-sandbox/s),
    });
  });
});

test('a sandbox that the system forbids stops the check, in its own words', async () => {
  const cwd = teacherWith({
    'class/Ann/game.sh': '',
    'bin/bwrap': '#!/bin/sh\necho "bwrap: not permitted" >&2; exit 1',
  });
  const { stdout, stderr } = await gridgames([...CHECK, ...BASH], {
    cwd,
    env: { PATH: `${cwd}/bin:${process.env.PATH}` },
  });
  expect([stdout, stderr]).toEqual(['', expect.stringMatching(/bwrap: not permitted.*--no-sandbox/s)]);
});
