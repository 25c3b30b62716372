import type { Kind } from '../../shared/engine/kind';
import type { Database } from './database';
import { Entries } from './entries';
import { Games } from './games';
import { Puzzles } from './puzzles';
import { Tally } from './tally';

export interface Store {
  readonly puzzles: Puzzles;
  readonly games: Games;
  readonly entries: Entries;
  readonly tally: Tally;
}

export function openStore(database: Database, kinds: readonly Kind[]): Store {
  return {
    puzzles: new Puzzles(database),
    games: new Games(database, kinds),
    entries: new Entries(database),
    tally: new Tally(database),
  };
}
