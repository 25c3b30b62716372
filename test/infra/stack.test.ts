/** Synthesis is slow, so every assertion on the stack is here, on three variants made once. */
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { App, Validations } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { AwsSolutionsChecks } from 'cdk-nag';
import { context } from '../../cdk.json';
import { readSettings } from '../../infra/settings';
import { GridgamesStack } from '../../infra/stack';
import { JOBS } from '../../lambdas/timer/timer';
import { API_PREFIX, ROUTES } from '../../shared/api/routes';
import { CACHE_ASSETS, CACHE_PAGE, SECURITY_HEADERS } from '../../shared/site';
import { EVERY_SETTING, readTemplate } from './template';
import { runAtEdge, WRONG_PATHS } from './wrong-paths';

const folder = mkdtempSync(join(tmpdir(), 'gridgames-stack-'));
const variants = {};
/** Another logical id would change it, and with it every caller's hash. */
const ORIGIN_SECRET = 'uuid-RandomName7A73F318';

function synthesize(name, given) {
  const outdir = join(folder, name);
  const app = new App({ outdir, context });
  const stack = new GridgamesStack(app, readSettings(given).value);
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  const assembly = app.synth();
  const artifact = assembly.getStackArtifact(stack.artifactId);
  // This also refuses a cycle among the resources.
  Template.fromJSON(artifact.template);
  const report = JSON.parse(readFileSync(join(outdir, 'validation-report.json'), 'utf8'));
  variants[name] = { ...readTemplate(artifact.template), artifact, assembly, report };
  return variants[name];
}

let plain;
let noCdn;
let custom;
beforeAll(() => {
  // The CDK prints its findings, and the last test reads them from its report.
  jest.spyOn(console, 'error').mockImplementation(() => {});
  plain = synthesize('plain', {});
  noCdn = synthesize('noCdn', { cdn: 'false', alertEmail: 'owner@example.org' });
  custom = synthesize('custom', EVERY_SETTING);
}, 240_000);
afterAll(() => rmSync(folder, { recursive: true }));

const eachVariant = (title, check) =>
  test.each(['plain', 'noCdn', 'custom'])(`${title} (%s)`, (name) => check(variants[name]));
const alarm = (variant, name) => variant.all('CloudWatch::Alarm').find(({ id }) => id.includes(name));
const lambda = (variant, name) => variant.functions.find(({ id }) => id.includes(name));
const beyondLogs = (variant, name) => variant.grantsOf(lambda(variant, name)).filter((g) => !g.startsWith('logs:'));

