import fc from 'fast-check';
import benchmark from '../../../bench/boards.json';
import { pickSymbol, seededRandom } from '../../../shared/engine/random';
import { JEWELS, ownFamily } from '../../../shared/kinds/jewels/definitions';
import { jewelsRules } from '../../../shared/kinds/jewels/rules';
import { JewelCodes } from '../../../shared/kinds/jewels/solver/codes';
import { Grid } from '../../../shared/kinds/jewels/solver/grid';
import { solveJewels } from '../../../shared/kinds/jewels/solver/solve';

const ALL = 'DSTW/-+\\|';
// Without any jewel that was added to the definitions, whose symbol a test here might use too.
const NINE = JEWELS.filter(({ symbol }) => ALL.includes(symbol));
const standard = jewelsRules(NINE);

function draw(seed, rows, cols, symbols = ALL) {
  const random = seededRandom(String(seed));
  return Array.from({ length: rows }, () => Array.from({ length: cols }, () => pickSymbol(random, symbols)).join(''));
}

/** Any position: each column has lost some jewels from its top. */
function positions(mostRows, mostCols, mixes) {
  const side = (most) => fc.oneof(fc.constant(most), fc.integer({ min: 1, max: most }));
  const gaps = fc.array(fc.nat(3), { maxLength: mostCols });
  return fc
    .tuple(fc.nat(), side(mostRows), side(mostCols), fc.constantFrom(...mixes), gaps)
    .map(([seed, rows, cols, mix, gap]) =>
      draw(seed, rows, cols, mix).map((row, at) => row.replace(/./g, (cell, col) => (at < gap[col] ? '.' : cell))),
    );
}

function replay(rules, start, moves) {
  let board = start;
  let score = 0;
  for (const move of moves) {
    const step = rules.apply(board, move);
    if (!step.ok) throw new Error(step.refusal.detail);
    board = step.value.board;
    score += step.value.points;
  }
  return { board, score };
}

function bruteForce(rules, board, known = new Map()) {
  const key = board.join('');
  if (!known.has(key)) {
    const steps = rules.legalMoves(board).map((move) => rules.apply(board, move).value);
    known.set(key, Math.max(0, ...steps.map((step) => step.points + bruteForce(rules, step.board, known))));
  }
  return known.get(key);
}

function greedy(rules, board) {
  const steps = rules.legalMoves(board).map((move) => rules.apply(board, move).value);
  const [best] = steps.sort((a, b) => b.points - a.points);
  return best ? best.points + greedy(rules, best.board) : 0;
}

function greedyOnGrid(board, rules = standard) {
  const codes = new JewelCodes(rules.jewels);
  return new Grid(codes, codes.columnsOf(board)).playGreedily().score;
}

/** Solves, and checks what holds for every solution. */
function solve(rules, board, budget) {
  const solution = solveJewels(rules, board, budget);
  const end = replay(rules, board, solution.moves);
  expect(end.score).toBe(solution.score);
  expect(rules.legalMoves(end.board)).toEqual([]);
  expect(solution.upperBound).toBeGreaterThanOrEqual(solution.score);
  expect(solution.optimal).toBe(solution.upperBound === solution.score);
  return solution;
}

const MIXES = ['DSTW', ALL, 'DW', 'ST', 'W+-', '/-+\\|W'];

test('a board of up to 20 jewels is proven on no budget at all, and agrees with brute force', () => {
  const boards = fc.oneof(positions(4, 5, MIXES), positions(5, 4, MIXES), positions(20, 1, ['TW', 'TW|']));
  fc.assert(
    fc.property(boards, fc.constantFrom({ work: 0 }, { timeMs: 0 }), (board, budget) => {
      expect(solve(standard, board, budget)).toMatchObject({ score: bruteForce(standard, board), optimal: true });
    }),
    { numRuns: 150 },
  );
});

test('the last 20 jewels of a very wide board are proven too', () => {
  const board = [`SSSWS${'.'.repeat(40)}WSTWD${'.'.repeat(40)}+-/W|S`];
  expect(solve(standard, board, { work: 0 })).toMatchObject({ score: bruteForce(standard, board), optimal: true });
});

test('on a larger board the bound is never below the true best, so optimal is never claimed falsely', () => {
  const verdicts = new Set();
  const boards = fc.oneof(positions(5, 5, ['DSTW', ALL]), positions(14, 2, ['DSTW']), positions(3, 9, [ALL]));
  fc.assert(
    fc.property(boards, fc.constantFrom(0, 30, 300, 1000, 100_000), (board, work) => {
      const { upperBound, optimal } = solve(standard, board, { work });
      expect(upperBound).toBeGreaterThanOrEqual(bruteForce(standard, board));
      verdicts.add(optimal);
    }),
    { numRuns: 120 },
  );
  expect(verdicts.size).toBe(2);
});

