import type { ScoreCount } from '../../shared/engine/ranking';

const MOST_BARS = 30;

export interface Bar {
  /** The lowest and the highest score that it stands for. */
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
    const to = from + width - 1;
    const count = histogram.reduce((sum, { score, count }) => sum + (score >= from && score <= to ? count : 0), 0);
    return { from, to, count };
  });
}
