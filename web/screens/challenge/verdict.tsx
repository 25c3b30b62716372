/** The top of a result, made to be shown to someone: it looks different when solved and when perfect, and gives no move away. */

import type { ComponentChildren, VNode } from 'preact';
import type { Review } from '../../../shared/engine/review';
import type { KindView } from '../../kinds/view';
import { t } from '../../language';
import { describeHonour, type Figures, honourOf } from '../../parts/challenges/figures';
import { Confetti } from '../../parts/game/confetti';
import { marksOf } from '../../parts/game/costs';
import { PointsRing } from './points-ring';
import { describeFigures } from './words';

interface Props {
  view: KindView;
  figures: Figures;
  review: Review | undefined;
  /** Badges, such as the player's streak. */
  children: ComponentChildren;
}

function headlineOf(figures: Figures): string {
  const honour = describeHonour(figures);
  if (honour) return honour;
  if (figures.score >= 0.9 * figures.target) return t('So close');
  return figures.points >= 70 ? t('Well played') : t('Handed in');
}

export function Verdict({ view, figures, review, children }: Props): VNode {
  const honour = honourOf(figures);
  return (
    <div class={`verdict-card tray ${view.rules.name} ${honour ?? ''}`} role="status">
      <h2 tabIndex={-1}>
        <PointsRing figures={figures} /> {headlineOf(figures)}
      </h2>
      <p>{describeFigures(figures)}</p>
      <p class="marks" aria-hidden="true">
        {review && marksOf(review).map((mark, step) => <i key={step} class={mark} style={{ '--step': step }} />)}
      </p>
      <p class="badges">{children}</p>
      {honour && <Confetti view={view} perfect={honour === 'perfect'} />}
    </div>
  );
}
