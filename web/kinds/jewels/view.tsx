import type { VNode } from 'preact';
import { type Board, type Cell, EMPTY, MAX_SIDE, symbolAt } from '../../../shared/engine/board';
import { accept, refuse } from '../../../shared/engine/outcome';
import { colStep, GENERATOR_DEFAULTS, JEWELS, type Jewel, rowStep } from '../../../shared/kinds/jewels/definitions';
import { describeNeeds, jewelsRules } from '../../../shared/kinds/jewels/rules';
import { counted } from '../../../shared/text/text';
import { NumberField } from '../../parts/form';
import { Picture } from '../../parts/picture';
import { capitalised, type KindView } from '../view';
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
  Guide: JewelsGuide,
  lesson: {
    board: ['D+/', 'SSS', '-DT', 'WTD'],
    moveLimit: null,
    steps: [
      {
        words: 'Take a line of three by choosing a jewel at its end. Squares go across, and triangles up and down.',
        move: { row: 1, col: 0 },
      },
      {
        words: 'The jewels above fell, and made a new line. Diamonds go diagonally, and earn the most.',
        move: { row: 1, col: 0 },
      },
      { words: 'A maths symbol takes any two maths symbols, the way that it points.', move: { row: 2, col: 0 } },
      {
        words: 'A wildcard takes two of a family in any direction, but only if you choose the wildcard.',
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

/** Explains the jewels on this board, from their definitions. */
function JewelsGuide({ board }: { board: Board }): VNode {
  const symbols = board.join('');
  const jewels = JEWELS.filter(({ symbol }) => symbols.includes(symbol));
  return (
    <>
      <p>
        Choose a jewel at the <b>end</b> of a line of three: its two partners are the next two jewels in a straight
        line, with no gap. You earn all three, and the jewels above fall. Nothing refills, so plan ahead.
      </p>
      <p>The jewels that you can choose now are framed. The numbers below show which way each looks first.</p>
      <ul class="guide">
        {jewels.map((jewel) => (
          <li key={jewel.symbol}>
            <Compass jewel={jewel} />
            <span>
              <b>{capitalised(jewel.name)}</b> <small>{counted(jewel.points, 'point')}</small>
              <br />
              Needs {jewel.needs}.
            </span>
          </li>
        ))}
      </ul>
      <Families jewels={jewels} />
      <p class="soft">Keys: the arrows and Enter. N goes to the next jewel that can be chosen. U undoes.</p>
    </>
  );
}

/** Only a wildcard's rule speaks of families. */
function Families({ jewels }: { jewels: readonly Jewel[] }): VNode | null {
  const tame = jewels.filter(({ family }) => family !== 'wildcard');
  if (tame.length === jewels.length) return null;
  const names = tame.map(({ family }) => (family === 'maths' ? 'all the maths symbols' : `the ${family}s`));
  const families = new Intl.ListFormat('en-GB').format(new Set(names));
  return (
    <p>
      A wildcard is wild only when it is the one that you choose: no other jewel takes it as a partner.{' '}
      {families && `A family is jewels of one sort. Here the families are ${families}.`}
    </p>
  );
}

function Compass({ jewel }: { jewel: Jewel }): VNode {
  const ways = jewel.directions.map((way) =>
    `${['up', '', 'down'][rowStep(way) + 1]} ${['left', '', 'right'][colStep(way) + 1]}`.trim(),
  );
  return (
    <svg class="compass" viewBox="-60 -60 220 220" role="img" aria-label={`Looks ${ways.join(', then ')}`}>
      <JewelPiece symbol={jewel.symbol} />
      {jewel.directions.map((way, index) => (
        <text key={way} x={50 + 76 * colStep(way)} y={65 + 76 * rowStep(way)}>
          {index + 1}
        </text>
      ))}
    </svg>
  );
}
