/** What a route's declaration says. */
import type * as v from 'valibot';
import type { PuzzleSpec } from '../../engine/puzzle';

export const API_PREFIX = '/api/v1';
export const MAX_BODY_BYTES = 256 * 1024;
export const PATH_PARAMETER = /\{(\w+)\}/g;

/** Each service is one Lambda function with its own permissions. */
export type Service = 'play' | 'clubs' | 'leaderboard' | 'solver' | 'passkeys' | 'owner';

/** The service that takes requests which match no route, and answers them with 404, 405 or a CORS preflight reply. */
export const FALLBACK_SERVICE: Service = 'leaderboard';

/** The audiences that need send no token, at least on an open site. */
const TOKENLESS_AUDIENCES = ['anyone', 'newcomer', 'visitor', 'game-viewer'] as const;

/**
 * Who may call a route. lambdas/http/access.ts defines each of these, and checks it before the operation runs. Only
 * `anyone` is open to strangers on a private site: a route that just needs no key on an open site is for a `visitor`.
 */
export type Audience =
  | (typeof TOKENLESS_AUDIENCES)[number]
  | 'game-holder'
  | 'player'
  | 'player-even-if-deleted'
  | 'club-member'
  | 'club-owner'
  | 'site-owner';

export type SpecSchema = v.GenericSchema<PuzzleSpec>;

export interface Route {
  readonly summary: string;
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** The path under API_PREFIX, with each parameter in braces. */
  readonly path: string;
  readonly service: Service;
  readonly audience: Audience;
  /** A player needs this route to play the day's challenges, so neither the brake nor a spent allowance closes it. */
  readonly essential?: true;
  readonly query?: v.StrictObjectSchema<v.ObjectEntries, undefined>;
  /** A body that holds a puzzle spec is given as a function, because that schema depends on the kinds being served. */
  readonly body?: v.GenericSchema | ((spec: SpecSchema) => v.GenericSchema);
  /** An example body, for the OpenAPI document. */
  readonly example?: object;
  /** A route without a reply answers 204. */
  readonly reply?: v.GenericSchema;
  /** The status of a successful reply. Default 200. */
  readonly status?: number;
  /** Whether a reply reports that the site is unwell, which makes its status 503. */
  isUnwell?(reply: unknown): boolean;
}

export function bodySchemaOf({ body }: Route, spec: SpecSchema): v.GenericSchema | undefined {
  return typeof body === 'function' ? body(spec) : body;
}

export function successStatusOf({ reply, status = 200, isUnwell }: Route, body?: unknown): number {
  if (body && isUnwell?.(body)) return 503;
  return reply ? status : 204;
}

export function needsToken({ audience }: Route): boolean {
  return !TOKENLESS_AUDIENCES.some((tokenless) => tokenless === audience);
}
