/** Reads and writes the page's links. They live in the URL's hash, so a plain bucket can serve every one of them. */

import { findView } from '../kinds/list';
import { type Address, formatAddress, NUMBER_OPTIONS, OPTIONS, parseAddress } from './address';
import type { LinkParameters, LinkPattern, ParameterNames } from './patterns';

/** What a sentence or an app leaves at the end of a link: punctuation, or anything that is not ASCII, in its encoded form. */
export const TRAILING_MARKS = /(?:[/.,;:!?)\]'"*>]|%(?:2[02]|3E|60|[89A-F]\w)){1,27}$/i;

/** Some mail programs encode a whole link, slashes included. The page itself never encodes a link's first slash. */
function decodeIfEncoded(hash: string): string {
  try {
    return /^#?\/*[\w-]*%2F/i.test(hash) ? decodeURIComponent(hash) : hash;
  } catch {
    return hash;
  }
}

/** Undoes what happens to a link on its way through a chat, a mail or a sentence. */
function tidy(hash: string): string {
  const [, written = '', query = ''] = /^#?\/*([^?]*)([^#]*)/.exec(decodeIfEncoded(hash)) ?? [];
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

/** The link's parameters, or undefined if the hash does not fit the pattern or names an unknown kind. */
export function matchLink(pattern: string, hash: string): object | undefined {
  const source = pattern.replace(/:(\w+)/g, (_, name) => `(?<${name}>${name === 'address' ? '.+' : '[\\w-]+'})`);
  // A link ends at the first character that no id has. Chinese, for one, puts no space before the next word.
  const match = new RegExp(`^${source}([^\\w/-].*)?$`).exec(tidy(hash));
  const { address: text, ...words } = match?.groups ?? {};
  const address = text === undefined ? undefined : parseAddress(text);
  const kind = address?.kind ?? words.kind;
  if (!match || (text && !address) || (kind && !findView(kind))) return undefined;
  return address ? { ...words, address } : words;
}

export function linkTo<Pattern extends LinkPattern>(pattern: Pattern, parameters: LinkParameters<Pattern>): string {
  return `#/${pattern.replace(/:(\w+)/g, (_, name: ParameterNames<Pattern>) => {
    const value: string | Address = parameters[name];
    if (typeof value === 'string') return value;
    // `tidy` would read a + as a plus sign and strip the address's own last punctuation. A closing ? protects that.
    return formatAddress(value).replaceAll('+', '%20').replace(TRAILING_MARKS, '$&?');
  })}`;
}

export function playLink(address: Address): string {
  return linkTo(':address', { address });
}

export function scoresLink(address: Address): string {
  return linkTo('scores/:address', { address });
}

/** Stands in place of a game's id in the link that replays the best line. */
export const BEST_LINE = 'best';

export function replayLink(address: Address, game: string): string {
  return linkTo('replay/:game/:address', { address, game });
}

/** The URL of the page's folder, with its closing slash. Behind a reverse proxy it can have a path, such as /games/. */
export function siteUrl(): string {
  return new URL('.', location.href).href;
}

/** A link as a whole URL, for sharing. */
export function fullLink(link: string): string {
  return new URL(link, siteUrl()).href;
}

export function linkForFriend(address: Address): string {
  return fullLink(playLink(address));
}
