/** A jewel and a kind that a program adds with nothing but what the package exports. */
import * as v from 'valibot';
import { accept, JEWELS, jewelsKind, ownFamily, pg, refuse } from '../../shared';
import { startApi } from '../support/api';
import { obeysTheLaws } from '../support/laws';

const ruby = {
  symbol: 'R',
  name: 'ruby',
  points: 50,
  directions: [8, 6],
  ...ownFamily('ruby'),
  needs: 'two rubies below it or to its right',
};

/** Take a coin from either end of a row. */
const coins = {
  name: 'coins',
  title: 'Coins',
  format: { symbols: '123456789.', expected: 'digits', size: { rows: 1, cols: 6 } },
  classic: ['319425'],
  moveLimit: { default: 3, max: 6 },
  moveSchema: v.picklist(['first', 'last']),
  facts: {},
  options: [],
  legalMoves: ([row]) => (/\d/.test(row) ? ['first', 'last'] : []),
  apply([row], move) {
    const coin = (move === 'first' ? /\d/ : /\d(?=\.*$)/).exec(row);
    if (!coin) return refuse('empty-cell', 'No coin is left');
    return accept({ board: [`${row.slice(0, coin.index)}.${row.slice(coin.index + 1)}`], points: Number(coin[0]) });
  },
  formatMove: (move) => move,
  parseMove: (text) => ['first', 'last'].find((move) => move === text),
  generate: (random) => accept([Array.from({ length: 6 }, () => 1 + random(9)).join('')]),
  solve(board, movesLeft) {
    let best = { score: 0, moves: [] };
    for (const move of movesLeft > 0 ? coins.legalMoves(board) : []) {
      const step = coins.apply(board, move).value;
      const rest = coins.solve(step.board, movesLeft - 1);
      if (step.points + rest.score > best.score)
        best = { score: step.points + rest.score, moves: [move, ...rest.moves] };
    }
    return { ...best, optimal: true, upperBound: best.score };
  },
};

const withRuby = jewelsKind([...JEWELS.slice(0, 9), ruby]);

let api;
beforeAll(async () => {
  api = await startApi({ kinds: [pg, withRuby, coins] });
});
afterAll(() => api.stop());

test('a tenth jewel is read, played, matched by the wildcard, solved and described', async () => {
  const game = await api.start({ kind: 'jewels', board: 'r r r\nR R W' });
  expect(game.legalMoves).toEqual([
    { row: 0, col: 0 },
    { row: 1, col: 2 },
  ]);
  expect((await game.move(0, { row: 0, col: 2 })).body.detail).toContain('a ruby needs two rubies below it');
  expect((await game.move(0, ...game.legalMoves)).body.results).toEqual([{ points: 150 }, { points: 110 }]);
  expect((await game.finish('Ann')).body.standing.message).toBe('Your rank is 1/1');
  expect((await api.get(`/puzzles/${game.puzzleId}/best`)).body).toMatchObject({ score: 260, optimal: true });
  expect((await api.get('/kinds')).body.kinds[1].jewels[9]).toMatchObject({ symbol: 'R', accepts: ['RR'] });
});

test('a new jewel changes no daily board, and can be asked for by seed', async () => {
  const daily = await api.start({ kind: 'jewels', daily: '2026-12-25' });
  expect(daily.puzzleId).toBe('a676788cd116b49d10cae7b7');
  expect((await api.start({ kind: 'jewels', seed: 'a', jewels: 'RW' })).board.join('')).toMatch(/^[RW]{100}$/);
});

test('a third kind gets undo, ranking, hints and the OpenAPI document', async () => {
  const game = await api.start({ kind: 'coins' });
  expect((await game.move(0, 'up')).status).toBe(400);
  expect((await game.move(0, 'last', 'last')).body.game).toMatchObject({ board: ['3194..'], score: 7 });
  expect((await game.undo(1)).body.game.board).toEqual(['31942.']);
  expect((await game.finish('Ann')).body.standing).toMatchObject({ rank: 1, score: 5 });
  expect((await (await api.start({ kind: 'coins' })).hint()).body.move).toBe('first');
  expect(JSON.stringify((await api.get('/openapi.json')).body)).toContain('"first"');
});

describe('coins', () => obeysTheLaws(coins));
describe('jewels with the ruby', () => obeysTheLaws(withRuby, { rows: 4, cols: 4, jewels: 'RWD' }));
