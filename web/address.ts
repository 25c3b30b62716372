/** How a link names a puzzle. The same text is the key of the player's game and personal best on it. */
import type { PuzzleSpec } from '../shared/engine/puzzle';
import { formatDay } from './days';

const SOURCES = ['classic', 'daily', 'seed', 'puzzle'] as const;
const OPTIONS = ['jewels', 'rows', 'cols', 'moveLimit'];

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
  const options = Object.fromEntries([...new URLSearchParams(query)].filter(([name]) => known.includes(name)));
  try {
    return { kind, source, value: value && decodeURIComponent(value), options };
  } catch {
    return undefined;
  }
}

/** What to ask the server for. It is the server that judges the values. */
export function specOf({ kind, source, value, options = {} }: Address): PuzzleSpec {
  const given = Object.entries(options).map(([name, text]) => [
    name,
    name !== 'jewels' && /^\d+$/.test(text) ? +text : text,
  ]);
  return { kind, ...(value && { [source]: value }), ...Object.fromEntries(given) };
}

export function describeAddress({ source, value = '', options = {} }: Address): string {
  if (source === 'daily') return Date.parse(value) ? formatDay(value) : 'Daily puzzle';
  const name = { classic: 'Classic board', seed: 'Random board', puzzle: 'Custom board' }[source];
  const detail = options.moveLimit
    ? `limit ${options.moveLimit}`
    : options.rows && options.cols && `${options.rows} × ${options.cols}`;
  return detail ? `${name}, ${detail}` : name;
}
