/** Finds the first thing that a Jewels program got wrong, and the move to blame for it. */
import { type Board, EMPTY } from '../../../../shared/engine/board';
import type { JewelsRules } from '../../../../shared/kinds/jewels/rules';
import { ASPECTS, type Aspect, type Difference, firstMismatch, NOTHING } from '../../cases/exercise';
import type { Run } from '../../programs/run';
import { type Facts, isSameRank, keyOf, readFacts, type ShownGrid } from './facts';

const HINTS = {
  start: 'Print the grid of the file before the first move, one row a line, with nothing else on those lines.',
  score: 'After each triple, print the word "Score" and then what its three jewels are worth together.',
  refused: 'This move takes a triple, and the program seems to have refused it.',
  total: 'After E, print the word "Total" and then the sum of the points of all triples.',
  rank: 'Print 1 + the number of higher scores, out of all entries with this one, and the nearest lower and higher score.',
};
const ECHOED_MOVE = /end the game: (.*\S)/;

interface Move {
  /** From 1. */
  readonly number: number;
  readonly label: string;
  readonly row: number;
  readonly col: number;
}

/**
 * The moves that lead to one grid. The turn after the last grid lists all of its moves as refused, even one that
 * empties the grid, since an empty grid cannot be seen in the output.
 */
interface Turn {
  readonly refused: readonly Move[];
  readonly taken?: Move;
}

export function compareFacts(
  rules: JewelsRules,
  expectedText: string,
  run: Run,
  aspects: readonly Aspect[] = ASPECTS,
): Difference | undefined {
  const judged = (aspect: Aspect): boolean => aspects.includes(aspect);
  const expected = readFacts(rules, expectedText);
  const known = expected.grids.map(({ rows }) => rows);
  const came = readFacts(rules, run.stdout, known);
  const grids = judged('start') ? came.grids : withStart(came.grids, known);
  const turns = turnsOf(expected);
  const stoppedEarly = !gotThrough(turns, came, run);

  const key = judged('falls') ? keyOf : columnsOf;
  const shown = grids.map(({ rows }) => key(rows));
  const wrongGrid = firstMismatch(known.map(key), shown)?.index;
  const judgesGrid = (index: number): boolean => judged('moves') || (index === 0 && judged('start'));
  // A right total shows that the points are right, however the program reports each move.
  const totalIsRight = came.total?.value === expected.total?.value;
  const judgesScores = judged('scores') || (judged('points') && !totalIsRight);
  for (let index = 0; index <= Math.max(expected.points.length, came.points.length, known.length); index++) {
    const turn = turns[index] ?? { refused: [] };
    const grid = grids[index]?.rows;
    if (index === 0 && wrongGrid === 0 && judgesGrid(0)) return describeStart(known, grid);
    if (index > 0 && !grid && stoppedEarly && judged('moves') && (turn.taken || turn.refused.length > 0)) {
      return describeStop(known, index, turn, run.linesRead);
    }
    if (index === wrongGrid && judgesGrid(index)) return describeGrid(rules, known, turns, index, grids);
    if (judgesScores && expected.points[index - 1]?.value !== came.points[index - 1]?.value) {
      return describeScore(expected, came, index, turn);
    }
  }
  if (judged('total') && !totalIsRight) {
    const shown = { expected: expected.total?.text ?? NOTHING, came: came.total?.text ?? NOTHING };
    return { sort: 'total', where: 'The total', ...shown, missing: !came.total, hint: HINTS.total };
  }
  if (judged('rank') && !isSameRank(expected.rank, came.rank)) {
    const shown = { expected: expected.rank ?? NOTHING, came: came.rank ?? NOTHING };
    return { sort: 'rank', where: 'The rank', ...shown, missing: !came.rank, hint: HINTS.rank };
  }
  return judged('refusals') && run.stderr.trim() === '' ? findSilentRefusal(turns, grids) : undefined;
}

