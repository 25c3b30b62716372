import fc from 'fast-check';
import { PG_MOVES, pgRules } from '../../../shared/kinds/pg/rules';
import { solvePg } from '../../../shared/kinds/pg/solver';

const boards = fc
  .tuple(fc.array(fc.constantFrom('G', 'P', 'A', 'I'), { minLength: 16, maxLength: 16 }), fc.nat(15))
  .map(([cells, star]) => cells.with(star, '*').join('').match(/.{4}/g));

/** The highest score with 0, 1, 2 … moves, by playing every line through the plain engine. */
function bruteForce(board, limit, best = Array(limit + 1).fill(0), played = 0, score = 0) {
  best[played] = Math.max(best[played], score);
  for (const move of played < limit ? PG_MOVES : []) {
    const step = pgRules.apply(board, move).value;
    bruteForce(step.board, limit, best, played + 1, score + step.points);
  }
  return best;
}

function replay(start, moves) {
  let board = start;
  let score = 0;
  for (const move of moves) {
    const step = pgRules.apply(board, move).value;
    board = step.board;
    score += step.points;
  }
  return score;
}

test('it finds the highest score, by a shortest line', () => {
  fc.assert(
    fc.property(boards, (board) => {
      const highest = bruteForce(board, 7);
      highest.forEach((score, limit) => {
        const solution = solvePg(board, limit);
        expect(solution).toMatchObject({ score, optimal: true, upperBound: score });
        expect(solution.moves).toHaveLength(highest.indexOf(score));
        expect(replay(board, solution.moves)).toBe(score);
      });
    }),
    { numRuns: 25 },
  );
});

test('with moves to spare it takes every prize, and one move fewer would not do', () => {
  fc.assert(
    fc.property(boards, (board) => {
      const everything = [...board.join('')].reduce((sum, letter) => sum + ({ G: 5, P: 1 }[letter] ?? 0), 0);
      const { score, moves } = solvePg(board, 1000);
      expect([score, replay(board, moves)]).toEqual([everything, everything]);
      if (everything > 0) expect(solvePg(board, moves.length - 1).score).toBeLessThan(everything);
    }),
    { numRuns: 25 },
  );
});

test('a board full of prizes takes one move for each', () => {
  const { score, moves } = solvePg(['*GGG', 'GGGG', 'GGGG', 'GGGG'], 1000);
  expect([score, moves.length]).toEqual([75, 15]);
});

const largerBoards = fc
  .tuple(
    fc.integer({ min: 4, max: 6 }),
    fc.integer({ min: 5, max: 6 }),
    fc.array(fc.constantFrom('G', 'P', 'A'), { minLength: 36, maxLength: 36 }),
    fc.nat(),
  )
  .map(([rows, cols, cells, star]) =>
    cells
      .slice(0, rows * cols)
      .with(star % (rows * cols), '*')
      .join('')
      .match(new RegExp(`.{${cols}}`, 'g')),
  );

test('on a larger board too, it finds the highest score by a shortest line', () => {
  fc.assert(
    fc.property(largerBoards, (board) => {
      const highest = highestByMoves(board, 9);
      highest.forEach((score, limit) => {
        const solution = solvePg(board, limit);
        expect(solution).toMatchObject({ score, optimal: true, upperBound: score });
        expect([solution.moves.length, replay(board, solution.moves)]).toEqual([highest.indexOf(score), score]);
      });
    }),
    { numRuns: 10, seed: 1, examples: [[['GPGPGG', 'PGGPPG', 'GPP*GP', 'PGPGPP', 'GGPPGP', 'PPGGPG']]] },
  );
});

test.each([
  [['GAAAAG', 'AAPAAA', 'AAA*AP', 'PAAAAA', 'AAAAGA', 'GAAAAG']],
  [['GAAGA', 'AAAPA', 'P*AAG', 'AAAAA', 'GAPAG']],
])('it does so up to the largest limit on %j', (board) => {
  const highest = highestByMoves(board, 16);
  for (const limit of [14, 15, 16]) {
    const { score, moves } = solvePg(board, limit);
    expect([score, moves.length, replay(board, moves)]).toEqual([highest[limit], highest.indexOf(score), score]);
  }
});

/** Breadth first through the plain engine. Plain letters are all made alike, so that lines meet. */
function highestByMoves(start, limit) {
  let scores = new Map([[start.join(), 0]]);
  const highest = [0];
  while (highest.length <= limit) {
    const reached = new Map();
    let most = 0;
    for (const [board, score] of scores) {
      for (const move of PG_MOVES) {
        const step = pgRules.apply(board.split(','), move).value;
        reached.set(step.board.join().replaceAll('I', 'A'), score + step.points);
        most = Math.max(most, score + step.points);
      }
    }
    scores = reached;
    highest.push(most);
  }
  return highest;
}

test('asked for more moves than a larger board allows, it claims no proof', () => {
  const board = ['*GGGGG', ...Array(5).fill('GGGGGG')];
  expect(solvePg(board, 16)).toMatchObject({ score: 80, optimal: true });
  expect(solvePg(board, 1000)).toMatchObject({ score: 80, optimal: false, upperBound: 175 });
});
