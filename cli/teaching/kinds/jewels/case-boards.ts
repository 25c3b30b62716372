/** Builds the boards of test cases. A selected jewel finds the lines that its case is about, and no stray ones. */
import { type Board, type Cell, EMPTY, setSymbol, symbolAt } from '../../../../shared/engine/board';
import { pick, type Random } from '../../../../shared/engine/random';
import { colStep, type Direction, type Jewel, rowStep } from '../../../../shared/kinds/jewels/definitions';
import type { JewelsRules } from '../../../../shared/kinds/jewels/rules';

export const DIRECTIONS: readonly Direction[] = [1, 2, 3, 4, 6, 7, 8, 9];

/** Two jewels in one direction from a selected one. */
export interface Partners {
  readonly direction: Direction;
  readonly near: Jewel;
  readonly far: Jewel;
  /** How many steps away `far` lies: 2, or -1 to put the selected jewel in the middle. */
  readonly farSteps?: number;
}

export interface Selection {
  readonly cell: Cell;
  readonly jewel: Jewel;
  readonly partners: readonly Partners[];
}

export interface Plan {
  readonly rows: number;
  readonly cols: number;
  readonly selections: readonly Selection[];
}

export interface Game {
  readonly board: Board;
  readonly moves: readonly string[];
}

/** The course's sample grids are all 10 × 10, and some programs assume it, so only cases about size differ. */
export const USUAL_SIDE = 10;
/** Each line on a board gets a square tile of this side, so that taking one line leaves the later ones in place. */
const TILE = 3;
/** How many plans are tried for one case. The built-in jewels need far fewer. */
const MOST_PLANS = 3000;
const MOST_CHANGES = 100;

/** Plans one selection with room for a line in every direction. */
export function inTheCentre(jewel: Jewel, partners: readonly Partners[]): Plan {
  return { rows: USUAL_SIDE, cols: USUAL_SIDE, selections: [{ cell: { row: 2, col: 2 }, jewel, partners }] };
}

/** Fills a small board up to the usual size, below it and to its right, with plain jewels that complete no line. */
export function padded(board: Board): Board {
  const side = Array.from({ length: USUAL_SIDE }, (_, index) => index);
  return side.map((row) => side.map((col) => board[row]?.[col] ?? 'DTS'[(row + col) % 3]).join(''));
}

/** Where in a tile a line of this direction starts. */
export function startOfLine(direction: Direction): Cell {
  return { row: 1 - rowStep(direction), col: 1 - colStep(direction) };
}

/** Puts each selection in a tile of its own. A selection's cell is given relative to its tile. */
export function tiled(selections: readonly Selection[], shape: 'square' | 'tall' | 'wide' = 'square'): Plan {
  const count = selections.length;
  const side = Math.ceil(Math.sqrt(count));
  const across = { square: side, tall: 1, wide: count }[shape];
  const least = shape === 'square' ? USUAL_SIDE : 0;
  return {
    rows: Math.max(least, TILE * { square: side, tall: count, wide: 1 }[shape]),
    cols: Math.max(least, TILE * across),
    selections: selections.map(({ cell, ...selection }, index) => ({
      ...selection,
      cell: { row: cell.row + TILE * Math.floor(index / across), col: cell.col + TILE * (index % across) },
    })),
  };
}

/**
 * Lays out a plan and fills the other cells. Where no filling avoids a stray line, it asks for another plan. A new jewel
 * that accepts nearly any pair always has stray lines, and its case then keeps them.
 */
export function buildGame(rules: JewelsRules, random: Random, makePlan: () => Plan): Game {
  for (let plans = 1; ; plans++) {
    const plan = makePlan();
    const { board, isolated } = fill(rules, random, plan);
    const moves = plan.selections.map(({ cell }) => rules.formatMove(cell));
    if (isolated || plans === MOST_PLANS) return { board, moves };
  }
}

function fill(rules: JewelsRules, random: Random, plan: Plan): { board: Board; isolated: boolean } {
  const planned = layOut(plan);
  const choicesAt = (cell: Cell): readonly Jewel[] => {
    const jewel = jewelAt(rules, planned, cell);
    return jewel ? [jewel] : rules.jewels;
  };
  const board = planned.map((row) => row.replaceAll(EMPTY, () => pick(random, rules.jewels).symbol));
  for (let changes = 0; changes < MOST_CHANGES; changes++) {
    const stray = findStray(rules, board, plan);
    if (!stray) return { board, isolated: true };
    const refused = choicesAt(stray.near).flatMap((near) =>
      choicesAt(stray.far).flatMap((far) => (stray.jewel.accepts(near, far) ? [] : { near, far })),
    );
    if (refused.length === 0) break;
    const pair = pick(random, refused);
    for (const end of ['near', 'far'] as const) setSymbol(board, stray[end].row, stray[end].col, pair[end].symbol);
  }
  return { board, isolated: false };
}

/** A partner that lies off the board goes in at the opposite edge, where a program that wraps round would find it. */
function layOut({ rows, cols, selections }: Plan): Board {
  const board = Array.from({ length: rows }, () => EMPTY.repeat(cols));
  const put = ({ row, col }: Cell, { symbol }: Jewel): void =>
    setSymbol(board, (row + rows) % rows, (col + cols) % cols, symbol);
  for (const { cell, jewel, partners } of selections) {
    put(cell, jewel);
    for (const { direction, near, far, farSteps = 2 } of partners) {
      put(stepFrom(cell, direction, 1), near);
      put(stepFrom(cell, direction, farSteps), far);
    }
  }
  return board;
}

/** Finds an unplanned pair that a selected jewel would accept, in any direction, at the moment when it is selected. */
function findStray(rules: JewelsRules, start: Board, plan: Plan): { jewel: Jewel; near: Cell; far: Cell } | undefined {
  let board = start;
  for (const { cell, jewel, partners } of plan.selections) {
    for (const direction of DIRECTIONS) {
      if (partners.some((planned) => planned.direction === direction && planned.farSteps === undefined)) continue;
      const stray = { jewel, near: stepFrom(cell, direction, 1), far: stepFrom(cell, direction, 2) };
      const [near, far] = [jewelAt(rules, board, stray.near), jewelAt(rules, board, stray.far)];
      if (near && far && jewel.accepts(near, far)) return stray;
    }
    const step = rules.apply(board, cell);
    if (step.ok) board = step.value.board;
  }
  return undefined;
}

function stepFrom({ row, col }: Cell, direction: Direction, steps: number): Cell {
  return { row: row + steps * rowStep(direction), col: col + steps * colStep(direction) };
}

function jewelAt({ jewels }: JewelsRules, board: Board, { row, col }: Cell): Jewel | undefined {
  const symbol = symbolAt(board, row, col);
  return jewels.find((jewel) => jewel.symbol === symbol);
}
