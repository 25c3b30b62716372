// biome-ignore-all lint/style/noNonNullAssertion: typed arrays in inner loops, read within their bounds
/** A beam search: every move takes three jewels, and after each move only the most promising positions go on. */

import type { Arena } from './arena';
import { Children, FIELDS, MOVE, PARENT } from './children';
import type { Allowance, WidthPlan } from './pacing';
import type { Position } from './position';
import { Selection } from './selection';

export interface Pass {
  /** The best line from the start. If the pass was cut short, it may stop while triples are left. */
  readonly moves: number[];
  /** Whether every position that can be reached was examined. */
  readonly exhaustive: boolean;
  /** For each depth, the mean work that a position took. */
  readonly costs: number[];
}

export interface Limits {
  /** The lowest level whose cells may be selected. */
  readonly lowest: number;
  /** The most moves. A search that gets this far gives the line of its best-rated position. */
  readonly depth: number;
}

const NO_LIMITS: Limits = { lowest: 0, depth: Infinity };

/** The limits that keep a search under 256 MB: ids in a layer, children of a layer, and positions in all layers. */
const MOST_IDS = 1_000_000;
const MOST_CHILDREN = 1_300_000;
const MOST_STEPS = 3_000_000;

/**
 * Once no proof is at stake, only about this many moves of a position are tried, and a few more in a wide beam. They
 * are those that the lean favours. The others can mostly be played later, and leaving them out buys a wider beam.
 */
const LEAST_MOVES = 6;

/** Work is counted in children examined. Listing a position's moves and choosing it take as long as this many. */
const PARENT_WORK = 4;
const WORK_BETWEEN_CLOCKS = 2000;
/** Between depths, a store of columns that is fuller than this is emptied. */
const CROWDED = 0.7;

/** The positions of one depth. */
interface Layer {
  count: number;
  readonly ids: Int32Array;
  readonly scores: Float64Array;
}

export class Beam {
  readonly mostWidth: number;
  private layer: Layer;
  private spare: Layer;
  private readonly children: Children;
  private readonly selection: Selection;
  /** For each depth, the parent and the move of each position, in pairs. Every pass reuses it. */
  private readonly trail: Int32Array;
  /** Where each depth ends in the trail. */
  private trailEnds = [0];
  private lowest = 0;
  private bestScore = 0;
  private bestDepth = 0;
  private bestParent = 0;
  private bestMove = 0;

  /** No line takes more than `jewels`. `mostWork` keeps a small search from reserving the memory of a large one. */
  constructor(
    private readonly position: Position,
    jewels: number,
    mostWork: number,
    arena: Arena,
  ) {
    const { span, cols } = position;
    const mostDepth = Math.floor(jewels / 3) + 1;
    // A position is a set of the jewels, so a small board has few.
    const width = Math.ceil(Math.min(MOST_IDS / span, MOST_STEPS / mostDepth, mostWork / jewels, 2 ** jewels));
    const newLayer = (): Layer => ({
      count: 0,
      ids: arena.take(Int32Array, width * span),
      scores: arena.take(Float64Array, width),
    });
    this.mostWidth = width;
    this.layer = newLayer();
    this.spare = newLayer();
    this.children = new Children(
      span,
      Math.min(MOST_CHILDREN, Math.ceil(mostWork / 3), 2 ** jewels) + position.moves.length + 1,
      arena,
    );
    this.selection = new Selection(cols, width);
    this.trail = arena.take(Int32Array, 2 * width * mostDepth);
  }

  search(start: readonly Uint8Array[], plan: WidthPlan, allowance: Allowance, limits = NO_LIMITS): Pass {
    const { position, children } = this;
    this.lowest = limits.lowest;
    this.begin(start);
    const costs: number[] = [];
    for (let depth = 0; this.layer.count > 0; depth++) {
      const { ids, count } = this.layer;
      if (position.fullness > CROWDED) position.forgetAllBut(ids.subarray(0, count * position.span));
      const spent = allowance.spent;
      children.open(ids, Math.ceil(count * 0.7 * (costs.at(-1) ?? 0)));
      const expanded = this.expandLayer(depth, allowance);
      costs.push((allowance.spent - spent) / Math.max(1, expanded));
      if (expanded < count) children.exact = false;
      if (children.count > 0 && (depth + 1 >= limits.depth || allowance.over)) {
        children.exact = false;
        this.takeBestRated(depth);
        break;
      }
      this.advance(depth, Math.max(1, Math.min(this.mostWidth, Math.floor(plan(depth)))));
    }
    return { moves: this.bestLine(), exhaustive: children.exact, costs };
  }

