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
  return (
    <>
      <p>
        Choose a jewel at the <b>end</b> of a line of three. You earn all three, and the jewels above fall. Nothing
        refills, so plan ahead. The numbers show which way each jewel looks first.
      </p>
      <ul class="guide">
        {JEWELS.filter(({ symbol }) => symbols.includes(symbol)).map((jewel) => (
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
      <p class="soft">Keys: the arrows and Enter. U undoes.</p>
    </>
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
