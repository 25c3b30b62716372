import { ROUTES } from '../../shared/api/routes';
import { startApi } from '../support/api';
import { newPlayer, quickDraw, TODAY } from '../support/players';

let api;
beforeEach(async () => {
  api = await startApi({ draw: quickDraw, publicUrl: 'http://localhost' });
});
afterEach(() => api.stop());

const names = async () =>
  (await api.get(`/challenges/jewels/${TODAY}/leaderboard`)).body.entries.map(({ name }) => name);

test('a player is listed until they first join a club, and then only if they say so', async () => {
  const [ann, bo] = [await newPlayer(api, 'Ann'), await newPlayer(api, 'Bo')];
  await ann.play(1);
  const state = async () => [(await ann.me()).listed, ...(await names())];
  expect(await state()).toEqual([true, 'Ann']);

  const club = await bo.found('Family');
  await ann.join(club);
  expect(await state()).toEqual([false, 'Club player']);
  expect((await bo.standings(club)).rows[0].player.name).toBe('Ann');
  await ann.send('DELETE', `/clubs/${club.id}/members/${ann.id}`);
  await bo.send('DELETE', `/clubs/${club.id}`);
  expect(await state()).toEqual([false, 'Club player']);

  expect((await ann.send('PATCH', '/me', { listed: true })).body).toEqual({ player: { id: ann.id, name: 'Ann' } });
  await ann.found('Own');
  expect(await state()).toEqual([true, 'Ann']);
  await ann.send('PATCH', '/me', { name: 'Ann B', listed: false });
  expect(await state()).toEqual([false, 'Club player']);
  expect((await ann.send('PATCH', '/me', {})).body.detail).toBe('name: it is required');
});

test("a standing has the player's own name, and hides an unlisted neighbour's", async () => {
  const [ann, bo, cy] = [await newPlayer(api, 'Ann'), await newPlayer(api, 'Bo'), await newPlayer(api, 'Cy')];
  await bo.join(await ann.found('Family'));
  await ann.play(3);
  await cy.play(1);
  expect((await bo.play(2)).standing).toMatchObject({
    name: 'Bo',
    higher: { name: 'Club player' },
    lower: { name: 'Cy' },
    message: 'Your rank is 2/3, your score is 20 points higher than Cy and 20 points lower than Club player',
  });
});

test("no route gives an unlisted name to a stranger or to another club's player", async () => {
  const [ann, bo] = [await newPlayer(api, 'Secret Ann'), await newPlayer(api, 'Secret Bo')];
  const club = await ann.found('Family');
  await bo.join(club);
  const theirs = await ann.play(3);
  await bo.play(1);
  const outsider = await newPlayer(api, 'Cy');
  const ownClub = await outsider.found('Office');
  const own = await outsider.play(2);

  // Each route is tried on each thing that it could be about. Deletions come last, so that they hide nothing from the rest.
  const ids = { games: [theirs.id, own.id], puzzles: [theirs.puzzleId], clubs: [club.id, ownClub.id] };
  const routes = Object.entries(ROUTES).filter(([name]) => name !== 'getOpenApi');
  const answered = new Set();
  async function callAll(wanted) {
    for (const token of [undefined, outsider.key]) {
      for (const [name, { method, path, example, query }] of routes.filter(([, route]) => wanted(route))) {
        for (const id of ids[path.split('/')[1]] ?? [ann.id]) {
          const values = { id, playerId: ann.id, kind: 'jewels', date: TODAY };
          const url = path.replace(/\{(\w+)\}/g, (_, parameter) => values[parameter]);
          for (const search of query?.entries.around ? ['', `?around=${theirs.id}`] : ['']) {
            const { status, body } = await api.call(method, url + search, { token, body: example });
            expect(`${name} ${JSON.stringify(body)}`).not.toContain('Secret');
            if (status < 300) answered.add(name);
          }
        }
      }
    }
  }
  await callAll(({ method }) => method !== 'DELETE');
  // Once the challenge has closed, every try can be watched.
  api.clock.ms += 86_400_000;
  await callAll(({ method }) => method === 'GET');
  await callAll(({ method }) => method === 'DELETE');
  expect([...answered]).toEqual(
    expect.arrayContaining(['getChallengeLeaderboard', 'finish', 'getGame', 'getReview', 'getStandings', 'getMe']),
  );
});
