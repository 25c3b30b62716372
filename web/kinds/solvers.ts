/** The kinds whose solver is small and quick enough for the page. Each is loaded when it is first needed. */
import type { Board } from '../../shared/engine/board';
import { type GameState, movesLeft } from '../../shared/engine/game';
import type { Solution } from '../../shared/engine/kind';

type Solver = (board: Board, movesLeft: number | null) => Solution;

const SOLVERS: Readonly<Record<string, () => Promise<Solver>>> = {
  pg: async () => (await import('../../shared/kinds/pg/solver')).solvePg,
};

/** False also where the page cannot tell. */
export async function isOutOfPoints(kind: string, state: GameState): Promise<boolean> {
  const solve = await SOLVERS[kind]?.().catch(() => undefined);
  return solve?.(state.board, movesLeft(state)).score === 0;
}
