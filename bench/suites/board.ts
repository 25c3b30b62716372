/** What a move costs the browser on the largest Jewels board, beside the classic one. It needs Chromium. */
import type { Browser } from 'playwright-core';
import { launchChromium } from '../../test/browser/chromium';
import { startServe } from '../../test/support/serve';
import { printTable } from '../report';

const MOVES = 15;
const METRICS = ['TaskDuration', 'RecalcStyleDuration', 'LayoutDuration', 'ScriptDuration'];

export async function run(): Promise<void> {
  const serve = await startServe();
  const browser = await launchChromium();
  try {
    const classic = await measureMoves(browser, `${serve.url}/#/jewels/classic`);
    const largest = await measureMoves(browser, `${serve.url}/#/jewels/seed/bench?rows=100&cols=100`);
    printTable(
      'A move in the page, in ms of the main thread',
      ['Board', 'In all', 'Styles', 'Layout', 'Scripts'],
      [
        ['Classic', ...classic.map((ms) => ms.toFixed(1))],
        ['100 × 100', ...largest.map((ms) => ms.toFixed(1))],
        ['Ratio', ...largest.map((ms, index) => (ms / (classic[index] ?? 0)).toFixed(1))],
      ],
    );
  } finally {
    await browser.close();
    await serve.stop();
  }
}

/** Each move is found with N, played with Enter, and left to finish its animation. */
async function measureMoves(browser: Browser, link: string): Promise<number[]> {
  const page = await browser.newPage();
  await page.goto(link);
  await page.locator('.playable').first().waitFor();
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function read(): Promise<number[]> {
    await page.waitForTimeout(1000);
    const { metrics } = await session.send('Performance.getMetrics');
    return METRICS.map((wanted) => 1000 * (metrics.find(({ name }) => name === wanted)?.value ?? 0));
  }
  const before = await read();
  for (let move = 0; move < MOVES; move++) {
    await page.keyboard.press('n');
    await page.keyboard.press('Enter');
    await page.waitForTimeout(400);
  }
  const after = await read();
  await page.close();
  return after.map((ms, index) => (ms - (before[index] ?? 0)) / MOVES);
}
