import { type Board, symbolAt } from '../../shared/engine/board';
import type { Move, Rules, Solution } from '../../shared/engine/kind';
import { counted } from '../../shared/text/text';

/** A table of the moves, then the verdict, which a long line would otherwise scroll off the screen. */
export function formatSolution(rules: Rules, board: Board, moveLimit: number | null, solution: Solution): string {
  const { score, moves, optimal, upperBound } = solution;
  const limit = moveLimit === null ? '' : ` with a limit of ${counted(moveLimit, 'move')}`;
  const verdict = optimal
    ? `That is the highest score possible${limit}.`
    : `That is the best line found. No line scores more than ${upperBound}.`;
  const summary = `${counted(score, 'point')} in ${counted(moves.length, 'move')}. ${verdict}`;
  return moves.length === 0 ? summary : `${formatTable(rowsOf(rules, board, moves))}\n\n${summary}`;
}

function rowsOf(rules: Rules, start: Board, moves: readonly Move[]): string[][] {
  const rows = [['Move', 'Play', 'Points', 'Total']];
  let board = start;
  let total = 0;
  for (const move of moves) {
    const step = rules.apply(board, move);
    if (!step.ok) throw new Error(`The solver gave a move that is refused: ${step.refusal.detail}`);
    const meaning = typeof move === 'string' ? move : symbolAt(board, move.row, move.col);
    total += step.value.points;
    rows.push([`${rows.length}`, `${rules.formatMove(move)} (${meaning})`, `${step.value.points}`, `${total}`]);
    board = step.value.board;
  }
  return rows;
}

/** The second column is text, and the others are numbers. */
function formatTable(rows: readonly string[][]): string {
  const widths = rows[0]?.map((_, col) => Math.max(...rows.map((row) => row[col]?.length ?? 0))) ?? [];
  const pad = (cell: string, col: number): string => cell[col === 1 ? 'padEnd' : 'padStart'](widths[col] ?? 0);
  return rows.map((row) => row.map(pad).join('  ')).join('\n');
}
