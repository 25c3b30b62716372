/** The kinds that `gridgames cases` and `gridgames check` take. */
import { jewelsExercise } from './kinds/jewels/exercise';
import { pgExercise } from './kinds/pg/exercise';
import type { Exercise } from './teaching/exercise';

export const EXERCISES: readonly Exercise[] = [pgExercise, jewelsExercise()];
export const EXERCISE_NAMES = EXERCISES.map(({ name }) => name);
