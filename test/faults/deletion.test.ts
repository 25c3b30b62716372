/** Deleting a player who owns clubs and has months of results, when the deletion keeps being cut off. */
import { ScanCommand } from '@aws-sdk/lib-dynamodb';
import { completeDeletions } from '../../lambdas/features/profile/deletion';
import { addDays, DAY_MS } from '../../shared/engine/days';
import { seededRandom } from '../../shared/engine/random';
import { startApi } from '../support/api';
import { newPlayer, quickDraw, TODAY } from '../support/players';

let api;
let ann;
let bo;
let clubs;
let dates;
beforeEach(async () => {
  api = await startApi({ draw: quickDraw });
  [ann, bo] = [await newPlayer(api, 'Annabel'), await newPlayer(api, 'Bo')];
  clubs = await Promise.all([1, 2, 3, 4, 5].map((n) => ann.found(`Club ${n}`)));
  for (const club of clubs) await bo.join(club);
  dates = Array.from({ length: 20 }, (_, n) => addDays(TODAY, 3 * (n + 1)));
  for (const date of dates) {
    api.clock.ms += 3 * DAY_MS;
    await ann.play(1, date);
  }
  await ann.start(dates.at(-1), 'pg');
}, 120_000);
afterEach(() => api.stop());

/** Fails the calls that `isLost` picks, beyond the SDK's retries. Every other one of them has reached the table. */
function loseCalls(isLost) {
  const { client } = api.database;
  const send = client.send.bind(client);
  let lost = 0;
  return jest.spyOn(client, 'send').mockImplementation(async (command) => {
    if (!isLost()) return send(command);
    if (lost++ % 2) await send(command).catch(() => undefined);
    throw { name: 'TimeoutError', $metadata: {} };
  });
}

const runJob = () => completeDeletions(api.context, () => true);

async function expectGone() {
  expect((await bo.me()).clubs.map(({ ownerId }) => ownerId)).toEqual(clubs.map(() => bo.id));
  for (const date of dates)
    expect((await api.get(`/challenges/jewels/${date}/leaderboard`)).body).toMatchObject({ total: 0, entries: [] });
  const { Items } = await api.database.client.send(new ScanCommand({ TableName: api.tableName }));
  expect(Items.filter(({ pk }) => pk === `player#${ann.id}`)).toMatchObject([{ expiresAt: expect.any(Number) }]);
  expect(Items.filter(({ rankPk, pk }) => rankPk || pk === 'deletions')).toEqual([]);
  expect(JSON.stringify(Items)).not.toContain('Annabel');
}

test('with 15% of database calls lost, each request goes on where the last one stopped', async () => {
  const chance = seededRandom('deletion');
  const losing = loseCalls(() => chance(100) < 15);
  let requests = 1;
  while (requests < 200 && (await ann.send('DELETE', '/me')).status === 503) requests++;
  losing.mockRestore();
  expect(requests).toBeLessThan(200);
  await expectGone();
}, 120_000);

test('the timer completes a deletion that was never sent again, also with 15% of its calls lost', async () => {
  let calls = 0;
  const chance = seededRandom('timer');
  let isLost = () => ++calls > 2;
  const losing = loseCalls(() => isLost());
  expect((await ann.send('DELETE', '/me')).status).toBe(503);
  isLost = () => chance(100) < 15;
  const fails = () =>
    runJob().then(
      () => false,
      () => true,
    );
  for (let runs = 0; runs < 200 && (await fails()); ) runs++;
  losing.mockRestore();
  await expectGone();
}, 120_000);

test('the timer finds a deletion that an earlier release left after its first write, and scans only once', async () => {
  await api.store.players.markRemoved(ann.id);
  await runJob();
  await expectGone();
  const scan = jest.spyOn(api.database, 'scanPage');
  await runJob();
  expect(scan).not.toHaveBeenCalled();
});
