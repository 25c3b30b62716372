import { STATUS_CODES } from 'node:http';
import { type Problem, type ProblemFacts, statusOf } from '../../shared/api/problems';
import { ROUTES } from '../../shared/api/routes';

export interface HttpReply {
  readonly statusCode: number;
  readonly headers: Record<string, string>;
  readonly body: string;
}

/** Any origin may call: there are no cookies, so a browser adds nothing that another site could misuse. */
const COMMON_HEADERS = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers': 'retry-after, x-request-id',
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
};

/** The titles of HTTP statuses. Node still has the names from before RFC 9110 for 413 and 422. */
const TITLES: typeof STATUS_CODES = { ...STATUS_CODES, 413: 'Content Too Large', 422: 'Unprocessable Content' };

export const PREFLIGHT_REPLY: HttpReply = {
  statusCode: 204,
  headers: {
    ...COMMON_HEADERS,
    'access-control-allow-methods': [...new Set(Object.values(ROUTES).map(({ method }) => method))].join(', '),
    'access-control-allow-headers': 'authorization, content-type',
    'access-control-max-age': '86400',
  },
  body: '',
};

export function jsonReply(requestId: string, statusCode: number, body: unknown, headers = {}): HttpReply {
  return {
    statusCode,
    headers: { ...COMMON_HEADERS, 'content-type': 'application/json', 'x-request-id': requestId, ...headers },
    body: body === undefined ? '' : `${JSON.stringify(body)}\n`,
  };
}

export function problemReply(requestId: string, facts: ProblemFacts, headers: Record<string, string> = {}): HttpReply {
  const { code, detail, game, index, line, column, closesAt, revoked, retryAfter } = facts;
  const status = statusOf(code);
  const title = TITLES[status] ?? 'Error';
  const problem: Problem = {
    type: 'about:blank',
    title,
    status,
    code,
    detail,
    index,
    line,
    column,
    closesAt,
    revoked,
    game,
    requestId,
  };
  return jsonReply(requestId, status, problem, {
    'content-type': 'application/problem+json',
    ...(code === 'missing-token' && { 'www-authenticate': 'Bearer' }),
    ...(retryAfter && { 'retry-after': String(retryAfter) }),
    ...headers,
  });
}
