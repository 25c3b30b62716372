/** How the page's files are delivered. `serve`, CloudFront and the fallback without CloudFront all follow this. */

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "manifest-src 'self'",
  "worker-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'referrer-policy': 'no-referrer',
} as const;

export const PAGE_FILE = 'index.html';

/** Files in this folder carry a hash of their content in their name. */
export const ASSETS_FOLDER = 'assets';
export const CACHE_ASSETS = 'public, max-age=31536000, immutable';
/** For the HTML, the service worker and whatever else keeps its name from one release to the next. */
export const CACHE_PAGE = 'no-cache';

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  html: 'text/html; charset=utf-8',
  js: 'text/javascript; charset=utf-8',
  css: 'text/css; charset=utf-8',
  json: 'application/json',
  svg: 'image/svg+xml',
  png: 'image/png',
  webmanifest: 'application/manifest+json',
};

const FILE_PATH = /* @__PURE__ */ new RegExp(`^/((?:${ASSETS_FOLDER}/)?[\\w-]+\\.(\\w+))$`);

export interface SiteFile {
  /** The file's path within the page's folder, which is also its key in S3. */
  readonly key: string;
  readonly headers: Record<string, string>;
}

/** The file that a URL's path stands for. Only plain names match, so no path leads out of the page's folder. */
export function siteFileFor(path: string): SiteFile | undefined {
  const [, key, extension = ''] = FILE_PATH.exec(path === '/' ? `/${PAGE_FILE}` : path) ?? [];
  const type = Object.hasOwn(CONTENT_TYPES, extension) ? CONTENT_TYPES[extension] : undefined;
  if (!key || !type) return undefined;
  const cache = key.startsWith(`${ASSETS_FOLDER}/`) ? CACHE_ASSETS : CACHE_PAGE;
  return { key, headers: { ...SECURITY_HEADERS, 'content-type': type, 'cache-control': cache } };
}

/** `url` has no closing slash. Chat services run no scripts, and need the absolute URL of a link preview's picture. */
export function withSiteUrl(html: string, url: string): string {
  return html.replace('property="og:image" content="', (start) => `${start}${url}/`);
}

/** The page's own files, and paths that programs ask for. If these name no file, the answer has to be a 404. */
const NOT_LINKS = [
  /^\/+index\.html$/,
  /* @__PURE__ */ new RegExp(`^/(api|${ASSETS_FOLDER})(/|$)`),
  /\.(js|css|svg|png|webmanifest)$/,
  /^\/[^/]*\.(ico|txt|xml|json)$/,
  /^\/\.\w/,
  // No link has a null byte or a broken escape.
  /%00|%(?![0-9A-Fa-f]{2})/,
];

/** A guess at the page's file name, such as /index.htm or /jewels.html. */
const PAGE_NAME = /^\/[\w-]+\.(s?html?|php|aspx?)\W*$/i;

/**
 * Where to redirect a link that lost its `#` or had it encoded, and any other path that names no file. The result
 * starts with `/#/`, so it cannot leave the site. CloudFront runs this too, in the older JavaScript that
 * infra/bundle.ts allows.
 */
export function pageLinkFor(path: string, query: string): string | undefined {
  if (path === '/' || NOT_LINKS.some((pattern) => pattern.test(path))) return undefined;
  if (PAGE_NAME.test(path)) return '/#/';
  const link = path.replace(/^\/*((index\.html)?(%23|#)\/*)?/, '') + (query && `?${query}`);
  // A gateway may have decoded the path, and a header takes only visible ASCII.
  return `/#/${link.replace(/[^!-~]+/g, encodeURIComponent)}`;
}
