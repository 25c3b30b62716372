/** Does for `serve` what API Gateway does on AWS: turns each request into an event for the API's or the page's handler. */
import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Handler } from '../../lambdas/http/handler';
import { createPageHandler, type PageHandler } from '../../lambdas/site/page';
import { MAX_BODY_BYTES } from '../../shared/api/routes';
import { PAGE_FILE, withSiteUrl } from '../../shared/site';
import type { CallerAddress } from './proxy';

/**
 * Longer than a reverse proxy keeps an idle connection (two minutes in Caddy). If this side closed first, a request that
 * was just being sent would fail with 502.
 */
export const KEEP_ALIVE_MS = 130_000;

export function servePage(folder: string, siteUrl: string): PageHandler {
  async function read(key: string): Promise<Buffer | undefined> {
    const file = await readFile(join(folder, key)).catch(() => undefined);
    return file && key === PAGE_FILE ? Buffer.from(withSiteUrl(file.toString(), siteUrl)) : file;
  }
  return createPageHandler(read, new URL(siteUrl).pathname.replace(/\/$/, ''));
}

export function createListener(api: Handler, page: PageHandler, callerAddress: CallerAddress): RequestListener {
  return (request, response) => {
    const handler = /^\/api([/?]|$)/.test(request.url ?? '') ? api : page;
    // Neither handler throws, so an error here means that the client hung up.
    answer(handler, request, callerAddress(request), response).catch(() => response.destroy());
  };
}

async function answer(
  handler: PageHandler,
  request: IncomingMessage,
  sourceIp: string,
  response: ServerResponse,
): Promise<void> {
  const [, rawPath = '', rawQueryString = ''] = /^([^?]*)\??(.*)$/s.exec(request.url ?? '') ?? [];
  // Uptime monitors ask with HEAD, which is a GET whose body Node leaves out.
  const method = request.method === 'HEAD' ? 'GET' : (request.method ?? '');
  const reply = await handler({
    rawPath,
    rawQueryString,
    headers: Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name, String(value)])),
    body: (await readBody(request)).toString('base64'),
    isBase64Encoded: true,
    requestContext: { requestId: randomUUID(), http: { method, sourceIp } },
  });
  response.statusCode = reply.statusCode;
  for (const [name, value] of Object.entries(reply.headers)) response.setHeader(name, value);
  response.end(reply.body, reply.isBase64Encoded ? 'base64' : 'utf8');
}

/** Keeps only enough of an oversized body for the handler to refuse it. The rest is read and thrown away. */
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
