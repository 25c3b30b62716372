/** What is wrong with the puzzle that a link or a form asks for, in a player's words. */
import type { Board } from '../../shared/engine/board';
import { isDate } from '../../shared/engine/days';
import { largestMoveLimit, type Rules } from '../../shared/engine/kind';
import { parseRow, sizeLimits } from '../../shared/text/board-text';
import { printable } from '../../shared/text/text';
import { viewOf } from '../kinds/list';
import { t } from '../language';
import { type Address, specOf } from './address';

export function findDateFlaw(date: string): string | undefined {
  return isDate(date) ? undefined : t('There is no such day as “{date}”.', { date: printable(date) });
}

export function findAddressFlaw(address: Address): string | undefined {
  const { kind, source, value = '', options = {} } = address;
  const { rules, linkOptions = [] } = viewOf(kind);
  const game = rules.title;
  if (source === 'puzzle') return undefined;
  if (source === 'daily') {
    return findDateFlaw(value) ?? (Object.keys(options).length > 0 ? t('This board cannot be changed.') : undefined);
  }
  const { rows, cols, moveLimit, ...own } = options;
  if (source === 'classic' && (rows ?? cols ?? Object.keys(own)[0]) !== undefined) {
    return t('This board cannot be changed.');
  }
  for (const [name, text] of Object.entries(own)) {
    if (!linkOptions.includes(name) || text === '' || !parseRow(rules.format, text).ok)
      return t('“{choice}” is not a choice in {game}.', { choice: printable(text), game });
  }
  const { minRows, maxRows, minCols, maxCols } = sizeLimits(rules.format);
  const spec = specOf(address);
  if (!isWithin(spec.rows, minRows, maxRows))
    return t('A {game} board has {least, number} to {most, number} rows.', { game, least: minRows, most: maxRows });
  if (!isWithin(spec.cols, minCols, maxCols))
    return t('A {game} board has {least, number} to {most, number} columns.', { game, least: minCols, most: maxCols });
  const blank = Array.from({ length: spec.rows ?? minRows }, () => ' '.repeat(spec.cols ?? minCols));
  return findLimitFlaw(rules, source === 'classic' ? rules.classic : blank, spec.moveLimit);
}

export function findLimitFlaw(rules: Rules, board: Board, moveLimit: unknown): string | undefined {
  const largest = largestMoveLimit(rules, board);
  if (isWithin(moveLimit, 0, largest ?? -1)) return undefined;
  return largest === null
    ? t('{game} has no move limit.', { game: rules.title })
    : t('On a board of this size the move limit is from 0 to {largest}.', { largest });
}

/** A number that was not given is left to its default. */
function isWithin(given: unknown, least: number, most: number): boolean {
  return given === undefined || (typeof given === 'number' && given >= least && given <= most);
}
