import { type Context, createContext } from '../../lambdas/features/context';
import { SOLVING } from '../../lambdas/features/solving/solver';
import { createApi } from '../../lambdas/http/services';
import type { Database } from '../../lambdas/store/database';
import { jewels } from '../../shared/kinds/jewels/kind';
import { pg } from '../../shared/kinds/pg/kind';
import { startDatabase } from './database';

let requests = 0;

/** As API Gateway sends it, in payload format 2.0. A body that is not text or bytes is sent as JSON. */
export function gatewayEvent(method: string, url: string, { body, token, sourceIp, headers } = {}) {
  const [path, ...query] = url.split('?');
  const binary = body instanceof Uint8Array;
  return {
    version: '2.0',
    routeKey: '$default',
    rawPath: `/api/v1${path}`,
    rawQueryString: query.join('?'),
    headers: {
      'content-type': 'application/x-www-form-urlencoded',
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
    requestContext: {
      requestId: `request-${++requests}`,
      stage: '$default',
      http: { method, sourceIp, path: `/api/v1${path}` },
    },
    body: binary ? Buffer.from(body).toString('base64') : typeof body === 'string' ? body : JSON.stringify(body),
    isBase64Encoded: binary,
  };
}

/** The real handlers on a database, with a clock that a test can move and a log that it can read. */
export function apiOn(database: Database, given: Partial<Context> = {}) {
  const logged: object[] = [];
  const record = (level) => (message, fields) => logged.push({ level, message, ...fields });
  const clock = { ms: Date.parse('2026-12-25T12:00:00Z') };
  // Not the list of all kinds, so that adding a kind changes no test's count of challenges or cost.
  const context = createContext(database, given.kinds ?? [pg, jewels], {
    log: { info: record('info'), warn: record('warn'), error: record('error') },
    now: () => new Date(clock.ms++),
    ...given,
  });
  const handler = createApi(context, context.kinds, { ...SOLVING, ...given });

  async function call(method: string, url: string, options = {}) {
    const { statusCode, headers, body } = await handler(gatewayEvent(method, url, options));
    return { status: statusCode, headers, body: body ? JSON.parse(body) : undefined };
  }
  const get = (url: string) => call('GET', url);
  const post = (url: string, body?: unknown, token?: string) => call('POST', url, { body, token });

  async function start(spec: object) {
    const { status, body } = await post('/games', spec);
    if (status !== 201) throw new Error(`No game: ${JSON.stringify(body)}`);
    const { game, token } = body;
    const path = `/games/${game.id}`;
    return {
      ...game,
      token,
      move: (version, ...moves) => post(`${path}/moves`, { version, moves }, token),
      undo: (version) => post(`${path}/undo`, { version }, token),
      hint: () => post(`${path}/hint`, undefined, token),
      finish: (name) => post(`${path}/finish`, { name }, token),
      read: async () => (await get(path)).body.game,
    };
  }

  /** A game on a `ladder` with this many triples taken, so 45 points each. */
  async function climb(puzzle: object, triples: number) {
    const game = await start(puzzle);
    if (triples > 0) await game.move(0, ...Array.from({ length: triples }, (_, row) => ({ row, col: 0 })));
    return game;
  }

  async function enter(puzzle: object, name: string, triples: number) {
    const game = await climb(puzzle, triples);
    return { ...game, standing: (await game.finish(name)).body.standing };
  }

  const leaderboard = async (puzzleId: string, query = '') =>
    (await get(`/puzzles/${puzzleId}/leaderboard${query}`)).body;

  return { context, store: context.store, logged, clock, handler, call, get, post, start, climb, enter, leaderboard };
}

export async function startApi(given: Partial<Context> = {}) {
  const started = await startDatabase();
  return { ...started, ...apiOn(started.database, given) };
}

let ladders = 0;

/** A puzzle not used before, on which `row 0` takes 45 points for each of its five rows in turn. */
export function ladder() {
  const mark = (ladders++).toString(2).padStart(10, '0').replaceAll('0', 'D').replaceAll('1', 'T');
  return { kind: 'jewels', board: Array.from({ length: 5 }, () => `SSS${mark}`) };
}
