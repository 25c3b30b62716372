/**
 * Keeps a copy of the page, so that it opens without a connection. It never touches the API.
 *
 * The HTML comes from the server whenever that answers, so a visit gets the latest release. An asset's name holds its
 * hash, so any copy of it is good. The last few releases stay, for a tab that still runs one and loads a screen late.
 */
import { ASSETS_FOLDER } from '../../shared/site';
import { MESSAGE_PARTS, messageFile } from '../message-files';

/** The build fills this in. `script` is the entry point that the release's HTML loads. */
declare const RELEASE: {
  readonly id: string;
  readonly script: string;
  readonly assets: readonly string[];
  readonly messagesHash: string;
};

/** TypeScript's own types for workers cannot be used beside those for pages. */
declare const self: {
  registration: { scope: string };
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void>; matchAll(): Promise<{ postMessage(message: string): void }[]> };
  addEventListener(name: 'install' | 'activate', run: (event: { waitUntil(work: Promise<void>): void }) => void): void;
  addEventListener(
    name: 'fetch',
    run: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void,
  ): void;
};

const CACHE_PREFIX = 'gridgames-';
const CACHE = CACHE_PREFIX + RELEASE.id;
const RELEASES_KEPT = 3;
/** How long to wait for the server's HTML. On a poor connection, the stored copy is better than a blank screen. */
const PAGE_TIMEOUT_MS = 3000;
/** The URL of the page's folder, which can have a path behind a reverse proxy. */
const SITE = self.registration.scope;
/** The page names the languages that this browser's players use in the worker's URL. No others are fetched. */
const MESSAGE_FILES = new URLSearchParams(location.search)
  .getAll('language')
  .flatMap((language) => MESSAGE_PARTS.map((part) => messageFile(language, part, RELEASE.messagesHash)));

/** A failure leaves the earlier worker in place, and the browser tries again at the next visit. */
async function install(): Promise<void> {
  const page = await fetch(SITE, { cache: 'no-cache' });
  // In the middle of a deploy, the HTML may be another release's.
  if (!(await page.clone().text()).includes(RELEASE.script)) throw new Error('The page is not of this release');
  const cache = await caches.open(CACHE);
  await cache.addAll([...RELEASE.assets, ...MESSAGE_FILES]);
  await cache.put(SITE, page);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(others.slice(0, 1 - RELEASES_KEPT).map((name) => caches.delete(name)));
  await self.clients.claim();
  for (const client of await self.clients.matchAll()) client.postMessage(RELEASE.script);
}

async function findPage(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PAGE_TIMEOUT_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  // The copy stands in only for a site that is down or paused. Any other reply may be a proxy's login page.
  if (answer && answer.status < 500 && answer.status !== 429) return answer;
  return (await caches.match(SITE, { cacheName: CACHE, ignoreVary: true })) ?? fresh;
}

async function findAsset(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, '');
  if (request.mode === 'navigate' && [SITE, `${SITE}index.html`].includes(url)) event.respondWith(findPage(request));
  else if (url.startsWith(`${SITE}${ASSETS_FOLDER}/`)) event.respondWith(findAsset(request));
});
