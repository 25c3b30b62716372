/** Shows on the board which line a jewel takes, where its shape does not tell. */
import type { VNode } from 'preact';
import { type Board, type Cell, symbolAt } from '../../../shared/engine/board';
import { colStep, type Direction, JEWELS, rowStep } from '../../../shared/kinds/jewels/definitions';
import { jewelsRules } from '../../../shared/kinds/jewels/rules';
import { centreOf } from '../route';
import { sameCell } from '../view';

const rules = jewelsRules();

/** An arrow on each wildcard that can be played, and the order in which the jewel in preview looks for a line. */
export function OrderMarks({ board, shown }: { board: Board; shown?: Cell }): VNode {
  return (
    <g class="order">
      {rules.legalMoves(board).map((cell) => {
        const jewel = JEWELS.find(({ symbol }) => symbol === symbolAt(board, cell.row, cell.col));
        const [taken, ...others] = rules.triplesFrom(board, cell).map(({ direction }) => direction);
        if (!jewel || !taken || (jewel.family !== 'wildcard' && others.length === 0)) return null;
        // The numbers stop at the line that is taken. Later ones show only where a line is passed over.
        const isNumbered = (way: Direction, index: number): boolean =>
          symbolAt(board, cell.row + rowStep(way), cell.col + colStep(way)) !== undefined &&
          (index <= jewel.directions.indexOf(taken) || others.includes(way));
        const degrees = (Math.atan2(rowStep(taken), colStep(taken)) * 180) / Math.PI;
        return (
          <g key={`${cell.row} ${cell.col}`} transform={`translate(${centreOf(cell)})`}>
            <path d="M-15 0h29M3-12 15 0 3 12" transform={`rotate(${degrees})`} />
            {sameCell(cell, shown) &&
              jewel.directions.map(
                (way, index) =>
                  isNumbered(way, index) && (
                    <g
                      key={way}
                      class={way === taken ? 'first' : undefined}
                      transform={`translate(${84 * colStep(way)} ${84 * rowStep(way)})`}
                    >
                      <circle r="17" />
                      <text y="9">{index + 1}</text>
                    </g>
                  ),
              )}
          </g>
        );
      })}
    </g>
  );
}
