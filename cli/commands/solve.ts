import { statSync, writeFileSync } from 'node:fs';
import type { Budget, Kind } from '../../shared/engine/kind';
import { KINDS } from '../../shared/kinds/list';
import { printable } from '../../shared/text/text';
import { readBoardFile } from '../board-file';
import { CommandError, causeOf, codeOf, parseFlags, printablePath, usageError, wholeNumberFlag } from '../command';
import { withProgress } from '../solve/progress';
import { formatSolution } from '../solve/report';
import { standardStreams } from '../terminal/streams';

const KIND_NAMES = KINDS.map((kind) => kind.name);
const DEFAULT_TIME_MS = 1000;
const MOST_TIME_MS = 3_600_000;
const MOST_WORK = 10_000_000_000;

export const help = `Usage: gridgames solve <${KIND_NAMES.join('|')}> [FILE] [flags]

Finds the best line for the board in FILE, or for the classic board.

  --moves N        The move limit, for pg (default 8)
  --time-ms N      Search for about N milliseconds (default ${DEFAULT_TIME_MS})
  --work N         Examine about N positions. Without --time-ms, the result is the same on every run
  --json           Print {score, moves, optimal, upperBound}, as GET /puzzles/{id}/best does
  --commands FILE  Also write the line to FILE, as input for gridgames pg or gridgames jewels`;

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
  const kind = kindNamed(name);
  const moveLimit = moveLimitFor(kind, flags.moves);
  const budget = budgetFor(flags['time-ms'], flags.work);
  const board = path === undefined ? kind.classic : readBoardFile(kind, path);
  if (flags.commands !== undefined && path !== undefined && isSameFile(flags.commands, path)) {
    throw usageError('--commands names the board file, which would be lost');
  }

  const solution = withProgress(process.stderr, (onProgress) =>
    kind.solve(board, moveLimit, { ...budget, onProgress }),
  );
  // Printed first, so that a long search is not lost to a file that cannot be written.
  await print(flags.json ? JSON.stringify(solution) : formatSolution(kind, board, moveLimit, solution));
  if (flags.commands !== undefined) {
    const typed = solution.moves.map((move) => kind.formatMove(move));
    save(flags.commands, `${(kind.commandFile?.(board, typed) ?? typed).join('\n')}\n`);
  }
}

function kindNamed(name: string | undefined): Kind {
  const kind = KINDS.find((candidate) => candidate.name === name);
  if (kind) return kind;
  const choices = KIND_NAMES.join(' or ');
  throw usageError(
    name === undefined ? `Name a kind: ${choices}` : `Unknown kind '${printable(name)}': use ${choices}`,
  );
}

function moveLimitFor(kind: Kind, text: string | undefined): number | null {
  if (text === undefined) return kind.moveLimit?.default ?? null;
  if (!kind.moveLimit) throw usageError(`--moves does not apply to ${kind.name}, which has no move limit`);
  return wholeNumberFlag('moves', text, 0, kind.moveLimit.max);
}

function budgetFor(time: string | undefined, work: string | undefined): Budget {
  if (time === undefined && work === undefined) return { timeMs: DEFAULT_TIME_MS };
  return {
    timeMs: time === undefined ? undefined : wholeNumberFlag('time-ms', time, 0, MOST_TIME_MS),
    work: work === undefined ? undefined : wholeNumberFlag('work', work, 0, MOST_WORK),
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
  // The reader of a pipe may have gone, and the command file is still to be written.
  await standardStreams()
    .write(`${text}\n`)
    .catch((error: unknown) => {
      if (codeOf(error) !== 'EPIPE') throw error;
    });
}

function save(path: string, text: string): void {
  try {
    writeFileSync(path, text);
  } catch (error) {
    throw new CommandError(`Cannot write ${printablePath(path)}: ${causeOf(error)}`);
  }
}
