import type { BoardFormat, Flaw } from '../../engine/board';
import { type Board, type Cell, EMPTY, setSymbol, symbolAt, widthOf } from '../../engine/board';
import type { Rules } from '../../engine/kind';
import { accept, type Outcome, refuse } from '../../engine/outcome';
import { trimFiller } from '../../text/text';
import { colStep, type Direction, JEWELS, type Jewel, rowStep } from './definitions';

export interface Triple {
  /** The three cells, beginning with the selected one. */
  readonly cells: readonly Cell[];
  readonly direction: Direction;
  readonly points: number;
}

export interface JewelsRules extends Rules<Cell> {
  readonly jewels: readonly Jewel[];
  /** What selecting the cell would take, or why it would be refused. */
  select(board: Board, cell: Cell): Outcome<Triple>;
  /** Every line that the cell's jewel fits, in the order in which it looks. Selecting the cell takes the first. */
  triplesFrom(board: Board, cell: Cell): Triple[];
}

const CLASSIC: Board = [
  'DDSTWSDTWS',
  'SWTDSWTSDT',
  'DDSTWSDTWS',
  'SWTDSWTSTT',
  'WDSTDDSWTS',
  'DDSTWSDTWS',
  'SWTDSWTSDT',
  'WDSTDDSWTS',
  'DDSTWSDTWS',
  'DDSTWSDTWS',
];

export function jewelsRules(jewels: readonly Jewel[] = JEWELS): JewelsRules {
  const format = formatFor(jewels);
  const bySymbol = new Map<string | undefined, Jewel>(jewels.map((jewel) => [jewel.symbol, jewel]));
  const jewelAt = (board: Board, row: number, col: number): Jewel | undefined =>
    bySymbol.get(symbolAt(board, row, col));

  function tripleTowards(
    board: Board,
    row: number,
    col: number,
    jewel: Jewel,
    direction: Direction,
  ): Triple | undefined {
    const down = rowStep(direction);
    const right = colStep(direction);
    const near = jewelAt(board, row + down, col + right);
    const far = jewelAt(board, row + 2 * down, col + 2 * right);
    if (!near || !far || !jewel.accepts(near, far)) return undefined;
    const cells = [0, 1, 2].map((steps) => ({ row: row + steps * down, col: col + steps * right }));
    return { cells, direction, points: jewel.points + near.points + far.points };
  }

  function findTriple(board: Board, row: number, col: number): Triple | undefined {
    const jewel = jewelAt(board, row, col);
    if (!jewel) return undefined;
    for (const direction of jewel.directions) {
      const triple = tripleTowards(board, row, col, jewel, direction);
      if (triple) return triple;
    }
    return undefined;
  }

  function select(board: Board, { row, col }: Cell): Outcome<Triple> {
    const triple = findTriple(board, row, col);
    if (triple) return accept(triple);
    const jewel = jewelAt(board, row, col);
    if (jewel) return refuse('no-match', `No match at ${row} ${col}: ${describeNeeds(jewel)}`);
    if (symbolAt(board, row, col) === EMPTY) return refuse('empty-cell', `The cell at ${row} ${col} is empty`);
    return refuse('out-of-bounds', `${row} ${col} is off the board, which is ${board.length} × ${widthOf(board)}`);
  }

  return {
    name: 'jewels',
    title: 'Jewels',
    jewels,
    format,
    classic: CLASSIC,
    moveLimit: null,
    select,
    triplesFrom(board, { row, col }) {
      const jewel = jewelAt(board, row, col);
      return jewel?.directions.flatMap((direction) => tripleTowards(board, row, col, jewel, direction) ?? []) ?? [];
    },
    legalMoves(board) {
      const moves: Cell[] = [];
      const width = widthOf(board);
      for (let row = 0; row < board.length; row++) {
        for (let col = 0; col < width; col++) if (findTriple(board, row, col)) moves.push({ row, col });
      }
      return moves;
    },
    apply(board, cell) {
      const triple = select(board, cell);
      return triple.ok ? accept({ board: without(board, triple.value.cells), points: triple.value.points }) : triple;
    },
    formatMove: ({ row, col }) => `${row} ${col}`,
    parseMove(text) {
      const [, row, between = '', col] = /^(\d{1,9})(\D+)(\d{1,9})$/.exec(trimFiller(text)) ?? [];
      return row && trimFiller(between) === '' ? { row: Number(row), col: Number(col) } : undefined;
    },
  };
}

/** For example, "a square needs two squares beside it, both on one side". */
export function describeNeeds({ name, needs }: Jewel): string {
  return `${/^[aeiou]/.test(name) ? 'an' : 'a'} ${name} needs ${needs}`;
}

/** Takes the cells out from the top down, so that a fall never moves one that is still to go. */
function without(board: Board, cells: readonly Cell[]): Board {
  const rows = [...board];
  for (const cell of [...cells].sort((a, b) => a.row - b.row)) {
    for (let row = cell.row, above = ''; above !== EMPTY; row--) {
      above = symbolAt(rows, row - 1, cell.col) ?? EMPTY;
      setSymbol(rows, row, cell.col, above);
    }
  }
  return rows;
}

function formatFor(jewels: readonly Jewel[]): BoardFormat {
  const symbols = jewels.map((jewel) => jewel.symbol);
  const unfit = symbols.find((symbol, index) => !/^[^\s.,;"']$/.test(symbol) || symbols.indexOf(symbol) !== index);
  if (unfit !== undefined) throw new Error(`"${unfit}" cannot be a jewel's symbol: it must be one unused character`);
  return {
    symbols: symbols.join('') + EMPTY,
    expected: `${symbols.join(' ')}, or ${EMPTY} for an empty cell`,
    aliases: Object.fromEntries(jewels.flatMap(({ symbol, aliases = '' }) => [...aliases].map((a) => [a, symbol]))),
    findFlaw: findFloatingJewel,
  };
}

function findFloatingJewel(board: Board): Flaw | undefined {
  for (const [row, cells] of board.entries()) {
    for (let col = cells.indexOf(EMPTY); col >= 0; col = cells.indexOf(EMPTY, col + 1)) {
      if ((symbolAt(board, row - 1, col) ?? EMPTY) === EMPTY) continue;
      return { cause: 'an empty cell cannot be under a jewel', cell: { row, col } };
    }
  }
  return undefined;
}
