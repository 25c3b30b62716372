import { execFile } from 'node:child_process';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { close, listen } from '../../cli/server/listen';
import { SMOKE_SEED } from '../../cli/smoke/game';
import { Client } from '../../shared/api/client';
import { KINDS } from '../../shared/kinds/list';
import { BIN, startServe } from '../support/serve';

let serve;
beforeAll(async () => {
  serve = await startServe();
});
afterAll(() => serve.stop());

const smoke = (...args) =>
  new Promise((resolve) => {
    execFile(process.execPath, [BIN, 'smoke', ...args], (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    );
  });

/** Smokes `serve` through a CDN that is set up wrongly: `before` changes a request and `after` its reply. */
async function smokeThrough({ before = (_) => {}, after = (_) => {} }) {
  const cdn = createServer(async (request, response) => {
    const { authorization } = request.headers;
    const sent = { url: request.url, headers: authorization ? { authorization } : {} };
    before(sent);
    const { method } = request;
    const body = ['POST', 'PATCH'].includes(method) ? await buffer(request) : undefined;
    const origin = await fetch(serve.url + sent.url, {
      method,
      headers: { ...sent.headers, 'accept-encoding': 'identity' },
      body,
      redirect: 'manual',
    });
    const reply = { status: origin.status, headers: Object.fromEntries(origin.headers) };
    after(reply);
    response.writeHead(reply.status, reply.headers).end(Buffer.from(await origin.arrayBuffer()));
  });
  try {
    return await smoke(await listen(cdn));
  } finally {
    await close(cdn);
  }
}

test('serve passes, and only the puzzles of the smoke test get an entry', async () => {
  const { code, stdout, stderr } = await smoke(`${serve.url}/#/daily`);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(/^ok {4}the page loads.*\nAll \d+ checks passed/s);

  const client = new Client(serve.url);
  const totalOf = async (spec) => (await client.getLeaderboard((await client.createPuzzle(spec)).puzzle.id)).total;
  for (const { name: kind } of KINDS) {
    expect(stdout).toContain(`ok    ${kind}: the solver`);
    const specs = [{ kind }, { kind, daily: true }, { kind, seed: SMOKE_SEED }];
    expect(await Promise.all(specs.map(totalOf))).toEqual([0, 0, 1]);
  }
  const { date, challenges } = await client.call('getChallenges', {});
  for (const { kind } of challenges) {
    expect(stdout).toContain(`ok    ${kind}: a try`);
    const leaderboard = await client.call('getChallengeLeaderboard', { kind, date });
    expect(leaderboard).toMatchObject({ total: 0, entries: [], histogram: [] });
  }
});

test('its players are deleted also where a check of theirs fails', async () => {
  const before = (sent) => Object.assign(sent, { url: sent.url.replace(/review$|standings$/, 'lost') });
  const { stdout } = await smokeThrough({ before });
  expect(stdout).toMatch(/FAIL {2}a club .*FAIL {2}pg: a try .*ok {4}the players .* are deleted/s);
  const client = new Client(serve.url);
  const { date } = await client.call('getChallenges', {});
  expect((await client.call('getChallengeLeaderboard', { kind: 'pg', date })).total).toBe(0);
});

test("it passes a second time, and the API's URL leaves the page out", async () => {
  const { code, stdout } = await smoke(`${serve.url}/api/v1/`);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^ok {4}the API answers/);
});

test.each([
  [
    'drops Authorization',
    { before: (sent) => delete sent.headers.authorization },
    /FAIL {2}pg: a game .*missing-token/,
  ],
  [
    'drops the query',
    { before: (sent) => Object.assign(sent, { url: sent.url.split('?')[0] }) },
    /FAIL {2}pg: a finished game .*the entry around the game/,
  ],
  [
    'drops a security header',
    { after: (reply) => delete reply.headers['content-security-policy'] },
    /FAIL {2}the page loads.*content-security-policy is null/,
  ],
  [
    'turns errors into pages',
    { after: (reply) => reply.status === 404 && Object.assign(reply.headers, { 'content-type': 'text/html' }) },
    /FAIL {2}an unknown route .*"text\/html"/,
  ],
  [
    'leaves wrong paths to the bucket',
    { after: (reply) => reply.status === 302 && Object.assign(reply, { status: 404 }) },
    /FAIL {2}a wrong path .*404/,
  ],
  ['is braked', { after: (reply) => Object.assign(reply, { status: 429 }) }, /answered 429\n.*the brake is on/],
])('a deployment that %s fails, with the cause', async (_, fault, cause) => {
  const { code, stdout, stderr } = await smokeThrough(fault);
  expect(stdout).toMatch(cause);
  expect(stderr).toMatch(/^gridgames: \d+ of \d+ checks? failed/);
  expect(code).toBe(1);
});

test('where nothing listens it says so, once', async () => {
  const server = createServer();
  const url = await listen(server);
  await close(server);
  const { code, stdout } = await smoke(url);
  expect(stdout).toMatch(/^FAIL .*Cannot reach .*ECONNREFUSED.*\n$/);
  expect(code).toBe(1);
});

test.each([
  [[], 'Give the URL'],
  [['localhost:3000'], 'starts with http'],
  [['a', 'b'], "Unexpected argument 'b'"],
])('%j is wrong usage', async (args, message) => {
  expect(await smoke(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test('a server that hangs up at once fails, and not in silence', async () => {
  const server = createServer().on('connection', (socket) => socket.destroy());
  const result = await smoke(await listen(server)).finally(() => close(server));
  expect(result).toMatchObject({ code: 1, stdout: expect.stringMatching(/^FAIL .*Cannot reach/) });
});
