/** The table's shape and every key in it. Nothing that a player typed is part of a key. */
import { hash } from 'node:crypto';

/** The table's definition, for the stack and for `serve`. Changing a key's name would replace an owner's table. */
export const TABLE = {
  partitionKey: 'pk',
  sortKey: 'sk',
  timeToLive: 'expiresAt',
  /** The index is sparse: only a finished game with an entry has its keys. */
  index: {
    name: 'ranking',
    partitionKey: 'rankPk',
    sortKey: 'rankSk',
    projected: ['format', 'name', 'startPage'],
  },
} as const;

/** The variables that tell a function where its table is. An empty endpoint means AWS itself. */
export const TABLE_NAME_VARIABLE = 'TABLE_NAME';
export const ENDPOINT_VARIABLE = 'DYNAMODB_ENDPOINT';

export interface Key {
  readonly pk: string;
  readonly sk: string;
}

export const puzzleKey = (id: string): Key => ({ pk: `puzzle#${id}`, sk: 'puzzle' });
export const bestKey = (puzzleId: string): Key => ({ pk: `puzzle#${puzzleId}`, sk: 'best' });
export const searchKey = (puzzleId: string): Key => ({ pk: `puzzle#${puzzleId}`, sk: 'search' });
export const gameKey = (id: string): Key => ({ pk: `game#${id}`, sk: 'game' });

export const reviewKey = (gameId: string): Key => ({ pk: `game#${gameId}`, sk: 'review' });

export const dayPartition = (date: string): string => `challenge#${date}`;
export const challengeKey = (kind: string, date: string): Key => ({ pk: dayPartition(date), sk: kind });
export const drawKey = (kind: string, date: string): Key => ({ pk: `draw#${date}`, sk: kind });
export const sealKey = (boardId: string): Key => ({ pk: `seal#${boardId}`, sk: 'seal' });
export const playerKey = (id: string): Key => ({ pk: `player#${id}`, sk: 'player' });
export const weekKey = (playerId: string, monday: string): Key => ({ pk: `player#${playerId}`, sk: `week#${monday}` });
export const passkeyChallengeKey = (challenge: string): Key => ({
  pk: `webauthn#${derivedId(challenge)}`,
  sk: 'challenge',
});
export const clubKey = (id: string): Key => ({ pk: `club#${id}`, sk: 'club' });
export const clubDayKey = (id: string, date: string): Key => ({ pk: `club#${id}`, sk: `day#${date}` });
export const lastPostKey = (id: string): Key => ({ pk: `club#${id}`, sk: 'post' });
export const clubWinnersKey = (id: string, monday: string): Key => ({ pk: `club#${id}`, sk: `winners#${monday}` });

export const DELETIONS_PARTITION = 'deletions';
export const deletionKey = (playerId: string): Key => ({ pk: DELETIONS_PARTITION, sk: playerId });
export const DELETION_SCAN_KEY: Key = { pk: 'timer', sk: 'deletion-scan' };

export const CHATS_PARTITION = 'chats';
export const chatKey = (clubId: string): Key => ({ pk: CHATS_PARTITION, sk: clubId });

/** An account is an address's allowance, its reserve, or one player's share of that reserve. */
export const spendingKey = (accountId: string, date: string): Key => ({ pk: `caller#${accountId}`, sk: date });
export const searchesKey = (date: string): Key => ({ pk: 'searches', sk: date });

export const SETTINGS_KEY: Key = { pk: 'site', sk: 'settings' };
export const OWNERS_KEY: Key = { pk: 'site', sk: 'owners' };
/** How the running site is doing. A backup leaves it out. */
export const STATUS_KEY: Key = { pk: 'status', sk: 'status' };

/** Exists while a backup is being restored into the table. */
export const RESTORE_KEY: Key = { pk: 'restore', sk: 'restore' };

/** The id of a challenge's leaderboard. A puzzle's leaderboard has the puzzle's own id. */
export const challengeLeaderboardId = (kind: string, date: string): string => `${kind}#${date}`;

/** The challenge that a leaderboard belongs to, or undefined for a puzzle's leaderboard. */
export function challengeOf(leaderboardId: string): { kind: string; date: string } | undefined {
  const [kind = '', date] = leaderboardId.split('#');
  return date === undefined ? undefined : { kind, date };
}

export const tallyPartition = (leaderboardId: string): string => `tally#${leaderboardId}`;
export const tallyKey = (leaderboardId: string, score: number): Key => ({
  pk: tallyPartition(leaderboardId),
  sk: scoreKey(score),
});
export const bucketKey = (leaderboardId: string, score: number, bucket: number): Key => ({
  pk: `page#${leaderboardId}#${score}#${bucket}`,
  sk: 'page',
});

/** Scores are subtracted from this, so that ten digits in ascending order give the highest first. */
const CEILING = 9_000_000_000;

export const scoreKey = (score: number): string => String(CEILING - score);
export const parseScoreKey = (key: string): number => CEILING - Number(key);

/** What an entry is ranked by. A free game ranks by its score, and a try by its points, which then stand in `score`. */
export type Ranking =
  | { readonly mode: 'free'; readonly score: number }
  | {
      readonly mode: 'try';
      readonly score: number;
      readonly playerId: string;
      readonly boardScore: number;
      readonly target: number;
      readonly takebacks: number;
    };

/** An entry's sort key in the index: the score, then the time, then the id, so that no two entries share a key. */
export type RankOrder = Ranking & { readonly finishedAt: string; readonly gameId: string };

/** A try's details are appended to its key, because adding attributes to the index would mean replacing the index. */
export function rankKey(order: RankOrder): string {
  const details = order.mode === 'try' ? [order.playerId, order.boardScore, order.target, order.takebacks] : [];
  return [scoreKey(order.score), order.finishedAt, order.gameId, ...details].join('#');
}

export function parseRankKey(key: string): RankOrder {
  const [score = '', finishedAt = '', gameId = '', playerId, ...figures] = key.split('#');
  const order = { score: parseScoreKey(score), finishedAt, gameId };
  if (playerId === undefined) return { mode: 'free', ...order };
  const [boardScore = 0, target = 0, takebacks = 0] = figures.map(Number);
  return { mode: 'try', ...order, playerId, boardScore, target, takebacks };
}

/** Hashes the parts into an id. Requests that race then compute the same id, and a conditional write lets one create it. */
export function derivedId(...parts: readonly unknown[]): string {
  return hash('sha256', JSON.stringify(parts)).slice(0, 20);
}

/** A value for an item's `expiresAt`, in seconds since 1970. */
export function expiryAfter(now: Date, days: number): number {
  return Math.floor(now.getTime() / 1000) + days * 24 * 60 * 60;
}

/** DynamoDB can take days to delete an expired item, so readers check the expiry themselves. */
export function hasExpired({ expiresAt }: { readonly expiresAt?: number }, now: Date): boolean {
  return expiresAt !== undefined && expiresAt * 1000 <= now.getTime();
}

/** Ids are hexadecimal. Anything else names nothing, and never reaches the table. */
export function isId(text: string): boolean {
  return /^[0-9a-f]{1,64}$/.test(text);
}
