/** The steps in the AWS account. The CDK's own command makes every change. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { GetCallerIdentityCommand, STSClient } from '@aws-sdk/client-sts';
import { log } from '@clack/prompts';
import { CommandError, messageOf } from '../../cli/command';

const CLIENT = { requestHandler: { connectionTimeout: 10_000, requestTimeout: 30_000, throwOnRequestTimeout: true } };
const POLL_MS = 3000;

export const CLOUDFRONT_REFUSED = 'Your account must be verified before you can add new CloudFront resources';

/** What the CDK prints, and what it means. docs/deploy.md has the same table. */
export const CAUSES: Readonly<Record<string, string>> = {
  [CLOUDFRONT_REFUSED]:
    'AWS refuses CloudFront until it has verified this account. Run this again with --no-cdn, or ask AWS Support to verify it.',
  'Has the environment been bootstrapped?':
    'The CDKToolkit stack of this Region is incomplete. Run npx cdk bootstrap with the same profile and Region.',
  'requires bootstrap stack version':
    'The CDKToolkit stack of this Region is too old. Run npx cdk bootstrap with the same profile and Region.',
  "'MemorySize' value failed to satisfy constraint": 'This account allows a function less memory. Lower solverMemory.',
  'CNAMEs you provided are already associated': 'Another CloudFront distribution has domainName. Remove it there.',
  "You can't remove or replace the web ACL":
    "The distribution is on a flat-rate plan. Set webAclArn to the plan's ACL.",
  'Unable to find Route by key':
    "The stage has kept the throttle of a route that a rollback removed. Run aws apigatewayv2 delete-route-settings --api-id ID --stage-name '$default' --route-key 'THE KEY'.",
  UPDATE_ROLLBACK_FAILED: 'An update could not be rolled back. Run npx cdk rollback.',
};

export class CdkFailure extends CommandError {
  constructor(readonly printed: string) {
    const cause = Object.entries(CAUSES).find(([words]) => printed.includes(words))?.[1];
    super(cause ?? 'The CDK failed, and says why above. Mend that, and run the same command again.');
  }
}

export async function identify(): Promise<{ account: string; region: string }> {
  const sts = new STSClient(CLIENT);
  const region = await sts.config.region().catch(() => {
    throw new CommandError('No AWS Region is set. Give one with --region, such as eu-west-2, or run aws configure.');
  });
  const { Account: account = '' } = await sts.send(new GetCallerIdentityCommand()).catch((error: unknown) => {
    throw new CommandError(
      `Cannot sign in to AWS in ${region}, so nothing was made: ${messageOf(error)}\n` +
        'If your credentials are missing or have expired, run aws configure or aws sso login, or name a --profile.',
    );
  });
  return { account, region };
}

export type Outputs = Partial<Record<string, string>>;

/** Returns undefined for a stack that is absent or was never completed. It waits for a change under way, which Ctrl-C does not stop. */
export async function outputsOf(StackName: string): Promise<Outputs | undefined> {
  const client = new CloudFormationClient(CLIENT);
  for (let polls = 0; ; polls++) {
    const reply = await client.send(new DescribeStacksCommand({ StackName })).catch((error: unknown) => {
      if (messageOf(error).includes('does not exist')) return undefined;
      throw new CommandError(`Cannot read the stack ${StackName}: ${messageOf(error)}`);
    });
    const { StackStatus = '', Outputs = [] } = reply?.Stacks?.[0] ?? {};
    // A stack stays in review until someone runs its change set, which the CDK does.
    if (!StackStatus.endsWith('_IN_PROGRESS') || StackStatus === 'REVIEW_IN_PROGRESS') {
      if (Outputs.length === 0 || /^(ROLLBACK|DELETE)/.test(StackStatus)) return undefined;
      return Object.fromEntries(Outputs.map(({ OutputKey, OutputValue }) => [OutputKey, OutputValue]));
    }
    if (polls === 0) log.info(`Waiting for AWS to finish its work on ${StackName}`);
    await sleep(POLL_MS);
  }
}

/** Runs the CDK, which npm has put on the PATH. Its progress and its errors come on standard error. */
export async function cdk(...args: string[]): Promise<void> {
  // Unless it is told the profile, the CDK prefers keys in the environment to it, and the SDK does not.
  const profile = process.env.AWS_PROFILE ? ['--profile', process.env.AWS_PROFILE] : [];
  const all = [...args, ...profile, '--no-ci', '--no-notices'];
  // On Windows `cdk` is a .cmd file, which only a shell starts, and a shell needs its arguments quoted.
  const shell = process.platform === 'win32';
  const child = spawn('cdk', shell ? all.map((arg) => `"${arg}"`) : all, {
    stdio: ['inherit', 'inherit', 'pipe'],
    shell,
  });
  let printed = '';
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    printed += text;
    process.stderr.write(text);
  });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new CdkFailure(printed);
}
