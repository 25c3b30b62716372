/** Reads the grids, points, total and rank from what a Jewels program printed, whatever it printed around them. */
import { type Board, EMPTY } from '../../../../shared/engine/board';
import type { JewelsRules } from '../../../../shared/kinds/jewels/rules';
import { LINE_END } from '../../../../shared/text/text';
import { splitPrompt } from '../../cases/exercise';

export interface Facts {
  /** The starting grid, then one for each triple. */
  readonly grids: ShownGrid[];
  readonly points: Figure[];
  total?: Figure;
  /** The sentence about the rank, and whatever follows it. */
  rank?: string;
  /** The lines between the last grid and the total. */
  readonly ending: string[];
}

/** A number, and the words in which the program printed it. */
export interface Figure {
  readonly value: number;
  readonly text: string;
}

export interface ShownGrid {
  /** Empty rows are left out, because they print as blank lines. */
  readonly rows: Board;
  /** The lines since the previous grid: prompts, echoed moves and refusals. */
  readonly linesBefore: string[];
}

/** Where a row's first cell stands, and how far each cell is from the next. */
interface Spacing {
  readonly indent: number;
  readonly step: number;
}

const TOTAL = /(?:total|final)\D{0,20}?(-?\d+)/i;
const POINTS = /(?<!(?:total|final) )score\D{0,12}?(-?\d+)/i;
const RANK = /rank\D{0,12}?(-?\d+) ?(?:\/|of|out of) ?(\d+)/i;
const CLAUSE = /(-?\d{1,15}) (?:(?:point|pt)\S* )?(higher|lower) than (?=(.{1,100}))/gi;
const MOST_RANK_CHARACTERS = 1000;
/** A bound on a row's length keeps a very long line quick to rule out. */
const WIDEST_CELL = 20;
/** Parts of patterns, for such rows as "[3] S T D", "Row 3: S T D" and "Move: S T D | 3". */
const NUMBER_BEFORE = '\\s*(?:[A-Za-z]{1,5} ?)?\\W?\\d+\\W{0,6}?';
const NUMBER_AFTER = '(?:\\|\\s*)?\\d*';
const PROMPT = '.{0,200}(?:[:?>]|[a-z][.!)\\]]*) ?';

/** `known` holds the expected grids. They show where one grid ends and the next starts when no text lies between. */
export function readFacts(rules: JewelsRules, text: string, known: readonly Board[] = []): Facts {
  const lines = withoutRowNumbers(text.split(LINE_END), known[0] ?? []).filter((line) => line.trim() !== '');
  const facts: Facts = { grids: [], points: [], ending: [] };
  const spacing = spacingOf(lines, known[0]?.at(-1));
  let rows: string[] = [];
  let startsAfterPrompt = false;
  const endGrids = (): void => {
    for (const grid of splitGrids(rows, startsAfterPrompt, known)) {
      // A repeated grid is no new move. It counts as a line of text, since it may be the only answer to a refused one.
      if (keyOf(grid) === keyOf(facts.grids.at(-1)?.rows)) facts.ending.push('the same grid again');
      else facts.grids.push({ rows: grid, linesBefore: facts.ending.splice(0) });
    }
    rows = [];
  };

  for (const [index, line] of lines.entries()) {
    const { prompt, rest } = splitPrompt(line);
    const row = readRow(rules, rest, spacing, prompt !== '');
    if (prompt || row === undefined) {
      endGrids();
      startsAfterPrompt = row !== undefined;
      const [total, points] = [figureIn(TOTAL, line), figureIn(POINTS, line)];
      if (RANK.test(line)) return { ...facts, rank: lines.slice(index).join('\n').slice(0, MOST_RANK_CHARACTERS) };
      if (total) facts.total = total;
      // Some programs answer a refused move with a score of 0, and some explain the scoring before the first grid.
      if (points?.value && facts.grids.length > 0) facts.points.push(points);
      else facts.ending.push(row === undefined ? line : prompt);
    }
    if (row) rows.push(row);
  }
  endGrids();
  return facts;
}

function figureIn(pattern: RegExp, line: string): Figure | undefined {
  const match = pattern.exec(line);
  return match ? { value: Number(match[1]), text: line.slice(match.index) } : undefined;
}

/** What stands before and after each row, such as its number, is learnt from the starting grid, whose rows are full. */
function withoutRowNumbers(lines: readonly string[], start: Board): readonly string[] {
  const literal = (text: string): string => text.replace(/\W/g, '\\$&');
  const patterns: RegExp[] = [];
  let at = -1;
  for (const row of start) {
    const cells = [...row].map(literal).join('\\s*');
    const numbered = new RegExp(`^(?=.*\\d)(${NUMBER_BEFORE}|\\s*)${cells}\\s*(${NUMBER_AFTER})$`);
    at = lines.findIndex((line, index) => index > at && numbered.test(line.trimEnd()));
    const [, before, after = ''] = numbered.exec(lines[at]?.trimEnd() ?? '') ?? [];
    if (before === undefined) return lines;
    // A row without jewels may lack the blanks after its number.
    const margin = `(?:${literal(before)}|${literal(before.trimEnd())}$)`;
    patterns.push(new RegExp(`^(${PROMPT}|)${margin}([^\\da-z]{0,${WIDEST_CELL * row.length}})${literal(after)}$`));
  }
  return lines.flatMap((line) => {
    for (const pattern of patterns) {
      const [, prompt = '', row] = pattern.exec(line.trimEnd()) ?? [];
      // "Total: 0" is no prompt with an empty row 0.
      if (row !== undefined && (row.trim() || !prompt)) return [prompt, row];
    }
    return line;
  });
}

/** Empty cells print as blanks, so a program's spacing is learnt from a full row: the last of the starting grid. */
function spacingOf(lines: readonly string[], fullRow: string | undefined): Spacing {
  const line = lines.find((text) => text.replace(/\s/g, '') === fullRow) ?? '';
  const [indent = 0, second = indent + 2] = [...line.matchAll(/\S/g)].map(({ index }) => index);
  return { indent, step: second - indent };
}

/** A row on a prompt's line is shifted by the blank that ends the prompt. That matters only if the cells have no gaps. */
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

/** Whether a program's sentence gives the expected rank and neighbours, in any order and with any words between. */
export function isSameRank(expected = '', came = ''): boolean {
  const [wanted = [], found = []] = [expected, came].map((text) =>
    [...text.replace(/[^\S\n]+/g, ' ').matchAll(CLAUSE)].map(
      ([, points, side = '', rest]) => `${points} ${side.toLowerCase()} ${rest}`,
    ),
  );
  // The end of a name is known only from the expected sentence.
  const isFound = (clause: string): boolean => {
    const words = clause.replace(/ and \d+ point.*|[.!]? ?$/, '');
    return found.some((text) => text.startsWith(words) && !/^[\p{Ll}\d]/u.test(text.slice(words.length)));
  };
  const placeOf = (text: string): string | undefined => RANK.exec(text)?.slice(1).join();
  return placeOf(expected) === placeOf(came) && wanted.length === found.length && wanted.every(isFound);
}

export function keyOf(grid: Board | undefined): string | undefined {
  return grid?.join('\n');
}
