import { gradeOf, pointsOf, weekdayOf } from '../../shared/engine/challenge';
import { playMoves, startGame } from '../../shared/engine/game';
import { drawChallenge } from '../../shared/engine/grading';
import { seededRandom } from '../../shared/engine/random';
import { reviewGame } from '../../shared/engine/review';
import { JEWELS } from '../../shared/kinds/jewels/definitions';
import { jewels, jewelsKind } from '../../shared/kinds/jewels/kind';
import { KINDS } from '../../shared/kinds/list';
import { pg } from '../../shared/kinds/pg/kind';
import { routePlannerScore } from '../../shared/kinds/pg/route-planner';
import { makePuzzle } from '../../shared/text/puzzle-spec';
import { bruteForce } from '../support/brute-force';

const [TUESDAY, WEDNESDAY, SUNDAY] = ['2026-12-22', '2026-12-23', '2026-12-27'];

test('the weekday sets the grade', () => {
  const week = [21, 22, 23, 24, 25, 26, 27].map((day) => gradeOf(`2026-12-${day}`));
  expect(week).toEqual(['easy', 'easy', 'medium', 'medium', 'medium', 'hard', 'hard']);
});

test.each([
  [400, 400, 0, 100],
  [399, 400, 0, 99],
  [29, 100, 0, 29],
  [400, 400, 1, 98],
  [400, 400, 50, 90],
  [10, 400, 2, 0],
])('%i of %i with %i takebacks is %i points', (score, target, takebacks, points) => {
  expect(pointsOf(score, target, takebacks)).toBe(points);
});

/** A kind that brings nothing but candidates. */
const plainKind = { ...jewels, name: 'plain', challenge: { candidate: jewels.challenge.candidate } };

describe.each([
  ...KINDS.filter(({ challenge }) => challenge).flatMap((kind) =>
    [TUESDAY, WEDNESDAY, SUNDAY].map((date) => ({ kind, date })),
  ),
  { kind: plainKind, date: SUNDAY },
])('the challenge of $kind.name on $date', ({ kind, date }) => {
  const { best, lookAhead } = bruteForce(kind);
  let challenge;
  beforeAll(() => {
    challenge = drawChallenge(kind, date, seededRandom(date));
  });

  test('is a valid puzzle of at most 6 × 6', () => {
    const { board, moveLimit } = challenge;
    expect(makePuzzle(kind, { kind: kind.name, board, moveLimit }, new Date()).value).toMatchObject({
      board,
      moveLimit,
    });
    expect(Math.max(board.length, board[0].length)).toBeLessThanOrEqual(6);
  });

  test('has the true best as its target, and a line of 6 to 14 moves that reaches it', () => {
    const { board, moveLimit, target, moves } = challenge;
    expect(target).toBe(best(board, moveLimit ?? Infinity));
    expect(playMoves(kind, startGame(challenge), moves).value.state.score).toBe(target);
    expect(best(board, 5)).toBeLessThan(target);
    expect(moves.length).toBeLessThanOrEqual(14);
  });

  test('meets its grade', () => {
    const { board, moveLimit, target, grade } = challenge;
    const [greedy, two, three] = [1, 2, 3].map((depth) => lookAhead(board, moveLimit ?? Infinity, depth));
    expect(grade).toBe(gradeOf(date));
    expect(pointsOf(greedy, target, 0)).toBeLessThan(90);
    expect({ easy: three === target, medium: two < target, hard: two < target && three < target }[grade]).toBe(true);
  });

  test('has an exact review with no budget at all', () => {
    const review = reviewGame(kind, challenge, challenge.moves.slice(0, 2), { work: 0, timeMs: 0 });
    expect(review).toMatchObject({ exact: true, best: challenge.target, left: challenge.target - review.score });
  });
});

test.each([
  [1, 'easy', 0],
  [2, 'easy', 0],
  [3, 'medium', 1],
  [4, 'medium', 1],
  [5, 'medium', 1],
  [6, 'hard', 2],
  [7, 'hard', 2],
])('a Jewels candidate of day %i (%s) has few jewels, and %i maths symbols', (weekday, grade, mathsSymbols) => {
  const random = seededRandom(grade);
  const familyOf = (symbol) => JEWELS.find((jewel) => jewel.symbol === symbol).family;
  for (let draw = 0; draw < 20; draw++) {
    const cells = [...jewels.challenge.candidate(random, { weekday, grade }).board.join('')];
    const families = cells.map(familyOf);
    expect(new Set(cells).size).toBeLessThanOrEqual(6);
    expect([...new Set(cells)].filter((symbol) => familyOf(symbol) === 'maths')).toHaveLength(mathsSymbols);
    for (const family of new Set(families)) {
      expect(families.filter((other) => other === family).length / cells.length).toBeLessThanOrEqual(0.45);
    }
  }
});