test('a search that runs out of positions proves its score', () => {
  const board = draw('proof', 5, 6);
  expect(solve(standard, board, { work: 0 }).optimal).toBe(false);
  expect(solve(standard, board, { work: 1_000_000 })).toMatchObject({
    score: bruteForce(standard, board),
    optimal: true,
  });
});

test('whenever it is stopped, the line is legal, complete and never below greedy', () => {
  const budgets = fc.oneof(fc.record({ work: fc.nat(20_000) }), fc.record({ timeMs: fc.nat(5) }));
  fc.assert(
    fc.property(positions(16, 8, MIXES), budgets, (board, budget) => {
      expect(solve(standard, board, budget).score).toBeGreaterThanOrEqual(greedy(standard, board));
    }),
    { numRuns: 40 },
  );
});

test('any set of jewels is solved from its definitions', () => {
  const direction = fc.constantFrom(1, 2, 3, 4, 6, 7, 8, 9);
  const jewel = fc.record({
    points: fc.nat(120),
    family: fc.constantFrom('one', 'other'),
    directions: fc.uniqueArray(direction, { maxLength: 8 }),
    pairs: fc.nat(2 ** 16 - 1),
  });
  const sets = fc.array(jewel, { minLength: 4, maxLength: 4 }).map((drawn) =>
    drawn.map(({ pairs, ...rest }, at) => ({
      ...rest,
      symbol: 'ABCE'[at],
      name: 'odd',
      needs: 'luck',
      accepts: (near, far) => ((pairs >> (4 * 'ABCE'.indexOf(near.symbol) + 'ABCE'.indexOf(far.symbol))) & 1) === 1,
    })),
  );
  fc.assert(
    fc.property(sets, positions(4, 4, ['ABCE']), positions(8, 8, ['ABCE']), (jewels, small, large) => {
      const rules = jewelsRules(jewels);
      expect(solve(rules, small, { work: 0 })).toMatchObject({ score: bruteForce(rules, small), optimal: true });
      expect(solve(rules, large, { work: 3000 }).score).toBeGreaterThanOrEqual(greedy(rules, large));
    }),
    { numRuns: 40 },
  );
});

test('a line stops before jewels that cost more than they open up', () => {
  const bomb = { symbol: 'B', name: 'bomb', points: -10, directions: [2, 6], ...ownFamily('bomb'), needs: 'bombs' };
  const rules = jewelsRules([...NINE, bomb]);
  expect(solveJewels(rules, ['SSSBBB'], {})).toMatchObject({ score: 45, optimal: true, upperBound: 45 });
  expect(solveJewels(rules, ['BBB'], {})).toEqual({ score: 0, moves: [], optimal: true, upperBound: 0 });
  expect(solveJewels(rules, [...'TBBBTT'], {})).toMatchObject({ score: 15, optimal: true });
  fc.assert(
    fc.property(positions(5, 5, ['BBST', 'BBDW']), fc.constantFrom(0, 300, 100_000), (board, work) => {
      const { score, moves, upperBound } = solveJewels(rules, board, { work });
      expect(replay(rules, board, moves).score).toBe(score);
      expect(upperBound).toBeGreaterThanOrEqual(bruteForce(rules, board));
    }),
    { numRuns: 40 },
  );
});

test('a tenth jewel is played well, not only legally', () => {
  const ruby = { symbol: 'R', name: 'ruby', points: 100, directions: [2, 4], ...ownFamily('ruby'), needs: 'rubies' };
  const rules = jewelsRules([ruby, ...NINE]);
  const board = draw('ruby', 10, 10, 'DSTWR');
  expect(solve(rules, board, { work: 100_000 }).score).toBeGreaterThan(1.25 * greedy(rules, board));
});

test.each([
  [30, 30, ALL],
  [100, 3, 'DSTW'],
  [3, 100, 'DSTW'],
  [100, 1, 'W'],
  [1, 100, 'SW'],
])('a board of %i × %i of %s is played better than greedily', (rows, cols, mix) => {
  const board = draw('large', rows, cols, mix);
  const { score, optimal } = solve(standard, board, { work: 200_000 });
  expect(optimal || score > greedyOnGrid(board)).toBe(true);
});

test.each(['DSTW', ALL])('100 × 100 of %s gains 5%% over greedy on a work of 500,000', (mix) => {
  const board = draw('scale', 100, 100, mix);
  expect(solveJewels(standard, board, { work: 500_000 }).score).toBeGreaterThan(1.05 * greedyOnGrid(board));
});

