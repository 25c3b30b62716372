import { type Board, type Cell, symbolAt } from '../../../shared/engine/board';
import { accept, refuse } from '../../../shared/engine/outcome';
import { findStar, OFFSETS, PG_MOVES, type PgMove, PRIZES, pgRules, STAR } from '../../../shared/kinds/pg/rules';
import { t } from '../../language';
import { lazy, lazyValue } from '../lazy';
import { type KindView, sameCell } from '../view';
import { Piece } from './piece';

/** The cell that a move takes the star to. For a move into the edge, that is the star's own cell. */
function cellFor(board: Board, move: PgMove): Cell {
  const star = findStar(board);
  const cell = { row: star.row + OFFSETS[move].row, col: star.col + OFFSETS[move].col };
  return symbolAt(board, cell.row, cell.col) ? cell : star;
}

function letterFor(board: Board, move: PgMove): string {
  const { row, col } = cellFor(board, move);
  return symbolAt(board, row, col) ?? STAR;
}

const DIRECTIONS: Readonly<Record<PgMove, () => string>> = {
  up: () => t('Up'),
  down: () => t('Down'),
  left: () => t('Left'),
  right: () => t('Right'),
};

export const pgView: KindView<PgMove> = {
  rules: pgRules,
  tagline: () => t('Steer the star along the richest route.'),
  prompt: () => t('Tap beside the star, or use the arrow keys.'),
  emblem: ['GPG', 'P*G', 'GGP'],
  Piece,
  Guide: lazy(async () => (await import('./guide')).Guide),
  lessons: lazyValue(async () => (await import('./lessons')).lessons),
  typing: {
    help: () => t('One row a line, with the letters A to Z and one *.'),
    flaw: () => t('The board needs exactly one *.'),
  },
  steering: { cell: findStar, move: (direction) => direction, directionFor: pgRules.parseMove },
  nameOf(symbol) {
    const prize = PRIZES[symbol];
    return symbol === STAR ? t('star') : prize ? t('prize {symbol} {prize}', { symbol, prize }) : symbol;
  },
  aim(board, cell) {
    const move = PG_MOVES.find((way) => letterFor(board, way) !== STAR && sameCell(cell, cellFor(board, way)));
    if (!move) return refuse('no-match', t('Choose a cell next to the star.'));
    return accept({ move, cells: [cell], points: PRIZES[letterFor(board, move)] ?? 0 });
  },
  cellFor,
  describe(board, move) {
    const letter = letterFor(board, move);
    if (letter === STAR) return t('Into the edge');
    return PRIZES[letter]
      ? t('{direction} to {letter}', { direction: DIRECTIONS[move](), letter })
      : DIRECTIONS[move]();
  },
  motion(board, move) {
    const star = findStar(board);
    const target = cellFor(board, move);
    return {
      gone: PRIZES[letterFor(board, move)] ? [target] : [],
      origin: (cell) => (sameCell(cell, target) ? star : sameCell(cell, star) ? target : undefined),
    };
  },
};
