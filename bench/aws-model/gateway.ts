/** The stack's routes and their throttles, as a `fetch` for the real client. */
import { match } from 'path-to-regexp';
import { gatewayRoutes } from '../../infra/routes';
import type { Settings } from '../../infra/settings';
import { PATH_PARAMETER } from '../../shared/api/routes';
import { sleep, TokenBucket } from './clock';
import type { ModelLambda } from './lambda';

/** An assumption: the time between a phone and the gateway, each way. */
const NETWORK_MS = 40;

export interface ModelGateway {
  readonly counts: { requests: number; throttled: number };
  readonly fetch: typeof fetch;
  /** Closes the throttles, as the brake does. */
  brake(): void;
}

export function modelGateway(settings: Settings, lambda: ModelLambda, sourceIp: string): ModelGateway {
  const counts = { requests: 0, throttled: 0 };
  const routes = gatewayRoutes(settings)
    .filter(({ method }) => method !== 'ANY')
    .map((route) => ({
      ...route,
      matches: match(route.path.replace(PATH_PARAMETER, ':$1')),
      bucket: new TokenBucket(route.throttle),
    }));

  async function answer({ pathname, search }: URL, { method = 'GET', headers, body }: RequestInit): Promise<Response> {
    counts.requests++;
    const route = routes.find((route) => route.method === method && route.matches(pathname));
    if (!route) throw new Error(`No route has ${method} ${pathname}`);
    if (route.bucket.isEmpty) {
      counts.throttled++;
      return Response.json({ message: 'Too Many Requests' }, { status: 429 });
    }
    route.bucket.take(1);
    const reply = await lambda.invoke(route.service, {
      rawPath: pathname,
      rawQueryString: search.slice(1),
      headers: Object.fromEntries(new Headers(headers)),
      body: body?.toString(),
      isBase64Encoded: false,
      requestContext: { requestId: 'model', http: { method, sourceIp } },
    });
    if (reply === 'throttled') return Response.json({ message: 'Service Unavailable' }, { status: 503 });
    return new Response(reply.body || null, { status: reply.statusCode, headers: reply.headers });
  }

  return {
    counts,
    brake() {
      for (const route of routes) route.bucket = new TokenBucket(route.trickle ?? { rate: 0, burst: 0 });
    },
    async fetch(url, init = {}) {
      await sleep(NETWORK_MS);
      const response = await answer(new URL(url.toString()), init);
      await sleep(NETWORK_MS);
      return response;
    },
  };
}
