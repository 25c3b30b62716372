/**
 * The page's texts, dates and numbers, in the player's language.
 *
 * The build replaces the English text in each call of `t` and `rich` by a number, and writes each language's messages
 * under those numbers into two files: the first screen's, and the others. So a visitor fetches one language only.
 */
import { IntlMessageFormat } from 'intl-messageformat';
import type { ComponentChild, ComponentChildren } from 'preact';
import { isLanguage, LANGUAGE_CODES, type Language } from '../shared/languages/list';
import type { Translate, ValuesOf } from '../shared/languages/message';
import { MESSAGE_PARTS, type MessagePart, messageFile, type PageMessages } from './message-files';

/** The build fills this in. */
declare const MESSAGES_HASH: string;

let language: Language = 'en';
let locale = 'en-GB';
let messages: PageMessages = {};
/** The language and the parts of it that should be loaded. They can change while a file is on its way. */
let wanted: { readonly language?: Language; readonly parts: readonly MessagePart[] } = { parts: ['first'] };
const requests = new Map<string, Promise<PageMessages>>();
const formats = new Map<string, IntlMessageFormat>();
const listeners = new Set<() => void>();

export const t: Translate = (message, ...[values]) => `${format(message, values)}`;

/** For a message that holds elements: a value may be one, and a tag such as `<link>` has a function that makes one. */
export function rich<Message extends string>(
  message: Message,
  ...[values]: ValuesOf<Message, ComponentChild, (content: ComponentChildren) => ComponentChild>
): ComponentChildren {
  return format(message, values);
}

function format(id: string, values?: Record<string, ComponentChild>): ComponentChildren {
  const message = messages[id];
  if (typeof message === 'string') return message;
  // Source that has not been through the build, as in a unit test, still has the English text as its id.
  const formatter = formats.get(id) ?? new IntlMessageFormat(message ?? id, locale);
  formats.set(id, formatter);
  return formatter.format(values);
}

export function currentLanguage(): Language {
  return language;
}

/** The current language with the player's region, such as `de-AT`, for `Intl`. */
export function currentLocale(): string {
  return locale;
}

/** A player's choice, or else the first of the browser's languages that the page speaks. */
export function languageFor(chosen: string | undefined): Language {
  return [chosen, ...navigator.languages.map((tag) => tag.split('-')[0])].find(isLanguage) ?? 'en';
}

/** The page keeps its present language until the new one has arrived. If that cannot be fetched, the next call tries again. */
export async function setLanguage(next: Language): Promise<void> {
  if (next !== wanted.language) wanted = { ...wanted, language: next };
  else if (next === language) return;
  await loadMessages();
}

/** Whatever is not part of the first screen waits for this before it is drawn. */
export function loadOtherMessages(): Promise<void> {
  if (wanted.parts !== MESSAGE_PARTS) wanted = { ...wanted, parts: MESSAGE_PARTS };
  return loadMessages();
}

export function onLanguageChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function fetchOnce(file: string): Promise<PageMessages> {
  // The body of an error can be JSON too.
  const read = (response: Response): Promise<PageMessages> =>
    response.ok ? response.json() : Promise.reject(new Error(`${file} could not be fetched`));
  const request = requests.get(file) ?? fetch(file).then(read);
  requests.set(file, request);
  request.catch(() => requests.delete(file));
  return request;
}

/** The messages of the first of these languages that can be fetched. Offline, that is one which the service worker has. */
async function fetchAny(
  languages: Iterable<Language>,
  parts: readonly MessagePart[],
): Promise<[Language, PageMessages]> {
  for (const code of languages) {
    const files = parts.map((part) => fetchOnce(messageFile(code, part, MESSAGES_HASH)));
    const fetched = await Promise.all(files).catch(() => undefined);
    if (fetched) return [code, Object.assign({}, ...fetched)];
  }
  throw new Error('No language could be fetched');
}

async function loadMessages(): Promise<void> {
  const asked = wanted;
  const before = Object.keys(messages).length > 0 ? language : languageFor(undefined);
  const fetched = await fetchAny(new Set([asked.language ?? before, before, ...LANGUAGE_CODES]), asked.parts);
  if (asked !== wanted) return loadMessages();
  const changed = language !== fetched[0];
  [language, messages] = fetched;
  locale = localeOf(language);
  document.documentElement.lang = language;
  formats.clear();
  if (changed) for (const listener of listeners) listener();
}

/** `Intl.Locale` would throw on some tags that browsers give, such as `en-US@posix`. */
function localeOf(language: Language): string {
  const tags = navigator.languages.map((tag) => /^(\w+)(?:-\w{4})?-([a-z]{2}|\d{3})\b/i.exec(tag));
  const region = (tags.find((tag) => tag?.[1] === language) ?? tags.find(Boolean))?.[2];
  return region ? `${language}-${region}` : language;
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(locale, options);
}

export function formatList(items: readonly string[], style?: Intl.ListFormatStyle): string {
  return new Intl.ListFormat(locale, { style }).format(items);
}

/** Takes a date such as `2027-01-04`. */
export function formatDay(day: string, parts: Intl.DateTimeFormatOptions = { dateStyle: 'medium' }): string {
  return formatTime(day, { ...parts, timeZone: 'UTC' });
}

/** Takes a time such as `2027-01-04T09:30:00Z`, or milliseconds since 1970, and gives it in the device's time zone. */
export function formatTime(time: string | number, parts: Intl.DateTimeFormatOptions = { dateStyle: 'medium' }): string {
  return new Date(time).toLocaleString(locale, parts);
}

/** "3 h 12 min", rounded up so that it never says 0, and kept on one line. */
export function formatWait(ms: number): string {
  const total = Math.max(1, Math.ceil(ms / 60_000));
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  const wait = hours > 0 ? t('{hours} h {minutes} min', { hours, minutes }) : t('{minutes} min', { minutes });
  return wait.replaceAll(' ', '\u00a0');
}
