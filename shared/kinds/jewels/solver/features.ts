// biome-ignore-all lint/style/noNonNullAssertion: typed arrays in inner loops, read within their bounds
/**
 * What the network is told about a window, which is three columns side by side. A feature is the place of its weights
 * in the network's one array. The solver and the fitting tool both read features from here, so they cannot disagree.
 */
import type { Columns } from './columns';
import type { JewelTable } from './jewel-table';
import { GROUPS, standInFor, TYPES, WILD } from './stand-ins';

// A sandbox such as jest's makes every look-up of a global slow.
const { max, min } = Math;

/** The network sees this many jewels of a column, from the bottom. */
export const VIEW = 12;
export const HIDDEN = 32;
/** A column's feature has weights for each of the three places in a window. */
export const COLUMN_SIZE = 3 * HIDDEN;

const TYPE_COUNT = TYPES.length;
const MOST_COUNTED = 7;
/** Counts of a group from 0 to 5 or more, and heights from 0 to beyond the view. */
const STOCKS = 6;
const HEIGHTS = VIEW + 2;
/** Patterns are told apart on the two lowest levels, where they last longest. */
const FLOORS = 3;
const BANDS = 4;
const BAND_OF_LEVEL = Uint8Array.of(0, 1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3);
/** Triples are told apart by their group and by how many wildcards they spend. */
const TRIPLE_SORTS = GROUPS * 3;
/** How far the left and the right cell lie above the middle one: the three straight lines, then the near misses. */
const SHAPES = Int8Array.of(0, 0, -1, 1, 1, -1, 1, 0, 0, 1, -1, 0, 0, -1, 1, 1, -1, -1);
const SHAPE_COUNT = SHAPES.length / 2;
/** The headings of the three straight shapes, then of an upright line. */
const LINE_HEADINGS = [7, 8, 6, 5];

// Features of a column, COLUMN_SIZE weights each.
const HEIGHT = 0;
const TYPE_AT_LEVEL = HEIGHT + HEIGHTS;
const NTH_OF_GROUP = TYPE_AT_LEVEL + VIEW * TYPE_COUNT;
const TYPE_ON_GROUP = NTH_OF_GROUP + GROUPS * MOST_COUNTED;
const UPRIGHT_TRIPLE = TYPE_ON_GROUP + TYPE_COUNT * GROUPS;
/** Features of a triple across the window, HIDDEN weights each. */
const TRIPLES_AT = (UPRIGHT_TRIPLE + TRIPLE_SORTS) * COLUMN_SIZE;
export const OUTPUT_AT = TRIPLES_AT + 2 * BANDS * TRIPLE_SORTS * HIDDEN;
/** Features with one weight each: three jewels in one of the shapes, a group's three counts, and the three heights. */
export const PATTERNS_AT = OUTPUT_AT + HIDDEN;
const PATTERNS_A_FLOOR = SHAPE_COUNT * TYPE_COUNT ** 3;
const STOCKS_AT = PATTERNS_AT + FLOORS * PATTERNS_A_FLOOR;
const HEIGHTS_AT = STOCKS_AT + GROUPS * STOCKS ** 3;
export const WEIGHT_COUNT = HEIGHTS_AT + HEIGHTS ** 3;

export class Features {
  /** The answer of the last `readColumn` or `readTriples`. */
  readonly found = new Int32Array(4 * VIEW + 1);
  /** The answer of the last `readPatterns`. */
  readonly patterns = new Int32Array(SHAPE_COUNT * VIEW + GROUPS + 1);
  /** By jewel, what it is worth beyond what the network believes. */
  readonly surplus: Float64Array;
  private readonly types: Uint8Array;
  private readonly groups: Uint8Array;
  private readonly size: number;
  /** By line and three jewels: 1 + the triple's sort, or 0 for no triple. */
  private readonly sorts: Uint8Array;
  private readonly counts = new Uint8Array(GROUPS);

  constructor(table: JewelTable) {
    const standIns = table.jewels.map((jewel) => standInFor(jewel, table.jewels));
    this.types = Uint8Array.from([0, ...standIns.map(({ type }) => type)]);
    this.groups = Uint8Array.from([0, ...standIns.map(({ group }) => group)]);
    this.surplus = Float64Array.from([0, ...standIns.map(({ surplus }) => surplus)]);
    this.size = table.size;
    this.sorts = sortsOf(table, this.groups);
  }

