/**
 * test/formats holds what each released format stored, as table items and as a data folder, with the replies that it
 * gave. A sample is never edited: a new format adds a folder.
 */
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PutItemCommand } from '@aws-sdk/client-dynamodb';
import { openDataFolder } from '../../cli/database/data-folder';
import { FORMAT } from '../../lambdas/store/database';
import { apiOn } from '../support/api';
import { startDatabase } from '../support/database';

const SAMPLES = join(__dirname, '../formats');

test('the current format has a sample', () => {
  const { items } = JSON.parse(readFileSync(join(SAMPLES, `site-v${FORMAT}.json`), 'utf8'));
  expect(items).toContainEqual(expect.objectContaining({ format: { N: String(FORMAT) } }));
});

describe.each(readdirSync(SAMPLES).filter((name) => /^v\d+$/.test(name)))('format %s', (version) => {
  const read = (name) => JSON.parse(readFileSync(join(SAMPLES, version, name), 'utf8'));

  async function expectWhole(database) {
    const { replies, unfinished, finished } = read('replies.json');
    const api = apiOn(database, { solve: () => Promise.reject(new Error('The stored best line was not used')) });
    api.clock.ms += 60_000;
    for (const [path, reply] of Object.entries(replies)) expect((await api.get(path)).body).toMatchObject(reply);

    const send = async ({ id, token }, route, body) => (await api.post(`/games/${id}/${route}`, body, token)).body;
    expect((await send(unfinished, 'moves', { version: 0, moves: ['up', 'up'] })).game.version).toBe(1);
    expect((await send(unfinished, 'moves', { version: 1, moves: ['up'] })).game.score).toBe(6);
    expect((await send(finished, 'finish', { name: 'Again' })).standing).toMatchObject({
      name: 'Zoë B',
      rank: 2,
      total: 4,
    });
    expect((await api.enter({ puzzleId: finished.puzzleId }, 'New', 1)).standing).toMatchObject({ rank: 2, total: 5 });
  }

  test('its table opens whole, and play goes on', async () => {
    const { database, tableName, stop } = await startDatabase();
    for (const Item of read('items.json'))
      await database.client.send(new PutItemCommand({ TableName: tableName, Item }));
    await expectWhole(database).finally(stop);
  });

  test.each(['a clean stop', 'a crash'])('its data folder opens whole after %s, and play goes on', async (stop) => {
    const folder = mkdtempSync(join(tmpdir(), 'gridgames-'));
    cpSync(join(SAMPLES, version, 'data'), folder, { recursive: true });
    if (stop === 'a crash') writeFileSync(join(folder, 'running.json'), '{}');
    const { database, close } = await openDataFolder(folder);
    await expectWhole(database).finally(close);
    rmSync(folder, { recursive: true });
  });
});

test('stored challenges, tries, players and clubs open whole, and play goes on', async () => {
  const { items, key, replies, unfinishedId } = JSON.parse(readFileSync(join(SAMPLES, 'contest-v1.json'), 'utf8'));
  const { database, tableName, stop } = await startDatabase();
  try {
    for (const Item of items) await database.client.send(new PutItemCommand({ TableName: tableName, Item }));
    const api = apiOn(database, { draw: undefined, review: undefined });
    api.clock.ms += 60_000;
    // The sample's leaderboard has the names of club members, which show only once they choose to be listed.
    for (const { id, sk } of items) if (sk.S === 'player') await api.store.players.setListed(id.S, true);
    for (const [path, reply] of Object.entries(replies))
      expect((await api.call('GET', path, { token: key })).body).toMatchObject(reply);
    expect((await api.post(`/games/${unfinishedId}/finish`, {}, key)).body.result).toMatchObject({
      score: 5,
      takebacks: 1,
      points: 18,
    });
  } finally {
    await stop();
  }
});

async function withSample(name, use) {
  const sample = JSON.parse(readFileSync(join(SAMPLES, name), 'utf8'));
  const { database, tableName, stop } = await startDatabase();
  for (const Item of sample.items) await database.client.send(new PutItemCommand({ TableName: tableName, Item }));
  await use(apiOn(database, { publicUrl: sample.origin }), sample).finally(stop);
}

test('stored keys and passkeys go on working, and whoever has been in a club is unlisted', () =>
  withSample('keys-v1.json', async (api, { keys, revoked, assertion, passkeys }) => {
    const get = async (path, token) => (await api.call('GET', path, { token })).body;
    expect((await get('/me/passkeys', keys[0])).passkeys).toMatchObject(passkeys);
    const { key } = (await api.post('/sign-in', { credential: assertion })).body;
    for (const token of [...keys, key]) expect(await get('/me', token)).toMatchObject({ listed: false, streak: 1 });
    expect(await get('/me', revoked)).toMatchObject({ revoked: true });
    const { entries } = await get('/challenges/jewels/2026-12-25/leaderboard');
    expect(entries.map(({ name }) => name)).toEqual(['Club player', 'Club player', 'Cy']);
  }));

test("a site's stored settings, owners and status open whole", () =>
  withSample('site-v2.json', async (api, { key: token, settings, site, invite }) => {
    expect(await api.store.site.settings()).toEqual(settings);
    expect((await api.call('GET', '/me', { token })).body).toMatchObject({ siteOwner: true, listed: false });
    expect((await api.call('GET', '/site', { token })).body).toMatchObject(site);
    const { key } = (await api.post('/players', invite)).body;
    expect((await api.call('GET', '/me', { token: key })).body.siteOwner).toBe(true);
  }));
