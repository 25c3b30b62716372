/** What `serve` does for an owner from one start to the next: its settings, its first invite and its daily backups. */
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDataFolder } from '../../cli/database/data-folder';
import { dailyBackups } from '../../cli/server/backups';
import { Client } from '../../shared/api/client';
import { apiOn } from '../support/api';
import { folderWith, gridgames } from '../support/run';
import { startServe } from '../support/serve';
import { copyOf, flipBit } from './folder-files';

async function withServe(data, args, use = async (_) => {}) {
  const serve = await startServe({ data, args });
  await use(serve).finally(() => serve.stop());
  return serve.output();
}
const inviteIn = (output) => /^(\S+)\/#\/join\/(\w+)\/(\w+)$/m.exec(output)?.slice(1);

test('a site keeps its settings and its invite until a flag changes them or someone takes it', async () => {
  const [data, url] = [folderWith(), 'https://games.example.org/play'];
  const flags = [
    '--access',
    'invite',
    '--time-zone',
    'Asia/Tokyo',
    '--chat-hosts',
    'chat.example.org',
    '--public-url',
    url,
  ];
  const [site, club, invite] = inviteIn(await withServe(data, flags));
  expect(site).toBe(url);

  const second = await withServe(data, [], async (serve) => {
    const stranger = new Client(serve.url);
    await expect(stranger.createPlayer({ name: 'Eve' })).rejects.toMatchObject({ status: 403 });
    const { key } = await stranger.createPlayer({ name: 'Ann', club, invite });
    expect((await new Client(serve.url, { key }).call('getSite', {})).settings).toEqual({
      access: 'invite',
      timeZone: 'Asia/Tokyo',
      chatHosts: ['chat.example.org'],
    });
  });
  expect(inviteIn(second)).toEqual([url, club, invite]);
  expect(second).toContain(`Play at ${url}, which links and passkeys use`);

  expect(await withServe(data, ['--chat-hosts', '', '--public-url', ''])).toMatch(
    /^The site is private. Time zone: Asia\/Tokyo. Chat hosts: none.*\ngridgames is ready at http:\/\/localhost:\d+\n$/,
  );
});

test('a folder without settings takes those of its next start, which prints them', async () => {
  const data = copyOf(join(__dirname, '../formats/folder-1/closed'));
  const output = await withServe(data, ['--access', 'invite', '--time-zone', 'UTC']);
  expect([output.match(/The site is .*?\./)[0], inviteIn(output)]).toEqual(['The site is private.', undefined]);
});

test('a folder of which only the backups are left is restored from them, and is still private', async () => {
  const data = folderWith();
  const backups = join(data, 'backups');
  const isMade = () => existsSync(backups) && readdirSync(backups).some((name) => name.endsWith('Z.gz'));
  await withServe(data, ['--access', 'invite'], async () => {
    while (!isMade()) await sleep(50);
  });
  for (const name of readdirSync(data)) if (name !== 'backups') rmSync(join(data, name));
  const { stdout } = await gridgames(['admin', 'restore', join(backups, readdirSync(backups)[0]), '--data', data]);
  expect([stdout, statSync(backups).mode & 0o777]).toEqual([expect.stringContaining('The site is private'), 0o700]);
});

describe('the daily backup', () => {
  const MINUTE = 60_000;
  const DAY = 24 * 60 * MINUTE;
  let data;
  let backups;
  let opened;
  let api;
  let job;
  async function start() {
    opened = await openDataFolder(data, 'serve');
    api = apiOn(opened.database, {});
    job = dailyBackups(data, backups, new AbortController().signal);
  }
  beforeEach(async () => {
    [data, backups] = [folderWith(), join(folderWith(), 'backups')];
    await start();
    await api.enter({ kind: 'pg' }, 'Diotima', 0);
  });
  afterEach(() => opened.close());

  /** Gives what /health then says of the backups. */
  async function runAfter(ms) {
    api.clock.ms += ms;
    await job.run(api.context).catch(() => {});
    await api.store.site.note({ timerRanAt: api.context.now().toISOString() });
    const { status, body } = await api.get('/health');
    return [status, ...body.problems].join(' ');
  }

  test('is made when the newest is a day old, and the last 30 are kept, with every file that is not one', async () => {
    const others = ['2020-01-01-041000.gz', 'daily-2020-01-01T000000Z.gz.copy', 'daily-2099-01-01T000000Z.gz'];
    mkdirSync(backups);
    for (const name of [...others, 'daily-2020-01-01T000000Z-incomplete.gz.1.partial'])
      writeFileSync(join(backups, name), '');
    expect([await runAfter(0), await runAfter(DAY - MINUTE), readdirSync(backups).length]).toEqual(['200', '200', 4]);
    for (let day = 0; day < 32; day++) await runAfter(DAY);
    const made = readdirSync(backups).filter((name) => !others.includes(name));
    expect([made.length, readdirSync(backups).length]).toEqual([30, 33]);
    expect(made[0]).toMatch(/^daily-2026-12-29T/);
  });

  test('leaves the folder free to close cleanly', async () => {
    await runAfter(0);
    await opened.close();
    expect(readdirSync(data).sort()).toEqual(['format.json', 'lock', 'table.sqlite']);
    await start();
  });

  test('that cannot be written shows in /health until one can', async () => {
    writeFileSync(backups, '');
    expect(await runAfter(0)).toBe('503 backup');
    rmSync(backups);
    expect([await runAfter(MINUTE), await runAfter(15 * MINUTE)]).toEqual(['503 backup', '200']);
  });

  test('that leaves anything out counts as failed, also after a restart, and prunes nothing', async () => {
    await runAfter(0);
    const [first] = readdirSync(backups);
    for (let year = 1990; year < 2020; year++)
      cpSync(join(backups, first), join(backups, `daily-${year}-01-01T000000Z.gz`));
    await opened.close();
    const file = join(data, 'table.sqlite');
    flipBit(file, readFileSync(file).indexOf('Diotima'), 0);
    await start();
    expect(await runAfter(DAY + MINUTE)).toBe('503 backup');
    job = dailyBackups(data, backups, new AbortController().signal);
    expect(await runAfter(MINUTE)).toBe('503 backup');
    expect([readdirSync(backups).length, readdirSync(backups).at(-1)]).toEqual([
      32,
      expect.stringContaining('incomplete'),
    ]);
  });
});
