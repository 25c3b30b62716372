/** Reads the grids, points, total and rank from what a Jewels program printed, whatever it printed around them. */
import { type Board, EMPTY } from '../../../shared/engine/board';
import type { JewelsRules } from '../../../shared/kinds/jewels/rules';
import { counted, LINE_END } from '../../../shared/text/text';
import { type Difference, firstMismatch, NOTHING, type Output, splitPrompt } from '../../teaching/exercise';

export interface Facts {
  /** The starting grid, then one for each triple. */
  readonly grids: ShownGrid[];
  readonly points: number[];
  total?: number;
  /** "2/3", then the clauses about the neighbours in one fixed order. */
  rank?: string;
  /** The lines between the last grid and the total. */
  readonly ending: string[];
}

interface ShownGrid {
  /** Without the empty rows at the top, which print as blank lines. */
  readonly rows: Board;
  /** The lines since the grid before it: prompts, echoed moves and refusals. */
  readonly talk: string[];
}

/** Where a row's first cell stands, and how far each cell is from the next. */
interface Spacing {
  readonly indent: number;
  readonly step: number;
}

const HINTS = {
  start: 'Print the grid of the file before the first move, one row a line, with nothing else on those lines.',
  points: 'After each triple, print the word "Score" and then what its three jewels are worth together.',
  total: 'After E, print the word "Total" and then the sum of the points of all triples.',
  rank: 'Print 1 + the number of higher scores, out of all entries with this one, and the nearest lower and higher score.',
};

const TOTAL = /(?:total|final)\D{0,20}?(-?\d+)/i;
const POINTS = /(?<!(?:total|final) )score\D{0,12}?(-?\d+)/i;
const RANK = /rank\D{0,12}?(-?\d+) ?(?:\/|of|out of) ?(\d+)/i;
const CLAUSE =
  /(-?\d{1,15}) points? (higher|lower) than +(.{1,100}?)(?=[.,;!]?(?: and | but | -?\d+ point|\s*good ?bye|\s{0,80}$)|[.,;!] )/gim;
const ECHOED_MOVE = /end the game: (.*\S)/;

/** `known` holds the grids that are expected. It settles where a grid starts and ends when no text does. */
export function readFacts(rules: JewelsRules, text: string, known: readonly Board[] = []): Facts {
  const lines = text.split(LINE_END).filter((line) => line.trim() !== '');
  const facts: Facts = { grids: [], points: [], ending: [] };
  const spacing = spacingOf(lines, known[0]?.at(-1));
  let rows: string[] = [];
  let startsAfterPrompt = false;
  const endGrids = (): void => {
    for (const grid of splitGrids(rows, startsAfterPrompt, known)) {
      if (keyOf(grid) === keyOf(facts.grids.at(-1)?.rows)) facts.ending.push('the same grid again');
      else facts.grids.push({ rows: grid, talk: facts.ending.splice(0) });
    }
    rows = [];
  };

  for (const [index, line] of lines.entries()) {
    const { prompt, rest } = splitPrompt(line);
    const row = readRow(rules, rest, spacing, prompt !== '');
    if (prompt || row === undefined) {
      endGrids();
      startsAfterPrompt = row !== undefined;
      const [, total] = TOTAL.exec(line) ?? [];
      const [, points] = POINTS.exec(line) ?? [];
      const [, rank, entries] = RANK.exec(line) ?? [];
      if (rank) return { ...facts, rank: [`${rank}/${entries}`, ...readClauses(lines.slice(index))].join(', ') };
      if (total) facts.total = Number(total);
      // Some programs answer a refused move with a score of 0, and some explain the scoring before the first grid.
      if (Number(points) && facts.grids.length > 0) facts.points.push(Number(points));
      else facts.ending.push(row === undefined ? line : prompt);
    }
    if (row) rows.push(row);
  }
  endGrids();
  return facts;
}

/** Empty cells print as blanks, so a program's spacing is learnt from a full row: the last of the starting grid. */
function spacingOf(lines: readonly string[], fullRow: string | undefined): Spacing {
  const line = lines.find((text) => text.replace(/\s/g, '') === fullRow) ?? '';
  const [indent = 0, second = indent + 2] = [...line.matchAll(/\S/g)].map(({ index }) => index);
  return { indent, step: second - indent };
}

/** A prompt usually ends in a blank. That moves no cell into the next column, unless the cells touch. */
function readRow({ format }: JewelsRules, text: string, spacing: Spacing, afterPrompt: boolean): string | undefined {
  const { indent, step } = spacing;
  if (text.trim() === '' || (step > 1 && /\S\S/.test(text))) return undefined;
  const start = indent + Number(afterPrompt && step === 1);
  let row = '';
  for (const { 0: symbol, index } of text.matchAll(/\S/g)) {
    if (!format.symbols.includes(symbol)) return undefined;
    if (symbol !== EMPTY) row = row.padEnd(Math.floor((index - start) / step), EMPTY) + symbol;
  }
  return row;
}

/** What follows a prompt may be a grid's first row, or only a jewel that a message names. */
function splitGrids(rows: Board, startsAfterPrompt: boolean, known: readonly Board[]): Board[] {
  const knownAt = (start: number): Board | undefined =>
    known.find((grid) => grid.every((row, index) => row === rows[start + index]));
  const grids: Board[] = [];
  let start = startsAfterPrompt && !knownAt(0) && (rows.length === 1 || knownAt(1)) ? 1 : 0;
  while (start < rows.length) {
    const grid = knownAt(start) ?? rows.slice(start);
    grids.push(grid);
    start += grid.length;
  }
  return grids;
}

