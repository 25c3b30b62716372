import { ScanCommand } from '@aws-sdk/lib-dynamodb';
import { deletePuzzle, gamesOf, MOST_PRUNED_ENTRIES, planPruning, prune } from '../../cli/admin/pruning';
import { Database } from '../../lambdas/store/database';
import { tallyKey } from '../../lambdas/store/keys';
import { BUCKET_SIZE } from '../../lambdas/store/tally';
import { apiOn, ladder, startApi } from '../support/api';
import { startClock } from '../support/clock';
import { startFaultProxy } from '../support/fault-proxy';
import { newPlayer, quickDraw, TODAY } from '../support/players';
import { gridgames } from '../support/run';

const OLD = '2026-12-15';
const CUT = '2026-12-16';
const clock = startClock(`${TODAY}T13:00:00Z`);
afterAll(() => clock.stop());

let api;
beforeEach(async () => {
  api = await startApi({ draw: quickDraw });
  api.clock.ms = Date.parse(`${OLD}T23:59:00Z`);
});
afterEach(() => api.stop());

const admin = (...args) =>
  gridgames(['admin', ...args, '--table', api.tableName, '--dynamodb-endpoint', api.endpoint], { env: clock.env });
const goTo = (date) => {
  api.clock.ms = Date.parse(date);
};
const items = async () => (await api.database.client.send(new ScanCommand({ TableName: api.tableName }))).Items;
const itemsNaming = async (...ids) => (await items()).filter(({ pk }) => ids.some((id) => pk.includes(id)));

async function expectExact(puzzleId, names) {
  const { total, entries } = await api.leaderboard(puzzleId, '?limit=100');
  expect([total, entries.map(({ name }) => name)]).toEqual([names.length, names]);
}

/** Runs `work` with every call from the `calls`-th on failing. False where that cut it off. */
async function withCalls(calls, work) {
  const database = new Database({ tableName: api.tableName, endpoint: api.endpoint, timeoutMs: 20_000 });
  const cutOff = (next) => (args) => (calls-- > 0 ? next(args) : Promise.reject(new Error('Cut off')));
  database.client.middlewareStack.add(cutOff, { step: 'initialize' });
  return work(apiOn(database).context)
    .then(
      () => true,
      (error) => expect(error.message).toBe('Cut off') ?? false,
    )
    .finally(() => database.close());
}

describe('prune', () => {
  test('deletes what was last played before the date, and a dry run says the same and changes nothing', async () => {
    const [busy, idle] = [ladder(), ladder()];
    const gone = [await api.enter(busy, 'Old', 3), await api.enter(idle, 'Old', 1), await api.start(busy)];
    await api.get(`/games/${gone[1].id}/review`);
    await api.get(`/puzzles/${gone[1].puzzleId}/best`);
    const resumed = await api.start(busy);
    goTo(CUT);
    await resumed.move(0, { row: 0, col: 0 });
    const kept = await api.enter(busy, 'New', 2);

    const before = await items();
    const what = `3 games (2 entries) from before ${CUT}, and 1 puzzle with no other game\n`;
    expect((await admin('prune', CUT, '--dry-run')).stdout).toBe(`Would delete ${what}`);
    expect(await items()).toEqual(before);
    expect(await admin('prune', CUT)).toEqual({ status: 0, stdout: `Deleted ${what}`, stderr: '' });

    expect(await itemsNaming(...gone.map(({ id }) => `game#${id}`), `puzzle#${gone[1].puzzleId}`)).toEqual([]);
    await expectExact(kept.puzzleId, ['New']);
    expect((await resumed.finish('Late')).body.standing).toMatchObject({ rank: 2, total: 2 });
    expect((await api.enter(idle, 'Again', 1)).standing).toMatchObject({ rank: 1, total: 1 });
  });

  test('and delete-puzzle leave a challenge, its board and its tries as they are', async () => {
    const { puzzleId } = await (await newPlayer(api)).play(2, OLD);
    await (await newPlayer(api)).start(OLD);
    const before = await items();
    goTo('2026-12-17');
    await api.enter({ puzzleId }, 'Replay', 1);
    expect((await admin('prune', TODAY)).stdout).toMatch(/^Deleted 1 game .* 0 puzzles/);
    await api.enter({ puzzleId }, 'Replay', 1);
    expect((await admin('delete-puzzle', puzzleId)).stdout).toContain('1 game');
    expect(await admin('delete-puzzle', 'jewels', OLD)).toMatchObject({ status: 1, stdout: '' });
    expect(await items()).toEqual(before);
  });

  test('cut off at any call, it is completed by the next run, with exact counts', async () => {
    for (let calls = 0, ended = false; !ended; calls++) {
      const [busy, idle] = [ladder(), ladder()];
      goTo(OLD);
      const old = [await api.enter(busy, 'Old', 1), await api.enter(idle, 'Old', 1)];
      goTo(CUT);
      await api.enter(busy, 'New', 1);
      const plan = await planPruning(api.context, CUT);
      ended = await withCalls(calls, (context) => prune(context, plan));
      await api.enter(busy, 'Meanwhile', 1);
      await prune(api.context, await planPruning(api.context, CUT));
      await expectExact(old[0].puzzleId, ['New', 'Meanwhile']);
      expect(await itemsNaming(`puzzle#${old[1].puzzleId}`, old[0].id, old[1].id)).toEqual([]);
      expect(await api.store.tally.histogram(old[1].puzzleId)).toEqual([]);
    }
  }, 240_000);

  test('keeps a game, and its puzzle, that someone takes up after the plan was made', async () => {
    const game = await api.start(ladder());
    goTo(CUT);
    const plan = await planPruning(api.context, CUT);
    await game.finish('Just in time');
    await prune(api.context, plan);
    await expectExact(game.puzzleId, ['Just in time']);
  });

  test('leaves entries that would make the tally too large, and says so', async () => {
    const { puzzleId } = await api.enter(ladder(), 'Old', 1);
    const removed = new Set(Array.from({ length: MOST_PRUNED_ENTRIES }, (_, n) => String(n)));
    await api.database.putIfMissing({ ...tallyKey(puzzleId, 0), counted: removed.size, removed });
    expect((await admin('prune', CUT)).stdout).toMatch(new RegExp(`^Deleted 0 games.*\n.*${puzzleId} stay`));
    await expectExact(puzzleId, ['Old']);
  });

  test("waits out the table's throttling", async () => {
    const { id } = await api.enter(ladder(), 'Old', 1);
    const proxy = await startFaultProxy(api.endpoint);
    const refusals = { Scan: 3, DeleteItem: 3 };
    proxy.choose = ({ action }) => (refusals[action]-- > 0 ? 'throttle' : undefined);
    const database = new Database({ tableName: api.tableName, endpoint: proxy.endpoint });
    const { context } = apiOn(database);
    await prune(context, await planPruning(context, CUT));
    database.close();
    await proxy.stop();
    expect(await itemsNaming(id)).toEqual([]);
  });
});

