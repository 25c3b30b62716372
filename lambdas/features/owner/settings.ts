import { DEFAULT_SETTINGS, type SiteSettings } from '../../settings';
import type { Context } from '../context';

/**
 * Stores the settings that are given, and returns them all. One that is left out stays as it was stored, or takes its
 * default if the site has none yet. A start, a deploy and a restore call this.
 */
export async function changeSettings(
  { store: { site }, now }: Pick<Context, 'store' | 'now'>,
  given: Partial<SiteSettings>,
  defaults: SiteSettings = DEFAULT_SETTINGS,
): Promise<SiteSettings> {
  const before = (await site.settings()) ?? defaults;
  const { access = before.access, timeZone = before.timeZone, chatHosts = before.chatHosts } = given;
  await site.putSettings({ access, timeZone, chatHosts });
  if (!(await site.status()).startedAt) await site.note({ startedAt: now().toISOString() });
  return { access, timeZone, chatHosts };
}
