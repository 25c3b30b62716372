/**
 * Keeps a copy of the page, so that it opens without a connection. It never touches the API.
 *
 * The HTML comes from the server whenever that answers, so a visit gets the latest release. An asset's name holds its
 * hash, so any copy of it is good. The last few releases stay, for a tab that still runs one and loads a screen late.
 */
import { ASSETS_FOLDER } from '../../shared/site';

/** Filled in by the build. `script` is the one that the HTML starts. */
declare const RELEASE: { readonly id: string; readonly script: string; readonly assets: readonly string[] };

/** TypeScript's own types for workers cannot be used beside those for pages. */
declare const self: {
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
/** On a poor connection the copy is better than a blank screen. */
const PATIENCE_MS = 3000;

/** A failure leaves the earlier worker in place, and the browser tries again at the next visit. */
async function install(): Promise<void> {
  const page = await fetch('/', { cache: 'no-cache' });
  // In the middle of a deploy, the HTML may be another release's.
  if (!(await page.clone().text()).includes(RELEASE.script)) throw new Error('The page is not of this release');
  const cache = await caches.open(CACHE);
  await cache.addAll([...RELEASE.assets]);
  await cache.put('/', page);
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
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  // A site whose brake has tripped may refuse its page too.
  if (answer && answer.status < 400) return answer;
  return (await caches.match('/', { cacheName: CACHE, ignoreVary: true })) ?? fresh;
}

async function findAsset(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === 'navigate' && ['/', '/index.html'].includes(pathname)) event.respondWith(findPage(request));
  else if (pathname.startsWith(`/${ASSETS_FOLDER}/`)) event.respondWith(findAsset(request));
});
