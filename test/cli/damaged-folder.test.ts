import { cpSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { openDataFolder, snapshotOf } from '../../cli/database/data-folder';
import { nameOf } from '../../lambdas/store/database';
import { Client } from '../../shared/api/client';
import { apiOn } from '../support/api';
import { folderWith, gridgames } from '../support/run';
import { startServe } from '../support/serve';
import { contentOf, copyOf, cutShort, drain, flipBit } from './folder-files';

const [older, closed, crashed] = [folderWith(), folderWith(), folderWith()];
const PAGE_BYTES = 4096;
const games = {};
const fileIn = (folder, ending = '') => join(folder, `table.sqlite${ending}`);

/** Two runs. The second is also copied while it is open, as a crash leaves it. */
afterAll(() => jest.restoreAllMocks());
beforeAll(async () => {
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  for (const names of [
    ['Ann', 'Bo'],
    ['Cy', 'Diotima'],
  ]) {
    const { database, close } = await openDataFolder(closed);
    for (const name of names) games[name] = await apiOn(database).enter({ kind: 'pg' }, name, 0);
    if (games.Cy) cpSync(closed, crashed, { recursive: true });
    await close();
    if (!games.Cy) cpSync(closed, older, { recursive: true });
  }
});

async function namesIn(folder) {
  const { database, close } = await openDataFolder(folder);
  const { total, entries } = await apiOn(database).leaderboard(games.Ann.puzzleId).finally(close);
  expect(total).toBe(entries.length);
  return entries.map(({ name }) => name).sort();
}

async function expectRefused(folder, cause) {
  const before = contentOf(folder);
  await expect(openDataFolder(folder)).rejects.toThrow(cause);
  expect(contentOf(folder)).toEqual(before);
}

test.each([
  [(path) => rmSync(path), 'table.sqlite is missing'],
  [(path) => truncateSync(path), 'table.sqlite is corrupt'],
  [(path) => truncateSync(path, 2 * PAGE_BYTES), 'table.sqlite is corrupt'],
  [(path) => flipBit(path, 3), 'table.sqlite is corrupt'],
])('a folder whose file is gone, empty, cut or no database is refused untouched (%#)', async (damage, cause) => {
  const folder = copyOf(closed);
  damage(fileIn(folder));
  await expectRefused(folder, cause);
});

test('so is one of which only site.json is left', () =>
  expectRefused(folderWith({ 'site.json': '{"publicUrl":"http://localhost:3000"}' }), 'table.sqlite is missing'));

test.each(['{}', 'null'])('so is one whose format.json holds %s', async (text) => {
  const folder = copyOf(closed);
  writeFileSync(join(folder, 'format.json'), text);
  await expectRefused(folder, 'format.json is damaged');
});

test('serve and admin name the cause and the way to restore', async () => {
  const data = copyOf(closed);
  rmSync(fileIn(data));
  for (const command of [
    ['serve', '--port', '0'],
    ['admin', 'recount'],
  ]) {
    expect(await gridgames([...command, '--data', data])).toEqual({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/is damaged: table.sqlite is missing.*gridgames admin restore FILE --data /s),
    });
  }
});

test('a damaged item is never served, play goes on, and a backup saves the rest and names it', async () => {
  const data = copyOf(closed);
  const bytes = readFileSync(fileIn(data));
  const [item] = drain(snapshotOf(data)).items.filter((text) => text.includes('Diotima'));
  flipBit(fileIn(data), bytes.indexOf(item) + item.indexOf('Diotima'), 0);

  // A private site's start looks through the table for players.
  await (await startServe({ data, args: ['--access', 'invite'] })).stop();
  const serve = await startServe({ data, args: ['--access', 'open'] });
  const client = new Client(serve.url, { attempts: 1 });
  const replies = await Promise.allSettled([client.getGame(games.Diotima.id), client.getGame(games.Ann.id)]);
  const saved = await gridgames(['admin', 'backup', 'rest.gz', '--data', '.'], { cwd: data });
  await serve.stop();
  expect(replies).toMatchObject([{ reason: { status: 500 } }, { status: 'fulfilled' }]);
  expect(serve.output()).toContain('is damaged');
  expect(saved).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`out:\n  the item game#${games.Diotima.id} game\n`),
  });
  await gridgames(['admin', 'restore', 'rest.gz', '--data', 'new'], { cwd: data });
  expect(await namesIn(join(data, 'new'))).toEqual(['Ann', 'Bo', 'Cy']);
});

