import { isDate } from '../../shared/engine/days';
import type { PuzzleSpec } from '../../shared/engine/puzzle';
import { VIEWS } from '../kinds/list';
import { formatDay, t } from '../language';

const SOURCES = ['classic', 'daily', 'seed', 'puzzle'] as const;
export const NUMBER_OPTIONS = ['rows', 'cols', 'moveLimit'];
/** The options that a link may carry. Never reorder them: the keys of stored games list them in this order. */
export const OPTIONS = [...new Set([...VIEWS.flatMap((view) => view.linkOptions ?? []), ...NUMBER_OPTIONS])];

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

/** The request that asks the server for this puzzle. The values are passed on unchecked, for the server to validate. */
export function specOf({ kind, source, value, options = {} }: Address): PuzzleSpec {
  const given = Object.entries(options).map(([name, text]) => [
    name,
    NUMBER_OPTIONS.includes(name) && /^\d+(\.0+)?$/.test(text) ? +text : text,
  ]);
  return { kind, ...(value && { [source]: value }), ...Object.fromEntries(given) };
}

export function describeAddress({ source, value = '', options = {} }: Address): string {
  // `formatDay` would print the year 0024 as 24, which reads as 2024.
  if (source === 'daily') return !isDate(value) ? t('Daily puzzle') : value.startsWith('0') ? value : formatDay(value);
  const { rows, cols, moveLimit } = options;
  const name = { classic: t('Classic board'), seed: t('Random board'), puzzle: t('Custom board') }[source];
  return [name, rows && cols && `${+rows} × ${+cols}`, moveLimit && t('limit {moves}', { moves: +moveLimit })]
    .filter(Boolean)
    .join(', ');
}
