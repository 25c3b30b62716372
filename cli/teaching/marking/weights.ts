/** What each case is worth towards a mark out of 100. */
import { printable } from '../../../shared/text/text';
import { usageError } from '../../command';
import { type Case, OTHER_TOPIC, topicOf } from '../cases/cases';
import type { Exercise, Weights } from '../cases/exercise';
import { groupBy } from '../lists';

const OTHER_WEIGHT = 10;

/** The exercise's weights, changed by a list such as `rank=5,saving=0`. */
export function readWeights(exercise: Exercise, cases: readonly Case[], list = ''): Weights {
  const weights: Record<string, number> = { ...exercise.weights, [OTHER_TOPIC]: OTHER_WEIGHT };
  for (const entry of list.split(',').filter((text) => text.trim())) {
    const [, part = '', weight] = /^\s*(\w+)\s*=\s*(\d{1,6}(?:\.\d+)?)\s*$/.exec(entry.toLowerCase()) ?? [];
    if (!Object.hasOwn(weights, part)) {
      const example = Object.entries(weights).map((pair) => pair.join('='));
      throw usageError(`--weights cannot use '${printable(entry)}'. Give any of ${example.join(',')}`);
    }
    weights[part] = Number(weight);
  }
  if (cases.some(({ name }) => weights[topicOf(exercise, name).part])) return weights;
  throw usageError('--weights leaves these cases no weight');
}

/**
 * Each case's share of 100, by its name. A part's weight is split evenly among its topics, and then among their cases.
 * A part without a case is left out.
 */
export function sharesOf(exercise: Exercise, weights: Weights, cases: readonly Case[]): Map<string, number> {
  const placed = cases.map(({ name }) => ({ name, ...topicOf(exercise, name) }));
  const parts = groupBy(placed, ({ part }) => part);
  const sum = parts.reduce((total, [{ part }]) => total + (weights[part] ?? 0), 0);
  const topicsByPart = parts.map((inPart) => groupBy(inPart, ({ topic }) => topic));
  const shares = new Map<string, number>();
  for (const topics of topicsByPart) {
    for (const alike of topics) {
      for (const { name, part } of alike)
        shares.set(name, (100 * (weights[part] ?? 0)) / sum / topics.length / alike.length);
    }
  }
  return shares;
}
