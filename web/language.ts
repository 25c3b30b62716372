/**
 * The page's texts, dates and numbers, in the player's language.
 *
 * The build replaces the English text in each call of `t` and `rich` by a number, and writes each language's messages
 * under those numbers into two files: the first screen's, and the others. So a visitor fetches one language only.
 */
import { IntlMessageFormat } from 'intl-messageformat';
import type { ComponentChild, ComponentChildren } from 'preact';
import { isLanguage, type Language } from '../shared/languages/list';
import type { Translate, ValuesOf } from '../shared/languages/message';
import { MESSAGE_PARTS, type MessagePart, messageFile, type PageMessages } from './message-files';

/** The build fills this in. */
declare const MESSAGES_HASH: string;

let language: Language = 'en';
let locale = 'en-GB';
let messages: PageMessages = {};
/** What should be loaded. It can change while a file is on its way. */
let wanted: { readonly language: Language; readonly parts: readonly MessagePart[] } = { language, parts: ['first'] };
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

/** The page keeps its present language until the new one has arrived, and for good if that cannot be fetched. */
export async function setLanguage(next: Language): Promise<void> {
  if (next === wanted.language && requests.size > 0) return;
  wanted = { ...wanted, language: next };
  await loadMessages().catch((error: unknown) => {
    wanted = { ...wanted, language };
    throw error;
  });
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
  const request = requests.get(file) ?? fetch(file).then((response) => response.json());
  requests.set(file, request);
  request.catch(() => requests.delete(file));
  return request;
}

async function loadMessages(): Promise<void> {
  const asked = wanted;
  const parts = await Promise.all(
    asked.parts.map((part) => fetchOnce(messageFile(asked.language, part, MESSAGES_HASH))),
  );
  if (asked !== wanted) return loadMessages();
  messages = Object.assign({}, ...parts);
  const changed = language !== asked.language;
  language = asked.language;
  locale = localeOf(language);
  document.documentElement.lang = language;
  formats.clear();
  if (changed) for (const listener of listeners) listener();
}

function localeOf(language: Language): string {
  const own = navigator.languages.map((tag) => new Intl.Locale(tag)).filter(({ region }) => region);
  const { region } = own.find((tag) => tag.language === language) ?? own[0] ?? {};
  return region ? `${language}-${region}` : language;
}

export function formatNumber(value: number, options?: Intl.NumberFormatOptions): string {
  return value.toLocaleString(locale, options);
}

export function formatList(items: readonly string[], type: Intl.ListFormatType = 'conjunction'): string {
  return new Intl.ListFormat(locale, { type }).format(items);
}

/** Takes a date such as `2027-01-04`. */
export function formatDay(day: string, parts: Intl.DateTimeFormatOptions = { dateStyle: 'medium' }): string {
  return new Date(day).toLocaleDateString(locale, { ...parts, timeZone: 'UTC' });
}

/** "3 h 12 min", rounded up so that it never says 0, and kept on one line. */
export function formatWait(ms: number): string {
  const total = Math.max(1, Math.ceil(ms / 60_000));
  const [hours, minutes] = [Math.floor(total / 60), total % 60];
  const wait = hours > 0 ? t('{hours} h {minutes} min', { hours, minutes }) : t('{minutes} min', { minutes });
  return wait.replaceAll(' ', '\u00a0');
}
