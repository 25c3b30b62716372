import type { VNode } from 'preact';
import { EMPTY } from '../../../shared/engine/board';

interface Drawing {
  readonly colour: string;
  readonly outline: string;
  /** A lighter facet. */
  readonly shine?: string;
  /** Lines on top. */
  readonly mark?: string;
  /** Pale inside, with a dark mark. */
  readonly hollow?: boolean;
}

const HEXAGON = 'm50 11 34 20v38L50 89 16 69V31z';

/** One colour shows that they are one family. Each outline points the way that its symbol looks. */
const maths = (outline: string, mark: string, hollow = false): Drawing => ({
  colour: '#7d5fe0',
  outline,
  mark,
  hollow,
});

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
  '/': maths('M17 83Q15 15 83 17Q85 85 17 83z', 'm37 63 26-26'),
  '-': maths('M29 33h42a17 17 0 0 1 0 34H29a17 17 0 0 1 0-34z', 'M30 50h40'),
  '+': maths('M37 14h26v23h23v26H63v23H37V63H14V37h23z', 'M30 50h40M50 30v40'),
  '\\': maths('M16 16h22l46 46v22H62L16 38z', 'm34 34 32 32', true),
  '|': maths('M50 12 67 24v52L50 88 33 76V24z', 'M50 32v36', true),
};

/** A jewel without a drawing is a hexagon with its symbol on it. */
export function JewelPiece({ symbol }: { symbol: string }): VNode | null {
  if (symbol === EMPTY) return null;
  const drawing = DRAWINGS[symbol];
  const { colour, outline, shine, mark, hollow }: Drawing = drawing ?? {
    colour: `hsl(${(symbol.charCodeAt(0) * 47) % 360} 55% 36%)`,
    outline: HEXAGON,
  };
  return (
    <g class="jewel">
      <path d={outline} fill={hollow ? '#ece6ff' : colour} stroke={colour} />
      {shine && <path class="shine" d={shine} />}
      {mark && <path class="mark" d={mark} stroke={hollow ? '#37218a' : '#fff'} />}
      {!drawing && (
        <text x="50" y="66">
          {symbol}
        </text>
      )}
    </g>
  );
}
