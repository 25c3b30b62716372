/** What `cdk deploy` would send to AWS, made by the CDK's own command and then run as nearly as can be done offline. */

import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { CreateTableCommand } from '@aws-sdk/client-dynamodb';
import { Database } from '../../lambdas/store/database';
import { Draws } from '../../lambdas/store/draws';
import { Puzzles } from '../../lambdas/store/puzzles';
import { Site } from '../../lambdas/store/site';
import { startEmbeddedServer } from '../../scripts/dynamodb-server';
import { Client } from '../../shared/api/client';
import { addDays, utcDateOf } from '../../shared/engine/days';
import { startAws } from '../infra/aws';
import { EVERY_SETTING, readTemplate } from '../infra/template';
import { runAtEdge, WRONG_PATHS } from '../infra/wrong-paths';
import { BIN } from '../support/serve';
import { startGateway } from './gateway';
import { startLambda } from './lambda';
import { watchTable } from './table-watch';
import { ROOT, run, tool } from './tools';

const folder = mkdtempSync(join(tmpdir(), 'gridgames-deploy-'));
const stops = [];
const started = (running) => {
  stops.unshift(running.stop);
  return running;
};

let aws;
beforeAll(async () => {
  aws = started(await startAws());
});
afterAll(async () => {
  for (const stop of stops) await stop();
  rmSync(folder, { recursive: true });
});

/** With no credentials to find, the command does not ask AWS whose they are. */
function synth(name, settings) {
  const { AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, ...env } = process.env;
  const none = join(folder, 'none');
  const context = Object.entries(settings).flatMap(([key, value]) => ['-c', `${key}=${value}`]);
  const args = ['synth', '--quiet', '--no-notices', '--no-lookups', '--output', join(folder, name), ...context];
  return run(join(ROOT, 'node_modules/.bin/cdk'), args, {
    ...env,
    AWS_ENDPOINT_URL: aws.endpoint,
    AWS_CONFIG_FILE: none,
    AWS_SHARED_CREDENTIALS_FILE: none,
    CDK_HOME: join(folder, 'home'),
  });
}

const templatePath = (name, stack = 'Gridgames') => join(folder, name, `${stack}.template.json`);

beforeAll(async () => {
  const variants = { cdn: {}, noCdn: { cdn: false }, custom: EVERY_SETTING };
  for (const [name, settings] of Object.entries(variants)) {
    const { code, stderr } = await synth(name, settings);
    if (code !== 0) throw new Error(stderr);
  }
}, 600_000);

test('a wrong setting stops the command with one sentence and no stack', async () => {
  const { code, stderr } = await synth('wrong', { solverMemory: 'lots' });
  expect(stderr).toContain('gridgames: solverMemory must be a whole number from 256 to 10240, not "lots"');
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(code).toBe(1);
});

// The Regions that new accounts start in. Stockholm has no budgets, which the settings refuse.
test.each([
  ['cdn', 'Gridgames', ['us-east-1', 'us-east-2', 'eu-north-1', 'ap-southeast-2']],
  ['noCdn', 'Gridgames', ['us-east-1', 'us-east-2', 'eu-north-1', 'ap-southeast-2']],
  ['custom', 'Second', ['us-east-1', 'us-east-2', 'eu-west-1', 'ap-southeast-2']],
])(
  'cfn-lint finds nothing in the %s variant',
  async (name, stack, regions) => {
    const { code, stdout, stderr } = await run(tool('python'), [
      // The launcher that conda-forge ships is broken.
      ...['-c', 'from cfnlint.runner import main; main()'],
      ...['--regions', ...regions],
      // W3005 is a DependsOn that a reference already implies. The CDK writes those.
      ...['--ignore-checks', 'W3005'],
      ...['--template', templatePath(name, stack)],
    ]);
    expect({ code, output: stdout + stderr }).toEqual({ code: 0, output: '' });
  },
  300_000,
);

