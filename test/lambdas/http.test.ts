import { Authenticator } from '../../cli/smoke/authenticator';
import { Database } from '../../lambdas/store/database';
import { validate } from '../../shared/api/problems';
import { ROUTES } from '../../shared/api/routes';
import * as types from '../../shared/api/types';
import { JEWELS } from '../../shared/kinds/jewels/definitions';
import { apiOn, gatewayEvent, startApi } from '../support/api';
import { quickDraw } from '../support/players';

let api;
let game;
beforeAll(async () => {
  api = await startApi({
    chatHosts: ['chat.example.org'],
    fetch: async () => new Response(),
    draw: quickDraw,
    publicUrl: 'http://localhost',
  });
  game = await api.start({ kind: 'pg' });
});
afterAll(() => api.stop());

function expectProblem({ status, headers, body }, expectedStatus, code, detail = /./) {
  expect(body).toMatchObject({ status: expectedStatus, code, detail: expect.stringMatching(detail) });
  expect(body).toMatchObject({ type: 'about:blank', title: expect.any(String), requestId: headers['x-request-id'] });
  expect(status).toBe(expectedStatus);
  expect(headers).toMatchObject({ 'content-type': 'application/problem+json', 'access-control-allow-origin': '*' });
}

test.each([
  [undefined, /^kind: it is required/],
  ['{"kind":', /^body: it is not valid JSON/],
  ['[]', /^body: it must be a JSON object/],
  ['null', /^body/],
  ['{"kind":"pg","__proto__":{}}', /^__proto__: unknown field/],
  [{ kind: 'chess' }, /^kind: .*"pg" \| "jewels"/],
  [{ kind: 'pg', score: 17 }, /^score: unknown field/],
  [{ kind: 'pg', moveLimit: 1001 }, /^moveLimit: .*0 to 1000/],
  [{ kind: 'pg', moveLimit: -1 }, /^moveLimit/],
  [{ kind: 'pg', moveLimit: 1.5 }, /^moveLimit/],
  [{ kind: 'pg', moveLimit: '8' }, /^moveLimit/],
  [{ kind: 'pg', seed: 'a', jewels: 'D' }, /^jewels: pg has no such option/],
  [{ kind: 'pg', seed: 'a', rows: 5, moveLimit: 17 }, /^moveLimit: .*16/],
  [{ kind: 'jewels', seed: 'a', cols: '5' }, /^cols: it must be a whole number$/],
  [{ kind: 'pg', seed: 5 }, /^seed: it must be text$/],
  [{ kind: 'pg', seed: '' }, /^seed: it must not be empty$/],
  [{ kind: 'pg', daily: true, moveLimit: 3 }, /^moveLimit/],
  [{ kind: 'pg', daily: '2026-12-26' }, /^daily: .*future/],
  [{ kind: 'pg', daily: '2026-02-30' }, /^daily: .*real date/],
  [{ kind: 'pg', daily: false }, /^daily/],
  [{ kind: 'pg', daily: true, seed: 'a' }, /^seed, daily/],
  [{ kind: 'jewels', moveLimit: 3 }, /^moveLimit: jewels has no move limit/],
  [{ kind: 'jewels', rows: 5 }, /^rows: it needs a seed/],
  [{ kind: 'jewels', seed: 'a', cols: 0 }, /^cols/],
  [{ kind: 'jewels', seed: 'a', jewels: 'DX' }, /^jewels: .*"X"/],
  [{ kind: 'jewels', seed: 'a', jewels: '' }, /^jewels/],
  [{ kind: 'jewels', board: [1] }, /^board/],
  [{ puzzleId: 'ab', kind: 'pg' }, /^kind: unknown field/],
])('starting a game with %j is refused by field', async (body, detail) => {
  expectProblem(await api.post('/games', body), 400, 'invalid-request', detail);
});

test.each([
  ['moves', { moves: ['up'] }, /^version: it is required/],
  ['moves', { version: 0, moves: [] }, /^moves/],
  ['moves', { version: 0, moves: ['up', 'north'] }, /^moves\.1/],
  ['moves', { version: 0, moves: [{ row: 0, col: 0 }] }, /^moves\.0/],
  ['moves', { version: 0, moves: Array(4000).fill('up') }, /^moves/],
  ['moves', { version: 0, moves: ['up'], score: 99 }, /^score: unknown field/],
  ['undo', { version: -1 }, /^version/],
  ['hint', { depth: 3 }, /^depth: unknown field/],
  ['finish', { name: 'Ann', score: 99 }, /^score: unknown field/],
  ['finish', {}, /^name: it is required/],
  ['finish', { name: '  ' }, /^name/],
  ['finish', { name: 'a'.repeat(33) }, /^name/],
  ['finish', { name: 'Ann\u001b[2J' }, /^name: .*control/],
])('%s, case %#, is refused by field and changes nothing', async (route, body, detail) => {
  expectProblem(await api.post(`/games/${game.id}/${route}`, body, game.token), 400, 'invalid-request', detail);
  expect((await game.read()).version).toBe(0);
});

