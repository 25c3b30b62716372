import { countResults, rankRows, winningRows } from '../../shared/engine/club-rule';
import { addDays } from '../../shared/engine/days';
import { formOf, riseOf, risingRows } from '../../shared/engine/rising-star';
import { lenientStreakOf } from '../../shared/engine/streaks';

const MONDAY = '2026-12-14';
const daily = (...points) => points.map((each, day) => ({ date: addDays(MONDAY, day), points: each }));

test.each([
  ['every-day', 475, 553],
  ['best-5', 475, 395],
  ['weekdays', 475, 395],
])('under %s, five days of 95 count %i and seven days of 79 count %i', (rule, five, seven) => {
  expect(countResults(daily(95, 95, 95, 95, 95), rule).counted).toBe(five);
  expect(countResults(daily(79, 79, 79, 79, 79, 79, 79), rule).counted).toBe(seven);
});

test('best-5 chooses days by the sum of their tries, and the earlier of equal days', () => {
  const results = [...daily(30, 50, 50, 50, 50, 50, 90), { date: MONDAY, points: 30 }];
  expect(countResults(results, 'best-5')).toEqual({
    counted: 300,
    countedDates: [0, 1, 2, 3, 6].map((day) => addDays(MONDAY, day)),
  });
});

test('ties share a rank and a win, and nobody wins with nothing', () => {
  const rows = [5, 9, 0, 9].map((counted, id) => ({ id, counted }));
  expect(rankRows(rows).map(({ id, rank }) => `${rank}: ${id}`)).toEqual(['1: 1', '1: 3', '3: 0', '4: 2']);
  expect(winningRows(rows).map(({ id }) => id)).toEqual([1, 3]);
  expect([winningRows([{ counted: 0 }]), winningRows([])]).toEqual([[], []]);
});

test('a form is the mean of the four best tries, and in a weekdays week of those on weekdays', () => {
  const week = daily(10, 50, 60, 70, 81, 100, 100);
  expect(['best-5', 'weekdays'].map((rule) => formOf(week, rule))).toEqual([87.75, 65.25]);
  expect([formOf(week.slice(4), 'every-day'), formOf(week.slice(2), 'weekdays')]).toEqual([undefined, undefined]);
});

test('equal rises tie exactly, and nobody rises without an earlier form or by 0', () => {
  const rises = [riseOf(90, [80, 80, 80.25]), riseOf(20, [10, 10.25, 10]), riseOf(99, []), riseOf(undefined, [1])];
  expect(risingRows(rises.map((rise, id) => ({ id, rise }))).map(({ id }) => id)).toEqual([0, 1]);
  expect(risingRows([{ rise: riseOf(50, [40, 60]) }, { rise: -1 }])).toEqual([]);
});

test.each([
  ['nothing played', [], [21], 0],
  ['a weekend off, on Monday before playing', [14, 15, 16, 17, 18], [21], 5],
  ['a weekend off, on Monday after playing', [14, 15, 16, 17, 18, 21], [21], 6],
  ['three days missed', [17, 18], [22], 0],
  ['the third missed day in its last hour', [17, 18], [21, 22], 2],
  ['today played while the third missed day is still open', [17, 18, 22], [21, 22], 3],
  ['a new start after three missed days', [14, 15, 19, 21], [21], 2],
  ['a date that has not begun', [20, 21, 24], [21], 2],
])('the lenient streak with %s', (_, played, open, streak) => {
  const date = (day) => `2026-12-${day}`;
  expect(lenientStreakOf(new Set(played.map(date)), open.map(date))).toBe(streak);
});
