import { pgRules } from '../../shared/kinds/pg/rules';
import type { Heading } from '../kinds/view';

const ARROWS: Readonly<Record<string, Heading>> = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
};

export function arrowOf({ key }: KeyboardEvent): Heading | undefined {
  return ARROWS[key];
}

/** An arrow, or one of the terminal game's letters. */
export function headingOf(event: KeyboardEvent): Heading | undefined {
  return arrowOf(event) ?? pgRules.parseMove(event.key);
}

/** Whether the key already belongs to the browser, a field, a dialog or the board's cursor. */
export function isSpokenFor(event: KeyboardEvent): boolean {
  const typing = event.target instanceof Element && event.target.closest('input, textarea, dialog') !== null;
  return typing || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
}
