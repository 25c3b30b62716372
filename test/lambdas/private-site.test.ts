import { Authenticator } from '../../cli/smoke/authenticator';
import { startOwnerlessClub } from '../../lambdas/features/clubs/founding';
import { ROUTES } from '../../shared/api/routes';
import { apiOn, ladder, startApi } from '../support/api';
import { newPlayer, quickDraw, TODAY } from '../support/players';

const ORIGIN = 'https://games.example.org';

/** Two views of one table: the site before its owner made it private, and after. */
let open;
let site;
let ann;
let club;
let game;
beforeAll(async () => {
  open = await startApi({ draw: quickDraw });
  site = apiOn(open.database, { draw: quickDraw, access: 'invite', publicUrl: ORIGIN });
  ann = await newPlayer(open, 'Ann Secret');
  club = await ann.found('Family');
  await ann.play(2);
  game = await open.enter(ladder(), 'Ann Secret', 1);
});
afterAll(() => open.stop());

const BODIES = {
  createPuzzle: { kind: 'pg' },
  createGame: { kind: 'pg' },
  move: { version: 0, moves: ['up'] },
};

/** A well-formed request for things that exist, so that only the caller can be the reason to refuse it. */
function send(api, name, token) {
  const { method, path, example } = ROUTES[name];
  const id = { games: game.id, puzzles: game.puzzleId, clubs: club.id }[path.split('/')[1]] ?? '00';
  const values = { id, playerId: ann.id, kind: 'jewels', date: TODAY };
  const filled = path.replace(/\{(\w+)\}/g, (_, parameter) => values[parameter]);
  const query = name === 'previewReplacement' ? `?by=${ann.id}` : '';
  return api.call(method, filled + query, { token, body: BODIES[name] ?? example });
}

const OPEN_TO_STRANGERS = ['beginSignIn', 'getHealth', 'getKinds', 'getOpenApi', 'previewClub', 'signIn'];
const NEEDING_NO_KEY_ELSEWHERE = Object.keys(ROUTES).filter((name) => /visitor|viewer/.test(ROUTES[name].audience));

const STRANGERS = {
  'no token': async () => undefined,
  'a made-up key': async () => ann.id + 'x'.repeat(32),
  "another game's token": async () => (await open.start(ladder())).token,
  "a deleted player's key": async () => {
    const gone = await newPlayer(open);
    await gone.send('DELETE', '/me');
    return gone.key;
  },
  'a revoked key': async () => {
    const { key } = (await ann.send('POST', '/me/keys')).body;
    await ann.send('DELETE', '/me/keys');
    return key;
  },
};

test.each(Object.keys(STRANGERS))('a stranger with %s is refused by every route but six', async (stranger) => {
  const token = await STRANGERS[stranger]();
  const reached = [];
  for (const name of Object.keys(ROUTES).sort()) {
    const { body } = await send(site, name, token);
    if (!['invite-only', 'missing-token', 'wrong-token'].includes(body?.code)) reached.push(name);
    expect(JSON.stringify(body ?? '')).not.toMatch(/Secret|Family/);
  }
  // A deleted player may repeat their own deletion.
  const expected = stranger.includes('deleted') ? [...OPEN_TO_STRANGERS, 'deleteMe'].sort() : OPEN_TO_STRANGERS;
  expect(reached).toEqual(expected);
});

test.each(NEEDING_NO_KEY_ELSEWHERE)(
  '%s answers a stranger on an open site, and a player on a private one',
  async (name) => {
    expect((await send(open, name)).status).toBeLessThan(300);
    expect((await send(site, name, ann.key)).status).toBeLessThan(300);
    expect((await send(site, name)).body).toMatchObject({ status: 403, code: 'invite-only' });
  },
);

test("a game's token is enough for that game", async () => {
  const { game: own, token } = (await site.post('/games', ladder(), ann.key)).body;
  const path = `/games/${own.id}`;
  const replies = [
    await site.post(`${path}/moves`, { version: 0, moves: [{ row: 0, col: 0 }] }, token),
    await site.call('GET', path, { token }),
    await site.post(`${path}/finish`, { name: 'Bot' }, token),
    await site.call('GET', `${path}/review`, { token }),
  ];
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200]);
});

test('a member who has nothing but a passkey gets back in', async () => {
  const passkey = new Authenticator(ORIGIN);
  const credential = passkey.create((await site.post('/me/passkeys/options', {}, ann.key)).body.options);
  await site.post('/me/passkeys', { name: 'Phone', credential }, ann.key);
  const assertion = passkey.get((await site.post('/sign-in/options')).body.options);
  const { key } = (await site.post('/sign-in', { credential: assertion })).body;
  expect((await send(site, 'getChallenges', key)).status).toBe(200);
});

describe.each([
  ['an open', () => open],
  ['a private', () => site],
])('a new player on %s site', (_, api) => {
  const register = (fields) => api().post('/players', { name: 'Bo', club: club.id, invite: club.invite, ...fields });
  const clubsOf = async (token) => (await api().call('GET', '/me', { token })).body.clubs;

  test('joins by an invite at once, and stays a player after leaving', async () => {
    const { status, body } = await register();
    expect([status, await clubsOf(body.key)]).toEqual([201, [club]]);
    await api().call('DELETE', `/clubs/${club.id}/members/${body.player.id}`, { token: body.key });
    expect(await clubsOf(body.key)).toEqual([]);
    expect(JSON.stringify(api().logged)).not.toMatch(new RegExp(`${club.invite}|${body.key}`));
  });

  test.each([
    [{ invite: 'old' }, 'wrong-invite'],
    [{ invite: '' }, 'wrong-invite'],
    [{ club: '00' }, 'not-found'],
    [{ club: undefined }, 'invalid-request'],
    [{ invite: undefined }, 'invalid-request'],
    [{ nonce: 'guessable' }, 'invalid-request'],
  ])('is not made with %j', async (fields, code) => {
    const create = jest.spyOn(api().store.players, 'create');
    expect([(await register(fields)).body.code, create.mock.calls]).toEqual([code, []]);
    create.mockRestore();
  });

  test("is one player and the club's owner when the request is sent again with its nonce", async () => {
    const { id, invite } = await startOwnerlessClub(open.context, 'First');
    const request = { club: id, invite, nonce: id.repeat(2) };
    const { body } = await register(request);
    expect((await register(request)).body).toEqual(body);
    expect((await open.store.clubs.get(id)).members).toEqual([body.player.id]);

    const { key } = (await api().post('/me/keys', {}, body.key)).body;
    await api().call('DELETE', '/me/keys', { token: key });
    expect((await register(request)).body.code).toBe('wrong-token');
  });
});