  private begin(start: readonly Uint8Array[]): void {
    const { position, layer } = this;
    if (position.fullness > CROWDED) position.forgetAllBut(new Int32Array());
    layer.count = 1;
    layer.scores[0] = 0;
    layer.ids.set(position.idsOf(start));
    this.children.exact = true;
    this.trailEnds = [0];
    this.noteBest(0, 0, 0, 0);
  }

  /** Returns how many positions were expanded. The best come first, so little is lost if time or memory runs out. */
  private expandLayer(depth: number, allowance: Allowance): number {
    const { position, children, layer } = this;
    const enough = children.exact ? position.moves.length : LEAST_MOVES + ((32 - Math.clz32(layer.count)) >> 1);
    let clockAt = allowance.spent + WORK_BETWEEN_CLOCKS;
    for (let parent = 0; parent < layer.count; parent++) {
      if (position.fullness >= 1 || children.count + position.moves.length >= children.capacity) return parent;
      if (allowance.spent >= clockAt) {
        if (allowance.over) return parent;
        clockAt = allowance.spent + WORK_BETWEEN_CLOCKS;
      }
      allowance.spent += this.expand(parent, depth, enough);
    }
    return layer.count;
  }

  /** Returns the work done. */
  private expand(parent: number, depth: number, enough: number): number {
    const { position, children, layer } = this;
    const { fields } = children;
    position.load(layer.ids, parent * position.span);
    const count = position.listMoves(enough, this.lowest);
    for (let at = 0; at < count; at++) {
      const move = position.moves[at]!;
      const child = children.count;
      fields[child * FIELDS + PARENT] = parent;
      if (children.admit(position.writeChild(move, fields, child * FIELDS)) !== child) continue;
      children.ratings[child] = position.wasteOf(fields, child * FIELDS) + position.leanAfter(move);
      const score = layer.scores[parent]! + position.pointsOf(move);
      children.scores[child] = score;
      if (score > this.bestScore) this.noteBest(score, depth + 1, parent, move);
    }
    return count + PARENT_WORK;
  }

  private advance(depth: number, width: number): void {
    const { children, selection, trail, spare: next } = this;
    if (children.count > width) children.exact = false;
    next.count = selection.choose(children, width);
    const from = this.trailEnds[depth]!;
    for (let at = 0; at < next.count; at++) {
      const child = selection.chosen[at]!;
      children.write(child, next.ids, at * this.position.span);
      next.scores[at] = children.scores[child]!;
      trail[from + 2 * at] = children.fields[child * FIELDS + PARENT]!;
      trail[from + 2 * at + 1] = children.fields[child * FIELDS + MOVE]!;
    }
    this.trailEnds.push(from + 2 * next.count);
    this.spare = this.layer;
    this.layer = next;
  }

  /** In the middle of a game, the best rating says more than the highest score. */
  private takeBestRated(depth: number): void {
    const { fields, scores } = this.children;
    this.selection.choose(this.children, 1);
    const child = this.selection.chosen[0]!;
    this.noteBest(scores[child]!, depth + 1, fields[child * FIELDS + PARENT]!, fields[child * FIELDS + MOVE]!);
  }

  private noteBest(score: number, depth: number, parent: number, move: number): void {
    this.bestScore = score;
    this.bestDepth = depth;
    this.bestParent = parent;
    this.bestMove = move;
  }

  private bestLine(): number[] {
    if (this.bestDepth === 0) return [];
    const moves = [this.bestMove];
    for (let depth = this.bestDepth - 2, place = this.bestParent; depth >= 0; depth--) {
      const at = this.trailEnds[depth]! + 2 * place;
      moves.push(this.trail[at + 1]!);
      place = this.trail[at]!;
    }
    return moves.reverse();
  }
}
