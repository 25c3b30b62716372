/** The few kinds of DynamoDB call that the store makes. Every write is to one item: there are no transactions. */
import { DynamoDBClient, type DynamoDBClientConfig } from '@aws-sdk/client-dynamodb';
import {
  BatchGetCommand,
  DeleteCommand,
  type DeleteCommandInput,
  DynamoDBDocumentClient,
  GetCommand,
  PutCommand,
  type PutCommandInput,
  QueryCommand,
  type QueryCommandInput,
  ScanCommand,
  type ScanCommandInput,
  UpdateCommand,
  type UpdateCommandInput,
} from '@aws-sdk/lib-dynamodb';
import pRetry from 'p-retry';
import { clientLimits, Unavailable } from '../aws';
import type { Key } from './keys';

export interface DatabaseOptions {
  readonly tableName: string;
  /** A DynamoDB-protocol server in place of AWS. It is sent dummy credentials, never the owner's. */
  readonly endpoint?: string;
  readonly region?: string;
  readonly timeoutMs?: number;
  /** Carries the requests in place of HTTP, to a table in this process. */
  readonly transport?: Pick<DynamoDBClientConfig, 'requestHandler' | 'signer'>;
}

/**
 * Every item carries a format version, and FORMAT is the newest that this code reads. Only clubs and settings are written
 * with it. The other items keep FIRST_FORMAT, so that games and counters stay readable after a deploy that rolls back.
 */
export const FORMAT = 2;
export const FIRST_FORMAT = 1;

export class NewerFormat extends Error {
  override readonly name = 'NewerFormat';

  constructor(format: unknown) {
    super(`The data has format ${format}, and this release reads up to format ${FORMAT}. Upgrade gridgames`);
  }
}

/** The one place where a stored item is trusted to have the shape that its key promises. */
export function readItem<Item>(item: Record<string, unknown>): Item {
  if (item.format !== FIRST_FORMAT && item.format !== FORMAT) throw new NewerFormat(item.format);
  return item as Item;
}

type Input<Command> = Omit<Command, 'TableName' | 'Key' | 'Item'>;
type Attributes = Record<string, unknown>;

interface Consumed {
  readonly CapacityUnits?: number;
}

interface QueryReply {
  readonly Items?: Attributes[];
  readonly LastEvaluatedKey?: Attributes;
}

/** Receives the cost of each of one request's calls. */
export interface Meter {
  record(side: 'reads' | 'writes', capacityUnits: number): void;
}

const MOST_KEYS_A_BATCH = 100;
/** Small enough that a page holds up neither the embedded server nor the table's other readers. */
const ITEMS_A_SCAN_PAGE = 500;

/** The SDK refuses an endpoint if the user's own AWS settings ask for FIPS or dual stack. */
const LOCAL = {
  credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
  useFipsEndpoint: false,
  useDualstackEndpoint: false,
};

const TEMPORARY_ERRORS = /Throttl|ProvisionedThroughputExceeded|RequestLimitExceeded|TransactionConflict/;

class PartlyRead extends Unavailable {}

function connect({ endpoint, region, timeoutMs, transport }: DatabaseOptions): DynamoDBDocumentClient {
  const target = endpoint ? { ...LOCAL, endpoint, region: region ?? 'us-east-1' } : { region };
  const client = new DynamoDBClient({ ...target, ...clientLimits(timeoutMs), ...transport });
  return DynamoDBDocumentClient.from(client, { marshallOptions: { removeUndefinedValues: true } });
}

export class Database {
  readonly tableName: string;

  constructor(
    options: DatabaseOptions,
    readonly client: DynamoDBDocumentClient = connect(options),
    private readonly meter?: Meter,
  ) {
    this.tableName = options.tableName;
  }

  /** The same table and connection, with every call reported to the meter. */
  meteredBy(meter: Meter): Database {
    return new Database({ tableName: this.tableName }, this.client, meter);
  }

  async get<Item>(key: Key): Promise<Item | undefined> {
    const command = new GetCommand({ ...this.target(), Key: key, ConsistentRead: true });
    const { Item } = await this.metered('reads', 1, () => this.client.send(command)).catch(rethrow);
    return Item && readItem<Item>(Item);
  }

  /** Returns the items that exist, in no order. DynamoDB may answer only part of a batch, so the rest is asked for again. */
  async getMany<Item>(keys: readonly Key[]): Promise<Item[]> {
    const { TableName, ReturnConsumedCapacity } = this.target();
    const items: Item[] = [];
    const readBatch = (batch: Attributes[]): Promise<void> => {
      let Keys = batch;
      const readRest = async (): Promise<void> => {
        const command = new BatchGetCommand({
          RequestItems: { [TableName]: { Keys, ConsistentRead: true } },
          ReturnConsumedCapacity,
        });
        const reply = await this.metered('reads', Keys.length, () => this.client.send(command)).catch(rethrow);
        for (const item of reply.Responses?.[TableName] ?? []) items.push(readItem<Item>(item));
        Keys = reply.UnprocessedKeys?.[TableName]?.Keys ?? [];
        if (Keys.length > 0) throw new PartlyRead('The database answered only a part of a batch');
      };
      return pRetry(readRest, {
        retries: 7,
        minTimeout: 10,
        randomize: true,
        shouldRetry: ({ error }) => error instanceof PartlyRead,
      });
    };
    const batches = Array.from({ length: Math.ceil(keys.length / MOST_KEYS_A_BATCH) }, (_, n) =>
      keys.slice(n * MOST_KEYS_A_BATCH, (n + 1) * MOST_KEYS_A_BATCH).map(({ pk, sk }) => ({ pk, sk })),
    );
    await Promise.all(batches.map(readBatch));
    return items;
  }

