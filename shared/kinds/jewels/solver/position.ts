// biome-ignore-all lint/style/noNonNullAssertion: typed arrays in inner loops, read within their bounds
/** The position that a search is looking at: its moves, and what each of them would lead to. */
import { Arena } from './arena';
import { CHANGED_AT, CHANGED_IDS, MOVE } from './children';
import { BARE, Columns } from './columns';
import { Features, VIEW } from './features';
import { type JewelTable, MARGIN, NO_HEADING, rightOf, upOf } from './jewel-table';
import { colOf, headingOf, levelOf, packMove } from './line';
import { Network, PARTS } from './network';

// A sandbox such as jest's makes every look-up of a global slow.
const { imul, max, min } = Math;

/**
 * What a jewel is charged for being taken one column further right. Moves far apart can be played in any order, and
 * this makes the beam agree on one, from left to right. Then it does not hold the same line in many orders, and it
 * learns early how the left of the board ends.
 */
const LEAN = 2.5 * PARTS;

/** Every move is listed on a board of up to this many rows and columns, or with up to this many jewels. */
const LISTED_IN_FULL = 20;
/** On a wider board, moves this many columns right of the first lean too far to be chosen. */
const FRONT = 9;

export class Position {
  readonly columns: Columns;
  readonly network: Network;
  /** The answer of `listMoves`. */
  readonly moves: Int32Array;
  /** The length of a row of ids, which includes the margins. */
  readonly span: number;
  /** Whether the last `listMoves` may have left out some moves. */
  partial = false;
  /** Moves are listed up to this level. */
  private readonly reach: number;
  private readonly front: number;
  private leanStep = LEAN;
  private lean = 0;
  private readonly ids: Int32Array;
  private readonly floors: Int32Array;
  /** For each column, the waste of all the windows whose middle is left of it. */
  private readonly wasteBefore: Int32Array;
  private readonly headings: Uint8Array;
  /** The most columns that the moves of one position can make. */
  private readonly reserve: number;
  /** For each column, the sum of the hashes of the columns left of it. */
  private readonly hashBefore: Int32Array;

  constructor(
    private readonly table: JewelTable,
    features: Features,
    weights: Float32Array,
    rows: number,
    readonly cols: number,
    arena = new Arena(),
  ) {
    const span = cols + 2 * MARGIN;
    this.span = span;
    this.reach = rows <= LISTED_IN_FULL ? rows : VIEW;
    this.front = cols <= LISTED_IN_FULL ? cols : FRONT;
    this.moves = new Int32Array(cols * (this.reach + 1));
    this.reserve = 3 * this.moves.length + span;
    this.columns = new Columns(rows, cols, this.reserve);
    this.network = new Network(weights, features, this.columns, arena);
    this.ids = new Int32Array(span);
    this.floors = new Int32Array(span).fill(this.columns.floorOf(BARE));
    this.wasteBefore = new Int32Array(span + 1);
    this.hashBefore = new Int32Array(span + 1);
    this.headings = new Uint8Array(span * this.reach);
  }

  get waste(): number {
    return this.wasteBefore[this.cols + MARGIN]!;
  }

  /** How much of the store of columns is in use. From 1 on, no more moves may be tried until `forgetAllBut`. */
  get fullness(): number {
    return this.columns.count / (this.columns.capacity - this.reserve);
  }

  /** Whether `turn` may be used. A wide board's moves are listed only from the left. */
  get canTurn(): boolean {
    return this.front === this.cols;
  }

  /** Rates the board as in a mirror, so that a beam sweeps the other way and makes other mistakes. */
  turn(): void {
    this.leanStep = -this.leanStep;
    this.network.turn(new Features(this.leanStep < 0 ? this.table.mirror() : this.table));
  }

  /** Empties the store of columns but for these, whose ids are rewritten. */
  forgetAllBut(ids: Int32Array): void {
    const kept = [...new Set(ids)].map((id) => ({ id, jewels: this.columns.jewelsOf(id) }));
    this.columns.clear();
    this.network.clear();
    const renamed = new Map(kept.map(({ id, jewels }) => [id, this.columns.idOf(jewels)]));
    for (let at = 0; at < ids.length; at++) ids[at] = renamed.get(ids[at]!)!;
  }

  idsOf(columns: readonly Uint8Array[]): Int32Array {
    return new Int32Array(this.span).map((_, col) => {
      const jewels = columns[col - MARGIN];
      return jewels ? this.columns.idOf(jewels) : BARE;
    });
  }

