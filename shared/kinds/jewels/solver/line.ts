/** A move is one number: the selected cell, its column counted with the margin, and the heading of its triple. */
export const packMove = (col: number, level: number, heading: number): number => (level << 16) | (col << 4) | heading;
export const colOf = (move: number): number => (move >> 4) & 0xfff;
export const levelOf = (move: number): number => move >> 16;
export const headingOf = (move: number): number => move & 15;

export interface Line {
  readonly score: number;
  readonly moves: readonly number[];
}
