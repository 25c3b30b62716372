import fc from 'fast-check';
import { PROBLEM_STATUS } from '../../shared/api/problems';
import { ROUTES } from '../../shared/api/routes';
import { startApi } from '../support/api';

let api;
beforeAll(async () => {
  api = await startApi({ solve: async (kind, board, movesLeft) => kind.solve(board, movesLeft, { work: 100 }) });
});
afterAll(() => api.stop());

const text = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 12 }),
  fc.constantFrom('', '__proto__', 'constructor', '\ud800', '0', '../..'),
);
const number = fc.oneof(fc.integer({ min: -2, max: 12 }), fc.constantFrom(101, 1e9, 1e308, 2 ** 53, 0.5, -0));
const mostly = (fitting) =>
  fc.oneof({ arbitrary: fitting, weight: 6 }, { arbitrary: fc.jsonValue({ maxDepth: 2 }), weight: 1 });
const boardText = fc.string({ unit: fc.constantFrom(...'DSTW+.*GP\n\n ,|x\0'), maxLength: 24 });
const move = fc.oneof(fc.constantFrom('up', 'left'), fc.record({ row: number, col: number }));

const kind = mostly(fc.constantFrom('pg', 'jewels'));
const spec = fc.oneof(
  fc.record(
    { kind, board: mostly(fc.oneof(boardText, fc.array(boardText, { maxLength: 4 }))), moveLimit: mostly(number) },
    { requiredKeys: ['kind'] },
  ),
  fc.record(
    { kind, seed: mostly(text), rows: mostly(number), cols: mostly(number), jewels: mostly(boardText) },
    { requiredKeys: ['kind', 'seed'] },
  ),
  fc.record({ kind, daily: mostly(fc.oneof(text, fc.stringMatching(/^\d{4}-[01]\d-[0-3]\d$/))) }),
  fc.record({ puzzleId: mostly(text) }),
);
const version = mostly(fc.oneof(fc.constant(0), number));
const BODIES = {
  createPuzzle: spec,
  createGame: spec,
  move: fc.record({ version, moves: mostly(fc.array(mostly(move), { maxLength: 3 })) }),
  undo: fc.record({ version }),
  finish: fc.record({ name: mostly(text) }),
};
const queries = fc.dictionary(
  fc.oneof(fc.constantFrom('limit', 'cursor', 'around'), text),
  fc.oneof(text, number.map(String), fc.base64String()),
  { maxKeys: 2 },
);

function expectOrderly({ status, body }) {
  expect(status).toBeLessThan(500);
  if (status < 400) return;
  expect({ ...PROBLEM_STATUS, 'no-match': 422, 'empty-cell': 422, 'out-of-bounds': 422 }[body.code]).toBe(status);
  expect(body.detail).toMatch(/^[^\p{Cc}]{1,400}$/u);
}

test.each(Object.entries(ROUTES))(
  '%s answers anything with a reply or a short, plain refusal',
  (name, { method, path }) =>
    fc.assert(
      fc.asyncProperty(
        fc.constantFrom('pg', 'jewels'),
        fc.oneof(
          { arbitrary: mostly(BODIES[name] ?? fc.constant({})), weight: 8 },
          { arbitrary: fc.uint8Array(), weight: 1 },
        ),
        queries,
        fc.option(text, { freq: 2 }),
        async (kind, body, query, strangeId) => {
          const game = await api.start({ kind });
          const id =
            strangeId && strangeId.length % 3 === 0 ? strangeId : path.startsWith('/games') ? game.id : game.puzzleId;
          const url = `${path.replace('{id}', () => id)}?${new URLSearchParams(query)}`;
          expectOrderly(await api.call(method, url, { body, token: game.token }));
        },
      ),
      { numRuns: name in BODIES || name === 'getLeaderboard' ? 150 : 20 },
    ),
);

test.each([
  ['nested arrays', `{"kind":"pg","board":${'['.repeat(100_000)}${']'.repeat(100_000)}}`],
  ['nested objects', `${'{"kind":'.repeat(25_000)}1${'}'.repeat(25_000)}`],
  ['a long kind', { kind: 'k'.repeat(200_000) }],
  ['a long field name', { kind: 'pg', ['f'.repeat(200_000)]: 1 }],
  ['a long seed', { kind: 'pg', seed: 's'.repeat(200_000) }],
  ['a long date', { kind: 'pg', daily: '9'.repeat(200_000) }],
  ['a long id', { puzzleId: 'a'.repeat(200_000) }],
  ['one long row', { kind: 'jewels', board: 'D'.repeat(200_000) }],
  ['many rows', { kind: 'jewels', board: 'D\n'.repeat(80_000) }],
  ['nothing but blanks', { kind: 'jewels', board: ' ,'.repeat(120_000) }],
  ['a vast size', { kind: 'jewels', seed: 'a', rows: 1e9, cols: 1e9 }],
])('a puzzle with %s is refused', async (_, body) => {
  const reply = await api.post('/games', body);
  expect(reply.status).toBeGreaterThanOrEqual(400);
  expectOrderly(reply);
});

test('a name of endless accents and a tampered cursor are refused', async () => {
  const spec = { kind: 'pg', seed: 'cursor' };
  const game = await api.start(spec);
  expect((await game.finish(`a${'\u0316\u0301'.repeat(50_000)}`)).status).toBe(400);
  await game.finish('Ann');
  await (await api.start(spec)).finish('Bo');
  const { cursor } = await api.leaderboard(game.puzzleId, '?limit=1');
  for (let at = 0; at < cursor.length; at += 3) {
    const forged = cursor.slice(0, at) + (cursor[at] === 'A' ? 'B' : 'A') + cursor.slice(at + 1);
    expect((await api.leaderboard(game.puzzleId, `?cursor=${forged}`)).code).toBe('invalid-request');
  }
});
