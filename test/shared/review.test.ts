import fc from 'fast-check';
import { legalMoves, playMoves, startGame } from '../../shared/engine/game';
import { seededRandom } from '../../shared/engine/random';
import { analyseGame, MAX_REVIEW_MOVES, reviewGame } from '../../shared/engine/review';
import { jewels } from '../../shared/kinds/jewels/kind';
import { pg } from '../../shared/kinds/pg/kind';
import { makePuzzle } from '../../shared/text/puzzle-spec';
import { bruteForce } from '../support/brute-force';

const puzzleOf = (kind, spec) => makePuzzle(kind, { kind: kind.name, ...spec }, new Date()).value;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Each state of a game of random moves. */
function playAtRandom(kind, puzzle, seed, mostMoves) {
  const random = seededRandom(seed);
  const states = [startGame(puzzle)];
  while (states.length <= mostMoves) {
    const moves = legalMoves(kind, states.at(-1));
    if (moves.length === 0) break;
    states.push(playMoves(kind, states.at(-1), [moves[random(moves.length)]]).value.state);
  }
  return states;
}

function expectToAddUp({ best, score, left, moves }) {
  expect(best - score).toBe(sum(moves.map(({ cost }) => cost)) + left);
  expect(score).toBe(sum(moves.map(({ points }) => points)));
  expect(Math.min(left, ...moves.map(({ cost }) => cost))).toBeGreaterThanOrEqual(0);
  expect(moves.map(({ better }) => better === null)).toEqual(moves.map(({ cost }) => cost === 0));
}

test('the classic P*G board in three moves', () => {
  expect(reviewGame(pg, { board: pg.classic, moveLimit: 3 }, ['up', 'left'], {})).toEqual({
    exact: true,
    best: 6,
    score: 0,
    left: 0,
    moves: [
      { move: 'up', points: 0, cost: 0, better: null },
      { move: 'left', points: 0, cost: 6, better: 'up' },
    ],
  });
});

test.each([
  ['P*G', pg, { moveLimit: 7 }],
  ['larger P*G', pg, { rows: 5, cols: 6, moveLimit: 8 }],
  ['Jewels', jewels, { rows: 5, cols: 6, jewels: 'DSTW' }],
  ['Jewels with many moves', jewels, { rows: 4, cols: 4, jewels: 'DW+/|' }],
  ['Jewels through its solver', { ...jewels, challenge: undefined }, { rows: 4, cols: 4, jewels: 'DSW' }],
])('a review of %s agrees with brute force', (_, kind, options) => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), fc.nat(12), (seed, mostMoves) => {
      const { best } = bruteForce(kind);
      const puzzle = puzzleOf(kind, { seed, ...options });
      const states = playAtRandom(kind, puzzle, seed, mostMoves);
      const total = ({ board, score, moves }) => score + best(board, (puzzle.moveLimit ?? Infinity) - moves.length);
      const review = reviewGame(kind, puzzle, states.at(-1).moves, { work: 1_000_000 });
      expectToAddUp(review);
      expect(review).toMatchObject({ exact: true, best: total(states[0]), score: states.at(-1).score });
      review.moves.forEach(({ cost, better }, index) => {
        expect(cost).toBe(total(states[index]) - total(states[index + 1]));
        if (better) expect(total(playMoves(kind, states[index], [better]).value.state)).toBe(total(states[index]));
      });
    }),
    { numRuns: 12, seed: 1 },
  );
});

test('a P*G game of the greatest length is exact', () => {
  const puzzle = puzzleOf(pg, { moveLimit: MAX_REVIEW_MOVES });
  const { moves } = playAtRandom(pg, puzzle, 'a', MAX_REVIEW_MOVES).at(-1);
  expect(reviewGame(pg, puzzle, moves, { work: 0 })).toMatchObject({ exact: true, best: 17, left: 0 });
});

describe('on a board that is too large to prove', () => {
  const puzzle = puzzleOf(jewels, {});
  const { moves, score } = playAtRandom(jewels, puzzle, 'a', 8).at(-1);
  const known = jewels.solve(puzzle.board, null, { work: 20_000 });

  test.each([{ work: 0 }, { work: 5000 }])('it adds up with a budget of %j', (budget) => {
    const review = reviewGame(jewels, puzzle, moves, budget, known);
    expectToAddUp(review);
    expect(review).toMatchObject({ exact: false, score });
    expect(review.best).toBeGreaterThanOrEqual(known.score);
  });

  test('a game that beats every search is its own best line', () => {
    const idle = { ...jewels, solve: () => ({ score: 0, moves: [], optimal: false, upperBound: 9999 }) };
    expect(reviewGame(idle, puzzle, moves, {})).toMatchObject({ exact: false, best: score, left: 0 });
  });

  test('a game that follows the known line is not blamed for stopping short of it', () => {
    const review = reviewGame(jewels, puzzle, known.moves.slice(0, 5), { work: 0 }, known);
    expect(review).toMatchObject({ best: known.score, left: known.score - review.score });
  });

  test('its searches share one budget', () => {
    const solve = jest.fn(jewels.solve);
    reviewGame({ ...jewels, solve }, puzzle, moves, { work: 90_000 });
    expect(solve).toHaveBeenCalledTimes(moves.length + 1);
    expect(sum(solve.mock.calls.map(([, , budget]) => budget.work))).toBeLessThanOrEqual(90_000);
  });

  test('the same moves get the same review, however little time there is', () => {
    const [hurried, calm] = [0, 60_000].map((timeMs) =>
      reviewGame(jewels, puzzle, moves, { work: 30_000, timeMs }, known),
    );
    expect(hurried).toEqual(calm);
  });
});

test('on 100 × 100 only the end is searched, and the moves before it are marked as unsearched', () => {
  const puzzle = puzzleOf(jewels, { seed: 'a', rows: 100, cols: 100 });
  const { moves } = playAtRandom(jewels, puzzle, 'a', 3).at(-1);
  const solve = jest.fn(() => ({ score: 9000, moves: [], optimal: false, upperBound: 999_999 }));
  const review = reviewGame({ ...jewels, solve }, puzzle, moves, {});
  expect(solve).toHaveBeenCalledTimes(1);
  expect(review.moves.map(({ unsearched }) => unsearched)).toEqual([true, true, true]);
  expectToAddUp(review);
});

test('a board with too many positions for the budget is left to the solver', () => {
  const puzzle = puzzleOf(jewels, { seed: 'a', rows: 7, cols: 7, jewels: 'DW+' });
  const review = reviewGame(jewels, puzzle, playAtRandom(jewels, puzzle, 'a', 3).at(-1).moves, { work: 4000 });
  expectToAddUp(review);
  expect(review.left).toBeGreaterThan(0);
});

test.each([
  ['P*G', pg, { moveLimit: 10 }],
  ['a small Jewels board', jewels, { rows: 5, cols: 5 }],
  ['a Jewels board too large to prove', jewels, { rows: 12, cols: 12 }],
])("on %s, the analysis gives a line that earns the review's best", (_, kind, options) => {
  for (const seed of ['a', 'b', 'c']) {
    const puzzle = puzzleOf(kind, { seed, ...options });
    const { moves } = playAtRandom(kind, puzzle, seed, 6).at(-1);
    const { review, bestLine } = analyseGame(kind, puzzle, moves, { work: 2000 });
    expect(playMoves(kind, startGame(puzzle), bestLine).value.state.score).toBe(review.best);
  }
});
