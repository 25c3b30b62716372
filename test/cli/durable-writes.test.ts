import { cpSync } from 'node:fs';
import { openDataFolder } from '../../cli/database/data-folder';
import { EmbeddedTable } from '../../cli/database/embedded-table';
import { DamagedRow, Rows } from '../../cli/database/rows';
import { Tally } from '../../lambdas/store/tally';
import { apiOn } from '../support/api';
import { folderWith } from '../support/run';

let data;
let folder;
let api;
beforeEach(async () => {
  data = folderWith();
  folder = await openDataFolder(data);
  api = apiOn(folder.database);
});
afterEach(async () => {
  jest.restoreAllMocks();
  await folder.close();
});

const enter = (name) => folder.journaled(() => api.enter({ kind: 'pg' }, name, 0));

test('every write is flushed before it is acknowledged, and an entry shares its commit with its index row', async () => {
  const [commits, written] = [[], []];
  const [{ transact }, { put }] = [EmbeddedTable.prototype, Rows.prototype];
  jest.spyOn(Rows.prototype, 'put').mockImplementation(function (key, value) {
    written.push(key.split('~')[0]);
    put.call(this, key, value);
  });
  jest.spyOn(EmbeddedTable.prototype, 'transact').mockImplementation(async function (calls) {
    const replies = await transact.call(this, calls);
    const isFlushed =
      !this.sqlite.connection.isTransaction && this.sqlite.prepare('PRAGMA file.synchronous').get().synchronous === 2;
    if (isFlushed && written.length > 0) commits.push(written.splice(0).join());
    return replies;
  });
  await enter('Ann');
  // The puzzle, the new game, the finished game, its bucket and its count.
  expect(commits).toEqual(['item', 'item', 'index,item', 'item', 'item']);
});

test('an item whose write fails leaves no index row', async () => {
  const { puzzleId } = await enter('Ann');
  const { put } = Rows.prototype;
  jest.spyOn(Rows.prototype, 'put').mockImplementation(function (key, value) {
    if (key.startsWith('item') && value.includes('Lost')) throw new DamagedRow();
    put.call(this, key, value);
  });
  await enter('Lost').catch(() => {});
  expect(await api.leaderboard(puzzleId)).toMatchObject({ total: 1, entries: [{ name: 'Ann' }] });
});

test('a start after a crash counts the finish that was cut off, and does not go over the earlier ones', async () => {
  for (const name of ['Ann', 'Bo', 'Cy']) await enter(name);
  const crashed = folderWith();
  const count = jest.spyOn(Tally.prototype, 'count').mockImplementationOnce(async () => {
    cpSync(data, crashed, { recursive: true });
    return false;
  });
  const { puzzleId, id } = await enter('Cut off');
  count.mockClear();
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);

  const { database, close } = await openDataFolder(crashed);
  const { total, entries } = await apiOn(database).leaderboard(puzzleId);
  await close();
  expect([total, entries.length]).toEqual([4, 4]);
  expect(count.mock.calls.map(([entry]) => entry.gameId)).toEqual([id]);
});

test('a start after a clean stop counts nothing again', async () => {
  await enter('Ann');
  await folder.close();
  const count = jest.spyOn(Tally.prototype, 'count');
  folder = await openDataFolder(data);
  expect(count).not.toHaveBeenCalled();
});
