/** What the page says in a language, and a pseudo-language in which every other text stands out. */
import { readFileSync } from 'node:fs';
import { isLiteralElement, type MessageFormatElement, parse } from '@formatjs/icu-messageformat-parser';
import type { BrowserContext } from 'playwright-core';
import { catalogueFile } from '../../web/build-messages';

export type Wording = (english: string) => MessageFormatElement[];

export function wordingOf(language: string): Wording {
  const catalogue = JSON.parse(readFileSync(catalogueFile(language), 'utf8'));
  return (english) => parse(catalogue[english] || english);
}

const ACCENTED = 'áƀçđéƒğĥíĵķĺṁñóṗǫŕšţúṽŵẋýž';

/** Each word grows by at least 40%, and keeps no letter from a to z. */
function disguise(text: string): string {
  return text
    .replace(/[a-z]+/gi, (word) => word + word.slice(0, Math.ceil(0.4 * word.length)).toLowerCase())
    .replace(/[a-z]/g, (letter) => ACCENTED[letter.charCodeAt(0) - 97])
    .replace(/[A-Z]/g, (letter) => ACCENTED[letter.charCodeAt(0) - 65].toUpperCase());
}

function disguiseAll(elements) {
  for (const element of elements) {
    if (isLiteralElement(element)) element.value = disguise(element.value);
    for (const { value } of Object.values<{ value: unknown }>(element.options ?? {})) disguiseAll(value);
    disguiseAll(element.children ?? []);
  }
  return elements;
}

export const pseudoWording: Wording = (english) => disguiseAll(parse(english));

/** Answers the page's requests for any language's messages with the English ones, disguised. */
export async function servePseudoLanguage(context: BrowserContext) {
  const language = /(?<=\/assets\/)\w+(?=-(first|other)-\w+\.json$)/;
  // A service worker would fetch the real files.
  await context.addInitScript('delete Navigator.prototype.serviceWorker');
  await context.route(language, async (route) => {
    const english = await (await fetch(route.request().url().replace(language, 'en'))).json();
    const disguised = Object.entries(english).map(([id, message]) => [
      id,
      typeof message === 'string' ? disguise(message) : disguiseAll(message),
    ]);
    await route.fulfill({ json: Object.fromEntries(disguised) });
  });
}

/** The source of a regular expression that matches a message with any values. */
export function patternOf(elements: MessageFormatElement[]): string {
  const parts = elements.map((element) => {
    if (isLiteralElement(element)) return element.value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s/g, '\\s');
    if ('children' in element) return patternOf(element.children);
    if (!('options' in element)) return '.+';
    const forms = Object.values(element.options).map(({ value }) => patternOf(value));
    return `(${forms.join('|')})`;
  });
  return parts.join('');
}

/** Finds things on a page by their English message. */
export function readerOf(page, wording: Wording) {
  const within = (english: string) => new RegExp(patternOf(wording(english)));
  /** An open dialog covers the rest of the page. */
  const front = page.locator('dialog[open], body:not(:has(dialog[open]))');
  const control = (english: string) => {
    const name = new RegExp(`^${within(english).source}$`);
    return front.getByRole('button', { name }).or(front.getByRole('link', { name })).first();
  };
  return {
    within,
    control,
    click: (english: string) => control(english).click(),
    field: (english: string) => front.getByLabel(within(english)).and(page.locator('input, textarea, select')).first(),
    reads: (english: string) => page.getByText(within(english)).first().waitFor({ state: 'attached' }),
  };
}
