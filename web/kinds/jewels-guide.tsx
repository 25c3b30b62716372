import type { VNode } from 'preact';
import type { Board } from '../../shared/engine/board';
import { colStep, JEWELS, type Jewel, rowStep } from '../../shared/kinds/jewels/definitions';
import { counted } from '../../shared/text/text';
import { JewelPiece } from './jewel-piece';
import { capitalised } from './view';

/** Explains the jewels on this board, from their definitions. */
export function JewelsGuide({ board }: { board: Board }): VNode {
  const symbols = board.join('');
  return (
    <>
      <p>
        Choose a jewel at the <b>end</b> of a line of three. You earn all three, and the jewels above fall. Nothing
        refills, so plan ahead. The numbers show which way each jewel looks first.
      </p>
      <ul class="guide">
        {JEWELS.filter(({ symbol }) => symbols.includes(symbol)).map((jewel) => (
          <li key={jewel.symbol}>
            <Compass jewel={jewel} />
            <span>
              <b>{capitalised(jewel.name)}</b> <small>{counted(jewel.points, 'point')}</small>
              <br />
              Needs {jewel.needs}.
            </span>
          </li>
        ))}
      </ul>
      <p class="soft">Keys: the arrows and Enter. U undoes.</p>
    </>
  );
}

function Compass({ jewel }: { jewel: Jewel }): VNode {
  const ways = jewel.directions.map((way) =>
    `${['up', '', 'down'][rowStep(way) + 1]} ${['left', '', 'right'][colStep(way) + 1]}`.trim(),
  );
  return (
    <svg class="compass" viewBox="-60 -60 220 220" role="img" aria-label={`Looks ${ways.join(', then ')}`}>
      <JewelPiece symbol={jewel.symbol} />
      {jewel.directions.map((way, index) => (
        <text key={way} x={50 + 76 * colStep(way)} y={65 + 76 * rowStep(way)}>
          {index + 1}
        </text>
      ))}
    </svg>
  );
}
