/** Reads the boards, the running total and the bonus from what a P*G program printed, whatever it printed around them. */
import { SIDE } from '../../../../shared/kinds/pg/rules';
import { LINE_END } from '../../../../shared/text/text';
import { ASPECTS, type Aspect, type Difference, firstMismatch, NOTHING, splitPrompt } from '../../cases/exercise';
import type { Run } from '../../programs/run';

export interface Facts {
  /** The starting board, then one for each move. */
  readonly boards: string[];
  readonly totals: number[];
  /** The words in which each total was printed. */
  readonly sentences: string[];
  /** The keys that the output echoes, the last one before each total. */
  readonly keys: string[];
  maximum?: number;
}

const ROW = new RegExp(`^[A-Z*]{${SIDE}}$`);
const TOTAL = /(?:score|total points?|points?:)\D{0,12}?(-?\d+)/i;
const MAXIMUM = /(?:max|highest|best).{0,40}(?:score|point)\D{0,40}?(-?\d+)|max\D{0,60}?(-?\d+) point/i;

export function readFacts(text: string): Facts {
  const facts: Facts = { boards: [], totals: [], sentences: [], keys: [] };
  const rows: string[] = [];
  let key = '';
  const endBoards = (): void => {
    // Surplus rows at the start are the echo of the last row that was typed.
    rows.splice(0, rows.length % SIDE);
    while (rows.length > 0) facts.boards.push(rows.splice(0, SIDE).join('\n'));
  };

  for (const line of text.split(LINE_END)) {
    if (line.trim() === '') continue;
    const { prompt, rest } = splitPrompt(line.replace(/^\s*\d:/, ''));
    // A row may have its number beside it.
    const row = rest.replace(/[\s|]/g, '').replace(/^\d([A-Z*]+)\d?$/, '$1');
    if (prompt || !ROW.test(row)) endBoards();
    if (ROW.test(row)) rows.push(row);
    if (row.length === 1) key = row;
    const [, afterWord, maximum = afterWord] = MAXIMUM.exec(line.replace(/\b\d+ moves?/i, '')) ?? [];
    const [, total] = TOTAL.exec(line) ?? [];
    if (maximum) facts.maximum = Number(maximum);
    else if (total) {
      facts.totals.push(Number(total));
      facts.sentences.push(line.trim());
      facts.keys.push(key);
    }
  }
  endBoards();
  return facts;
}

export function compareFacts(
  expectedText: string,
  { stdout }: Run,
  aspects: readonly Aspect[] = ASPECTS,
): Difference | undefined {
  const [expected, came] = [readFacts(expectedText), readFacts(stdout)];
  const [start] = expected.boards;
  // Leaving out the starting board costs only the cases that are about it.
  const startLeftOut = !aspects.includes('start') && came.boards[0] !== start;
  const board = firstMismatch(expected.boards, startLeftOut ? [start, ...came.boards] : came.boards);
  const total = aspects.includes('total') ? firstMismatch(expected.totals, came.totals, 0) : undefined;
  const after = (move: number): string =>
    move > expected.keys.length ? 'after the last move' : `after move ${move} (${expected.keys[move - 1]})`;
  if (board && (!total || board.index <= total.index + 1)) {
    const isSkipped =
      came.boards.length < expected.boards.length && !!board.came && board.came === expected.boards[board.index + 1];
    return {
      sort: board.index === 0 ? 'start' : 'board',
      missing: !board.came,
      where: board.index === 0 ? 'The starting board' : `The board ${after(board.index)}`,
      before: expected.boards[board.index - 1],
      expected: expected.boards[board.index] ?? NOTHING,
      came: isSkipped ? '(no board for this move)' : (board.came ?? NOTHING),
      hint:
        board.came && !isSkipped
          ? undefined
          : 'Print the board at the start and after every move, one row a line, in capitals.',
    };
  }
  if (!total) return undefined;
  return {
    sort: 'total',
    missing: total.came === undefined,
    where: `The total ${after(total.index + 1)}`,
    before: expected.boards[total.index],
    expected: expected.sentences[total.index] ?? NOTHING,
    came: came.sentences.find((_, index) => came.totals[index] === total.came) ?? NOTHING,
    hint: total.came === undefined ? 'After every move, print the word "score" and then the total.' : undefined,
  };
}

export function isFinished(expectedText: string, { stdout }: Run): boolean {
  return readFacts(stdout).boards.length >= readFacts(expectedText).boards.length;
}

export function compareBonus(expectedText: string, { stdout }: Run): Difference | 'right' | 'left out' {
  const { boards, totals, maximum } = readFacts(expectedText);
  const came = readFacts(stdout).maximum;
  if (came === undefined || maximum === undefined) return 'left out';
  if (came === maximum) return 'right';
  const where = `The maximum possible score with a move limit of ${totals.length}`;
  return { sort: 'bonus', where, before: boards[0], expected: String(maximum), came: String(came) };
}
