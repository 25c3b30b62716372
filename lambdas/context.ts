import { randomBytes } from 'node:crypto';
import { Logger } from '@aws-lambda-powertools/logger';
import type { ProblemFacts } from '../shared/api/problems';
import type { Board } from '../shared/engine/board';
import type { Budget, Kind, Solution } from '../shared/engine/kind';
import type { Outcome } from '../shared/engine/outcome';
import { KINDS } from '../shared/kinds/list';
import { requiredVariable } from './environment';
import { Database } from './store/database';
import type { BestLine } from './store/puzzles';
import { openStore, type Store } from './store/store';
import { ENDPOINT_VARIABLE, TABLE_NAME_VARIABLE } from './table';

/** All that the use cases take from the world. */
export interface Context {
  readonly kinds: readonly Kind[];
  readonly store: Store;
  readonly log: Log;
  /** The puzzles that this process is solving, by id. */
  readonly searches: Map<string, Promise<BestLine>>;
  now(): Date;
  randomBytes(count: number): Buffer;
  solve(kind: Kind, board: Board, movesLeft: number | null, budget: Budget): Promise<Solution>;
}

export type Log = Record<'info' | 'warn' | 'error', (message: string, fields: Record<string, unknown>) => void>;

/** What a use case gives: its reply, or the problem to report. */
export type Result<Value> = Outcome<Value, ProblemFacts>;

export function createLog(logLevel: 'INFO' | 'WARN' = 'INFO'): Log {
  return new Logger({ serviceName: 'gridgames', logLevel });
}

export function createContext(database: Database, given: Partial<Context> = {}): Context {
  const kinds = given.kinds ?? KINDS;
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
export function contextFromEnvironment(): Context {
  const tableName = requiredVariable(TABLE_NAME_VARIABLE);
  return createContext(new Database({ tableName, endpoint: process.env[ENDPOINT_VARIABLE] || undefined }));
}
