import type { VNode } from 'preact';
import type { ScoreCount } from '../../shared/engine/ranking';
import { counted } from '../../shared/text/text';
import { type Bar, barsOf } from '../results/histogram';

interface Props {
  histogram: readonly ScoreCount[];
  own: number | undefined;
  best: number;
}

function describeBar({ from, to, count }: Bar): string {
  return `${counted(count, 'game')} scored ${from === to ? from : `${from} to ${to}`}`;
}

export function Histogram({ histogram, own, best }: Props): VNode {
  const bars = barsOf(histogram, Math.max(best, own ?? 0));
  const tallest = Math.max(1, ...bars.map(({ count }) => count));
  const filled = bars.filter(({ count }) => count > 0);
  const label = `${filled.map(describeBar).join('; ')}. ${own === undefined ? '' : `You ${own}. `}Best ${best}.`;
  return (
    <section class="card stack">
      <h2>Everyone’s scores</h2>
      <div class="histogram" role="img" aria-label={label}>
        {bars.map((bar, index) => {
          const holds = (score = -1): boolean => score >= bar.from && score <= bar.to;
          const side = index < bars.length / 2 ? 'left' : 'right';
          return (
            <div key={bar.from} class={holds(own) ? `own ${side}` : side} title={describeBar(bar)}>
              {holds(best) && <b class="flag best">Best {best}</b>}
              {holds(own) && <b class="flag">You {own}</b>}
              {bar.count > 0 && <i style={{ height: `${(100 * bar.count) / tallest}%` }} />}
              {index % Math.ceil(bars.length / 5) === 0 && <small>{bar.from}</small>}
            </div>
          );
        })}
      </div>
    </section>
  );
}
