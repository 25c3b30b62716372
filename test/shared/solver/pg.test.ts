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
