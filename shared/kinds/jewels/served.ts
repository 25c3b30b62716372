/** Jewels as the API serves it: the rules with a generator. */
import * as v from 'valibot';
import { type Board, type Cell, EMPTY, MAX_SIDE } from '../../engine/board';
import type { GeneratorOptions, ServedKind } from '../../engine/kind';
import { accept, type Outcome, refuse } from '../../engine/outcome';
import { pickSymbol, type Random } from '../../engine/random';
import { parseRow } from '../../text/board-text';
import type { PuzzleRefusal } from '../../text/puzzle-spec';
import { GENERATOR_DEFAULTS, type Jewel } from './definitions';
import { type JewelsRules, jewelsRules } from './rules';

const coordinate = v.pipe(v.number(), v.integer());

export function serveJewels(rules: JewelsRules): ServedKind<Cell> {
  return {
    ...rules,
    moveSchema: v.strictObject({ row: coordinate, col: coordinate }),
    refusalCodes: ['no-match', 'empty-cell', 'out-of-bounds'],
    facts: { jewels: rules.jewels.map((jewel) => factsOf(jewel, rules.jewels)), generatorDefaults: GENERATOR_DEFAULTS },
    factSchemas,
    options: ['rows', 'cols', 'jewels'],
    optionSchemas: {
      jewels: v.pipe(v.string(), v.maxLength(100), v.description('With a seed: the symbols to draw from')),
    },
    generate: (random, options) => generateJewels(rules, random, options),
  };
}

export const servedJewels: ServedKind<Cell> = serveJewels(jewelsRules());

function factSchemas(): Record<string, v.GenericSchema> {
  const text = v.string();
  const jewel = v.object({
    symbol: text,
    name: text,
    family: text,
    points: v.number(),
    directions: v.pipe(
      v.array(v.picklist([1, 2, 3, 4, 6, 7, 8, 9])),
      v.description('In the order tried, numbered as on a telephone: 1 is up and left, 2 is up, 9 is down and right'),
    ),
    needs: text,
    accepts: v.pipe(
      v.array(text),
      v.description('Each pair of partners that it takes, as two symbols, the nearer first'),
    ),
  });
  return { jewels: v.array(jewel) };
}

/** `accepts` lists every pair of partners, the nearer one first, so that a bot needs no rule of its own. */
function factsOf(jewel: Jewel, jewels: readonly Jewel[]): Record<string, unknown> {
  const { symbol, name, family, points, directions, needs } = jewel;
  const accepts = jewels.flatMap((near) =>
    jewels.filter((far) => jewel.accepts(near, far)).map((far) => near.symbol + far.symbol),
  );
  return { symbol, name, family, points, directions, needs, accepts };
}

/** Draws boards until a quarter of the cells are legal moves. If none gets there, it returns the one with the most. */
function generateJewels(
  rules: JewelsRules,
  random: Random,
  {
    rows = GENERATOR_DEFAULTS.rows,
    cols = GENERATOR_DEFAULTS.cols,
    jewels = GENERATOR_DEFAULTS.jewels,
  }: GeneratorOptions,
): Outcome<Board, PuzzleRefusal> {
  if (rows > MAX_SIDE || cols > MAX_SIDE) {
    return refuse('invalid-board', `rows, cols: a board is at most ${MAX_SIDE} × ${MAX_SIDE}`);
  }
  const given = parseRow(rules.format, jewels);
  if (!given.ok) return refuse('invalid-request', `jewels: ${given.refusal.cause}`);
  const symbols = [...new Set(given.value.replaceAll(EMPTY, ''))].sort().join('');
  if (symbols === '') return refuse('invalid-request', 'jewels: name at least one jewel');

  const drawRow = (): string => Array.from({ length: cols }, () => pickSymbol(random, symbols)).join('');
  const draws = Math.min(200, Math.ceil(20_000 / (rows * cols)));
  let best: Board = [];
  let maxMoves = -1;
  for (let draw = 0; draw < draws && maxMoves < (rows * cols) / 4; draw++) {
    const board = Array.from({ length: rows }, drawRow);
    const moves = rules.legalMoves(board).length;
    if (moves > maxMoves) [best, maxMoves] = [board, moves];
  }
  return accept(best);
}
