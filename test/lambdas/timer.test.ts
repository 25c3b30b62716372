import { ScanCommand } from '@aws-sdk/lib-dynamodb';
import { SOLVING } from '../../lambdas/features/solving/solver';
import { expirySweeper } from '../../lambdas/store/expiry';
import { runTimer } from '../../lambdas/timer/timer';
import { dateIn } from '../../shared/engine/days';
import { apiOn, ladder, startApi } from '../support/api';
import { newPlayer, quickDraw, TODAY } from '../support/players';

let api;
let drawn;
beforeEach(async () => {
  drawn = [];
  api = await startApi({ draw });
});
afterEach(() => api.stop());

function draw(kind, date) {
  drawn.push(`${kind.name} ${date}`);
  return quickDraw(kind, date);
}

const TOMORROW = '2026-12-26';
const at = (time) => Object.assign(api.clock, { ms: Date.parse(`${time}Z`) });
/** Another process, on the same table and clock. */
const another = (given = {}) => apiOn(api.database, { draw, now: api.context.now, ...given });
const tick = ({ context } = api, jobs?) => runTimer({ ...SOLVING, ...context }, jobs);
const allItems = async () => (await api.database.client.send(new ScanCommand({ TableName: api.tableName }))).Items;

describe('drawing', () => {
  test("the timer draws each board once, however often it runs, and a day's first visitor draws none", async () => {
    await Promise.all([tick(), tick(another())]);
    expect(await tick(another())).toEqual([]);
    expect(drawn.toSorted()).toEqual([`jewels ${TODAY}`, `jewels ${TOMORROW}`, `pg ${TODAY}`, `pg ${TOMORROW}`]);
    at('2026-12-26T00:00');
    expect((await another().get('/challenges')).body).toMatchObject({ date: TOMORROW, challenges: [{}, {}] });
    expect(drawn).toHaveLength(4);
  });

  test("tomorrow's board shows nowhere: it is not sealed, and it has no puzzle", async () => {
    await tick();
    const ann = await newPlayer(api);
    expect((await api.get(`/challenges?date=${TOMORROW}`)).status).toBe(400);
    expect((await ann.send('POST', `/challenges/pg/${TOMORROW}/try`)).status).toBe(400);
    const { board } = (await api.store.draws.get('jewels', TOMORROW)).drawn;
    expect((await allItems()).filter(({ sk }) => sk === 'puzzle')).toHaveLength(2);
    expect((await api.post('/games', { kind: 'jewels', board })).status).toBe(201);
  });

  test('while one function draws a board, another draws the next, and the rest are told to come back', async () => {
    let first;
    const release = await new Promise((started) => {
      const held = (...args) => new Promise((resolve) => started(() => resolve(draw(...args))));
      first = another({ draw: held }).get('/challenges');
    });
    for (const _ of [1, 2, 3])
      expect(await another().get('/challenges')).toMatchObject({ status: 503, headers: { 'retry-after': '1' } });
    expect(drawn).toEqual([`jewels ${TODAY}`]);
    release();
    expect((await first).body).toEqual((await another().get('/challenges')).body);
    expect(drawn).toHaveLength(2);
  });

  test('a claim lapses if its function dies', async () => {
    await new Promise((started) => another({ draw: () => new Promise(started) }).get('/challenges'));
    expect((await api.get('/challenges')).status).toBe(503);
    api.clock.ms += 15_000;
    expect((await api.get('/challenges')).body.challenges).toHaveLength(2);
  });

  test("one kind's failed draw leaves the other open, and is tried again later", async () => {
    const failing = another({
      draw: (kind, date) => (kind.name === 'pg' ? Promise.reject(new Error('No board')) : draw(kind, date)),
    });
    const half = { challenges: [{ kind: 'jewels' }], failed: ['pg'] };
    expect(await failing.get('/challenges')).toMatchObject({ status: 200, body: half });
    const ann = await newPlayer(failing);
    expect((await ann.play(5)).result.points).toBe(100);
    expect((await ann.send('POST', `/challenges/pg/${TODAY}/try`)).status).toBe(500);
    expect(failing.logged.filter(({ message }) => message === 'draw failed')).toHaveLength(1);

    expect(await tick(failing)).toEqual(['draw challenges']);
    expect(drawn).toContain(`jewels ${TOMORROW}`);
    api.clock.ms += 15_000;
    const { challenges, failed } = (await api.get('/challenges')).body;
    expect([challenges.length, failed]).toEqual([2, undefined]);
  });
});

