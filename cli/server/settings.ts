/** The flags of `serve` that a site remembers. Each changes its setting, and leaving it out changes nothing. */
import { isDeepStrictEqual } from 'node:util';
import { CHAT_HOSTS_WANTED, parseChatHosts } from '../../lambdas/features/chat/hosts';
import type { Context } from '../../lambdas/features/context';
import { changeSettings } from '../../lambdas/features/owner/settings';
import { ACCESS_MODES, type SiteSettings } from '../../lambdas/settings';
import { hasBeenUsed } from '../../lambdas/store/bulk/backup';
import { isTimeZone, timeZoneWarning } from '../../shared/engine/days';
import { printable } from '../../shared/text/text';
import { describeSettings, localDefaults } from '../admin/settings';
import { usageError } from '../command';
import { unlessDamaged } from '../database/problems';

type Flags = Partial<Record<'access' | 'time-zone' | 'chat-hosts', string>>;

export function readSettingFlags({
  access: mode,
  'time-zone': timeZone,
  'chat-hosts': hosts,
}: Flags): Partial<SiteSettings> {
  const access = ACCESS_MODES.find((known) => known === mode);
  if (mode !== undefined && !access)
    throw usageError(`--access needs ${ACCESS_MODES.join(' or ')}, not '${printable(mode)}'`);
  if (timeZone !== undefined && !isTimeZone(timeZone))
    throw usageError(`--time-zone needs an IANA name such as Europe/Berlin, not '${printable(timeZone)}'`);
  const chatHosts = hosts === undefined ? undefined : parseChatHosts(hosts);
  if (hosts !== undefined && !chatHosts) throw usageError(`--chat-hosts needs ${CHAT_HOSTS_WANTED}`);
  return { access, timeZone, chatHosts };
}

/** Prints the settings on a terminal, and otherwise when they have changed or a site in use gets its first. */
export async function applySettings(context: Context, given: Partial<SiteSettings>): Promise<SiteSettings> {
  const before = await context.store.site.settings();
  const settings = await changeSettings(context, given, before ?? localDefaults());
  const isNews = before
    ? !isDeepStrictEqual(before, settings)
    : (await unlessDamaged(hasBeenUsed(context.database, context.now()))) !== false;
  if (isNews || process.stderr.isTTY) console.error(`${describeSettings(settings)}. This is kept with its data`);
  const warning = timeZoneWarning(settings.timeZone, context.now());
  if (warning) console.error(warning);
  return settings;
}
