/** P*G as the API serves it: the rules with a generator. */
import * as v from 'valibot';
import type { Board, Cell, Size } from '../../engine/board';
import type { GeneratorOptions, ServedKind } from '../../engine/kind';
import { accept, type Outcome, refuse } from '../../engine/outcome';
import { deal, pickSymbol, type Random } from '../../engine/random';
import type { PuzzleRefusal } from '../../text/puzzle-spec';
import {
  distance,
  findPrizes,
  findStar,
  LONGEST_SIDE,
  PG_MOVES,
  type PgMove,
  PRIZES,
  pgRules,
  SIDE,
  STAR,
  TAKEN,
} from './rules';

export const servedPg: ServedKind<PgMove> = {
  ...pgRules,
  moveSchema: v.picklist(PG_MOVES),
  facts: { moves: PG_MOVES, star: STAR, points: PRIZES, taken: TAKEN },
  options: ['rows', 'cols'],
  generate: generatePg,
  normalise: (board) => board.map((row) => row.replace(/[A-Z]/g, (letter) => (letter in PRIZES ? letter : TAKEN))),
};

/** The letters that fill a board. I is left out because it marks a taken prize, and C, O and Q because they look like G. */
const PLAIN_LETTERS = 'ABDEFHJKLMNRSTUVWXYZ';

/** A board is drawn again if this many moves can take every prize, because the player should have to leave some. */
const TOO_FEW_MOVES = 12;

function generatePg(random: Random, { rows = SIDE, cols = SIDE }: GeneratorOptions): Outcome<Board, PuzzleRefusal> {
  if (![rows, cols].every((side) => Number.isInteger(side) && side >= SIDE && side <= LONGEST_SIDE)) {
    return refuse('invalid-board', `rows, cols: a side of a P*G board is from ${SIDE} to ${LONGEST_SIDE}`);
  }
  const quarter = Math.floor((rows * cols) / 4);
  for (;;) {
    const prizes = 'G'.repeat(quarter + random(2)) + 'P'.repeat(quarter + random(2));
    const board = scatter(random, { rows, cols }, prizes);
    if (!canTakeAll(findStar(board), findPrizes(board), TOO_FEW_MOVES)) return accept(board);
  }
}

/** Makes a board with the star and these prizes at random cells, and plain letters in the rest. */
export function scatter(random: Random, { rows, cols }: Size, prizes: string): Board {
  const bag = [...STAR, ...prizes];
  while (bag.length < rows * cols) bag.push(pickSymbol(random, PLAIN_LETTERS));
  return deal(random, bag, cols);
}

/** Tries every order of the prizes. That is quick, because each prize needs a move and so most orders fail early. */
function canTakeAll(from: Cell, prizes: readonly Cell[], moves: number): boolean {
  return (
    prizes.length === 0 ||
    prizes.some((to, index) => {
      const left = moves - distance(from, to);
      return left >= prizes.length - 1 && canTakeAll(to, prizes.toSpliced(index, 1), left);
    })
  );
}
