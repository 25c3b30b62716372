/** Keeps one training puzzle ready for each kind and level that a player may want next, so that nobody waits for a draw. */
import type { TrainingPuzzle } from '../../../shared/engine/training';
import { askWorker } from '../../kinds/solvers';

const ready = new Map<string, Promise<TrainingPuzzle>>();

export function drawAhead(kind: string, level: number): Promise<TrainingPuzzle> {
  const key = `${kind} ${level}`;
  const puzzle = ready.get(key) ?? askWorker('draw', kind, level);
  ready.set(key, puzzle);
  // A failed draw is reported by the call that needs its puzzle.
  puzzle.catch(() => ready.delete(key));
  return puzzle;
}

export function takePuzzle(kind: string, level: number): Promise<TrainingPuzzle> {
  const puzzle = drawAhead(kind, level);
  ready.delete(`${kind} ${level}`);
  return puzzle;
}
