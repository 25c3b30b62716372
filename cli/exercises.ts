/** The kinds that `gridgames cases` and `gridgames check` take. */
import { printable } from '../shared/text/text';
import { usageError } from './command';
import { jewelsExercise } from './kinds/jewels/exercise';
import { pgExercise } from './kinds/pg/exercise';
import type { Exercise } from './teaching/exercise';

export const EXERCISES: readonly Exercise[] = [pgExercise, jewelsExercise()];
export const EXERCISE_NAMES = EXERCISES.map(({ name }) => name);

export function exerciseNamed(name: string | undefined): Exercise {
  const exercise = EXERCISES.find((candidate) => candidate.name === name);
  if (exercise) return exercise;
  const choices = EXERCISE_NAMES.join(' or ');
  throw usageError(
    name === undefined ? `Name a kind: ${choices}` : `Unknown kind '${printable(name)}': use ${choices}`,
  );
}
