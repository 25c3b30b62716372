import { drawPuzzle } from '../../shared';
import { drawChallenge } from '../../shared/engine/grading';
import { seededRandom } from '../../shared/engine/random';
import { drawTraining } from '../../shared/engine/training';
import { KINDS } from '../../shared/kinds/list';
import { pg } from '../../shared/kinds/pg/kind';
import { bruteForce } from '../support/brute-force';

const SEEDS = ['a', 'b', 'c', 'd', 'e', 'f'];

/** The least that a game can score if it is played until no move is left. */
function worst(kind, board, left) {
  const steps = left === 0 ? [] : kind.legalMoves(board).map((move) => kind.apply(board, move).value);
  return steps.length > 0 ? Math.min(...steps.map((step) => step.points + worst(kind, step.board, left - 1))) : 0;
}

describe.each(KINDS.filter(({ challenge }) => challenge))('training in $name', (kind) => {
  const { best, lookAhead } = bruteForce(kind);

  function measure({ board, moveLimit, target }) {
    const left = moveLimit ?? Infinity;
    expect(target).toBe(best(board, left));
    let moves = 0;
    while (best(board, moves) < target) moves++;
    const share = (depth) => lookAhead(board, left, depth) / target;
    return { side: Math.max(board.length, board[0].length), moves, share, left };
  }

  test.each(SEEDS)('level 1 is small, greed solves it, and it can be lost (seed %s)', (seed) => {
    const puzzle = drawPuzzle(kind.name, 1, seed);
    const { side, moves, share, left } = measure(puzzle);
    expect(side).toBeLessThanOrEqual(4);
    expect([2, 3, 4, 5]).toContain(moves);
    expect(share(1)).toBe(1);
    expect(worst(kind, puzzle.board, left)).toBeLessThan(puzzle.target);
  });

  test.each(SEEDS)('level 2 takes a look at two moves (seed %s)', (seed) => {
    const { side, moves, share } = measure(drawPuzzle(kind.name, 2, seed));
    expect(side).toBeLessThanOrEqual(5);
    expect([3, 4, 5, 6, 7]).toContain(moves);
    expect([share(1) < 1, share(2)]).toEqual([true, 1]);
  });

  test.each([
    [3, 'easy', '2026-12-21'],
    [4, 'medium', '2026-12-23'],
    [5, 'hard', '2026-12-26'],
  ])('level %i is a challenge of the grade %s', (level, grade, date) => {
    // The first number chooses the first weekday of the grade.
    const random = seededRandom('a');
    let calls = 0;
    const { board, moveLimit, target } = drawTraining(kind, level, (bound) => (calls++ === 0 ? 0 : random(bound)));
    expect(drawChallenge(kind, date, seededRandom('a'))).toMatchObject({ board, moveLimit, target, grade });
  });

  test('a seed gives the same puzzle again, and other seeds give others', () => {
    const puzzles = SEEDS.map((seed) => drawPuzzle(kind.name, 1, seed));
    expect(drawPuzzle(kind.name, 1, 'a')).toEqual(puzzles[0]);
    expect(Object.keys(puzzles[0]).sort()).toEqual(['board', 'moveLimit', 'target']);
    expect(new Set(puzzles.map(({ board }) => `${board}`)).size).toBe(SEEDS.length);
  });
});

test('the smallest boards of Jewels seldom repeat', () => {
  const boards = Array.from({ length: 50 }, (_, seed) => `${drawPuzzle('jewels', 1, seed).board}`);
  expect(new Set(boards).size).toBeGreaterThan(47);
});

test('Jewels brings in the wildcard at level 2, and no maths symbol before level 4', () => {
  const symbols = (level, seed) => drawPuzzle('jewels', level, seed).board.join('');
  for (const seed of SEEDS) {
    expect(symbols(1, seed)).toMatch(/^[DST]+$/);
    expect(symbols(2, seed)).toMatch(/^[DST]*W[DSTW]*$/);
  }
  expect(symbols(3, 'a')).toMatch(/^[DSTW]+$/);
});

test.each([1, 2])('a kind that brings only its challenge has a level %i', (level) => {
  const plain = { ...pg, challenge: { candidate: pg.challenge.candidate } };
  const { board, moveLimit, target } = drawTraining(plain, level, seededRandom('a'));
  expect(Math.max(board.length, board[0].length)).toBe(3 + level);
  expect(bruteForce(pg).lookAhead(board, moveLimit, level)).toBe(target);
});

test('a level or a kind that does not exist is named', () => {
  for (const level of [0, 6, 1.5, Number.NaN])
    expect(() => drawPuzzle('pg', level, 'a')).toThrow(`from 1 to 5, not ${level}`);
  expect(() => drawPuzzle('chess', 1, 'a')).toThrow('no kind called chess');
});
