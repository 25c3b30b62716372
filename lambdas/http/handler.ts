/**
 * Turns an API Gateway event into a validated call of an operation. Every function uses this handler. A web
 * framework would turn each event into a fetch Request, and loading that makes a cold function's first request slow.
 */
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import type { GenericSchema } from 'valibot';
import { type ProblemFacts, validate } from '../../shared/api/problems';
import {
  API_PREFIX,
  bodySchemaOf,
  MAX_BODY_BYTES,
  needsToken,
  PATH_PARAMETER,
  ROUTE_NAMES,
  ROUTES,
  type Route,
  type RouteName,
  successStatusOf,
} from '../../shared/api/routes';
import { puzzleSpec } from '../../shared/api/types';
import { accept, mapOutcome, refuse } from '../../shared/engine/outcome';
import { decodeText } from '../../shared/text/text';
import { MOST_RACES, Unavailable } from '../aws';
import { type Context, LOST_RACE, type Operation, type Result } from '../features/context';
import { NewerFormat } from '../store/database';
import { openStore } from '../store/store';
import { ACCESS_CHECKS } from './access';
import { Allowances } from './allowance/allowance';
import { AllowanceSpent } from './allowance/bill';
import { type HttpReply, jsonReply, PREFLIGHT_REPLY, problemReply } from './reply';

/** The parts of a payload 2.0 event that the API reads. `serve` builds such events from its own requests. */
export interface HttpEvent
  extends Pick<APIGatewayProxyEventV2, 'rawPath' | 'rawQueryString' | 'headers' | 'body' | 'isBase64Encoded'> {
  readonly requestContext: {
    readonly requestId: string;
    readonly http: { readonly method: string; readonly sourceIp?: string };
  };
}

export type Handler = (event: HttpEvent) => Promise<HttpReply>;

export type Operations<Name extends RouteName, C extends Context = Context> = { readonly [N in Name]: Operation<N, C> };

export function createHandler<C extends Context>(context: C, operations: Partial<Operations<RouteName, C>>): Handler {
  const { kinds, database, limits, log } = context;
  const spec = puzzleSpec(kinds);
  const allowances = limits && new Allowances(context, limits);

  async function run<Name extends RouteName>(given: C, name: Name, event: HttpEvent): Promise<Result<unknown>> {
    const operation = operations[name];
    if (!operation) throw new Error(`This function does not serve ${name}`);
    const route: Route = ROUTES[name];
    const call = readCall(event, route, bodySchemaOf(route, spec));
    if (!call.ok) return call;
    const request = { ...parametersOf(name, event.rawPath), ...call.value };
    // A move or an undo depends on no setting, so it skips reading them and stays at two database calls.
    const context = name === 'move' || name === 'undo' ? given : { ...given, ...(await given.currentSettings?.()) };
    for (let races = 0; races < MOST_RACES; races++) {
      const granted = await ACCESS_CHECKS[route.audience](context, request);
      if (!granted.ok) return granted;
      // The compiler cannot follow a route's name to its schemas and its access check, which have just run.
      const result = await operation(context, { ...request, ...granted.value } as Parameters<Operation<Name, C>>[1]);
      if (result !== LOST_RACE) return result;
    }
    return LOST_RACE;
  }

  async function runWithinAllowance(name: RouteName, event: HttpEvent): Promise<Result<unknown>> {
    const bill = await allowances?.openBill({
      sourceIp: event.requestContext.http.sourceIp,
      headers: event.headers ?? {},
      token: bearerTokenOf(event),
      route: name,
    });
    if (!bill) return run(context, name, event);
    const store = openStore(database.meteredBy(bill), kinds);
    try {
      return await run({ ...context, store, asSearch: bill.search.bind(bill) }, name, event);
    } finally {
      // The operation has finished, so failing to record its cost must not fail the request.
      await bill.close().catch((error: unknown) => log.warn('allowance not written', { error }));
    }
  }

  return async (event) => {
    const started = performance.now();
    const { requestId, http } = event.requestContext;
    if (http.method === 'OPTIONS') return PREFLIGHT_REPLY;
    const name = ROUTE_NAMES.find((name) => ROUTES[name].method === http.method && parametersOf(name, event.rawPath));
    if (!name) return replyToUnknownRoute(requestId, event.rawPath);

    // Only these fields are logged: no token, no name, and nothing else that a caller chose.
    const fields = { requestId, route: name };
    const result = await runWithinAllowance(name, event).catch((error: unknown): Result<never> => {
      if (error instanceof AllowanceSpent) return { ok: false, refusal: error.facts };
      log[error instanceof Unavailable ? 'warn' : 'error']('fault', { ...fields, error });
      return { ok: false, refusal: problemFor(error, requestId) };
    });
    const reply = result.ok
      ? jsonReply(requestId, successStatusOf(ROUTES[name], result.value), result.value)
      : problemReply(requestId, result.refusal);
    const code = result.ok ? undefined : result.refusal.code;
    log.info('request', {
      ...fields,
      status: reply.statusCode,
      code,
      ms: Math.round(performance.now() - started),
    });
    return reply;
  };
}

