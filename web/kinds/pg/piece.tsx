import type { VNode } from 'preact';
import { PRIZES, STAR } from '../../../shared/kinds/pg/rules';

export function Piece({ symbol }: { symbol: string }): VNode {
  const prize = PRIZES[symbol];
  return (
    <g class={`tile ${symbol === STAR ? 'star' : prize ? `prize-${symbol}` : ''}`}>
      <rect x="5" y="5" width="90" height="90" rx={prize ? 45 : 16} />
      {symbol === STAR ? (
        <path d="m50 20 9 20 22 2-17 15 5 21-19-11-19 11 5-21-17-15 22-2z" />
      ) : (
        <text x="50" y={prize ? 58 : 64}>
          {symbol}
        </text>
      )}
      {prize && (
        <text class="worth" x="50" y="81">
          {` ${prize}`}
        </text>
      )}
    </g>
  );
}
