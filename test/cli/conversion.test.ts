/** Data folders as `serve` left them. In the crashed ones, Di played after the last clean stop. */
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { Level } from 'level';
import { openDataFolder, snapshotOf } from '../../cli/database/data-folder';
import { readLevelDb } from '../../cli/database/leveldb';
import clubOfFormat1 from '../formats/folder-1/club.json';
import clubOfFormat2 from '../formats/folder-2/club.json';
import { apiOn } from '../support/api';
import { folderWith, gridgames, startCommand, startProgram } from '../support/run';
import { contentOf, copyOf, cutShort, drain, flipBit } from './folder-files';

const [closed, crashed] = ['closed', 'crashed'].map((name) => join(__dirname, '../formats/folder-1', name));
const EVERYONE = ['Ann', 'Bo', 'Cy', 'Di'];
const fileIn = (folder, pattern) =>
  join(
    folder,
    'table',
    readdirSync(join(folder, 'table')).find((name) => pattern.test(name)),
  );
const damageIn = (folder, afterCrash) => readLevelDb(join(folder, 'table'), afterCrash, () => {});

afterAll(() => jest.restoreAllMocks());
beforeAll(() => jest.spyOn(process.stderr, 'write').mockReturnValue(true));

/** The names on the free leaderboard, once it, the day's leaderboard and the club have been found to agree. */
async function namesIn(folder, club = clubOfFormat1) {
  const { database, close } = await openDataFolder(folder);
  try {
    const api = apiOn(database);
    const read = async (path) => (await api.call('GET', path, { token: club.key })).body;
    const free = await api.leaderboard((await api.post('/puzzles', { kind: 'pg' })).body.puzzle.id);
    const names = free.entries.map(({ name }) => name).sort();
    const tries = await read('/challenges/jewels/2026-12-25/leaderboard');
    const { rows } = await read(`/clubs/${club.clubId}/standings`);
    expect([free.total, tries.total, tries.entries.length]).toEqual(Array(3).fill(names.length));
    expect(rows.map(({ player, points }) => [player.name, points]).sort()).toEqual(
      names.map((name) => [name, club.points[name]]),
    );
    return names;
  } finally {
    await close();
  }
}

async function changeOldTable(folder, change) {
  const files = new Level(join(folder, 'table'), { valueEncoding: 'json' });
  for (const [key, value] of await files.iterator().all()) await change(files, key, value);
  await files.close();
}

test.each([
  ['closed', closed, ['Ann', 'Bo']],
  ['crashed', crashed, EVERYONE],
])('a %s folder is converted once, and its old files stay as they were', async (_, sample, names) => {
  const folder = copyOf(sample);
  expect(await namesIn(folder)).toEqual(names);
  expect(contentOf(join(folder, 'table'))).toEqual(contentOf(join(sample, 'table')));
  expect(readFileSync(join(folder, 'format.json'), 'utf8')).toBe('{"format":2}\n');
  const { ino } = statSync(join(folder, 'table.sqlite'));
  rmSync(join(folder, 'table'), { recursive: true });
  expect([await namesIn(folder), statSync(join(folder, 'table.sqlite')).ino]).toEqual([names, ino]);
});

test.each([
  ['closed', ['Ann', 'Bo']],
  ['crashed', EVERYONE],
])('the %s sample of format 2 opens whole', async (name, names) => {
  expect(await namesIn(copyOf(join(__dirname, '../formats/folder-2', name)), clubOfFormat2)).toEqual(names);
});

test('its backup restores whole, with its settings', async () => {
  const [file, data] = [join(__dirname, '../formats/folder-2/backup.gz'), folderWith()];
  const { stdout } = await gridgames(['admin', 'restore', file, '--data', data]);
  expect(stdout).toContain('The site is open to anyone. Time zone: UTC. Chat hosts: chat.example.org');
  expect(await namesIn(data, clubOfFormat2)).toEqual(EVERYONE);
});

test('a clean copy needs no empty log', async () => {
  const folder = copyOf(closed);
  rmSync(fileIn(folder, /\.log/));
  expect(await namesIn(folder)).toEqual(['Ann', 'Bo']);
});

test('an older copy put over a crashed folder opens as that copy', async () => {
  const folder = copyOf(crashed);
  cpSync(closed, folder, { recursive: true });
  expect(await namesIn(folder)).toEqual(['Ann', 'Bo']);
});

