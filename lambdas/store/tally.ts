/**
 * How many entries a leaderboard has of each score, exactly, without a transaction.
 *
 * Adding 1 cannot be retried, since a write that timed out may have landed. So an entry's id goes into a bucket, a small
 * set, and the count is raised to what the buckets hold. A bucket is used only once those before it are full, and a full
 * bucket never changes: every retry ends in the same bucket, and anyone may repeat any step at any time.
 */
import type { ScoreCount } from '../../shared/engine/ranking';
import type { Database } from './database';
import type { StoredEntry } from './entries';
import { bucketKey, type Key, parseScoreKey, tallyKey, tallyPartition } from './keys';

/** As many ids as fit one write unit. Stored counts depend on this number, so it is part of the stored format. */
export const BUCKET_SIZE = 40;

export interface TallyItem extends Key {
  /** Every entry ever counted, removed ones included. */
  readonly counted: number;
  readonly removed?: ReadonlySet<string>;
}

interface BucketItem {
  readonly ids: ReadonlySet<string>;
}

export class Tally {
  constructor(private readonly database: Database) {}

  /** How many entries have each score, the highest score first. */
  async histogram(leaderboardId: string): Promise<ScoreCount[]> {
    const items = await this.database.partition<TallyItem>(tallyPartition(leaderboardId));
    return items
      .map(({ sk, counted, removed }) => ({ score: parseScoreKey(sk), count: counted - (removed?.size ?? 0) }))
      .filter(({ count }) => count > 0);
  }

  /** The first bucket that is not known to be full. A finishing game stores it, so all its retries start there. */
  async firstBucket(leaderboardId: string, score: number): Promise<number> {
    const item = await this.database.get<TallyItem>(tallyKey(leaderboardId, score));
    return Math.floor((item?.counted ?? 0) / BUCKET_SIZE);
  }

  /** Counts an entry once, however often it is called. Returns true if this call raised the count. */
  async count({ leaderboardId, score, gameId, startPage }: StoredEntry): Promise<boolean> {
    for (let bucket = startPage; ; bucket++) {
      const item = await this.database.upsert<BucketItem>(bucketKey(leaderboardId, score, bucket), {
        UpdateExpression: 'ADD ids :ids',
        ConditionExpression: 'attribute_not_exists(ids) OR size(ids) < :size OR contains(ids, :id)',
        ExpressionAttributeValues: { ':ids': new Set([gameId]), ':id': gameId, ':size': BUCKET_SIZE },
      });
      if (item) return this.#raise(tallyKey(leaderboardId, score), bucket * BUCKET_SIZE + item.ids.size);
    }
  }

  /** The entry is counted first. Otherwise the tally could subtract an entry that it never added, or add it afterwards. */
  async subtract(entry: StoredEntry): Promise<void> {
    await this.count(entry);
    await this.database.update(tallyKey(entry.leaderboardId, entry.score), {
      UpdateExpression: 'ADD removed :ids',
      ConditionExpression: 'attribute_exists(counted)',
      ExpressionAttributeValues: { ':ids': new Set([entry.gameId]) },
    });
  }

  /** The ids of the games in a bucket. The list is empty past the last bucket. */
  async idsInBucket(leaderboardId: string, score: number, bucket: number): Promise<string[]> {
    return [...((await this.database.get<BucketItem>(bucketKey(leaderboardId, score, bucket)))?.ids ?? [])];
  }

  async #raise(key: Key, counted: number): Promise<boolean> {
    const raised = await this.database.upsert(key, {
      UpdateExpression: 'SET counted = :counted',
      ConditionExpression: 'attribute_not_exists(counted) OR counted < :counted',
      ExpressionAttributeValues: { ':counted': counted },
    });
    return raised !== undefined;
  }
}
