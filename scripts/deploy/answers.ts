/** The owner's answers, from flags or questions. Each is kept in cdk.context.json at once, so none is asked twice. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { confirm, isCancel, text } from '@clack/prompts';
import { context as committed } from '../../cdk.json';
import { CommandError, explained, usageError } from '../../cli/command';
import { readSettings, type Settings } from '../../infra/settings';
import { FIRST_CLUB } from '../../lambdas/features/owner/invite';

export const CONTEXT_FILE = 'cdk.context.json';
export const STOPPED = 'Stopped. Run the same command again to go on.';

export const isInteractive = Boolean(process.stdin.isTTY && process.stdout.isTTY);

/** Besides the settings, the file holds what a run that was cut off leaves for the next. */
interface Kept extends Record<string, unknown> {
  readonly 'gridgames:restored'?: string;
  readonly 'gridgames:smokePlayers'?: readonly string[];
}

export function kept(): Kept {
  if (!existsSync(CONTEXT_FILE)) return {};
  return explained(`read ${CONTEXT_FILE}`, () => JSON.parse(new TextDecoder().decode(readFileSync(CONTEXT_FILE))));
}

export function keep(changes: Kept): void {
  const json = JSON.stringify({ ...kept(), ...changes }, null, 2);
  explained(`write ${CONTEXT_FILE}`, () => writeFileSync(CONTEXT_FILE, `${json}\n`));
}

/** The settings as the CDK app will read them, once `changes` are kept. */
export function settingsWith(changes: Kept, region: string): Settings {
  const settings = readSettings({ ...kept(), ...changes, ...committed }, region);
  if (settings.ok) return settings.value;
  throw new CommandError(`${settings.refusal.detail}. docs/deploy.md lists the settings.`);
}

function answered<Answer>(answer: Answer): Exclude<Answer, symbol> {
  if (isCancel(answer)) throw new CommandError(STOPPED, 130);
  return answer as Exclude<Answer, symbol>;
}

export async function agrees(message: string): Promise<boolean> {
  return answered(await confirm({ message }));
}

async function typed(key: keyof Settings, message: string, suggestion = ''): Promise<string> {
  const validate = (value?: string): string | undefined => {
    const read = readSettings({ [key]: value?.trim() || suggestion });
    return read.ok ? undefined : read.refusal.detail;
  };
  return (
    answered(await text({ message, placeholder: suggestion, defaultValue: suggestion, validate })).trim() || suggestion
  );
}

const QUESTIONS = {
  alertEmail: { flag: '--email', ask: () => typed('alertEmail', 'Which mail address should alarms go to?') },
  timeZone: {
    flag: '--time-zone',
    ask: () =>
      typed('timeZone', 'In which time zone does a day begin?', Intl.DateTimeFormat().resolvedOptions().timeZone),
  },
  firstClub: { flag: '--club', ask: () => typed('firstClub', 'What is the first club called?', FIRST_CLUB) },
  access: {
    flag: '--access',
    ask: async () => ((await agrees('Keep the site private, for invited players only?')) ? 'invite' : 'open'),
  },
};

export type Question = keyof typeof QUESTIONS;

/** Asks each question whose answer the settings lack. */
export async function askFor(questions: readonly Question[], settings: Settings): Promise<void> {
  const open = questions.filter((key) => settings[key] === undefined);
  if (open.length > 0 && !isInteractive)
    throw usageError(`There is no terminal to ask in, so give ${open.map((key) => QUESTIONS[key].flag).join(', ')}`);
  for (const key of open) keep({ [key]: await QUESTIONS[key].ask() });
}