/** Supplies the starting grid for a program that prints a grid only after a move. */
function withStart(grids: readonly ShownGrid[], [start = [], next]: readonly Board[]): readonly ShownGrid[] {
  return keyOf(grids[0]?.rows) === keyOf(next) ? [{ rows: start, linesBefore: [] }, ...grids] : grids;
}

/** The jewels of each column, whatever their height, so that a wrong fall does not hide which jewels were taken. */
function columnsOf(grid: Board): string {
  const width = grid.reduce((most, row) => Math.max(most, row.length), 0);
  return Array.from({ length: width }, (_, col) => grid.map((row) => row[col] ?? EMPTY).join(''))
    .join('\n')
    .replaceAll(EMPTY, '');
}

/** Reads the moves from their echo in the expected output. */
function turnsOf({ grids, ending }: Facts): Turn[] {
  let number = 0;
  return [...grids.map(({ linesBefore }) => linesBefore), ending].map((lines, index) => {
    const typed = lines.flatMap((line) => ECHOED_MOVE.exec(line)?.[1] ?? []).filter((move) => !/^e$/i.test(move));
    const moves = typed.map((move) => {
      const [row = Number.NaN, col = Number.NaN] = move.split(/\s+/).map(Number);
      return { number: ++number, label: `move ${number} (${move})`, row, col };
    });
    return index < grids.length ? { refused: moves.slice(0, -1), taken: moves.at(-1) } : { refused: moves };
  });
}

/** Whether the program answered every move. A refusal prints no grid, so the grids alone cannot tell it from a crash. */
function gotThrough(turns: readonly Turn[], came: Facts, { fault, stderr, linesRead = Infinity }: Run): boolean {
  if (came.total !== undefined || came.rank) return true;
  return !fault && stderr === '' && came.grids.length > 0 && linesRead > turns.flatMap(movesOf).length;
}

function movesOf({ refused, taken }: Turn): readonly Move[] {
  return taken ? [...refused, taken] : refused;
}

function describeStart(known: readonly Board[], grid?: Board): Difference {
  const shown = { expected: draw(known[0], known), came: draw(grid, known) };
  return { sort: 'start', where: 'The starting grid', ...shown, missing: !grid, hint: HINTS.start };
}

/** The move to blame is the last one that the program read, unless it read ahead. */
function describeStop(known: readonly Board[], index: number, turn: Turn, linesRead?: number): Difference {
  const [moves, taken] = [movesOf(turn), turn.taken];
  const last = moves.find(({ number }) => number === linesRead);
  return {
    sort: 'stop',
    where: `The answer to ${nameMoves(last ? [last] : moves)}`,
    before: draw(known[index - 1], known),
    expected: taken && (last ?? taken) === taken ? draw(known[index], known) : '(a refusal, and the game goes on)',
    came: '(the output stops)',
    missing: true,
  };
}

function describeGrid(
  rules: JewelsRules,
  known: readonly Board[],
  turns: readonly Turn[],
  index: number,
  grids: readonly ShownGrid[],
): Difference {
  const [{ refused, taken } = { refused: [] }, ...later] = turns.slice(index);
  const [before = [], expected, grid] = [known[index - 1], known[index], grids[index]?.rows];
  const shown = { before: draw(before, known), came: grid ? draw(grid, known) : '(no new grid)' };
  const wasTaken = (move: Move): boolean => !!grid && lostCell(before, grid, move, known[0]?.length ?? 0);
  const suspects = refused.filter(wasTaken);
  if (!expected || suspects.length > 0) {
    const where = `The answer to ${nameMoves(suspects.length > 0 ? suspects : refused)}`;
    return { ...shown, sort: 'move/not refused', where, expected: '(a refusal)' };
  }
  const after = { ...shown, where: `The grid after ${taken?.label ?? 'a move'}`, expected: draw(expected, known) };
  if (grid && columnsOf(grid) === columnsOf(expected)) return { ...after, sort: 'move/fall' };
  // A program that refuses a move prints no grid for it, so its next grid answers a later move.
  const answers = (move: Move): boolean => {
    const step = rules.apply(atFullSize(before, known), move);
    return step.ok && !!grid && columnsOf(step.value.board) === columnsOf(grid);
  };
  const isShort = grids.length < known.length && !!taken && !wasTaken(taken);
  if (grid && !isShort && !later.flatMap(movesOf).some(answers)) return { ...after, sort: 'move/grid' };
  return { ...after, came: '(no grid for this move)', sort: 'move/refused', hint: HINTS.refused };
}

