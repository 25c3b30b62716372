/** The table's shape and every key in it. Nothing that a player typed is part of a key. */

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

export const tallyPartition = (puzzleId: string): string => `tally#${puzzleId}`;
export const tallyKey = (puzzleId: string, score: number): Key => ({
  pk: tallyPartition(puzzleId),
  sk: scoreKey(score),
});
export const pageKey = (puzzleId: string, score: number, page: number): Key => ({
  pk: `page#${puzzleId}#${score}#${page}`,
  sk: 'page',
});

/** Scores are subtracted from this, so that ten digits in ascending order give the highest first. */
const CEILING = 9_000_000_000;

export const scoreKey = (score: number): string => String(CEILING - score);
export const parseScoreKey = (key: string): number => CEILING - Number(key);

/** What orders a leaderboard: the score, then the time, then the id, so that no two entries share a key. */
export interface RankOrder {
  readonly score: number;
  readonly finishedAt: string;
  readonly gameId: string;
}

export function rankKey({ score, finishedAt, gameId }: RankOrder): string {
  return `${scoreKey(score)}#${finishedAt}#${gameId}`;
}

export function parseRankKey(key: string): RankOrder {
  const [score = '', finishedAt = '', gameId = ''] = key.split('#');
  return { score: parseScoreKey(score), finishedAt, gameId };
}

/** Ids are hexadecimal. Anything else names nothing, and never reaches the table. */
export function isId(text: string): boolean {
  return /^[0-9a-f]{1,64}$/.test(text);
}
