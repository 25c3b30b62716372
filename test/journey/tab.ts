/** What a player can see and do, through WebDriver. Every step waits until the page allows it. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { By, error, type WebDriver } from 'selenium-webdriver';

const PATIENCE_MS = 60_000;

/** The page drops a second click on the same spot within 400 ms. */
const BETWEEN_CLICKS_MS = 450;

/** These mean that nothing was clicked, because the page was being drawn again. */
const TOO_EARLY = [
  error.StaleElementReferenceError,
  error.ElementClickInterceptedError,
  error.ElementNotInteractableError,
];

/** Runs in the page. An open dialog hides all else. */
function findUsable(selector: string, name: string) {
  const nameOf = (element) => element.ariaLabel ?? (element.labels?.[0] ?? element).textContent;
  return [...(document.querySelector('dialog[open]') ?? document).querySelectorAll(selector)].find(
    (element) =>
      element.checkVisibility() &&
      element.ariaDisabled !== 'true' &&
      nameOf(element).replace(/\s+/g, ' ').trim().startsWith(name),
  );
}

/** Runs in the page. WebKit's driver gives no access to the console. */
function noteFaults() {
  const note = (text) => sessionStorage.setItem('faults', `${sessionStorage.getItem('faults') ?? ''}${text}\n`);
  addEventListener('error', ({ message }) => note(message));
  addEventListener('unhandledrejection', ({ reason }) => note(reason));
  addEventListener('securitypolicyviolation', ({ violatedDirective }) => note(violatedDirective));
}

export function tabOn(driver: WebDriver, browser: string) {
  const words = async () => (await driver.executeScript('return document.body.innerText')).replace(/\s+/g, ' ');

  async function until(wanted: string, attempt: () => Promise<unknown>) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(100)) {
      try {
        if (await attempt()) return;
      } catch (fault) {
        if (!TOO_EARLY.some((kind) => fault instanceof kind)) throw fault;
      }
    }
    throw new Error(`Waited in vain for ${wanted}. The page says: ${await words()}`);
  }

  async function click(wanted: string, find: () => Promise<{ click(): Promise<void> } | undefined>) {
    await sleep(BETWEEN_CLICKS_MS);
    await until(wanted, async () => {
      const element = await find();
      await element?.click();
      return element;
    });
  }

  const choose = (selector: string, name: string) =>
    click(`${selector} "${name}"`, () => driver.executeScript(findUsable, selector, name));
  const press = (...keys: string[]) =>
    driver
      .actions()
      .sendKeys(...keys)
      .perform();

  return {
    press,
    /** Each is found by how its name starts. */
    button: (name: string) => choose('button', name),
    link: (name: string) => choose('a[href]', name),
    async type(label: string, text: string) {
      await choose('input', label);
      await press(text);
    },
    /** From 0, as in the rules. */
    cell({ row, col }) {
      const place = By.css(`[aria-rowindex="${row + 1}"] [aria-colindex="${col + 1}"]`);
      return click(`the cell ${row}, ${col}`, async () => (await driver.findElements(place))[0]);
    },
    sees: (text: string) => until(`"${text}"`, async () => (await words()).includes(text)),
    async open(url: string) {
      // A fresh load, as from a chat, even if only the hash differs.
      await driver.get('about:blank');
      await driver.get(url);
      await driver.executeScript(noteFaults);
    },
    async reload() {
      await driver.navigate().refresh();
      await driver.executeScript(noteFaults);
    },
    /** No fault so far, and nothing wider than the window. It saves a picture if SCREENSHOTS names a folder. */
    async isSound(screen: string) {
      const folder = process.env.SCREENSHOTS;
      if (folder) {
        mkdirSync(folder, { recursive: true });
        writeFileSync(join(folder, `${browser}-${screen}.png`), await driver.takeScreenshot(), 'base64');
      }
      const found = await driver.executeScript(() => {
        const { scrollWidth, clientWidth } = document.documentElement;
        return { faults: sessionStorage.getItem('faults'), overflow: scrollWidth - clientWidth };
      });
      expect({ screen, ...found }).toEqual({ screen, faults: null, overflow: 0 });
    },
  };
}
