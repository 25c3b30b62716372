import type { Grade } from '../../engine/challenge';
import type { ChallengeSource, QuickRules, Setup } from '../../engine/kind';
import { neighboursOn, PG_MOVES, type PgMove, PRIZES, STAR } from './rules';
import { scatter } from './served';

/** There are more of each prize than the moves can reach, and few enough that routes can be told apart by eye. */
const RECIPES: Readonly<Record<Grade, { side: number; moveLimit: number; prizes: string }>> = {
  easy: { side: 5, moveLimit: 9, prizes: 'GGGGGGPPPPPP' },
  medium: { side: 6, moveLimit: 10, prizes: 'GGGGGGGPPPPPPP' },
  hard: { side: 6, moveLimit: 11, prizes: 'GGGGGGGPPPPPP' },
};

/** With more moves than any challenge has, `solve` is quicker than a visit to every position. */
const MOST_MOVES = 14;

export const pgChallenge: ChallengeSource<PgMove> = {
  candidate(random, { grade }) {
    const { side, moveLimit, prizes } = RECIPES[grade];
    return { board: scatter(random, { rows: side, cols: side }, prizes), moveLimit };
  },
  quickRules,
};

/** Plain letters are all alike, so a position is the star's cell plus 64 times the set of prizes taken. */
function quickRules({ board, moveLimit }: Setup): QuickRules<PgMove> | undefined {
  const cells = board.join('');
  const points = [...cells].map((letter) => PRIZES[letter] ?? 0);
  let prizes = 0;
  const bits = points.map((value) => (value > 0 ? 64 << prizes++ : 0));
  if (prizes > 20 || (moveLimit ?? Infinity) > MOST_MOVES) return undefined;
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
