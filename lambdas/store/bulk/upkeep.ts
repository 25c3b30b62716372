/** Work on a whole table, for `serve` and `admin`. No deployed function imports this file. */
import {
  CreateTableCommand,
  type CreateTableCommandInput,
  DescribeTableCommand,
  type KeySchemaElement,
} from '@aws-sdk/client-dynamodb';
import { BatchWriteCommand, type BatchWriteCommandInput, type ScanCommandInput } from '@aws-sdk/lib-dynamodb';
import pRetry from 'p-retry';
import { DAY_MS, utcDateOf } from '../../../shared/engine/days';
import { LIFETIME_DAYS } from '../../../shared/engine/game';
import type { ClubItem, StoredClub } from '../clubs';
import { type Database, nameOf } from '../database';
import { type EntryItem, entryFromItem, type StoredEntry } from '../entries';
import { bestKey, clubKey, gameKey, type Key, playerKey, puzzleKey, reviewKey, searchKey, TABLE } from '../keys';
import type { StoredPlayer } from '../players';
import type { Store } from '../store';
import { clubFromItem } from '../upgrades';
import { patiently } from './throughput';

/** What pruning needs to know about a free game. */
export interface FreeGame {
  readonly id: string;
  readonly puzzleId: string;
  readonly version: number;
  /** The UTC date of its finish, or else of its last change. */
  readonly playedOn: string;
  readonly entry?: StoredEntry;
}

type GameItem = Key &
  Pick<FreeGame, 'puzzleId' | 'version'> & { readonly finishedAt?: string; readonly expiresAt?: number } & (
    | EntryItem
    | { readonly rankSk?: undefined }
  );

const ITEMS_A_PAGE = 500;
const MOST_WRITES_A_BATCH = 25;

export function tableDefinition(tableName: string): CreateTableCommandInput {
  const { index } = TABLE;
  const keys = [TABLE.partitionKey, TABLE.sortKey, index.partitionKey, index.sortKey];
  return {
    TableName: tableName,
    BillingMode: 'PAY_PER_REQUEST',
    AttributeDefinitions: keys.map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
    KeySchema: keySchema(TABLE),
    GlobalSecondaryIndexes: [
      {
        IndexName: index.name,
        KeySchema: keySchema(index),
        Projection: { ProjectionType: 'INCLUDE', NonKeyAttributes: [...index.projected] },
      },
    ],
  };
}

/** Creates the table if it is missing. It gets no TTL, since dynalite has none and `serve` deletes expired items itself. */
export async function ensureTable({ client, tableName }: Database): Promise<void> {
  await client.send(new CreateTableCommand(tableDefinition(tableName))).catch((error: unknown) => {
    if (nameOf(error) !== 'ResourceInUseException') throw error;
  });
  // The SDK's waiter sleeps for whole seconds, and a local table is ready in milliseconds.
  await pRetry(
    async () => {
      const { Table } = await client.send(new DescribeTableCommand({ TableName: tableName }));
      if (Table?.TableStatus === 'CREATING') throw new Error(`The table ${tableName} is still being created`);
    },
    { minTimeout: 5, retries: 13 },
  );
}

/** The entries of every leaderboard, in no order, a batch at a time. */
export async function* allEntries(database: Database): AsyncGenerator<StoredEntry[]> {
  for await (const items of scan<EntryItem>(database, { IndexName: TABLE.index.name })) yield items.map(entryFromItem);
}

/** One leaderboard's entries in rank order, a batch at a time. */
export async function* entriesOf(store: Store, leaderboardId: string): AsyncGenerator<StoredEntry[]> {
  const after = (last?: StoredEntry): Promise<StoredEntry[]> =>
    patiently(() => store.entries.after(leaderboardId, last, ITEMS_A_PAGE));
  for (let batch = await after(); batch.length > 0; batch = await after(batch.at(-1))) yield batch;
}

