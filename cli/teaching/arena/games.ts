/** Runs a bot on each board, and plays the moves that it prints. */
import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { widthOf } from '../../../shared/engine/board';
import { playMoves, startGame } from '../../../shared/engine/game';
import type { Kind, Move, Setup } from '../../../shared/engine/kind';
import { filledLines, printable, trimFiller } from '../../../shared/text/text';
import { inFreshFolder } from '../folders';
import { exceptionIn, excerptOf } from '../programs/errors';
import { type Program, type Run, runProgram } from '../programs/run';

export interface BotGame {
  readonly score: number;
  /** The moves that counted. */
  readonly moves: readonly Move[];
  readonly fault: string | null;
}

export interface Bot {
  readonly name: string;
  /** One for each board. */
  readonly games: readonly BotGame[];
  /** Why the bot could not be built or started. */
  readonly error?: string;
}

/** Room for the longest move with its line end. */
const BYTES_A_MOVE = 8;

/**
 * Runs one board on each core. The moves are played only after the last run, so that this process takes no time away
 * from a bot.
 */
export async function playBoards(
  kind: Kind,
  boards: readonly Setup[],
  program: Program,
  onBoard: (done: number) => void,
): Promise<Omit<Bot, 'name'>> {
  const limit = pLimit(availableParallelism());
  let done = 0;
  async function runOn(setup: Setup): Promise<{ setup: Setup; run: Run }> {
    const { board, moveLimit } = setup;
    const heading = [board.length, widthOf(board), moveLimit ?? 0, program.timeoutSeconds].join(' ');
    const input = Buffer.from(`${[heading, ...board].join('\n')}\n`);
    const expectedBytes = BYTES_A_MOVE * (moveLimit ?? board.length * widthOf(board));
    const run = program.signal.aborted
      ? { stdout: '', stderr: '' }
      : await inFreshFolder(program.ownFiles ?? [], (folder) => runProgram(program, folder, { input, expectedBytes }));
    onBoard(++done);
    return { setup, run };
  }
  const runs = await Promise.all(boards.map((setup) => limit(runOn, setup)));
  const error = runs.every(({ run }) => run.fault?.kind === 'not-started') ? runs[0]?.run.fault?.sentence : undefined;
  return { games: runs.map(({ setup, run }) => playOutput(kind, setup, run)), error };
}

function playOutput(kind: Kind, setup: Setup, run: Run): BotGame {
  // A bot that was ended may have been cut off in the middle of a move, and "7 1" is not "7 12".
  const wasEnded = run.fault?.kind === 'timed-out' || run.fault?.kind === 'over-a-limit';
  const text = wasEnded ? run.stdout.slice(0, run.stdout.lastIndexOf('\n') + 1) : run.stdout;
  let game = startGame(setup);
  let refusal: string | undefined;
  for (const line of filledLines(text)) {
    const word = trimFiller(line.text).toLowerCase();
    const move = kind.parseMove(line.text) ?? kind.legalMoves(game.board).find((legal) => legal === word);
    const played = move ? playMoves(kind, game, [move]) : undefined;
    if (!played?.ok) {
      const reason = played
        ? played.refusal.detail
        : 'It is not a move. Print anything else, such as debugging text, to standard error';
      refusal = `Move ${game.moves.length + 1} (${printable(line.text.trim())}) was refused. ${reason}.`;
      break;
    }
    game = played.value.state;
  }
  const crash = run.fault?.kind === 'crashed' && (exceptionIn(run.stderr) ?? excerptOf(run.stderr)?.split('\n').at(-1));
  const sentences = [refusal, run.fault?.sentence, crash && printable(crash, 200)];
  return { score: game.score, moves: game.moves, fault: sentences.filter(Boolean).join(' ') || null };
}