describe('the bundles, on Node 24', () => {
  const assembly = join(folder, 'noCdn');
  const running = new Map();
  const watches = new Map();
  let template;
  let gateway;
  let database;

  const named = (part) => template.functions.find(({ id }) => id.includes(part));
  const invoke = (lambda, event) => running.get(lambda.id).invoke(event);

  async function createTable() {
    const { KeySchema, AttributeDefinitions, BillingMode, GlobalSecondaryIndexes } = template.all('DynamoDB::Table')[0];
    const { client, tableName: TableName } = database;
    const table = { TableName, KeySchema, AttributeDefinitions, BillingMode, GlobalSecondaryIndexes };
    await client.send(new CreateTableCommand(table));
  }

  function uploadPage() {
    const [{ SourceObjectKeys, DestinationBucketName }] = template.all('Custom::CDKBucketDeployment');
    const page = join(assembly, `asset.${SourceObjectKeys[0].replace('.zip', '')}`);
    for (const entry of readdirSync(page, { recursive: true, withFileTypes: true }).filter((e) => e.isFile())) {
      const path = join(entry.parentPath, entry.name);
      aws.files.set(`/${DestinationBucketName}/${relative(page, path)}`, readFileSync(path));
    }
  }

  beforeAll(async () => {
    template = readTemplate(JSON.parse(readFileSync(templatePath('noCdn'), 'utf8')));
    const dynamodb = started(await startEmbeddedServer());
    database = new Database({ tableName: template.outputs.TableName, endpoint: dynamodb.endpoint });
    started({ stop: () => database.close() });
    await createTable();
    uploadPage();
    for (const lambda of template.functions.filter(({ Description }) => Description?.startsWith('gridgames'))) {
      const watch = started(await watchTable(dynamodb.endpoint));
      watches.set(lambda.id, watch);
      // The SDK's own variables, so that the template's stay as they are and the code takes the path it takes on AWS.
      const endpoints = { AWS_ENDPOINT_URL: aws.endpoint, AWS_ENDPOINT_URL_DYNAMODB: watch.endpoint };
      running.set(lambda.id, started(await startLambda(assembly, lambda, endpoints)));
    }
    gateway = started(await startGateway(template.routes, invoke));
  }, 120_000);

  test('all eleven load, and the variant with CloudFront has the same code', () => {
    expect([...running.values()].map(({ version }) => version.split('.')[0])).toEqual(Array(11).fill('v24'));
    const withCdn = readTemplate(JSON.parse(readFileSync(templatePath('cdn'), 'utf8')));
    for (const { id, Code } of withCdn.functions) expect(named(id).Code).toEqual(Code);
  });

  test("the deploy's last step stores the settings, within its policy", async () => {
    const writer = named('SettingsWriter');
    const ResourceProperties = template.resources.StoredSettings.Properties;
    aws.files.set('/response', Buffer.from(''));
    await invoke(writer, { RequestType: 'Create', ResponseURL: `${aws.endpoint}/response`, ResourceProperties });
    expect(aws.calls.at(-1).input).toMatchObject({ Data: { Summary: 'access open, time zone UTC, chat hosts none' } });
    const granted = template.grantsOf(writer).filter((grant) => grant.startsWith('dynamodb:'));
    expect([...watches.get(writer.id).used].sort()).toEqual(granted);
  });

  test('the smoke command passes, page and all', async () => {
    const { code, stdout } = await run(process.execPath, [BIN, 'smoke', gateway.url]);
    expect(stdout).toMatch(/All \d+ checks passed/);
    expect(code).toBe(0);
  });

  test.each(WRONG_PATHS)('%s leads to %s, with CloudFront and without', async (url, location) => {
    const [{ FunctionCode }] = readTemplate(JSON.parse(readFileSync(templatePath('cdn'), 'utf8'))).all(
      'CloudFront::Function',
    );
    const { headers } = await fetch(gateway.url + url, { redirect: 'manual' });
    expect(headers.get('location') ?? undefined).toBe(location);
    expect(runAtEdge(FunctionCode, url)?.headers.location).toBe(location);
  });

  test('whole games are ranked against each other, also while the index lags', async () => {
    const client = new Client(gateway.url, { attempts: 1 });
    const spec = { kind: 'jewels', board: Array(3).fill('SSS') };
    async function playAs(name, mostMoves) {
      let { game, token } = await client.createGame(spec);
      const access = { id: game.id, token };
      while (game.status === 'playing' && game.moves.length < mostMoves)
        ({ game } = await client.move(access, game.version, game.legalMoves.slice(0, 1)));
      return { game, ...(await client.finish(access, name)).standing };
    }
    const whole = await playAs('whole', Number.POSITIVE_INFINITY);
    expect(whole).toMatchObject({ game: { status: 'over' }, rank: 1, total: 1 });
    expect(await playAs('none', 0)).toMatchObject({ rank: 2, higher: { name: 'whole' } });
    for (const watch of watches.values()) watch.indexLags = true;
    expect(await playAs('one', 1)).toMatchObject({
      rank: 2,
      total: 3,
      higher: { name: 'whole' },
      lower: { name: 'none' },
    });
    for (const watch of watches.values()) watch.indexLags = false;

    // A stored line that a player has beaten sends /best down its longest path.
    await new Puzzles(database).offerBest(whole.game.puzzleId, { score: 0, line: '', optimal: false, upperBound: 999 });
    watches.get('SolverFunction').indexLags = true;
    expect(await client.getBest(whole.game.puzzleId)).toMatchObject({ score: whole.score, moves: whole.game.moves });
  });

  test('behind the secret a viewer is a caller of their own, and without it the header changes nothing', async () => {
    const play = named('PlayFunction');
    const variables = { AWS_ENDPOINT_URL_DYNAMODB: watches.get(play.id).endpoint, CALLER_ALLOWANCE: '1' };
    const strict = started(await startLambda(assembly, play, variables));
    const cdn = readTemplate(JSON.parse(readFileSync(templatePath('cdn'), 'utf8')));
    const [{ HeaderName, HeaderValue }] = cdn.resources.Distribution.Properties.DistributionConfig.Origins.flatMap(
      ({ OriginCustomHeaders = [] }) => OriginCustomHeaders,
    );
    async function statusFor(viewer, secret) {
      const headers = { 'cloudfront-viewer-address': `${viewer}:443`, [HeaderName]: secret };
      const requestContext = { requestId: 'id', http: { method: 'POST', sourceIp: '192.0.2.1' } };
      return (await strict.invoke({ rawPath: '/api/v1/games', headers, body: '{"kind":"pg"}', requestContext }))
        .statusCode;
    }
    expect([await statusFor('192.0.2.2', 'guess'), await statusFor('192.0.2.3', 'guess')]).toEqual([201, 429]);
    expect([await statusFor('192.0.2.2', HeaderValue), await statusFor('192.0.2.3', HeaderValue)]).toEqual([201, 201]);
  });

  test('a caller who only reads is counted too, in batches', async () => {
    for (let n = 0; n < 30; n++) await new Client(gateway.url, { attempts: 1 }).getKinds();
    expect(watches.get('LeaderboardFunction').used).toContain('dynamodb:UpdateItem on Table.Arn');
  });

  test("the site's owner manages a player, who reads their results and signs out", async () => {
    const client = new Client(gateway.url, { attempts: 1 });
    const [owner, { player }] = [await client.createPlayer({ name: 'Ann' }), await client.createPlayer({ name: 'Bo' })];
    const site = new Site(database);
    await site.changeOwners('ADD', 'playerIds', owner.player.id);
    await site.note({ timerRanAt: new Date().toISOString() });
    const asOwner = { token: owner.key, id: player.id };
    expect(await client.call('getHealth', {})).toEqual({ problems: [] });
    expect((await client.call('getSite', asOwner)).days).toHaveLength(30);

    const { key: token } = await client.call('linkPlayer', asOwner);
    await client.call('createClub', { token, body: { name: 'Family' } });
    expect(await client.call('getResults', { token })).toEqual({ results: [] });
    await client.call('revokeKey', { token });
    await client.call('renamePlayer', { ...asOwner, body: { name: 'Cy' } });
    const { players } = await client.call('findPlayers', { ...asOwner, query: { search: player.id } });
    expect(players).toMatchObject([{ name: 'Cy', clubs: [{ name: 'Family' }] }]);
    await client.call('removePlayer', asOwner);
  });

  test('every route in the template has reached a handler that serves it', async () => {
    const bare = await fetch(`${gateway.url}/api`);
    expect(await bare.json()).toMatchObject({ code: 'not-found' });
    // Connecting a chat would post to it, so the smoke command only has a wrong link refused.
    const isServed = (key, status) => status < 300 || (key === 'POST /api/v1/clubs/{id}/chat' && status === 422);
    const unserved = [...gateway.served].filter(
      ([key, statuses]) => key !== 'ANY /api' && !statuses.some((status) => isServed(key, status)),
    );
    expect(unserved).toEqual([]);
    expect([...gateway.served.values()].flat().filter((status) => status >= 500)).toEqual([]);
  });

  test.each([
    'PlayFunction',
    'ClubsFunction',
    'LeaderboardFunction',
    'SolverFunction',
    'PasskeysFunction',
    'OwnerFunction',
  ])('%s used exactly the DynamoDB actions and indexes that its policy allows', (id) => {
    const granted = template.grantsOf(named(id)).filter((grant) => grant.startsWith('dynamodb:'));
    expect([...watches.get(id).used].sort()).toEqual(granted);
  });

  test("the timer draws tomorrow's boards, within its policy", async () => {
    const timer = named('TimerFunction');
    await invoke(timer, {});
    const tomorrow = addDays(utcDateOf(new Date()), 1);
    expect(await new Draws(database).get('jewels', tomorrow)).toMatchObject({ status: 'drawn' });
    expect(template.grantsOf(timer)).toEqual(expect.arrayContaining([...watches.get(timer.id).used]));
  }, 120_000);

  test('the brake closes all but the essential routes and puts the throttles back, within its policy', async () => {
    const [{ RouteSettings, DefaultRouteSettings }] = template.all('ApiGatewayV2::Stage');
    const onWire = (settings) => JSON.parse(JSON.stringify(settings).replaceAll('"Throttling', '"throttling'));
    const deployed = onWire({ routeSettings: RouteSettings, defaultRouteSettings: DefaultRouteSettings });
    const [trip, release] = [named('BrakeTrip'), named('BrakeRelease')];
    async function within(lambda, event) {
      aws.calls = [];
      await invoke(lambda, event);
      const granted = template.grantsOf(lambda).map((grant) => grant.split(' ')[0]);
      expect(granted).toEqual(expect.arrayContaining(aws.calls.map(({ action }) => action)));
      return aws.calls;
    }

    aws.stage = deployed;
    const review = JSON.parse(template.resources.BrakeReviewC4D7A50D.Properties.Targets[0].Input);
    aws.points = [{ metric: 'Count', at: Date.now() - 600_000, value: review.limits[0].most + 1 }];
    const reviewed = await within(trip, review);
    const { AlarmName, StateValue } = reviewed.at(-1).input;
    expect([StateValue, template.resources[AlarmName].Properties.AlarmActions[1]]).toEqual(['ALARM', `${trip.id}.Arn`]);

    await within(trip, { source: 'aws.cloudwatch', alarmData: { alarmName: AlarmName } });
    const limits = Object.entries({ $default: aws.stage.defaultRouteSettings, ...aws.stage.routeSettings });
    expect(limits).toHaveLength(template.routes.length);
    const trickle = { throttlingRateLimit: 1, throttlingBurstLimit: 600 };
    expect(Object.fromEntries(limits.filter(([, limit]) => Object.values(limit).some(Boolean)))).toEqual({
      // Without CloudFront, this route delivers the page.
      $default: trickle,
      'GET /api/v1/challenges': trickle,
      'POST /api/v1/challenges/{kind}/{date}/hand-in': trickle,
      'GET /api/v1/me': trickle,
    });

    await within(release, {});
    expect(aws.stage).toMatchObject(deployed);

    // The drill, on a stage that refuses: the day's use is low, so the next review is the release.
    Object.assign(aws, { points: [], stageRefuses: true });
    await within(trip, { source: 'aws.cloudwatch', alarmData: { alarmName: AlarmName } });
    expect(aws.api.disableExecuteApiEndpoint).toBe(true);
    await within(trip, review);
    expect(aws.api.disableExecuteApiEndpoint).toBe(false);
  });
});
