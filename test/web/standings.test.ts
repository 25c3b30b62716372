import { parse } from 'csv-parse/sync';
import { countResults, rankRows, sumOfPoints } from '../../shared/engine/club-rule';
import { formatCsv } from '../../shared/text/csv';
import {
  byName,
  chatText,
  matches,
  nameWithTag,
  rowsOf,
  rowsOfDay,
  spreadsheetRows,
  weekFrom,
} from '../../web/screens/clubs/standings';

/** A row as the server gives it for a club that counts weekdays. */
function member(id, name, ...played) {
  const results = played.map(([date, points]) => ({ kind: 'pg', date, points }));
  return { player: { id, name }, results, points: sumOfPoints(results), ...countResults(results, 'weekdays') };
}

const standings = {
  club: { name: 'Office' },
  ...weekFrom('2026-12-28'),
  final: true,
  tags: {},
  rows: rankRows([
    member('d40', 'Idle'),
    member('a10', 'Ann', ['2026-12-28', 60], ['2026-12-28', 30], ['2026-12-29', 10]),
    member('b20', '=1+1', ['2027-01-01', 100], ['2027-01-03', 70]),
    member('c30', 'Zero', ['2026-12-29', 0]),
  ]),
};

const summary = (rows) => rows.map(({ rank, player, counted }) => `${rank} ${nameWithTag(player)} ${counted}`);

test('ties share a rank, a member who has not played has none, and a day is ranked by its own points', () => {
  expect(summary(rowsOf(standings))).toEqual(['1 =1+1 100', '1 Ann 100', '3 Zero 0', 'null Idle 0']);
  expect(summary(rowsOfDay(standings, '2026-12-29')).slice(0, 2)).toEqual(['1 Ann 10', '2 Zero 0']);
  expect(summary(rowsOfDay(standings, '2027-01-03'))[0]).toBe('1 =1+1 70');
});

test('members sort by the numbers in their names, and are found without accents', () => {
  const names = ['Pupil 100', 'Pupil 2', 'pupil 30'].map((name) => ({ name }));
  expect(names.sort(byName).map(nameWithTag)).toEqual(['Pupil 2', 'pupil 30', 'Pupil 100']);
  expect(['zoe', 'zoa'].map((sought) => matches({ name: 'Zoë' }, sought))).toEqual([true, false]);
});

test.each([
  ['Işıl Yıldız', 'YILDIZ'],
  ['Işıl Yıldız', 'isil'],
  ['İpek', 'ipek'],
  ['Michał', 'michal'],
])('%s is found by %s', (name, sought) => {
  expect(matches({ name }, sought)).toBe(true);
});

test('tags follow their members into the table, the text and the spreadsheet', () => {
  const tagged = { ...standings, tags: { a10: '#a10' } };
  expect([summary(rowsOfDay(tagged, '2026-12-29'))[0], spreadsheetRows(tagged)[2][1]]).toEqual([
    '1 Ann #a10 10',
    'Ann #a10',
  ]);
  expect(chatText(tagged)).toContain('Ann ＃a10: 100');
});

test('the text for a chat has the rows of the screen, and says if the table can still change', () => {
  expect(chatText(standings).replace(/\u2009/g, ' ')).toBe(
    '🧩 Office · 28 Dec 2026 – 3 Jan 2027\n🥇 =1+1: 100\n🥇 Ann: 100\n🥉 Zero: 0\n– Idle: 0',
  );
  expect(chatText({ ...standings, final: false })).toContain('2027, so far\n');
});

test('a name that runs from right to left is set apart in the text for a chat', () => {
  const rows = rankRows([member('a10', 'محمد', ['2026-12-28', 60])]);
  expect(chatText({ ...standings, club: { name: 'כיתה' }, rows })).toMatch(
    /^🧩 \u2068כיתה\u2069 · .+\n🥇 \u2068محمد\u2069: 60$/u,
  );
});

test('the spreadsheet has the rows of the screen, every day, and no formula', () => {
  const [headings, ...rows] = parse(formatCsv(spreadsheetRows(standings)), { bom: true });
  expect([headings[2], ...headings.slice(8)]).toEqual(['2026-12-28', '2027-01-03', 'points', 'counted']);
  expect(rows.map((row) => row.join())).toEqual([
    "1,'=1+1,,,,,100,,70,170,100",
    '1,Ann,90,10,,,,,,100,100',
    '3,Zero,,0,,,,,,0,0',
    ',Idle,,,,,,,,0,0',
  ]);
});
