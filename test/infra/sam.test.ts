import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readOptions } from '../../scripts/sam/options';
import { prepareTable } from '../../scripts/sam/table';
import { startApi } from '../support/api';

const EVENTS = join(__dirname, '../../infra/sam/events');

describe('the sample events', () => {
  let api;
  beforeAll(async () => {
    api = await startApi();
    await prepareTable({
      host: '127.0.0.1',
      port: new URL(api.endpoint).port,
      tableName: api.tableName,
      ownDynamodb: true,
    });
  });
  afterAll(() => api.stop());

  const replies = {
    'create-game.json': [201, { game: { kind: 'pg', version: 0 } }],
    'get-best.json': [200, { optimal: true }],
    'get-kinds.json': [200, { kinds: expect.any(Array) }],
    'get-leaderboard.json': [200, { total: 0 }],
  };

  test.each(readdirSync(EVENTS))('%s succeeds on a table that was just prepared', async (file) => {
    const { statusCode, body } = await api.handler(JSON.parse(readFileSync(join(EVENTS, file), 'utf8')));
    expect([statusCode, JSON.parse(body)]).toMatchObject(replies[file]);
  });

  test('a token is read from a header that is capitalised, as sam local start-api sends it', async () => {
    const { id, token } = await api.start({ kind: 'pg' });
    const event = { rawPath: `/api/v1/games/${id}/hint`, requestContext: { http: { method: 'POST' } } };
    expect((await api.handler({ ...event, headers: { Authorization: `Bearer ${token}` } })).statusCode).toBe(200);
  });
});

test('by default it starts the API on the env file, with DynamoDB on loopback', () => {
  expect(readOptions([])).toMatchObject({
    forSam: ['start-api'],
    tableName: 'gridgames',
    host: '127.0.0.1',
    port: 8000,
    ownDynamodb: false,
  });
});

test('its own flags are taken out, and the rest go to sam', () => {
  expect(readOptions(['--port', '4000', '--dynamodb-host', 'a', '--own-dynamodb'])).toMatchObject({
    forSam: ['start-api', '--port', '4000'],
    host: 'a',
    ownDynamodb: true,
  });
  const forSam = ['invoke', 'PlayFunction', '-e', 'event.json'];
  expect(readOptions(['--dynamodb-host=a', ...forSam]).forSam).toEqual(forSam);
});

test.each([
  [['--dynamodb-host'], '--dynamodb-host needs a value'],
  [['--dynamodb-host='], '--dynamodb-host needs a value'],
  [['--env-vars', join(EVENTS, 'get-kinds.json')], 'needs "Parameters" with TABLE_NAME'],
])('%j is refused', (args, message) => {
  expect(() => readOptions(args)).toThrow(message);
});
