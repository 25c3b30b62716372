/** The flags that `cases`, `check` and `arena` have in common. */
import { printable } from '../../../shared/text/text';
import { usageError } from '../../command';
import type { Edition, Exercise } from './exercise';

const MOST_SECONDS = 3600;

export const CASE_FLAGS = {
  edition: { type: 'string' },
  'open-rules': { type: 'boolean' },
  'odd-input': { type: 'boolean' },
} as const;

export function editionFlag({ name: kind, editions }: Exercise, text: string | undefined): Edition | undefined {
  const edition = editions.find(({ name }) => name === (text ?? name));
  if (edition || text === undefined) return edition;
  if (editions.length === 0) throw usageError(`--edition does not apply to ${kind}, which has only one`);
  throw usageError(`--edition needs ${editions.map(({ name }) => name).join(' or ')}, not '${printable(text)}'`);
}

export function secondsFlag(flag: string, text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0 && Number(text) <= MOST_SECONDS) return Number(text);
  throw usageError(`--${flag} needs a number of seconds above 0 and up to ${MOST_SECONDS}, not '${printable(text)}'`);
}
