/** Shows why a typed board cannot be read, and where. */
import type { VNode } from 'preact';
import type { BoardRefusal } from '../../../shared/text/board-text';
import { LINE_END, printable } from '../../../shared/text/text';
import type { KindView } from '../../kinds/view';
import { t } from '../../language';

/** Quotes the line, with the faulty character marked. */
export function Flaw({ view, flaw, text }: { view: KindView; flaw: BoardRefusal; text: string }): VNode {
  const { line, column } = flaw;
  const characters = [...(text.split(LINE_END)[line - 1] ?? '').replaceAll('\t', ' ')];
  const part = (from: number, to: number): string => printable(characters.slice(Math.max(0, from), to).join(''));
  return (
    <p class="flaw">
      {t('Line {line}, column {column}: {reason}', { line, column, reason: describeReason(view, flaw) })}
      <code aria-hidden="true" translate={false}>
        {part(column - 20, column - 1)}
        <mark>{part(column - 1, column) || ' '}</mark>
        {part(column, column + 20)}
      </code>
    </p>
  );
}

function describeReason(view: KindView, { reason, cause }: BoardRefusal): string {
  switch (reason.is) {
    case 'binary':
    case 'empty':
      return t('This is not a board.');
    case 'blank-cell':
      return t('A cell is left blank between two others.');
    case 'unknown-symbol':
      return t('“{symbol}” is not a symbol of this game.', { symbol: reason.symbol });
    case 'row-length':
      return t('This row should have {count, plural, one {# cell} other {# cells}}.', { count: reason.count });
    case 'too-few-rows':
      return t('A board needs at least {count, number} rows.', { count: reason.count });
    case 'too-many-rows':
      return t('A board has at most {count, number} rows.', { count: reason.count });
    case 'too-many-columns':
      return t('A board has at most {count, number} columns.', { count: reason.count });
    case 'indent':
      return t('This row does not start in the same column as line {line}.', { line: reason.usualLine });
    case 'rule-of-kind':
      return view.typing?.flaw() ?? cause;
  }
}

export function putCaret(box: HTMLTextAreaElement, { line, column }: BoardRefusal): void {
  const lines = box.value.split(LINE_END);
  const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? '')].slice(0, column - 1).join('')];
  const caret = before.join('\n').length;
  box.focus();
  box.setSelectionRange(caret, caret);
  // Browsers do not scroll to a caret that a script has set. All characters are equally wide here.
  const widest = lines.reduce((most, { length }) => Math.max(most, length), 1);
  box.scrollTop = (box.scrollHeight * (line - 0.5)) / lines.length - box.clientHeight / 2;
  box.scrollLeft = (box.scrollWidth * column) / widest - box.clientWidth / 2;
}
