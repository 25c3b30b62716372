import { firstInvite } from '../../lambdas/features/owner/invite';
import { setOwner } from '../../lambdas/features/owner/players';
import { changeSettings } from '../../lambdas/features/owner/settings';
import { addPlayer } from '../../lambdas/features/profile/registration';
import { contextFromEnvironment } from '../../lambdas/handlers/environment';
import { createApi } from '../../lambdas/http/services';
import { runTimer } from '../../lambdas/timer/timer';
import { ROUTES } from '../../shared/api/routes';
import { apiOn, gatewayEvent, startApi } from '../support/api';
import { newPlayer, quickDraw, TODAY } from '../support/players';

const HOUR_MS = 3_600_000;

let api;
beforeEach(async () => {
  api = await startApi({ draw: quickDraw });
});
afterEach(async () => {
  jest.restoreAllMocks();
  await api.stop();
});

async function newOwner(name = 'Owner') {
  const owner = await newPlayer(api, name);
  await setOwner(api.context, owner.id, true);
  return owner;
}

describe('the routes under /site', () => {
  const routes = Object.entries(ROUTES).filter(([, { path }]) => path.startsWith('/site'));

  test.each(routes)("%s refuses a stranger, a player, a club's owner and a former owner", async (_, route) => {
    const [owner, former] = [await newOwner(), await newOwner()];
    const [player, founder] = [await newPlayer(api), await newPlayer(api, 'Bo')];
    await setOwner(api.context, former.id, false);
    await player.join(await founder.found('Family'));
    const before = await api.store.players.get(player.id);
    const send = (token) =>
      api.call(route.method, route.path.replace('{id}', player.id), { token, body: route.example });

    expect((await send()).body).toMatchObject({ status: 401, code: 'missing-token' });
    expect((await send(owner.id + 'x'.repeat(32))).body).toMatchObject({ status: 403, code: 'wrong-token' });
    for (const { key } of [player, founder, former])
      expect((await send(key)).body).toMatchObject({ status: 403, code: 'not-the-site-owner' });
    expect(await api.store.players.get(player.id)).toEqual(before);
    expect((await send(owner.key)).status).toBeLessThan(300);
  });

  test('link, rename and remove a player, and the log has each act but no key or name', async () => {
    const [owner, ann] = [await newOwner(), await newPlayer(api, 'Ann')];
    const club = await owner.found('Family');
    await ann.join(club);
    await ann.play(2);
    const path = `/site/players/${ann.id}`;
    const { key } = (await owner.send('POST', `${path}/keys`)).body;
    await owner.send('PATCH', path, { name: ' Grandma ' });
    expect((await api.call('GET', '/me', { token: key })).body.player).toEqual({ id: ann.id, name: 'Grandma' });
    expect((await owner.standings(club)).rows[0].player.name).toBe('Grandma');

    for (const _ of ['once', 'again']) expect((await owner.send('DELETE', path)).status).toBe(204);
    expect((await ann.me()).code).toBe('wrong-token');
    expect((await owner.standings(club)).rows).toHaveLength(1);
    expect((await api.get(`/challenges/jewels/${TODAY}/leaderboard`)).body.total).toBe(0);
    expect((await owner.send('POST', `${path}/keys`)).status).toBe(404);
    expect((await owner.send('DELETE', '/site/players/nobody')).status).toBe(404);

    const acts = api.logged.filter(({ act }) => act);
    expect(acts.map(({ act }) => act)).toEqual(['link', 'rename-player', 'remove-player', 'remove-player']);
    expect(acts[0]).toMatchObject({ ownerId: owner.id, playerId: ann.id });
    expect(JSON.stringify(api.logged)).not.toMatch(new RegExp(`${key}|${owner.key}|Grandma`));
  });

  test('give no key to an owner, and remove none', async () => {
    const [owner, other] = [await newOwner(), await newOwner()];
    for (const { id } of [owner, other]) {
      expect((await owner.send('POST', `/site/players/${id}/keys`)).body.code).toBe('is-a-site-owner');
      expect((await owner.send('DELETE', `/site/players/${id}`)).body.code).toBe('is-a-site-owner');
    }
    expect(await other.me()).toMatchObject({ siteOwner: true });
  });

  test('find a player as typed on an English keyboard, with their clubs and last day', async () => {
    const [owner, isil] = [await newOwner(), await newPlayer(api, 'Işıl Yıldız')];
    const { id, name } = await isil.found('Family');
    await isil.play(1);
    const find = async (query) => (await owner.send('GET', `/site/players?${query}`)).body;
    const row = { id: isil.id, name: isil.name, siteOwner: false, clubs: [{ id, name }], lastPlayed: TODAY };
    expect(await find('search=YILDIZ')).toEqual({ players: [row], cursor: null });
    expect((await find(`search=${owner.id}`)).players).toMatchObject([{ siteOwner: true, lastPlayed: null }]);
    expect((await find('cursor=wrong')).detail).toMatch(/^cursor: /);
  });

  test('list every player once, a page at a time', async () => {
    const owner = await newOwner();
    const made = await Promise.all(Array.from({ length: 60 }, () => addPlayer(api.context, {})));
    const first = (await owner.send('GET', '/site/players')).body;
    const second = (await owner.send('GET', `/site/players?cursor=${first.cursor}`)).body;
    expect([first.players.length, second.cursor]).toEqual([50, null]);
    expect([...first.players, ...second.players].map(({ id }) => id).sort()).toEqual(
      [owner.id, ...made.map(({ value }) => value.player.id)].sort(),
    );
  });

  test("count each of 30 days' tries", async () => {
    const owner = await newOwner();
    await owner.play(1);
    await (await newPlayer(api)).play(2);
    const { days, settings } = (await owner.send('GET', '/site')).body;
    expect(settings).toEqual({ access: 'open', timeZone: 'UTC', chatHosts: [] });
    expect([days.length, days[0], days[29]]).toEqual([
      30,
      { date: '2026-11-26', tries: { pg: 0, jewels: 0 } },
      { date: TODAY, tries: { pg: 0, jewels: 2 } },
    ]);
  });
});

