/** Reads the grids, points, total and rank from what a Jewels program printed, whatever it printed around them. */
import { type Board, EMPTY } from '../../../../shared/engine/board';
import type { JewelsRules } from '../../../../shared/kinds/jewels/rules';
import { counted, LINE_END } from '../../../../shared/text/text';
import { splitPrompt } from '../../cases/exercise';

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
const CLAUSE =
  /(-?\d{1,15}) points? (higher|lower) than +(.{1,100}?)(?=[.,;!]?(?: and | but | -?\d+ point|\s*good ?bye|\s{0,80}$)|[.,;!] )/gim;

/** `known` holds the expected grids. They show where one grid ends and the next starts when no text lies between. */
export function readFacts(rules: JewelsRules, text: string, known: readonly Board[] = []): Facts {
  const lines = text.split(LINE_END).filter((line) => line.trim() !== '');
  const facts: Facts = { grids: [], points: [], ending: [] };
  const spacing = spacingOf(lines, known[0]?.at(-1));
  let rows: string[] = [];
  let startsAfterPrompt = false;
  const endGrids = (): void => {
    for (const grid of splitGrids(rows, startsAfterPrompt, known)) {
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

function readClauses(lines: readonly string[]): string[] {
  return [
    ...lines
      .join('\n')
      .replace(/[^\S\n]+/g, ' ')
      .matchAll(CLAUSE),
  ]
    .map(([, points, side = '', name = '']) => ({ side: side.toLowerCase(), points: Number(points), name }))
    .sort((a, b) => a.side.localeCompare(b.side))
    .map(({ side, points, name }) => `${counted(points, 'point')} ${side} than ${name.trim()}`);
}

export function keyOf(grid: Board | undefined): string | undefined {
  return grid?.join('\n');
}
