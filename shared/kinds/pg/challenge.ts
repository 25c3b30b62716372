import type { Weekday } from '../../engine/challenge';
import type { ChallengeSource, QuickRules, Setup } from '../../engine/kind';
import type { Size } from '../../text/board-text';
import { neighboursOn, PG_MOVES, type PgMove, PRIZES, STAR } from './rules';
import { scatter } from './served';

interface Recipe extends Size {
  readonly moveLimit: number;
  readonly gs: number;
  readonly ps: number;
}

/** There are more of each prize than the moves can reach, and few enough that routes can be told apart by eye. */
const RECIPES: Readonly<Record<Weekday, Recipe>> = {
  1: { rows: 5, cols: 5, moveLimit: 10, gs: 6, ps: 7 },
  2: { rows: 6, cols: 4, moveLimit: 10, gs: 6, ps: 7 },
  3: { rows: 6, cols: 5, moveLimit: 11, gs: 7, ps: 8 },
  4: { rows: 6, cols: 6, moveLimit: 12, gs: 8, ps: 8 },
  5: { rows: 5, cols: 6, moveLimit: 12, gs: 7, ps: 11 },
  6: { rows: 6, cols: 6, moveLimit: 13, gs: 9, ps: 9 },
  7: { rows: 6, cols: 6, moveLimit: 13, gs: 8, ps: 13 },
};

export const pgChallenge: ChallengeSource<PgMove> = {
  candidate(random, { weekday }) {
    const { moveLimit, gs, ps, ...size } = RECIPES[weekday];
    return { board: scatter(random, size, 'G'.repeat(gs) + 'P'.repeat(ps)), moveLimit };
  },
  // People see a whole route at once, so the hasty player must do far worse than they will.
  solveChance: { easy: 1e-3, medium: 1e-4, hard: 1e-5 },
  quickRules,
};

/** Plain letters are all alike, so a position is the star's cell plus 64 times the set of prizes taken. */
function quickRules({ board }: Setup): QuickRules<PgMove> | undefined {
  const cells = board.join('');
  const points = [...cells].map((letter) => PRIZES[letter] ?? 0);
  let prizes = 0;
  const bits = points.map((value) => (value > 0 ? 64 << prizes++ : 0));
  // Bit operations hold 32 bits.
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
