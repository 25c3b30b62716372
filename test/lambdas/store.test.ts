/** One call at a time, so that these also run on moto, whose conditional writes race. */

import { allEntries, ensureTable } from '../../lambdas/store/bulk/upkeep';
import { FORMAT } from '../../lambdas/store/database';
import { entryOf } from '../../lambdas/store/games';
import { BUCKET_SIZE } from '../../lambdas/store/tally';
import { pg } from '../../shared/kinds/pg/kind';
import { startApi } from '../support/api';

let api;
let store;
beforeAll(async () => {
  api = await startApi();
  store = api.store;
});
afterAll(() => api.stop());

let ids = 0;
const newId = () => (++ids).toString(16).padStart(20, '0');

function game(parts = {}, score = 0) {
  const state = { start: pg.classic, board: pg.classic, moveLimit: 8, score, moves: ['up', 'left'] };
  return {
    id: newId(),
    kind: pg,
    puzzleId: 'aa',
    version: 0,
    tokenHash: 'x',
    state,
    mode: 'free',
    assisted: false,
    change: 'start',
    ...parts,
  };
}

async function listed(puzzleId, name, score) {
  const finishedAt = new Date(1e12 + ids).toISOString();
  const stored = game(
    { puzzleId, finishedAt, entry: { name, startPage: await store.tally.firstBucket(puzzleId, score) } },
    score,
  );
  await store.games.create(stored);
  return entryOf(stored);
}

test('creating the table again changes nothing', async () => {
  const stored = game();
  await store.games.create(stored);
  await ensureTable(api.database);
  expect(await store.games.get(stored.id)).toEqual(stored);
});

test('a puzzle comes back whole', async () => {
  const puzzle = { id: newId(), kind: 'jewels', board: ['..\\', 'D|S'], moveLimit: null };
  await store.puzzles.ensure(puzzle);
  await store.puzzles.ensure(puzzle);
  expect(await store.puzzles.get(puzzle.id)).toEqual(puzzle);
  expect(await store.puzzles.get(newId())).toBeUndefined();
});

test('only a better line replaces the best, and an empty line is kept', async () => {
  const id = newId();
  const line = (score, text) => ({ score, line: text, optimal: false, upperBound: 9 });
  expect(await store.puzzles.offerBest(id, line(0, ''))).toMatchObject(line(0, ''));
  expect(await store.puzzles.offerBest(id, line(0, 'A'))).toMatchObject(line(0, ''));
  await store.puzzles.offerBest(id, line(5, 'W'));
  expect(await store.puzzles.getBest(id)).toMatchObject(line(5, 'W'));
});

test('a game is replaced only by its next version, and a late create does not reset it', async () => {
  const first = game({ expiresAt: 2_000_000_000 });
  await store.games.create(first);
  expect(await store.games.replace({ ...first, version: 2 })).toBe(false);
  expect(await store.games.replace({ ...first, version: 1 })).toBe(true);
  expect(await store.games.replace({ ...first, version: 1 })).toBe(false);
  await store.games.create(first);
  expect(await store.games.get(first.id)).toEqual({ ...first, version: 1 });
});

test('no update recreates a missing game', async () => {
  const missing = game({ version: 1 });
  expect(await store.games.replace(missing)).toBe(false);
  expect(await store.entries.rename(missing.id, 'Ann')).toBe(false);
  await store.entries.unlist(missing.id);
  expect(await store.games.get(missing.id)).toBeUndefined();
});

test('the index orders by score, then time, and leaves unfinished games out', async () => {
  const id = newId();
  await store.games.create(game({ puzzleId: id }, 500));
  const entries = [];
  for (const [name, score] of Object.entries({ a: 9, b: 100, c: 0, d: 100, e: 10 }))
    entries.push(await listed(id, name, score));
  const names = (found) => found.map((entry) => entry.name).join('');
  expect(names(await store.entries.after(id, undefined, 10))).toBe('bdeac');
  expect(names(await store.entries.after(id, entries[1], 2))).toBe('de');
  expect(names(await store.entries.before(id, entries[0], 2))).toBe('de');
  expect(await store.entries.earliestWith(id, 100)).toEqual(entries[1]);
  expect(await store.entries.earliestWith(id, 1)).toBeUndefined();

  const scanned = [];
  for await (const batch of allEntries(api.database))
    scanned.push(...batch.filter((entry) => entry.leaderboardId === id));
  expect(scanned).toHaveLength(5);
});

test('the tally counts each entry once across its pages, however often and however late', async () => {
  const id = newId();
  const late = await listed(id, 'late', 7);
  const entries = [];
  for (let n = 0; n < 2 * BUCKET_SIZE + 1; n++) {
    entries.push(await listed(id, 'n', 7));
    expect(await store.tally.count(entries[n])).toBe(true);
  }
  expect(entries.at(-1).startPage).toBe(2);
  expect(await store.tally.count(late)).toBe(true);
  for (const entry of [late, entries[0], entries[BUCKET_SIZE - 1], entries[BUCKET_SIZE]]) {
    expect(await store.tally.count(entry)).toBe(false);
  }
  expect(await store.tally.histogram(id)).toEqual([{ score: 7, count: 2 * BUCKET_SIZE + 2 }]);
  expect((await store.tally.idsInBucket(id, 7, 2)).sort()).toEqual([late.gameId, entries.at(-1).gameId]);
});

test('a subtracted entry stays out, counted before or not', async () => {
  const id = newId();
  const [counted, uncounted, kept] = [await listed(id, 'a', 3), await listed(id, 'b', 5), await listed(id, 'c', 3)];
  await store.tally.count(counted);
  await store.tally.count(kept);
  for (const entry of [counted, uncounted, counted]) await store.tally.subtract(entry);
  await store.tally.count(uncounted);
  expect(await store.tally.histogram(id)).toEqual([{ score: 3, count: 1 }]);
});

test('renaming shows in the index, and unlisting leaves the game', async () => {
  const id = newId();
  const { gameId } = await listed(id, 'old', 1);
  expect(await store.entries.rename(gameId, 'new')).toBe(true);
  expect(await store.entries.after(id, undefined, 5)).toMatchObject([{ name: 'new' }]);
  await store.entries.unlist(gameId);
  expect(await store.entries.after(id, undefined, 5)).toEqual([]);
  expect(await store.games.get(gameId)).toMatchObject({ id: gameId, entry: undefined });
});

test("a query goes on past DynamoDB's 1 MB page, and skips and repeats nothing", async () => {
  const id = newId();
  // Names far longer than the API allows reach the page's size with few writes.
  const entries = [];
  for (let n = 0; n < 14; n++) entries.push(await listed(id, 'n'.repeat(200_000), 5));
  const found = async (...query) => (await store.entries.after(id, ...query)).map((entry) => entry.gameId);
  expect(await found(undefined, 100)).toEqual(entries.map((entry) => entry.gameId));
  expect(await found(entries[0], 9)).toEqual(entries.slice(1, 10).map((entry) => entry.gameId));
  for (const { gameId } of entries) await store.entries.unlist(gameId);
});

test('an item of a newer format is refused', async () => {
  const stored = game();
  await store.games.create(stored);
  const newer = api.database.update(
    { pk: `game#${stored.id}`, sk: 'game' },
    {
      UpdateExpression: 'SET #f = :f',
      ExpressionAttributeNames: { '#f': 'format' },
      ExpressionAttributeValues: { ':f': FORMAT + 1 },
    },
  );
  await expect(newer).rejects.toThrow('Upgrade gridgames');
  await expect(store.games.get(stored.id)).rejects.toThrow(`format ${FORMAT + 1}`);
});
