/**
 * From an API Gateway event to a validated call of an operation, for every function. It works on the event itself: a web
 * framework would turn each event into a fetch Request, and loading that makes a cold function's first request slow.
 */
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { match } from 'path-to-regexp';
import type { GenericSchema } from 'valibot';
import { type ProblemFacts, validate } from '../../shared/api/problems';
import {
  API_PREFIX,
  bodySchemaOf,
  type Call,
  MAX_BODY_BYTES,
  PATH_PARAMETER,
  ROUTE_NAMES,
  ROUTES,
  type Route,
  type RouteName,
  successStatusOf,
} from '../../shared/api/routes';
import { puzzleSpec } from '../../shared/api/types';
import type { ServedKind } from '../../shared/engine/kind';
import { accept, refuse } from '../../shared/engine/outcome';
import { decodeText } from '../../shared/text/text';
import { Unavailable } from '../aws';
import type { Context, Operation, Result } from '../context';
import { NewerFormat } from '../table/database';
import { type HttpReply, jsonReply, PREFLIGHT_REPLY, problemReply } from './reply';

/** The parts of a payload 2.0 event that the API reads. `serve` makes the same from its own requests. */
export interface HttpEvent
  extends Pick<APIGatewayProxyEventV2, 'rawPath' | 'rawQueryString' | 'headers' | 'body' | 'isBase64Encoded'> {
  readonly requestContext: { readonly requestId: string; readonly http: { readonly method: string } };
}

export type Handler = (event: HttpEvent) => Promise<HttpReply>;

export type Operations<Name extends RouteName, K extends ServedKind = ServedKind> = {
  readonly [N in Name]: Operation<N, K>;
};

export function createHandler<K extends ServedKind>(
  context: Context<K>,
  operations: Partial<Operations<RouteName, K>>,
): Handler {
  const spec = puzzleSpec(context.kinds);

  async function run<Name extends RouteName>(name: Name, event: HttpEvent): Promise<Result<unknown>> {
    const operation = operations[name];
    if (!operation) throw new Error(`This function does not serve ${name}`);
    const call = readCall(event, name, bodySchemaOf(ROUTES[name], spec));
    return call.ok ? operation(context, call.value) : call;
  }

  return async (event) => {
    const started = performance.now();
    const { requestId, http } = event.requestContext;
    if (http.method === 'OPTIONS') return PREFLIGHT_REPLY;
    const name = ROUTE_NAMES.find((name) => ROUTES[name].method === http.method && parametersOf(name, event.rawPath));
    if (!name) return unrouted(requestId, event.rawPath);

    // Only these fields are logged: no token, no name, and nothing else that a caller chose.
    const fields = { requestId, route: name };
    const result = await run(name, event).catch((error: unknown): Result<never> => {
      context.log[error instanceof Unavailable ? 'warn' : 'error']('fault', { ...fields, error });
      return { ok: false, refusal: problemFor(error, requestId) };
    });
    const reply = result.ok
      ? jsonReply(requestId, successStatusOf(ROUTES[name]), result.value)
      : problemReply(requestId, result.refusal);
    const code = result.ok ? undefined : result.refusal.code;
    context.log.info('request', {
      ...fields,
      status: reply.statusCode,
      code,
      ms: Math.round(performance.now() - started),
    });
    return reply;
  };
}

/** Compiled at first use, which keeps them out of a function's start. */
const matchers: Partial<Record<RouteName, ReturnType<typeof match>>> = {};

/** Undefined where the path is not the route's. */
function parametersOf(name: RouteName, path: string): object | undefined {
  matchers[name] ??= match(API_PREFIX + ROUTES[name].path.replace(PATH_PARAMETER, ':$1'), {
    decode: false,
    sensitive: true,
    trailing: false,
  });
  const found = matchers[name](path);
  return found ? found.params : undefined;
}

function readCall<Name extends RouteName>(
  event: HttpEvent,
  name: Name,
  bodySchema?: GenericSchema,
): Result<Call<Name>> {
  const route: Route = ROUTES[name];
  const bytes = Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8');
  if (bytes.length > MAX_BODY_BYTES) return refuse('too-large', `A body is at most ${MAX_BODY_BYTES / 1024} KB`);
  // API Gateway lowers the case of header names, and `sam local` does not.
  const authorization = event.headers?.authorization ?? event.headers?.Authorization ?? '';
  const token = /^bearer +(\S+)/i.exec(authorization)?.[1] ?? '';
  if (route.caller && !token) return refuse('missing-token', 'Send the header Authorization: Bearer <token>');

  const query = route.query ? readQuery(route.query, event.rawQueryString) : accept(undefined);
  if (!query.ok) return query;
  const body = bodySchema ? readBody(bodySchema, bytes) : accept(undefined);
  if (!body.ok) return body;
  // The compiler cannot follow a name to its schemas, which have just checked this.
  return accept({ ...parametersOf(name, event.rawPath), token, query: query.value, body: body.value } as Call<Name>);
}

/** Every value arrives as text, so digits become a number where the schema asks for one. */
function readQuery(schema: NonNullable<Route['query']>, text: string): Result<unknown> {
  const fields = [...new URLSearchParams(text)].map(([key, value]) => {
    const isNumber = /^\d+$/.test(value) && schema.entries[key]?.expects?.includes('number');
    return [key, isNumber ? Number(value) : value];
  });
  return validate(schema, Object.fromEntries(fields));
}

/** JSON whatever the Content-Type says, and in any encoding that an editor saves, for `curl -d @file`. */
function readBody(schema: GenericSchema, bytes: Uint8Array): Result<unknown> {
  let body: unknown;
  try {
    body = JSON.parse(decodeText(bytes).text.trim() || '{}');
  } catch {
    return refuse('invalid-request', 'body: it is not valid JSON');
  }
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return validate(schema, body);
  return refuse('invalid-request', 'body: it must be a JSON object');
}

function unrouted(requestId: string, path: string): HttpReply {
  const allow = ROUTE_NAMES.flatMap((name) => (parametersOf(name, path) ? ROUTES[name].method : [])).join(', ');
  return allow
    ? problemReply(requestId, { code: 'method-not-allowed', detail: `This path takes ${allow}` }, { allow })
    : problemReply(requestId, { code: 'not-found', detail: 'There is no such route. See /api/v1/openapi.json' });
}

function problemFor(error: unknown, requestId: string): ProblemFacts {
  if (error instanceof Unavailable)
    return { code: 'unavailable', detail: `${error.message}. Send the same request again` };
  const cause = error instanceof NewerFormat ? error.message : 'The server failed';
  return { code: 'internal', detail: `${cause}. Its log has more under request ${requestId}` };
}
