/** P*G as the API serves it: the rules with a generator. */
import * as v from 'valibot';
import type { Board, Cell } from '../../engine/board';
import type { ServedKind } from '../../engine/kind';
import { accept } from '../../engine/outcome';
import { pickSymbol, type Random } from '../../engine/random';
import { findStar, PG_MOVES, type PgMove, PRIZES, pgRules, SIDE, STAR, TAKEN } from './rules';

export const servedPg: ServedKind<PgMove> = {
  ...pgRules,
  moveSchema: v.picklist(PG_MOVES),
  facts: { moves: PG_MOVES, star: STAR, points: PRIZES, taken: TAKEN },
  options: [],
  generate: (random) => accept(generatePg(random)),
};

/** Without I, which marks a taken prize, and without C, O and Q, which pass for G at a glance. */
const PLAIN_LETTERS = 'ABDEFHJKLMNRSTUVWXYZ';

/** Well over the default limit of 8, so that the player has to choose which prizes to leave. */
const FEWEST_MOVES_FOR_EVERYTHING = 13;

function generatePg(random: Random): Board {
  for (;;) {
    const board = drawBoard(random);
    if (movesForEverything(board) >= FEWEST_MOVES_FOR_EVERYTHING) return board;
  }
}

function drawBoard(random: Random): Board {
  const bag = [...STAR, ...'G'.repeat(4 + random(2)), ...'P'.repeat(4 + random(2))];
  while (bag.length < SIDE * SIDE) bag.push(pickSymbol(random, PLAIN_LETTERS));
  const drawRow = (): string => Array.from({ length: SIDE }, () => bag.splice(random(bag.length), 1)).join('');
  return Array.from({ length: SIDE }, drawRow);
}

/** A prize stays put until it is taken, so this is the shortest walk through them all (Held-Karp). */
function movesForEverything(board: Board): number {
  const prizes = board.flatMap((cells, row) =>
    [...cells].flatMap((letter, col) => (PRIZES[letter] ? { row, col } : [])),
  );
  const known = new Map<number, number>();
  function walk(from: Cell, left: number): number {
    const key = (left * SIDE + from.row) * SIDE + from.col;
    let least = known.get(key) ?? (left === 0 ? 0 : undefined);
    if (least !== undefined) return least;
    least = Number.POSITIVE_INFINITY;
    for (const [index, to] of prizes.entries()) {
      const distance = Math.abs(to.row - from.row) + Math.abs(to.col - from.col);
      if (left & (1 << index)) least = Math.min(least, distance + walk(to, left ^ (1 << index)));
    }
    known.set(key, least);
    return least;
  }
  return walk(findStar(board), 2 ** prizes.length - 1);
}
