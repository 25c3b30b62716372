import fc from 'fast-check';
import { findKind, largestMoveLimit } from '../../shared/engine/kind';
import { KINDS } from '../../shared/kinds/list';
import { makePuzzle } from '../../shared/text/puzzle-spec';

const make = (spec, now = '2026-12-25T23:59:59Z') => makePuzzle(findKind(KINDS, spec.kind), spec, new Date(now)).value;
const [pg, jewels] = KINDS;
const seeds = fc.string({ minLength: 1 });

// Links and stored leaderboards rest on these. An id is a hash of the whole board, so it pins every cell.
test.each([
  [{ kind: 'pg' }, '421ae6be99b144e5a0d4914a', 'ABGG'],
  [{ kind: 'jewels' }, '3262ba7cc5f00e8bab8718d4', 'DDSTWSDTWS'],
  [{ kind: 'pg', seed: 'hello' }, '61003c1993857e6cae43fb00', 'G*AG'],
  [{ kind: 'pg', seed: 'çağ 😀', moveLimit: 5 }, '633eb7b7d9093a07e6fb721c', 'FGVG'],
  [{ kind: 'pg', daily: '2026-12-25' }, '98c99e2bb7cb61b1b59c9308', 'PDGG'],
  [{ kind: 'pg', daily: '2024-02-29' }, '32dc3c4adad398aaf4eb9973', 'PEPG'],
  [{ kind: 'jewels', seed: 'hello' }, '34e744807dbe23f892b0763a', '+/TS|DW/+|'],
  [{ kind: 'jewels', seed: 'hello', rows: 3, cols: 7, jewels: 'DSTW' }, 'b4f4afbe088c84bddcb74942', 'TWSDSSW'],
  [{ kind: 'jewels', daily: '2026-12-25' }, 'a676788cd116b49d10cae7b7', 'DT+\\-TWTT+'],
])('%j is always puzzle %s', (spec, id, firstRow) => {
  expect([make(spec).id, make(spec).board[0]]).toEqual([id, firstRow]);
});

test("today's puzzle turns at midnight UTC, and no seed gives it away", () => {
  const today = make({ kind: 'pg', daily: true });
  expect(today).toEqual(make({ kind: 'pg', daily: '2026-12-25' }));
  expect(make({ kind: 'pg', daily: true }, '2026-12-26T00:00:00Z').id).not.toBe(today.id);
  for (const seed of ['2026-12-25', 'daily:2026-12-25']) expect(make({ kind: 'pg', seed }).id).not.toBe(today.id);
});

test('a seed keeps its board under another move limit, or another spelling of its jewels', () => {
  expect(make({ kind: 'pg', seed: 'a', moveLimit: 0 })).toMatchObject({
    board: make({ kind: 'pg', seed: 'a' }).board,
    moveLimit: 0,
  });
  expect(make({ kind: 'jewels', seed: 'a', jewels: 'w, d, d' })).toEqual(
    make({ kind: 'jewels', seed: 'a', jewels: 'DW' }),
  );
});

test('a generated P*G board has points within its limit, and more beyond it', () => {
  fc.assert(
    fc.property(seeds, (seed) => {
      const { board, moveLimit } = make({ kind: 'pg', seed });
      const { score } = pg.solve(board, moveLimit, {});
      expect(score).toBeGreaterThanOrEqual(10);
      expect(score).toBeLessThan(pg.solve(board, 1000, {}).score);
    }),
  );
});

test('a P*G seed keeps its board when 4 × 4 is spelled out, and takes sides of up to 6', () => {
  expect(make({ kind: 'pg', seed: 'hello', rows: 4, cols: 4 })).toEqual(make({ kind: 'pg', seed: 'hello' }));
  expect(make({ kind: 'pg', seed: 'hello', rows: 5 }).board.map((row) => row.length)).toEqual([4, 4, 4, 4, 4]);
  expect(make({ kind: 'pg', seed: 'hello', rows: 6, cols: 6, moveLimit: 16 }).id).toBe('d5146857938cf2e5a0fe9f75');
});

test.each([
  [{ seed: 'a', rows: 3 }, 'invalid-board', 'rows, cols: a side of a P*G board is from 4 to 6'],
  [{ seed: 'a', cols: 7 }, 'invalid-board', 'rows, cols: a side of a P*G board is from 4 to 6'],
  [{ rows: 5 }, 'invalid-request', 'rows: it needs a seed'],
  [{ seed: 'a', cols: 5, moveLimit: 17 }, 'invalid-request', 'moveLimit: a board of 4 × 5 allows at most 16 moves'],
  [
    { board: [...pg.classic, 'AAAA'], moveLimit: 1000 },
    'invalid-request',
    'moveLimit: a board of 5 × 4 allows at most 16 moves',
  ],
])('P*G refuses %j', (spec, code, detail) => {
  expect(makePuzzle(pg, { kind: 'pg', ...spec }, new Date()).refusal).toEqual({ code, detail });
});

test("a board's largest move limit", () => {
  expect(largestMoveLimit(pg, pg.classic)).toBe(1000);
  expect(largestMoveLimit(pg, [...pg.classic, 'AAAA'])).toBe(16);
  expect(largestMoveLimit(jewels, jewels.classic)).toBeNull();
});

test('a generated Jewels board has many moves', () => {
  fc.assert(
    fc.property(seeds, fc.constantFrom(undefined, 'DSTW'), (seed, symbols) => {
      expect(jewels.legalMoves(make({ kind: 'jewels', seed, jewels: symbols }).board).length).toBeGreaterThanOrEqual(
        25,
      );
    }),
  );
});
