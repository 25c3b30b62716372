import type { Grade } from '../../engine/challenge';
import type { ChallengeSource, QuickRules, Setup } from '../../engine/kind';
import { neighboursOn, PG_MOVES, type PgMove, PRIZES, STAR } from './rules';
import { scatter } from './served';

/** There are more of each prize than the moves can reach, and few enough that routes can be told apart by eye. */
const RECIPES: Readonly<Record<Grade, { side: number; moveLimit: number; prizes: string }>> = {
  easy: { side: 5, moveLimit: 10, prizes: 'GGGGGGPPPPPPP' },
  medium: { side: 6, moveLimit: 12, prizes: 'GGGGGGGGPPPPPPPP' },
  hard: { side: 6, moveLimit: 13, prizes: 'GGGGGGGGGPPPPPPPPP' },
};

export const pgChallenge: ChallengeSource<PgMove> = {
  candidate(random, { grade }) {
    const { side, moveLimit, prizes } = RECIPES[grade];
    return { board: scatter(random, { rows: side, cols: side }, prizes), moveLimit };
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
