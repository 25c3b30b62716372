import { cpSync } from 'node:fs';
import { Level } from 'level';
import { openDataFolder } from '../../cli/database/data-folder';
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

test('every write is flushed before it is acknowledged, and an entry shares its batch with its index row', async () => {
  const flushed = [];
  const { _batch } = Level.prototype;
  jest.spyOn(Level.prototype, '_batch').mockImplementation(async function (writes, options) {
    await _batch.call(this, writes, options);
    if (options.sync) flushed.push(writes.map(({ key }) => /^[a-z]+/.exec(key)[0]).join());
  });
  const unflushed = [jest.spyOn(Level.prototype, '_put'), jest.spyOn(Level.prototype, '_del')];
  await enter('Ann');
  // The puzzle, the new game, the finished game, its bucket and its count.
  expect(flushed).toEqual(['item', 'item', 'index,journal,item', 'item', 'item']);
  for (const write of unflushed) expect(write).not.toHaveBeenCalled();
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

test('a query leaves no iterator open', async () => {
  const values = jest.spyOn(Level.prototype, '_values');
  const closed = [];
  values.mockImplementation(function (options) {
    const iterator = Object.getPrototypeOf(Level.prototype)._values.call(this, options);
    closed.push(jest.spyOn(iterator, '_close'));
    return iterator;
  });
  await enter('Ann');
  await enter('Bo');
  expect(closed.length).toBeGreaterThan(0);
  for (const close of closed) expect(close).toHaveBeenCalled();
});
