import { formatLine, type GameState, parseLine } from '../../shared/engine/game';
import type { ServedKind } from '../../shared/engine/kind';
import { findKind } from '../../shared/engine/kind';
import type { StoredEntry } from '../leaderboards/entries';
import type { Database } from '../table/database';
import type { Key } from '../table/keys';
import { gameKey, isId, rankKey } from '../table/keys';

export interface StoredGame {
  readonly id: string;
  readonly kind: ServedKind;
  readonly puzzleId: string;
  readonly version: number;
  readonly tokenHash: string;
  readonly state: GameState;
  readonly assisted: boolean;
  /** What made this version, so that the same request is recognised when it comes again. */
  readonly change: Change;
  /** In seconds since 1970. A finished game has none. */
  readonly expiresAt?: number;
  readonly finishedAt?: string;
  /** A finished game has one, unless it was assisted or the owner removed it. */
  readonly entry?: { readonly name: string; readonly startPage: number };
}

export type Change = 'start' | 'undo' | 'hint' | 'finish' | `moves:${number}`;

/** Flat, with boards and moves as plain strings, so that a 10 × 10 game stays within one write unit. */
interface GameItem extends Key {
  readonly kind: string;
  readonly puzzleId: string;
  readonly version: number;
  readonly tokenHash: string;
  readonly start: string;
  readonly moveLimit: number | null;
  readonly board: string;
  readonly score: number;
  readonly line: string;
  readonly assisted: boolean;
  readonly change: Change;
  readonly expiresAt?: number;
  readonly finishedAt?: string;
  readonly name?: string;
  readonly startPage?: number;
  readonly rankPk?: string;
  readonly rankSk?: string;
}

export class Games {
  constructor(
    private readonly database: Database,
    private readonly kinds: readonly ServedKind[],
  ) {}

  async get(id: string): Promise<StoredGame | undefined> {
    const item = isId(id) ? await this.database.get<GameItem>(gameKey(id)) : undefined;
    return item && fromItem(id, findKind(this.kinds, item.kind), item);
  }

  /** Ids are random, so a game already there is this one, from an attempt whose reply was lost. */
  create(game: StoredGame): Promise<void> {
    return this.database.putIfMissing(toItem(game));
  }

  /** False unless the version before this one is stored. So a missing game is never recreated. */
  replace(game: StoredGame): Promise<boolean> {
    return this.database.put(toItem(game), {
      ConditionExpression: 'version = :before',
      ExpressionAttributeValues: { ':before': game.version - 1 },
    });
  }
}

/** The game is its own entry. */
export function entryOf({ id, puzzleId, state, finishedAt, entry }: StoredGame): StoredEntry | undefined {
  return entry && finishedAt ? { ...entry, gameId: id, puzzleId, score: state.score, finishedAt } : undefined;
}

function toItem(game: StoredGame): GameItem {
  const { kind, puzzleId, version, tokenHash, state, assisted, change, expiresAt, finishedAt } = game;
  const entry = entryOf(game);
  return {
    ...gameKey(game.id),
    kind: kind.name,
    puzzleId,
    version,
    tokenHash,
    start: state.start.join('\n'),
    moveLimit: state.moveLimit,
    board: state.board.join('\n'),
    score: state.score,
    line: formatLine(kind, state.moves),
    assisted,
    change,
    expiresAt,
    finishedAt,
    ...(entry && { name: entry.name, startPage: entry.startPage, rankPk: puzzleId, rankSk: rankKey(entry) }),
  };
}

function fromItem(id: string, kind: ServedKind, item: GameItem): StoredGame {
  const { puzzleId, version, tokenHash, moveLimit, score, assisted, change, expiresAt, finishedAt, name, startPage } =
    item;
  const moves = parseLine(kind, item.line);
  const state = { start: item.start.split('\n'), moveLimit, board: item.board.split('\n'), score, moves };
  const entry = name === undefined || startPage === undefined ? undefined : { name, startPage };
  return { id, kind, puzzleId, version, tokenHash, state, assisted, change, expiresAt, finishedAt, entry };
}
