/** What CloudFront does for the page, for `serve` and for an account that may not use CloudFront. */
import { gzipSync } from 'node:zlib';
import { CACHE_ASSETS, pageLinkFor, SECURITY_HEADERS, type SiteFile, siteFileFor } from '../../shared/site';
import type { HttpEvent } from '../http/handler';
import type { HttpReply } from '../http/reply';

/** What the stack tells the function that serves the page. */
export const BUCKET_NAME_VARIABLE = 'BUCKET_NAME';

/** Undefined where there is no such file. */
export type ReadFile = (key: string) => Promise<Buffer | undefined>;

export type PageHandler = (event: HttpEvent) => Promise<HttpReply & { readonly isBase64Encoded?: true }>;

interface Content {
  readonly plain: Buffer;
  readonly gzipped: Buffer;
}

/** A fault is thrown: API Gateway then answers 500 and Lambda logs it. */
export function createPageHandler(readFile: ReadFile): PageHandler {
  const assets = new Map<string, Content>();

  async function contentOf({ key, headers }: SiteFile): Promise<Content | undefined> {
    const known = assets.get(key);
    if (known) return known;
    const plain = await readFile(key);
    const content = plain && { plain, gzipped: gzipSync(plain) };
    // Only these never change. A deploy replaces the HTML under a function that is still running.
    if (content && headers['cache-control'] === CACHE_ASSETS) assets.set(key, content);
    return content;
  }

  return async ({ rawPath, rawQueryString, headers, requestContext }) => {
    const { method } = requestContext.http;
    if (method !== 'GET' && method !== 'HEAD')
      return textReply(405, 'The API is under /api/v1', { allow: 'GET, HEAD' });
    const location = pageLinkFor(rawPath, rawQueryString ?? '');
    if (location) return textReply(302, `The page is at ${location}`, { location });
    const file = siteFileFor(rawPath);
    const content = file && (await contentOf(file));
    if (!file || !content) return textReply(404, 'Not found. The page is at / and the API under /api/v1');

    // An HTTP API compresses nothing itself.
    const gzip = /\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/.test(headers?.['accept-encoding'] ?? '');
    return {
      statusCode: 200,
      headers: { ...file.headers, vary: 'accept-encoding', ...(gzip && { 'content-encoding': 'gzip' }) },
      body: method === 'HEAD' ? '' : (gzip ? content.gzipped : content.plain).toString('base64'),
      isBase64Encoded: true,
    };
  };
}

function textReply(statusCode: number, text: string, headers = {}): HttpReply {
  const plainText = { 'content-type': 'text/plain; charset=utf-8', 'cache-control': 'no-store' };
  return { statusCode, headers: { ...SECURITY_HEADERS, ...plainText, ...headers }, body: `${text}\n` };
}
