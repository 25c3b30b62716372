/** What a review's steps cost, in figures and in words. A step is a move, or last of all the end of the game. */
import { pointsOf } from '../../../shared/engine/challenge';
import type { Review } from '../../../shared/engine/review';
import { t } from '../../language';

/** `doubt` is for a cost that is not proven: its size says more about the search than about the move. */
export type Mark = 'fine' | 'slip' | 'blunder' | 'left' | 'doubt';

/** A move that cost more than this share of the best score is a blunder. */
const LARGEST_SLIP = 0.1;

export function markOf({ moves, left, best, exact }: Review, step: number): Mark {
  const cost = moves[step]?.cost;
  if (cost === undefined) return left > 0 ? 'left' : 'fine';
  if (cost === 0) return moves[step]?.unsearched ? 'doubt' : 'fine';
  if (!exact) return 'doubt';
  return cost <= best * LARGEST_SLIP ? 'slip' : 'blunder';
}

/** A mark for each move, and one for the end if the game stopped with more to take. */
export function marksOf(review: Review): Mark[] {
  const marks = review.moves.map((_, step) => markOf(review, step));
  return review.left > 0 ? [...marks, 'left'] : marks;
}

export function costsInScore({ moves, left }: Review): number[] {
  return [...moves.map(({ cost }) => cost), left];
}

/** Each is the fall in the points still within reach. Rounding each cost by itself would not add up to the result. */
export function costsInPoints(review: Review): number[] {
  let reachable = review.best;
  return costsInScore(review).map((cost) => {
    const before = pointsOf(reachable, review.best, 0);
    reachable -= cost;
    return before - pointsOf(reachable, review.best, 0);
  });
}

/** What a try lacks of 100 points, by cause. Causes that cost nothing are left out. */
export function lossesOf(review: Review, takebacks: number): [cause: string, points: number][] {
  const { best, score, left } = review;
  const [reachable, reached] = [pointsOf(score + left, best, 0), pointsOf(score, best, 0)];
  const losses: [string, number][] = [
    [t('Mistakes'), 100 - reachable],
    [t('Stopping early'), reachable - reached],
    [t('Takebacks'), reached - pointsOf(score, best, takebacks)],
  ];
  return losses.filter(([, points]) => points > 0);
}

export interface StepCost {
  readonly mark: Mark;
  /** Short enough for a chip. */
  readonly figure: string;
  readonly sentence: string;
}

const SIGNS: Partial<Record<Mark, string>> = { fine: '✓', doubt: '?' };

type Unit = 'points' | 'score';

export function describeCosts(review: Review, unit: Unit): StepCost[] {
  return (unit === 'points' ? costsInPoints(review) : costsInScore(review)).map((cost, step) => {
    const mark = markOf(review, step);
    const figure = SIGNS[mark] ?? (cost > 0 ? `−${cost}` : '<1');
    const sentence =
      step < review.moves.length
        ? describeMoveCost(review, unit, mark, step + 1, cost)
        : describeEnd(review, unit, cost);
    return { mark, figure, sentence };
  });
}

function describeMoveCost({ exact }: Review, unit: Unit, mark: Mark, number: number, cost: number): string {
  if (mark === 'doubt') return t('Move {number} may have been a slip.', { number });
  if (mark === 'fine')
    return exact
      ? t('Move {number} cost nothing.', { number })
      : t('Move {number} was as good as the solver’s.', { number });
  if (unit === 'score') return t('Move {number} cost {cost}.', { number, cost });
  return t('Move {number} cost {cost, plural, =0 {less than a point} one {# point} other {# points}}.', {
    number,
    cost,
  });
}

function describeEnd({ exact, left }: Review, unit: Unit, cost: number): string {
  if (left === 0) return t('Nothing was left to take.');
  if (unit === 'points')
    return t('Stopping here cost {cost, plural, =0 {less than a point} one {# point} other {# points}}.', { cost });
  return exact ? t('Stopping here cost {cost}.', { cost }) : t('Stopping here cost at least {cost}.', { cost });
}
