/**
 * A prize stays where it is until it is taken, so a position is only the star's cell and the set of prizes taken: at
 * most 16 × 2^15 states, whatever the move limit. Breadth-first search meets each by a shortest line, so the first
 * state with the highest score gives a shortest best line. A state is the number `taken << 4 | cell`.
 */
import type { Board } from '../../engine/board';
import type { Solution } from '../../engine/kind';
import { OFFSETS, PG_MOVES, type PgMove, PRIZES, SIDE, STAR } from './rules';

interface Exit {
  readonly move: PgMove;
  readonly cell: number;
}

const EXITS: readonly (readonly Exit[])[] = Array.from({ length: SIDE * SIDE }, (_, cell) =>
  PG_MOVES.flatMap((move) => {
    const row = Math.floor(cell / SIDE) + OFFSETS[move].row;
    const col = (cell % SIDE) + OFFSETS[move].col;
    return row >= 0 && row < SIDE && col >= 0 && col < SIDE ? [{ move, cell: row * SIDE + col }] : [];
  }),
);

export function solvePg(board: Board, movesLeft: number | null): Solution<PgMove> {
  const cells = board.join('');
  const points = [...cells].map((letter) => PRIZES[letter] ?? 0);
  const everything = points.reduce((sum, value) => sum + value);
  let prizes = 0;
  const bits = points.map((value) => (value > 0 ? 16 << prizes++ : 0));

  const start = cells.indexOf(STAR);
  const parents = new Int32Array(16 << prizes).fill(-1);
  const scores = new Uint8Array(parents.length);
  parents[start] = start;
  let best = start;
  let score = 0;
  let frontier = [start];
  for (let depth = 0; depth !== movesLeft && score < everything; depth++) {
    const reached: number[] = [];
    for (const state of frontier) {
      for (const { cell } of EXITS[state & 15] ?? []) {
        const bit = bits[cell] ?? 0;
        const next = (state & ~15) | bit | cell;
        if (parents[next] !== -1) continue;
        const nextScore = (scores[state] ?? 0) + (state & bit ? 0 : (points[cell] ?? 0));
        parents[next] = state;
        scores[next] = nextScore;
        reached.push(next);
        if (nextScore > score) [best, score] = [next, nextScore];
      }
    }
    frontier = reached;
  }
  return { score, moves: lineTo(best, parents), optimal: true, upperBound: score };
}

function lineTo(state: number, parents: Int32Array): PgMove[] {
  const parent = parents[state] ?? state;
  const exit = EXITS[parent & 15]?.find(({ cell }) => cell === (state & 15));
  return exit ? [...lineTo(parent, parents), exit.move] : [];
}
