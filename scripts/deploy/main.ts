/** `npm run deploy`. Each step looks at what is there already, so the same command installs, resumes and upgrades. */
import { resolve } from 'node:path';
import { cancel, intro, log, outro } from '@clack/prompts';
import { prepareRestore } from '../../cli/admin/backup/restore';
import { CommandError, isCommandError, parseFlags } from '../../cli/command';
import { quietSdk } from '../../cli/quiet-sdk';
import type { Settings } from '../../infra/settings';
import { CdkFailure, CLOUDFRONT_REFUSED, cdk, identify, type Outputs, outputsOf } from './account';
import {
  agrees,
  askFor,
  CONTEXT_FILE,
  isInteractive,
  keep,
  kept,
  type Question,
  STOPPED,
  settingsWith,
} from './answers';
import { openSite } from './site';

const HELP = `Usage: npm run deploy -- [flags]

Puts the site on AWS or upgrades it, checks it, and prints the first invite.
It asks for what neither ${CONTEXT_FILE} nor a flag has answered.

  --email ADDRESS   Where alarms go.
  --time-zone ZONE  Where a day begins, such as Europe/London.
  --club NAME       The first club's name.
  --access MODE     invite for a private site, or open.
  --no-cdn          Leave CloudFront out.
  --restore FILE    Fill the new site from a backup.
  --profile NAME    The AWS profile, if not your usual one.
  --region REGION   The AWS Region, if not the profile's.`;

async function main(args: string[]): Promise<void> {
  const [text, on] = [{ type: 'string' }, { type: 'boolean' }] as const;
  const answerFlags = { email: text, 'time-zone': text, club: text, access: text, 'no-cdn': on };
  const { values: flags } = parseFlags(args, { ...answerFlags, restore: text, profile: text, region: text, help: on });
  if (flags.help) return console.log(HELP);
  const { email: alertEmail, 'time-zone': timeZone, club: firstClub, access } = flags;
  const given = { alertEmail, timeZone, firstClub, access, cdn: flags['no-cdn'] ? false : undefined };
  const answers = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));

  intro('gridgames');
  quietSdk();
  const { env } = process;
  if (flags.profile) env.AWS_PROFILE = flags.profile;
  const named = flags.region || env.AWS_REGION || env.AWS_DEFAULT_REGION;
  if (named) env.AWS_REGION = named;
  const { account, region } = await identify();
  // The CDK has rules of its own for finding a Region, so it is given the one that was shown.
  env.AWS_REGION = region;
  log.info(`AWS account ${account}, Region ${region}`);

  const settings = settingsWith(answers, region);
  // npm starts a script in the package's folder, and keeps the user's in INIT_CWD.
  const restore =
    flags.restore === undefined ? undefined : await prepareRestore(resolve(env.INIT_CWD ?? '', flags.restore));

  const before = await outputsOf(settings.stackName);
  if (before) refuseLostSettings(before, settings);
  else await confirmNewSite();
  keep(answers);
  await askFor(questionsFor(before, restore !== undefined), settings);

  if (!(await outputsOf('CDKToolkit'))) {
    log.step('Preparing this Region for the CDK');
    await cdk('bootstrap', `aws://${account}/${region}`);
  }
  await deploy(settings);

  const { SiteUrl: url, TableName: table, DomainTarget } = (await outputsOf(settings.stackName)) ?? {};
  if (!url || !table) throw new CommandError(`The stack ${settings.stackName} is gone. Run the same command again.`);
  if (DomainTarget) log.info(`The checks pass only once ${settings.domainName} points at ${DomainTarget}.`);
  if (!before) log.warn('Follow the link in the mail from AWS Notifications. Until you do, no alarm reaches you.');
  await openSite({ url, table, restore, firstClub: settingsWith({}, region).firstClub });
  outro(`The site is at ${url}`);
}

async function confirmNewSite(): Promise<void> {
  log.warn("An account on AWS's Free plan closes after six months, and the site with it, unless you upgrade it.");
  if (isInteractive && !(await agrees('There is no site here yet. Make one?')))
    throw new CommandError('Nothing was made. Choose another account with --profile, or another Region with --region.');
}

/** A site that stores its settings keeps them, and a backup brings a new site its settings and clubs. */
function questionsFor(site: Outputs | undefined, hasBackup: boolean): Question[] {
  if (site) return site.Settings ? ['alertEmail'] : ['alertEmail', 'timeZone', 'access'];
  return hasBackup ? ['alertEmail'] : ['alertEmail', 'timeZone', 'firstClub', 'access'];
}

/** If one of these keys is missing, as in a fresh or stale clone, its default gives the site another address or table. */
function refuseLostSettings({ SiteUrl, TableName, DomainTarget }: Outputs, settings: Settings): void {
  const lost = [
    DomainTarget && !settings.domainName && 'domainName',
    SiteUrl?.includes('.execute-api.') && settings.cdn && kept().cdn === undefined && 'cdn',
    !TableName?.startsWith(`${settings.stackName}-`) && !settings.existingTable && 'existingTable',
  ].filter(Boolean);
  if (lost.length === 0) return;
  throw new CommandError(
    `${SiteUrl} was deployed with ${lost.join(' and ')}, which ${CONTEXT_FILE} lacks here, so nothing was changed.\n` +
      'Copy that file from the clone that deployed the site, or add the setting. To change the address or the table, use npx cdk deploy.',
  );
}

async function deploy(settings: Settings): Promise<void> {
  log.step(`Deploying ${settings.stackName}`);
  try {
    await cdk('deploy', settings.stackName, '--require-approval', 'never');
  } catch (error) {
    const isRefused = error instanceof CdkFailure && error.printed.includes(CLOUDFRONT_REFUSED);
    if (!isRefused || !isInteractive || !settings.cdn || settings.domainName) throw error;
    log.warn("AWS refuses CloudFront until it has verified this account. Adding it later changes the site's address.");
    if (!(await agrees('Go on without CloudFront?'))) throw error;
    keep({ cdn: false });
    await deploy({ ...settings, cdn: false });
  }
}

function stop({ message, exitCode }: CommandError): never {
  cancel(exitCode === 2 ? `${message}\nFlags go after two dashes: npm run deploy -- --help` : message, {
    output: process.stderr,
  });
  process.exit(exitCode);
}

process.on('SIGINT', () => stop(new CommandError(STOPPED, 130)));
main(process.argv.slice(2)).catch((error: unknown) => {
  if (!isCommandError(error)) throw error;
  stop(error);
});
