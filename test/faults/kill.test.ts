import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '../../shared/api/client';
import { startClock } from '../support/clock';
import { startServe } from '../support/serve';

const KILLS = 10;
const PUZZLE = { kind: 'jewels', board: ['SSS', 'SSS', 'SSS'] };

const clock = startClock('2026-12-25T12:00:00Z');
afterAll(clock.stop);

let data;
let serve;
beforeEach(() => {
  data = mkdtempSync(join(tmpdir(), 'gridgames-'));
});
afterEach(async () => {
  await serve.stop('SIGKILL');
  rmSync(data, { recursive: true });
});

async function wholeList(client, puzzleId) {
  const pages = [await client.getLeaderboard(puzzleId, { limit: 100 })];
  while (pages.at(-1).cursor)
    pages.push(await client.getLeaderboard(puzzleId, { limit: 100, cursor: pages.at(-1).cursor }));
  return { total: pages[0].total, entries: pages.flatMap((page) => page.entries) };
}

test(`after each of ${KILLS} kills in mid-play, all that was acknowledged is there and the leaderboard agrees with itself`, async () => {
  const acknowledged = new Map();
  for (let kills = 0; ; kills++) {
    serve = await startServe({ data });
    const client = new Client(serve.url, { attempts: 1 });
    const { puzzle } = await client.createPuzzle(PUZZLE);

    const finished = [];
    for (const [id, known] of acknowledged) {
      const { game } = await client.getGame(id);
      expect(game.version).toBeGreaterThanOrEqual(known.version);
      expect(game.moves.slice(0, known.moves.length)).toEqual(known.moves);
      if (game.status === 'finished') finished.push(game);
      else expect(known.status).not.toBe('finished');
    }
    const { total, entries } = await wholeList(client, puzzle.id);
    expect(entries.map(({ gameId }) => gameId).sort()).toEqual(finished.map(({ id }) => id).sort());
    expect(total).toBe(entries.length);
    for (const { rank, score } of entries) expect(rank).toBe(1 + finished.filter((game) => game.score > score).length);
    if (kills === KILLS) return expect(total).toBeGreaterThan(KILLS);

    // The kill follows an acknowledged finish, while the other players are somewhere in theirs.
    let finishes = 0;
    const play = async (triples) => {
      for (;;) {
        const { game, token } = await client.createGame(PUZZLE);
        const access = { id: game.id, token };
        acknowledged.set(game.id, game);
        for (let row = 0; row < triples; row++)
          acknowledged.set(game.id, (await client.move(access, row, [{ row, col: 0 }])).game);
        acknowledged.set(game.id, (await client.finish(access, 'Player')).game);
        if (++finishes === 4 + kills) await serve.stop('SIGKILL');
      }
    };
    const ends = await Promise.allSettled(Array.from({ length: 12 }, (_, player) => play(player % 4)));
    expect(ends.map((end) => end.reason.status)).toEqual(Array(12).fill(0));
  }
}, 240_000);

test('through kills there is one board a day, and each counted try is in the results, the streak, the club and the leaderboard once', async () => {
  const players = [];
  const boards = new Set();
  let owner;
  let club;
  for (let kills = 0; ; kills++) {
    serve = await startServe({ data, env: clock.env });
    const client = new Client(serve.url, { attempts: 1, timeoutMs: 120_000 });
    const { date, challenges } = await client.call('getChallenges', {});
    boards.add(JSON.stringify(challenges));
    expect(boards.size).toBe(1);
    const day = { kind: 'jewels', date };

    owner ??= { token: (await client.call('createPlayer', { body: { name: 'Owner' } })).key };
    club ??= (await client.call('createClub', { ...owner, body: { name: 'Club' } })).club;

    const counted = [];
    for (const { token, acknowledged } of players) {
      const { game } = await client.call('startTry', { ...day, token });
      const { results, streak } = await client.call('getMe', { token });
      if (game.status === 'finished') counted.push(game.id);
      else expect(acknowledged).toBe(false);
      expect([streak, results.map(({ gameId }) => gameId)]).toEqual(
        game.status === 'finished' ? [1, [game.id]] : [0, []],
      );
    }
    const { total, entries } = await client.call('getChallengeLeaderboard', { ...day, query: { limit: 100 } });
    expect([total, entries.map(({ gameId }) => gameId).sort()]).toEqual([counted.length, counted.sort()]);
    const { rows } = await client.call('getStandings', { ...owner, id: club.id });
    expect(rows.flatMap(({ results }) => results.map(({ gameId }) => gameId)).sort()).toEqual(counted);
    if (kills === 3) return expect(total).toBeGreaterThan(3);

    let finishes = 0;
    const play = async () => {
      for (;;) {
        const { key: token } = await client.call('createPlayer', { body: { name: 'Player' } });
        const player = { token, acknowledged: false };
        players.push(player);
        await client.call('joinClub', { id: club.id, token, body: { invite: club.invite } });
        const { game } = await client.call('startTry', { ...day, token });
        await client.move({ id: game.id, token }, 0, game.legalMoves.slice(0, 1));
        await client.finish({ id: game.id, token });
        player.acknowledged = true;
        if (++finishes === 2 + kills) await serve.stop('SIGKILL');
      }
    };
    const ends = await Promise.allSettled(Array.from({ length: 8 }, play));
    expect(ends.map((end) => end.reason.status)).toEqual(Array(8).fill(0));
  }
}, 240_000);