describe('in a file of many pages', () => {
  const large = folderWith();
  const keys = Array.from({ length: 120 }, (_, n) => ({ pk: `thing#${n % 12}`, sk: `${n}` }));
  let whole;
  beforeAll(async () => {
    const { database, close } = await openDataFolder(large);
    await Promise.all(keys.map((key, n) => database.put({ ...key, text: `${n} `.repeat(n === 0 ? 5000 : 50) }, {})));
    await close();
    whole = drain(snapshotOf(large)).items;
  });

  test('wherever a bit is flipped, each read is right or fails, and a backup is whole or says so', async () => {
    const pages = statSync(fileIn(large)).size / PAGE_BYTES;
    // A page begins with its header and its pointers, which a uniform choice would seldom hit.
    const offset = fc.oneof(fc.nat(40), fc.nat(PAGE_BYTES - 1));
    const property = fc.asyncProperty(
      fc.integer({ min: 1, max: pages - 1 }),
      offset,
      fc.nat(7),
      async (page, at, bit) => {
        const folder = copyOf(large);
        flipBit(fileIn(folder), page * PAGE_BYTES + at, bit);
        const { items, damage } = drain(snapshotOf(folder));
        expect(items).toEqual(damage.length === 0 ? whole : whole.filter((item) => items.includes(item)));

        const opened = await openDataFolder(folder).catch((error) => expect(error.message).toContain('is damaged'));
        for (let n = 0; opened && n < 12; n++) {
          const query = { KeyConditionExpression: 'pk = :pk', ExpressionAttributeValues: { ':pk': `thing#${n}` } };
          const found = await opened.database.query(query).then(({ length }) => length, nameOf);
          expect([10, 'Damaged']).toContain(found);
        }
        await opened?.close();
      },
    );
    await fc.assert(property, { numRuns: 40 });
  });

  test('a backup loses no more than the rows of a page that is wiped, whichever page but the roots that is', () => {
    const bytes = readFileSync(fileIn(large));
    for (let page = 2; page < bytes.length / PAGE_BYTES; page++) {
      const folder = copyOf(large);
      writeFileSync(fileIn(folder), Buffer.from(bytes).fill(0, page * PAGE_BYTES, (page + 1) * PAGE_BYTES));
      const { items, damage } = drain(snapshotOf(folder));
      expect(items.length).toBeGreaterThan(whole.length - 20);
      expect(damage.filter((what) => what.startsWith('the item'))).toHaveLength(whole.length - items.length);
    }
  });
});

describe('after a crash', () => {
  test('the log may end in half a commit', async () => {
    const folder = copyOf(crashed);
    cutShort(fileIn(folder, '-wal'));
    const { stdout } = await gridgames(['admin', 'export', 'pg', '--data', folder]);
    expect(stdout.trim().split('\n').sort()).toEqual(['Ann 0', 'Bo 0', 'Cy 0', 'Diotima 0']);
  });

  test.each([20, 40, 60, 9000])('a log with byte %d changed is refused, and a backup says so', async (at) => {
    const folder = copyOf(crashed);
    flipBit(fileIn(folder, '-wal'), at);
    expect(drain(snapshotOf(folder)).damage).toEqual(['the latest writes, in table.sqlite-wal']);
    await expectRefused(folder, 'table.sqlite-wal is corrupt');
  });

  test('an older copy that is put over the folder opens as that copy', async () => {
    const folder = copyOf(crashed);
    const { database, close } = await openDataFolder(folder);
    await apiOn(database).enter({ kind: 'pg' }, 'Ed', 0);
    const later = copyOf(folder);
    await close();
    cpSync(older, later, { recursive: true });
    expect(await namesIn(later)).toEqual(['Ann', 'Bo']);
  });
});
