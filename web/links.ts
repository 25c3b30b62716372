/** Links live in the hash, so a plain bucket can serve every one of them. screens/list.ts has their patterns. */

import { isDate } from '../shared/engine/days';
import type { PuzzleSpec } from '../shared/engine/puzzle';
import { formatDay } from './days';
import { findView, VIEWS } from './kinds/list';
import type { Link } from './screens/list';

const SOURCES = ['classic', 'daily', 'seed', 'puzzle'] as const;
const NUMBER_OPTIONS = ['rows', 'cols', 'moveLimit'];
/** Stored keys have their options in this order, so it cannot change. */
const OPTIONS = [...new Set([...VIEWS.flatMap((view) => view.linkOptions ?? []), ...NUMBER_OPTIONS])];

/** How a link names a puzzle. The same text is the key of the player's game and personal best on it. */
export interface Address {
  readonly kind: string;
  readonly source: (typeof SOURCES)[number];
  /** The day, the seed or the puzzle's id. */
  readonly value?: string;
  readonly options?: Readonly<Record<string, string>>;
}

/** "pg/classic", "jewels/daily/2026-12-25", "pg/seed/k3f9?moveLimit=12". */
export function formatAddress({ kind, source, value, options = {} }: Address): string {
  const query = `${new URLSearchParams(OPTIONS.flatMap((name) => (options[name] ? [[name, options[name]]] : [])))}`;
  return `${kind}/${source}${value ? `/${encodeURIComponent(value)}` : ''}${query && `?${query}`}`;
}

export function parseAddress(text: string): Address | undefined {
  const [, kind, word, value, query] = /^(\w+)\/(\w+)(?:\/([^/?]+))?(?:\?(.*))?$/.exec(text) ?? [];
  const source = SOURCES.find((name) => name === word);
  if (!kind || !source || (source === 'classic') !== (value === undefined)) return undefined;
  // Chat apps add parameters of their own, and a puzzle's id leaves nothing to choose.
  const known = source === 'puzzle' ? [] : OPTIONS;
  const given = [...new URLSearchParams(query)].filter(([name]) => known.includes(name));
  try {
    return { kind, source, value: value && decodeURIComponent(value), options: Object.fromEntries(given) };
  } catch {
    return undefined;
  }
}

/** What to ask the server for. It is the server that judges the values. */
export function specOf({ kind, source, value, options = {} }: Address): PuzzleSpec {
  const given = Object.entries(options).map(([name, text]) => [
    name,
    NUMBER_OPTIONS.includes(name) && /^\d+(\.0+)?$/.test(text) ? +text : text,
  ]);
  return { kind, ...(value && { [source]: value }), ...Object.fromEntries(given) };
}

export function describeAddress({ source, value = '', options = {} }: Address): string {
  // Spelled out, a year before 1000 would be cut to look like one of ours.
  if (source === 'daily') return !isDate(value) ? 'Daily puzzle' : value.startsWith('0') ? value : formatDay(value);
  const { rows, cols, moveLimit } = options;
  const name = { classic: 'Classic board', seed: 'Random board', puzzle: 'Custom board' }[source];
  return [name, rows && cols && `${+rows} × ${+cols}`, moveLimit && `limit ${+moveLimit}`].filter(Boolean).join(', ');
}

type Names<Pattern> = Pattern extends `${infer First}/${infer Rest}`
  ? Names<First> | Names<Rest>
  : Pattern extends `:${infer Name}`
    ? Name
    : never;

/** In a pattern, `:address` is a puzzle's address and comes last. Any other `:name` is letters, digits, - and _. */
export type LinkParameters<Pattern> = { [Name in Names<Pattern>]: Name extends 'address' ? Address : string };

/** What a sentence or an app leaves at the end of a link. A browser encodes the space, the quotes and the ellipsis. */
export const TRAILING_MARKS = /(?:[/.,;:!?)\]'"*>]|%20|%22|%3E|%E2%80%(?:99|9D|A6)){1,9}$/i;

/** Undoes what happens to a link on its way through a chat, a mail or a sentence. */
function tidy(hash: string): string {
  const [, written = '', query = ''] = /^#?\/*([^?]*)([^#]*)/.exec(hash) ?? [];
  // Marks can be part of a seed or of a kind's own option, and taking them off would change the board.
  const seedPath = /^.*\/seed\/[^/]+(?=\/\.?$|$)/.exec(written)?.[0];
  const path = seedPath ?? (query ? written.replace(/\/$/, '') : trim(written.replace(/[&#].*/, '')));
  // An app may add its own query after ours, and may have decoded %2B.
  const fields = query.replaceAll('+', '%2B').split(/[?&](?:amp;)?/);
  const ours = fields.flatMap((field) => {
    const [name = ''] = field.split('=');
    if (!OPTIONS.includes(name)) return [];
    return NUMBER_OPTIONS.includes(name) && /=\d+$/.test(trim(field)) ? trim(field) : field;
  });
  return ours.length > 0 ? `${path}?${ours.join('&')}` : path;
}

function trim(text: string): string {
  return text.replace(TRAILING_MARKS, '');
}

/** Undefined where the hash does not fit the pattern, or names an unknown kind. */
export function matchLink(pattern: string, hash: string): object | undefined {
  const source = pattern.replace(/:(\w+)/g, (_, name) => `(?<${name}>${name === 'address' ? '.+' : '[\\w-]+'})`);
  const match = new RegExp(`^${source}(\\?.*)?$`).exec(tidy(hash));
  const { address: text, ...words } = match?.groups ?? {};
  const address = text === undefined ? undefined : parseAddress(text);
  const kind = address?.kind ?? words.kind;
  if (!match || (text && !address) || (kind && !findView(kind))) return undefined;
  return address ? { ...words, address } : words;
}

export function linkTo<Pattern extends Link>(pattern: Pattern, parameters: LinkParameters<Pattern>): string {
  return `#/${pattern.replace(/:(\w+)/g, (_, name: Names<Pattern>) => {
    const value: string | Address = parameters[name];
    if (typeof value === 'string') return value;
    // So that `tidy` takes neither a space for a plus, nor the address's own last marks for a sentence's.
    return formatAddress(value).replaceAll('+', '%20').replace(TRAILING_MARKS, '$&?');
  })}`;
}

export function playLink(address: Address): string {
  return linkTo(':address', { address });
}

export function scoresLink(address: Address): string {
  return linkTo('scores/:address', { address });
}

/** In a replay's link, where a game's id would stand. */
export const BEST_LINE = 'best';

export function replayLink(address: Address, game: string): string {
  return linkTo('replay/:game/:address', { address, game });
}

/** With the site's address before it. */
export function fullLink(link: string): string {
  return new URL(link, location.origin + location.pathname).href;
}

export function linkForFriend(address: Address): string {
  return fullLink(playLink(address));
}
