import type { VNode } from 'preact';
import { type Board, type Cell, EMPTY, MAX_SIDE, symbolAt } from '../../../shared/engine/board';
import { accept, refuse } from '../../../shared/engine/outcome';
import { GENERATOR_DEFAULTS, JEWELS, type Jewel } from '../../../shared/kinds/jewels/definitions';
import { jewelsRules } from '../../../shared/kinds/jewels/rules';
import { formatList, t } from '../../language';
import { NumberField } from '../fields';
import { lazy, lazyValue } from '../lazy';
import { Picture } from '../picture';
import type { Choice, KindView } from '../view';
import { JewelPiece } from './piece';
import { describeNeeds, nameJewel } from './words';

const rules = jewelsRules();

function jewelFor(symbol: string | undefined): Jewel | undefined {
  return JEWELS.find((jewel) => jewel.symbol === symbol);
}

function nameOf(symbol: string): string {
  const jewel = jewelFor(symbol);
  return jewel ? nameJewel(jewel) : t('empty');
}

function tripleAt(board: Board, cell: Cell): readonly Cell[] {
  const triple = rules.select(board, cell);
  return triple.ok ? triple.value.cells : [];
}

/** A jewel with several lines takes the first that it finds, not the richest. That surprises players, so the preview says so. */
function explainChoice(board: Board, cell: Cell): Choice | undefined {
  const [first, ...others] = rules.triplesFrom(board, cell);
  if (!first || others.length === 0) return undefined;
  const [taken, other] = [first.points, Math.max(...others.map(({ points }) => points))];
  return {
    reason:
      taken === other
        ? t('It takes the first line it finds.')
        : t('It takes the first line it finds: +{taken}, not +{other}.', { taken, other }),
    passedOver: others.flatMap(({ cells }) => cells.slice(1)),
  };
}

function RandomFields(): VNode {
  return (
    <>
      <div class="row">
        <NumberField label={t('Rows')} name="rows" min={3} max={MAX_SIDE} initial={GENERATOR_DEFAULTS.rows} />
        <NumberField label={t('Columns')} name="cols" min={3} max={MAX_SIDE} initial={GENERATOR_DEFAULTS.cols} />
      </div>
      <fieldset>
        <legend>{t('Jewels to use')}</legend>
        {JEWELS.map(({ symbol }) => (
          <label key={symbol}>
            <input type="checkbox" name="jewels" value={symbol} defaultChecked />
            <Picture Piece={JewelPiece} board={[symbol]} />
            {nameOf(symbol)}
          </label>
        ))}
      </fieldset>
    </>
  );
}

export const jewelsView: KindView<Cell> = {
  rules,
  tagline: () => t('Take lines of three, and mind what falls.'),
  prompt: () => t('Choose a jewel at the end of a line of three.'),
  emblem: ['DTW', 'SD+', 'T/D'],
  Piece: JewelPiece,
  Marks: lazy(async () => (await import('./order')).OrderMarks),
  Guide: lazy(async () => (await import('./guide')).JewelsGuide),
  lessons: lazyValue(async () => (await import('./lessons')).lessons),
  typing: {
    help: () =>
      t('One row a line, with {symbols}, or . for an empty cell.', {
        symbols: JEWELS.map(({ symbol }) => symbol).join(' '),
      }),
    flaw: () => t('An empty cell cannot be under a jewel.'),
  },
  RandomFields,
  linkOptions: ['jewels'],
  nameOf,
  aim(board, cell) {
    const triple = rules.select(board, cell);
    if (triple.ok) return accept({ ...triple.value, move: cell });
    const jewel = jewelFor(symbolAt(board, cell.row, cell.col));
    return refuse(triple.refusal.code, jewel ? describeNeeds(jewel) : t('That cell is empty.'));
  },
  explainChoice,
  cellFor: (_board, cell) => cell,
  describe(board, cell) {
    const names = tripleAt(board, cell).map(({ row, col }) => nameOf(symbolAt(board, row, col) ?? EMPTY));
    return formatList(names, 'narrow');
  },
  motion(board, cell) {
    const gone = tripleAt(board, cell);
    return {
      gone,
      origin({ row, col }) {
        const holes = gone.filter((hole) => hole.col === col).sort((a, b) => b.row - a.row);
        const from = holes.reduce((source, hole) => (hole.row >= source ? source - 1 : source), row);
        return from === row ? undefined : { row: from, col };
      },
    };
  },
};
