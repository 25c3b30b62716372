/** Entries in leaderboard order, from the index. It may lag the table by a moment, so no rank or total comes from it. */

import type { Database } from './database';
import { gameKey, parseRankKey, type RankOrder, rankKey, scoreKey, TABLE } from './keys';

export type StoredEntry = RankOrder & {
  readonly leaderboardId: string;
  /** A try stores an empty name and shows its player's, so that renaming a player is one write. */
  readonly name: string;
  /** The first bucket of the tally that may hold the entry. The index projects this attribute, so it cannot be renamed. */
  readonly startPage: number;
};

export interface EntryItem {
  readonly rankPk: string;
  readonly rankSk: string;
  readonly name: string;
  readonly startPage: number;
}

export class Entries {
  constructor(private readonly database: Database) {}

  /** The entries that follow `from`, or the top entries if `from` is missing. */
  after(leaderboardId: string, from: RankOrder | undefined, limit: number): Promise<StoredEntry[]> {
    return this.#query(leaderboardId, limit, from && { condition: 'rankSk > :key', key: rankKey(from) });
  }

  /** The entries just above one, in leaderboard order. */
  async before(leaderboardId: string, from: RankOrder, limit: number): Promise<StoredEntry[]> {
    const range = { condition: 'rankSk < :key', key: rankKey(from), upwards: true };
    return (await this.#query(leaderboardId, limit, range)).reverse();
  }

  async earliestWith(leaderboardId: string, score: number): Promise<StoredEntry | undefined> {
    return (await this.#query(leaderboardId, 1, { condition: 'begins_with(rankSk, :key)', key: scoreKey(score) }))[0];
  }

  /** Returns false if the game has no entry, or is a try. */
  async rename(gameId: string, name: string): Promise<boolean> {
    const renamed = await this.database.update(gameKey(gameId), {
      UpdateExpression: 'SET #name = :name',
      ConditionExpression: 'attribute_exists(rankSk) AND attribute_not_exists(asTry)',
      ExpressionAttributeNames: { '#name': 'name' },
      ExpressionAttributeValues: { ':name': name },
    });
    return renamed !== undefined;
  }

  /** Takes a game out of the index. The game itself stays, finished and without a name. */
  async unlist(gameId: string): Promise<void> {
    await this.database.update(gameKey(gameId), {
      UpdateExpression: 'REMOVE rankPk, rankSk, #name, startPage',
      ConditionExpression: 'attribute_exists(rankSk)',
      ExpressionAttributeNames: { '#name': 'name' },
    });
  }

  async #query(
    leaderboardId: string,
    limit: number,
    range?: { condition: string; key: string; upwards?: boolean },
  ): Promise<StoredEntry[]> {
    const query = {
      IndexName: TABLE.index.name,
      KeyConditionExpression: `rankPk = :leaderboard${range ? ` AND ${range.condition}` : ''}`,
      ExpressionAttributeValues: { ':leaderboard': leaderboardId, ...(range && { ':key': range.key }) },
      ScanIndexForward: !range?.upwards,
    };
    return (await this.database.query<EntryItem>(query, limit)).map(entryFromItem);
  }
}

export function entryFromItem({ rankPk, rankSk, name, startPage }: EntryItem): StoredEntry {
  return { ...parseRankKey(rankSk), leaderboardId: rankPk, name, startPage };
}
