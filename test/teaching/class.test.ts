/** A class's zip, as Moodle gives it, from the one command to the marks. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { folderWith, runCommand } from '../support/run';
import { zipOf } from '../support/zip';
import { sourceOf } from './programs';

jest.setTimeout(600_000);

const CHECK = ['check', 'pg', '--cases', join(__dirname, '../cli/cases/pg-classic'), '--timeout', '60'];
const EXPECTED = readFileSync(join(CHECK[3], 'expected.txt'), 'utf8');
const inCodePage = (comment, source) => Buffer.from(`${comment} \xd6\xf0renci \xfdd\n${source}`, 'latin1');
const javaNamed = (name) => sourceOf('Pg.java', ['class Pg', `class ${name}`]);

test('every language is built, and a failed build is that student’s result', async () => {
  const [moves, game] = sourceOf('pg.c').split(/(?=static int best)/);
  const prints = `print(${JSON.stringify(EXPECTED)})`;
  const submissions = {
    Ann: {
      'b1/src/hw/AnnÖz.java': inCodePage('//', `package hw;\n${javaNamed('AnnÖz')}`),
      'b1/src/hw/old/AnnÖz.java': 'package hw; class Broken {',
      'plot.py': '',
      'b1/test/GameTest.java': 'import org.junit.Test; class GameTest {}',
    },
    Bo: {
      'src/Main.java': '\ufeffclass Start { public static void main(String[] args) { Game.play(args); } }',
      'src/game/Game.java': javaNamed('Game').replace('void main', 'void play'),
      'Scratch.java': 'class Scratch { public static void main(String[] args) {} }',
    },
    Cy: {
      'src/moves.c': inCodePage('//', moves.replace('static ', '')),
      'include/moves.h': '#include <stdio.h>\n#include <string.h>\nint move(char *board, char key);',
      'src/game.c': `#include "moves.h"\n${game}`,
      'build/CMakeFiles/id.c': 'int main() {}',
    },
    Di: { 'GAME.CPP': sourceOf('pg.c', ['<string.h>', '<cstring>']) },
    Ed: {
      'test_play.py': 'import play',
      'ed/play.py': inCodePage('#', 'import rules'),
      'ed/rules.py': `${prints}\n# This file is the longer one.`,
    },
    Fay: { 'Main.java': 'class Main { public static void main(String[] args) { int x = "one"; } }' },
    Gus: { 'work.rar': '' },
  };
  const files = {};
  for (const [index, [name, own]] of Object.entries(submissions).entries()) {
    files[`${name} Li_${index}_assignsubmission_file_/work.zip`] = await zipOf(own);
  }
  const cwd = folderWith({ 'all.zip': await zipOf(files) });
  const { status, stdout } = await runCommand([...CHECK, '--each', 'all.zip', '--feedback', 'out'], '', cwd);
  const rows = parse(stdout, { bom: true, columns: true });
  expect(rows.map((row) => [row.student, row.percent, row['first failure']])).toEqual([
    ...['Ann', 'Bo', 'Cy', 'Di', 'Ed'].map((name) => [`${name} Li`, '100', '']),
    ['Fay Li', '0', expect.stringMatching(/javac failed.*Main.java:1: error: incompatible types/)],
    ['Gus Li', '0', 'Cannot unpack work.rar: only zips are read'],
  ]);
  expect([status, rows[1].remarks]).toEqual([1, expect.stringContaining('src/Main.java was run')]);
  expect(readdirSync(join(cwd, 'out'))).toHaveLength(7);
  expect(readFileSync(join(cwd, 'out/Fay Li.txt'), 'utf8')).toContain('int x = "one"');
});

test('a command gets each student’s unpacked folder', async () => {
  const own = await zipOf({ 'bin/game': `#!/bin/sh\necho '${EXPECTED}'` }, { mode: 0o100755 });
  const cwd = folderWith({ 'Ann.zip': own });
  const { status, stderr } = await runCommand([...CHECK, '--each', '.', '--', '{}/bin/game'], '', cwd);
  expect([status, stderr]).toEqual([0, expect.stringContaining('Ann: Passed 1 of 1')]);
});

test.each([
  ['a mistake', [`'P' ? 1`, `'P' ? 2`], { moves: 4, edges: 4, prizes: 5 }, 'FAIL'],
  [
    'a crash at the end, which loses no output',
    ['  return 0;\n}', '  *(volatile int *)0 = 0;\n}'],
    { prizes: 10 },
    'SIGSEGV',
  ],
  ['a failed build', ['int main(void) {', 'int main(void) {{'], { moves: 0, prizes: 0 }, 'error'],
])('Gradescope gets a test for each topic after %s', async (_, change, scores, words) => {
  const cwd = folderWith({ 'pg.c': sourceOf('pg.c', change) });
  await runCommand(['check', 'pg', '.', '--timeout', '60', '--gradescope', 'results/results.json'], '', cwd);
  const { score, output, output_format, tests } = JSON.parse(readFileSync(join(cwd, 'results/results.json'), 'utf8'));
  expect(Object.fromEntries(tests.map((one) => [one.name, one.score]))).toMatchObject(scores);
  expect(output_format).toBe('text');
  const sumOf = (field) => tests.reduce((sum, one) => sum + one[field], 0);
  expect([score, sumOf('max_score'), output]).toEqual([sumOf('score'), 29, expect.stringContaining(words)]);
});

test('Gradescope gets the mark if weights are given', async () => {
  const cwd = folderWith({ 'pg.c': sourceOf('pg.c', [`'P' ? 1`, `'P' ? 2`]) });
  const flags = ['--timeout', '60', '--json', '--weights', '', '--gradescope', 'results.json'];
  const { mark, passed } = JSON.parse((await runCommand(['check', 'pg', '.', ...flags], '', cwd)).stdout);
  const { score, tests } = JSON.parse(readFileSync(join(cwd, 'results.json'), 'utf8'));
  expect([score, score === passed]).toEqual([mark, false]);
  expect(Object.fromEntries(tests.map((one) => [one.name, one.status]))).toMatchObject({
    moves: 'passed',
    prizes: 'failed',
  });
});
