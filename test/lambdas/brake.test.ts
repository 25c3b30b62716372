import { deflateSync } from 'node:zlib';
import { startAws } from '../infra/aws';

const HOUR = 3_600_000;
const THROTTLES = {
  open: {
    fallback: { rate: 20, burst: 200 },
    byRoute: { 'GET /a/{id}': { rate: 2, burst: 6 }, 'GET /me': { rate: 10, burst: 120 } },
  },
  trickle: { 'GET /me': { rate: 1, burst: 300 } },
};
const setting = (throttlingRateLimit, throttlingBurstLimit) => ({ throttlingRateLimit, throttlingBurstLimit });
const stageOf = (fallback, other, me) => ({
  defaultRouteSettings: fallback,
  routeSettings: { 'GET /a/{id}': other, 'GET /me': me },
});
const ON = stageOf(setting(20, 200), setting(2, 6), setting(10, 120));
const OFF = stageOf(setting(0, 0), setting(0, 0), setting(1, 300));

const ALARM_EVENT = { source: 'aws.cloudwatch', alarmData: { alarmName: 'requests', state: { value: 'ALARM' } } };
const REVIEW_EVENT = {
  autoRelease: true,
  limits: [
    {
      alarmName: 'requests',
      namespace: 'A',
      metricName: 'Count',
      dimensions: { ApiId: 'abc' },
      statistic: 'SampleCount',
      most: 100,
    },
    { alarmName: 'solving', namespace: 'B', metricName: 'Duration', dimensions: {}, statistic: 'Sum', most: 5000 },
  ],
};

let aws;
let brake;
beforeAll(async () => {
  aws = await startAws();
  Object.assign(process.env, {
    AWS_ENDPOINT_URL: aws.endpoint,
    API_ID: 'abc',
    THROTTLES: deflateSync(JSON.stringify(THROTTLES)).toString('base64'),
  });
  jest.spyOn(console, 'log').mockImplementation(() => {});
  brake = await import('../../lambdas/handlers/brake');
});
beforeEach(() =>
  Object.assign(aws, { stage: ON, api: {}, stageRefuses: false, points: [], calls: [], failing: false }),
);
afterAll(() => aws.stop());

const use = (metric, hoursAgo, value) => aws.points.push({ metric, at: Date.now() - hoursAgo * HOUR, value });
const releasedAgo = (hours) => {
  aws.stage = { ...ON, stageVariables: { releasedAt: new Date(Date.now() - hours * HOUR).toISOString() } };
};

/** The alarm states that a review sets. */
async function review() {
  aws.calls = [];
  await brake.handler(REVIEW_EVENT);
  const set = aws.calls.filter(({ action }) => action === 'cloudwatch:SetAlarmState');
  return set.map(({ input }) => `${input.AlarmName} ${input.StateValue}`);
}

test('an alarm closes the default and every route but the essential ones, in one call that also notes when', async () => {
  expect((await brake.handler(ALARM_EVENT)).mail).toBeUndefined();
  const input = { ...OFF, stageVariables: { trippedAt: expect.any(String) } };
  expect(aws.calls).toEqual([{ action: 'apigateway:PATCH', path: '/v2/apis/abc/stages/$default', input }]);
});

test('a release puts the throttles back and notes when, in characters that a stage variable may have', async () => {
  await brake.handler(ALARM_EVENT);
  await brake.release();
  expect(aws.stage).toMatchObject(ON);
  expect(aws.stage.stageVariables.releasedAt).toMatch(/^[\w.:-]+$/);
  expect(Date.parse(aws.stage.stageVariables.releasedAt)).toBeGreaterThan(Date.now() - HOUR);
});

test('a review leaves use up to the limit alone, and forgets what is over a day old', async () => {
  use('Count', 25, 1000);
  use('Count', 1, 100);
  expect(await review()).toEqual([]);
  expect(aws.calls[2].input).toMatchObject({ Namespace: 'A', Dimensions: [{ Name: 'ApiId', Value: 'abc' }] });
});

test('a review sends no more mail while the API is off', async () => {
  use('Count', 1, 1000);
  await brake.handler(ALARM_EVENT);
  expect(await review()).toEqual([]);
});

