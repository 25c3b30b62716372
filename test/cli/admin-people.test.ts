import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openDataFolder } from '../../cli/database/data-folder';
import { tallyKey, weekKey } from '../../lambdas/store/keys';
import { apiOn, ladder, startApi } from '../support/api';
import { startClock } from '../support/clock';
import { startFaultProxy } from '../support/fault-proxy';
import { newPlayer, quickDraw, TODAY } from '../support/players';
import { gridgames } from '../support/run';

const YESTERDAY = '2026-12-24';
const DAY_MS = 86_400_000;
const clock = startClock(`${TODAY}T13:00:00Z`);
afterAll(() => clock.stop());

let api;
let ann;
let zoe;
let club;
let annsTry;
beforeEach(async () => {
  api = await startApi({ draw: quickDraw });
  api.clock.ms -= DAY_MS;
  [ann, zoe] = [await newPlayer(api, 'Ann'), await newPlayer(api, '=Zoë')];
  await ann.play(5, YESTERDAY);
  api.clock.ms += DAY_MS;
  annsTry = await ann.play(2);
  await zoe.play(3);
  club = await ann.found('Office');
  await zoe.join(club);
});
afterEach(() => api.stop());

const through = (endpoint, ...args) =>
  gridgames(['admin', ...args, '--table', api.tableName, '--dynamodb-endpoint', endpoint], { env: clock.env });
const admin = (...args) => through(api.endpoint, ...args);
/** Without the headings. */
const listed = async (...args) =>
  (await admin(...args)).stdout
    .split('\n')
    .slice(1, -1)
    .map((line) => line.split(/ {2,}/));
const leaderboard = async (date = TODAY, site = api) => (await site.get(`/challenges/jewels/${date}/leaderboard`)).body;
const failure = (reason) => ({ status: 1, stdout: '', stderr: expect.stringContaining(reason) });

describe('days', () => {
  test('challenges are listed by date, with their leaders', async () => {
    await (await newPlayer(api, 'Cy')).play(3);
    expect((await listed('challenges')).filter((row) => row[1] === 'jewels')).toEqual([
      [TODAY, 'jewels', 'medium', '225', 'open', '3', '=Zoë (60), tied with 1 more'],
      [YESTERDAY, 'jewels', 'medium', '225', 'closed', '1', 'Ann (100)'],
    ]);
  });

  test('a challenge is exported by kind and date, in each format', async () => {
    const exported = async (format) => (await admin('export', 'jewels', TODAY, '--format', format)).stdout;
    expect(await exported('txt')).toBe('Ann 40\n=Zoë 60\n');
    const { entries } = await leaderboard();
    expect(JSON.parse(await exported('json'))).toEqual([
      { ...entries[0], name: '=Zoë' },
      { ...entries[1], name: 'Ann' },
    ]);
    expect((await exported('csv')).split('\r\n')).toEqual([
      '\ufeffrank,name,points,score,takebacks,playerId,gameId',
      `1,"'=Zoë",60,135,0,${zoe.id},${entries[0].gameId}`,
      `2,"Ann",40,90,0,${ann.id},${annsTry.id}`,
      '',
    ]);
    expect(await admin('export', 'jewels', '2026-12-01')).toEqual(failure('Nobody opened'));
  });

  test('puzzles are known by their dates, and a daily one is exported by its date', async () => {
    const { challenges } = (await api.get(`/challenges?date=${YESTERDAY}`)).body;
    const { puzzleId } = challenges.find(({ kind }) => kind === 'jewels');
    for (const spec of [{ kind: 'pg' }, { kind: 'jewels', daily: '2026-12-03' }, { puzzleId }, ladder()])
      await api.enter(spec, 'Bo', 0);
    expect((await listed('puzzles')).map((row) => row.at(-1)).sort()).toEqual([
      'classic',
      'daily 2026-12-03',
      `first played ${TODAY}`,
      `replay of the challenge of ${YESTERDAY}`,
    ]);
    expect((await admin('export', 'jewels', 'daily', '2026-12-03')).stdout).toBe('Bo 0\n');
  });

  test("remove takes a try out of its player's results, and recount does not bring it back", async () => {
    expect((await admin('remove', annsTry.id)).stdout).toBe(`Removed Ann (40) from the jewels challenge of ${TODAY}\n`);
    expect((await admin('recount')).stdout).toBe('Checked 2 entries. Counts mended: 0\n');
    expect((await ann.me()).results.map(({ date }) => date)).toEqual([YESTERDAY]);
    expect(await leaderboard()).toMatchObject({ total: 1, entries: [{ playerId: zoe.id }] });
  });

  test.each([
    ['recount', ['recount', 'jewels', TODAY]],
    ['the repair after a crash', ['players']],
  ])('%s completes a try whose finish was cut off', async (how, args) => {
    const data = mkdtempSync(join(tmpdir(), 'gridgames-'));
    let folder = await openDataFolder(data);
    const player = await newPlayer(apiOn(folder.database, { draw: quickDraw }));
    // A request that never ends leaves its entry in the journal, as a crash does.
    if (how !== 'recount') folder.journaled(() => new Promise(() => {}));
    await player.play(1);
    await folder.database.delete(weekKey(player.id, '2026-12-21'));
    await folder.database.delete(tallyKey(`jewels#${TODAY}`, 20));
    await folder.close();

    await gridgames(['admin', ...args, '--data', data]);
    folder = await openDataFolder(data);
    const site = apiOn(folder.database);
    const [me, { total }] = [await site.call('GET', '/me', { token: player.key }), await leaderboard(TODAY, site)];
    await folder.close();
    rmSync(data, { recursive: true });
    expect([me.body.streak, me.body.results.length, total]).toEqual([1, 1, 1]);
  });
});