test('so does one put over a converted folder, whose table is kept aside', async () => {
  const folder = copyOf(crashed);
  await namesIn(folder);
  cpSync(closed, folder, { recursive: true });
  expect(await namesIn(folder)).toEqual(['Ann', 'Bo']);
  expect(readdirSync(folder).filter((name) => name.includes('replaced'))).toHaveLength(1);
});

test.each([
  ['no journal', '{}'],
  ['a journal', '{"journaled":true}'],
])('after a crash with %s, stray and missing index rows and counts are mended', async (_, running) => {
  const folder = copyOf(crashed);
  await changeOldTable(folder, async (files, key, item) => {
    if (key.startsWith('index-')) await files.put(`${key}0`, { ...item, name: { S: 'Phantom' } });
    if (key.startsWith('index-') && running !== '{}') await files.put(`journal-${key}`, item);
    if (key.startsWith('index-') || /^(tally|page)#/.test(item.pk?.S) || /^(week|day)#/.test(item.sk?.S))
      await files.del(key);
  });
  writeFileSync(join(folder, 'running.json'), running);
  expect(await namesIn(folder)).toEqual(EVERYONE);
});

test.each(['lock', 'table.sqlite.partial', 'table.sqlite', 'format.json', 'table.sqlite-wal'])(
  'a conversion that is killed as it writes %s is completed by the next start',
  async (file) => {
    const folder = copyOf(crashed);
    writeFileSync(join(folder, 'running.json'), '{}');
    const { child, ended } = startCommand(['serve', '--port', '0', '--data', folder]);
    const watcher = watch(folder, (_, name) => name === file && child.kill('SIGKILL'));
    expect((await ended).signal).toBe('SIGKILL');
    watcher.close();
    expect(await namesIn(folder)).toEqual(EVERYONE);
  },
);

test('a folder that LevelDB holds is in use', async () => {
  const data = copyOf(closed);
  const files = new Level(join(data, 'table'));
  await files.open();
  const results = [];
  for (const command of [
    ['serve', '--port', '0'],
    ['admin', 'players'],
    ['admin', 'backup', '-'],
  ])
    results.push(await gridgames([...command, '--data', data]));
  await files.close();
  expect(results).toEqual(Array(3).fill({ status: 1, stdout: '', stderr: expect.stringContaining('is in use') }));
  expect(existsSync(join(data, 'table.sqlite'))).toBe(false);
});

test('LevelDB cannot take a folder while its files are being read', async () => {
  const folder = copyOf(closed);
  const open = `new (require(${JSON.stringify(require.resolve('level'))}).Level)('table').open()`;
  const snapshot = snapshotOf(folder);
  snapshot.next();
  const { stderr } = await startProgram(process.execPath, ['-e', open], { cwd: folder }).ended;
  drain(snapshot);
  expect(stderr).toContain('LEVEL_LOCKED');
});

describe('a damaged folder', () => {
  const [remove, empty] = [(path) => rmSync(path), (path) => truncateSync(path)];
  async function expectRefused(folder, cause) {
    const before = contentOf(folder);
    await expect(openDataFolder(folder)).rejects.toThrow(cause);
    expect(contentOf(folder)).toEqual(before);
  }

  test.each([
    [/CURRENT/, remove, 'CURRENT is missing'],
    [/CURRENT/, empty, 'CURRENT is corrupt'],
    [/MANIFEST/, remove, /MANIFEST-\d+ is missing/],
    [/MANIFEST/, empty, /MANIFEST-\d+ is corrupt/],
    [/MANIFEST/, cutShort, /MANIFEST-\d+ is corrupt/],
    [/MANIFEST/, flipBit, /MANIFEST-\d+ is corrupt/],
    [/\.ldb/, remove, 'ldb is missing'],
    [/\.ldb/, empty, 'ldb is corrupt'],
    [/\.ldb/, cutShort, 'ldb is corrupt'],
    [/\.ldb/, flipBit, 'ldb is corrupt'],
  ])('is refused untouched after %s meets %p', async (file, damage, cause) => {
    const folder = copyOf(closed);
    damage(fileIn(folder, file));
    await expectRefused(folder, cause);
  });

  test('is refused without its table, and with neither CURRENT nor format.json', async () => {
    const [noTable, noFormat] = [copyOf(closed), copyOf(closed)];
    rmSync(join(noTable, 'table'), { recursive: true });
    for (const file of ['format.json', 'table/CURRENT']) rmSync(join(noFormat, file));
    await expectRefused(noTable, 'CURRENT is missing');
    await expectRefused(noFormat, 'CURRENT is missing');
  });

  test.each([
    [remove, 'log is missing'],
    [flipBit, 'log is corrupt'],
  ])('is refused after a crash if its log meets %p', async (damage, cause) => {
    const folder = copyOf(crashed);
    damage(fileIn(folder, /\.log/));
    await expectRefused(folder, cause);
  });

  test('is not taken for a new site if its only log has been emptied', async () => {
    const folder = folderWith({ 'format.json': '{"format":1}', 'running.json': '{}' });
    const files = new Level(join(folder, 'table'));
    await files.put('table~gridgames', '{}').then(() => files.close());
    empty(fileIn(folder, /\.log/));
    await expectRefused(folder, 'table is empty');
  });

  test('can be backed up: all of it without a manifest, and all but a block with a bad bit', async () => {
    const [noManifest, badBit] = [copyOf(crashed), copyOf(crashed)];
    const { items } = drain(snapshotOf(noManifest));
    remove(fileIn(noManifest, /CURRENT/));
    expect(drain(snapshotOf(noManifest))).toEqual({ items, damage: [expect.stringContaining('CURRENT is missing')] });

    flipBit(fileIn(badBit, /\.ldb/));
    const saved = await gridgames(['admin', 'backup', 'rest.gz', '--data', '.'], { cwd: badBit });
    expect(saved).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/Saved \d\d items.*\n.*ldb is corrupt: .*\n$/),
    });
    expect(await gridgames(['admin', 'restore', 'rest.gz', '--data', 'new'], { cwd: badBit })).toMatchObject({
      status: 0,
    });
  });
});