test.each(['limit=0', 'limit=101', 'limit=ten', 'limit=', 'cursor=', 'cursor=abc', 'page=2', 'cursor=a&around=b'])(
  'a leaderboard with ?%s is refused by field',
  async (query) => {
    const reply = await api.get(`/puzzles/${game.puzzleId}/leaderboard?${query}`);
    expectProblem(reply, 400, 'invalid-request', new RegExp(`^${query.split('=')[0]}`));
  },
);

test('a bad board is refused with its line, column and cause', async () => {
  const reply = await api.post('/puzzles', { kind: 'jewels', board: 'D D S\nS X T' });
  expectProblem(reply, 422, 'invalid-board', /line 2, column 3: .*"X"/);
  expect(reply.body).toMatchObject({ line: 2, column: 3 });
});

test.each([{ board: Array(101).fill('D') }, { board: 'D'.repeat(101) }, { seed: 'a', rows: 101 }])(
  'a board over 100 × 100 is refused, case %#',
  async (spec) => expectProblem(await api.post('/puzzles', { kind: 'jewels', ...spec }), 422, 'invalid-board', /100/),
);

test('a body may be 256 KB and no more, in bytes', async () => {
  const padded = (bytes) => '{"kind":"pg"}'.padEnd(bytes);
  expect((await api.post('/puzzles', padded(256 * 1024))).status).toBe(200);
  expectProblem(await api.post('/puzzles', padded(256 * 1024 + 1)), 413, 'too-large');
  expectProblem(await api.post('/puzzles', { kind: 'pg', board: '∗'.repeat(90_000) }), 413, 'too-large');
});

test.each([
  ['UTF-8', Buffer.from('{"kind":"jewels","board":"– + /"}')],
  ['UTF-8 with a BOM', Buffer.from('\ufeff{"kind":"jewels","board":"– + /"}')],
  ['UTF-16', Buffer.from('\ufeff{"kind":"jewels","board":"– + /"}', 'utf16le')],
  ['Windows-1252', Buffer.from('{"kind":"jewels","board":"\x96 + /"}', 'latin1')],
])('a base64 body in %s is read', async (_, body) => {
  expect((await api.post('/puzzles', body)).body.puzzle.board).toEqual(['-+/']);
});

test.each(['moves', 'undo', 'hint', 'finish'])('%s needs the token of its own game', async (route) => {
  const body = { moves: { version: 0, moves: ['up'] }, undo: { version: 0 }, finish: { name: 'A' } }[route];
  const other = await api.start({ kind: 'pg' });
  expectProblem(await api.post(`/games/${game.id}/${route}`, body), 401, 'missing-token');
  expectProblem(await api.post(`/games/${game.id}/${route}`, body, other.token), 403, 'wrong-token');
  expectProblem(await api.post(`/games/0123/${route}`, body, other.token), 404, 'not-found');
});

test.each([
  '/games/00',
  '/games/',
  '/games/%00',
  `/games/${'a'.repeat(5000)}`,
  '/puzzles/00',
  '/puzzles/00/best',
  '/puzzles/00/leaderboard',
  '/nothing',
  '',
])('path %# is not found', async (path) => expectProblem(await api.get(path), 404, 'not-found'));

test('the token is read as sam local sends it', async () => {
  const own = await api.start({ kind: 'pg' });
  const event = gatewayEvent('POST', `/games/${own.id}/moves`, { body: { version: 0, moves: ['up'] } });
  expect((await api.handler({ ...event, headers: { Authorization: `bearer ${own.token}` } })).statusCode).toBe(200);
});

test('a wrong method gets 405 and the right one', async () => {
  const reply = await api.call('DELETE', `/games/${game.id}`);
  expectProblem(reply, 405, 'method-not-allowed');
  expect(reply.headers.allow).toBe('GET');
});

