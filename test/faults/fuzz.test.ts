import fc from 'fast-check';
import { PROBLEM_STATUS } from '../../shared/api/problems';
import { ROUTES } from '../../shared/api/routes';
import { startApi } from '../support/api';
import { newPlayer, quickDraw } from '../support/players';

let api;
beforeAll(async () => {
  api = await startApi({
    draw: quickDraw,
    solve: async (kind, board, movesLeft) => kind.solve(board, movesLeft, { work: 100 }),
  });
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
const date = fc.oneof(
  fc.constantFrom('2026-12-25', '2026-12-01', '0000-01-01', '9999-12-31'),
  fc.stringMatching(/^\d{4}-[01]\d-[0-3]\d$/),
);
const named = fc.record({ name: mostly(text) });
const version = mostly(fc.oneof(fc.constant(0), number));
const BODIES = {
  createPuzzle: spec,
  createGame: spec,
  move: fc.record({ version, moves: mostly(fc.array(mostly(move), { maxLength: 3 })) }),
  undo: fc.record({ version, count: mostly(number) }, { requiredKeys: ['version'] }),
  finish: fc.record({ name: mostly(text), version }, { requiredKeys: ['name'] }),
};
const PLAYER_BODIES = {
  createPlayer: named,
  renameMe: named,
  renamePlayer: named,
  createClub: named,
  renameClub: named,
  joinClub: fc.record({ invite: mostly(text) }),
  previewClub: fc.record({ invite: mostly(text) }),
  replaceInvite: fc.record({ invite: mostly(text) }),
  replaceMember: fc.record({ by: mostly(text) }),
};
const queries = fc.dictionary(
  fc.oneof(fc.constantFrom('limit', 'cursor', 'around', 'date', 'from', 'to', 'search'), text),
  fc.oneof(text, date, number.map(String), fc.base64String()),
  { maxKeys: 2 },
);

function expectOrderly({ status, body }) {
  expect(status).toBeLessThan(500);
  if (status < 400) return;
  expect({ ...PROBLEM_STATUS, 'no-match': 422, 'empty-cell': 422, 'out-of-bounds': 422 }[body.code]).toBe(status);
  expect(body.detail).not.toMatch(/Invalid (type|key|value|length)|Expected .* but/);
  expect(body.detail).toMatch(/^[^\p{Cc}]{1,400}$/u);
}

/** Something for the route to work on, and the token that opens it. */
async function subjectOf(name, path, kind) {
  if (/^\/(games|puzzles)/.test(path)) {
    const { id, puzzleId, token } = await api.start({ kind });
    return { id: path.startsWith('/games') ? id : puzzleId, token };
  }
  const player = await newPlayer(api);
  if (name === 'getHealth') await api.store.site.note({ timerRanAt: api.context.now().toISOString() });
  if (path.startsWith('/site')) {
    await api.store.site.changeOwners('ADD', 'playerIds', player.id);
    return { id: (await newPlayer(api)).id, token: player.key };
  }
  // An owner is a member already, and so would never reach the check of the invite.
  const caller = name === 'joinClub' ? await newPlayer(api) : player;
  return { id: path.startsWith('/clubs/') && (await player.found('Club')).id, token: caller.key };
}

test.each(Object.entries(ROUTES))(
  '%s answers anything with a reply or a short, plain refusal',
  async (name, { method, path }) => {
    const codes = new Set();
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom('pg', 'jewels'),
        fc.oneof(
          { arbitrary: mostly(BODIES[name] ?? PLAYER_BODIES[name] ?? fc.constant({})), weight: 8 },
          { arbitrary: fc.uint8Array(), weight: 1 },
        ),
        queries,
        fc.option(text, { freq: 2 }),
        fc.oneof(date, text),
        async (kind, body, query, strangeId, day) => {
          const { id, token } = await subjectOf(name, path, kind);
          const isStrange = strangeId && strangeId.length % 3 === 0;
          const given = {
            id: isStrange ? strangeId : id,
            kind: isStrange ? strangeId : kind,
            date: day,
            playerId: day,
          };
          const url = `${path.replace(/{(\w+)}/g, (_, name) => given[name])}?${new URLSearchParams(query)}`;
          const reply = await api.call(method, url, { body, token });
          expectOrderly(reply);
          codes.add(reply.body?.code);
        },
      ),
      { numRuns: name in BODIES || name === 'getLeaderboard' ? 150 : 20 },
    );
    if (name === 'joinClub') expect(codes).toContain('wrong-invite');
  },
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
