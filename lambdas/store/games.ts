import { pointsOf } from '../../shared/engine/challenge';
import { formatLine, type GameState, parseLine } from '../../shared/engine/game';
import { findKind, type ServedKind } from '../../shared/engine/kind';
import type { Review } from '../../shared/engine/review';
import type { Database } from './database';
import type { StoredEntry } from './entries';
import { challengeLeaderboardId, gameKey, isId, type Key, playerKey, type Ranking, rankKey, reviewKey } from './keys';
import type { StoredPlayer } from './players';

/** Practice is not here: the page plays it by itself, and the server never stores it. */
export type StoredGame = FreeGame | Try;

export interface FreeGame extends GameFields {
  readonly mode: 'free';
  readonly tokenHash: string;
  /** The game took a hint, so it gets no entry. */
  readonly assisted: boolean;
}

/** A try has no token of its own: any key of its player opens it. */
export interface Try extends GameFields, TryFields {
  readonly mode: 'try';
}

export interface GameFields {
  readonly id: string;
  readonly kind: ServedKind;
  readonly puzzleId: string;
  readonly version: number;
  readonly state: GameState;
  /** The request that made this version, so that the same request is recognised when it comes again. */
  readonly change: LastRequest;
  /** In seconds since 1970. A finished game does not expire. */
  readonly expiresAt?: number;
  readonly finishedAt?: string;
  /** A finished game has an entry, unless it took a hint or the site's owner removed the entry. */
  readonly entry?: { readonly name: string; readonly startPage: number };
}

/** A try copies what it needs from its challenge, so that a move or a finish never has to read the challenge. */
interface TryFields {
  readonly playerId: string;
  readonly date: string;
  readonly target: number;
  readonly closesAt: string;
  readonly takebacks: number;
}

export type LastRequest = 'start' | 'undo' | 'hint' | 'finish' | `moves:${number}` | `undo:${number}`;

/** A game as it is stored: flat, with boards and moves as plain strings, so that a 10 × 10 game stays within one write unit. */
interface GameItem extends Key {
  readonly kind: string;
  readonly puzzleId: string;
  readonly version: number;
  readonly tokenHash?: string;
  readonly start: string;
  readonly moveLimit: number | null;
  readonly board: string;
  readonly score: number;
  readonly line: string;
  readonly assisted: boolean;
  readonly change: LastRequest;
  readonly expiresAt?: number;
  readonly finishedAt?: string;
  readonly name?: string;
  readonly startPage?: number;
  readonly rankPk?: string;
  readonly rankSk?: string;
  readonly asTry?: TryFields;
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

  /** The games that exist, in the order of their ids. */
  async getMany(ids: readonly string[]): Promise<StoredGame[]> {
    const items = await this.database.getMany<GameItem>(ids.map(gameKey));
    return ids.flatMap((id) => {
      const item = items.find(({ pk }) => pk === gameKey(id).pk);
      return item ? fromItem(id, findKind(this.kinds, item.kind), item) : [];
    });
  }

  /** Reads a game and a player in one call, which keeps a move in a try at one read and one write. */
  async getWithPlayer(id: string, playerId: string): Promise<{ game?: StoredGame; player?: StoredPlayer }> {
    const items = isId(id)
      ? await this.database.getMany<GameItem | StoredPlayer>([gameKey(id), playerKey(playerId)])
      : [];
    const item = items.find((item) => 'board' in item);
    return {
      game: item && fromItem(id, findKind(this.kinds, item.kind), item),
      player: items.find((item) => 'keyHash' in item),
    };
  }

  /** Returns false if the id is taken. A random id can only have been taken by an earlier attempt at this same write. */
  create(game: StoredGame): Promise<boolean> {
    return this.database.putIfMissing(toItem(game));
  }

  /** Returns false unless the stored game is one version older, which also means that a missing game is never recreated. */
  replace(game: StoredGame): Promise<boolean> {
    return this.database.put(toItem(game), {
      ConditionExpression: 'version = :before',
      ExpressionAttributeValues: { ':before': game.version - 1 },
    });
  }

  /** Raises a game's version, so that any change that is under way fails and has its access checked again. */
  async revoke(id: string): Promise<void> {
    await this.database.update(gameKey(id), {
      UpdateExpression: 'ADD version :one',
      ConditionExpression: 'attribute_exists(pk)',
      ExpressionAttributeValues: { ':one': 1 },
    });
  }

  async getReview(id: string): Promise<Review | undefined> {
    const item = await this.database.get<{ review: string }>(reviewKey(id));
    return item && JSON.parse(item.review);
  }

  async putReview(id: string, review: Review): Promise<void> {
    await this.database.put({ ...reviewKey(id), review: JSON.stringify(review) });
  }
}

export function leaderboardIdOf(game: StoredGame): string {
  return game.mode === 'try' ? challengeLeaderboardId(game.kind.name, game.date) : game.puzzleId;
}

export function rankingOf(game: StoredGame): Ranking {
  const { score } = game.state;
  if (game.mode === 'free') return { mode: 'free', score };
  const { playerId, target, takebacks } = game;
  return { mode: 'try', score: pointsOf(score, target, takebacks), playerId, boardScore: score, target, takebacks };
}

/** A finished game's item is also its entry on the leaderboard. */
export function entryOf(game: StoredGame): StoredEntry | undefined {
  const { id, finishedAt, entry } = game;
  if (!entry || !finishedAt) return undefined;
  return { ...entry, ...rankingOf(game), leaderboardId: leaderboardIdOf(game), gameId: id, finishedAt };
}

function toItem(game: StoredGame): GameItem {
  const { kind, puzzleId, version, state, change, expiresAt, finishedAt } = game;
  const entry = entryOf(game);
  return {
    ...gameKey(game.id),
    kind: kind.name,
    puzzleId,
    version,
    start: state.start.join('\n'),
    moveLimit: state.moveLimit,
    board: state.board.join('\n'),
    score: state.score,
    line: formatLine(kind, state.moves),
    change,
    expiresAt,
    finishedAt,
    ...(game.mode === 'try'
      ? { assisted: false, asTry: tryFieldsOf(game) }
      : { assisted: game.assisted, tokenHash: game.tokenHash }),
    ...(entry && { name: entry.name, startPage: entry.startPage, rankPk: entry.leaderboardId, rankSk: rankKey(entry) }),
  };
}

function tryFieldsOf({ playerId, date, target, closesAt, takebacks }: Try): TryFields {
  return { playerId, date, target, closesAt, takebacks };
}

function fromItem(id: string, kind: ServedKind, item: GameItem): StoredGame {
  const { puzzleId, version, tokenHash = '', moveLimit, score, change, expiresAt, finishedAt, name, startPage } = item;
  const moves = parseLine(kind, item.line);
  const state = { start: item.start.split('\n'), moveLimit, board: item.board.split('\n'), score, moves };
  const entry = name === undefined || startPage === undefined ? undefined : { name, startPage };
  const fields = { id, kind, puzzleId, version, state, change, expiresAt, finishedAt, entry };
  return item.asTry
    ? { mode: 'try', ...fields, ...item.asTry }
    : { mode: 'free', ...fields, tokenHash, assisted: item.assisted };
}
