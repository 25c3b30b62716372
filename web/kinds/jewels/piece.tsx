import type { VNode } from 'preact';
import { EMPTY } from '../../../shared/engine/board';

interface Drawing {
  readonly colour: string;
  readonly outline: string;
  /** A lighter facet. */
  readonly shine?: string;
  /** Lines on top. */
  readonly mark?: string;
}

const DISC = 'M50 13a37 37 0 1 0 .1 0z';
const HEXAGON = 'm50 11 34 20v38L50 89 16 69V31z';

const maths = (mark: string): Drawing => ({ colour: '#7d68dc', outline: DISC, mark });

/** Each has a shape of its own, so colour is never the only difference. */
const DRAWINGS: Readonly<Record<string, Drawing>> = {
  D: { colour: '#2492dc', outline: 'm50 11 36 39-36 39-36-39z', shine: 'M50 11v39H14zm0 39h36L50 89z' },
  S: { colour: '#e5566d', outline: 'M19 19h62v62H19z', shine: 'M19 19h62L19 81z' },
  T: { colour: '#239e68', outline: 'm50 16 36 65H14z', shine: 'M50 16v65H14z' },
  W: {
    colour: '#de9000',
    outline: 'm50 11 9 18 19-7-7 19 18 9-18 9 7 19-19-7-9 18-9-18-19 7 7-19-18-9 18-9-7-19 19 7z',
    shine: 'M50 35a15 15 0 1 0 .1 0z',
  },
  '/': maths('m35 65 30-30'),
  '-': maths('M29 50h42'),
  '+': maths('M29 50h42M50 29v42'),
  '\\': maths('m35 35 30 30'),
  '|': maths('M50 29v42'),
};

/** A jewel without a drawing is a hexagon with its symbol on it. */
export function JewelPiece({ symbol }: { symbol: string }): VNode | null {
  if (symbol === EMPTY) return null;
  const drawing = DRAWINGS[symbol];
  const { colour, outline, shine, mark }: Drawing = drawing ?? {
    colour: `hsl(${(symbol.charCodeAt(0) * 47) % 360} 55% 36%)`,
    outline: HEXAGON,
  };
  return (
    <g class="jewel">
      <path d={outline} fill={colour} stroke={colour} />
      {shine && <path class="shine" d={shine} />}
      {mark && <path class="mark" d={mark} />}
      {!drawing && (
        <text x="50" y="66">
          {symbol}
        </text>
      )}
    </g>
  );
}
