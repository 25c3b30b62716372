/** What players find on a restored site. */
import { join } from 'node:path';
import { backUp } from '../../../cli/admin/backup/backup';
import { prepareRestore } from '../../../cli/admin/backup/restore';
import { sendPosts } from '../../../lambdas/features/chat/posting';
import { firstInvite } from '../../../lambdas/features/owner/invite';
import { changeSettings } from '../../../lambdas/features/owner/settings';
import { Database } from '../../../lambdas/store/database';
import { ENDPOINT_VARIABLE, RESTORE_KEY, TABLE_NAME_VARIABLE } from '../../../lambdas/store/keys';
import { seededRandom } from '../../../shared/engine/random';
import sample from '../../formats/backup-v1.json';
import { ladder, startApi } from '../../support/api';
import { newPlayer, TODAY } from '../../support/players';
import { folderWith } from '../../support/run';
import { fillSite, repliesOf, SETTINGS, WEBHOOK } from './site';

const started = [];
async function newSite(given = {}) {
  started.push(await startApi({ ...SETTINGS, ...given }));
  return started.at(-1);
}
afterAll(() => Promise.all(started.map((site) => site.stop())));

const newPath = () => join(folderWith(), 'site.gz');
async function restored(path, target) {
  await (await prepareRestore(path))(target.context);
  return target;
}

test('they see what they saw before, and go on with their keys, passkey, invite and open try', async () => {
  const [from, to, path] = [await newSite(), await newSite(), newPath()];
  const { ann, club, passkey, openTry, requests } = await fillSite(from);
  const before = await repliesOf(from, requests);
  expect([before[0].streak, before[5].weeks[0].winners[0].name]).toEqual([7, 'Cy']);
  await backUp(from.context, path);
  // A new site draws challenges of its own at once, and they give way to the backup's.
  expect((await to.get('/challenges')).body).not.toEqual((await from.get('/challenges')).body);
  await restored(path, to);

  expect(await repliesOf(to, requests)).toEqual(before);
  expect((await to.get('/challenges')).body).toEqual((await from.get('/challenges')).body);
  expect(await to.store.chats.all()).toMatchObject([{ url: WEBHOOK, hour: 8 }]);
  const credential = passkey.get((await to.post('/sign-in/options')).body.options);
  const { player, key } = (await to.post('/sign-in', { credential })).body;
  expect(player.id).toBe(ann.id);
  await to.post(`${openTry.path}/moves`, { version: 1, moves: [{ row: 1, col: 0 }] }, key);
  expect((await to.post(`${openTry.path}/finish`, {}, key)).body.result.points).toBe(40);
  expect((await (await newPlayer(to, 'Di')).join(club)).body.club.name).toBe('Family');
});

test("a day's post that may have gone out is not sent again, and the next day's is", async () => {
  const fetch = jest.fn(async () => new Response());
  const [from, to, path] = [await newSite(), await newSite({ fetch }), newPath()];
  await fillSite(from);
  await backUp(from.context, path);
  await restored(path, to);
  await sendPosts(to.context, () => true);
  expect(fetch).toHaveBeenCalledTimes(0);
  to.clock.ms += 86_400_000;
  await sendPosts(to.context, () => true);
  expect(fetch).toHaveBeenCalledTimes(1);
});

test.each([
  ['open', undefined, 'open'],
  ['open', 'invite', 'invite'],
  ['invite', 'open', 'invite'],
  [undefined, 'open', 'invite'],
])('a backup whose access is %s, restored where it is %s, leaves it %s', async (saved, before, access) => {
  const [from, to, path] = [await newSite(), await newSite(), newPath()];
  const others = { timeZone: 'Asia/Tokyo', chatHosts: ['chat.example.org'] };
  if (saved) await changeSettings(from.context, { access: saved, ...others });
  if (before) await changeSettings(to.context, { access: before, timeZone: 'Europe/Oslo' });
  await (await newPlayer(from)).found('Family');
  await backUp(from.context, path);
  const report = await (await prepareRestore(path))(to.context);
  expect(await to.store.site.settings()).toEqual({
    access,
    ...(saved ? others : { timeZone: 'Europe/Oslo', chatHosts: [] }),
  });
  expect(report).toMatch(`1 player and 1 club. The site is ${access === 'open' ? 'open' : 'private'}`);
  expect([report.includes('To open it'), report.includes('revoked')]).toEqual([saved !== access, true]);
});

test("a new site's first invite does not stand in a restore's way, and ends with it", async () => {
  const [from, to, path] = [await newSite(), await newSite(), newPath()];
  await newPlayer(from);
  await backUp(from.context, path);
  const [, id, invite] = (await firstInvite(to.context, 'Family')).route.split('/');
  await restored(path, to);
  expect((await to.post(`/clubs/${id}/preview`, { invite })).status).toBe(404);
  expect(await firstInvite(to.context, 'Family')).toEqual({ status: 'no-owner' });
});

test("an owner's invite that was taken and passed round after the backup makes nobody the restored site's owner", async () => {
  const [from, to, path] = [await newSite(), await newSite(), newPath()];
  const taken = await firstInvite(from.context);
  await backUp(from.context, path);
  await restored(path, to);
  const [, club, invite] = taken.route.split('/');
  expect((await to.post('/players', { name: 'Pupil', club, invite })).status).toBe(404);
  expect((await to.store.site.owners()).playerIds).toBeUndefined();
  expect((await firstInvite(to.context)).route).toMatch(new RegExp(`^join/(?!${club})`));
});

