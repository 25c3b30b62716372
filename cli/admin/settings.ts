/** The defaults of a site's settings on this machine, and the sentence that describes them. */
import { DEFAULT_SETTINGS, type SiteSettings } from '../../lambdas/settings';
import { isTimeZone } from '../../shared/engine/days';

/** A machine whose zone is not set, or is not one that Node knows, keeps UTC. */
export function localDefaults(): SiteSettings {
  const timeZone = Intl.DateTimeFormat().resolvedOptions().timeZone ?? '';
  return isTimeZone(timeZone) ? { ...DEFAULT_SETTINGS, timeZone } : DEFAULT_SETTINGS;
}

export function describeSettings({ access, timeZone, chatHosts }: SiteSettings): string {
  const who = access === 'invite' ? 'private' : 'open to anyone';
  return `The site is ${who}. Time zone: ${timeZone}. Chat hosts: ${chatHosts.join(', ') || 'none'}`;
}
