/** The arena's boards, and the two scores on each that the bots are measured against. */
import { type GameState, legalMoves, playMoves, pointsFor, startGame } from '../../../shared/engine/game';
import type { Kind, Setup } from '../../../shared/engine/kind';
import type { PuzzleSpec } from '../../../shared/engine/puzzle';
import { makePuzzle } from '../../../shared/text/puzzle-spec';
import { printable } from '../../../shared/text/text';
import { usageError } from '../../command';

export interface ArenaBoard extends Setup {
  readonly par: number;
  readonly greedy: number;
}

/** The positions that the solver examines for a par. Changing this changes every percent that a teacher has recorded. */
const PAR_WORK = 500_000;

/** Each board has a seed of its own, so asking for more boards leaves the first ones as they are. */
export function drawBoards(kind: Kind, spec: Omit<PuzzleSpec, 'kind'>, count: number): Setup[] {
  return Array.from({ length: count }, (_, index) => {
    const puzzle = makePuzzle(kind, { ...spec, kind: kind.name, seed: `arena:${index}:${spec.seed}` }, new Date());
    if (!puzzle.ok) throw usageError(printable(puzzle.refusal.detail, 200));
    return { board: puzzle.value.board, moveLimit: puzzle.value.moveLimit };
  });
}

export function withPar(kind: Kind, setup: Setup): ArenaBoard {
  const par = kind.solve(setup.board, setup.moveLimit, { work: PAR_WORK }).score;
  return { ...setup, par, greedy: playGreedily(kind, startGame(setup)) };
}

/** Always takes the first of the moves that earn the most, as the starter bots do. */
function playGreedily(kind: Kind, start: GameState): number {
  for (let game = start; ; ) {
    const moves = legalMoves(kind, game);
    const points = moves.map((move) => pointsFor(kind, game.board, move));
    const best = moves[points.indexOf(Math.max(...points))];
    const played = best ? playMoves(kind, game, [best]) : undefined;
    if (!played?.ok) return game.score;
    game = played.value.state;
  }
}
