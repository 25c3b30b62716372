/** What API Gateway does on AWS: each request becomes an event, for the API's handler or for the page's. */
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Handler } from '../../lambdas/http/handler';
import { createPageHandler, type PageHandler } from '../../lambdas/site/page';
import { MAX_BODY_BYTES } from '../../shared/api/routes';

export function createHttpServer(api: Handler, siteFolder: string): Server {
  const page = createPageHandler((key) => readFile(join(siteFolder, key)).catch(() => undefined));
  return createServer((request, response) => {
    const handler = /^\/api([/?]|$)/.test(request.url ?? '') ? api : page;
    // Neither handler throws, so this is a client that hung up.
    answer(handler, request, response).catch(() => response.destroy());
  });
}

async function answer(handler: PageHandler, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [, rawPath = '', rawQueryString = ''] = /^([^?]*)\??(.*)$/s.exec(request.url ?? '') ?? [];
  const reply = await handler({
    rawPath,
    rawQueryString,
    headers: Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name, String(value)])),
    body: (await readBody(request)).toString('base64'),
    isBase64Encoded: true,
    requestContext: {
      requestId: randomUUID(),
      http: { method: request.method ?? '', sourceIp: request.socket.remoteAddress ?? '' },
    },
  });
  response.statusCode = reply.statusCode;
  for (const [name, value] of Object.entries(reply.headers)) response.setHeader(name, value);
  response.end(reply.body, reply.isBase64Encoded ? 'base64' : 'utf8');
}

/** Stops just past the limit, which is enough for the handler to refuse it. The rest is read and thrown away. */
function readBody(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const done = (): void => resolve(Buffer.concat(chunks));
    request.on('end', done).on('error', reject);
    request.on('data', (chunk: Buffer) => {
      if (size > MAX_BODY_BYTES) return;
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BODY_BYTES) done();
    });
  });
}
