import { randomBytes } from 'node:crypto';
import type { ProblemFacts } from '../../shared/api/problems';
import type { Call, Replies, ROUTES, RouteName } from '../../shared/api/routes';
import type { Board } from '../../shared/engine/board';
import type { DrawnChallenge } from '../../shared/engine/grading';
import type { Budget, Kind, Move, ServedKind, Setup, Solution } from '../../shared/engine/kind';
import type { Outcome } from '../../shared/engine/outcome';
import type { Analysis } from '../../shared/engine/review';
import { createLog, type Log } from '../log';
import { DEFAULT_SETTINGS, type Limits, type SiteSettings } from '../settings';
import type { StoredClub } from '../store/clubs';
import type { Database } from '../store/database';
import type { FreeGame, StoredGame, Try } from '../store/games';
import type { StoredPlayer } from '../store/players';
import { openStore, type Store } from '../store/store';

/** All that an operation takes from the world. */
export interface Context extends SiteSettings {
  readonly kinds: readonly ServedKind[];
  readonly database: Database;
  readonly store: Store;
  readonly log: Log;
  /** The address that players use, for links and passkeys. It may have a path, and has no slash at its end. */
  readonly publicUrl?: string;
  /** Without limits, no caller is held to an allowance. */
  readonly limits?: Limits;
  /** The work that this process is doing, by id. See shareWork. */
  readonly underWay: Map<string, Promise<unknown>>;
  /** Tells this process's claims in the table from those of other processes. */
  readonly processId: string;
  /** Reads the stored settings, in a process that can outlive a change of them. They then overrule this context's. */
  currentSettings?(): Promise<SiteSettings | undefined>;
  now(): Date;
  randomBytes(count: number): Buffer;
  /** Only chat posts use this. */
  fetch(url: URL, request: RequestInit): Promise<Response>;
  /** Runs work that takes solver time, within the limits on that. */
  asSearch<Found>(work: () => Promise<Found>): Promise<Found>;
}

/** The work that takes long. `serve` does it in other threads. */
export interface Solver {
  solve(kind: Kind, board: Board, movesLeft: number | null, budget: Budget): Promise<Solution>;
  draw(kind: Kind, date: string, seed: string): Promise<DrawnChallenge>;
  review(kind: Kind, setup: Setup, moves: readonly Move[], budget: Budget, known?: Solution): Promise<Analysis>;
}

/** Only the solver function has this context, so the other functions' bundles carry no solver. */
export interface SolverContext extends Context, Solver {
  readonly kinds: readonly Kind[];
}

/** A value, or the problem to report. */
export type Result<Value> = Outcome<Value, ProblemFacts>;

/**
 * An operation returns this when its conditional write fails because the game, player or club that it was given has changed.
 * The handler then checks access again, which reads the current item, and runs the operation again.
 */
export const LOST_RACE: Result<never> = {
  ok: false,
  refusal: {
    code: 'unavailable',
    detail: 'Other requests kept changing the same thing. Send the same request again',
    retryAfter: 1,
  },
};

/** What the access check has loaded for each audience. The operation receives it with the request. */
export interface Granted {
  readonly anyone: object;
  readonly newcomer: { readonly club?: StoredClub };
  readonly visitor: object;
  readonly 'game-viewer': { readonly game: StoredGame };
  readonly 'game-holder':
    | { readonly game: FreeGame; readonly player?: undefined }
    | { readonly game: Try; readonly player: StoredPlayer };
  readonly player: { readonly player: StoredPlayer };
  readonly 'player-even-if-deleted': { readonly player: StoredPlayer };
  readonly 'site-owner': { readonly player: StoredPlayer };
  readonly 'club-member': { readonly player: StoredPlayer; readonly club: StoredClub };
  readonly 'club-owner': { readonly player: StoredPlayer; readonly club: StoredClub };
}

/** What a route does, once its request has been validated and its caller let in. */
export type Operation<Name extends RouteName, C extends Context = Context> = (
  context: C,
  call: Call<Name> & Granted[(typeof ROUTES)[Name]['audience']],
) => Promise<Result<Replies[Name]>>;

export function createContext(database: Database, kinds: readonly ServedKind[], given: Partial<Context> = {}): Context {
  return {
    kinds,
    database,
    store: openStore(database, kinds),
    log: given.log ?? createLog(),
    ...DEFAULT_SETTINGS,
    underWay: new Map(),
    processId: randomBytes(8).toString('hex'),
    now: () => new Date(),
    randomBytes,
    fetch,
    asSearch: (work) => work(),
    ...given,
  };
}

/** Requests that reach this process while the work with this id is under way wait for its result, and do not repeat it. */
export function shareWork<Value>({ underWay }: Context, id: string, work: () => Promise<Value>): Promise<Value> {
  // An id always names work of one type.
  const shared = (underWay.get(id) as Promise<Value> | undefined) ?? work().finally(() => underWay.delete(id));
  underWay.set(id, shared);
  return shared;
}