describe('what an update must never change', () => {
  eachVariant("the table's logical id and keys, which hold an owner's scores", ({ all }) => {
    const [table, ...others] = all('DynamoDB::Table');
    expect(others).toEqual([]);
    expect(table.id).toBe('Table');
    expect(table.TableName).toBeUndefined();
    expect(table.KeySchema).toEqual([
      { AttributeName: 'pk', KeyType: 'HASH' },
      { AttributeName: 'sk', KeyType: 'RANGE' },
    ]);
    expect(table.AttributeDefinitions).toEqual(
      ['pk', 'sk', 'rankPk', 'rankSk'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
    );
    expect(table.GlobalSecondaryIndexes).toMatchObject([
      {
        IndexName: 'ranking',
        KeySchema: [
          { AttributeName: 'rankPk', KeyType: 'HASH' },
          { AttributeName: 'rankSk', KeyType: 'RANGE' },
        ],
        Projection: { ProjectionType: 'INCLUDE', NonKeyAttributes: ['format', 'name', 'startPage'] },
      },
    ]);
  });

  test("the stack's name, and the logical ids behind the site's address", () => {
    expect(plain.artifact.stackName).toBe('Gridgames');
    expect(plain.all('CloudFront::Distribution')).toMatchObject([{ id: 'Distribution' }]);
    expect(noCdn.all('ApiGatewayV2::Api')).toMatchObject([{ id: 'Api' }]);
  });

  // Under a new id one of these would be created beside the old one, whose name or key it needs, and the update would fail.
  test('the logical ids of the resources that can exist only once', () => {
    const ids = ['Stage', 'CdnAccess7626EF36', 'HttpPOSTapiv1gamesAA943C0B', 'Httpdefault37FC3B66'];
    expect(Object.keys(plain.resources)).toEqual(expect.arrayContaining(ids));
    for (const { routes } of [noCdn, custom])
      expect(routes.map(({ id }) => id)).toEqual(plain.routes.map(({ id }) => id));
  });
});

describe('a new account', () => {
  eachVariant('every function of ours is Node 24 on arm64', ({ functions }) => {
    const ours = functions.filter(({ Description }) => Description?.startsWith('gridgames'));
    expect(ours.length).toBeGreaterThanOrEqual(5);
    for (const one of ours) {
      const Timeout = one.id === 'TimerFunction' ? 240 : 15;
      expect(one).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'], Timeout });
    }
  });

  test("no function, the CDK's own included, asks for over 512 MB or reserves concurrency", () => {
    for (const one of [...plain.functions, ...noCdn.functions]) {
      expect(one.MemorySize).toBeLessThanOrEqual(512);
      expect(one.ReservedConcurrentExecutions).toBeUndefined();
    }
  });

  eachVariant('no account or Region is fixed, nothing is looked up, and Docker is not needed', (variant) => {
    expect(variant.artifact.environment.name).toBe('aws://unknown-account/unknown-region');
    expect(variant.assembly.manifest.missing).toBeUndefined();
    const assets = join(variant.assembly.directory, `${variant.artifact.stackName}.assets.json`);
    expect(JSON.parse(readFileSync(assets, 'utf8')).dockerImages).toEqual({});
  });

  eachVariant('a failed first deploy leaves nothing, and a destroy leaves only the table', ({ resources, all }) => {
    const kept = Object.entries(resources).filter(([, { DeletionPolicy = 'Delete' }]) => DeletionPolicy !== 'Delete');
    expect(kept).toMatchObject([['Table', { DeletionPolicy: 'RetainExceptOnCreate', UpdateReplacePolicy: 'Retain' }]]);
    expect(all('DynamoDB::Table')[0].DeletionProtectionEnabled).toBeUndefined();
    expect(all('Custom::S3AutoDeleteObjects')).toMatchObject([{ BucketName: all('S3::Bucket')[0].id }]);
  });

  eachVariant('nothing has a fixed name that a second copy would clash with', ({ all }) => {
    const names = {
      'S3::Bucket': 'BucketName',
      'Lambda::Function': 'FunctionName',
      'IAM::Role': 'RoleName',
      'Logs::LogGroup': 'LogGroupName',
      'SNS::Topic': 'TopicName',
      'CloudWatch::Alarm': 'AlarmName',
      'Events::Rule': 'Name',
    };
    for (const [type, name] of Object.entries(names))
      expect(new Set(all(type).map((resource) => resource[name]))).toEqual(new Set([undefined]));
  });

  test("CloudFront's names, which all Regions share, hold the stack and the Region", () => {
    expect(custom.all('CloudFront::OriginAccessControl')[0].OriginAccessControlConfig.Name).toBe('Second-us-east-1');
    expect(custom.all('CloudFront::Function')[0].Name).toBe('Second-us-east-1');
  });

  eachVariant('every function logs to a group that expires', ({ functions, resources }) => {
    for (const { LoggingConfig } of functions)
      expect(resources[LoggingConfig.LogGroup].Properties.RetentionInDays).toBe(14);
  });

  eachVariant('nothing is billed by the hour', ({ resources }) => {
    const services = new Set(Object.values(resources).map(({ Type }) => Type.split('::')[1]));
    const byUse =
      /^(ApiGatewayV2|Budgets|CloudFront|CloudWatch|DynamoDB|Events|IAM|Lambda|Logs|S3|SNS|S3Auto|CDKBucket|StoredSettings)/;
    expect([...services].filter((service) => !byUse.test(service))).toEqual([]);
  });
});

describe('the table', () => {
  test('is on demand with a maximum, and has TTL and point-in-time recovery', () => {
    const OnDemandThroughput = { MaxReadRequestUnits: 1000, MaxWriteRequestUnits: 200 };
    expect(plain.resources.Table.Properties).toMatchObject({
      BillingMode: 'PAY_PER_REQUEST',
      OnDemandThroughput,
      GlobalSecondaryIndexes: [{ OnDemandThroughput }],
      TimeToLiveSpecification: { AttributeName: 'expiresAt', Enabled: true },
      PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
    });
  });

  test.each([
    ['Play', ['BatchGetItem', 'GetItem', 'PutItem', 'Query', 'UpdateItem']],
    ['Leaderboard', ['BatchGetItem', 'GetItem', 'Query', 'UpdateItem']],
    ['Solver', ['BatchGetItem', 'GetItem', 'PutItem', 'Query', 'UpdateItem']],
  ])('%s is granted only %j, and Query on the index', (name, actions) => {
    const onTable = actions.map((action) => `dynamodb:${action} on Table.Arn`);
    expect(beyondLogs(plain, name)).toEqual([...onTable, 'dynamodb:Query on Table.Arn/index/ranking'].sort());
    expect(plain.resources[lambda(plain, name).Role.replace('.Arn', '')].Properties.ManagedPolicyArns).toBeUndefined();
    expect(lambda(plain, name).Environment.Variables).toEqual({
      TABLE_NAME: 'Table',
      DYNAMODB_ENDPOINT: '',
      TIME_ZONE: 'UTC',
      CHAT_HOSTS: '',
      PUBLIC_URL: 'https://Distribution.DomainName',
      ACCESS: 'open',
      CALLER_ALLOWANCE: '40000',
      DAILY_SOLVER_SECONDS: '7200',
      ORIGIN_SECRET,
    });
  });

  test('the passkeys function is granted only reads and writes of single items', () => {
    expect(beyondLogs(plain, 'Passkeys')).toEqual(
      ['GetItem', 'PutItem', 'UpdateItem'].map((action) => `dynamodb:${action} on Table.Arn`),
    );
  });

  eachVariant("passkeys belong to the site's own address", (template) => {
    expect(lambda(template, 'Passkeys').Environment.Variables.PUBLIC_URL).toBe(template.outputs.SiteUrl);
  });

  test("the leaderboard function may update only the callers' counters", () => {
    const { PolicyDocument } = plain.all('IAM::Policy').find(({ id }) => id.startsWith('Leaderboard'));
    expect(PolicyDocument.Statement.filter(({ Action }) => Action.includes('dynamodb:UpdateItem'))).toMatchObject([
      { Condition: { 'ForAllValues:StringLike': { 'dynamodb:LeadingKeys': ['caller#*'] } } },
    ]);
  });

  test('existingTable moves the functions, their grants, the alarm and the output to that table', () => {
    const arn = 'arn:aws:dynamodb:us-east-1:111122223333:table/restored';
    for (const name of ['Play', 'Leaderboard', 'Solver']) {
      expect(lambda(custom, name).Environment.Variables.TABLE_NAME).toBe('restored');
      expect(beyondLogs(custom, name)).toEqual(beyondLogs(plain, name).map((g) => g.replace('Table.Arn', arn)));
    }
    expect(alarm(custom, 'TableThrottles').Metrics[1].MetricStat.Metric.Dimensions[0].Value).toBe('restored');
    expect(custom.outputs.TableName).toBe('restored');
  });
});

describe('the timer', () => {
  eachVariant("has the API's settings, and the address of the site", (variant) => {
    const { Variables } = lambda(variant, 'Timer').Environment;
    expect(Variables).toEqual(lambda(variant, 'Play').Environment.Variables);
    expect(Variables.PUBLIC_URL).toBe(variant.outputs.SiteUrl);
  });

  test('runs every 15 minutes once it has its grants, and leaves a failed run to the next', () => {
    const policy = plain.all('IAM::Policy').find(({ id }) => id.startsWith('Timer'));
    expect(plain.all('Events::Rule').find(({ id }) => id.startsWith('Timer'))).toMatchObject({
      ScheduleExpression: 'rate(15 minutes)',
      Targets: [{ Arn: 'TimerFunction.Arn', RetryPolicy: { MaximumRetryAttempts: 2, MaximumEventAgeInSeconds: 900 } }],
      DependsOn: expect.arrayContaining([policy.id]),
    });
    expect(plain.all('Lambda::EventInvokeConfig')).toContainEqual(
      expect.objectContaining({
        FunctionName: 'TimerFunction',
        MaximumRetryAttempts: 0,
        MaximumEventAgeInSeconds: 900,
      }),
    );
  });

  test("has time for every job and for each job's last step", () => {
    expect(JOBS.reduce((sum, { seconds }) => sum + seconds + 15, 0)).toBeLessThan(lambda(plain, 'Timer').Timeout);
  });

  test('may use only the table', () => {
    const actions = ['BatchGetItem', 'DeleteItem', 'GetItem', 'PutItem', 'Query', 'Scan', 'UpdateItem'];
    const onTable = actions.map((action) => `dynamodb:${action} on Table.Arn`);
    expect(beyondLogs(plain, 'Timer')).toEqual([...onTable, 'dynamodb:Query on Table.Arn/index/ranking'].sort());
  });

  test('has an alarm for three lost runs in an hour, if there is somebody to tell', () => {
    expect(alarm(plain, 'Timer')).toBeUndefined();
    expect(alarm(custom, 'Timer')).toMatchObject({
      MetricName: 'AsyncEventsDropped',
      Dimensions: [{ Value: 'TimerFunction' }],
      Period: 3600,
      Threshold: 2,
    });
  });
});

describe('the stored settings', () => {
  eachVariant(
    'are written after every other resource, so that a failed deploy has not changed them',
    ({ resources }) => {
      const { StoredSettings, ...others } = resources;
      expect([...StoredSettings.DependsOn].sort()).toEqual(Object.keys(others).sort());
    },
  );

  test('change only by the keys that are given, and on every deploy', () => {
    const [left, given] = [plain, custom].map(({ resources }) => resources.StoredSettings.Properties);
    expect([left, given].map(({ Given }) => JSON.parse(Given))).toEqual([
      {},
      { access: 'invite', timeZone: 'America/New_York', chatHosts: ['chat.example.org'] },
    ]);
    expect(given.At > left.At).toBe(true);
    expect(lambda(custom, 'SettingsWriter').Environment.Variables).toEqual({ TABLE_NAME: 'restored' });
  });
});

describe('the HTTP API', () => {
  const functionOf = {
    play: 'PlayFunction',
    clubs: 'ClubsFunction',
    owner: 'OwnerFunction',
    leaderboard: 'LeaderboardFunction',
    solver: 'SolverFunction',
    passkeys: 'PasskeysFunction',
  };

  eachVariant('each route reaches its service, and the rest of /api the fallback', ({ routes }) => {
    const wanted = Object.values(ROUTES).map((r) => [`${r.method} ${API_PREFIX}${r.path}`, functionOf[r.service]]);
    expect(Object.fromEntries(routes.map(({ key, lambda }) => [key, lambda.id]))).toEqual({
      ...Object.fromEntries(wanted),
      'ANY /api': 'LeaderboardFunction',
      'ANY /api/{proxy+}': 'LeaderboardFunction',
      $default: expect.any(String),
    });
  });

  eachVariant('each route may invoke its function, with payload 2.0', ({ routes, all }) => {
    for (const { key, lambda, integration } of routes) {
      expect(integration.PayloadFormatVersion).toBe('2.0');
      expect(all('Lambda::Permission')).toContainEqual(
        expect.objectContaining({
          FunctionName: `${lambda.id}.Arn`,
          Principal: 'apigateway.amazonaws.com',
          SourceArn: `arn:aws:execute-api:us-east-1:111122223333:Api/*/*${key.split(' ')[1] ?? ''}`,
        }),
      );
    }
  });

  eachVariant('each route has a throttle in PascalCase, and exists before the stage names it', ({ routes, all }) => {
    const [stage] = all('ApiGatewayV2::Stage');
    const throttle = { ThrottlingRateLimit: expect.any(Number), ThrottlingBurstLimit: expect.any(Number) };
    const named = routes.filter(({ key }) => key !== '$default');
    expect(stage).toMatchObject({ StageName: '$default', AutoDeploy: true, DefaultRouteSettings: throttle });
    expect(stage.RouteSettings).toEqual(Object.fromEntries(named.map(({ key }) => [key, throttle])));
    expect(stage.DependsOn).toEqual(expect.arrayContaining(named.map(({ id }) => id)));
  });

  test('by default 100 players can do anything together but take a hint, and move every second', () => {
    const { 'POST /api/v1/games/{id}/hint': hint, ...rest } = plain.resources.Stage.Properties.RouteSettings;
    for (const { ThrottlingBurstLimit } of Object.values(rest))
      expect(ThrottlingBurstLimit).toBeGreaterThanOrEqual(100);
    expect(rest['POST /api/v1/games/{id}/moves'].ThrottlingRateLimit).toBeGreaterThanOrEqual(100);
    expect(hint.ThrottlingBurstLimit).toBeLessThan(10);
    expect([hint, rest['GET /api/v1/puzzles/{id}/best']]).toMatchObject(Array(2).fill({ ThrottlingRateLimit: 2 }));
  });

  test("the access log has the request's id and status, and nothing that a caller chose", () => {
    const { DestinationArn, Format } = plain.resources.Stage.Properties.AccessLogSettings;
    const { LogGroupName } = plain.all('Logs::MetricFilter')[0];
    expect(DestinationArn).toBe(`arn:aws:logs:us-east-1:111122223333:log-group:${LogGroupName}`);
    expect(JSON.parse(Format)).toMatchObject({ requestId: '$context.requestId', status: '$context.status' });
    expect(Format).not.toMatch(/identity|path/i);
  });

  test("the gateway leaves the handlers' CORS headers alone", () => {
    expect(plain.resources.Api.Properties.CorsConfiguration).toBeUndefined();
  });
});

describe('the page', () => {
  const MANAGED = {
    cachingDisabled: '4135ea2d-6df8-44a3-9df3-4b5a84be39ad',
    cachingOptimized: '658327ea-f89d-4fab-a63d-7e88639e58f6',
    allViewerExceptHost: 'b689b0a8-53d0-40ab-baf2-68738e2966ac',
  };
  const config = (variant) => variant.resources.Distribution.Properties.DistributionConfig;
  const behavior = (path) => config(plain).CacheBehaviors.find(({ PathPattern }) => PathPattern === path);
  const originOf = ({ TargetOriginId }) => config(plain).Origins.find(({ Id }) => Id === TargetOriginId);

  eachVariant('the bucket is private', ({ all }) => {
    expect(Object.values(all('S3::Bucket')[0].PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    const allowed = all('S3::BucketPolicy')[0].PolicyDocument.Statement.filter(({ Effect }) => Effect === 'Allow');
    expect(JSON.stringify(allowed.map(({ Principal }) => Principal))).not.toContain('*');
  });

  eachVariant('assets are cached for long and never pruned, and the HTML follows them uncached', ({ all }) => {
    const [assets, html] = all('Custom::CDKBucketDeployment');
    expect(assets).toMatchObject({ Exclude: ['*'], Include: ['assets/*'], Prune: false });
    expect(html).toMatchObject({ Exclude: ['assets/*'], DependsOn: expect.arrayContaining([assets.id]) });
    expect([assets, html].map(({ SystemMetadata }) => SystemMetadata['cache-control'])).toEqual([
      CACHE_ASSETS,
      CACHE_PAGE,
    ]);
  });

  eachVariant(
    "the HTML is uploaded with the site's URL in its link preview",
    ({ all, outputs, assembly, artifact }) => {
      const [, { SourceObjectKeys, SourceMarkers }] = all('Custom::CDKBucketDeployment');
      const { files } = JSON.parse(readFileSync(join(assembly.directory, `${artifact.id}.assets.json`), 'utf8'));
      // The upload unpacks its sources in order, so the last has the HTML that stays.
      const { path } = files[SourceObjectKeys[1].replace('.zip', '')].source;
      const html = readFileSync(resolve(assembly.directory, path, 'index.html'), 'utf8');
      const uploaded = html.replace(/<<marker:\w+:\d+>>/g, (marker) => SourceMarkers[1][marker]);
      expect(uploaded).toContain(`<meta property="og:image" content="${outputs.SiteUrl}/icon-512.png">`);
    },
  );

  eachVariant('an update publishes the HTML only after every route, its permission and the stage', (variant) => {
    const [, html] = variant.all('Custom::CDKBucketDeployment');
    const permissions = variant.all('Lambda::Permission').filter(({ Principal }) => Principal.startsWith('apigateway'));
    const needed = [...variant.routes, ...permissions].map(({ id }) => id);
    expect(html.DependsOn).toEqual(expect.arrayContaining([...needed, 'Stage']));
  });

  test('CloudFront caches the assets and not the HTML, and reads the bucket through its access control', () => {
    const { DefaultCacheBehavior: html, DefaultRootObject } = config(plain);
    expect(DefaultRootObject).toBe('index.html');
    expect(html).toMatchObject({ CachePolicyId: MANAGED.cachingDisabled, ViewerProtocolPolicy: 'redirect-to-https' });
    expect(behavior('/assets/*')).toMatchObject({ CachePolicyId: MANAGED.cachingOptimized, Compress: true });
    expect(originOf(html).OriginAccessControlId).toBeDefined();
    expect(plain.all('S3::BucketPolicy')[0].PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({
        Principal: { Service: 'cloudfront.amazonaws.com' },
        Action: ['s3:GetObject', 's3:ListBucket'],
        Condition: { StringEquals: { 'AWS:SourceArn': 'arn:aws:cloudfront::111122223333:distribution/Distribution' } },
      }),
    );
  });

  test('CloudFront passes every method and header but Host to the API, over HTTPS and uncached', () => {
    expect(behavior('/api/*')).toMatchObject({
      AllowedMethods: expect.arrayContaining(['GET', 'POST', 'OPTIONS']),
      CachePolicyId: MANAGED.cachingDisabled,
      OriginRequestPolicyId: MANAGED.allViewerExceptHost,
      ViewerProtocolPolicy: 'https-only',
    });
    expect(behavior('/api')).toEqual({ ...behavior('/api/*'), PathPattern: '/api' });
    expect(originOf(behavior('/api/*'))).toMatchObject({
      DomainName: 'Api.execute-api.us-east-1.amazonaws.com',
      CustomOriginConfig: { OriginProtocolPolicy: 'https-only' },
    });
  });

  test('CloudFront sends the API the secret that the functions have, also without it, and no output shows it', () => {
    expect(originOf(behavior('/api/*')).OriginCustomHeaders).toEqual([
      { HeaderName: 'x-origin-secret', HeaderValue: ORIGIN_SECRET },
    ]);
    expect(lambda(noCdn, 'Play').Environment.Variables.ORIGIN_SECRET).toBe(ORIGIN_SECRET);
    expect(JSON.stringify(plain.outputs)).not.toContain('RandomName');
  });

  test('CloudFront neither caches an error nor replaces it with a page', () => {
    expect(config(plain).CustomErrorResponses).toEqual(
      [400, 403, 404, 405, 414, 500, 501, 502, 503, 504].map((ErrorCode) => ({ ErrorCode, ErrorCachingMinTTL: 0 })),
    );
  });

  const edge = () => plain.all('CloudFront::Function')[0];

  test('CloudFront sends the security headers that serve sends', () => {
    const stored = { statusCode: 200, headers: { etag: { value: '1' } } };
    expect(runAtEdge(edge().FunctionCode, '/foo', stored)).toEqual({
      statusCode: 200,
      headers: { ...SECURITY_HEADERS, 'strict-transport-security': 'max-age=31536000', etag: '1' },
    });
    const FunctionARN = `${edge().id}.FunctionARN`;
    for (const one of [config(plain).DefaultCacheBehavior, behavior('/assets/*')])
      expect(one.FunctionAssociations).toEqual(
        ['viewer-request', 'viewer-response'].map((EventType) => ({ EventType, FunctionARN })),
      );
  });

  test.each(WRONG_PATHS)('CloudFront leads %s to %s', (url, location) => {
    const redirect = { statusCode: 302, headers: expect.objectContaining({ location, 'cache-control': 'no-store' }) };
    expect(runAtEdge(edge().FunctionCode, url)).toEqual(location && redirect);
  });

  test("CloudFront's function is published, for the runtime that has rawQueryString, and under its 10 KB", () => {
    expect(edge()).toMatchObject({ AutoPublish: true, FunctionConfig: { Runtime: 'cloudfront-js-2.0' } });
    expect(edge().FunctionCode.length).toBeLessThan(10_000);
  });

  test("the flat-rate Free plan would take it: five behaviours at most, only AWS's policies, and the plan's web ACL kept", () => {
    const behaviors = [config(plain).DefaultCacheBehavior, ...config(plain).CacheBehaviors];
    expect(behaviors.length).toBeLessThanOrEqual(5);
    expect(plain.all('CloudFront::ResponseHeadersPolicy')).toEqual([]);
    const policies = behaviors.flatMap(Object.entries).filter(([key]) => key.endsWith('PolicyId'));
    expect(new Set(policies.map(([, id]) => id))).toEqual(new Set(Object.values(MANAGED)));
    expect([config(plain).WebACLId, config(custom).WebACLId]).toEqual([undefined, EVERY_SETTING.webAclArn]);
  });

  test('cdn=false has nothing of CloudFront, and a function that may only read the same bucket', () => {
    expect(JSON.stringify(noCdn.json)).not.toMatch(/AWS::CloudFront|cloudfront\.amazonaws/);
    const bucket = plain.all('S3::Bucket')[0].id;
    const site = noCdn.routes.find(({ key }) => key === '$default').lambda;
    expect(site.Environment.Variables).toEqual({ BUCKET_NAME: bucket });
    expect(beyondLogs(noCdn, site.id)).toEqual([`s3:GetObject on ${bucket}.Arn/*`, `s3:ListBucket on ${bucket}.Arn`]);
  });

  test('a custom domain gets its certificate and TLS 1.2', () => {
    expect(config(custom)).toMatchObject({
      Aliases: ['games.example.org'],
      ViewerCertificate: {
        AcmCertificateArn: EVERY_SETTING.certificateArn,
        MinimumProtocolVersion: expect.stringMatching(/^TLSv1\.2/),
      },
    });
  });
});

describe('the bill', () => {
  const EVENT_BUS = 'arn:aws:events:us-east-1:111122223333:event-bus/default';

  eachVariant(
    "the alarms other than the timer's read the free ten metrics, and all may publish to the topic",
    ({ all }) => {
      const alarms = all('CloudWatch::Alarm');
      const metrics = alarms
        .filter(({ id }) => !id.includes('Timer'))
        .flatMap(({ Metrics }) => Metrics?.filter(({ MetricStat }) => MetricStat) ?? ['its own']);
      expect(metrics).toHaveLength(10);
      const [topic] = all('SNS::Topic');
      for (const { AlarmActions, TreatMissingData } of alarms) {
        expect(AlarmActions).toContain(topic.id);
        expect(TreatMissingData).toBe('notBreaching');
      }
      expect(topic.KmsMasterKeyId).toBeUndefined();
      expect(all('SNS::TopicPolicy')[0].PolicyDocument.Statement).toContainEqual(
        expect.objectContaining({ Effect: 'Allow', Principal: { Service: 'cloudwatch.amazonaws.com' } }),
      );
    },
  );

  test('errors and throttles have alarms', () => {
    const watched = JSON.stringify(plain.all('CloudWatch::Alarm'));
    for (const name of ['5xx', 'ThrottledRequests', 'Throttles', 'ReadThrottleEvents', 'WriteThrottleEvents', 'Errors'])
      expect(watched).toContain(`"MetricName":"${name}"`);
  });

  test('a throttled brake and a throttled index are seen', () => {
    const metricsOf = (name) =>
      alarm(plain, name)
        .Metrics.flatMap(({ MetricStat }) => MetricStat?.Metric ?? [])
        .map(({ MetricName, Dimensions }) => [MetricName, ...Dimensions.map(({ Value }) => Value)].join(' '));
    const trip = lambda(plain, 'BrakeTrip').id;
    expect(metricsOf('BrakeErrors')).toEqual([`Errors ${trip}`, `Throttles ${trip}`]);
    expect(metricsOf('TableThrottles')).toContain('ReadThrottleEvents ranking Table');
  });

  test('the brake releases itself unless autoRelease is off, and its mail says which', () => {
    const releases = (variant) => [
      JSON.parse(variant.resources.BrakeReviewC4D7A50D.Properties.Targets[0].Input).autoRelease,
      alarm(variant, 'DailyRequests').AlarmDescription.includes('It comes on again'),
    ];
    expect([plain, custom].map(releases)).toEqual([
      [true, true],
      [false, false],
    ]);
  });

  test("a report's mail goes from the brake to the event bus, and from there to the topic", () => {
    const trip = lambda(plain, 'BrakeTrip').id;
    const [topic] = plain.all('SNS::Topic');
    expect(plain.all('Lambda::EventInvokeConfig').filter(({ DestinationConfig }) => DestinationConfig)).toMatchObject([
      { FunctionName: trip, DestinationConfig: { OnSuccess: { Destination: EVENT_BUS } } },
    ]);
    expect(plain.all('Events::Rule').find(({ EventPattern }) => EventPattern)).toMatchObject({
      EventPattern: { resources: [`${trip}.Arn:$LATEST`], detail: { responsePayload: { mail: [{ exists: true }] } } },
      Targets: [{ Arn: topic.id, InputPath: '$.detail.responsePayload.mail' }],
    });
    expect(plain.all('SNS::TopicPolicy')[0].PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({ Effect: 'Allow', Principal: { Service: 'events.amazonaws.com' } }),
    );
  });

  test.each([
    ['DailyRequests', 'AWS/ApiGateway', 'Count', { ApiId: 'Api' }, 'SampleCount', 5000],
    ['DailySolverTime', 'AWS/Lambda', 'Duration', { FunctionName: 'SolverFunction' }, 'Sum', 620_000],
  ])(
    '%s trips the brake, and the review measures the same',
    (name, namespace, metricName, dimensions, statistic, most) => {
      const { id, Metrics, Threshold, AlarmActions, AlarmDescription, EvaluationPeriods } = alarm(custom, name);
      const trip = `${lambda(custom, 'BrakeTrip').id}.Arn`;
      const Dimensions = Object.entries(dimensions).map(([Name, Value]) => ({ Name, Value }));
      expect(Metrics).toMatchObject([
        { Expression: 'FILL(used, 0)' },
        { MetricStat: { Metric: { Namespace: namespace, MetricName: metricName, Dimensions }, Stat: statistic } },
      ]);
      // Over a longer window CloudWatch looks only once an hour.
      expect(Metrics[1].MetricStat.Period * EvaluationPeriods).toBe(86_400);
      expect(Threshold).toBe(most);
      expect(AlarmActions).toContain(trip);
      expect(AlarmDescription).toContain(custom.outputs.ReleaseCommand);
      expect(custom.all('Lambda::Permission')).toContainEqual(
        expect.objectContaining({
          FunctionName: trip,
          Principal: 'lambda.alarms.cloudwatch.amazonaws.com',
          SourceArn: `${id}.Arn`,
        }),
      );

      const [{ Targets, ScheduleExpression }] = custom.all('Events::Rule').filter((rule) => rule.ScheduleExpression);
      expect([ScheduleExpression, Targets[0].Arn]).toEqual(['rate(15 minutes)', trip]);
      const limit = { alarmName: id, namespace, metricName, dimensions, statistic, most };
      expect(JSON.parse(Targets[0].Input).limits).toContainEqual(limit);
    },
  );

  test('the brake may touch only this API, its stage, its own two alarms and the event bus', () => {
    const api = 'arn:aws:apigateway:us-east-1::/apis/Api';
    const onApi = ['GET', 'PATCH'].flatMap((method) =>
      [api, `${api}/stages/*`].map((arn) => `apigateway:${method} on ${arn}`),
    );
    expect(beyondLogs(plain, 'BrakeRelease')).toEqual(onApi);
    expect(beyondLogs(plain, 'BrakeTrip')).toEqual([
      ...onApi,
      'cloudwatch:GetMetricStatistics on *',
      `cloudwatch:SetAlarmState on ${alarm(plain, 'DailyRequests').id}.Arn`,
      `cloudwatch:SetAlarmState on ${alarm(plain, 'DailySolverTime').id}.Arn`,
      `events:PutEvents on ${EVENT_BUS}`,
    ]);
  });

  eachVariant("the variables fit Lambda's 4 KB, and the descriptions CloudWatch's 1 KB", ({ functions, all }) => {
    for (const { Environment = {} } of functions) expect(JSON.stringify(Environment).length).toBeLessThan(3500);
    for (const { AlarmDescription } of all('CloudWatch::Alarm')) expect(AlarmDescription.length).toBeLessThan(900);
  });

  test('an address is subscribed and a budget made only when they are set', () => {
    expect([...plain.all('SNS::Subscription'), ...plain.all('Budgets::Budget')]).toEqual([]);
    expect(custom.all('SNS::Subscription')).toMatchObject([{ Protocol: 'email', Endpoint: 'owner@example.org' }]);
    const [{ Budget, NotificationsWithSubscribers }] = custom.all('Budgets::Budget');
    expect(Budget).toEqual({ BudgetType: 'COST', TimeUnit: 'MONTHLY', BudgetLimit: { Amount: 5, Unit: 'USD' } });
    expect(NotificationsWithSubscribers[0].Subscribers).toEqual([
      { SubscriptionType: 'EMAIL', Address: 'owner@example.org' },
    ]);
  });
});

test('the time zone, the access mode and the limits reach every function of the API', () => {
  const wanted = {
    TIME_ZONE: 'America/New_York',
    ACCESS: 'invite',
    CALLER_ALLOWANCE: '1000',
    DAILY_SOLVER_SECONDS: '60',
  };
  for (const name of ['Play', 'Clubs', 'Leaderboard', 'Solver', 'Passkeys', 'Owner'])
    expect(lambda(custom, name).Environment.Variables).toMatchObject(wanted);
});

test('an allowance with which two callers could trip the brake gets a warning, and so does a time zone such as BST', () => {
  const { report } = synthesize('tight', { alertEmail: 'owner@example.org', dailyRequests: '50000', timeZone: 'BST' });
  expect(JSON.stringify(report)).toContain('BST means Asia/Dhaka');
  expect(JSON.stringify(report)).toContain('callerAllowance (40000) is over half of dailyRequests (50000)');
}, 120_000);

test('the rates and the memory follow their settings, and no burst is over the smallest quota', () => {
  expect(custom.artifact.stackName).toBe('Second');
  expect(lambda(custom, 'Solver').MemorySize).toBe(1769);
  expect(custom.resources.Table.Properties.OnDemandThroughput).toEqual({
    MaxReadRequestUnits: 50,
    MaxWriteRequestUnits: 25,
  });
  expect(custom.resources.Stage.Properties.RouteSettings).toMatchObject({
    'POST /api/v1/games/{id}/moves': { ThrottlingRateLimit: 2500, ThrottlingBurstLimit: 1250 },
    'POST /api/v1/games': { ThrottlingRateLimit: 20, ThrottlingBurstLimit: 240 },
    'GET /api/v1/challenges': { ThrottlingRateLimit: 20, ThrottlingBurstLimit: 240 },
    'POST /api/v1/games/{id}/hint': { ThrottlingRateLimit: 4, ThrottlingBurstLimit: 12 },
  });
});

test("a deploy prints the site's URL, the API's URL, the table's name and the way to release the brake", () => {
  expect(plain.outputs).toEqual({
    Settings: 'StoredSettings.Summary',
    SiteUrl: 'https://Distribution.DomainName',
    ApiUrl: 'https://Distribution.DomainName/api/v1',
    TableName: 'Table',
    ReleaseCommand: `aws lambda invoke --region us-east-1 --function-name ${lambda(plain, 'BrakeRelease').id} /dev/stdout`,
  });
  expect(noCdn.outputs.SiteUrl).toBe('https://Api.execute-api.us-east-1.amazonaws.com');
  expect(custom.outputs).toMatchObject({
    SiteUrl: 'https://games.example.org',
    DomainTarget: 'Distribution.DomainName',
  });
});

test("cdk-nag's AwsSolutions pack and the CDK's own rules find nothing but a missing alertEmail", () => {
  const findings = ({ report }) =>
    report.pluginReports.flatMap(({ violations }) => violations).map(({ description }) => description);
  expect(findings(noCdn)).toEqual([]);
  expect(findings(custom)).toEqual([]);
  expect(findings(plain)).toEqual([expect.stringContaining('Nobody will be told')]);
});
