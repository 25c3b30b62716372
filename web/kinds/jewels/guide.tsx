import type { VNode } from 'preact';
import type { Board } from '../../../shared/engine/board';
import { colStep, JEWELS, type Jewel, rowStep } from '../../../shared/kinds/jewels/definitions';
import { t } from '../../language';
import { JewelPiece } from './piece';
import { describeNeeds, nameJewel } from './words';

/** Explains the jewels on this board, from their definitions. */
export function JewelsGuide({ board }: { board: Board }): VNode {
  const symbols = board.join('');
  return (
    <>
      <p>{t('Choose a jewel at the end of a line of three. You score all three, and the jewels above fall.')}</p>
      <p>{t('A jewel takes the first line it finds, in the order of these numbers.')}</p>
      <ul class="guide">
        {JEWELS.filter(({ symbol }) => symbols.includes(symbol)).map((jewel) => (
          <li key={jewel.symbol}>
            <Compass jewel={jewel} />
            <span>
              <b>+{jewel.points}</b> {describeNeeds(jewel)}
            </span>
          </li>
        ))}
      </ul>
      {symbols.includes('W') && <p>{t('No other jewel takes a wildcard. Any two maths symbols are a pair.')}</p>}
      <p class="soft">{t('Keys: the arrows and Enter. N finds the next move. U undoes.')}</p>
    </>
  );
}

/** Indexed by direction. A screen reader names these arrows in its own language. */
const ARROWS = ' ↖↑↗← →↙↓↘';

function Compass({ jewel }: { jewel: Jewel }): VNode {
  const label = `${nameJewel(jewel)}: ${jewel.directions.map((way) => ARROWS[way]).join(' ')}`;
  return (
    <svg class="compass tray jewels" viewBox="-60 -60 220 220" role="img" aria-label={label}>
      <JewelPiece symbol={jewel.symbol} />
      {jewel.directions.map((way, index) => (
        <text key={way} x={50 + 76 * colStep(way)} y={65 + 76 * rowStep(way)}>
          {index + 1}
        </text>
      ))}
    </svg>
  );
}