test('a release holds, although the day is over its limit', async () => {
  use('Count', 3, 1000);
  await brake.release();
  expect(await review()).toEqual([]);
  releasedAgo(2);
  use('Count', 1, 100);
  expect(await review()).toEqual([]);
});

test.each([
  ['Count', 51, 'requests'],
  ['Duration', 2501, 'solving'],
])('the brake trips again when %s uses up a second limit after a release', async (metric, half, alarm) => {
  releasedAgo(2);
  use(metric, 1.5, half);
  use(metric, 0.5, half);
  expect(await review()).toEqual([`${alarm} OK`, `${alarm} ALARM`]);
});

test('an old release counts for nothing', async () => {
  releasedAgo(72);
  use('Count', 48, 1000);
  expect(await review()).toEqual([]);
});

test.each([
  ['every route', ON],
  ['one route', { ...OFF, routeSettings: ON.routeSettings }],
])('a deploy that opens %s under a tripped brake is undone', async (_, stage) => {
  use('Count', 1, 101);
  aws.stage = stage;
  expect(await review()).toEqual(['requests OK', 'requests ALARM']);
});

test('a refused call is thrown, so that Lambda tries again and its error alarm sounds', async () => {
  aws.failing = true;
  await expect(brake.handler(ALARM_EVENT)).rejects.toMatchObject({ $metadata: { httpStatusCode: 403 } });
});

describe.each([
  ['throttles', false],
  ['endpoint', true],
])('a brake that is on by the %s', (_, stageRefuses) => {
  const isOn = () => !aws.api.disableExecuteApiEndpoint && aws.stage.defaultRouteSettings.throttlingRateLimit > 0;

  async function trippedAgo(hours) {
    aws.stageRefuses = stageRefuses;
    const { mail } = await brake.handler(ALARM_EVENT);
    const then = new Date(Date.now() - hours * HOUR).toISOString();
    if (stageRefuses) aws.api.description = aws.api.description.replace(/=.*/, `=${then}`);
    else aws.stage.stageVariables.trippedAt = then;
    return mail;
  }

  test('has the API off until a release, which then holds', async () => {
    use('Count', 3, 1000);
    const mail = await trippedAgo(2);
    expect(mail).toEqual(stageRefuses ? expect.stringMatching(/endpoint.*Insufficient permissions/) : undefined);
    expect(isOn()).toBe(false);
    await brake.release();
    expect(isOn()).toBe(true);
    expect(await review()).toEqual([]);
  });

  test.each([
    ['Count', 81, false],
    ['Count', 80, true],
    ['Duration', 4001, false],
    ['Duration', 4000, true],
  ])('with %s at %d in the last day releases itself, with a mail: %s', async (metric, value, released) => {
    use(metric, 25, 10_000);
    use(metric, 23, value);
    await trippedAgo(22);
    const { mail } = await brake.handler(REVIEW_EVENT);
    expect([isOn(), mail]).toEqual([released, released ? expect.stringContaining('on again') : undefined]);
    expect((await brake.handler(REVIEW_EVENT)).mail).toBeUndefined();
  });

  test('releases itself after a day, however many requests it has refused since', async () => {
    await trippedAgo(24.1);
    use('Count', 1, 1_000_000);
    await brake.handler(REVIEW_EVENT);
    expect(isOn()).toBe(true);
    expect(await review()).toEqual([]);
  });

  test('stays on where the release is manual', async () => {
    await trippedAgo(72);
    expect((await brake.handler({ ...REVIEW_EVENT, autoRelease: false })).mail).toBeUndefined();
    expect(isOn()).toBe(false);
  });

  test('never undoes the owner, who has disabled the endpoint by hand since its release', async () => {
    await trippedAgo(72);
    await brake.release();
    aws.api.disableExecuteApiEndpoint = true;
    await brake.handler(REVIEW_EVENT);
    expect(isOn()).toBe(false);
    await brake.release();
    expect(isOn()).toBe(true);
  });
});

test('a release undoes closed throttles and a disabled endpoint together', async () => {
  await brake.handler(ALARM_EVENT);
  aws.api.disableExecuteApiEndpoint = true;
  await brake.release();
  expect(aws).toMatchObject({ stage: ON, api: { disableExecuteApiEndpoint: false } });
});
