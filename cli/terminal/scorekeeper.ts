import type { Move } from '../../shared/engine/kind';
import type { NamedScore } from '../../shared/engine/ranking';
import { counted, printable } from '../../shared/text/text';

/** Where one game is recorded and ranked: in leaderboard.txt or on a server. */
export interface Scorekeeper {
  /** Told of each move that the rules allowed. */
  recordMove?(move: Move): void;
  /** Saves the entry and gives the rank sentence, safe to print. */
  finish(entry: NamedScore): Promise<string>;
}

/** For an error to repeat, so that a result which could not be saved is still on the screen. */
export function describeEntry({ name, score }: NamedScore): string {
  return `${printable(name, name.length)} with ${counted(score, 'point')}`;
}
