/** A try's result in words: on the screen, and to share. */
import type { TryResult } from '../../../shared/api/types';
import { CHARGED_TAKEBACKS, TAKEBACK_COST } from '../../../shared/engine/challenge';
import type { Rules } from '../../../shared/engine/kind';
import type { Review } from '../../../shared/engine/review';
import { formatDay, t } from '../../language';
import { describePoints, type Figures } from '../../parts/challenges/figures';
import { type Mark, marksOf } from '../../parts/game/costs';

export function describeFigures({ score, target, takebacks }: Figures): string {
  const cost = TAKEBACK_COST * Math.min(takebacks, CHARGED_TAKEBACKS);
  return t(
    'You scored {score} of a possible {target}, with {takebacks, plural, =0 {no takebacks} one {# takeback (−{cost} points)} other {# takebacks (−{cost} points)}}.',
    { score, target, takebacks, cost },
  );
}

/** Praises points that beat the player's earlier results in that game, or their average. A first try gets no praise. */
export function describeRecord(
  results: readonly TryResult[],
  rules: Rules,
  date: string,
  points: number,
): string | undefined {
  const earlier = results
    .filter((other) => other.kind === rules.name && other.date < date)
    .map((other) => other.points);
  if (earlier.length === 0) return undefined;
  if (points > Math.max(...earlier)) return t('Your best in {game}!', { game: rules.title });
  const average = Math.floor(earlier.reduce((sum, one) => sum + one) / earlier.length);
  return points > average ? t('Above your average of {average}', { average }) : undefined;
}

const SQUARES: Readonly<Record<Mark, string>> = { fine: '🟩', slip: '🟨', doubt: '🟨', blunder: '🟥', left: '⬜' };

interface SharedTry {
  readonly title: string;
  readonly figures: Figures;
  /** Without it the try is shared with no squares. */
  readonly review: Review | undefined;
}

/** A day's tries, to paste into a chat. Each move is a square that shows its cost and does not give the move away. */
export function shareText(date: string, tries: readonly SharedTry[], streak: number, link: string): string {
  const total = tries.reduce((sum, { figures }) => sum + figures.points, 0);
  const summary = [
    tries.length > 1 && t('{total} of {most}', { total, most: 100 * tries.length }),
    streak > 1 && t('{days}-day streak', { days: streak }),
  ];
  const lines = [
    `gridgames · ${formatDay(date)}`,
    ...tries.flatMap(({ title, figures, review }) => [
      `${title}: ${describePoints(figures)}${figures.points === 100 ? ' ⭐' : ''}`,
      review &&
        marksOf(review)
          .map((mark) => SQUARES[mark])
          .join(''),
    ]),
    summary.filter(Boolean).join(' · '),
    link,
  ];
  return lines.filter(Boolean).join('\n');
}
