/** A served page and its visitors. Every test fails on a console error, a crash or a request to another origin. */
import axe from 'axe-core';
import type { Browser, BrowserContext, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { Client } from '../../shared/api/client';
import { startClock } from '../support/clock';
import { startServe } from '../support/serve';
import { launchChromium } from './chromium';

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

const PATIENCE_MS = 30_000;

/** Waits until `read` gives the expected value, and fails with the last value if it never does. */
export async function eventually(read: () => unknown, expected: unknown) {
  for (const deadline = Date.now() + PATIENCE_MS; ; ) {
    const value = await read();
    try {
      return expect(value).toEqual(expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
}

/** What a player can see and do in one tab. */
export function tabOn(page: Page) {
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  /** A value that the browser has stored for this tab's player. */
  const stored = (name: string) =>
    page.evaluate((name) => {
      const { slot } = JSON.parse(sessionStorage['gridgames:tab:this']).value;
      return JSON.parse(localStorage[`gridgames:${slot === 'first' ? '' : `${slot}:`}${name}`]).value;
    }, name);
  const saved = async () => stored(`game:${await page.evaluate(() => location.hash.replace(/^#\/(scores\/)?/, ''))}`);
  return {
    page,
    button,
    saved,
    player: () => stored('player:me'),
    /** Presses a button of the open dialog. */
    answer: (name: string) => page.getByRole('dialog').getByRole('button', { name, exact: true }).click(),
    link: (name: string) => page.getByRole('link', { name, exact: true }),
    /** From 0, as in the rules. */
    cell: (row: number, col: number): Locator =>
      page.locator(`[aria-rowindex="${row + 1}"] [aria-colindex="${col + 1}"]`),
    sees: (text: string | RegExp) => page.getByText(text).first().waitFor(),
    counters: (...values: number[]) =>
      eventually(async () => (await page.locator('.counters b').allTextContents()).map(Number), values),
    settled: () => page.locator('.note', { hasText: 'Saved' }).waitFor(),
    clipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    /** As when the player comes back from another tab or app. */
    returnToTab: () => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange'))),
    async doubleTap(target: Locator) {
      await target.scrollIntoViewIfNeeded();
      const { x, y, width, height } = await target.boundingBox();
      // Sent together, so that a busy machine cannot stretch them into two taps.
      await Promise.all([0, 1].map(() => page.touchscreen.tap(x + width / 2, y + height / 2)));
    },
    async press(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
    /** Moves P*G's star on any challenge's board, and never into the edge, which a try does not allow. */
    async step(count = 1) {
      const movesLeft = page.locator('.counters b').last();
      for (let made = 0; made < count; made++) {
        const before = Number(await movesLeft.textContent());
        await page.locator('.playable').first().click();
        await eventually(async () => Number((await movesLeft.allTextContents())[0]) !== before, true);
      }
    },
    async sign(name: string) {
      await page.getByLabel('Your name').fill(name);
      await button('Save my score').click();
    },
    async finishAs(name: string) {
      await button('Finish').click();
      await this.sign(name);
    },
    /** No axe-core violation, and nothing wider than the window. */
    async isAccessible() {
      await page.evaluate(axe.source);
      const found = await page.evaluate(`(async () => {
        const ending = document.getAnimations().filter((one) => one.effect.getTiming().iterations === 1);
        await Promise.allSettled(ending.map((one) => one.finished));
        const { violations } = await axe.run({ preload: false, rules: { 'target-size': { enabled: true } } });
        const { scrollWidth, clientWidth } = document.documentElement;
        return {
          violations: violations.flatMap(({ id, nodes }) => nodes.map((node) => id + ': ' + node.html + node.failureSummary)),
          overflow: scrollWidth - clientWidth,
        };
      })()`);
      expect(found).toEqual({ violations: [], overflow: 0 });
    },
  };
}

/** Call once at the top of a test file. Each test starts at the time `at`, in the server and in every browser. */
export function servePage({ at = '2026-12-23T12:00:00Z', args = [] as string[], onLocalhost = false } = {}) {
  let clock: ReturnType<typeof startClock>;
  let browser: Browser;
  let server: Awaited<ReturnType<typeof startServe>>;
  let contexts: BrowserContext[] = [];
  let complaints: string[] = [];
  let failuresExpected = false;

  beforeAll(async () => {
    clock = startClock(at);
    server = await startServe({ args, env: clock.env });
    // Passkeys work on localhost, but not on an IP address.
    if (onLocalhost) server.url = server.url.replace('127.0.0.1', 'localhost');
    browser = await launchChromium();
  });
  beforeEach(() => clock.set(at));
  afterEach(async () => {
    // Chromium logs each failed request itself.
    const found = complaints.filter((text) => !(failuresExpected && text.startsWith('Failed to load resource')));
    await Promise.all(contexts.map((context) => context.close()));
    [contexts, complaints, failuresExpected] = [[], [], false];
    expect(found).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await server?.stop();
    clock?.stop();
  });

  return {
    api: () => new Client(server.url),
    data: () => server.data,
    now: () => clock.now(),
    /** Moves the server's clock and every visitor's. No timer fires for it. */
    async setTime(time: string | number) {
      clock.set(time);
      await Promise.all(contexts.map((context) => context.clock.setSystemTime(clock.now())));
    },
    expectFailedRequests() {
      failuresExpected = true;
    },

    /** Each call is another person, with a browser of their own. `prepare` runs before the page is loaded. */
    async visit(hash: string, options: BrowserContextOptions = {}, prepare?: (context: BrowserContext) => unknown) {
      const context = await browser.newContext({
        locale: 'en-GB',
        permissions: ['clipboard-read', 'clipboard-write'],
        ...options,
      });
      contexts.push(context);
      context.setDefaultTimeout(PATIENCE_MS);
      const requests: string[] = [];
      context.on(
        'console',
        (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()),
      );
      context.on('weberror', (error) => complaints.push(`${error.error()}`));
      context.on('request', (request) => {
        const { origin, pathname } = new URL(request.url());
        if (origin !== server.url) complaints.push(`A request to ${origin}`);
        if (pathname.startsWith('/api/')) requests.push(pathname.replace(/^\/api\/v1(\/\w+)(\/[^/]+)?/, '$1'));
      });
      // Playwright's locale ends just before a page unloads, and the page would then fetch the machine's own language.
      await context.addInitScript('Object.defineProperty(navigator, "languages", { value: navigator.languages })');
      // Playwright's clock would time an event by when the page gets to it, which on a busy machine splits a double tap.
      await context.addInitScript(
        'Object.defineProperty(MouseEvent.prototype, "timeStamp", Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp"))',
      );
      // Playwright's clock also hides the entry from which the page learns that it was reloaded.
      await context.addInitScript('window.realEntries = performance.getEntriesByType.bind(performance)');
      await context.clock.setSystemTime(clock.now());
      await context.addInitScript('performance.getEntriesByType = realEntries');
      await prepare?.(context);

      async function openTab(to: string) {
        const page = await context.newPage();
        await page.goto(new URL(to, server.url).href);
        await page.locator('h1').waitFor();
        await page.locator('.waiting').first().waitFor({ state: 'detached' });
        return tabOn(page);
      }
      const tab = await openTab(hash);
      return {
        ...tab,
        context,
        requests,
        openTab,
        go: (to: string) => tab.page.goto(new URL(to, server.url).href),
        onServer: async (from = tab) => (await new Client(server.url).getGame((await from.saved()).server.id)).game,
      };
    },

    /** The link to a board that is made for one test. */
    async linkTo(spec) {
      const { puzzle } = await new Client(server.url).createPuzzle(spec);
      return `#/${puzzle.kind}/puzzle/${puzzle.id}`;
    },

    async enter(spec, name: string, moves = []) {
      const client = new Client(server.url);
      const { game, token } = await client.createGame(spec);
      if (moves.length > 0) await client.move({ id: game.id, token }, 0, moves);
      await client.finish({ id: game.id, token }, name);
    },
  };
}
