import { startApi } from '../support/api';
import { newPlayer, quickDraw, TODAY } from '../support/players';

let api;
let ann;
beforeEach(async () => {
  api = await startApi({ draw: quickDraw });
  ann = await newPlayer(api);
});
afterEach(() => api.stop());

const BEST = ['right', 'right', 'right', 'down', 'down'];
const handIn = (body, date = TODAY) => ann.send('POST', `/challenges/pg/${date}/hand-in`, body);

test('a try that was never started counts once, everywhere, however often it is sent', async () => {
  const club = await ann.found('Family');
  const replies = await Promise.all([1, 2, 3].map(() => handIn({ moves: BEST, takebacks: 2, version: 0 })));
  replies.push(await handIn({ moves: [] }));
  for (const { body } of replies) {
    expect(body).toMatchObject({
      game: { status: 'finished', moves: BEST, score: 25 },
      standing: { rank: 1, total: 1 },
      result: { takebacks: 2, points: 96 },
    });
  }
  expect((await ann.me()).results).toHaveLength(1);
  expect((await ann.standings(club)).rows).toMatchObject([{ points: 96 }]);
});

test.each([
  ['goes on from the stored moves', ['right'], 0, 0],
  ['leaves the stored moves', ['down'], 0, 1],
  ['goes on after a stored takeback', ['right', 'down'], 1, 1],
  ['goes further back after a stored takeback', ['down', 'down'], 1, 1],
])('a line that %s has the takebacks that the server has seen', async (_, stored, undone, takebacks) => {
  const game = await ann.start(TODAY, 'pg');
  await game.move(0, ...stored);
  if (undone) await game.undo(1, undone);
  expect((await handIn({ moves: BEST })).body.result).toMatchObject({ score: 25, takebacks });
});

test('a try that another device has moved, another board and a wrong move are refused, and change nothing', async () => {
  const game = await ann.start(TODAY, 'pg');
  await game.move(0, 'down');
  const conflict = { code: 'version-conflict', game: { version: 1, moves: ['down'], puzzleId: game.puzzleId } };
  expect((await handIn({ moves: BEST, version: 0 })).body).toMatchObject(conflict);
  expect((await handIn({ moves: BEST, puzzleId: 'another' })).body).toMatchObject(conflict);
  expect((await handIn({ moves: [...BEST, 'down'] })).body).toMatchObject({ code: 'game-over', index: 5 });
  expect((await handIn({ moves: [{ row: 0, col: 0 }] })).body.code).toBe('invalid-request');
  expect((await ann.send('GET', game.path)).body.game).toMatchObject({ version: 1, status: 'playing' });
});

test('after the close only a try that was handed in before is answered', async () => {
  await handIn({ moves: BEST });
  await ann.start(TODAY, 'jewels');
  api.clock.ms += 14 * 3_600_000;
  expect((await handIn({ moves: BEST })).body.result.points).toBe(100);
  expect((await ann.send('POST', `/challenges/jewels/${TODAY}/hand-in`, { moves: [] })).body.code).toBe('closed');
  expect((await handIn({ moves: BEST }, '2026-12-24')).body.code).toBe('closed');
});

test('a player who is deleted while their hand-in is on its way is not counted', async () => {
  const { games } = api.store;
  const create = games.create.bind(games);
  jest.spyOn(games, 'create').mockImplementationOnce(async (game) => {
    await ann.send('DELETE', '/me');
    return create(game);
  });
  expect((await handIn({ moves: BEST })).body.code).toBe('wrong-token');
  expect((await api.get(`/challenges/pg/${TODAY}/leaderboard`)).body.total).toBe(0);
  expect(await api.store.results.weeksOf(ann.id)).toEqual([]);
});
