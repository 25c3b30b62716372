import { JEWELS } from '../../shared/kinds/jewels/definitions';
import { jewelsRules } from '../../shared/kinds/jewels/rules';

const rules = jewelsRules();
const CENTRE = { row: 2, col: 2 };
const STEPS = { 1: [-1, -1], 2: [-1, 0], 3: [-1, 1], 4: [0, -1], 6: [0, 1], 7: [1, -1], 8: [1, 0], 9: [1, 1] };
const ALL = Object.keys(STEPS).map(Number);

// The rules' own table, written out again so that a slip in the definitions shows.
const TABLE = [
  ['D', 30, [1, 9, 3, 7]],
  ['S', 15, [4, 6]],
  ['T', 15, [2, 8]],
  ['W', 10, [2, 8, 4, 6, 1, 9, 3, 7]],
  ['/', 20, [3, 7]],
  ['-', 20, [4, 6]],
  ['+', 20, [4, 6, 2, 8]],
  ['\\', 20, [1, 9]],
  ['|', 20, [2, 8]],
];
const POINTS = Object.fromEntries(TABLE);
const familyOf = (symbol) => ('/-+\\|'.includes(symbol) ? 'maths' : symbol);

/** The jewel in the centre, with a pair of partners in each of these directions and nothing else. */
function around(symbol, directions, pair = symbol + symbol) {
  const cells = Array.from({ length: 5 }, () => Array(5).fill('.'));
  cells[2][2] = symbol;
  for (const [down, right] of directions.map((direction) => STEPS[direction])) {
    for (const steps of [1, 2]) cells[2 + steps * down][2 + steps * right] = pair[steps - 1];
  }
  return cells.map((row) => row.join(''));
}

describe.each(TABLE)('%s', (symbol, points, order) => {
  test('takes the first of its directions that fits, for every set of directions', () => {
    for (let set = 0; set < 256; set++) {
      const offered = ALL.filter((_, bit) => set & (1 << bit));
      expect(rules.select(around(symbol, offered), CENTRE).value?.direction).toBe(
        order.find((d) => offered.includes(d)),
      );
    }
  });

  test('accepts just the partners of the rules, and earns the sum', () => {
    for (const near of Object.keys(POINTS)) {
      for (const far of Object.keys(POINTS)) {
        const oneFamily = familyOf(near) === familyOf(far);
        const fits =
          symbol === 'W' ? oneFamily || near === 'W' || far === 'W' : oneFamily && familyOf(near) === familyOf(symbol);
        for (const direction of order) {
          const earned = rules.select(around(symbol, [direction], near + far), CENTRE).value?.points;
          expect([near, far, earned]).toEqual([near, far, fits ? points + POINTS[near] + POINTS[far] : undefined]);
        }
      }
    }
  });
});

test('on the classic board 7 3 earns 45 and then 5 8 earns 40, or 35 with the misprinted D', () => {
  const play = (board) => {
    const first = rules.apply(board, { row: 7, col: 3 }).value;
    return [first.points, rules.apply(first.board, { row: 5, col: 8 }).value.points];
  };
  expect(play(rules.classic)).toEqual([45, 40]);
  expect(play(rules.classic.with(3, 'SWTDSWTSDT'))).toEqual([45, 35]);
});

test.each([
  ['a row', ['DT+', 'SSS', 'TD-'], [1, 0], ['...', 'DT+', 'TD-']],
  ['a column, upwards', ['D', 'T', 'T', 'T', 'S'], [3, 0], ['.', '.', '.', 'D', 'S']],
  ['a column, downwards', ['D', 'T', 'T', 'T', 'S'], [1, 0], ['.', '.', '.', 'D', 'S']],
  ['a diagonal', ['DS+', 'TD-', 'STD'], [0, 0], ['...', 'TS+', 'ST-']],
  ['a row that leaves a new triple, which stays', ['SSS', 'SSS'], [1, 0], ['...', 'SSS']],
  ['a whole column, and none shifts', ['TS', 'TD', 'TS'], [0, 0], ['.S', '.D', '.S']],
])('jewels fall after %s', (_, board, [row, col], after) => {
  expect(rules.apply(Object.freeze(board), { row, col }).value.board).toEqual(after);
});

test('the middle of a line is no move, and the refusal says what the jewel needs', () => {
  expect(rules.apply(['SSS'], { row: 0, col: 1 }).refusal).toEqual({
    code: 'no-match',
    detail: 'No match at 0 1: a square needs two squares beside it, both on one side',
  });
});

test.each(['D', '.', ',', 'XY', ''])('a new jewel cannot have the symbol "%s"', (symbol) => {
  expect(() => jewelsRules([...JEWELS, { ...JEWELS[0], symbol }])).toThrow('one unused character');
});
