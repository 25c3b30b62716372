import type { Kind } from '../../engine/kind';
import { pgChallenge } from './challenge';
import type { PgMove } from './rules';
import { servedPg } from './served';
import { solvePg } from './solver';

export const pg: Kind<PgMove> = {
  ...servedPg,
  solve: solvePg,
  alwaysProven: true,
  challenge: pgChallenge,
  // The dialogue asks whether to keep the classic board, then for the rows and the move limit.
  commandFile: (board, moves) => ['No', ...board, String(moves.length), ...moves],
};