function describeScore(expected: Facts, came: Facts, index: number, { taken }: Turn): Difference {
  const known = expected.grids.map(({ rows }) => rows);
  const points = came.points[index - 1];
  const seemsRefused = points === undefined && came.points.length > 0;
  return {
    sort: seemsRefused ? 'move/refused' : 'score',
    where: `The score for ${taken?.label ?? 'the last move'}`,
    before: draw(known[index - 1], known),
    expected: expected.points[index - 1]?.text ?? NOTHING,
    came: points?.text ?? NOTHING,
    missing: points === undefined && came.total === undefined,
    hint: seemsRefused ? HINTS.refused : points === undefined ? HINTS.score : undefined,
  };
}

function nameMoves(moves: readonly Move[]): string {
  const labels = moves.map(({ label }) => label);
  return labels.length > 2 ? `one of ${labels[0]} to ${labels.at(-1)}` : labels.join(' or ') || 'the last move';
}

/**
 * Whether the move's column looks as if its cell had been taken, alone or with two more, even round the edge. For a
 * program that does not echo its input, that is the only way to tell which move a grid answers.
 */
function lostCell(before: Board, after: Board, { row, col }: Move, height: number): boolean {
  const columnOf = (grid: Board): string => grid.map((cells) => cells[col] ?? EMPTY).join('');
  const old = [...columnOf(before).padStart(height, EMPTY)];
  const jewels = columnOf(after).replaceAll(EMPTY, '');
  const leaves = (steps: number[]): boolean => {
    const gone = steps.map((step) => (row + step + height) % height);
    return old.filter((symbol, index) => symbol !== EMPTY && !gone.includes(index)).join('') === jewels;
  };
  return (old[row] ?? EMPTY) !== EMPTY && (leaves([0]) || [-2, -1, 0].some((top) => leaves([top, top + 1, top + 2])));
}

/** Any wording will do, so a refusal is missing only where the program printed its usual prompt and nothing else. */
function findSilentRefusal(turns: readonly Turn[], grids: readonly ShownGrid[]): Difference | undefined {
  const wordsBefore = (index: number): string | undefined => grids[index]?.linesBefore.join('').replace(/\P{L}/gu, '');
  const prompt = wordsBefore(turns.findIndex(({ refused, taken }) => taken && refused.length === 0));
  if (prompt === undefined) return undefined;
  const isSilent = ({ refused }: Turn, index: number): boolean =>
    refused.length > 0 && wordsBefore(index) === prompt.repeat(refused.length + 1);
  const move = turns.find(isSilent)?.refused[0];
  return (
    move && {
      sort: 'silent refusal',
      where: `The answer to ${move.label}`,
      expected: '(a message that refuses it)',
      came: NOTHING,
    }
  );
}

/** Gives a grid back the empty rows and cells that its output leaves out. */
function atFullSize(grid: Board, [start = []]: readonly Board[]): Board {
  const width = Math.max(0, ...start.map((row) => row.length));
  return [...start.slice(grid.length).map(() => ''), ...grid].map((row) => row.padEnd(width, EMPTY));
}

/** Draws a grid at the size of the starting one, with dots for empty cells and with the rows and columns numbered. */
function draw(grid: Board | undefined, known: readonly Board[]): string {
  if (!grid) return NOTHING;
  const rows = atFullSize(grid, known).map((row) => [...row]);
  const heading = `   ${rows
    .at(-1)
    ?.map((_, col) => col % 10)
    .join(' ')}`;
  return [heading, ...rows.map((row, index) => `${String(index).padStart(2)} ${row.join(' ')}`)].join('\n');
}