test('a manifest that is cut anywhere is noticed, even after a crash', () => {
  const folder = copyOf(closed);
  const manifest = fileIn(folder, /MANIFEST/);
  for (let size = statSync(manifest).size - 1; size >= 0; size--) {
    truncateSync(manifest, size);
    expect(damageIn(folder, true)).not.toEqual([]);
  }
});

test('a changed bit anywhere in a table is noticed, or changes nothing', () => {
  const folder = copyOf(closed);
  const [table, whole] = [fileIn(folder, /\.ldb/), drain(snapshotOf(folder))];
  const written = [];
  readLevelDb(join(folder, 'table'), false, (_key, _sequence, value) => written.push(value));
  const property = fc.property(fc.nat(statSync(table).size - 1), fc.nat(7), (at, bit) => {
    flipBit(table, at, bit);
    const { items, damage } = drain(snapshotOf(folder));
    flipBit(table, at, bit);
    expect(damage.length > 0 ? whole.items : items).toEqual(whole.items);
    expect(written).toEqual(expect.arrayContaining(items));
  });
  fc.assert(property);
});

test("after a crash a log may end in half a record, but no byte of an earlier record's header may change", async () => {
  const folder = copyOf(crashed);
  const log = fileIn(folder, /\.log/);
  for (let at = 0; at < 7; at++) {
    flipBit(log, at);
    expect(damageIn(folder, true)).toEqual([expect.stringContaining('log is corrupt')]);
    flipBit(log, at);
  }
  cutShort(log);
  writeFileSync(join(folder, 'running.json'), '{}');
  expect(await namesIn(folder)).toEqual(EVERYONE);
});

test('a large folder reads as LevelDB reads it, with compactions, deletions and records of several blocks', async () => {
  const folder = join(folderWith(), 'table');
  mkdirSync(folder);
  const files = new Level(folder, { writeBufferSize: 200_000 });
  for (let n = 0; n < 3000; n++) {
    const key = `item-${(n * 7919) % 1000}`;
    await (n % 7 === 0 ? files.del(key) : files.put(key, `${n} é`.repeat(n % 500 === 499 ? 20_000 : 300)));
  }
  const expected = await files.iterator().all();
  await files.close();
  const writes = [];
  expect(readLevelDb(folder, false, (...write) => writes.push(write))).toEqual([]);
  const latest = new Map(writes.sort((a, b) => a[1] - b[1]).map(([key, , value]) => [key, value]));
  expect(new Map([...latest].filter(([, value]) => value !== null))).toEqual(new Map(expected));
});
