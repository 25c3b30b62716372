/** A try's result in words: on the screen, and to share. */
import { CHARGED_TAKEBACKS, TAKEBACK_COST } from '../../../shared/engine/challenge';
import type { Review } from '../../../shared/engine/review';
import { counted } from '../../../shared/text/text';
import { formatDay } from '../../days';
import { describePoints, type Figures } from './figures';

function describeTakebacks(takebacks: number): string {
  const cost = TAKEBACK_COST * Math.min(takebacks, CHARGED_TAKEBACKS);
  return takebacks > 0 ? `${counted(takebacks, 'takeback')} (−${cost})` : 'no takebacks';
}

export function describeFigures({ score, target, takebacks }: Figures): string {
  return `${score} of a possible ${target}, with ${describeTakebacks(takebacks)}`;
}

/** A move that cost more than this share of the target is red. */
const SMALL_SLIP = 0.1;

/** A square for each move, and a white one where the game was handed in with points still to earn. */
function squaresOf({ moves, best, left }: Review): string {
  const squares = moves.map(({ cost }): string => (cost === 0 ? '🟩' : cost <= best * SMALL_SLIP ? '🟨' : '🟥'));
  return squares.join('') + (left > 0 ? '⬜' : '');
}

/** It gives away no move. */
export function shareText(
  title: string,
  date: string,
  figures: Figures,
  review: Review | undefined,
  link: string,
): string {
  const lines = [`${title} · ${formatDay(date)}`, describePoints(figures), review && squaresOf(review), link];
  return lines.filter(Boolean).join('\n');
}
