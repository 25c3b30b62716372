/** A game as the browser keeps it: what the player sees, and how much of that the server has. */
import type { GameAccess } from '../../shared/api/client';
import type { Puzzle } from '../../shared/engine/puzzle';
import { isFlag, isNumber, isText, listOf, orNull, shape } from './checks';

/** Moves in their kind's notation. */
export type Line = readonly string[];

export interface ServerCopy extends GameAccess {
  readonly version: number;
  readonly moves: Line;
  /** What `moves` becomes by the request that is under way. Until that is answered, no other is made. */
  readonly sent: Line | null;
}

export interface Ranking {
  readonly rank: number;
  readonly total: number;
  readonly message: string;
}

export interface SavedGame {
  readonly puzzle: Puzzle;
  readonly moves: Line;
  /** Null until there is something to send, so that looking at a puzzle makes no game. */
  readonly server: ServerCopy | null;
  readonly assisted: boolean;
  /** Set once the player has asked to finish. */
  readonly name: string | null;
  /** The server has acknowledged the finish. */
  readonly finished: boolean;
  readonly ranking: Ranking | null;
  /** The server no longer has its copy. */
  readonly expired: boolean;
  /** The tab that the player last used. It alone talks to the server, so two tabs never write over each other. */
  readonly tab: string;
  /** When the player last changed it, in milliseconds. */
  readonly changedAt: number;
}

const isLine = listOf(isText);

export const isSavedGame = shape<SavedGame>({
  puzzle: shape<Puzzle>({ id: isText, kind: isText, board: isLine, moveLimit: orNull(isNumber) }),
  moves: isLine,
  server: orNull(
    shape<ServerCopy>({ id: isText, token: isText, version: isNumber, moves: isLine, sent: orNull(isLine) }),
  ),
  assisted: isFlag,
  name: orNull(isText),
  finished: isFlag,
  ranking: orNull(shape<Ranking>({ rank: isNumber, total: isNumber, message: isText })),
  expired: isFlag,
  tab: isText,
  changedAt: isNumber,
});

export function newGame(puzzle: Puzzle): SavedGame {
  return {
    puzzle,
    moves: [],
    server: null,
    assisted: false,
    name: null,
    finished: false,
    ranking: null,
    expired: false,
    tab: '',
    changedAt: 0,
  };
}

/** How many moves two lines share from their start. */
export function sharedLength(a: Line, b: Line): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

export function sameLine(a: Line, b: Line): boolean {
  return a.length === b.length && sharedLength(a, b) === a.length;
}

/** Whether the server has yet to hear of something. */
export function isPending({ moves, server, name, finished, expired }: SavedGame): boolean {
  if (finished || expired) return false;
  return name !== null || Boolean(server?.sent) || !sameLine(moves, server?.moves ?? []);
}