test('a job that fails is logged, and the next one still runs, with a time limit of its own', async () => {
  const hadTime = [];
  const note = async (_, hasTime) => hadTime.push(hasTime());
  const jobs = [
    { name: 'broken', seconds: 60, run: () => Promise.reject(new Error('Broken')) },
    { name: 'hurried', seconds: 0, run: note },
    { name: 'last', seconds: 60, run: note },
  ];
  expect(await tick(api, jobs)).toEqual(['broken']);
  expect(hadTime).toEqual([false, true]);
  expect(api.logged).toMatchObject([{ level: 'error', job: 'broken' }]);
});

test('the sweep deletes what has expired and nothing else, and goes on where it stopped', async () => {
  await api.enter(ladder(), 'Ann', 1);
  await (await newPlayer(api)).play(1);
  const lasting = (await allItems()).filter(({ expiresAt }) => !expiresAt);
  await Promise.all(
    Array.from({ length: 600 }, (_, n) => api.database.put({ pk: `old#${n}`, sk: 'old', expiresAt: 1 }, {})),
  );
  await newPlayer(api, 'Idle');
  at('2027-02-01T12:00');
  const fresh = await newPlayer(api, 'Fresh');

  const sweep = expirySweeper(api.database, api.context.now);
  const onePage = () => jest.fn().mockReturnValueOnce(true);
  await sweep(onePage());
  expect((await allItems()).length).toBeGreaterThan(lasting.length + 1);
  await sweep(onePage());
  expect((await allItems()).filter(({ id }) => id !== fresh.id)).toEqual(lasting);
  expect((await fresh.me()).player.name).toBe('Fresh');
});

describe('clocks', () => {
  const ZONES = ['UTC', 'America/Los_Angeles', 'Pacific/Kiritimati', 'Pacific/Pago_Pago'];
  const CHANGES = ZONES.flatMap((from) => ZONES.filter((to) => to !== from).map((to) => [from, to]));

  test.each(CHANGES)(
    'after a change from %s to %s a challenge is always open, and a try stays in /me',
    async (from, to) => {
      const before = another({ timeZone: from });
      at('2026-12-25T02:00');
      await tick(before);
      at('2026-12-26T02:00');
      await tick(before);
      const { date, challenges } = (await before.get('/challenges')).body;
      const { key, start } = await newPlayer(before);
      await start(date);

      const running = another({ timeZone: to });
      let latest = date;
      for (let hours = 0; hours < 54; hours += 1.5, api.clock.ms += 1.5 * 3_600_000) {
        const day = (await running.get('/challenges')).body;
        expect(day.challenges).toMatchObject([{ closed: false }, { closed: false }]);
        expect(day.today >= latest).toBe(true);
        latest = day.today;
        // A process that has only just started agrees with one that has been running.
        const started = another({ timeZone: to, database: api.database.meteredBy({ record() {} }) });
        expect((await started.get('/challenges')).body.today).toBe(latest);
        const { unfinished } = (await running.call('GET', '/me', { token: key })).body;
        expect(unfinished.length).toBe(api.clock.ms < Date.parse(challenges[0].closesAt) ? 1 : 0);
      }
      expect(latest).toBe(dateIn(to, api.clock.ms - 1.5 * 3_600_000));
    },
  );

  test('a clock that was three days ahead costs neither the streak nor the open challenge', async () => {
    const ann = await newPlayer(api);
    await ann.play(1);
    at('2026-12-28T12:00');
    await tick();
    await ann.play(1, '2026-12-28');
    at('2026-12-25T13:00');
    expect((await api.get('/challenges')).body.today).toBe(TODAY);
    expect((await ann.me()).streak).toBe(1);
    at('2026-12-26T12:00');
    await ann.play(1, TOMORROW);
    expect((await ann.me()).streak).toBe(2);
  });
});