test('a board that is played by tiles gets a legal, complete and repeatable line, whatever its shape and jewels', () => {
  // It looks down and sideways first, so it is the jewel that the edges of a tile could mislead.
  const hook = {
    symbol: 'H',
    name: 'hook',
    points: 25,
    directions: [7, 8, 4, 3, 2, 6],
    ...ownFamily('hook'),
    needs: '',
  };
  const rules = jewelsRules([...NINE, hook]);
  const mixes = [...MIXES, 'HW', 'HSD'];
  const boards = fc.oneof(positions(34, 17, mixes), positions(7, 45, mixes), positions(100, 3, mixes));
  fc.assert(
    fc.property(boards, fc.constantFrom(0, 700, 10_000), (board, work) => {
      const solution = solve(rules, board, { work });
      expect(solution.score).toBeGreaterThanOrEqual(greedyOnGrid(board, rules));
      expect(solveJewels(rules, board, { work })).toEqual(solution);
    }),
    { numRuns: 40, seed: 16 },
  );
});

test('a large board with few moves is searched as a whole, and proven', () => {
  const board = [...Array(39).fill('SD-'.repeat(10)), `SSSS${'D-S'.repeat(7)}SSSSS`];
  expect(solve(standard, board, { work: 10_000 })).toMatchObject({ score: bruteForce(standard, board), optimal: true });
});

test('the largest board is solved, though it has more columns than the store holds at once', () => {
  const board = draw('largest', 100, 100);
  expect(solve(standard, board, { work: 600_000 }).score).toBeGreaterThan(greedyOnGrid(board));
});

test("the solver's greedy line is that of the plain engine", () => {
  fc.assert(
    fc.property(positions(9, 9, MIXES), (board) => {
      expect(greedyOnGrid(board)).toBe(greedy(standard, board));
    }),
    { numRuns: 30 },
  );
});

test('a board with no move is solved', () => {
  for (const board of [['.'], ['DST'], draw('still', 30, 1, 'DS')]) {
    expect(solveJewels(standard, board, {})).toEqual({ score: 0, moves: [], optimal: true, upperBound: 0 });
  }
});

test('a work budget gives the same line every time, and progress only rises to its score', () => {
  const scores = [];
  const first = solve(standard, standard.classic, { work: 50_000, onProgress: (score) => scores.push(score) });
  expect(solve(standard, standard.classic, { work: 50_000 })).toEqual(first);
  expect(scores).toEqual([...scores].sort((a, b) => a - b));
  expect(scores.at(-1)).toBe(first.score);
});

test('a search uses the memory of the one before it, and is not misled by what is left there', () => {
  const board = draw('again', 5, 6);
  const first = solveJewels(standard, board, { work: 1e9 });
  solveJewels(standard, standard.classic, { work: 50_000 });
  const before = process.memoryUsage().arrayBuffers;
  let most = before;
  const onProgress = () => {
    most = Math.max(most, process.memoryUsage().arrayBuffers);
  };
  for (let turn = 0; turn < 3; turn++) expect(solveJewels(standard, board, { work: 1e9, onProgress })).toEqual(first);
  expect(most - before).toBeLessThan(30e6);
});

test('a search that is started during another leaves it alone', () => {
  const onProgress = () => solveJewels(standard, draw('inner', 4, 4), {});
  const alone = solveJewels(standard, standard.classic, { work: 20_000 });
  expect(solveJewels(standard, standard.classic, { work: 20_000, onProgress })).toEqual(alone);
});

test('the best-known lines of the benchmark earn their scores, within the bound', () => {
  for (const { board, line, bestKnown } of benchmark) {
    const moves = line.map(([row, col]) => ({ row, col }));
    expect(replay(standard, board, moves).score).toBe(bestKnown);
    expect(solveJewels(standard, board, { work: 0 }).upperBound).toBeGreaterThanOrEqual(bestKnown);
  }
});

test('the independent lines of the benchmark earn their scores', () => {
  for (const { board, line, independent, independentLine = line } of benchmark) {
    const moves = independentLine.map(([row, col]) => ({ row, col }));
    expect(replay(standard, board, moves).score).toBe(independent);
  }
});

test('the stored weights suit the features: a small budget comes close to the best known', () => {
  const total = (scoreOf) => benchmark.reduce((sum, entry) => sum + scoreOf(entry), 0);
  const found = total(({ board }) => solve(standard, board, { work: 100_000 }).score);
  expect(found / total(({ bestKnown }) => bestKnown)).toBeGreaterThan(0.96);
});