test('a preflight lets any origin send a token', async () => {
  const { status, headers } = await api.call('OPTIONS', `/games/${game.id}/moves`);
  expect(status).toBe(204);
  expect(headers['access-control-allow-origin']).toBe('*');
  expect(headers['access-control-allow-headers']).toContain('authorization');
});

test('a fault is a 500 with a request id and no stack, and the log has the cause', async () => {
  const database = new Database({ tableName: 'missing', endpoint: api.endpoint });
  const broken = apiOn(database);
  const reply = await broken.get('/games/00');
  database.close();
  expectProblem(reply, 500, 'internal', new RegExp(reply.body.requestId));
  expect(JSON.stringify(reply.body)).not.toMatch(/\bat |Exception/);
  expect(broken.logged[0]).toMatchObject({
    level: 'error',
    requestId: reply.body.requestId,
    error: { name: 'ResourceNotFoundException' },
  });
});

test('the token is in neither the log nor the table', async () => {
  const own = await api.start({ kind: 'pg' });
  const { headers } = await own.move(0, 'up');
  expect(api.logged.at(-1)).toMatchObject({ requestId: headers['x-request-id'], route: 'move', status: 200 });
  const item = await api.database.get({ pk: `game#${own.id}`, sk: 'game' });
  expect(JSON.stringify([api.logged, item, await own.read()])).not.toContain(own.token);
});

test('/kinds gives the rules as data', async () => {
  const [pg, jewels] = (await api.get('/kinds')).body.kinds;
  expect(pg).toMatchObject({
    kind: 'pg',
    points: { G: 5, P: 1 },
    limits: { maxRows: 6, moveLimit: { default: 8, max: 1000 } },
  });
  expect(jewels.jewels.map(({ symbol }) => symbol).join('')).toMatch(/^DSTW\/-\+\\\|/);
  expect(jewels.jewels).toHaveLength(JEWELS.length);
  expect(jewels.jewels[0]).toMatchObject({ symbol: 'D', points: 30, directions: [1, 9, 3, 7], accepts: ['DD'] });
});

test('the OpenAPI document has every route, and every reference in it leads somewhere', async () => {
  const { body } = await api.get('/openapi.json');
  expect(body.openapi).toBe('3.1.0');
  for (const [name, { path, method }] of Object.entries(ROUTES))
    expect(body.paths[path][method.toLowerCase()].operationId).toBe(name);
  const references = JSON.stringify(body).match(/(?<="\$ref":")[^"]+/g);
  for (const reference of references) expect(body).toHaveProperty(reference.split('/').slice(1));
  expect(body.components.schemas.PuzzleSpec).toMatchObject({ additionalProperties: false, required: ['kind'] });
  expect(body.paths['/games/{id}/moves'].post.security).toEqual([{ token: [] }]);
});

