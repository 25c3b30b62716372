import { PROBLEM_STATUS, type Problem, type ProblemFacts } from '../../shared/api/problems';

export interface HttpReply {
  readonly statusCode: number;
  readonly headers: Record<string, string>;
  readonly body: string;
}

/** Any origin may call: there are no cookies, so a browser adds nothing that another site could misuse. */
export const CORS = {
  methods: ['GET', 'POST'],
  requestHeaders: ['authorization', 'content-type'],
  exposedHeaders: ['retry-after', 'x-request-id'],
  maxAgeSeconds: 86_400,
} as const;

const COMMON_HEADERS = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers': CORS.exposedHeaders.join(', '),
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
};

const TITLES: Record<(typeof PROBLEM_STATUS)[keyof typeof PROBLEM_STATUS], string> = {
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  405: 'Method Not Allowed',
  409: 'Conflict',
  413: 'Content Too Large',
  422: 'Unprocessable Content',
  500: 'Internal Server Error',
  503: 'Service Unavailable',
};

export const PREFLIGHT_REPLY: HttpReply = {
  statusCode: 204,
  headers: {
    ...COMMON_HEADERS,
    'access-control-allow-methods': CORS.methods.join(', '),
    'access-control-allow-headers': CORS.requestHeaders.join(', '),
    'access-control-max-age': String(CORS.maxAgeSeconds),
  },
  body: '',
};

export function jsonReply(requestId: string, statusCode: number, body: unknown, headers = {}): HttpReply {
  return {
    statusCode,
    headers: { ...COMMON_HEADERS, 'content-type': 'application/json', 'x-request-id': requestId, ...headers },
    body: `${JSON.stringify(body)}\n`,
  };
}

export function problemReply(requestId: string, facts: ProblemFacts, headers: Record<string, string> = {}): HttpReply {
  const { code, detail, game, index, line, column } = facts;
  const status = PROBLEM_STATUS[code as keyof typeof PROBLEM_STATUS] ?? 422;
  const title = TITLES[status];
  const problem: Problem = { type: 'about:blank', title, status, code, detail, index, line, column, game, requestId };
  return jsonReply(requestId, status, problem, {
    'content-type': 'application/problem+json',
    ...(code === 'missing-token' && { 'www-authenticate': 'Bearer' }),
    ...(code === 'unavailable' && { 'retry-after': '1' }),
    ...headers,
  });
}
