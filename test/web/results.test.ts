import fc from 'fast-check';
import { totalOf } from '../../shared/engine/ranking';
import { arrangeEntries } from '../../web/screens/ranking';
import { barsOf, chatResult, scoreAgainst } from '../../web/screens/results';

test.each([
  [11, { score: 17, optimal: true }, '11 of a possible 17'],
  [11, { score: 17, optimal: false }, '11 of the best known 17'],
  [20, { score: 17, optimal: false }, '20 of the best known 20'],
  [1, undefined, '1 point'],
])('%i against %j', (score, best, words) => expect(scoreAgainst(score, best)).toBe(words));

test('the result for a chat is full only for the best score', () => {
  const best = { score: 100, optimal: true };
  expect(chatResult('P*G', 99, best, { rank: 2, total: 3 })).toBe(
    `P*G\nI scored 99 of a possible 100, rank 2/3\n${'🟩'.repeat(9)}⬜`,
  );
  expect(chatResult('P*G', 0, { ...best, score: 0 }, null)).toBe(
    `P*G\nI scored 0 of a possible 0, with a hint\n${'🟩'.repeat(10)}`,
  );
});

test('the bars count every game once and reach the best score', () => {
  const score = fc.oneof(fc.nat(40), fc.nat(300_000));
  const histogram = fc.array(fc.record({ score, count: fc.integer({ min: 1, max: 99 }) }));
  fc.assert(
    fc.property(histogram, score, (counts, best) => {
      const bars = barsOf(counts, best);
      expect(bars.length).toBeLessThanOrEqual(30);
      expect(totalOf(bars)).toBe(totalOf(counts));
      expect(bars.filter(({ from, to }) => from <= best && best <= to)).toHaveLength(1);
    }),
  );
});

test.each([
  ['far below', [1, 2], [7, 8, 9], [1, 2], [7, 8, 9]],
  ['overlapping', [1, 2, 3], [3, 4, 5], [1, 2, 3, 4, 5], []],
  ['missing from a lagging index', [1, 3], [2], [1, 2, 3], []],
  ['on a leaderboard that looks empty', [], [1], [1], []],
])('neighbours %s', (_, pages, neighbours, top, below) => {
  const entries = (ranks) => ranks.map((rank) => ({ gameId: `g${rank}`, score: 5, finishedAt: `2026-12-0${rank}` }));
  expect(arrangeEntries(entries(pages), entries(neighbours))).toEqual({ top: entries(top), below: entries(below) });
});