/** The entry for which an index row in DynamoDB's JSON stood, as it is now, unless it has been removed since. */
export async function entryBehind(database: Database, indexRow: string): Promise<StoredEntry | undefined> {
  const gameId = /"game#(\w+)"/.exec(indexRow)?.[1];
  const game = gameId === undefined ? undefined : await database.get<GameItem>(gameKey(gameId));
  return game?.rankSk === undefined ? undefined : entryFromItem(game);
}

/** Includes the players who have expired or been removed. */
export function allPlayers(database: Database): Promise<StoredPlayer[]> {
  return allLike(database, playerKey(''));
}

/** Includes the clubs that have been deleted. */
export async function allClubs(database: Database): Promise<StoredClub[]> {
  return (await allLike<ClubItem>(database, clubKey(''))).map(clubFromItem);
}

export async function* freeGames(database: Database): AsyncGenerator<FreeGame> {
  const { pk: prefix, sk } = gameKey('');
  const input = {
    FilterExpression: 'sk = :sk AND attribute_not_exists(asTry)',
    ExpressionAttributeValues: { ':sk': sk },
    ConsistentRead: true,
  };
  for await (const items of scan<GameItem>(database, input)) {
    for (const item of items) {
      const { pk, puzzleId, version, finishedAt, expiresAt = 0 } = item;
      // Every change to a game renews its expiry, so the expiry tells when it was last played.
      const playedOn = finishedAt?.slice(0, 10) ?? utcDateOf(expiresAt * 1000 - LIFETIME_DAYS * DAY_MS);
      const entry = item.rankSk === undefined ? undefined : entryFromItem(item);
      yield { id: pk.slice(prefix.length), puzzleId, version, playedOn, entry };
    }
  }
}

/** Deletes a game and its review. If `version` is given and the game has changed since, the game stays. */
export async function deleteGame(database: Database, id: string, version?: number): Promise<void> {
  await database.delete(reviewKey(id));
  const unchanged = { ConditionExpression: 'version = :version', ExpressionAttributeValues: { ':version': version } };
  await database.delete(gameKey(id), version === undefined ? {} : unchanged);
}

/** Deletes a puzzle's board and its best line, but not its games. */
export async function deleteBoard(database: Database, puzzleId: string): Promise<void> {
  for (const key of [searchKey, bestKey, puzzleKey]) await database.delete(key(puzzleId));
}

/** The items whose partition key starts like this key's, and whose sort key is the same. */
async function allLike<Item>(database: Database, { pk, sk }: Key): Promise<Item[]> {
  const filter = {
    FilterExpression: 'begins_with(pk, :pk) AND sk = :sk',
    ExpressionAttributeValues: { ':pk': pk, ':sk': sk },
  };
  const items: Item[] = [];
  for await (const batch of scan<Item>(database, filter)) items.push(...batch);
  return items;
}

export type ScanInput = Omit<ScanCommandInput, 'TableName'>;

export async function* scan<Item>(database: Database, input: ScanInput): AsyncGenerator<Item[]> {
  let cursor: Key | undefined;
  do {
    const page = await patiently(() => database.scanPage<Item>(input, cursor));
    yield page.items;
    cursor = page.cursor;
  } while (cursor);
}

/** Writes the items as they are, over any that have their keys. */
export async function putAll({ client, tableName }: Database, items: readonly Key[]): Promise<void> {
  for (let at = 0; at < items.length; at += MOST_WRITES_A_BATCH) {
    const puts = items.slice(at, at + MOST_WRITES_A_BATCH).map((Item) => ({ PutRequest: { Item } }));
    let RequestItems: BatchWriteCommandInput['RequestItems'] = { [tableName]: puts };
    // DynamoDB hands back the part of a batch that it throttled, and fails the call only if it took none.
    while (RequestItems?.[tableName]?.length) {
      const batch: BatchWriteCommandInput = { RequestItems };
      RequestItems = (await patiently(() => client.send(new BatchWriteCommand(batch)))).UnprocessedItems;
    }
  }
}

function keySchema(keys: { partitionKey: string; sortKey: string }): KeySchemaElement[] {
  return [
    { AttributeName: keys.partitionKey, KeyType: 'HASH' },
    { AttributeName: keys.sortKey, KeyType: 'RANGE' },
  ];
}
