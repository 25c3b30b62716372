/** The Jewels dialogue. Its wording and blank lines are a protocol: people compare the output. */
import type { Board, Cell } from '../../shared/engine/board';
import type { Step } from '../../shared/engine/kind';
import { accept, type Outcome, refuse } from '../../shared/engine/outcome';
import type { JewelsRules } from '../../shared/kinds/jewels/rules';
import { counted, trimFiller } from '../../shared/text/text';
import type { Dialogue } from './dialogue';
import { type BoardLook, drawBoard } from './draw-board';
import type { Scorekeeper } from './scorekeeper';

const PROMPT = 'Select coordinate or enter E to end the game: ';
const INVALID = refuse('unusable', 'Please enter a valid coordinate');

export async function playJewels(
  dialogue: Dialogue,
  rules: JewelsRules,
  start: Board,
  scorekeeper: Scorekeeper,
): Promise<void> {
  const look = lookOf(rules);
  let board = start;
  let score = 0;
  await dialogue.say('Game grid:', '', drawBoard(board, look, dialogue.coloured), '');
  for (;;) {
    const selection = await dialogue.ask(PROMPT, (line) => readSelection(rules, board, line));
    if (selection === 'end') break;
    const { cell, step } = selection;
    board = step.board;
    score += step.points;
    scorekeeper.recordMove?.(cell);
    await dialogue.say('', drawBoard(board, look, dialogue.coloured), '', `Score: ${counted(step.points, 'point')}.`);
  }
  await dialogue.say('', `Total score: ${counted(score, 'point')}.`, '');
  const name = await dialogue.askName();
  await dialogue.say(await scorekeeper.finish({ name, score }), '', 'Good bye!');
}

/** Not through playMoves, which searches the whole board after a refusal to see whether the game is over. */
function readSelection(rules: JewelsRules, board: Board, line: string): Outcome<{ cell: Cell; step: Step } | 'end'> {
  if (trimFiller(line).toUpperCase() === 'E') return accept('end');
  const cell = rules.parseMove(line);
  if (!cell) return INVALID;
  const step = rules.apply(board, cell);
  if (step.ok) return accept({ cell, step: step.value });
  if (step.refusal.code !== 'no-match') return INVALID;
  return refuse('no-match', `No match at ${rules.formatMove(cell)}, please select another coordinate`);
}

/** One colour a family, so a new jewel needs nothing here. */
function lookOf({ jewels }: JewelsRules): BoardLook {
  const families = new Map<string, string>();
  for (const { family, symbol } of jewels) families.set(family, (families.get(family) ?? '') + symbol);
  return { gap: ' ', groups: [...families.values()] };
}
