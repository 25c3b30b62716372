import { parentPort } from 'node:worker_threads';
import { findKind } from '../../shared/engine/kind';
import { KINDS } from '../../shared/kinds/list';
import type { Job } from './solver-threads';

parentPort?.on('message', ({ kind, board, movesLeft, budget }: Job) => {
  parentPort?.postMessage(findKind(KINDS, kind).solve(board, movesLeft, budget));
});
