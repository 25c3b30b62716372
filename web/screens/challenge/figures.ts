/** What a try has earned. */
import type { TryResult } from '../../../shared/api/types';
import { counted } from '../../../shared/text/text';
import { positionOf, type SavedGame, type Terms } from '../../state/game';
import { pointsIn, takebacksOf } from '../../state/try';

export type Figures = Pick<TryResult, 'score' | 'target' | 'takebacks' | 'points'>;

export function figuresOf(saved: SavedGame, terms: Terms): Figures {
  const { score } = positionOf(saved);
  return { score, target: terms.target, takebacks: takebacksOf(saved).count, points: pointsIn(saved, terms) };
}

export function honourOf({ score, target, takebacks }: Figures): 'Perfect' | 'Solved' | undefined {
  if (score < target) return undefined;
  return takebacks === 0 ? 'Perfect' : 'Solved';
}

export function describePoints(figures: Figures): string {
  return [counted(figures.points, 'point'), honourOf(figures)].filter(Boolean).join(' · ');
}
