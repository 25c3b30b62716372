import { createHash } from 'node:crypto';
import { giveKey } from '../../lambdas/features/owner/players';
import { hashToken, playerIdOf } from '../../lambdas/features/players/keys';
import { derivedId } from '../../lambdas/store/keys';
import { ladder, startApi } from '../support/api';
import { newPlayer, quickDraw, TODAY } from '../support/players';

let api;
beforeAll(async () => {
  api = await startApi({ draw: quickDraw });
});
afterAll(() => api.stop());

const ROW = { row: 0, col: 0 };
const newKey = async (token) => (await api.post('/me/keys', undefined, token)).body.key;
const revokeOthers = (token) => api.call('DELETE', '/me/keys', { token });
const me = (token) => api.call('GET', '/me', { token });
const working = (keys) => Promise.all(keys.map(async (key) => (await me(key)).status === 200));
const codeOf = async (reply) => (await reply).body.code;

/** A player as releases up to 109a2f4 stored one: the id is derived from the only key. */
async function releasedPlayer(seed: string) {
  const key = createHash('sha256').update(seed).digest('base64url').slice(0, 32);
  const id = derivedId('player', key);
  await api.store.players.create({ id, name: 'Old', keyHash: hashToken(key), createdAt: TODAY, clubs: {} });
  return { id, key };
}

/** The DynamoDB commands that `work` sends, each with the number of items that it names. */
async function commandsOf(work) {
  const send = jest.spyOn(api.database.client, 'send');
  expect((await work()).status).toBe(200);
  const commands = send.mock.calls.map(([{ constructor: type, input }]) => [
    type.name,
    Object.values(input.RequestItems ?? {})[0]?.Keys.length ?? 1,
  ]);
  send.mockRestore();
  return commands;
}

test('a new key is the same player, and the first goes on working', async () => {
  const ann = await newPlayer(api);
  const { status, body } = await ann.send('POST', '/me/keys');
  expect([status, body.key === ann.key, playerIdOf(body.key)]).toEqual([201, false, ann.id]);
  expect((await me(body.key)).body).toEqual(await ann.me());
});

test('an eleventh key replaces the oldest but one', async () => {
  const keys = [(await newPlayer(api)).key];
  while (keys.length < 10) keys.push(await newKey(keys.at(-1)));
  expect(await working(keys)).toEqual(Array(10).fill(true));
  keys.push(await newKey(keys[0]), await newKey(keys[0]));
  expect(await working(keys)).toEqual([true, false, false, ...Array(9).fill(true)]);
});

test('keys that are asked for at the same moment all work', async () => {
  const { key } = await newPlayer(api);
  expect(await working(await Promise.all([0, 1, 2, 3].map(() => newKey(key))))).toEqual(Array(4).fill(true));
});

describe.each([
  ['a new player', () => newPlayer(api)],
  ['a released player', () => releasedPlayer(expect.getState().currentTestName)],
])('%s', (_, create) => {
  const start = async (key) => `/games/${(await api.post(`/challenges/jewels/${TODAY}/try`, {}, key)).body.game.id}`;
  const move = (path, version, key) => api.post(`${path}/moves`, { version, moves: [{ ...ROW, row: version }] }, key);

  test.each([0, 1])('moves in two calls with either key, in a try that key %i started', async (starter) => {
    const { key } = await create();
    const keys = [key, await newKey(key)];
    const path = await start(keys[starter]);
    for (const [version, token] of keys.entries()) {
      expect(await commandsOf(() => move(path, version, token))).toEqual([
        ['BatchGetCommand', 2],
        ['PutCommand', 1],
      ]);
      expect((await api.call('GET', path, { token })).body.game.version).toBe(version + 1);
    }
  });

  test('revokes every other key, in an open try too', async () => {
    const { key: first } = await create();
    const [second, third] = [await newKey(first), await newKey(first)];
    const path = await start(first);
    for (const _ of ['once', 'again']) expect((await revokeOthers(second)).status).toBe(204);

    for (const token of [first, third]) {
      const refused = [
        me(token),
        api.call('GET', path, { token }),
        move(path, 0, token),
        api.post(`${path}/undo`, { version: 0 }, token),
        api.post(`${path}/finish`, {}, token),
        api.post('/me/keys', undefined, token),
        revokeOthers(token),
        api.call('DELETE', '/me', { token }),
      ];
      for (const { body } of await Promise.all(refused))
        expect(body).toMatchObject({ status: 403, code: 'wrong-token', revoked: true });
    }
    await move(path, 0, second);
    expect((await api.post(`${path}/finish`, {}, second)).body.result.points).toBe(20);
  });
});

test("a free game's move reads the game alone", async () => {
  const game = await api.start(ladder());
  expect(await commandsOf(() => game.move(0, ROW))).toEqual([
    ['GetCommand', 1],
    ['PutCommand', 1],
  ]);
});

test("a player's key opens neither another player's try nor a free game", async () => {
  const [ann, bo] = [await newPlayer(api), await newPlayer(api, 'Bo')];
  const [attempt, free] = [await ann.start(), await api.start(ladder())];
  const forged = ann.id + bo.key.slice(ann.id.length);
  for (const token of [bo.key, forged, ann.id, free.token])
    expect(await codeOf(api.post(`${attempt.path}/moves`, { version: 0, moves: [ROW] }, token))).toBe('wrong-token');
  expect(await codeOf(ann.send('POST', `/games/${free.id}/moves`, { version: 0, moves: [ROW] }))).toBe('wrong-token');
});

test('a key that is revoked while it asks for another gets none', async () => {
  const { key: leaked } = await newPlayer(api);
  const own = await newKey(leaked);
  const { players } = api.store;
  const save = players.saveCredentials.bind(players);
  const spy = jest.spyOn(players, 'saveCredentials').mockImplementationOnce(async (...args) => {
    await revokeOthers(own);
    return save(...args);
  });
  expect(await codeOf(api.post('/me/keys', undefined, leaked))).toBe('wrong-token');
  spy.mockRestore();
  expect(await working([leaked, own])).toEqual([false, true]);
});

test('any key deletes the player, and none is then called revoked', async () => {
  const { key } = await newPlayer(api);
  const second = await newKey(key);
  expect((await api.call('DELETE', '/me', { token: second })).status).toBe(204);
  for (const token of [key, second]) {
    const { code, revoked } = (await me(token)).body;
    expect([code, revoked]).toEqual(['wrong-token', undefined]);
  }
});

test('a key can revoke itself alone, so signing in and out for a term ends no other key', async () => {
  const { key: link } = await newPlayer(api);
  const phone = await newKey(link);
  const revoke = (token) => api.call('DELETE', '/me/keys/current', { token });
  for (let lesson = 0; lesson < 12; lesson++) {
    const school = await newKey(phone);
    expect((await revoke(school)).status).toBe(204);
    expect((await revoke(school)).body).toMatchObject({ code: 'wrong-token', revoked: true });
  }
  expect(await working([link, phone])).toEqual([true, true]);
  await revoke(link);
  expect(await working([link, phone])).toEqual([false, true]);

  await revoke(phone);
  const { key } = (await giveKey(api.context, playerIdOf(link))).value;
  expect(await working([link, phone, key])).toEqual([false, false, true]);
});
