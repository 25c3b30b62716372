/** A result in words, and the histogram's bars. */

import type { Solution } from '../../../shared/engine/kind';
import type { ScoreCount } from '../../../shared/engine/ranking';
import { t } from '../../language';

export type Best = Pick<Solution, 'score' | 'optimal'>;

/** Says "of a possible 17" only where that is proven. An unranked game can beat the best known. */
export function describeOwnScore(score: number, best: Best | undefined): string {
  if (!best) return t('You scored {score}', { score });
  const values = { score, best: Math.max(score, best.score) };
  return best.optimal
    ? t('You scored {score} of a possible {best}', values)
    : t('You scored {score} of the best known {best}', values);
}

const BLOCKS = 10;

/** The result as text for a chat. It gives away no move. `ranking` is null after a hint, and undefined if not known. */
export function chatResult(
  title: string,
  score: number,
  best: Best | undefined,
  ranking: { rank: number; total: number } | null | undefined,
): string {
  const values = { score, best: Math.max(score, best?.score ?? 0) };
  const scored = !best
    ? t('I scored {score}', values)
    : best.optimal
      ? t('I scored {score} of a possible {best}', values)
      : t('I scored {score} of the best known {best}', values);
  const standing = ranking
    ? t('Rank {rank} of {total}', { rank: ranking.rank, total: ranking.total })
    : ranking === null && t('With a hint');
  const lines = [title, [scored, standing].filter(Boolean).join(' · ')];
  if (best) {
    const filled = score >= best.score ? BLOCKS : Math.floor((BLOCKS * score) / best.score);
    lines.push('🟩'.repeat(filled) + '⬜'.repeat(BLOCKS - filled));
  }
  return lines.join('\n');
}

const MOST_BARS = 12;

export interface Bar {
  /** The lowest and the highest score that the bar stands for. */
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

/** Bars of one round width from 0 up to `top`, or to the highest score if that is more. */
export function barsOf(histogram: readonly ScoreCount[], top: number): Bar[] {
  const highest = histogram.reduce((most, { score }) => Math.max(most, score), top);
  const least = (highest + 1) / MOST_BARS;
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  const width = unit * ([1, 2, 5].find((factor) => factor * unit >= least) ?? 10);
  return Array.from({ length: Math.floor(highest / width) + 1 }, (_, index) => {
    const from = index * width;
    const to = Math.min(from + width - 1, highest);
    const count = histogram.reduce((sum, { score, count }) => sum + (score >= from && score <= to ? count : 0), 0);
    return { from, to, count };
  });
}
