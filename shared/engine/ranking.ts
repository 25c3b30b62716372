/** Ranks, written once for the table and for leaderboard.txt. Both reduce their entries to a histogram. */

export interface ScoreCount {
  score: number;
  count: number;
}

export interface NamedScore {
  name: string;
  score: number;
}

export interface Rank {
  rank: number;
  total: number;
  /** The nearest strictly higher and lower scores. */
  higher: number | null;
  lower: number | null;
}

export interface Standing extends NamedScore {
  rank: number;
  total: number;
  higher: NamedScore | null;
  lower: NamedScore | null;
  message: string;
}

export function totalOf(histogram: readonly ScoreCount[]): number {
  return histogram.reduce((total, { count }) => total + count, 0);
}

/** Where a score stands. The histogram, in any order, already counts the entry itself. */
export function rankOf(histogram: readonly ScoreCount[], score: number): Rank {
  const ranked: Rank = { rank: 1, total: totalOf(histogram), higher: null, lower: null };
  for (const other of histogram) {
    if (other.score > score) {
      ranked.rank += other.count;
      ranked.higher = Math.min(other.score, ranked.higher ?? other.score);
    } else if (other.score < score) {
      ranked.lower = Math.max(other.score, ranked.lower ?? other.score);
    }
  }
  return ranked;
}
