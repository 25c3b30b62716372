/** Work on whole tallies. lambdas/store/tally.ts explains their buckets and counts. */
import pRetry from 'p-retry';
import { type Database, FIRST_FORMAT } from '../database';
import type { StoredEntry } from '../entries';
import { bucketKey, gameKey, type Key, parseScoreKey, tallyKey, tallyPartition } from '../keys';
import type { Store } from '../store';
import { BUCKET_SIZE, type TallyItem } from '../tally';
import { patiently } from './throughput';
import { allEntries, entriesOf, putAll } from './upkeep';

interface Table {
  readonly database: Database;
  readonly store: Store;
}

const WRITES_HELD = 100;

class IndexBehind extends Error {}

/** The number of removed entries whose ids a leaderboard's tally holds. */
export async function removedFrom(database: Database, leaderboardId: string): Promise<number> {
  return (await tallyOf(database, leaderboardId)).reduce((sum, { removed }) => sum + (removed?.size ?? 0), 0);
}

/** `scores` are the scores of the leaderboard's entries. They lead to any bucket that an interrupted finish left without a count. */
export async function deleteTally(database: Database, leaderboardId: string, scores: readonly number[]): Promise<void> {
  const counts = new Map(scores.map((score) => [score, 0]));
  for (const { sk, counted } of await tallyOf(database, leaderboardId)) counts.set(parseScoreKey(sk), counted);
  for (const [score, counted] of counts) {
    // The count goes last, since it says which buckets there are.
    for (let bucket = 0; bucket <= Math.ceil(counted / BUCKET_SIZE); bucket++) {
      await patiently(() => database.delete(bucketKey(leaderboardId, score, bucket)));
    }
    await patiently(() => database.delete(tallyKey(leaderboardId, score)));
  }
}

/**
 * Writes the tallies of a table that has entries and no tallies, in about a fortieth of the writes that counting each
 * entry would take. Nobody may be playing. DynamoDB's index lags, so this repeats until it has seen `expected` entries.
 */
export function rebuildTallies(table: Table, expected: number, onProgress: (done: number) => void): Promise<void> {
  const rebuild = async (): Promise<void> => {
    const writes: Key[] = [];
    let done = 0;
    for await (const bucket of allBuckets(table)) {
      writes.push(...(await itemsFor(table.database, bucket)));
      if (writes.length >= WRITES_HELD) await putAll(table.database, writes.splice(0));
      done += bucket.entries.length;
      onProgress(done);
    }
    await putAll(table.database, writes);
    if (done < expected) throw new IndexBehind(`Its index lists only ${done} of ${expected} entries so far`);
  };
  return pRetry(rebuild, { retries: 6, shouldRetry: ({ error }) => error instanceof IndexBehind });
}

/** Entries of one leaderboard and score. The buckets of a score are numbered from 0. */
interface Bucket {
  readonly number: number;
  readonly entries: [StoredEntry, ...StoredEntry[]];
  readonly isLastOfScore: boolean;
}

async function* allBuckets({ database, store }: Table): AsyncGenerator<Bucket> {
  for await (const leaderboardId of allLeaderboardIds(database)) {
    let bucket: Omit<Bucket, 'isLastOfScore'> | undefined;
    for await (const batch of entriesOf(store, leaderboardId)) {
      for (const entry of batch) {
        const isTied = bucket?.entries[0].score === entry.score;
        if (bucket && isTied && bucket.entries.length < BUCKET_SIZE) bucket.entries.push(entry);
        else {
          if (bucket) yield { ...bucket, isLastOfScore: !isTied };
          bucket = { number: bucket && isTied ? bucket.number + 1 : 0, entries: [entry] };
        }
      }
    }
    if (bucket) yield { ...bucket, isLastOfScore: true };
  }
}

/** A scan gives each leaderboard's entries one after another, so no list of the ids seen so far is needed. */
async function* allLeaderboardIds(database: Database): AsyncGenerator<string> {
  let last: string | undefined;
  for await (const batch of allEntries(database)) {
    for (const { leaderboardId } of batch) {
      if (leaderboardId !== last) yield leaderboardId;
      last = leaderboardId;
    }
  }
}

/** An entry is looked for from its `startPage` on, so that is lowered where the entry has moved to an earlier bucket. */
async function itemsFor(database: Database, { number, entries, isLastOfScore }: Bucket): Promise<Key[]> {
  const lower = { UpdateExpression: 'SET startPage = :number', ExpressionAttributeValues: { ':number': number } };
  for (const { gameId, startPage } of entries) {
    if (startPage > number) await patiently(() => database.update(gameKey(gameId), lower));
  }
  const [{ leaderboardId, score }] = entries;
  const ids = new Set(entries.map(({ gameId }) => gameId));
  const bucket = { ...bucketKey(leaderboardId, score, number), format: FIRST_FORMAT, ids };
  const count = { ...tallyKey(leaderboardId, score), format: FIRST_FORMAT, counted: number * BUCKET_SIZE + ids.size };
  return isLastOfScore ? [bucket, count] : [bucket];
}

function tallyOf(database: Database, leaderboardId: string): Promise<TallyItem[]> {
  return patiently(() => database.partition<TallyItem>(tallyPartition(leaderboardId)));
}
