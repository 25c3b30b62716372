/** `npm run deploy`, with stand-ins for the account and the CDK. The site that it checks is `serve`, on a table of the test's. */
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { delimiter, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { close, listen } from '../../cli/server/listen';
import { OWNERS_KEY } from '../../lambdas/store/keys';
import { Client } from '../../shared/api/client';
import { startDatabase } from '../support/database';
import { folderWith, gridgames, startProgram } from '../support/run';
import { startServe } from '../support/serve';
import { ACCOUNT, startAccount } from './account';
import { ROOT, tool } from './tools';

const SCRIPT = ['--import', require.resolve('tsx'), join(ROOT, 'scripts/deploy/main.ts')];
const ANSWERS = ['--email', 'a@example.org', '--time-zone', 'Europe/London', '--club', 'Müllers', '--access', 'invite'];
const CONTEXT = { alertEmail: 'a@example.org', timeZone: 'Europe/London', firstClub: 'Müllers', access: 'invite' };
const REFUSED = 'Your account must be verified before you can add new CloudFront resources';
const DEPLOY = 'deploy Gridgames --require-approval never --no-ci --no-notices';
const INVITE = /#\/join\/(\w+)\/(\w+)/;

jest.setTimeout(180_000);

const stops = [];
afterEach(async () => {
  for (const stop of stops.splice(0).reverse()) await stop();
});
function started(running) {
  stops.push(running.stop);
  return running;
}

/** An owner's clone and empty account. */
async function startOwner(outputs = {}, variables = {}) {
  const account = started(await startAccount(outputs));
  const cwd = folderWith();
  const file = join(cwd, 'cdk.context.json');
  const env = {
    PATH: account.bin + delimiter + process.env.PATH,
    AWS_ENDPOINT_URL: account.endpoint,
    INIT_CWD: cwd,
    ...variables,
  };
  const start = (args, more = {}) =>
    startProgram(process.execPath, [...SCRIPT, ...args], { cwd, env: { ...env, ...more } });

  /** Runs the command in a terminal, and types each answer once its question has appeared. */
  async function converse(...dialogue) {
    const inTerminal = `
import os, pty, sys
sys.exit(os.waitstatus_to_exitcode(pty.spawn(['sh', '-c', 'stty cols 200 rows 50; exec "$@"', 'sh', *sys.argv[1:]])))`;
    const { child, ended } = startProgram(tool('python'), ['-c', inTerminal, process.execPath, ...SCRIPT], {
      cwd,
      env,
    });
    let shown = '';
    child.stdout.on('data', (text) => {
      shown += text;
      if (dialogue.length > 0 && shown.includes(dialogue[0][0])) child.stdin.write(dialogue.shift()[1]);
    });
    const { status, stdout } = await ended;
    return { status, unasked: dialogue, shown: stripVTControlCharacters(stdout) };
  }

  const context = () => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined);
  return { account, cwd, file, context, start, converse, deploy: (...args) => start(args).ended };
}

/** An owner whose deploy leads to a site. `site.intercept` may answer a request in its place. */
async function startOwnerWithSite(access = 'invite') {
  const { database, endpoint, tableName } = started(await startDatabase('gridgames'));
  const serve = started(await startServe({ args: ['--dynamodb-endpoint', endpoint, '--access', access] }));
  // A private `serve` makes a first invite of its own, which the stack does not.
  await database.delete(OWNERS_KEY);
  const site = { intercept: () => false };
  const cdn = createServer((request, response) => {
    if (site.intercept(request, response)) return;
    const { method, headers } = request;
    const onward = forward(serve.url + request.url, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward);
  });
  const url = await listen(cdn);
  started({ stop: () => close(cdn) });
  const outputs = { SiteUrl: url, TableName: tableName, Settings: 'stored' };
  const admin = async (...args) => (await gridgames(['admin', ...args, '--dynamodb-endpoint', endpoint])).stdout;
  const owner = await startOwner(outputs, { AWS_ENDPOINT_URL_DYNAMODB: endpoint });
  // The table is the test's, so its name does not start with the stack's.
  writeFileSync(owner.file, JSON.stringify({ existingTable: tableName }));
  return { ...owner, context: () => ({ ...owner.context(), existingTable: undefined }), url, site, admin };
}