test('every reply is just what its documented schema describes', async () => {
  const own = await api.start({ kind: 'pg', seed: 'schemas' });
  const puzzle = `/puzzles/${own.puzzleId}`;
  const createPlayer = await api.post('/players', { name: 'Ann' });
  const { key } = createPlayer.body;
  const send = (method, path, body?) => api.call(method, path, { body, token: key });
  const createClub = await send('POST', '/clubs', { name: 'Club' });
  const { id: clubId, invite } = createClub.body.club;
  const newMemberId = async () => {
    const { player, key } = (await api.post('/players', { name: 'Cy' })).body;
    await api.post(`/clubs/${clubId}/members`, { invite }, key);
    return player.id;
  };
  const startTry = await send('POST', '/challenges/pg/2026-12-25/try');
  const finishedTry = await send('POST', `/games/${startTry.body.game.id}/finish`);
  expect(validate(ROUTES.finish.reply, finishedTry.body)).toEqual({ ok: true, value: finishedTry.body });
  const passkey = new Authenticator('http://localhost');
  const beginPasskey = await send('POST', '/me/passkeys/options');
  const beginSignIn = await api.post('/sign-in/options');
  await api.store.site.changeOwners('ADD', 'playerIds', createPlayer.body.player.id);
  const member = `/site/players/${await newMemberId()}`;
  const replies = {
    getHealth: await api.get('/health'),
    getSite: await send('GET', '/site'),
    findPlayers: await send('GET', '/site/players'),
    linkPlayer: await send('POST', `${member}/keys`),
    renamePlayer: await send('PATCH', member, { name: 'Di' }),
    removePlayer: await send('DELETE', member),
    getResults: await send('GET', '/me/results'),
    revokeKey: await api.call('DELETE', '/me/keys/current', { token: (await send('POST', '/me/keys')).body.key }),
    beginPasskey,
    addPasskey: await send('POST', '/me/passkeys', {
      name: 'Phone',
      credential: passkey.create(beginPasskey.body.options),
    }),
    beginSignIn,
    signIn: await api.post('/sign-in', { credential: passkey.get(beginSignIn.body.options) }),
    getPasskeys: await send('GET', '/me/passkeys'),
    removePasskey: await send('DELETE', '/me/passkeys/00'),
    createKey: await send('POST', '/me/keys'),
    revokeOtherKeys: await send('DELETE', '/me/keys'),
    createPlayer,
    createClub,
    startTry,
    handIn: await send('POST', '/challenges/pg/2026-12-25/hand-in', { moves: [] }),
    getChallenges: await api.get('/challenges'),
    getChallengeLeaderboard: await api.get('/challenges/pg/2026-12-25/leaderboard'),
    getReview: await send('GET', `/games/${startTry.body.game.id}/review`),
    getMe: await send('GET', '/me'),
    renameMe: await send('PATCH', '/me', { name: 'Bo' }),
    joinClub: await send('POST', `/clubs/${clubId}/members`, { invite }),
    renameClub: await send('PATCH', `/clubs/${clubId}`, { name: 'Other' }),
    getStandings: await send('GET', `/clubs/${clubId}/standings`),
    connectChat: await send('POST', `/clubs/${clubId}/chat`, { url: 'https://chat.example.org/hook' }),
    getChat: await send('GET', `/clubs/${clubId}/chat`),
    disconnectChat: await send('DELETE', `/clubs/${clubId}/chat`),
    getWeeks: await send('GET', `/clubs/${clubId}/weeks`),
    previewClub: await api.post(`/clubs/${clubId}/preview`, { invite }),
    getMembers: await send('GET', `/clubs/${clubId}/members`),
    previewReplacement: await send(
      'GET',
      `/clubs/${clubId}/members/${await newMemberId()}/replace?by=${createPlayer.body.player.id}`,
    ),
    replaceMember: await send('POST', `/clubs/${clubId}/members/${await newMemberId()}/replace`, {
      by: createPlayer.body.player.id,
    }),
    replaceInvite: await send('POST', `/clubs/${clubId}/invite`, { invite }),
    removeMember: await send('DELETE', `/clubs/${clubId}/members/00`),
    deleteClub: await send('DELETE', `/clubs/${clubId}`),
    deleteMe: await send('DELETE', '/me'),
    createPuzzle: await api.post('/puzzles', { kind: 'jewels' }),
    createGame: await api.post('/games', { kind: 'jewels' }),
    getPuzzle: await api.get(puzzle),
    getBest: await api.get(`${puzzle}/best`),
    move: await own.move(0, 'up', 'up'),
    undo: await own.undo(1),
    getGame: await api.get(`/games/${own.id}`),
    finish: await own.finish('Ann'),
    getLeaderboard: await api.get(`${puzzle}/leaderboard`),
    hint: await (await api.start({ kind: 'pg' })).hint(),
    getKinds: await api.get('/kinds'),
    getOpenApi: await api.get('/openapi.json'),
  };
  for (const [name, { reply: schema }] of Object.entries(ROUTES)) {
    if (!schema) expect(replies[name]).toMatchObject({ status: 204, body: undefined });
    else expect(validate(schema, replies[name].body)).toEqual({ ok: true, value: replies[name].body });
  }
});

test("the OpenAPI document's examples are valid, and it describes what a jewel accepts", async () => {
  const { schemas } = (await api.get('/openapi.json')).body.components;
  const { puzzle, player, challenge, challengeEntry, tryResult, club } = types;
  const checked = {
    Puzzle: puzzle,
    Player: player,
    Challenge: challenge,
    ChallengeEntry: challengeEntry,
    Result: tryResult,
    Club: club,
  };
  for (const [name, schema] of Object.entries(checked))
    expect(validate(schema, schemas[name].examples[0]).ok).toBe(true);
  for (const spec of schemas.PuzzleSpec.examples) expect((await api.post('/puzzles', spec)).status).toBe(200);
  for (const { body, example } of Object.values(ROUTES).filter((route) => route.example))
    expect(validate(body, example).ok).toBe(true);
  expect(schemas.KindFacts.properties.jewels.items.required).toEqual(expect.arrayContaining(['accepts', 'directions']));
});