test('the sample of format 1 restores', async () => {
  const site = await restored(join(__dirname, '../../formats/backup-v1.gz'), await newSite());
  // A challenge's leaderboard does not name the members of clubs.
  const unnamed = (entry) => (entry.playerId ? { ...entry, name: 'Club player' } : entry);
  const replies = sample.replies.map((reply) =>
    reply.entries ? { ...reply, entries: reply.entries.map(unnamed) } : reply,
  );
  expect(await repliesOf(site, sample.requests)).toMatchObject(replies);
});

test.each(['a', 'b', 'c'])(
  'a backup made during play restores to a site that agrees with itself (%s)',
  async (seed) => {
    const [path, random, puzzle] = [newPath(), seededRandom(seed), ladder()];
    // The ids decide the order in which the backup meets the items.
    const from = await newSite({ randomBytes: (length) => Buffer.from(Array.from({ length }, () => random(256))) });
    const owner = await newPlayer(from, 'Owner');
    const club = await owner.found('Office');
    const people = [];
    const freeGames = [];
    async function arrive() {
      people.push(await newPlayer(from, `Player ${people.length}`));
      await people.at(-1).join(club);
      await people.at(-1).start();
      freeGames.push(await from.enter(puzzle, 'Guest', random(3)));
    }
    for (let n = 0; n < 8; n++) await arrive();
    await owner.play(3);

    const [playing, done] = [[...people], []];
    const takeFrom = (list) => list.splice(random(list.length), 1)[0];
    async function handIn() {
      done.push(takeFrom(playing));
      await done.at(-1).play(1 + random(3));
    }
    const leave = () => takeFrom(done).send('DELETE', '/me');
    const acts = [
      () => arrive().then(() => playing.push(people.at(-1))),
      () => playing.length > 0 && handIn(),
      () => playing.length > 0 && handIn(),
      () => done.length > 1 && leave(),
    ];
    // The backup reads a few items at a time, and after each read somebody may do something.
    const database = new Database({ tableName: from.tableName, endpoint: from.endpoint, timeoutMs: 20_000 });
    const playMeanwhile = (next) => async (args) => {
      const reply = await next({ ...args, input: Object.assign(args.input, args.input.Limit && { Limit: 12 }) });
      await acts[random(acts.length)]();
      return reply;
    };
    database.client.middlewareStack.add(playMeanwhile, { step: 'initialize' });
    await backUp({ ...from.context, database }, path);
    database.close();
    const to = await restored(path, await newSite());

    const read = async (path, token = owner.key) => (await to.call('GET', path, { token })).body;
    const tries = await read(`/challenges/jewels/${TODAY}/leaderboard?limit=100`);
    const free = await to.leaderboard(freeGames[0].puzzleId, '?limit=100');
    for (const [{ total, entries }, by] of [
      [tries, 'points'],
      [free, 'score'],
    ]) {
      expect(total).toBe(entries.length);
      for (const entry of entries) expect(entry.rank).toBe(1 + entries.filter((other) => other[by] > entry[by]).length);
    }
    expect([tries.total > 1, free.total >= 8]).toEqual([true, true]);

    const rows = (await read(`/clubs/${club.id}/standings`)).rows;
    for (const [n, { id, key }] of [owner, ...people].entries()) {
      const me = await read('/me', key);
      const points = tries.entries.find(({ playerId }) => playerId === id)?.points;
      const row = rows.find(({ player }) => player.id === id);
      if (me.code) expect([points, row]).toEqual([undefined, undefined]);
      else expect(me.results[0]?.points).toBe(points);
      if (row || (n <= 8 && !me.code)) expect(row.points).toBe(points ?? 0);
    }
  },
);

test('a backup that spans midnight has the challenge of each of its tries', async () => {
  const [from, path] = [await newSite(), newPath()];
  const player = await newPlayer(from);
  const database = new Database({ tableName: from.tableName, endpoint: from.endpoint, timeoutMs: 20_000 });
  let scans = 0;
  const playAfterFirstScan = (next) => async (args) => {
    const reply = await next(args);
    if (args.input.FilterExpression && ++scans === 1) {
      from.clock.ms += 86_400_000;
      await player.play(2, '2026-12-26');
    }
    return reply;
  };
  database.client.middlewareStack.add(playAfterFirstScan, { step: 'initialize' });
  await backUp({ ...from.context, database }, path);
  database.close();
  const to = await restored(path, await newSite());
  expect(await to.store.challenges.ofDay('2026-12-26')).toEqual(await from.store.challenges.ofDay('2026-12-26'));
  expect((await to.store.challenges.ofDay('2026-12-26')).length).toBeGreaterThan(0);
});

test("a deployed site's timer does nothing until the restore has ended", async () => {
  const site = await newSite();
  await site.database.put(RESTORE_KEY, {});
  await site.store.deletions.begin('1f');
  jest.replaceProperty(process, 'env', {
    ...process.env,
    [TABLE_NAME_VARIABLE]: site.tableName,
    [ENDPOINT_VARIABLE]: site.endpoint,
  });
  const warn = jest.spyOn(process.stderr, 'write').mockReturnValue(true);
  await require('../../../lambdas/handlers/timer').handler();
  expect([await site.store.deletions.playerIds(9), warn.mock.calls.length]).toEqual([['1f'], 1]);
  jest.restoreAllMocks();
});
