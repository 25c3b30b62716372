import fc from 'fast-check';
import { pointsOf } from '../../shared/engine/challenge';
import { jewelsView } from '../../web/kinds/jewels/view';
import { pgView } from '../../web/kinds/pg/view';
import { routeOf } from '../../web/kinds/route';
import { costsInPoints, describeCosts, lossesOf } from '../../web/parts/game/costs';
import { shareText } from '../../web/screens/challenge/words';

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function reviewOf(score, costs, left, exact = true) {
  const moves = costs.map((cost) => ({ move: 'up', better: 'left', points: 5, cost }));
  return { exact, score, left, moves, best: score + sum(costs) + left };
}

test('the costs in points add up to what a try lacks of 100', () => {
  const cost = fc.nat(90);
  fc.assert(
    fc.property(fc.nat(600), fc.array(cost), cost, fc.nat(7), (score, costs, left, takebacks) => {
      const review = reviewOf(score, costs, left);
      fc.pre(review.best > 0);
      const losses = Object.fromEntries(lossesOf(review, takebacks));
      expect(sum(Object.values(losses))).toBe(100 - pointsOf(score, review.best, takebacks));
      const steps = costsInPoints(review);
      expect([sum(steps.slice(0, -1)), steps.at(-1)]).toEqual([losses.Mistakes ?? 0, losses['Stopping early'] ?? 0]);
    }),
  );
});

test.each([
  [
    'points',
    reviewOf(580, [0, 1, 4, 70], 35),
    [
      'Move 1 cost nothing',
      'Move 2 cost 1 point',
      'Move 3 cost less than a point',
      'Move 4 cost 10 points',
      'Stopping here cost 5 points',
    ],
  ],
  ['score', reviewOf(580, [70], 0), ['Move 1 cost 70', 'Nothing was left to take']],
  [
    'score',
    reviewOf(60, [3150, 0], 90_000, false),
    ['Move 1 may have been a slip', 'Move 2 was as good as the solver’s', 'Stopping here cost at least 90000'],
  ],
])('costs in %s are told in words', (unit, review, sentences) => {
  expect(describeCosts(review, unit).map(({ sentence }) => sentence)).toEqual(
    sentences.map((sentence) => `${sentence}.`),
  );
});

test('one shared text covers the day, with a square for each move and no move', () => {
  const pg = {
    title: 'P*G',
    figures: { score: 15, target: 40, takebacks: 1, points: 35 },
    review: reviewOf(15, [0, 4, 5], 16),
  };
  const jewels = { title: 'Jewels', figures: { score: 400, target: 400, takebacks: 1, points: 98 } };
  expect(shareText('2026-12-25', [pg], 1, 'https://link')).toBe(
    'gridgames · 25 Dec 2026\nP*G: 35 points\n🟩🟨🟥⬜\nhttps://link',
  );
  expect(shareText('2026-12-25', [jewels, pg], 6, 'https://link').split('\n')).toEqual([
    'gridgames · 25 Dec 2026',
    'Jewels: 98 points · Solved!',
    'P*G: 35 points',
    '🟩🟨🟥⬜',
    '133 of 200 · 6-day streak',
    'https://link',
  ]);
});

test('a route lists the cells that the star has stood on', () => {
  const start = ['ABGG', 'RTFP', 'PKVI', 'GVJ*'];
  const route = routeOf(pgView, { start, moves: ['up', 'right', 'left', 'right'] });
  expect(route.map(({ row, col }) => `${row} ${col}`)).toEqual(['3 3', '2 3', '2 2', '2 3']);
  expect(routeOf(jewelsView, { start: ['SSS'], moves: [{ row: 0, col: 0 }] })).toEqual([]);
});

test.each([
  [['T..', 'T..', 'WDD'], 2, 0, 'It takes the first line it finds: +40, not +70.', 2],
  [['D.S', 'DSW', 'WTT'], 2, 0, 'It takes the first line it finds: +70, not +40.', 4],
  [['SSSSS'], 0, 2, 'It takes the first line it finds.', 2],
  [['WDD'], 0, 0, undefined, undefined],
])('on %j the choice at %i %i is explained', (board, row, col, reason, passedOver) => {
  const choice = jewelsView.explainChoice(board, { row, col });
  expect([choice?.reason, choice?.passedOver.length]).toEqual([reason, passedOver]);
});
