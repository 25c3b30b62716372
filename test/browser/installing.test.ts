/** The service worker, behind a loopback proxy that can go away or deliver a later release. */
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { startClock } from '../support/clock';
import { startServe } from '../support/serve';
import { launchChromium } from './chromium';
import { eventually, PHONE, tabOn } from './visit';

let clock;
let server;
let browser;
let release = '';
let down = false;

/** A later release is the same page with a mark in each asset's name. As with `serve`, the earlier names are gone. */
const proxy = createServer(async (incoming, outgoing) => {
  const { url, method, headers } = incoming;
  if (down) return incoming.socket.destroy();
  if (url.startsWith('/api/')) {
    return incoming.pipe(
      request(server.url + url, { method, headers }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  }
  if (url.startsWith('/assets/') && !url.includes(`${release}.`)) return outgoing.writeHead(404).end();
  const reply = await fetch(server.url + url.replace(`${release}.`, '.'));
  const kept = ['content-type', 'content-security-policy'].map((name) => [name, reply.headers.get(name) ?? '']);
  // Without the browser's own cache, whatever is not fetched must have come from the worker.
  outgoing.writeHead(reply.status, { ...Object.fromEntries(kept), 'cache-control': 'no-store' });
  if (url.endsWith('.png')) return outgoing.end(Buffer.from(await reply.arrayBuffer()));
  const text = (await reply.text()).replace(/(-[A-Z\d]{8}|-\$\{\w+\})(\.(?:js|json|css|svg))\b/g, `$1${release}$2`);
  outgoing.end(url.startsWith('/sw.js') ? text.replace(/\bid:"/, `$&${release}`) : text);
});

beforeAll(async () => {
  clock = startClock('2026-12-23T12:00:00Z');
  server = await startServe({ env: clock.env });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  browser = await launchChromium();
});
afterAll(async () => {
  await browser?.close();
  proxy.close();
  await server?.stop();
  clock?.stop();
});

test('the page opens without a connection, and takes a new release without breaking a game under way', async () => {
  const site = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/`;
  const context = await browser.newContext(PHONE);
  await context.clock.setSystemTime(clock.now());
  const faults = [];
  context.on('weberror', (error) => faults.push(`${error.error()}`));
  async function open(hash) {
    const page = await context.newPage();
    await page.goto(site + hash);
    await page.locator('h1').waitFor();
    return tabOn(page);
  }
  const releaseOf = ({ page }) => page.evaluate(() => /-[A-Z\d]{8}(\w*)\.js$/.exec(document.scripts[0].src)[1]);

  const first = await open('#/pg/classic');
  await first.counters(0, 8);
  await first.press('w');
  await first.counters(0, 7);
  await eventually(() => first.page.evaluate(() => navigator.serviceWorker.controller?.state), 'activated');
  const session = await context.newCDPSession(first.page);
  expect((await session.send('Page.getAppManifest')).errors).toEqual([]);

  down = true;
  await first.page.reload();
  await first.counters(0, 7);
  await first.press('w');
  await first.counters(1, 6);
  await (await open('#/')).sees('Free play');
  await (await open('#/jewels/own')).sees('Type, paste or drop a board');

  [down, release] = [false, 'v2'];
  const second = await open('#/clubs');
  expect(await releaseOf(second)).toBe('v2');
  await second.page.evaluate(async () => {
    const changed = new Promise((resolve) => navigator.serviceWorker.addEventListener('message', resolve));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });

  // The first tab plays on, and can still load the part of its own release that is fetched only on demand.
  await first.page.bringToFront();
  await first.returnToTab();
  await first.press('w');
  await first.counters(6, 5);
  expect(await releaseOf(first)).toBe('');
  const [late] = /assets\/csv-\w+\.js/.exec(await (await fetch(`${server.url}/sw.js`)).text());
  expect(await first.page.evaluate(`import('/${late}').then(Object.keys)`)).toEqual(['formatCsv', 'withoutFormulas']);

  await Promise.all([first.page.waitForEvent('load'), first.link('gridgames').click()]);
  expect(await releaseOf(first)).toBe('v2');
  down = true;
  const third = await open('#/pg/classic');
  await third.counters(6, 5);
  expect(await releaseOf(third)).toBe('v2');
  expect(faults).toEqual([]);
}, 180_000);