describe('players', () => {
  test('are listed, found without case or accents, and shown', async () => {
    expect(await listed('players')).toEqual([
      [zoe.id, YESTERDAY, TODAY, '1', '=Zoë'],
      [ann.id, YESTERDAY, TODAY, '2', 'Ann'],
    ]);
    expect((await listed('players', 'ZOE')).map(([id]) => id)).toEqual([zoe.id]);
    expect((await admin('player', 'ann')).stdout).toMatch(
      new RegExp(`club Office .*\n${TODAY} +jewels +40 +90 +225 +0 +${annsTry.id}\n${YESTERDAY} `, 's'),
    );
  });

  test('a new name shows on every leaderboard and in the club', async () => {
    await ann.send('PATCH', '/me', { listed: true });
    expect((await admin('rename-player', 'Ann', ' Anna ')).stdout).toBe('Renamed Ann to Anna\n');
    expect((await leaderboard(YESTERDAY)).entries[0].name).toBe('Anna');
    expect((await zoe.standings(club)).rows.map(({ player }) => player.name)).toEqual(['Anna', '=Zoë']);
  });

  test('a name that two share removes neither, and an id of the wrong sort gets advice', async () => {
    await newPlayer(api, 'ann');
    expect(await admin('remove-player', 'Ann')).toEqual(failure("2 players are called 'Ann'"));
    expect(await admin('remove-player', '')).toEqual(failure('There is no player'));
    expect(await admin('remove', ann.id)).toEqual(failure('remove-player'));
    expect(await admin('rename', annsTry.id, 'Bo')).toEqual(failure(`rename-player ${ann.id}`));
    expect((await leaderboard()).total).toBe(2);
  });

  test('one who is removed leaves every leaderboard and club', async () => {
    expect((await admin('remove-player', 'Ann')).stdout).toBe(`Removed Ann (${ann.id}) with 2 entries\n`);
    expect([(await leaderboard(YESTERDAY)).total, (await leaderboard()).total]).toEqual([0, 1]);
    expect((await ann.me()).code).toBe('wrong-token');
    expect(await listed('clubs')).toEqual([[club.id, '1', '=Zoë', 'Office']]);
    expect(await listed('players')).toHaveLength(1);
  });

  test('a removal that was cut off is listed, and can be completed', async () => {
    const proxy = await startFaultProxy(api.endpoint);
    proxy.choose = ({ body }) => (body.includes(`tally#jewels#${YESTERDAY}`) ? 'server-error' : undefined);
    const cutOff = await through(proxy.endpoint, 'remove-player', 'Ann').finally(proxy.stop);
    expect(cutOff).toEqual(failure(`remove-player ${ann.id}`));
    expect((await listed('players', ann.id))[0].at(-1)).toContain('half removed');
    expect((await admin('remove-player', ann.id)).status).toBe(0);
    expect((await leaderboard(YESTERDAY)).total).toBe(0);
  });
});

test('clubs are listed without their invites, and deleted without their results', async () => {
  const other = await zoe.found('Class 4b');
  expect(await listed('clubs')).toEqual([
    [other.id, '1', '=Zoë', 'Class 4b'],
    [club.id, '2', 'Ann', 'Office'],
  ]);
  expect((await admin('delete-club', 'office')).stdout).toContain(`Office (${club.id}) of 2 members`);
  expect(await zoe.me()).toMatchObject({ clubs: [{ id: other.id }], results: [{ points: 60 }] });
  expect((await zoe.join(club)).status).toBe(404);
  expect(await admin('delete-club', club.id)).toEqual(failure('There is no club'));
});

describe("the site's owners", () => {
  test('owner makes one, and --remove undoes that', async () => {
    expect((await admin('owner', 'ann')).stdout).toContain('SITE/#/site');
    expect((await listed('players', 'ann'))[0].at(-1)).toBe('Ann (site owner)');
    expect((await ann.send('GET', '/site')).status).toBe(200);
    await admin('owner', 'Ann', '--remove');
    expect((await ann.send('GET', '/site')).status).toBe(403);
    expect(await admin('link', 'Ann', '--remove')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--remove goes with owner'),
    });
  });

  test('the first to join a club that was started with --site-owner becomes one', async () => {
    const [, id, invite] = /#\/join\/(\w+)\/(\w+)/.exec((await admin('start-club', 'Family', '--site-owner')).stdout);
    for (const player of [zoe, ann]) await player.join({ id, invite });
    expect([(await zoe.me()).siteOwner, (await ann.me()).siteOwner]).toEqual([true, false]);
  });
});

test('a search ignores case and alphabet, also in a Turkish locale', async () => {
  await newPlayer(api, 'Işıl Yıldız');
  const args = ['admin', 'players', 'YILDIZ', '--table', api.tableName, '--dynamodb-endpoint', api.endpoint];
  const { stdout } = await gridgames(args, { env: { ...clock.env, LC_ALL: 'tr_TR.UTF-8' } });
  expect(stdout).toContain('Işıl Yıldız');
  for (const typed of ['ışıl yıldız', 'Isil Yildiz']) expect((await admin('player', typed)).stdout).toMatch(/^Işıl/);
});
