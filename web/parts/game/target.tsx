import type { ComponentChildren, VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { KindView } from '../../kinds/view';
import { t } from '../../language';
import { Confetti } from './confetti';

interface Props {
  view: KindView;
  score: number;
  target: number;
  /** Set where the coach has found that no more than this can be scored. */
  reachable?: number;
  /** Stands under the bar, opposite the target. */
  children?: ComponentChildren;
}

/** The bar from 0 to the target. Confetti falls when the score reaches the target, but not when a solved board is opened again. */
export function TargetBar({ view, score, target, reachable = target, children }: Props): VNode {
  const reached = score >= target;
  const wasShort = useRef(false);
  wasShort.current ||= !reached;
  return (
    <div
      class={`progress ${reached ? 'reached' : reachable < target ? 'out-of-reach' : ''}`}
      style={{ '--reachable': `${(100 * reachable) / target}%` }}
    >
      <progress value={score} max={target} aria-label={t('The way to the target')} />
      <p>
        <span>{children}</span>
        <span>
          {t('Target')} <b>{target}</b>
        </span>
      </p>
      {reached && wasShort.current && <Confetti view={view} />}
    </div>
  );
}
