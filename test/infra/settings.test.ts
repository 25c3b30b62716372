import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { context } from '../../cdk.json';
import { readSettings, SETTING_NAMES } from '../../infra/settings';
import { EVERY_SETTING } from './template';

test('the defaults, whatever context the CDK adds of its own', () => {
  const own = {
    ...context,
    'aws:cdk:bundling-stacks': ['**'],
    'acknowledged-issue-numbers': [1],
    'cli-telemetry': false,
  };
  expect(readSettings(own).value).toEqual({
    stackName: 'Gridgames',
    cdn: true,
    moveRate: 100,
    requestRate: 10,
    solverRate: 2,
    solverMemory: 512,
    tableReadRate: 1000,
    tableWriteRate: 200,
    callerAllowance: 40_000,
    dailyRequests: 200_000,
    dailySolverSeconds: 7200,
    autoRelease: true,
  });
});

test('the keys, which owners have in their files, stay', () => {
  expect([...SETTING_NAMES].sort()).toEqual(['cdn', 'firstClub', ...Object.keys(EVERY_SETTING)].sort());
});

test('text from -c means the same as JSON from a file', () => {
  const fromFile = readSettings({ cdn: false, moveRate: 7 });
  expect(fromFile.value).toMatchObject({ cdn: false, moveRate: 7 });
  expect(readSettings({ cdn: 'false', moveRate: '7' })).toEqual(fromFile);
});

test('chatHosts is a list, or text with commas', () => {
  const chatHosts = ['chat.example.org', '10.0.0.5:8065'];
  expect(readSettings({ chatHosts }).value.chatHosts).toEqual(chatHosts);
  expect(readSettings({ chatHosts: chatHosts.join(', ') }).value.chatHosts).toEqual(chatHosts);
  expect([[], '', undefined].map((chatHosts) => readSettings({ chatHosts }).value.chatHosts)).toEqual([
    [],
    [],
    undefined,
  ]);
});

test.each([
  [{ cdn: 'no' }, 'cdn must be true or false, not "no"'],
  [{ moveRate: '0' }, 'moveRate must be a whole number from 1 to 2500, not "0"'],
  [{ moveRate: 1.5 }, 'moveRate must be a whole number from 1 to 2500, not 1.5'],
  [{ moveRate: '' }, 'moveRate must be a whole number from 1 to 2500, not ""'],
  [{ dailyRequests: '100,000' }, 'dailyRequests must be a whole number from 1 to 1000000000, not "100,000"'],
  [{ solverMemory: null }, 'solverMemory must be a whole number from 256 to 10240, not null'],
  [{ timeZone: 'Europe/Londn' }, 'timeZone must be an IANA time zone such as Europe/London, not "Europe/Londn"'],
  [{ timeZone: '+01:00' }, 'timeZone must be an IANA time zone'],
  [{ chatHosts: 'https://chat.example.org/' }, 'chatHosts must be hosts with commas between them'],
  [{ timeZone: 1 }, 'timeZone must be an IANA time zone'],
  [{ callerAllowance: '0' }, 'callerAllowance must be a whole number from 1'],
  [{ firstClub: ' ' }, 'firstClub must be a name of 1 to 32 characters'],
  [{ stackName: 'my stack' }, 'stackName must be a letter, then'],
  [{ alertEmail: 'a@example.org,b@example.org' }, 'alertEmail must be one email address'],
  [{ existingTable: 'a/b' }, "existingTable must be a table's name"],
  [{ ...EVERY_SETTING, domainName: 'https://games.example.org' }, 'domainName must be a lower-case host name'],
  [{ ...EVERY_SETTING, certificateArn: EVERY_SETTING.certificateArn.replace('us-east', 'eu-west') }, 'in us-east-1'],
  [{ domainName: EVERY_SETTING.domainName }, 'domainName needs certificateArn'],
  [{ certificateArn: EVERY_SETTING.certificateArn }, 'certificateArn needs domainName'],
  [{ ...EVERY_SETTING, cdn: 'false' }, 'it cannot go with cdn=false'],
  [{ webAclArn: 'CreatedByCloudFront-1a2b' }, "webAclArn must be the ARN of the distribution's web ACL"],
  [{ webAclArn: EVERY_SETTING.webAclArn, cdn: 'false' }, 'webAclArn needs CloudFront'],
  [{ monthlyBudget: '5' }, 'monthlyBudget needs alertEmail'],
  [{ alertEmial: 'owner@example.org' }, "'alertEmial' is not one of stackName, cdn,"],
  [{ alert_mail: 'owner@example.org' }, "'alert_mail' is not one of"],
  [{ 'alert-email': 'owner@example.org' }, "'alert-email' is not one of"],
])('%j is refused', (given, detail) => {
  expect(readSettings(given).refusal.detail).toContain(detail);
});

test('a budget is refused in a Region where it would fail the deploy, and nothing else is', () => {
  expect(readSettings(EVERY_SETTING, 'eu-north-1').refusal.detail).toContain('cannot make a budget in eu-north-1');
  expect(readSettings(EVERY_SETTING, 'eu-west-1').ok).toBe(true);
  expect(readSettings({ alertEmail: 'owner@example.org' }, 'eu-north-1').ok).toBe(true);
});

test('the docs list every setting with its default', () => {
  const docs = readFileSync(join(__dirname, '../../docs/deploy.md'), 'utf8').replace(/ +/g, ' ');
  const defaults = { ...readSettings({}).value, access: 'open', timeZone: 'UTC' };
  for (const name of SETTING_NAMES)
    expect(docs).toContain(`| \`${name}\` | ${name in defaults ? `\`${defaults[name]}\`` : 'none'} |`);
});