  readColumn(columns: Columns, id: number): number {
    const { found, counts, groups, size } = this;
    const { cells } = columns;
    const floor = columns.floorOf(id);
    const height = min(columns.heights[id]!, VIEW);
    let count = 0;
    found[count++] = HEIGHT + min(columns.heights[id]!, VIEW + 1);
    counts.fill(0);
    for (let level = 0; level < height; level++) {
      const jewel = cells[floor + level]!;
      const type = this.types[jewel]!;
      const group = groups[jewel]!;
      const below = cells[floor + level - 1]!;
      found[count++] = TYPE_AT_LEVEL + level * TYPE_COUNT + type;
      found[count++] = NTH_OF_GROUP + group * MOST_COUNTED + min(counts[group]!++, MOST_COUNTED - 1);
      if (level > 0) found[count++] = TYPE_ON_GROUP + type * GROUPS + groups[below]!;
      const sort = this.sorts[((3 * size + cells[floor + level - 2]!) * size + below) * size + jewel]!;
      if (sort > 0) found[count++] = UPRIGHT_TRIPLE + sort - 1;
    }
    for (let at = 0; at < count; at++) found[at]! *= COLUMN_SIZE;
    return count;
  }

  readTriples(columns: Columns, left: number, middle: number, right: number): number {
    const { found, sorts, size } = this;
    const { cells, heights } = columns;
    const top = min(heights[middle]!, heights[left]! + 1, heights[right]! + 1, VIEW);
    const a = columns.floorOf(left);
    const b = columns.floorOf(middle);
    const c = columns.floorOf(right);
    let count = 0;
    for (let shape = 0; shape < 3; shape++) {
      const rise = SHAPES[2 * shape + 1]!;
      for (let level = 0; level < top; level++) {
        const key = ((shape * size + cells[a + level - rise]!) * size + cells[b + level]!) * size;
        const sort = sorts[key + cells[c + level + rise]!]!;
        const band = (shape > 0 ? BANDS : 0) + BAND_OF_LEVEL[level]!;
        // Written whether or not it counts, which is faster than a branch that cannot be predicted.
        found[count] = TRIPLES_AT + (band * TRIPLE_SORTS + sort - 1) * HIDDEN;
        count += (sort + 255) >> 8;
      }
    }
    return count;
  }

  readPatterns(columns: Columns, left: number, middle: number, right: number): number {
    const { patterns, types } = this;
    const { cells, heights } = columns;
    const b = columns.floorOf(middle);
    let count = 0;
    for (let shape = 0; shape < SHAPE_COUNT; shape++) {
      const leftRise = SHAPES[2 * shape]!;
      const rightRise = SHAPES[2 * shape + 1]!;
      const a = columns.floorOf(left) + leftRise;
      const c = columns.floorOf(right) + rightRise;
      const top = min(heights[middle]!, heights[left]! - leftRise, heights[right]! - rightRise, VIEW);
      for (let level = max(0, -leftRise, -rightRise); level < top; level++) {
        const patternsAt = PATTERNS_AT + min(level, FLOORS - 1) * PATTERNS_A_FLOOR;
        const key = (shape * TYPE_COUNT + types[cells[a + level]!]!) * TYPE_COUNT + types[cells[b + level]!]!;
        patterns[count++] = patternsAt + key * TYPE_COUNT + types[cells[c + level]!]!;
      }
    }
    const leftStock = this.stockOf(columns, left);
    const middleStock = this.stockOf(columns, middle);
    const rightStock = this.stockOf(columns, right);
    for (let group = 0; group < GROUPS; group++) {
      const key = (group * STOCKS + countIn(leftStock, group)) * STOCKS + countIn(middleStock, group);
      patterns[count++] = STOCKS_AT + key * STOCKS + countIn(rightStock, group);
    }
    const key = min(heights[left]!, HEIGHTS - 1) * HEIGHTS + min(heights[middle]!, HEIGHTS - 1);
    patterns[count++] = HEIGHTS_AT + key * HEIGHTS + min(heights[right]!, HEIGHTS - 1);
    return count;
  }

  /** How many jewels of each group are in view, in four bits a group. */
  private stockOf(columns: Columns, id: number): number {
    const floor = columns.floorOf(id);
    let stock = 0;
    for (let level = min(columns.heights[id]!, VIEW) - 1; level >= 0; level--) {
      stock += 1 << (4 * this.groups[columns.cells[floor + level]!]!);
    }
    return stock;
  }
}

function countIn(stock: number, group: number): number {
  return min((stock >> (4 * group)) & 15, STOCKS - 1);
}

function sortsOf(table: JewelTable, groups: Uint8Array): Uint8Array {
  const { size } = table;
  const sorts = new Uint8Array(LINE_HEADINGS.length * size ** 3);
  for (let jewel = 1; jewel < size; jewel++) {
    const headings = table.headingsOf(jewel);
    for (let near = 1; near < size; near++) {
      for (let far = 1; far < size; far++) {
        if (!table.accepts(jewel, near, far)) continue;
        const tame = [groups[jewel]!, groups[near]!, groups[far]!].filter((group) => group !== WILD);
        const sort = 1 + (tame[0] ?? WILD) * 3 + ((3 - tame.length) % 3);
        LINE_HEADINGS.forEach((heading, line) => {
          if (headings.includes(heading)) sorts[((line * size + jewel) * size + near) * size + far] = sort;
          if (headings.includes(8 - heading)) sorts[((line * size + far) * size + near) * size + jewel] = sort;
        });
      }
    }
  }
  return sorts;
}
