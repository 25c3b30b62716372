/** The custom resource's function, called as CloudFormation calls it. */
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { close, listen } from '../../cli/server/listen';
import { Site } from '../../lambdas/store/site';
import { startDatabase } from '../support/database';

const PRIVATE = { access: 'invite', timeZone: 'Asia/Tokyo', chatHosts: ['chat.example.org'] };
const IDS = { StackId: 'stack', RequestId: 'request', LogicalResourceId: 'StoredSettings' };

let reply;
const cloudFormation = createServer(async (request, response) => {
  reply = { method: request.method, type: request.headers['content-type'], ...(await json(request)) };
  response.end();
});
let ResponseURL;
let table;
let site;
let handler;
beforeAll(async () => {
  ResponseURL = await listen(cloudFormation);
  table = await startDatabase();
  site = new Site(table.database);
  Object.assign(process.env, { TABLE_NAME: table.tableName, DYNAMODB_ENDPOINT: table.endpoint });
  ({ handler } = require('../../lambdas/handlers/settings'));
});
afterAll(() => Promise.all([close(cloudFormation), table.stop()]));

const deployOf = (day, given) => ({ Given: JSON.stringify(given), At: `2027-01-0${day}T12:00:00.000Z` });
const send = (RequestType, ResourceProperties, OldResourceProperties?) =>
  handler({ ...IDS, ResponseURL, RequestType, ResourceProperties, OldResourceProperties });

test('the first deploy stores what it is given over the defaults, and says what is stored', async () => {
  await send('Create', deployOf(1, { access: 'invite' }));
  expect(await site.settings()).toEqual({ access: 'invite', timeZone: 'UTC', chatHosts: [] });
  const Data = { Summary: 'access invite, time zone UTC, chat hosts none' };
  expect(reply).toEqual({ ...IDS, method: 'PUT', PhysicalResourceId: 'settings', Status: 'SUCCESS', Data });
});

test.each([
  ['a deploy without its context', ['Update', deployOf(2, {}), deployOf(1, PRIVATE)], {}],
  ['a new stack on the table', ['Create', deployOf(1, {})], {}],
  ['a key', ['Update', deployOf(2, { timeZone: 'UTC' }), deployOf(1, {})], { timeZone: 'UTC' }],
  ['an empty list', ['Update', deployOf(2, { chatHosts: [] }), deployOf(1, {})], { chatHosts: [] }],
  ['a rollback', ['Update', deployOf(1, { access: 'open' }), deployOf(2, {})], {}],
  ['a destroy', ['Delete', deployOf(1, { access: 'open' })], {}],
])('%s changes only what it should', async (_, event, changed) => {
  await site.putSettings(PRIVATE);
  await send(...event);
  expect([reply.Status, await site.settings()]).toEqual(['SUCCESS', { ...PRIVATE, ...changed }]);
});

test('a failure is reported, so that CloudFormation does not wait', async () => {
  await send('Create', { Given: '{' });
  expect(reply).toMatchObject({
    Status: 'FAILED',
    Reason: expect.stringContaining("Cannot store the site's settings"),
  });
});
