import type { Size } from '../../engine/board';
import type { Grade, Weekday } from '../../engine/challenge';
import type { ChallengeSource, QuickRules, Setup } from '../../engine/kind';
import { pick, type Random } from '../../engine/random';
import { routePlannerScore } from './route-planner';
import { neighboursOn, PG_MOVES, type PgMove, PRIZES, STAR } from './rules';
import { scatter } from './served';

interface Recipe extends Size {
  readonly moveLimit: number;
  /** How many Gs and Ps the board has. */
  readonly gs: number;
  readonly ps: number;
}

/** Each recipe has more prizes than its moves can reach, but few enough that a player can compare routes by eye. */
const RECIPES: Readonly<Record<Weekday, Recipe>> = {
  1: { rows: 5, cols: 5, moveLimit: 10, gs: 6, ps: 7 },
  2: { rows: 6, cols: 4, moveLimit: 10, gs: 6, ps: 7 },
  3: { rows: 6, cols: 5, moveLimit: 11, gs: 7, ps: 8 },
  4: { rows: 6, cols: 6, moveLimit: 12, gs: 8, ps: 8 },
  5: { rows: 5, cols: 6, moveLimit: 12, gs: 7, ps: 11 },
  6: { rows: 6, cols: 6, moveLimit: 13, gs: 9, ps: 9 },
  7: { rows: 6, cols: 6, moveLimit: 13, gs: 8, ps: 13 },
};

/** The recipes of training's first two levels. */
const STARTERS: Readonly<Record<1 | 2, readonly Recipe[]>> = {
  1: [
    { rows: 4, cols: 4, moveLimit: 3, gs: 3, ps: 2 },
    { rows: 4, cols: 4, moveLimit: 4, gs: 3, ps: 3 },
    { rows: 4, cols: 4, moveLimit: 5, gs: 4, ps: 2 },
  ],
  2: [
    { rows: 4, cols: 5, moveLimit: 6, gs: 5, ps: 4 },
    { rows: 5, cols: 5, moveLimit: 7, gs: 5, ps: 6 },
  ],
};

function dealTo({ moveLimit, gs, ps, ...size }: Recipe, random: Random): Setup {
  return { board: scatter(random, size, 'G'.repeat(gs) + 'P'.repeat(ps)), moveLimit };
}

/** The depths of the route planners that must miss the target. */
const PLANNERS_THAT_MISS: Readonly<Record<Grade, readonly number[]>> = {
  easy: [],
  medium: [1, 2, 3],
  hard: [1, 2, 3, 4],
};

export const pgChallenge: ChallengeSource<PgMove> = {
  candidate: (random, { weekday }) => dealTo(RECIPES[weekday], random),
  starter: (random, level) => dealTo(pick(random, STARTERS[level]), random),
  // People see a whole route at once and the simulated hasty player does not, so its chances are set very low.
  solveChance: { easy: 1e-3, medium: 1e-4, hard: 1e-5 },
  isHardEnough: (setup, grade, target) =>
    PLANNERS_THAT_MISS[grade].every((depth) => routePlannerScore(setup, depth) < target),
  quickRules,
};

/** Plain letters never affect play, so a position is one number: the star's cell in 6 bits, then a bit for each prize taken. */
function quickRules({ board }: Setup): QuickRules<PgMove> | undefined {
  const cells = board.join('');
  const points = [...cells].map((letter) => PRIZES[letter] ?? 0);
  let prizes = 0;
  const bits = points.map((value) => (value > 0 ? 64 << prizes++ : 0));
  // A position has to fit JavaScript's 32-bit operations.
  if (prizes > 24) return undefined;
  const neighbours = neighboursOn(board);
  return {
    start: cells.indexOf(STAR),
    forEachMove(position, visit) {
      for (let index = 0; index < PG_MOVES.length; index++) {
        const to = neighbours[position & 63]?.[index] ?? 0;
        const bit = bits[to] ?? 0;
        visit(PG_MOVES[index] ?? 'up', position & bit ? 0 : (points[to] ?? 0), (position & ~63) | bit | to);
      }
    },
  };
}
