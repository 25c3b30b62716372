/** What the owner sets for the API's functions, and the variables in which the stack passes it. */

export const TIME_ZONE_VARIABLE = 'TIME_ZONE';
export const PUBLIC_URL_VARIABLE = 'PUBLIC_URL';
export const CHAT_HOSTS_VARIABLE = 'CHAT_HOSTS';
export const CALLER_ALLOWANCE_VARIABLE = 'CALLER_ALLOWANCE';
export const DAILY_SOLVER_SECONDS_VARIABLE = 'DAILY_SOLVER_SECONDS';
export const ORIGIN_SECRET_VARIABLE = 'ORIGIN_SECRET';
export const ACCESS_VARIABLE = 'ACCESS';

/** What a site remembers with its data. */
export interface SiteSettings {
  readonly access: Access;
  /** The time zone in which a challenge's day begins and ends. */
  readonly timeZone: string;
  /** The chat servers that clubs may post to, besides the well-known services. */
  readonly chatHosts: readonly string[];
}

export const DEFAULT_SETTINGS: SiteSettings = { access: 'open', timeZone: 'UTC', chatHosts: [] };

/** With `invite` the site is private: only its players can use it, and a new player needs a club's invite. */
export const ACCESS_MODES = ['open', 'invite'] as const;
export type Access = (typeof ACCESS_MODES)[number];

/** CloudFront adds it to each request of the API, with the origin secret as its value. */
export const ORIGIN_SECRET_HEADER = 'x-origin-secret';

/** In units a day: 400 for each of a class of 100 behind one address. */
export const DEFAULT_CALLER_ALLOWANCE = 40_000;
export const DEFAULT_DAILY_SOLVER_SECONDS = 7200;

export interface Limits {
  readonly callerAllowance: number;
  /** For all callers together. */
  readonly dailySolverSeconds: number;
  /** Proves that a request came through CloudFront, and salts the hashes of addresses. */
  readonly originSecret?: string;
  readonly exemptsLoopback?: boolean;
}
