/** The owner's settings, from CDK context. A value is text when it comes from `-c`, and any JSON from a file. */
import * as v from 'valibot';
import { CHAT_HOSTS_WANTED, parseChatHosts } from '../lambdas/features/chat/hosts';
import { ACCESS_MODES, DEFAULT_CALLER_ALLOWANCE, DEFAULT_DAILY_SOLVER_SECONDS } from '../lambdas/settings';
import { isTimeZone } from '../shared/engine/days';
import { accept, type Outcome, type Refusal, refuse } from '../shared/engine/outcome';
import { MAX_NAME_LENGTH, parseName } from '../shared/text/name';
import { printable } from '../shared/text/text';

function wholeNumber(least: number, most: number): v.GenericSchema<unknown, number> {
  const wanted = `a whole number from ${least} to ${most}`;
  return v.pipe(
    v.union([v.number(), v.pipe(v.string(), v.digits(wanted), v.transform(Number))], wanted),
    v.check((value) => Number.isInteger(value) && value >= least && value <= most, wanted),
  );
}

function text(pattern: RegExp, wanted: string): v.GenericSchema<unknown, string> {
  return v.pipe(v.string(wanted), v.regex(pattern, wanted));
}

const yesOrNo = v.pipe(
  v.union([v.boolean(), v.picklist(['true', 'false'])], 'true or false'),
  v.transform((value) => String(value) === 'true'),
);

const TIME_ZONE = 'an IANA time zone such as Europe/London';
const CLUB_NAME = `a name of 1 to ${MAX_NAME_LENGTH} characters`;

const SCHEMA = v.object({
  // The name and the Region together name CloudFront's access control, which may have 64 characters.
  stackName: v.optional(
    text(/^[A-Za-z][A-Za-z\d-]{0,39}$/, 'a letter, then up to 39 letters, digits or hyphens'),
    'Gridgames',
  ),
  cdn: v.optional(yesOrNo, true),
  domainName: v.optional(
    text(/^([a-z\d]([a-z\d-]*[a-z\d])?\.)+[a-z][a-z\d-]+$/, 'a lower-case host name such as games.example.org'),
  ),
  certificateArn: v.optional(
    text(
      /^arn:aws:acm:us-east-1:\d{12}:certificate\/[\w-]+$/,
      'the ARN of an ACM certificate in us-east-1, the only Region where CloudFront looks',
    ),
  ),
  webAclArn: v.optional(
    text(/^arn:aws:wafv2:us-east-1:\d{12}:global\/webacl\/[\w-]+\/[\w-]+$/, "the ARN of the distribution's web ACL"),
  ),
  // The next three have no default, because leaving one out keeps what the site has stored.
  timeZone: v.optional(v.pipe(v.string(TIME_ZONE), v.check(isTimeZone, TIME_ZONE))),
  chatHosts: v.optional(
    v.pipe(
      v.union([v.string(), v.array(v.string())], CHAT_HOSTS_WANTED),
      v.transform((hosts) => parseChatHosts(String(hosts))),
      v.array(v.string(), CHAT_HOSTS_WANTED),
    ),
  ),
  access: v.optional(v.picklist(ACCESS_MODES, ACCESS_MODES.join(' or '))),
  firstClub: v.optional(
    v.pipe(
      v.string(CLUB_NAME),
      v.check((name) => parseName(name).ok, CLUB_NAME),
    ),
  ),
  alertEmail: v.optional(text(/^[^\s@,;<>]+@[^\s@,;<>]+\.[^\s@,;<>]+$/, 'one email address')),
  monthlyBudget: v.optional(wholeNumber(1, 1_000_000)),
  // The upper limits keep every throttle within the smallest quota of any Region: 2,500 a second, 1,250 at once.
  moveRate: v.optional(wholeNumber(1, 2500), 100),
  requestRate: v.optional(wholeNumber(1, 2500), 10),
  solverRate: v.optional(wholeNumber(1, 2500), 2),
  solverMemory: v.optional(wholeNumber(256, 10_240), 512),
  tableReadRate: v.optional(wholeNumber(1, 40_000), 1000),
  tableWriteRate: v.optional(wholeNumber(1, 40_000), 200),
  callerAllowance: v.optional(wholeNumber(1, 1_000_000_000), DEFAULT_CALLER_ALLOWANCE),
  dailyRequests: v.optional(wholeNumber(1, 1_000_000_000), 200_000),
  dailySolverSeconds: v.optional(wholeNumber(1, 100_000_000), DEFAULT_DAILY_SOLVER_SECONDS),
  autoRelease: v.optional(yesOrNo, true),
  existingTable: v.optional(text(/^[\w.-]{3,255}$/, "a table's name")),
});

export type Settings = v.InferOutput<typeof SCHEMA>;

export const SETTING_NAMES: readonly string[] = Object.keys(SCHEMA.entries);

/** The Regions whose published schemas have no AWS::Budgets::Budget. CloudFormation would reject the whole template there. */
const REGIONS_WITHOUT_BUDGETS =
  /^(af-south-1|ap-east-[12]|ap-northeast-3|ap-south-2|ap-southeast-[3-7]|ca-west-1|eu-central-2|eu-north-1|eu-south-[12]|il-central-1|me-(central|south)-1|mx-central-1)$/;

/** `region` is where the owner's profile points, if that is known. */
export function readSettings(
  context: Record<string, unknown>,
  region = '',
): Outcome<Settings, Refusal<'invalid-setting'>> {
  const unknown = Object.keys(context).find(isMistyped);
  if (unknown) {
    return refuse('invalid-setting', `'${printable(unknown)}' is not one of ${SETTING_NAMES.join(', ')}`);
  }
  const parsed = v.safeParse(SCHEMA, context, { abortEarly: true });
  if (!parsed.success) {
    const key = v.getDotPath(parsed.issues[0]) ?? '';
    const given = printable(JSON.stringify(context[key]), 120);
    return refuse('invalid-setting', `${key} must be ${parsed.issues[0].message}, not ${given}`);
  }
  const conflict = findConflict(parsed.output, region);
  return conflict ? refuse('invalid-setting', conflict) : accept(parsed.output);
}

/** A mistyped key would silently leave a guard off. The CDK's own keys have a namespace or one of these prefixes. */
function isMistyped(key: string): boolean {
  return !SETTING_NAMES.includes(key) && !/[@:/]|^(acknowledged|aws|cdk|cli)\b/.test(key);
}

function findConflict(settings: Settings, region: string): string | undefined {
  const { cdn, domainName, certificateArn, webAclArn, alertEmail, monthlyBudget } = settings;
  if (domainName && !certificateArn) return 'domainName needs certificateArn';
  if (certificateArn && !domainName) return 'certificateArn needs domainName';
  if (domainName && !cdn) return 'domainName needs CloudFront, so it cannot go with cdn=false';
  if (webAclArn && !cdn) return 'webAclArn needs CloudFront, so it cannot go with cdn=false';
  if (monthlyBudget && !alertEmail) return 'monthlyBudget needs alertEmail, since all a budget does is send mail';
  if (monthlyBudget && REGIONS_WITHOUT_BUDGETS.test(region))
    return `CloudFormation cannot make a budget in ${region}. Leave monthlyBudget out, and make one in the Billing console`;
  return undefined;
}
