import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildCases, hyphenated, topicOf } from '../../../cli/teaching/cases/cases';
import { jewelsExercise } from '../../../cli/teaching/kinds/jewels/exercise';
import { pgExercise } from '../../../cli/teaching/kinds/pg/exercise';
import { seededRandom } from '../../../shared/engine/random';
import { JEWELS, ownFamily } from '../../../shared/kinds/jewels/definitions';
import { jewelsRules } from '../../../shared/kinds/jewels/rules';
import { folderWith, runCommand } from '../../support/run';
import { BIN } from '../../support/serve';

const newJewel = { symbol: 'Q', name: 'quartz', points: 50, directions: [8, 6], ...ownFamily('quartz'), needs: 'two' };
const another = { ...newJewel, symbol: 'O', name: 'opal', ...ownFamily('opal') };
const rules = jewelsRules([...JEWELS, newJewel, another]);

/** Each triple of a case as its three symbols and its direction, such as `WDD 9`, and each refusal's code. */
function replay({ files, input }) {
  let board = files['gameGrid.txt'].trim().replaceAll(' ', '').split('\n');
  return input.slice(0, input.indexOf('E')).map((line) => {
    const [row, col] = line.split(' ').map(Number);
    const { ok, value, refusal } = rules.select(board, { row, col });
    if (!ok) return refusal.code;
    const symbols = value.cells.map((cell) => board[cell.row][cell.col]).join('');
    board = rules.apply(board, { row, col }).value.board;
    return `${symbols} ${value.direction}`;
  });
}

describe.each(['a', 'b', 'c'])('the Jewels cases of seed %s, with two new jewels,', (seed) => {
  const all = jewelsExercise(rules).draftCases(seededRandom(seed));
  const drafts = all.filter(({ extra }) => !extra);
  const played = drafts.flatMap((draft) => replay(draft));

  test('take every jewel in every direction, and meet each refusal', () => {
    const expected = rules.jewels.flatMap(({ symbol, directions }) => directions.map((way) => `${symbol} ${way}`));
    const seen = new Set(played.map((move) => move.replace(/^(.).. /, '$1 ')));
    expect(seen).toEqual(new Set([...expected, 'no-match', 'empty-cell', 'out-of-bounds']));
  });

  test('try every order of two directions, but for the one that no output shows', () => {
    const orders = (name) => drafts.filter((draft) => new RegExp(`^${name} .* before `).test(draft.name)).length;
    for (const { name, directions } of rules.jewels) {
      const pairs = (directions.length * (directions.length - 1)) / 2;
      expect([name, orders(name)]).toEqual([name, name === 'triangle' ? 0 : pairs]);
    }
  });

  test('refuse what their names say', () => {
    const refusing = drafts.filter(({ name }) => / refuses |^middle/.test(name));
    expect(new Set(refusing.flatMap((draft) => replay(draft)))).toEqual(new Set(['no-match']));
    const withEmptyCells = drafts.filter(({ name }) => /^empty cells? (is|are) no /.test(name));
    expect(withEmptyCells.map((draft) => replay(draft)[1])).toEqual(['no-match', 'no-match']);
  });

  test('leave out the three open triples, which each have a case of their own', () => {
    const open = [/^W(.[-+/\\|]|[-+/\\|].) /, /^W[^W]W /, /^W(DD [2468]|SS [^46]|TT [^28]|([OQR])\2 [^68])/];
    expect(played.filter((move) => open.some((pattern) => pattern.test(move)))).toEqual([]);
    const own = all
      .filter(({ name, extra }) => extra === 'open-rules' && /^wildcard/.test(name))
      .map((draft) => replay(draft));
    expect(own).toEqual(open.map((pattern) => Array(4).fill(expect.stringMatching(pattern))));
  });
});

test('a seed gives the same cases every time, and another seed gives others', async () => {
  const build = (seed) => buildCases(pgExercise, { seed });
  expect(await build('spring')).toEqual(await build('spring'));
  expect(await build('spring')).not.toEqual(await build('autumn'));
});

test.each([1, 7, 70])('a count of %i gives that many different cases', async (count) => {
  const cases = await buildCases(pgExercise, { count });
  expect([cases.length, new Set(cases.map(({ files }) => String(files.get('input.txt')))).size]).toEqual([
    count,
    count,
  ]);
});

test('extra cases come only when asked for, and leave the others as they are', async () => {
  const [plain, more] = [await buildCases(pgExercise), await buildCases(pgExercise, { extras: ['odd-input'] })];
  expect(more.slice(0, plain.length)).toEqual(plain);
  expect(more.slice(plain.length).map(({ name }) => name)).toContainEqual(expect.stringMatching(/unknown-key$/));
});

test.each([
  ['pg', ['expected.txt', 'input.txt', 'rule.txt']],
  ['jewels', ['expected-leaderboard.txt', 'expected.txt', 'gameGrid.txt', 'input.txt', 'leaderboard.txt', 'rule.txt']],
])('gridgames cases %s writes folders that the game reproduces exactly', async (kind, files) => {
  const cwd = folderWith();
  const written = await runCommand(['cases', kind, '--out', 'new/cases', '--count', '4'], '', cwd);
  expect(written).toMatchObject({ status: 0, stdout: 'Wrote 4 cases to new/cases\n' });
  const [first] = readdirSync(join(cwd, 'new/cases'));
  expect(readdirSync(join(cwd, 'new/cases', first))).toEqual(files);
  expect(readFileSync(join(cwd, 'new/cases', first, 'rule.txt'), 'utf8')).toMatch(/^[A-Z].*\.\n$/);

  const args = ['check', kind, '--cases', 'new/cases', '--exact', '--timeout', '50', '--', process.execPath, BIN, kind];
  expect(await runCommand(args, '', cwd)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Passed 4 of 4/m),
  });
  const again = await runCommand(['cases', kind, '--out', 'new/cases', '--count', '1'], '', cwd);
  expect(again).toMatchObject({ status: 1, stderr: expect.stringContaining('new/cases holds folders already') });
});

test('every case has a topic', async () => {
  for (const exercise of [pgExercise, jewelsExercise(rules)]) {
    const names = exercise.draftCases(seededRandom('a')).map(({ name }) => `kind-1-${hyphenated(name)}`);
    expect(names.filter((name) => topicOf(exercise, name).topic === 'other')).toEqual([]);
  }
});

test('--out says so when it names a file', async () => {
  const { stderr } = await runCommand(['cases', 'pg', '--out', 'notes'], '', folderWith({ notes: '' }));
  expect(stderr).toContain('notes is a file');
});

test.each([
  [['cases', 'pg', '--out', 'x', '--edition', '2022'], '--edition does not apply'],
  [['cases', 'jewels', '--out', 'x', '--edition', '2020'], '--edition needs 2018 or 2022'],
  [['cases', '--out', 'x'], 'Name a kind'],
  [['cases', 'chess', '--out', 'x'], "Unknown kind 'chess'"],
  [['cases', 'pg'], '--out'],
  [['cases', 'pg', '--out', 'x', '--count', '0'], '--count needs a whole number'],
])('%j is wrong usage', async (args, cause) => {
  expect(await runCommand(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
});
