/** How a backup and a restore treat a table: its items, its tallies, its throughput and its faults. */
import { join } from 'node:path';
import { backUp } from '../../../cli/admin/backup/backup';
import { prepareRestore } from '../../../cli/admin/backup/restore';
import { allEntriesOf, recount, removeEntry } from '../../../cli/admin/entries';
import { unfinishedRestore } from '../../../lambdas/store/bulk/backup';
import { allEntries, scan } from '../../../lambdas/store/bulk/upkeep';
import { searchesKey, searchKey, spendingKey } from '../../../lambdas/store/keys';
import { BUCKET_SIZE } from '../../../lambdas/store/tally';
import { ladder, startApi } from '../../support/api';
import { withFaults } from '../../support/fault-proxy';
import { folderWith } from '../../support/run';

const started = [];
async function newSite() {
  started.push(await startApi());
  return started.at(-1);
}
afterAll(() => Promise.all(started.map((site) => site.stop())));

async function backupOf(site) {
  const path = join(folderWith(), 'site.gz');
  await backUp(site.context, path);
  return path;
}
const restore = async (path, site) => (await prepareRestore(path))(site.context);

async function itemsOf(site) {
  const items = [];
  for await (const batch of scan(site.database, {})) items.push(...batch);
  return items;
}

/** Lets `intercept` see or replace each call that the site makes to its table. */
function onEachCall(site, intercept) {
  const middleware =
    (next, { commandName }) =>
    async (args) =>
      intercept(commandName, args.input, (input = args.input) => next({ ...args, input }));
  site.database.client.middlewareStack.add(middleware, { step: 'initialize', priority: 'high' });
}

test('an item of any kind comes back as it was, but counters, claims and expired items stay behind', async () => {
  const [from, to] = [await newSite(), await newSite()];
  const values = { ids: new Set(['a']), bytes: new Uint8Array([0, 255]), deep: [{ a: null, b: -1.5, c: '\n😀"' }] };
  const lasting = { pk: 'future#1', sk: 'future', expiresAt: 4_000_000_000, ...values };
  const expired = { pk: 'future#2', sk: 'future', expiresAt: 1 };
  for (const item of [lasting, expired, spendingKey('a', '2026-12-25'), searchesKey('2026-12-25'), searchKey('a')])
    await from.database.put(item, {});
  await restore(await backupOf(from), to);
  const [item, ...others] = (await itemsOf(to)).filter(({ pk }) => pk !== 'site' && pk !== 'status');
  expect([{ ...item, bytes: [...item.bytes] }, others]).toEqual([{ ...lasting, bytes: [0, 255], format: 1 }, []]);
});

describe('a leaderboard with many ties, of which the earliest were removed', () => {
  const puzzle = ladder();
  const LEFT = 2 * BUCKET_SIZE;
  let from;
  let games;
  let path;
  beforeAll(async () => {
    from = await newSite();
    games = [await from.enter(puzzle, 'Top', 1)];
    for (let n = 0; n < LEFT + 5; n++) games.push(await from.enter(puzzle, `P${n}`, 0));
    for (const { id } of games.slice(1, 6)) await removeEntry(from.store, id);
    path = await backupOf(from);
  });

  async function expectExact(to) {
    const { puzzleId } = games[0];
    expect(await to.leaderboard(puzzleId, '?limit=100')).toEqual(await from.leaderboard(puzzleId, '?limit=100'));
    expect(await recount(to.store, allEntries(to.database))).toEqual({ checked: LEFT + 1, raised: 0 });
    await removeEntry(to.store, (await allEntriesOf(to.store, puzzleId)).at(-1).gameId);
    expect((await to.enter(puzzle, 'New', 0)).standing).toMatchObject({ rank: 2, total: LEFT + 1 });
    expect(await unfinishedRestore(to.database)).toBeUndefined();
  }

  test('stays exact through a restore, a recount, a removal and a new entry', async () => {
    const to = await newSite();
    await restore(path, to);
    await expectExact(to);
  });

  test('is exact when a restore that was cut off at any of its writes is run again', async () => {
    const to = await newSite();
    let writesLeft;
    onEachCall(to, async (command, _, send) => {
      const reply = await send();
      if (/Put|Write|Update/.test(command) && writesLeft-- === 0) throw new Error('Cut off');
      return reply;
    });
    let cuts = 0;
    for (writesLeft = 0; await restore(path, to).then(() => false, Boolean); writesLeft = cuts++);
    writesLeft = -1;
    expect(cuts).toBeGreaterThan(8);
    await expectExact(to);
  });

  test('is exact when the table takes only a part of each batch', async () => {
    const to = await newSite();
    onEachCall(to, async (command, input, send) => {
      if (command !== 'BatchWriteItemCommand') return send();
      const puts = input.RequestItems[to.tableName];
      const reply = await send({ ...input, RequestItems: { [to.tableName]: puts.slice(0, 10) } });
      if (puts.length > 10) reply.output.UnprocessedItems = { [to.tableName]: puts.slice(10) };
      return reply;
    });
    await restore(path, to);
    await expectExact(to);
  });

  test('is exact when the table throttles, and its index lags', async () => {
    const to = await newSite();
    await withFaults(
      to,
      async (proxy, through) => {
        let [batches, indexScans] = [0, 0];
        proxy.unindexed.add(games[10].id);
        proxy.choose = ({ action, body }) => {
          if (action === 'Scan' && body.includes('IndexName') && ++indexScans === 2) proxy.unindexed.clear();
          return action === 'BatchWriteItem' && batches++ < 3 ? 'throttle' : undefined;
        };
        await restore(path, through);
        expect(indexScans).toBe(2);
      },
      { timeoutMs: 20_000 },
    );
    await expectExact(to);
  });

  test.each([
    { OnDemandThroughput: { MaxReadRequestUnits: -1, MaxWriteRequestUnits: 100 } },
    { ProvisionedThroughput: { ReadCapacityUnits: 1000, WriteCapacityUnits: 100 } },
  ])('is restored at no more than half the rate of %j', async (Table) => {
    const to = await newSite();
    onEachCall(to, (command, _, send) => (command === 'DescribeTableCommand' ? { output: { Table } } : send()));
    const start = performance.now();
    await restore(path, to);
    expect((performance.now() - start) / 1000).toBeGreaterThan(games.length / 50);
  });
});
