/** Spends a budget on a board: the greedy line, two narrow beams, a wide beam from each side, then the line's tails. */
import type { Board, Cell } from '../../../engine/board';
import type { Budget, Solution } from '../../../engine/kind';
import type { Jewel } from '../definitions';
import { Allowance } from './allowance';
import type { Arena } from './arena';
import { Beam, type Pass } from './beam';
import { upperBoundOf } from './bound';
import { Features } from './features';
import { Grid } from './grid';
import { JewelTable, MARGIN } from './jewel-table';
import { colOf, type Line, levelOf } from './line';
import { Position } from './position';
import { planWidths, type WidthPlan } from './widths';

/** A board with no more jewels than 4 × 5 is searched to the end, whatever the budget. */
const ALWAYS_PROVEN = 20;

/** The scout learns what each depth costs, and gives the JIT compiler time, so that the main beam can be planned. */
const SCOUT_SHARE = 0.05;
/** From this width on, the better of two beams that sweep opposite ways beats one that is twice as wide. */
const LEAST_WIDTH_TO_HALVE = 400;
/** The main beam plans for a little less than all, so that a slow moment near the end does not cut it short. */
const MAIN_SHARE = 0.97;
/** Searching a line's tail again starts this many moves from its end, and then takes in a few more each time. */
const SHORTEST_TAIL = 10;
const TAIL_GROWTH = 1.15;
const TAIL_SHARE = 0.5;
/** A beam that was cut short is finished on this much more work, which takes a few milliseconds. */
const GRACE_WORK = 2000;
const GRACE_WIDTH = 4;

export class Search {
  private readonly allowance: Allowance;
  private readonly table: JewelTable;
  private readonly start: Uint8Array[];
  private readonly bound: number;
  private best: Line;
  private proven = false;

  constructor(
    jewels: readonly Jewel[],
    private readonly board: Board,
    private readonly budget: Budget,
    private readonly weights: Float32Array,
    private readonly arena: Arena,
  ) {
    this.allowance = new Allowance(budget);
    this.table = new JewelTable(jewels);
    this.start = this.table.columnsOf(board);
    this.bound = upperBoundOf(this.table, this.start);
    this.best = this.allowance.reserveFor(() => new Grid(this.table, this.start).playGreedily());
  }

  solve(): Solution<Cell> {
    if (!this.optimal) this.improve();
    const { score, moves } = this.best;
    this.budget.onProgress?.(score);
    const cells = moves.map((move) => ({ row: this.board.length - 1 - levelOf(move), col: colOf(move) - MARGIN }));
    return { score, moves: cells, optimal: this.optimal, upperBound: this.optimal ? score : this.bound };
  }

  private get optimal(): boolean {
    return this.proven || this.best.score >= this.bound;
  }

  private get done(): boolean {
    return this.optimal || this.allowance.over;
  }

  private improve(): void {
    const { table, start, allowance, arena } = this;
    const heights = start.map((column) => column.length);
    const jewels = heights.reduce((sum, height) => sum + height, 0);
    const position = new Position(table, new Features(table), this.weights, Math.max(...heights), start.length, arena);
    if (jewels <= ALWAYS_PROVEN) {
      this.run(new Beam(position, jewels, Infinity, arena), 0, () => Infinity, new Allowance({ work: Infinity }));
      return;
    }

    const beam = new Beam(position, jewels, allowance.mostWork + GRACE_WORK, arena);
    allowance.startPacing();
    let { costs } = this.run(beam, 0, () => 1);
    const scout = planWidths(costs, allowance.share(SCOUT_SHARE));
    if (!this.done && scout(0) >= 2) ({ costs } = this.run(beam, 0, scout));
    const half = planWidths(costs, allowance.share(MAIN_SHARE / 2));
    if (!this.done && position.canTurn && 2 * half(0) >= LEAST_WIDTH_TO_HALVE) {
      this.run(beam, 0, half);
      position.turn();
    }
    this.runWidest(beam, costs);
    this.runTails(beam, costs);
  }

  /** On a small board most depths cannot fill the width, and what they leave over may be enough for a proof. */
  private runWidest(beam: Beam, costs: readonly number[]): void {
    const { allowance } = this;
    for (let boost = 1; !this.done; boost *= 2) {
      const left = allowance.share(MAIN_SHARE);
      const before = allowance.spent;
      const plan = planWidths(costs, () => boost * left());
      const widest = plan(0) >= beam.mostWidth;
      this.run(beam, 0, plan);
      if (widest || left() <= allowance.spent - before) return;
    }
  }

  private runTails(beam: Beam, costs: readonly number[]): void {
    for (let tail = SHORTEST_TAIL; tail < this.best.moves.length && !this.done; tail = Math.ceil(tail * TAIL_GROWTH)) {
      const plan = planWidths(costs.slice(-tail - 1), this.allowance.share(TAIL_SHARE));
      this.run(beam, this.best.moves.length - tail, plan);
    }
  }

  /** Searches on from the first `kept` moves of the best line. */
  private run(beam: Beam, kept: number, plan: WidthPlan, allowance = this.allowance): Pass {
    const reporting: WidthPlan = (depth) => {
      this.budget.onProgress?.(this.best.score);
      return plan(depth);
    };
    const grid = new Grid(this.table, this.start);
    grid.play(this.best.moves.slice(0, kept));
    const pass = beam.search(grid.columns(), reporting, allowance);
    grid.play(pass.moves);
    if (allowance.over) {
      const grace = beam.search(grid.columns(), () => GRACE_WIDTH, new Allowance({ work: GRACE_WORK }));
      grid.play(grace.moves);
    }
    const line = grid.playGreedily();
    if (line.score > this.best.score) this.best = line;
    this.proven ||= kept === 0 && pass.exhaustive;
    return pass;
  }
}
