import { randomBytes } from 'node:crypto';
import { Logger } from '@aws-lambda-powertools/logger';
import type { ProblemFacts } from '../shared/api/problems';
import type { Call, Replies, RouteName } from '../shared/api/routes';
import type { Board } from '../shared/engine/board';
import type { Budget, Kind, ServedKind, Solution } from '../shared/engine/kind';
import type { Outcome } from '../shared/engine/outcome';
import { requiredVariable } from './aws';
import { Games } from './games/items';
import { Entries } from './leaderboards/entries';
import { Tally } from './leaderboards/tally';
import { type BestLine, Puzzles } from './puzzles/items';
import { Database } from './table/database';
import { ENDPOINT_VARIABLE, TABLE_NAME_VARIABLE } from './table/keys';

/** All that an operation takes from the world. Only an operation that searches needs whole kinds. */
export interface Context<K extends ServedKind = ServedKind> {
  readonly kinds: readonly K[];
  readonly store: Store;
  readonly log: Log;
  /** The puzzles that this process is solving, by id. */
  readonly searches: Map<string, Promise<BestLine>>;
  now(): Date;
  randomBytes(count: number): Buffer;
  solve(kind: Kind, board: Board, movesLeft: number | null, budget: Budget): Promise<Solution>;
}

export interface Store {
  readonly puzzles: Puzzles;
  readonly games: Games;
  readonly entries: Entries;
  readonly tally: Tally;
}

export type Log = Record<'info' | 'warn' | 'error', (message: string, fields: Record<string, unknown>) => void>;

/** A value, or the problem to report. */
export type Result<Value> = Outcome<Value, ProblemFacts>;

/** What a route does. */
export type Operation<Name extends RouteName, K extends ServedKind = ServedKind> = (
  context: Context<K>,
  call: Call<Name>,
) => Promise<Result<Replies[Name]>>;

export function createLog(logLevel: 'INFO' | 'WARN' = 'INFO'): Log {
  return new Logger({ serviceName: 'gridgames', logLevel });
}

export function openStore(database: Database, kinds: readonly ServedKind[]): Store {
  return {
    puzzles: new Puzzles(database),
    games: new Games(database, kinds),
    entries: new Entries(database),
    tally: new Tally(database),
  };
}

export function createContext<K extends ServedKind>(
  database: Database,
  kinds: readonly K[],
  given: Partial<Context<K>> = {},
): Context<K> {
  return {
    kinds,
    store: openStore(database, kinds),
    log: given.log ?? createLog(),
    searches: new Map(),
    now: () => new Date(),
    randomBytes,
    solve: async (kind, board, movesLeft, budget) => kind.solve(board, movesLeft, budget),
    ...given,
  };
}

/** For a deployed function. */
export function contextFromEnvironment<K extends ServedKind>(kinds: readonly K[]): Context<K> {
  const tableName = requiredVariable(TABLE_NAME_VARIABLE);
  return createContext(new Database({ tableName, endpoint: process.env[ENDPOINT_VARIABLE] || undefined }), kinds);
}
