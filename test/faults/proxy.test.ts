import { recount, removeEntry } from '../../cli/admin/entries';
import { entriesOf } from '../../lambdas/store/bulk/upkeep';
import { seededRandom } from '../../shared/engine/random';
import { ladder, startApi } from '../support/api';
import { FAULTS, hit, untilAnswered, withFaults } from '../support/fault-proxy';

/** `direct` reaches the database with no proxy, to set up and to see the truth. */
let direct;
beforeAll(async () => {
  direct = await startApi();
});
afterAll(() => direct.stop());

const throughProxy = (use) => withFaults(direct, use);

const cases = (steps) =>
  FAULTS.flatMap((fault) => [1, 3].flatMap((times) => steps.map((name, step) => [fault, times, name, step])));

test.concurrent.each(cases(['read', 'write']))("%s × %i at a move's %s: it is applied once", (fault, times, _, step) =>
  throughProxy(async (proxy, api) => {
    const game = await direct.start({ kind: 'pg' });
    const hits = hit(proxy, step, fault, times);
    const reply = await untilAnswered(() =>
      api.post(`/games/${game.id}/moves`, { version: 0, moves: ['up', 'up'] }, game.token),
    );
    await proxy.deliverLate();
    expect(hits.count).toBeGreaterThan(0);
    expect(reply.body).toMatchObject({
      game: { version: 1, moves: ['up', 'up'] },
      results: [{ points: 0 }, { points: 1 }],
    });
    expect((await direct.get(`/games/${game.id}`)).body.game).toEqual(reply.body.game);
  }),
);

const FINISH_STEPS = ['read', 'start page', 'write', 'page', 'count', 'histogram', 'neighbour', 'other neighbour'];

test.concurrent.each(cases(FINISH_STEPS))("%s × %i at a finish's %s: it is counted once", (fault, times, _, step) =>
  throughProxy(async (proxy, api) => {
    const puzzle = ladder();
    await direct.enter(puzzle, 'Low', 0);
    await direct.enter(puzzle, 'High', 2);
    const game = await direct.climb(puzzle, 1);
    const hits = hit(proxy, step, fault, times);
    const reply = await untilAnswered(() => api.post(`/games/${game.id}/finish`, { name: 'Me' }, game.token));
    await proxy.deliverLate();
    expect(hits.count).toBeGreaterThan(0);
    expect(reply.body.standing.message).toBe(
      'Your rank is 2/3, your score is 45 points higher than Low and 45 points lower than High',
    );
    const { total, entries } = await direct.leaderboard(game.puzzleId);
    expect([total, entries.map(({ name }) => name)]).toEqual([3, ['High', 'Me', 'Low']]);
  }),
);

test('a finish that is cut off and never sent again is listed, and recount counts it', () =>
  throughProxy(async (proxy, api) => {
    const game = await direct.climb(ladder(), 1);
    proxy.choose = ({ action }) => (action === 'UpdateItem' ? 'lose-request' : undefined);
    expect((await api.post(`/games/${game.id}/finish`, { name: 'Me' }, game.token)).status).toBe(503);
    expect(await direct.leaderboard(game.puzzleId)).toMatchObject({ total: 0, entries: [{ name: 'Me' }] });
    expect((await direct.get(`/puzzles/${game.puzzleId}/best`)).body.score).toBeGreaterThanOrEqual(45);
    expect(await recount(direct.store, entriesOf(direct.store, game.puzzleId))).toEqual({ checked: 1, raised: 1 });
    expect((await direct.leaderboard(game.puzzleId)).total).toBe(1);
  }));

