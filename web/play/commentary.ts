/** What the page says under the board, which is also what a screen reader announces. */
import { type GameState, movesLeft } from '../../shared/engine/game';
import type { Move } from '../../shared/engine/kind';
import { counted } from '../../shared/text/text';
import type { KindView } from '../kinds/view';

export function describeMove(view: KindView, before: GameState, move: Move, points: number): string {
  return `${view.describe(before.board, move)}${points > 0 ? `: ${counted(points, 'point')}` : ''}.`;
}

/** A move that is still to be made. Rows and columns count from 1, as a screen reader counts those of a grid. */
export function describeComing(view: KindView, { board }: GameState, move: Move): string {
  const { row, col } = view.cellFor(board, move);
  return `${view.describe(board, move)}${view.steering ? '' : ` from row ${row + 1}, column ${col + 1}`}.`;
}

export function describeScore(state: GameState): string {
  const left = movesLeft(state);
  return `Score ${state.score}${left === null ? '' : `, ${counted(left, 'move')} left`}.`;
}
