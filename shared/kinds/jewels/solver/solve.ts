import type { Board, Cell } from '../../../engine/board';
import type { Budget, Solution } from '../../../engine/kind';
import type { JewelsRules } from '../rules';
import { Arena } from './arena';
import fitted from './fitted.json';
import { Search } from './search';
import { parseWeights } from './weights';

/** Enough for the limits in beam.ts and columns.ts. */
const ARENA_BYTES = 128 * 2 ** 20;

let weights: Float32Array | undefined;
let idleArena: Arena | undefined;

export function solveJewels(rules: JewelsRules, board: Board, budget: Budget): Solution<Cell> {
  weights ??= parseWeights(fitted);
  const arena = idleArena ?? new Arena(ARENA_BYTES);
  // A search that `onProgress` starts must not write over this one.
  idleArena = undefined;
  const solution = new Search(rules.jewels, board, budget, weights, arena).solve();
  arena.clear();
  idleArena = arena;
  return solution;
}