test('while the index lags, ranks, neighbours, your own row and the best line are still right', () =>
  throughProxy(async (proxy, api) => {
    const puzzle = ladder();
    const [removed, low, , high] = [
      await direct.enter(puzzle, 'Removed', 0),
      await direct.enter(puzzle, 'Low', 0),
      await direct.enter(puzzle, 'Later', 0),
      await direct.enter(puzzle, 'High', 2),
    ];
    await removeEntry(direct.store, removed.id);
    const game = await direct.climb(puzzle, 1);
    for (const { gameId } of (await direct.leaderboard(low.puzzleId)).entries) proxy.unindexed.add(gameId);
    proxy.unindexed.add(game.id);

    const { body } = await untilAnswered(() => api.post(`/games/${game.id}/finish`, { name: 'Me' }, game.token));
    expect(body.standing.message).toBe(
      'Your rank is 2/4, your score is 45 points higher than Low and 45 points lower than High',
    );
    const around = await untilAnswered(() => api.get(`/puzzles/${game.puzzleId}/leaderboard?around=${game.id}`));
    expect(around.body).toMatchObject({ total: 4, entries: [{ name: 'Me', rank: 2 }] });

    await direct.store.puzzles.offerBest(game.puzzleId, { score: 0, line: '', optimal: false, upperBound: 999 });
    const best = await untilAnswered(() => api.get(`/puzzles/${game.puzzleId}/best`));
    expect(best.body).toMatchObject({ score: 90, moves: (await high.read()).moves });
  }));

test.each(['a', 'b', 'c'])('random history %s of two tabs a game, under random faults, matches a plain model', (seed) =>
  throughProxy(async (proxy, api) => {
    const chance = seededRandom(seed);
    const puzzle = ladder();
    const games = await Promise.all(Array.from({ length: 12 }, () => direct.start(puzzle)));
    proxy.choose = () => (chance(100) < 12 ? FAULTS[chance(FAULTS.length)] : undefined);

    // Every request that a tab sent, by the version that it would make, and every game that a reply showed.
    const tab = async (game, name, history) => {
      const random = seededRandom(`${seed} ${games.indexOf(game)} ${name}`);
      const send = (route, body) => untilAnswered(() => api.post(`/games/${game.id}/${route}`, body, game.token));
      let seen = game;
      for (let turn = 0; turn < 5 && seen.status !== 'finished'; turn++) {
        const { version, moves } = seen;
        const legalMoves = seen.legalMoves.filter(({ col }) => col < 3);
        const undo = legalMoves.length === 0 || (moves.length > 0 && random(4) === 0);
        const move = undo ? undefined : legalMoves[random(legalMoves.length)];
        const reply = await (undo ? send('undo', { version }) : send('moves', { version, moves: [move] }));
        expect([200, 409]).toContain(reply.status);
        history.push({ makes: version + 1, move, acknowledged: reply.status === 200, shown: reply.body.game });
        seen = reply.body.game;
      }
      return (await send('finish', { name })).body.standing;
    };
    const histories = games.map(() => []);
    const standings = await Promise.all(
      games.map((game, n) => Promise.all(['A', 'B'].map((name) => tab(game, name, histories[n])))),
    );
    await proxy.deliverLate();

    const model = [];
    for (const [n, game] of games.entries()) {
      const stored = await game.read();
      // The model: a game is a list of moves, and each version is the one before with one sent request applied.
      let lines = [[]];
      for (let version = 1; version < stored.version; version++) {
        const sent = histories[n].filter(({ makes }) => makes === version);
        const apply = (line, { move }) => (move ? [...line, move] : line.slice(0, -1));
        const acknowledged = sent.filter((request) => request.acknowledged);
        expect(new Set(acknowledged.map(({ move }) => JSON.stringify(move))).size).toBeLessThanOrEqual(1);
        lines = lines.flatMap((line) =>
          (acknowledged.length > 0 ? acknowledged : sent).map((request) => apply(line, request)),
        );
        for (const { shown } of histories[n].filter((request) => request.shown.version === version)) {
          expect(lines).toContainEqual(shown.moves);
          lines = [shown.moves];
        }
      }
      expect(histories[n].filter(({ makes, acknowledged }) => acknowledged && makes >= stored.version)).toEqual([]);
      expect(lines).toContainEqual(stored.moves);
      const [one, other] = standings[n];
      expect([one.score, other.score, other.name]).toEqual([stored.moves.length * 45, one.score, one.name]);
      model.push({ gameId: game.id, name: one.name, score: one.score });
    }

    const { total, entries } = await direct.leaderboard(games[0].puzzleId, '?limit=100');
    expect([total, entries.length]).toEqual([12, 12]);
    for (const entry of model) {
      expect(entries).toContainEqual(
        expect.objectContaining({ ...entry, rank: 1 + model.filter(({ score }) => score > entry.score).length }),
      );
    }
  }),
);
