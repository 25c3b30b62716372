import fc from 'fast-check';
import { formatEntryLine, parseEntries, parseEntryLine } from '../../shared/text/leaderboard-text';
import { parseName } from '../../shared/text/name';
import { decodeText, filledLines } from '../../shared/text/text';
import { savedForms } from '../support/saved-forms';

function read(text) {
  const unreadable = [];
  const entries = [...parseEntries(text, (line) => unreadable.push(line.number))];
  return { entries: entries.map(({ name, score }) => [name, score]), unreadable };
}

const awkward = fc.constantFrom(...' ",;:.)“”\'\xa01209aé\\');

test('a leaderboard reads the same in every layout, line end and encoding', () => {
  const entries = [
    ['Player 1', 200],
    ['Mary Jo', 90],
    ['Zoë', 0],
  ];
  for (const [form, bytes] of savedForms(entries.map((entry) => entry.map(String)))) {
    expect([form, read(decodeText(bytes).text)]).toEqual([form, { entries, unreadable: [] }]);
  }
});

test.each([
  ['Agent 007 85', 'Agent 007', 85],
  ['Smith, Jo 85', 'Smith, Jo', 85],
  ['"Jo ""Ace"" Smith";85', 'Jo "Ace" Smith', 85],
  [';) 5', ';)', 5],
  [';;Ann;5', 'Ann', 5],
  ["O'Neil 5", "O'Neil", 5],
])('%j is an entry', (line, name, score) => {
  expect(parseEntryLine(line)).toEqual({ name, score });
});

test.each(['Ann', '85', ',85', 'Ann85', 'Ann -5', 'Ann 8.5', 'Ann 1e3', 'Ann 1234567890123456'])(
  '%j is not',
  (line) => {
    expect(parseEntryLine(line)).toBeUndefined();
  },
);

test('a comma between digits splits only in a file that is split by commas', () => {
  expect(read('Bo 5\nAnn 1,200')).toEqual({ entries: [['Bo', 5]], unreadable: [2] });
  expect(read('Bo,5\nAnn 1,200').entries[1]).toEqual(['Ann 1', 200]);
});

test('only the first line can be a title, and a bare name is not one', () => {
  expect(read('Name;Score\nBo;5').unreadable).toEqual([]);
  expect(read('Ann\nBo 5\n\nScores:').unreadable).toEqual([1, 4]);
});

test('a name is quoted only where it must be', () => {
  expect(formatEntryLine({ name: 'Mary Jo', score: 90 })).toBe('Mary Jo 90');
  expect(formatEntryLine({ name: 'Bo,', score: 0 })).toBe('"Bo," 0');
});

test('every name and score comes back from its line', () => {
  const names = fc.oneof(fc.string({ unit: awkward }), fc.string({ unit: 'grapheme' })).map(parseName);
  fc.assert(
    fc.property(names, fc.nat(), (name, score) => {
      fc.pre(name.ok);
      const entries = [[name.value, score]];
      expect(read(formatEntryLine({ name: name.value, score }))).toEqual({ entries, unreadable: [] });
    }),
    { numRuns: 5000 },
  );
});

test('in any text, each line after the first is an entry or is reported', () => {
  const texts = fc.oneof(
    fc.string({ unit: fc.oneof(awkward, fc.constantFrom('\n', '\r', ' 5\n')), size: 'medium' }),
    fc.uint8Array({ size: 'medium' }).map((bytes) => decodeText(bytes).text),
  );
  fc.assert(
    fc.property(texts, (text) => {
      const { entries, unreadable } = read(`Scores:\n${text}`);
      expect(entries.length + unreadable.length).toBe([...filledLines(text)].length);
      expect(entries.filter(([name, score]) => name === '' || !Number.isSafeInteger(score))).toEqual([]);
    }),
    { numRuns: 1000 },
  );
});

test('a comma in a name does not change how other lines are read', () => {
  const unreadable = [];
  const entries = [...parseEntries('Smith, 2nd 10\nAnn 1,200\n', ({ number }) => unreadable.push(number))];
  expect([entries, unreadable]).toEqual([[{ name: 'Smith, 2nd', score: 10 }], [2]]);
});

test.each([
  ['Ann 85.0', 85],
  ['Ann 85.00', 85],
  ['Ann 85,00', 85],
  ['Ann,85.0', 85],
  ['Ann, 85.0', 85],
  ['Ann,85.000', 85],
  ['Ann;85,0', 85],
  ['Ann\t85,0', 85],
  ['Ann,"85,0"', 85],
  ['"Ann","85.0",""', 85],
  ['Ann 8.50E+01', 85],
  ['Ann 8,5E+01', 85],
  ['Ann;8,50E+01', 85],
  ["Ann '85", 85],
  ['Ann +85', 85],
  ['Ann ８５', 85],
  ['Ann 0.0', 0],
  ['Ann,"1,200"', 1200],
  ['Ann,"1,000"', 1000],
  ['Ann,"1,200.00"', 1200],
  ['Ann\t1,200', 1200],
  ['Ann;1.200', 1200],
  ['Ann;1.200,00', 1200],
  ['Ann;1 200', 1200],
  ['Ann;1\xa0200,00', 1200],
  ['Ann 1\u202f200', 1200],
  ['Ann;1’200', 1200],
])('%j is Ann with %i', (line, score) => {
  expect(parseEntryLine(line)).toEqual({ name: 'Ann', score });
});

test.each(['Ann 85.000', 'Ann;1,000', 'Ann 85,0', 'Ann 1,200.00', 'Ann;8,5', 'Ann\t8,5', 'Ann 1.200,50', 'Ann 1.2.3'])(
  '%j is reported, not guessed at',
  (line) => {
    const report = jest.fn();
    expect([...parseEntries(line, report)]).toEqual([]);
    expect(report.mock.calls).toEqual([[{ number: 1, text: line }, 'does not end in one clear whole number']]);
  },
);

test.each([
  ['3. Ann 60', 'Ann'],
  ['12) Mary Jo 60', 'Mary Jo'],
  ['3.\tAnn\t60', 'Ann'],
  ['3,"Ann",60', 'Ann'],
  ['"3. Ann 60"', 'Ann'],
  ['"3. Ann" 60', '3. Ann'],
  ['50 Cent 60', '50 Cent'],
  ['3. 60', '3.'],
  ['3,60', '3'],
  ['Player 1,,60', 'Player 1'],
  ['\u2800 60', '\u2800'],
])('the name in %j is %j', (line, name) => {
  expect(parseEntryLine(line)).toEqual({ name, score: 60 });
});

test('headings are passed over after a title too', () => {
  expect(read('sep=;\nRank;Name;Score\n1;Bo;5')).toEqual({ entries: [['Bo', 5]], unreadable: [] });
});

test('Total is a player unless it is the sum of the scores above it', () => {
  expect(read('Ann 60\nBo 5\nTOTAL: 65.0').unreadable).toEqual([3]);
  expect(read('Total 0\nAnn 60\nTotal 45').entries).toHaveLength(3);
});

test.each(['\u2800', '\u2800 \u2800', '\u115f\u1160', '\uffa0', '\u0301', '\u20dd\u200d', '\ufff9', '\u{1d159}'])(
  'the name %j has nothing to see',
  (name) => {
    expect(parseName(name).refusal.detail).toBe('A name needs a character that can be seen');
    expect(parseName(`李${name}`).ok).toBe(true);
  },
);
