/** The P*G dialogue. Its wording and blank lines are a protocol: people compare the output. */
import type { Board } from '../../shared/engine/board';
import type { Step } from '../../shared/engine/kind';
import { accept, type Outcome, refuse } from '../../shared/engine/outcome';
import { MAX_MOVE_LIMIT, type PgMove, PRIZES, pgRules, SIDE, STAR } from '../../shared/kinds/pg/rules';
import { solvePg } from '../../shared/kinds/pg/solver';
import { parseRow } from '../../shared/text/board-text';
import { counted, trimFiller } from '../../shared/text/text';
import type { Dialogue } from './dialogue';
import { type BoardLook, drawBoard } from './draw-board';
import type { Scorekeeper } from './scorekeeper';

const LOOK: BoardLook = { gap: '', groups: [STAR, ...Object.keys(PRIZES)] };
const KEY_HELP = 'Use A for Left, S for Right, W for Up, and Z for Down.';
const INSTRUCTIONS = `Make a move and press enter. After each move, the board configuration and your total points will be printed. ${KEY_HELP}`;

/** The game is ranked, and so asks for a name, only where `startRanked` is given. */
export async function playPg(
  dialogue: Dialogue,
  startRanked?: (board: Board, moveLimit: number) => Promise<Scorekeeper>,
): Promise<void> {
  const show = (board: Board): Promise<void> =>
    dialogue.say('This is the board configuration now:', drawBoard(board, LOOK, dialogue.coloured), '');

  await dialogue.say('Welcome to this weird game of P*G?');
  const useClassic = await dialogue.ask('Do you want to use the default board configuration?', readYesOrNo);
  const start = useClassic ? pgRules.classic : await askBoard(dialogue);
  await dialogue.say('');
  await show(start);
  const moveLimit = await dialogue.ask('How many moves do you want to make? ', readMoveLimit);
  const scorekeeper = await startRanked?.(start, moveLimit);
  await dialogue.say(INSTRUCTIONS, '');

  let board = start;
  let score = 0;
  for (let made = 0; made < moveLimit; made++) {
    const { move, step } = await dialogue.ask('', (line) => readMove(board, line));
    board = step.board;
    score += step.points;
    scorekeeper?.recordMove?.(move);
    await show(board);
    await dialogue.say(`Your total score is ${score}.`, '');
  }

  await dialogue.say(
    'Thank you for playing this game.',
    `The maximum possible score with ${counted(moveLimit, 'move')} is ${solvePg(start, moveLimit).score}.`,
  );
  if (!scorekeeper) return;
  await dialogue.say('');
  await dialogue.say(await scorekeeper.finish({ name: await dialogue.askName(), score }));
}

async function askBoard(dialogue: Dialogue): Promise<Board> {
  for (;;) {
    const rows: string[] = [];
    while (rows.length < SIDE) rows.push(await dialogue.ask(`Enter row ${rows.length + 1} of the board: `, readRow));
    const flaw = pgRules.format.findFlaw?.(rows);
    if (!flaw) return rows;
    await dialogue.say(sentenceOf(flaw.cause));
  }
}

function readYesOrNo(line: string): Outcome<boolean> {
  const word = trimFiller(line);
  return /^(y|yes|n|no)$/i.test(word) ? accept(/^y/i.test(word)) : refuse('unusable', 'Please answer Yes or No.');
}

function readRow(line: string): Outcome<string> {
  const row = parseRow(pgRules.format, line);
  return row.ok ? row : refuse('unusable', sentenceOf(row.refusal.cause));
}

function readMoveLimit(line: string): Outcome<number> {
  const digits = trimFiller(line);
  if (/^\d+$/.test(digits) && Number(digits) <= MAX_MOVE_LIMIT) return accept(Number(digits));
  return refuse('unusable', `Please enter a whole number from 0 to ${MAX_MOVE_LIMIT}.`);
}

function readMove(board: Board, line: string): Outcome<{ move: PgMove; step: Step }> {
  const move = pgRules.parseMove(line);
  const step = move && pgRules.apply(board, move);
  return move && step?.ok ? accept({ move, step: step.value }) : refuse('unusable', `That is not a move. ${KEY_HELP}`);
}

function sentenceOf(cause: string): string {
  return `${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`;
}