test.each([pg, jewels])('each day of the week has its own shape or mix in $name, within 6 × 6', (kind) => {
  const looks = [21, 22, 23, 24, 25, 26, 27].map((day) => {
    const date = `2026-12-${day}`;
    const { board } = kind.challenge.candidate(() => 0, { weekday: weekdayOf(date), grade: gradeOf(date) });
    expect(Math.max(board.length, board[0].length)).toBeLessThanOrEqual(6);
    return `${board.length} ${[...board.join('')].sort().join('')}`;
  });
  expect(new Set(looks).size).toBe(7);
});

test.each([TUESDAY, WEDNESDAY, SUNDAY])('greed cannot finish Jewels on %s after two right moves', (date) => {
  const challenge = drawChallenge(jewels, date, seededRandom(date));
  const { board, score } = playMoves(jewels, startGame(challenge), challenge.moves.slice(0, 2)).value.state;
  expect(score + bruteForce(jewels).lookAhead(board, Infinity, 1)).toBeLessThan(challenge.target);
});

/** The route planner as its definition reads: every plan is listed, and every walk is played through the rules. */
function plainPlannerScore(board, movesLeft, depth) {
  const cellsWith = (rows, letters) =>
    rows.flatMap((text, row) =>
      [...text].flatMap((letter, col) => (letters.includes(letter) ? { row, col, letter } : [])),
    );
  const apart = (a, b) => Math.abs(a.row - b.row) + Math.abs(a.col - b.col);
  const prizes = cellsWith(board, 'GP');

  function plansFrom(from, chosen, points, moves) {
    const inReach = prizes.filter((prize) => !chosen.includes(prize) && moves + apart(from, prize) <= movesLeft);
    if (chosen.length === depth) return [{ first: chosen[0], rate: points / moves }];
    if (inReach.length === 0) return chosen.length === 0 ? [] : [{ first: chosen[0], rate: points / movesLeft }];
    return inReach.flatMap((prize) =>
      plansFrom(prize, [...chosen, prize], points + (prize.letter === 'G' ? 5 : 1), moves + apart(from, prize)),
    );
  }

  function walk(rows, left, goal) {
    const away = (someRows) => apart(cellsWith(someRows, '*')[0], goal);
    if (away(rows) === 0) return plainPlannerScore(rows, left, depth);
    const steps = pg.legalMoves(rows).map((move) => pg.apply(rows, move).value);
    const nearer = steps.filter((step) => away(step.board) < away(rows));
    return Math.max(...nearer.map((step) => step.points + walk(step.board, left - 1, goal)));
  }

  const plans = plansFrom(cellsWith(board, '*')[0], [], 0, 0);
  const bestRate = plans.reduce((most, { rate }) => Math.max(most, rate), 0);
  const goals = new Set(plans.filter(({ rate }) => rate === bestRate).map(({ first }) => first));
  return Math.max(0, ...[...goals].map((goal) => walk(board, movesLeft, goal)));
}

describe('the route planner of P*G', () => {
  test.each([
    [1, 5],
    [2, 10],
  ])('at depth %i scores %i where the nearest G leads away from a pair', (depth, score) => {
    expect(routePlannerScore({ board: ['GA*AAG', 'AAAAAG', 'AAAAAA', 'AAAAAA'], moveLimit: 4 }, depth)).toBe(score);
  });

  test.each([1, 2, 3, 4])('at depth %i agrees with a plain implementation', (depth) => {
    const random = seededRandom(`planner ${depth}`);
    for (let moveLimit = 1; moveLimit <= 10; moveLimit++) {
      const { board } = pg.challenge.candidate(random, { weekday: 1 + (moveLimit % 2), grade: 'easy' });
      expect(routePlannerScore({ board, moveLimit }, depth)).toBe(plainPlannerScore(board, moveLimit, depth));
    }
  });

  test.each([
    ['2026-12-24', [1, 2, 3]],
    ['2026-12-26', [1, 2, 3, 4]],
  ])('misses the target on %s at depths %j', (date, depths) => {
    const { board, moveLimit, target } = drawChallenge(pg, date, seededRandom(date));
    for (const depth of depths) expect(plainPlannerScore(board, moveLimit, depth)).toBeLessThan(target);
  });
});

test('the board follows from the random numbers alone', () => {
  const draw = (seed) => drawChallenge(jewels, TUESDAY, seededRandom(seed)).board;
  const board = draw('a');
  expect(draw('a')).toEqual(board);
  expect(draw('b')).not.toEqual(board);
});

test('drawing gives up sooner than hand out a board that misses its grade', () => {
  const dull = { ...jewels, challenge: { candidate: () => ({ board: ['SSS'], moveLimit: null }) } };
  expect(() => drawChallenge(dull, SUNDAY, seededRandom('a'))).toThrow('No board of Jewels met the grade hard');
});

test('Jewels without the usual jewels has no challenge', () => {
  const kind = jewelsKind(JEWELS.slice(0, 3));
  expect(() => drawChallenge(kind, SUNDAY, seededRandom('a'))).toThrow('Jewels has no challenge');
});
