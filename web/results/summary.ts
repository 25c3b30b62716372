/** A result in words. */
import type { Solution } from '../../shared/engine/kind';
import { counted } from '../../shared/text/text';

export type Best = Pick<Solution, 'score' | 'optimal'>;

/** "11 of a possible 17" only where that is proven. An unranked game can beat the best known. */
export function scoreAgainst(score: number, best: Best | undefined): string {
  if (!best) return counted(score, 'point');
  return `${score} of ${best.optimal ? 'a possible' : 'the best known'} ${Math.max(score, best.score)}`;
}

const BLOCKS = 10;

/** To paste into a chat, above the link. It gives away no move. */
export function chatResult(
  title: string,
  score: number,
  best: Best | undefined,
  ranking: { rank: number; total: number } | null,
): string {
  const place = ranking ? `rank ${ranking.rank}/${ranking.total}` : 'with a hint';
  const lines = [title, `I scored ${scoreAgainst(score, best)}, ${place}`];
  if (best) {
    const filled = score >= best.score ? BLOCKS : Math.floor((BLOCKS * score) / best.score);
    lines.push('🟩'.repeat(filled) + '⬜'.repeat(BLOCKS - filled));
  }
  return lines.join('\n');
}
