/** What a try has earned. */

import type { TryResult } from '../../../shared/api/types';
import { gradeOf } from '../../../shared/engine/challenge';
import { t } from '../../language';
import { positionOf, type Try, takebacksOf } from '../../state/game';
import { pointsIn } from '../../state/try';

export type Figures = Pick<TryResult, 'score' | 'target' | 'takebacks' | 'points'>;

export function figuresOf(saved: Try): Figures {
  const { score } = positionOf(saved);
  return { score, target: saved.challenge.target, takebacks: takebacksOf(saved).count, points: pointsIn(saved) };
}

/** The honour is also the CSS class that shows it. */
export function honourOf({ score, target, takebacks }: Figures): 'perfect' | 'solved' | undefined {
  if (score < target) return undefined;
  return takebacks === 0 ? 'perfect' : 'solved';
}

/** Undefined for a try that missed the target. */
export function describeHonour(figures: Figures): string | undefined {
  const honour = honourOf(figures);
  return honour && (honour === 'perfect' ? t('Perfect!') : t('Solved!'));
}

export function describePoints(figures: Figures): string {
  const points = t('{points, plural, one {# point} other {# points}}', { points: figures.points });
  return [points, describeHonour(figures)].filter(Boolean).join(' · ');
}

export function describeGrade(date: string): string {
  return { easy: t('Easy'), medium: t('Medium'), hard: t('Hard') }[gradeOf(date)];
}
