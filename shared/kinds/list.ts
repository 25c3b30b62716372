/** The kinds that a deployment serves. A bundle that uses only SERVED_KINDS carries no solver. */
import { findKind, type Kind, type ServedKind } from '../engine/kind';
import { seededRandom } from '../engine/random';
import { drawTraining, type TrainingPuzzle } from '../engine/training';
import { jewels } from './jewels/kind';
import { servedJewels } from './jewels/served';
import { pg } from './pg/kind';
import { servedPg } from './pg/served';

export const KINDS: readonly Kind[] = [pg, jewels];
export const SERVED_KINDS: readonly ServedKind[] = [servedPg, servedJewels];

/** A training puzzle of a level from 1 to 5. A later release may draw another board for the same seed. */
export function drawPuzzle(kind: string, level: number, seed: string | number): TrainingPuzzle {
  return drawTraining(findKind(KINDS, kind), level, seededRandom(`training:${level}:${seed}`));
}