  /** Returns false if the condition failed. That also happens when the SDK retries a write whose first attempt landed. */
  async put<Item extends Key>(item: Item, condition: Input<PutCommandInput> = {}): Promise<boolean> {
    const command = new PutCommand({ ...this.target(), Item: { format: FIRST_FORMAT, ...item }, ...condition });
    const kilobytes = Object.values(item).reduce((sum, value) => sum + String(value).length / 1024, 0);
    const reply = await this.metered('writes', kilobytes, () => this.client.send(command)).catch(unlessConditionFailed);
    return reply !== undefined;
  }

  putIfMissing<Item extends Key>(item: Item): Promise<boolean> {
    return this.put(item, { ConditionExpression: 'attribute_not_exists(pk)' });
  }

  /** Returns the updated item, or undefined if the condition failed. */
  async update<Item>(key: Key, update: Input<UpdateCommandInput>): Promise<Item | undefined> {
    const command = new UpdateCommand({ ...this.target(), Key: key, ReturnValues: 'ALL_NEW', ...update });
    const reply = await this.metered('writes', 1, () => this.client.send(command)).catch(unlessConditionFailed);
    return reply?.Attributes && readItem<Item>(reply.Attributes);
  }

  /** An update that may create its item, and so stamps the format version on it. */
  upsert<Item>(key: Key, update: Input<UpdateCommandInput> = {}): Promise<Item | undefined> {
    const { UpdateExpression: clauses = '' } = update;
    const stamp = 'SET #format = if_not_exists(#format, :format)';
    return this.update(key, {
      ...update,
      UpdateExpression: clauses.includes('SET ') ? clauses.replace('SET ', `${stamp}, `) : `${stamp} ${clauses}`.trim(),
      ExpressionAttributeNames: { ...update.ExpressionAttributeNames, '#format': 'format' },
      ExpressionAttributeValues: { ...update.ExpressionAttributeValues, ':format': FIRST_FORMAT },
    });
  }

  /** Does nothing if the condition fails. */
  async delete(key: Key, condition: Input<DeleteCommandInput> = {}): Promise<void> {
    const command = new DeleteCommand({ ...this.target(), Key: key, ...condition });
    await this.metered('writes', 1, () => this.client.send(command)).catch(unlessConditionFailed);
  }

  /** Follows DynamoDB's 1 MB pages until it has `limit` items or there are no more. */
  async query<Item>(query: Input<QueryCommandInput>, limit = Number.POSITIVE_INFINITY): Promise<Item[]> {
    const items: Item[] = [];
    let ExclusiveStartKey: Attributes | undefined;
    do {
      const Limit = Number.isFinite(limit) ? limit - items.length : undefined;
      const command = new QueryCommand({ ...this.target(), ...query, Limit, ExclusiveStartKey });
      const reply: QueryReply = await this.metered('reads', 1, () => this.client.send(command)).catch(rethrow);
      for (const item of reply.Items ?? []) items.push(readItem<Item>(item));
      ExclusiveStartKey = reply.LastEvaluatedKey;
    } while (ExclusiveStartKey && items.length < limit);
    return items;
  }

  /** A consistent read of the items with this partition key, in the order of their sort keys. */
  partition<Item>(pk: string, limit?: number): Promise<Item[]> {
    const query = { KeyConditionExpression: 'pk = :pk', ExpressionAttributeValues: { ':pk': pk } };
    return this.query({ ...query, ConsistentRead: true }, limit);
  }

  /** Reads one page of the whole table, and returns the items on it that pass the filter. The last page has no cursor. */
  async scanPage<Item>(filter: Input<ScanCommandInput>, cursor?: Key): Promise<{ items: Item[]; cursor?: Key }> {
    const command = new ScanCommand({
      ...this.target(),
      ...filter,
      Limit: ITEMS_A_SCAN_PAGE,
      ExclusiveStartKey: cursor,
    });
    const { Items = [], LastEvaluatedKey: last } = await this.client.send(command).catch(rethrow);
    return { items: Items.map((item) => readItem<Item>(item)), cursor: last && { ...last, pk: last.pk, sk: last.sk } };
  }

  private target(): { TableName: string; ReturnConsumedCapacity?: 'TOTAL' } {
    return { TableName: this.tableName, ReturnConsumedCapacity: this.meter && 'TOTAL' };
  }

  /** A call that fails reports no units, but may well be billed, so it is counted at its expected cost. */
  private async metered<Reply extends { ConsumedCapacity?: Consumed | Consumed[] }>(
    side: 'reads' | 'writes',
    expectedUnits: number,
    send: () => Promise<Reply>,
  ): Promise<Reply> {
    if (!this.meter) return send();
    let units = expectedUnits;
    try {
      const reply = await send();
      units = [reply.ConsumedCapacity].flat()[0]?.CapacityUnits ?? units;
      return reply;
    } finally {
      this.meter.record(side, units);
    }
  }

  close(): void {
    this.client.destroy();
  }
}

function unlessConditionFailed(error: unknown): undefined {
  return nameOf(error) === 'ConditionalCheckFailedException' ? undefined : rethrow(error);
}

/** A 4xx other than a throttle is our own fault, such as a missing grant. Any other failed call may be temporary. */
function rethrow(error: unknown): never {
  const wire = (error as { $metadata?: { httpStatusCode?: number } } | undefined)?.$metadata;
  const refused = Math.floor((wire?.httpStatusCode ?? 0) / 100) === 4 && !TEMPORARY_ERRORS.test(nameOf(error));
  throw wire && !refused ? new Unavailable('The database did not answer', { cause: error }) : error;
}

export function nameOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'name' in error ? String(error.name) : '';
}
