import type { VNode } from 'preact';
import { type Board, type Cell, EMPTY, MAX_SIDE, symbolAt } from '../../../shared/engine/board';
import { accept, refuse } from '../../../shared/engine/outcome';
import { GENERATOR_DEFAULTS, JEWELS, type Jewel } from '../../../shared/kinds/jewels/definitions';
import { describeNeeds, jewelsRules } from '../../../shared/kinds/jewels/rules';
import { NumberField } from '../fields';
import { lazy } from '../lazy';
import { Picture } from '../picture';
import { capitalised, type KindView } from '../view';
import { explainChoice } from './choice';
import { JewelPiece } from './piece';

const rules = jewelsRules();

function jewelFor(symbol: string | undefined): Jewel | undefined {
  return JEWELS.find((jewel) => jewel.symbol === symbol);
}

function tripleAt(board: Board, cell: Cell): readonly Cell[] {
  const triple = rules.select(board, cell);
  return triple.ok ? triple.value.cells : [];
}

function RandomFields(): VNode {
  return (
    <>
      <div class="row">
        <NumberField label="Rows" name="rows" min={3} max={MAX_SIDE} initial={GENERATOR_DEFAULTS.rows} />
        <NumberField label="Columns" name="cols" min={3} max={MAX_SIDE} initial={GENERATOR_DEFAULTS.cols} />
      </div>
      <fieldset>
        <legend>Jewels</legend>
        {JEWELS.map(({ symbol, name }) => (
          <label key={symbol}>
            <input type="checkbox" name="jewels" value={symbol} defaultChecked />
            <Picture Piece={JewelPiece} board={[symbol]} />
            {name}
          </label>
        ))}
      </fieldset>
    </>
  );
}

export const jewelsView: KindView<Cell> = {
  rules,
  tagline: 'Take lines of three, and mind what falls.',
  prompt: 'Choose a jewel at the end of a line of three.',
  emblem: ['DTW', 'SD+', 'T/D'],
  Piece: JewelPiece,
  Marks: lazy(async () => (await import('./order')).OrderMarks),
  Guide: lazy(async () => (await import('./guide')).JewelsGuide),
  lesson: {
    board: ['SD+/', 'TSSS', 'T-DT', 'WDDD'],
    moveLimit: null,
    steps: [
      {
        words: 'Take a line of three by choosing a jewel at its end. Squares go across, and triangles up and down.',
        move: { row: 1, col: 1 },
      },
      {
        words: 'The jewels above fell, and made a new line. Diamonds go diagonally, and score the most.',
        move: { row: 1, col: 1 },
      },
      { words: 'A maths symbol takes any two maths symbols, the way that it points.', move: { row: 2, col: 1 } },
      {
        words:
          'A wildcard takes two of a family in any direction. It takes the first line that it finds, not the richest: this one looks up first, and misses the diamonds.',
        move: { row: 3, col: 0 },
      },
    ],
    lastWords: 'That is all. Nothing refills, so the order of your moves decides your score.',
  },
  RandomFields,
  linkOptions: ['jewels'],
  nameOf: (symbol) => (symbol === EMPTY ? 'empty' : (jewelFor(symbol)?.name ?? symbol)),
  aim(board, cell) {
    const triple = rules.select(board, cell);
    if (triple.ok) return accept({ ...triple.value, move: cell });
    const jewel = jewelFor(symbolAt(board, cell.row, cell.col));
    return refuse(triple.refusal.code, jewel ? `${capitalised(describeNeeds(jewel))}.` : 'That cell is empty.');
  },
  explainChoice: (board, cell) => explainChoice(rules, board, cell),
  cellFor: (_board, cell) => cell,
  describe(board, cell) {
    const names = tripleAt(board, cell).map(({ row, col }) => jewelFor(symbolAt(board, row, col))?.name);
    return capitalised(names.join(', '));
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
