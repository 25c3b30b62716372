/** Reads the boards, the running total and the bonus from what a P*G program printed, whatever it printed around them. */
import { SIDE } from '../../../shared/kinds/pg/rules';
import { LINE_END } from '../../../shared/text/text';
import { type Difference, firstMismatch, NOTHING, type Output, splitPrompt } from '../../teaching/exercise';

export interface Facts {
  /** The starting board, then one for each move. */
  readonly boards: string[];
  readonly totals: number[];
  /** The keys that the output echoes, the last one before each total. */
  readonly keys: string[];
  maximum?: number;
}

const ROW = new RegExp(`^[A-Z*]{${SIDE}}$`);
const TOTAL = /(?:score|total points|points:)\D{0,12}?(-?\d+)/i;
const MAXIMUM = /(?:max|highest|best).{0,40}(?:score|points)\D{0,40}?(-?\d+)/i;

export function readFacts(text: string): Facts {
  const facts: Facts = { boards: [], totals: [], keys: [] };
  const rows: string[] = [];
  let key = '';
  const endBoards = (): void => {
    // Rows to spare come first: they echo the last row that was typed.
    rows.splice(0, rows.length % SIDE);
    while (rows.length > 0) facts.boards.push(rows.splice(0, SIDE).join('\n'));
  };

  for (const line of text.split(LINE_END)) {
    if (line.trim() === '') continue;
    const { prompt, rest } = splitPrompt(line);
    const row = rest.replace(/[\s|]/g, '');
    if (prompt || !ROW.test(row)) endBoards();
    if (ROW.test(row)) rows.push(row);
    if (row.length === 1) key = row;
    const [, maximum] = MAXIMUM.exec(line.replace(/\b\d+ moves?/i, '')) ?? [];
    const [, total] = TOTAL.exec(line) ?? [];
    if (maximum) facts.maximum = Number(maximum);
    else if (total) {
      facts.totals.push(Number(total));
      facts.keys.push(key);
    }
  }
  endBoards();
  return facts;
}

export function compareFacts(expectedText: string, { stdout }: Output): Difference | undefined {
  const [expected, came] = [readFacts(expectedText), readFacts(stdout)];
  const board = firstMismatch(expected.boards, came.boards);
  const total = firstMismatch(expected.totals, came.totals, 0);
  const after = (move: number): string =>
    move > expected.keys.length ? 'after the last move' : `after move ${move} (${expected.keys[move - 1]})`;
  if (board && (!total || board.index <= total.index + 1)) {
    return {
      where: board.index === 0 ? 'The starting board' : `The board ${after(board.index)}`,
      before: expected.boards[board.index - 1],
      expected: expected.boards[board.index] ?? NOTHING,
      came: board.came ?? NOTHING,
      hint: board.came ? undefined : 'Print the board at the start and after every move, one row a line, in capitals.',
    };
  }
  if (!total) return undefined;
  const sentence = (points: number | undefined): string =>
    points === undefined ? NOTHING : `Your total score is ${points}`;
  return {
    where: `The total ${after(total.index + 1)}`,
    before: expected.boards[total.index],
    expected: sentence(expected.totals[total.index]),
    came: sentence(total.came),
    hint: total.came === undefined ? 'After every move, print the word "score" and then the total.' : undefined,
  };
}

export function compareBonus(expectedText: string, { stdout }: Output): Difference | 'right' | 'left out' {
  const { boards, totals, maximum } = readFacts(expectedText);
  const came = readFacts(stdout).maximum;
  if (came === undefined || maximum === undefined) return 'left out';
  if (came === maximum) return 'right';
  const where = `The maximum possible score with a move limit of ${totals.length}`;
  return { where, before: boards[0], expected: String(maximum), came: String(came) };
}
