import { type Board, EMPTY } from '../../shared/engine/board';

export interface BoardLook {
  /** What stands between two cells. */
  readonly gap: string;
  /** The symbols to colour. Those of one group share a colour. */
  readonly groups: readonly string[];
}

/** Cyan, green, red, magenta, yellow, blue: the basic colours, which each terminal suits to its own background. */
const COLOURS = [36, 32, 31, 35, 33, 34];

/** Draws any board, with no final line end. An empty cell is a blank. */
export function drawBoard(board: Board, { gap, groups }: BoardLook, coloured: boolean): string {
  const drawn = new Map([[EMPTY, ' ']]);
  for (const [index, group] of coloured ? groups.entries() : []) {
    for (const symbol of group) drawn.set(symbol, `\x1b[1;${COLOURS[index % COLOURS.length]}m${symbol}\x1b[0m`);
  }
  const drawRow = (row: string): string =>
    row
      .split('')
      .map((symbol) => drawn.get(symbol) ?? symbol)
      .join(gap)
      .trimEnd();
  return board.map(drawRow).join('\n');
}
