import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { encodeText, fileLeaderboard, restoreEscapes } from '../../../cli/terminal/file-leaderboard';
import { decodeAs } from '../../../shared/text/text';
import { folderWith } from '../../support/run';
import { ENCODERS } from '../../support/saved-forms';

function leaderboard(content) {
  const folder = folderWith({ 'scores.txt': content });
  const path = join(folder, 'scores.txt');
  const warnings = [];
  const finish = (name, score) => fileLeaderboard(path, (line) => warnings.push(line))({ name, score }, []);
  return { folder, path, warnings, finish, bytes: () => readFileSync(path) };
}

test.each(Object.keys(ENCODERS))('%s and its line ends are kept, and a missing one is added', async (encoding) => {
  for (const end of ['\n', '\r\n', '\r']) {
    for (const last of [end, '']) {
      const file = leaderboard(ENCODERS[encoding](`Zoë 90${end}Bo 84${last}`));
      expect(await file.finish('René €', 85)).toBe(
        'Your rank is 2/3, your score is 1 point higher than Bo and 5 points lower than Zoë',
      );
      expect(file.bytes()).toEqual(ENCODERS[encoding](`Zoë 90${end}Bo 84${end}René € 85${end}`));
    }
  }
});

test('headings that start with a column of places are passed over', async () => {
  const file = leaderboard('#,Name,Score\n1,Bo,5\n');
  expect([await file.finish('Ann', 5), file.warnings]).toEqual(['Your rank is 1/2', []]);
});

test('a file that holds only a byte order mark gets no blank line', async () => {
  const file = leaderboard(ENCODERS['UTF-16LE'](''));
  await file.finish('Ann', 0);
  expect(file.bytes()).toEqual(ENCODERS['UTF-16LE']('Ann 0\n'));
});

test('UTF-16 that was cut in the middle of a character still takes an entry', async () => {
  const file = leaderboard(ENCODERS['UTF-16LE']('Ann 5\nBo').subarray(0, -1));
  await file.finish('Cy', 9);
  expect(await file.finish('Di', 10)).toBe('Your rank is 1/3, your score is 1 point higher than Cy');
});

test('a name that Windows-1252 cannot hold is escaped, and read back whole', async () => {
  const file = leaderboard(ENCODERS['Windows-1252']('Zoë 5\n'));
  await file.finish('Łé💎', 9);
  expect(file.bytes().toString('latin1')).toBe('Zoë 5\n\\u{141}é\\u{1f48e} 9\n');
  expect(await file.finish('Bo', 10)).toMatch(/higher than Łé💎$/);

  const unit = fc.oneof(fc.constantFrom('\\', 'u{', '41', '}', '\\u{41}'), fc.string({ unit: 'binary', maxLength: 1 }));
  await fc.assert(
    fc.asyncProperty(fc.string({ unit }), async (name) => {
      const { text, encoding } = decodeAs('windows-1252', await encodeText(name, 'windows-1252'));
      expect(restoreEscapes(text, encoding)).toBe(name);
    }),
  );
});

test('unreadable lines are reported, kept and not ranked, and no control character gets out', async () => {
  const before = 'A\0\x1b[2J 90\n\nBo \x07\nCy 1\n';
  const file = leaderboard(before);
  expect(await file.finish('Di', 1)).toBe('Your rank is 2/3, your score is 89 points lower than AU+0000U+001B[2J');
  expect(file.warnings).toEqual([`${file.path}, line 3: "Bo U+0007" is not a name and a score, so it is not ranked`]);
  expect(file.bytes().toString()).toBe(`${before}Di 1\n`);
});

test("a spreadsheet's total is left out with a note, also once games are added below it", async () => {
  const file = leaderboard('1. Ann 85.0\n2. Bo 60.0\nTotal 145.0\n');
  expect(await file.finish('Cy', 90)).toBe('Your rank is 1/3, your score is 5 points higher than Ann');
  expect(await file.finish('Di', 95)).toBe('Your rank is 1/4, your score is 5 points higher than Cy');
  const note = `${file.path}, line 3: "Total 145.0" is the sum of the scores above it, so it is not ranked`;
  expect(file.warnings).toEqual([note, note]);
});

test('after twenty unreadable lines the rest are counted', async () => {
  const file = leaderboard('Bo\n'.repeat(50));
  await file.finish('Di', 1);
  expect(file.warnings.slice(20)).toEqual([`${file.path}: 30 more lines cannot be read either`]);
});

test('a binary file is left alone', async () => {
  const picture = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');
  const file = leaderboard(picture);
  await expect(file.finish('Di', 45)).rejects.toThrow(/scores\.txt: it is binary.*Di with 45 points/);
  expect(file.bytes()).toEqual(picture);
});

test('the lock of a killed game is waited out and cleared', async () => {
  const file = leaderboard('');
  mkdirSync(`${file.path}.lock`);
  expect(await file.finish('Di', 1)).toBe('Your rank is 1/1');
  expect(readdirSync(file.folder)).toEqual(['scores.txt']);
});

test('the rank agrees with a plain count', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.nat(6)), fc.nat(6), async (scores, mine) => {
      const sentence = await leaderboard(scores.map((score, at) => `P${at} ${score}\n`).join('')).finish('Me', mine);
      const higher = scores.filter((score) => score > mine);
      const neighbours = [Math.max(...scores.filter((score) => score < mine)), Math.min(...higher)];
      expect(sentence.match(/\d+\/\d+|P\d+/g)).toEqual([
        `${higher.length + 1}/${scores.length + 1}`,
        ...neighbours.filter(Number.isFinite).map((score) => `P${scores.indexOf(score)}`),
      ]);
    }),
  );
});
