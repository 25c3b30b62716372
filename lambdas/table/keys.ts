/** The table's shape and every key in it. Nothing that a player typed is part of a key. */
import { createHash } from 'node:crypto';

/** For the stack and for `serve`. Every key is a string. Changing one replaces an owner's table. */
export const TABLE = {
  partitionKey: 'pk',
  sortKey: 'sk',
  timeToLive: 'expiresAt',
  /** Sparse: only a ranked, finished game has its keys. */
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
export const sealKey = (boardId: string): Key => ({ pk: `seal#${boardId}`, sk: 'seal' });
export const playerKey = (id: string): Key => ({ pk: `player#${id}`, sk: 'player' });
export const weekKey = (playerId: string, monday: string): Key => ({ pk: `player#${playerId}`, sk: `week#${monday}` });
export const clubKey = (id: string): Key => ({ pk: `club#${id}`, sk: 'club' });

/** `period` is a date, or the number of a short window of time. */
export const spendingKey = (caller: string, period: string): Key => ({ pk: `caller#${caller}`, sk: period });
export const searchesKey = (date: string): Key => ({ pk: 'searches', sk: date });

/** A leaderboard's id is its puzzle's id, or this. */
export const challengeLeaderboardId = (kind: string, date: string): string => `${kind}#${date}`;

/** Undefined for a puzzle's leaderboard. */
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

/** What orders a leaderboard: the score, then the time, then the id, so that no two entries share a key. */
export interface RankOrder {
  /** Of a try, its points. */
  readonly score: number;
  readonly finishedAt: string;
  readonly gameId: string;
  /** It rides at the end of the key, since the index cannot be given more attributes without replacing it. */
  readonly ofTry?: {
    readonly playerId: string;
    readonly score: number;
    readonly target: number;
    readonly takebacks: number;
  };
}

export function rankKey({ score, finishedAt, gameId, ofTry }: RankOrder): string {
  const more = ofTry ? [ofTry.playerId, ofTry.score, ofTry.target, ofTry.takebacks] : [];
  return [scoreKey(score), finishedAt, gameId, ...more].join('#');
}

export function parseRankKey(key: string): RankOrder {
  const [score = '', finishedAt = '', gameId = '', playerId, ...figures] = key.split('#');
  const [tryScore = 0, target = 0, takebacks = 0] = figures.map(Number);
  const order = { score: parseScoreKey(score), finishedAt, gameId };
  return playerId === undefined ? order : { ...order, ofTry: { playerId, score: tryScore, target, takebacks } };
}

/** An id that follows from its parts, so that one conditional write makes one such thing. */
export function derivedId(...parts: readonly unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 20);
}

/** For `expiresAt`, which is in seconds since 1970. */
export function expiryAfter(now: Date, days: number): number {
  return Math.floor(now.getTime() / 1000) + days * 24 * 60 * 60;
}

/** DynamoDB deletes an expired item days late. */
export function hasExpired({ expiresAt }: { readonly expiresAt?: number }, now: Date): boolean {
  return expiresAt !== undefined && expiresAt * 1000 <= now.getTime();
}

/** Ids are hexadecimal. Anything else names nothing, and never reaches the table. */
export function isId(text: string): boolean {
  return /^[0-9a-f]{1,64}$/.test(text);
}
