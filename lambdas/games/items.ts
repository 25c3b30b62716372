import { pointsOf } from '../../shared/engine/challenge';
import { formatLine, type GameState, parseLine } from '../../shared/engine/game';
import type { ServedKind } from '../../shared/engine/kind';
import { findKind } from '../../shared/engine/kind';
import type { Review } from '../../shared/engine/review';
import type { StoredEntry } from '../leaderboards/entries';
import type { Database } from '../table/database';
import type { Key } from '../table/keys';
import { challengeLeaderboardId, gameKey, isId, rankKey, reviewKey } from '../table/keys';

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
  readonly asTry?: TryFacts;
}

/** A try carries all that its moves and its finish need of the challenge, so they never read that. */
export interface TryFacts {
  readonly playerId: string;
  readonly date: string;
  readonly target: number;
  readonly closesAt: string;
  readonly takebacks: number;
}

export type Change = 'start' | 'undo' | 'hint' | 'finish' | `moves:${number}` | `undo:${number}`;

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
  readonly asTry?: TryFacts;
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

  /** False where a game has this id already. With a random id that is this game, from a write whose reply was lost. */
  create(game: StoredGame): Promise<boolean> {
    return this.database.putIfMissing(toItem(game));
  }

  /** False unless the version before this one is stored. So a missing game is never recreated. */
  replace(game: StoredGame): Promise<boolean> {
    return this.database.put(toItem(game), {
      ConditionExpression: 'version = :before',
      ExpressionAttributeValues: { ':before': game.version - 1 },
    });
  }

  /** No token opens the game from now on. Raising the version makes a change that is under way look again. */
  async revoke(id: string): Promise<void> {
    await this.database.update(gameKey(id), {
      UpdateExpression: 'SET tokenHash = :none ADD version :one',
      ConditionExpression: 'attribute_exists(pk) AND tokenHash <> :none',
      ExpressionAttributeValues: { ':none': '', ':one': 1 },
    });
  }

  async getReview(id: string): Promise<Review | undefined> {
    const item = await this.database.get<{ review: string }>(reviewKey(id));
    return item && JSON.parse(item.review);
  }

  async putReview(id: string, review: Review): Promise<void> {
    const item = { ...reviewKey(id), review: JSON.stringify(review) };
    await this.database.putIfMissing(item);
  }
}

/** Where a game would be entered, and with what: a try on its challenge's leaderboard, by points. */
export function placingOf({
  kind,
  puzzleId,
  state,
  asTry,
}: StoredGame): Pick<StoredEntry, 'leaderboardId' | 'score' | 'ofTry'> {
  const { score } = state;
  if (!asTry) return { leaderboardId: puzzleId, score };
  const { playerId, date, target, takebacks } = asTry;
  return {
    leaderboardId: challengeLeaderboardId(kind.name, date),
    score: pointsOf(score, target, takebacks),
    ofTry: { playerId, score, target, takebacks },
  };
}

/** The game is its own entry. */
export function entryOf(game: StoredGame): StoredEntry | undefined {
  const { id, finishedAt, entry } = game;
  return entry && finishedAt ? { ...entry, ...placingOf(game), gameId: id, finishedAt } : undefined;
}

function toItem(game: StoredGame): GameItem {
  const { kind, puzzleId, version, tokenHash, state, assisted, change, expiresAt, finishedAt, asTry } = game;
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
    asTry,
    ...(entry && { name: entry.name, startPage: entry.startPage, rankPk: entry.leaderboardId, rankSk: rankKey(entry) }),
  };
}

function fromItem(id: string, kind: ServedKind, item: GameItem): StoredGame {
  const { puzzleId, version, tokenHash, moveLimit, score, assisted, change, expiresAt, finishedAt, name, startPage } =
    item;
  const moves = parseLine(kind, item.line);
  const state = { start: item.start.split('\n'), moveLimit, board: item.board.split('\n'), score, moves };
  const entry = name === undefined || startPage === undefined ? undefined : { name, startPage };
  return {
    id,
    kind,
    puzzleId,
    version,
    tokenHash,
    state,
    assisted,
    change,
    expiresAt,
    finishedAt,
    entry,
    asTry: item.asTry,
  };
}
