/** A hand-in that is cut off at each of its calls, and never sent again. */
import { completeHandIns } from '../../lambdas/features/finishing/entering';
import { startApi } from '../support/api';
import { withFaults } from '../support/fault-proxy';
import { newPlayer, quickDraw, TODAY } from '../support/players';

test('once its challenge has closed, the timer has counted it everywhere or it is nowhere', async () => {
  const direct = await startApi({ draw: quickDraw });
  const owner = await newPlayer(direct, 'Owner');
  const club = await owner.found('Club');
  const players = [];
  await withFaults(
    direct,
    async (proxy, api) => {
      for (let status = 503, allowed = 1; status === 503; allowed++) {
        const player = await newPlayer(direct, `P${allowed}`);
        players.push(player);
        await player.join(club);
        const game = await player.start();
        // Each has a score of its own, so that no other hand-in's doubt leads the timer to it.
        const rows = [0, 1, 2, 3, 4].slice(0, 1 + (allowed % 5));
        let version = 0;
        await game.move(version++, ...rows.map((row) => ({ row, col: 0 })));
        for (let takebacks = 0; takebacks < Math.floor(allowed / 5); takebacks++) {
          await game.undo(version++);
          await game.move(version++, { row: rows.at(-1), col: 0 });
        }
        let calls = 0;
        proxy.choose = () => (++calls > allowed ? 'server-error' : undefined);
        ({ status } = await api.post(`${game.path}/finish`, {}, player.key));
      }
    },
    { timeoutMs: 20_000 },
  );

  const leaderboard = async () => (await direct.get(`/challenges/jewels/${TODAY}/leaderboard`)).body;
  const { entries, total } = await leaderboard();
  expect(total).toBeLessThan(entries.length);
  direct.clock.ms += 86_400_000;
  await completeHandIns(direct.context, () => true);

  const { entries: listed, total: counted } = (await direct.get(`/challenges/jewels/${TODAY}/leaderboard?limit=100`))
    .body;
  expect(counted).toBe(listed.length);
  const { rows } = await owner.standings(club);
  for (const player of players) {
    const points = listed.filter(({ playerId }) => playerId === player.id).map(({ points }) => points);
    expect((await player.me()).results.map(({ points }) => points)).toEqual(points);
    expect(rows.find((row) => row.player.id === player.id).results.map(({ points }) => points)).toEqual(points);
  }

  const send = jest.spyOn(direct.database.client, 'send');
  await completeHandIns(direct.context, () => true);
  expect(send).toHaveBeenCalledTimes(1);
  await direct.stop();
});
