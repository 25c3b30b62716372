import { findKind, type Solution } from '../../shared/engine/kind';
import { KINDS } from '../../shared/kinds/list';
import type { Job } from './solver-threads';

export function solve({ kind, board, movesLeft, budget }: Job): Solution {
  return findKind(KINDS, kind).solve(board, movesLeft, budget);
}
