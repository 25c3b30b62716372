import type { Cell } from '../../engine/board';
import type { Kind } from '../../engine/kind';
import { jewelsChallenge } from './challenge';
import { JEWELS, type Jewel } from './definitions';
import { jewelsRules } from './rules';
import { serveJewels } from './served';
import { solveJewels } from './solver/solve';

export function jewelsKind(definitions: readonly Jewel[] = JEWELS): Kind<Cell> {
  const rules = jewelsRules(definitions);
  return {
    ...serveJewels(rules),
    solve: (board, _movesLeft, budget) => solveJewels(rules, board, budget),
    challenge: jewelsChallenge(definitions),
    // E ends the game, and the dialogue then asks for a name.
    commandFile: (_board, moves) => [...moves, 'E', 'Solver'],
  };
}

export const jewels: Kind<Cell> = jewelsKind();