describe('delete-puzzle', () => {
  async function crowd() {
    const puzzle = ladder();
    const other = await api.enter(ladder(), 'Other', 1);
    const before = await items();
    for (let n = 0; n <= BUCKET_SIZE + 1; n++) await api.enter(puzzle, 'Bot', 0);
    const { puzzleId } = await api.start(puzzle);
    return { puzzle, puzzleId, other, before };
  }

  test('leaves nothing of the puzzle, and all of the others', async () => {
    const { puzzle, puzzleId, before } = await crowd();
    const what = `puzzle ${puzzleId} with 43 games (42 entries)\n`;
    expect((await admin('delete-puzzle', puzzleId, '--dry-run')).stdout).toBe(`Would delete ${what}`);
    expect((await api.leaderboard(puzzleId)).total).toBe(42);
    expect((await admin('delete-puzzle', puzzleId)).stdout).toBe(`Deleted ${what}`);
    expect(await items()).toEqual(before);
    expect((await api.enter(puzzle, 'Again', 0)).standing.total).toBe(1);
  });

  test.each([2, 20])('cut off after %i calls, it can be run again', async (calls) => {
    const { puzzleId, before } = await crowd();
    const games = await gamesOf(api.context, puzzleId);
    expect(await withCalls(calls, (context) => deletePuzzle(context, puzzleId, games))).toBe(false);
    expect((await admin('delete-puzzle', puzzleId)).status).toBe(0);
    expect(await items()).toEqual(before);
  });

  test('leaves no entry uncounted that is made while it runs', async () => {
    const { puzzle, puzzleId, before } = await crowd();
    const games = await gamesOf(api.context, puzzleId);
    await api.enter(puzzle, 'Meanwhile', 0);
    expect((await deletePuzzle(api.context, puzzleId, games)).ok).toBe(true);
    expect(await items()).toEqual(before);
  });
});

test.each([
  [['prune', '2026-02-30'], 'a real date'],
  [['prune', '2062-12-01'], 'in the future'],
  [['export', TODAY], 'Name the kind'],
  [['export', 'pg', 'daily'], 'a real date'],
  [['remove-player', 'Ann', 'Lee'], 'a name with spaces in quotes'],
  [['remove-player', 'Ann', '--dry-run'], '--dry-run goes with'],
])('%j is wrong usage', async (args, reason) =>
  expect(await admin(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) }),
);
