/** Firefox and WebKit as the system has them, each behind its WebDriver server. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { WebDriver } from 'selenium-webdriver';
import { Executor, HttpClient } from 'selenium-webdriver/http';
import { waitForServer } from 'selenium-webdriver/http/util';
import { freePort, ROOT } from '../deploy/tools';

const START_MS = 120_000;
const QUIT_MS = 40_000;

/** No updates, reports or look-ups. The page is on a loopback address, which needs no DNS. */
const QUIET_FIREFOX = {
  'app.normandy.enabled': false,
  'app.update.disabledForTesting': true,
  'browser.region.network.url': '',
  'browser.safebrowsing.downloads.enabled': false,
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.usage.uploadEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.systemAddon.update.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disabled': true,
  'network.proxy.type': 0,
  'network.trr.mode': 5,
  'toolkit.telemetry.enabled': false,
};

type Start = (program: string, args: string[], env?: Record<string, string>) => Promise<ChildProcess>;

/** Each starts its WebDriver server on a port, and gives the capabilities to ask it for. */
export const BROWSERS = {
  async Firefox(start: Start, port: string) {
    await start('geckodriver', [`--port=${port}`, '--websocket-port=0'], { MOZ_CRASHREPORTER_DISABLE: '1' });
    return { 'moz:firefoxOptions': { args: ['-headless'], prefs: QUIET_FIREFOX } };
  },

  /** The driver opens WebKitGTK's MiniBrowser, which calls nobody by itself but cannot run without a display. */
  async WebKit(start: Start, port: string) {
    const screen = await start('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1280x1024x24']);
    const [number] = await once(screen.stdout, 'data', { signal: AbortSignal.timeout(START_MS) });
    await start('WebKitWebDriver', [`--port=${port}`], { DISPLAY: `:${Number(number)}`, NO_AT_BRIDGE: '1' });
    return {};
  },
};

/** The browser gets an empty home folder and none of the desktop's settings. Call `stop` even if `open` failed. */
export function browserOf(name: string) {
  const home = mkdtempSync(join(tmpdir(), 'gridgames-'));
  const PATH = [join(ROOT, '.tools/journey/bin'), process.env.PATH].join(delimiter);
  const started: { child: ChildProcess; ended: Promise<unknown> }[] = [];
  let driver: WebDriver | undefined;

  const start: Start = async (program, args, env) => {
    const child = spawn(program, args, {
      env: { PATH, HOME: home, TMPDIR: home, LANG: 'C.UTF-8', ...env },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    await once(child, 'spawn').catch((cause) => {
      throw new Error(`${program} did not start. docs/development.md lists what the journey needs`, { cause });
    });
    started.push({ child, ended: once(child, 'exit') });
    return child;
  };

  return {
    async open() {
      const port = await freePort();
      const capabilities = await BROWSERS[name](start, port);
      // A full pipe would stall the browser.
      for (const { child } of started) child.stdout.resume();
      const url = `http://127.0.0.1:${port}`;
      await waitForServer(url, START_MS);
      // Not Selenium's Builder, which may download a browser or a driver, and reports its use.
      driver = await WebDriver.createSession(new Executor(new HttpClient(url)), capabilities);
      await driver.manage().setTimeouts({ pageLoad: START_MS, script: START_MS });
      return driver;
    },
    async stop() {
      try {
        await driver?.wait(driver.quit(), QUIT_MS, `${name} did not quit`);
      } finally {
        for (const { child, ended } of started.reverse()) {
          child.kill();
          await ended;
        }
        rmSync(home, { recursive: true, force: true, maxRetries: 5 });
      }
    },
  };
}