test('a first deploy asks, goes on without CloudFront, and prints an invite until someone owns the site', async () => {
  const { account, context, converse, deploy, url, admin } = await startOwnerWithSite();
  const stopped = await converse(
    ['Make one?', '\r'],
    ['mail address', 'nobody\r'],
    ['one email', '@example.org\r'],
    ['time zone', '\x03'],
  );
  expect(stopped).toMatchObject({
    status: 130,
    unasked: [],
    shown: expect.stringContaining(`${ACCOUNT}, Region us-east-1`),
  });
  expect([context(), account.commands]).toEqual([{ alertEmail: 'nobody@example.org' }, []]);

  account.failures = [REFUSED];
  const first = await converse(
    ['Make one?', '\r'],
    ['time zone', ' Europe/London\r'],
    ['first club', 'Müllers\r'],
    ['site private', '\r'],
    ['without CloudFront?', '\r'],
  );
  expect(first).toMatchObject({
    status: 0,
    unasked: [],
    shown: expect.stringMatching(/All \d+ checks passed.*#\/join\/.*█/s),
  });
  expect(context()).toEqual({ ...CONTEXT, alertEmail: 'nobody@example.org', cdn: false });
  expect(account.commands).toEqual([`bootstrap aws://${ACCOUNT}/us-east-1 --no-ci --no-notices`, DEPLOY, DEPLOY]);
  expect(
    (await admin('players')) + (await admin('puzzles')) + (await admin('challenges')) + (await admin('clubs')),
  ).not.toMatch(/smoke/);

  const [link, club, invite] = INVITE.exec(first.shown);
  expect(await deploy()).toMatchObject({ status: 0, stdout: expect.stringContaining(`${url}/${link}`) });
  const { key } = await new Client(url).createPlayer({ name: 'smoke test', club, invite });
  const upgrade = await deploy();
  expect(upgrade.status).toBe(0);
  expect(upgrade.stdout).not.toMatch(/#\/join|admin owner/);
  expect(account.commands.slice(3)).toEqual([DEPLOY, DEPLOY]);
  expect((await new Client(url, { key }).call('getMe', {})).clubs).toMatchObject([{ name: 'Müllers' }]);
  expect((await fetch(`${url}/api/v1/site`, { headers: { authorization: `Bearer ${key}` } })).status).toBe(200);
});

test('checks that fail or are killed leave no player to stand in the way of the first invite', async () => {
  const { context, start, deploy, site, admin } = await startOwnerWithSite();
  const killed = start(ANSWERS);
  site.intercept = ({ url }) => url.endsWith('/review') && killed.child.kill('SIGKILL');
  await killed.ended;
  expect(await admin('players')).toContain('smoke test');

  site.intercept = ({ method, url }, response) =>
    method === 'DELETE' && url.endsWith('/me') && response.writeHead(403).end();
  const failed = await deploy();
  expect(failed).toMatchObject({ status: 1, stderr: expect.stringMatching(/1 of \d+ checks failed/) });
  expect(failed.stdout).not.toMatch(INVITE);
  expect(await admin('players')).not.toContain('smoke test');

  site.intercept = () => false;
  expect(await deploy()).toMatchObject({ status: 0, stdout: expect.stringMatching(INVITE) });
  expect(context()).toEqual(CONTEXT);
});

test('--restore fills the table once, before the checks, and a site with players but no owner is told of admin owner', async () => {
  const { account, cwd, deploy, url, admin } = await startOwnerWithSite('open');
  const home = started(await startServe());
  const { key } = await new Client(home.url).createPlayer({ name: 'Ann' });
  await new Client(home.url, { key }).call('createClub', { body: { name: 'Home' } });
  await gridgames(['admin', 'backup', join(cwd, 'home.gz'), '--data', home.data]);

  expect(await deploy('--restore', 'other.gz')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('other.gz'),
  });
  expect(account.commands).toEqual([]);
  const args = ['--email', 'a@example.org', '--restore', 'home.gz'];
  const first = await deploy(...args);
  expect(first).toMatchObject({ status: 0, stdout: expect.stringMatching(/Restored.*checks passed.*admin owner/s) });
  expect(first.stdout).not.toMatch(INVITE);
  await new Client(url, { key }).call('renameMe', { body: { name: 'Anna' } });
  expect((await deploy(...args)).status).toBe(0);
  expect(await admin('players')).toContain('Anna');

  await gridgames(['admin', 'backup', join(cwd, 'later.gz'), '--data', home.data]);
  renameSync(join(cwd, 'later.gz'), join(cwd, 'home.gz'));
  expect(await deploy(...args)).toMatchObject({ status: 1, stderr: expect.stringContaining('holds other data') });
});

test.each([
  ['no credentials', { AWS_ACCESS_KEY_ID: undefined, AWS_SECRET_ACCESS_KEY: undefined }, ANSWERS, 'aws configure'],
  ['expired credentials', { isExpired: true }, ANSWERS, 'is expired'],
  ['no Region', { AWS_REGION: undefined }, ANSWERS, '--region'],
  ['a wrong answer', {}, [...ANSWERS, '--time-zone', 'Londn'], 'timeZone must be'],
  ['no answers and no terminal', {}, [], 'give --email, --time-zone, --club, --access'],
  ['flags that npm took for its own', {}, ['backup.gz'], 'after two dashes'],
])('with %s, nothing is made', async (_, { isExpired, ...env }, args, advice) => {
  const { account, context, start } = await startOwner();
  account.isExpired = isExpired;
  const { status, stderr } = await start(args, env).ended;
  expect(stderr).toContain(advice);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect([status > 0, account.commands, context() ?? {}]).toEqual([true, [], {}]);
});

test("each failure in the manual's table gets a cause of its own", async () => {
  const table = readFileSync(join(ROOT, 'docs/deploy.md'), 'utf8').split('## When a deploy fails')[1].split('\n## ')[0];
  const messages = [...table.matchAll(/^\| (`.*?`) \|/gm)].flatMap(([, cell]) => cell.match(/(?<=^`|, `)[^`]+/g));
  const { account, deploy } = await startOwner();
  account.failures = [...messages, 'something else'].map(
    (message) => `Resource handler returned message: "${message}"`,
  );
  const causes = [];
  while (account.failures.length > 0) {
    const { status, stderr } = await deploy(...ANSWERS);
    expect(status).toBe(1);
    causes.push(stderr.trim().split('\n').at(-1));
  }
  expect(new Set(causes).size).toBe(9);
  expect([causes[0], causes.at(-1)]).toEqual([
    expect.stringContaining('--no-cdn'),
    expect.stringContaining('says why above'),
  ]);
  expect(account.commands.filter((command) => command.startsWith('bootstrap'))).toHaveLength(1);
});

test('it waits for a deploy that was cut off, in the profile and Region that it was given', async () => {
  const { account, cwd, start } = await startOwner();
  const credentials = join(cwd, 'credentials');
  writeFileSync(credentials, '[games]\naws_access_key_id=test\naws_secret_access_key=test\n');
  account.stacks.Gridgames = { statuses: ['ROLLBACK_IN_PROGRESS', 'ROLLBACK_COMPLETE'], outputs: {} };
  account.failures = ['something else'];
  const args = [...ANSWERS, '--profile', 'games', '--region', 'eu-west-2'];
  expect((await start(args, { AWS_SHARED_CREDENTIALS_FILE: credentials }).ended).stdout).toContain('Waiting for AWS');
  expect(account.stacks.Gridgames.statuses).toEqual(['ROLLBACK_COMPLETE']);
  expect(account.commands[0]).toContain(`bootstrap aws://${ACCOUNT}/eu-west-2 --profile games`);
});

test("a clone without the site's context changes neither its address nor what it stores", async () => {
  const { account, context, file, deploy } = await startOwner();
  const outputs = { SiteUrl: 'https://a.execute-api.invalid', TableName: 'Gridgames-Table-1', Settings: 'stored' };
  account.stacks.Gridgames = { statuses: ['UPDATE_COMPLETE'], outputs };
  expect((await deploy('--email', 'a@example.org')).stderr).toContain('Copy that file');
  expect([account.commands, context()]).toEqual([[], undefined]);
  writeFileSync(file, '{"alertEmail":"a@example.org"}');
  expect([(await deploy()).stderr, account.commands]).toEqual([expect.stringContaining('with cdn, which'), []]);

  account.failures = ['something else'];
  await deploy('--email', 'a@example.org', '--no-cdn');
  expect([account.commands.at(-1), context()]).toEqual([DEPLOY, { alertEmail: 'a@example.org', cdn: false }]);
});
