/** The kinds that `gridgames cases` and `gridgames check` take. */

import type { Exercise } from '../cases/exercise';
import { jewelsExercise } from './jewels/exercise';
import { pgExercise } from './pg/exercise';

export const EXERCISES: readonly Exercise[] = [pgExercise, jewelsExercise()];
export const EXERCISE_NAMES = EXERCISES.map(({ name }) => name);