function readClauses(lines: readonly string[]): string[] {
  return [...lines.join('\n').matchAll(CLAUSE)]
    .map(([, points, side = '', name]) => ({ side: side.toLowerCase(), points: Number(points), name }))
    .sort((a, b) => a.side.localeCompare(b.side))
    .map(({ side, points, name }) => `${counted(points, 'point')} ${side} than ${name}`);
}

function keyOf(grid: Board | undefined): string | undefined {
  return grid?.join('\n');
}

export function compareFacts(rules: JewelsRules, expectedText: string, output: Output): Difference | undefined {
  const expected = readFacts(rules, expectedText);
  const known = expected.grids.map(({ rows }) => rows);
  const came = readFacts(rules, output.stdout, known);
  const turns = turnsOf(expected);
  const wrongGrid = firstMismatch(
    known.map(keyOf),
    came.grids.map(({ rows }) => keyOf(rows)),
  );
  const triples = Math.max(expected.points.length, came.points.length);
  for (let index = 0; index <= Math.max(triples, known.length); index++) {
    const turn = turns[index];
    if (index === wrongGrid?.index) return describeGrid(known, index, turn, came.grids[index]?.rows);
    const [points, camePoints] = [expected.points[index - 1], came.points[index - 1]];
    if (points === camePoints) continue;
    const where = `The score for ${turn?.taken?.label ?? 'the last move'}`;
    const before = draw(known[index - 1], known);
    return {
      where,
      before,
      expected: scoreLine('Score', points),
      came: scoreLine('Score', camePoints),
      hint: HINTS.points,
    };
  }
  if (came.total !== expected.total) {
    const [total = '', cameTotal = ''] = [expected, came].map((facts) => scoreLine('Total score', facts.total));
    return { where: 'The total', expected: total, came: cameTotal, hint: HINTS.total };
  }
  if (came.rank !== expected.rank) {
    const [rank = '', cameRank = ''] = [expected, came].map((facts) =>
      facts.rank ? `Your rank is ${facts.rank}` : NOTHING,
    );
    return { where: 'The rank', expected: rank, came: cameRank, hint: HINTS.rank };
  }
  return output.stderr.trim() === '' ? findSilentRefusal(turns, came) : undefined;
}

interface Move {
  readonly label: string;
  readonly row: number;
  readonly col: number;
}

/** The moves that lead to a grid. The turn after the last grid takes no triple, or the one that empties the grid. */
interface Turn {
  readonly refused: readonly Move[];
  readonly taken?: Move;
}

/** From the echo in the expected output. */
function turnsOf({ grids, ending }: Facts): Turn[] {
  let count = 0;
  return [...grids.map(({ talk }) => talk), ending].map((talk, index) => {
    const typed = talk.flatMap((line) => ECHOED_MOVE.exec(line)?.[1] ?? []).filter((move) => !/^e$/i.test(move));
    const moves = typed.map((move) => {
      const [row = Number.NaN, col = Number.NaN] = move.split(/\s+/).map(Number);
      return { label: `move ${++count} (${move})`, row, col };
    });
    return index < grids.length ? { refused: moves.slice(0, -1), taken: moves.at(-1) } : { refused: moves };
  });
}

function describeGrid(known: readonly Board[], index: number, turn: Turn | undefined, grid?: Board): Difference {
  const [before, expected] = [known[index - 1], known[index]];
  if (!before) {
    return { where: 'The starting grid', expected: draw(expected, known), came: draw(grid, known), hint: HINTS.start };
  }
  const shown = { before: draw(before, known), came: grid ? draw(grid, known) : '(no new grid)' };
  const refused = turn?.refused ?? [];
  const suspects = refused.filter((move) => grid && lostCell(before, grid, move, known[0]?.length ?? 0));
  if (expected && suspects.length === 0) {
    return { ...shown, where: `The grid after ${turn?.taken?.label ?? 'a move'}`, expected: draw(expected, known) };
  }
  const labels = (suspects.length > 0 ? suspects : refused).map(({ label }) => label);
  const moves = labels.length > 2 ? `one of ${labels[0]} to ${labels.at(-1)}` : labels.join(' or ');
  return { ...shown, where: `The answer to ${moves || 'the last move'}`, expected: '(a refusal)' };
}

/**
 * Whether the move's column looks as if its cell had been taken, alone or with two more, even round the edge. That tells
 * which move a grid answers where nothing is echoed.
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
function findSilentRefusal(turns: readonly Turn[], came: Facts): Difference | undefined {
  const wordsBefore = (index: number): string | undefined => came.grids[index]?.talk.join('').replace(/\P{L}/gu, '');
  const prompt = wordsBefore(turns.findIndex(({ refused, taken }) => taken && refused.length === 0));
  if (prompt === undefined) return undefined;
  const isSilent = ({ refused }: Turn, index: number): boolean =>
    refused.length > 0 && wordsBefore(index) === prompt.repeat(refused.length + 1);
  const move = turns.find(isSilent)?.refused[0];
  return move && { where: `The answer to ${move.label}`, expected: '(a message that refuses it)', came: NOTHING };
}

function scoreLine(label: string, points: number | undefined): string {
  return points === undefined ? NOTHING : `${label}: ${counted(points, 'point')}`;
}

/** At the size of the starting grid, with dots for empty cells and with the rows and columns numbered. */
function draw(grid: Board | undefined, [start = []]: readonly Board[]): string {
  if (!grid) return NOTHING;
  const width = Math.max(0, ...start.map((row) => row.length));
  const rows = [...start.slice(grid.length).map(() => ''), ...grid].map((row) => [...row.padEnd(width, EMPTY)]);
  const heading = `   ${Array.from({ length: width }, (_, col) => col % 10).join(' ')}`;
  return [heading, ...rows.map((row, index) => `${String(index).padStart(2)} ${row.join(' ')}`)].join('\n');
}