const patterns: Partial<Record<RouteName, RegExp>> = {};

/** The values of the route's path parameters, or undefined if the path does not match the route. */
function parametersOf(name: RouteName, path: string): object | undefined {
  patterns[name] ??= new RegExp(
    `^${API_PREFIX}${ROUTES[name].path.replaceAll('.', '\\.').replace(PATH_PARAMETER, '(?<$1>[^/]+)')}$`,
  );
  const found = patterns[name].exec(path);
  return found ? { ...found.groups } : undefined;
}

/** Returns '' if the request has none. */
function bearerTokenOf({ headers }: HttpEvent): string {
  // API Gateway lowers the case of header names, and `sam local` does not.
  return /^bearer +(\S+)/i.exec(headers?.authorization ?? headers?.Authorization ?? '')?.[1] ?? '';
}

function readCall(
  event: HttpEvent,
  route: Route,
  bodySchema?: GenericSchema,
): Result<{ token: string; query: unknown; body: unknown }> {
  const bytes = Buffer.from(event.body ?? '', event.isBase64Encoded ? 'base64' : 'utf8');
  if (bytes.length > MAX_BODY_BYTES) return refuse('too-large', `A body is at most ${MAX_BODY_BYTES / 1024} KB`);
  const token = bearerTokenOf(event);
  if (needsToken(route) && !token) return refuse('missing-token', 'Send the header Authorization: Bearer <token>');

  const query = route.query ? readQuery(route.query, event.rawQueryString) : accept(undefined);
  if (!query.ok) return query;
  const body = bodySchema ? readBody(bodySchema, bytes) : accept(undefined);
  return mapOutcome(body, (value) => ({ token, query: query.value, body: value }));
}

/** A query's values all arrive as text. Those that the schema does not want as text are read as numbers or booleans. */
function readQuery(schema: NonNullable<Route['query']>, text: string): Result<unknown> {
  const fields = [...new URLSearchParams(text)].map(([key, value]) => {
    if (schema.entries[key]?.expects?.includes('string')) return [key, value];
    if (value === 'true' || value === 'false') return [key, value === 'true'];
    return [key, /^\d+$/.test(value) ? Number(value) : value];
  });
  return validate(schema, Object.fromEntries(fields));
}

/** A body is read as JSON whatever its Content-Type, and in any encoding that an editor saves, so `curl -d @file` works. */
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

function replyToUnknownRoute(requestId: string, path: string): HttpReply {
  const allow = ROUTE_NAMES.flatMap((name) => (parametersOf(name, path) ? ROUTES[name].method : [])).join(', ');
  return allow
    ? problemReply(requestId, { code: 'method-not-allowed', detail: `This path takes ${allow}` }, { allow })
    : problemReply(requestId, { code: 'not-found', detail: 'There is no such route. See /api/v1/openapi.json' });
}

function problemFor(error: unknown, requestId: string): ProblemFacts {
  if (error instanceof Unavailable)
    return { code: 'unavailable', detail: `${error.message}. Send the same request again`, retryAfter: 1 };
  const cause = error instanceof NewerFormat ? error.message : 'The server failed';
  return { code: 'internal', detail: `${cause}. Its log has more under request ${requestId}` };
}
