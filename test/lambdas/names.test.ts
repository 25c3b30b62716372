import { isNamed } from '../../lambdas/store/upgrades';
import { startApi } from '../support/api';

let api;
beforeAll(async () => {
  api = await startApi();
});
afterAll(() => api.stop());

async function register(body) {
  const { player, key: token } = (await api.post('/players', body)).body;
  return {
    id: player.id,
    me: async () => (await api.call('GET', '/me', { token })).body,
    rename: async (change) => (await api.call('PATCH', '/me', { token, body: change })).body.player.name,
  };
}

test('a player is unnamed until they give a name, which may be "Player"', async () => {
  const [newcomer, named] = [await register({}), await register({ name: 'Player' })];
  expect(await newcomer.me()).toMatchObject({ player: { name: 'Player' }, named: false });
  expect(await named.me()).toMatchObject({ player: { name: 'Player' }, named: true });
  await newcomer.rename({ name: 'Player' });
  expect((await newcomer.me()).named).toBe(true);
});

test('of two devices that name a player at once, one wins and both learn that name', async () => {
  const { me, rename } = await register({});
  const names = await Promise.all(['Ann', 'Bo'].map((name) => rename({ name, ifUnnamed: true })));
  const { name } = (await me()).player;
  expect([...names, await rename({ name: 'Cy', ifUnnamed: true })]).toEqual([name, name, name]);
  expect(await rename({ name: 'Cy' })).toBe('Cy');
});

test.each([
  ['a newcomer', { name: 'Player', expiresAt: 1 }, false],
  ['a named newcomer', { name: 'Ann', expiresAt: 1 }, true],
  ['someone with a result as "Player"', { name: 'Player' }, true],
])('%s of an earlier release, stored as %j, has named: %j', (_, item, named) => {
  expect(isNamed(item)).toBe(named);
});
