import type { ServedKind } from '../../shared/engine/kind';
import { requiredVariable } from '../aws';
import { type Context, createContext } from '../features/context';
import {
  ACCESS_VARIABLE,
  CALLER_ALLOWANCE_VARIABLE,
  CHAT_HOSTS_VARIABLE,
  DAILY_SOLVER_SECONDS_VARIABLE,
  DEFAULT_CALLER_ALLOWANCE,
  DEFAULT_DAILY_SOLVER_SECONDS,
  ORIGIN_SECRET_VARIABLE,
  PUBLIC_URL_VARIABLE,
  type SiteSettings,
  TIME_ZONE_VARIABLE,
} from '../settings';
import { Database } from '../store/database';
import { ENDPOINT_VARIABLE, TABLE_NAME_VARIABLE } from '../store/keys';
import { Site } from '../store/site';

/** A function reads the stored settings again once they are this old. */
const SETTINGS_MS = 10_000;

/** The context of a deployed function. The stack's variables give the site's settings only until some have been stored. */
export function contextFromEnvironment(kinds: readonly ServedKind[]): Context {
  const { env } = process;
  const database = new Database({
    tableName: requiredVariable(TABLE_NAME_VARIABLE),
    endpoint: env[ENDPOINT_VARIABLE] || undefined,
  });
  let read: { readonly at: number; readonly settings?: SiteSettings } | undefined;
  return createContext(database, kinds, {
    async currentSettings() {
      const at = Date.now();
      if (!read || at - read.at > SETTINGS_MS) read = { at, settings: await new Site(database).settings() };
      return read.settings;
    },
    timeZone: env[TIME_ZONE_VARIABLE] || 'UTC',
    access: env[ACCESS_VARIABLE] === 'invite' ? 'invite' : 'open',
    publicUrl: env[PUBLIC_URL_VARIABLE] || undefined,
    chatHosts: env[CHAT_HOSTS_VARIABLE] ? env[CHAT_HOSTS_VARIABLE].split(',') : [],
    limits: {
      callerAllowance: Number(env[CALLER_ALLOWANCE_VARIABLE] || DEFAULT_CALLER_ALLOWANCE),
      dailySolverSeconds: Number(env[DAILY_SOLVER_SECONDS_VARIABLE] || DEFAULT_DAILY_SOLVER_SECONDS),
      originSecret: env[ORIGIN_SECRET_VARIABLE],
    },
  });
}