describe("the owner's first invite", () => {
  async function take({ route }) {
    const [, club, invite] = route.split('/');
    const site = apiOn(api.database, { access: 'invite' });
    const { key: token } = (await site.post('/players', { name: 'Ann', club, invite })).body;
    return { token, ...(await site.call('GET', '/me', { token })).body };
  }

  test('is the same until it is taken, and only its first taker owns the site', async () => {
    const invite = await firstInvite(api.context, 'Family');
    expect(await firstInvite(api.context, 'Other')).toEqual({ ...invite, status: 'invite', clubName: 'Family' });
    const [first, second] = [await take(invite), await take(invite)];
    expect([first.siteOwner, second.siteOwner, first.access]).toEqual([true, false, 'invite']);
    expect(await firstInvite(api.context, 'Family')).toEqual({ status: 'has-owner' });

    // The club passes to the second member, but the site does not.
    const [club] = first.clubs;
    const { heirs } = (await api.call('GET', '/me', { token: first.token })).body;
    expect([heirs, second.heirs]).toEqual([{ [club.id]: second.player }, {}]);
    await api.call('DELETE', '/me', { token: first.token });
    await api.post(`/clubs/${club.id}/members`, { invite: club.invite }, second.token);
    expect(await firstInvite(api.context, 'Family')).toEqual({ status: 'no-owner' });
  });

  test('is made again for a private site whose last player has gone', async () => {
    const { token, heirs } = await take(await firstInvite(api.context, 'Family'));
    expect(Object.values(heirs)).toEqual([null]);
    await api.call('DELETE', '/me', { token });
    expect((await take(await firstInvite(api.context, 'Family'))).siteOwner).toBe(true);
  });
});

describe('the settings', () => {
  test('change only where given, and an empty list clears the chat hosts', async () => {
    const all = { access: 'invite', timeZone: 'Europe/Berlin', chatHosts: ['chat.example.org'] };
    await changeSettings(api.context, all);
    expect(await changeSettings(api.context, { access: undefined }, { ...all, timeZone: 'Asia/Tokyo' })).toEqual(all);
    await changeSettings(api.context, { chatHosts: [] });
    expect(await api.store.site.settings()).toEqual({ ...all, chatHosts: [] });
  });

  test("overrule a deployed function's variables within ten seconds, and add no call to a move", async () => {
    const { id, token } = await api.start({ kind: 'pg' });
    const variables = { TABLE_NAME: api.tableName, DYNAMODB_ENDPOINT: api.endpoint, ACCESS: 'open' };
    jest.replaceProperty(process, 'env', { ...process.env, ...variables });
    const { kinds, log, now } = api.context;
    const context = { ...contextFromEnvironment(kinds), log, now };
    const handler = createApi(context, kinds);
    const statusOf = async (...request) => (await handler(gatewayEvent(...request))).statusCode;

    const send = jest.spyOn(context.database.client, 'send');
    expect(await statusOf('POST', `/games/${id}/moves`, { token, body: { version: 0, moves: ['up'] } })).toBe(200);
    expect(send).toHaveBeenCalledTimes(2);

    expect(await statusOf('GET', `/games/${id}`)).toBe(200);
    await changeSettings(api.context, { access: 'invite' });
    jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 10_001);
    expect(await statusOf('GET', `/games/${id}`)).toBe(403);
    context.database.close();
  });
});

describe('/health', () => {
  const health = async () => {
    const { status, body } = await api.get('/health');
    return [status, ...body.problems];
  };

  test('gives a new site an hour, and then needs a run of the timer in which no job failed', async () => {
    await changeSettings(api.context, {});
    expect(await health()).toEqual([200]);
    api.clock.ms += HOUR_MS;
    await changeSettings(api.context, {});
    await runTimer({ ...api.context, draw: () => Promise.reject(new Error('No board')) });
    expect(await health()).toEqual([503, 'timer']);
    api.clock.ms += 60_000;
    await runTimer({ ...api.context, draw: quickDraw });
    expect(await health()).toEqual([200]);
  });

  test('reports a backup that failed, or that is over two days old', async () => {
    const ago = (hours) => new Date(api.clock.ms - hours * HOUR_MS).toISOString();
    await api.store.site.note({ timerRanAt: ago(0), backedUpAt: ago(47), backupFailed: true });
    expect(await health()).toEqual([503, 'backup']);
    await api.store.site.note({ backupFailed: false });
    expect(await health()).toEqual([200]);
    await api.store.site.note({ backedUpAt: ago(49) });
    expect(await health()).toEqual([503, 'backup']);
  });
});
