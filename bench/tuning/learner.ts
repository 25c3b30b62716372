// biome-ignore-all lint/style/noNonNullAssertion: typed arrays in inner loops, read within their bounds
/** Moves the weights towards what self-play showed, by back-propagation and Adam. */
import { COLUMN_SIZE, type Features, HIDDEN, OUTPUT_AT, PATTERNS_AT } from '../../shared/kinds/jewels/solver/features';
import { MARGIN } from '../../shared/kinds/jewels/solver/jewel-table';
import type { Position } from '../../shared/kinds/jewels/solver/position';
import type { Lesson } from './self-play';

/** A beam compares only positions of one depth, so an error that they all share counts for just this much. */
const SHARED_ERROR = 0.3;
/** A pattern's weight is seldom met and goes straight to the output, so it moves more slowly. */
const PATTERN_PACE = 0.2;
const ID_RANGE = 2 ** 17;

export class Learner {
  private readonly gradient: Float32Array;
  private readonly momentum: Float32Array;
  private readonly variance: Float32Array;
  private readonly slopes = new Float64Array(HIDDEN);
  private steps = 0;

  constructor(
    private readonly weights: Float32Array,
    private readonly features: Features,
  ) {
    this.gradient = new Float32Array(weights.length);
    this.momentum = new Float32Array(weights.length);
    this.variance = new Float32Array(weights.length);
  }

  /** Adds one game to the gradient. Its positions share most windows and columns, so each is visited once. */
  study(position: Position, depths: readonly (readonly Lesson[])[]): void {
    const { weights, features, gradient, slopes } = this;
    const { columns, network } = position;
    const byColumn = new Float32Array(columns.count * COLUMN_SIZE);
    const used = new Set<number>();
    for (const [key, error] of errorsByWindow(depths)) {
      const left = Math.floor(key / ID_RANGE ** 2);
      const middle = Math.floor(key / ID_RANGE) % ID_RANGE;
      const right = key % ID_RANGE;
      used.add(left).add(middle).add(right);
      network.compute(left, middle, right);
      for (let unit = 0; unit < HIDDEN; unit++) {
        const active = Number(network.hidden[unit]! > 0) * error;
        const slope = active * weights[OUTPUT_AT + unit]!;
        gradient[OUTPUT_AT + unit]! += active * network.hidden[unit]!;
        slopes[unit] = slope;
        byColumn[left * COLUMN_SIZE + unit]! += slope;
        byColumn[middle * COLUMN_SIZE + HIDDEN + unit]! += slope;
        byColumn[right * COLUMN_SIZE + 2 * HIDDEN + unit]! += slope;
      }
      for (let at = features.readTriples(columns, left, middle, right) - 1; at >= 0; at--) {
        const to = features.found[at]!;
        for (let unit = 0; unit < HIDDEN; unit++) gradient[to + unit]! += slopes[unit]!;
      }
      for (let at = features.readPatterns(columns, left, middle, right) - 1; at >= 0; at--) {
        gradient[features.patterns[at]!]! += error;
      }
    }
    for (const id of used) {
      const from = id * COLUMN_SIZE;
      for (let at = features.readColumn(columns, id) - 1; at >= 0; at--) {
        const to = features.found[at]!;
        for (let unit = 0; unit < COLUMN_SIZE; unit++) gradient[to + unit]! += byColumn[from + unit]!;
      }
    }
  }

  step(rate: number): void {
    const { weights, gradient, momentum, variance } = this;
    const stride = rate * Math.sqrt(1 - 0.999 ** ++this.steps);
    for (let at = 0; at < weights.length; at++) {
      const slope = gradient[at]!;
      // The tiny terms keep an unused weight's averages from sinking into denormal numbers, which are slow.
      momentum[at] = 0.9 * momentum[at]! + 0.1 * slope + 1e-20;
      variance[at] = 0.999 * variance[at]! + 0.001 * slope * slope + 1e-20;
      weights[at]! -=
        ((at < PATTERNS_AT ? 1 : PATTERN_PACE) * stride * momentum[at]!) / (Math.sqrt(variance[at]!) + 0.1);
    }
    gradient.fill(0);
  }
}

function errorsByWindow(depths: readonly (readonly Lesson[])[]): Map<number, number> {
  const errors = new Map<number, number>();
  for (const lessons of depths) {
    const shared = lessons.reduce((sum, { foretold, target }) => sum + foretold - target, 0) / lessons.length;
    for (const { ids, foretold, target } of lessons) {
      const error = foretold - target - (1 - SHARED_ERROR) * shared;
      for (let col = MARGIN; col < ids.length - MARGIN; col++) {
        const key = (ids[col - 1]! * ID_RANGE + ids[col]!) * ID_RANGE + ids[col + 1]!;
        errors.set(key, (errors.get(key) ?? 0) + error);
      }
    }
  }
  return errors;
}