  load(source: Int32Array, from: number): void {
    const { ids, floors, wasteBefore, hashBefore, span, network } = this;
    let moment = 0;
    for (let col = 0; col < span; col++) {
      const id = source[from + col]!;
      ids[col] = id;
      floors[col] = this.columns.floorOf(id);
      hashBefore[col + 1] = hashBefore[col]! + hashColumn(id, col);
      moment += col * this.columns.heights[id]!;
    }
    this.lean = (-moment * this.leanStep) | 0;
    for (let col = MARGIN; col < span - MARGIN; col++) {
      wasteBefore[col + 1] = wasteBefore[col]! + network.wasteOf(ids[col - 1]!, ids[col]!, ids[col + 1]!);
    }
  }

  /** One move for each triple. Beyond the reach, a column gives a move only if it has none lower down. */
  listMoves(): number {
    const { table, floors, headings, moves, reach } = this;
    const { cells, heights } = this.columns;
    let count = 0;
    this.partial = false;
    for (let col = MARGIN; col < this.cols + MARGIN; col++) {
      if (count > LISTED_IN_FULL && col >= colOf(moves[0]!) + this.front) {
        this.partial = true;
        break;
      }
      const height = heights[this.ids[col]!]!;
      const seen = min(height, reach);
      const before = count;
      for (let level = 0; level < seen; level++) {
        const heading = table.select(cells, floors, col, level);
        headings[col * reach + level] = heading;
        if (heading === NO_HEADING) continue;
        if (heading < NO_HEADING) {
          // The far end came earlier, and may have given this very triple.
          const farLevel = level + 2 * upOf(heading);
          if (farLevel < reach && headings[(col + 2 * rightOf(heading)) * reach + farLevel] === 8 - heading) continue;
        }
        moves[count++] = packMove(col, level, heading);
      }
      if (height > reach) this.partial = true;
      for (let level = reach; level < height && count === before; level++) {
        const heading = table.select(cells, floors, col, level);
        if (heading !== NO_HEADING) moves[count++] = packMove(col, level, heading);
      }
    }
    return count;
  }

  pointsOf(move: number): number {
    return this.table.pointsOf(this.columns.cells, this.floors, colOf(move), levelOf(move), headingOf(move));
  }

  leanAfter(move: number): number {
    return this.lean + 3 * (colOf(move) + rightOf(headingOf(move))) * this.leanStep;
  }

  /** Writes the fields of the child that the move leads to, and returns its hash. */
  sketch(move: number, fields: Int32Array, at: number): number {
    const { ids, columns, hashBefore } = this;
    const right = rightOf(headingOf(move));
    const up = upOf(headingOf(move));
    // The triple's middle cell.
    const col = colOf(move) + right;
    const level = levelOf(move) + up;
    let first = ids[col - 1]!;
    let second = columns.without(ids[col]!, right === 0 ? level - 1 : level);
    let third = ids[col + 1]!;
    if (right === 0) {
      second = columns.without(columns.without(second, level - 1), level - 1);
    } else {
      first = columns.without(first, level - up * right);
      third = columns.without(third, level + up * right);
    }
    fields[at + MOVE] = move;
    fields[at + CHANGED_AT] = col - 1;
    fields[at + CHANGED_IDS] = first;
    fields[at + CHANGED_IDS + 1] = second;
    fields[at + CHANGED_IDS + 2] = third;
    const unchanged = hashBefore[this.span]! - hashBefore[col + 2]! + hashBefore[col - 1]!;
    return (unchanged + hashColumn(first, col - 1) + hashColumn(second, col) + hashColumn(third, col + 1)) | 0;
  }

  /** The waste of a child that `sketch` wrote. */
  wasteOf(fields: Int32Array, at: number): number {
    const { ids, network, wasteBefore } = this;
    const col = fields[at + CHANGED_AT]! + 1;
    const first = fields[at + CHANGED_IDS]!;
    const second = fields[at + CHANGED_IDS + 1]!;
    const third = fields[at + CHANGED_IDS + 2]!;
    const end = this.span - MARGIN;
    // An upright triple changes one column and three windows. Any other changes three and five.
    const reach = first === ids[col - 1] ? 1 : 2;
    const from = max(MARGIN, col - reach);
    const to = min(end, col + reach + 1);
    let waste = wasteBefore[from]! + wasteBefore[end]! - wasteBefore[to]! + network.wasteOf(first, second, third);
    if (from < col - 1) waste += network.wasteOf(ids[col - 3]!, ids[col - 2]!, first);
    if (from < col) waste += network.wasteOf(ids[col - 2]!, first, second);
    if (to > col + 1) waste += network.wasteOf(second, third, ids[col + 2]!);
    if (to > col + 2) waste += network.wasteOf(third, ids[col + 2]!, ids[col + 3]!);
    return waste;
  }
}

function hashColumn(id: number, col: number): number {
  const mixed = imul((id << 12) | col, 0x9e3779b1);
  return imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}
