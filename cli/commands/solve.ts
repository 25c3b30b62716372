import { statSync, writeFileSync } from 'node:fs';
import { type Board, symbolAt, widthOf } from '../../shared/engine/board';
import { playMoves, startGame } from '../../shared/engine/game';
import {
  type Budget,
  type Kind,
  largestMoveLimit,
  type Move,
  type Rules,
  type Solution,
} from '../../shared/engine/kind';
import { KINDS } from '../../shared/kinds/list';
import { counted } from '../../shared/text/text';
import { readBoardFile } from '../board-file';
import { codeOf, explained, kindNamed, parseFlags, shown, usageError, wholeNumberFlag } from '../command';
import { formatColumns } from '../terminal/columns';
import { CLEAR_LINE, standardStreams } from '../terminal/streams';

const KIND_NAMES = KINDS.map((kind) => kind.name);
const MOVE_LIMITS = KINDS.flatMap(({ name, moveLimit }) => (moveLimit ? `${name} (default ${moveLimit.default})` : []));
const DEFAULT_TIME_MS = 1000;
const MAX_TIME_MS = 3_600_000;
const MAX_WORK = 10_000_000_000;

/** A search shorter than this shows no progress, so that the usual one-second run prints only its answer. */
const QUIET_MS = 1200;
const REDRAW_MS = 100;

export const help = `Usage: gridgames solve <${KIND_NAMES.join('|')}> [FILE] [flags]

Finds the best line for the board in FILE, or for the classic board.

  --moves N        The move limit, for ${MOVE_LIMITS.join(', ')}
  --time-ms N      Search for about N milliseconds (default ${DEFAULT_TIME_MS})
  --work N         Examine about N positions. Without --time-ms, the result is the same on every run
  --json           Print {score, moves, optimal, upperBound}, as GET /puzzles/{id}/best does
  --commands FILE  Also write the line to FILE, as input for ${KIND_NAMES.map((name) => `gridgames ${name}`).join(' or ')}`;

export async function run(args: string[]): Promise<void> {
  const { values: flags, positionals } = parseFlags(
    args,
    {
      moves: { type: 'string' },
      'time-ms': { type: 'string' },
      work: { type: 'string' },
      json: { type: 'boolean' },
      commands: { type: 'string' },
    },
    2,
  );
  const [name, path] = positionals;
  const kind = kindNamed(KINDS, name);
  const budget = budgetFor(flags['time-ms'], flags.work);
  const board = path === undefined ? kind.classic : readBoardFile(kind, path);
  const moveLimit = moveLimitFor(kind, board, flags.moves);
  const { commands } = flags;
  const { size } = kind.format;
  if (commands !== undefined && size && (board.length !== size.rows || widthOf(board) !== size.cols)) {
    throw usageError(`--commands needs a board of ${size.rows} × ${size.cols}, as the terminal game does`);
  }
  if (commands !== undefined && path !== undefined && isSameFile(commands, path)) {
    throw usageError('--commands names the board file, which would be lost');
  }

  const solution = withProgress(process.stderr, (onProgress) =>
    kind.solve(board, moveLimit, { ...budget, onProgress }),
  );
  // The result is printed first, so that a long search is not lost if the file cannot be written.
  await print(flags.json ? JSON.stringify(solution) : formatSolution(kind, board, moveLimit, solution));
  if (commands !== undefined) {
    const typed = solution.moves.map((move) => kind.formatMove(move));
    const text = `${(kind.commandFile?.(board, typed) ?? typed).join('\n')}\n`;
    explained(`write ${shown(commands)}`, () => writeFileSync(commands, text));
  }
}

function moveLimitFor(kind: Kind, board: Board, text: string | undefined): number | null {
  if (text === undefined) return kind.moveLimit?.default ?? null;
  const largest = largestMoveLimit(kind, board);
  if (largest === null) throw usageError(`--moves does not apply to ${kind.name}, which has no move limit`);
  return wholeNumberFlag('moves', text, 0, largest);
}

function budgetFor(time: string | undefined, work: string | undefined): Budget {
  if (time === undefined && work === undefined) return { timeMs: DEFAULT_TIME_MS };
  return {
    timeMs: time === undefined ? undefined : wholeNumberFlag('time-ms', time, 0, MAX_TIME_MS),
    work: work === undefined ? undefined : wholeNumberFlag('work', work, 0, MAX_WORK),
  };
}

function isSameFile(first: string, second: string): boolean {
  try {
    const [a, b] = [statSync(first), statSync(second)];
    return a.isFile() && a.dev === b.dev && a.ino === b.ino;
  } catch {
    return false;
  }
}

async function print(text: string): Promise<void> {
  // A closed pipe is ignored, because the command file still has to be written.
  await standardStreams()
    .write(`${text}\n`)
    .catch((error: unknown) => {
      if (codeOf(error) !== 'EPIPE') throw error;
    });
}

interface Screen {
  readonly isTTY?: boolean;
  write(text: string): unknown;
}

/** Shows a line of progress on a terminal while the search runs, and erases it afterwards. */
export function withProgress<T>(
  screen: Screen,
  search: (onProgress: (score: number) => void) => T,
  now = (): number => performance.now(),
): T {
  const start = now();
  let drawnAt: number | undefined;
  const result = search((score) => {
    const elapsed = now() - start;
    if (!screen.isTTY || elapsed < (drawnAt === undefined ? QUIET_MS : drawnAt + REDRAW_MS)) return;
    drawnAt = elapsed;
    screen.write(`${CLEAR_LINE}Searching for ${(elapsed / 1000).toFixed(1)} s, best so far ${score}`);
  });
  if (drawnAt !== undefined) screen.write(CLEAR_LINE);
  return result;
}

/** A table of the moves and then the verdict. The verdict comes last, so that many moves cannot scroll it away. */
function formatSolution(rules: Rules, board: Board, moveLimit: number | null, solution: Solution): string {
  const { score, moves, optimal, upperBound } = solution;
  const limit = moveLimit === null ? '' : ` with a limit of ${counted(moveLimit, 'move')}`;
  const verdict = optimal
    ? `That is the highest score possible${limit}.`
    : `That is the best line found. No line scores more than ${upperBound}.`;
  const summary = `${counted(score, 'point')} in ${counted(moves.length, 'move')}. ${verdict}`;
  return moves.length === 0 ? summary : `${formatMoves(rules, board, moves)}\n${summary}`;
}

function formatMoves(rules: Rules, board: Board, moves: readonly Move[]): string {
  let game = startGame({ board, moveLimit: null });
  const rows = moves.map((move, index) => {
    const played = playMoves(rules, game, [move]);
    if (!played.ok) throw new Error(`The solver gave a move that is refused: ${played.refusal.detail}`);
    const meaning = typeof move === 'string' ? move : symbolAt(game.board, move.row, move.col);
    game = played.value.state;
    return [index + 1, `${rules.formatMove(move)} (${meaning})`, played.value.points[0] ?? 0, game.score];
  });
  return formatColumns(['Move', 'Play', 'Points', 'Total'], rows);
}
