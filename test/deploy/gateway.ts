/** An HTTP API that knows only the template's routes, and chooses among them by API Gateway's rules. */
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { close, listen } from '../../cli/server/listen';

function matches(key: string, method: string, path: string): boolean {
  if (key === '$default') return true;
  const [routeMethod, pattern] = key.split(' ');
  const expression = pattern
    .replaceAll('.', '\\.')
    .replace(/\{\w+\+\}/, '.+')
    .replace(/\{\w+\}/g, '[^/]+');
  return [method, 'ANY'].includes(routeMethod) && new RegExp(`^${expression}$`).test(path);
}

/** A full match, then a greedy one, then $default. */
const precedence = ({ key }) => (key === '$default' ? 2 : Number(key.includes('+}')));

export async function startGateway(routes, invoke) {
  const ordered = [...routes].sort((a, b) => precedence(a) - precedence(b));
  /** The statuses that each route has given. */
  const served = new Map<string, number[]>(routes.map(({ key }) => [key, []]));

  const server = createServer(async (request, response) => {
    const [rawPath, rawQueryString = ''] = request.url.split('?');
    const { method, headers } = request;
    const route = ordered.find(({ key }) => matches(key, method, rawPath));
    const body = await buffer(request);
    const isBase64Encoded = body.length > 0 && headers['content-type'] !== 'application/json';
    const reply = await invoke(route.lambda, {
      version: '2.0',
      routeKey: route.key,
      rawPath,
      rawQueryString,
      headers,
      requestContext: {
        requestId: randomUUID(),
        stage: '$default',
        http: { method, path: rawPath, sourceIp: request.socket.remoteAddress },
      },
      body: body.toString(isBase64Encoded ? 'base64' : 'utf8') || undefined,
      isBase64Encoded,
    }).catch(() => ({ statusCode: 500, body: '{"message":"Internal Server Error"}' }));
    served.get(route.key).push(reply.statusCode);
    response.writeHead(reply.statusCode, reply.headers);
    response.end(Buffer.from(reply.body ?? '', reply.isBase64Encoded ? 'base64' : 'utf8'));
  });
  return { url: await listen(server), served, stop: () => close(server) };
}
