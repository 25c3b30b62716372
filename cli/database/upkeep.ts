/** Work on a whole table, for `serve` and `admin`. No deployed function is granted these calls. */
import { CreateTableCommand, DescribeTableCommand, type KeySchemaElement } from '@aws-sdk/client-dynamodb';
import { paginateScan } from '@aws-sdk/lib-dynamodb';
import pRetry from 'p-retry';
import { type EntryItem, entryFromItem, type StoredEntry } from '../../lambdas/leaderboards/entries';
import { type Database, nameOf, readItem } from '../../lambdas/table/database';
import type { Key } from '../../lambdas/table/keys';
import { TABLE } from '../../lambdas/table/keys';

/** Leaves TTL out, since the embedded server has none. Expiry is checked in code as well. */
export async function ensureTable({ client, tableName }: Database): Promise<void> {
  const { index } = TABLE;
  const keys = [TABLE.partitionKey, TABLE.sortKey, index.partitionKey, index.sortKey];
  const create = new CreateTableCommand({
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
  });
  await client.send(create).catch((error: unknown) => {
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

/** The entries of every puzzle, in no order, a batch at a time. */
export async function* allEntries(database: Database): AsyncGenerator<StoredEntry[]> {
  for await (const items of scan<EntryItem>(database, { IndexName: TABLE.index.name })) yield items.map(entryFromItem);
}

/**
 * Writes every entry again as it is, which makes the embedded server write its index row. Safe while people play.
 * Gives the number of rows that stand for no entry, which no call can take out.
 */
export async function reindex(database: Database): Promise<number> {
  const rewrite = async ({ pk, sk, rankSk }: Key & EntryItem): Promise<boolean> => {
    const update = {
      UpdateExpression: 'SET rankSk = :rankSk',
      ConditionExpression: 'rankSk = :rankSk',
      ExpressionAttributeValues: { ':rankSk': rankSk },
    };
    return (await database.update({ pk, sk }, update)) !== undefined;
  };
  const written = new Set<string>();
  for await (const items of scan<Key & EntryItem>(database, { FilterExpression: 'attribute_exists(rankSk)' })) {
    for (const item of items) if (await rewrite(item)) written.add(item.rankSk);
  }
  let strays = 0;
  for await (const rows of scan<Key & EntryItem>(database, { IndexName: TABLE.index.name })) {
    // A row that was not written above may be of a game that has finished since.
    for (const row of rows) if (!written.has(row.rankSk) && !(await rewrite(row))) strays++;
  }
  return strays;
}

async function* scan<Item>(
  { client, tableName }: Database,
  input: { IndexName?: string; FilterExpression?: string },
): AsyncGenerator<Item[]> {
  for await (const { Items = [] } of paginateScan({ client, pageSize: 500 }, { TableName: tableName, ...input })) {
    yield Items.map((item) => readItem<Item>(item));
  }
}

function keySchema(keys: { partitionKey: string; sortKey: string }): KeySchemaElement[] {
  return [
    { AttributeName: keys.partitionKey, KeyType: 'HASH' },
    { AttributeName: keys.sortKey, KeyType: 'RANGE' },
  ];
}
