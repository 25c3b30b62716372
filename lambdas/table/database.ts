/** The few kinds of DynamoDB call that the store makes. Every write is to one item, and conditional. */
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import {
  DynamoDBDocumentClient,
  GetCommand,
  PutCommand,
  type PutCommandInput,
  QueryCommand,
  type QueryCommandInput,
  UpdateCommand,
  type UpdateCommandInput,
} from '@aws-sdk/lib-dynamodb';
import { clientLimits, Unavailable } from '../aws';
import type { Key } from './keys';

export interface DatabaseOptions {
  readonly tableName: string;
  /** A DynamoDB-protocol server in place of AWS. It is sent dummy credentials, never the owner's. */
  readonly endpoint?: string;
  readonly region?: string;
  readonly timeoutMs?: number;
}

/** Every item carries this. A release that changes an item's shape raises it, and upgrades older items in readItem. */
export const FORMAT = 1;

export class NewerFormat extends Error {
  override readonly name = 'NewerFormat';

  constructor(format: unknown) {
    super(`The data has format ${format}, and this release reads up to format ${FORMAT}. Upgrade gridgames`);
  }
}

/** The one place where a stored item is trusted to have the shape that its key promises. */
export function readItem<Item>(item: Record<string, unknown>): Item {
  if (item.format !== FORMAT) throw new NewerFormat(item.format);
  return item as Item;
}

type Input<Command> = Omit<Command, 'TableName' | 'Key' | 'Item'>;
type Attributes = Record<string, unknown>;

interface QueryReply {
  readonly Items?: Attributes[];
  readonly LastEvaluatedKey?: Attributes;
}

/** The SDK refuses an endpoint if the user's own AWS settings ask for FIPS or dual stack. */
const LOCAL = {
  credentials: { accessKeyId: 'local', secretAccessKey: 'local' },
  useFipsEndpoint: false,
  useDualstackEndpoint: false,
};

const PASSING_REFUSALS = /Throttl|ProvisionedThroughputExceeded|RequestLimitExceeded|TransactionConflict/;

export class Database {
  readonly client: DynamoDBDocumentClient;
  readonly tableName: string;

  constructor({ tableName, endpoint, region, timeoutMs }: DatabaseOptions) {
    const target = endpoint ? { ...LOCAL, endpoint, region: region ?? 'us-east-1' } : { region };
    const client = new DynamoDBClient({ ...target, ...clientLimits(timeoutMs) });
    this.client = DynamoDBDocumentClient.from(client, { marshallOptions: { removeUndefinedValues: true } });
    this.tableName = tableName;
  }

  async get<Item>(key: Key): Promise<Item | undefined> {
    const command = new GetCommand({ TableName: this.tableName, Key: key, ConsistentRead: true });
    const { Item } = await this.client.send(command).catch(rethrow);
    return Item && readItem<Item>(Item);
  }

  /** False where the condition failed, which a retry of this very write can also cause. */
  async put(item: Key, condition: Input<PutCommandInput>): Promise<boolean> {
    const command = new PutCommand({ TableName: this.tableName, Item: { ...item, format: FORMAT }, ...condition });
    return (await this.client.send(command).catch(unlessConditionFailed)) !== undefined;
  }

  async putIfMissing(item: Key): Promise<void> {
    await this.put(item, { ConditionExpression: 'attribute_not_exists(pk)' });
  }

  /** The item as the update left it, or undefined where the condition failed. */
  async update<Item>(key: Key, update: Input<UpdateCommandInput>): Promise<Item | undefined> {
    const command = new UpdateCommand({ TableName: this.tableName, Key: key, ReturnValues: 'ALL_NEW', ...update });
    const reply = await this.client.send(command).catch(unlessConditionFailed);
    return reply?.Attributes && readItem<Item>(reply.Attributes);
  }

  /** Goes on past DynamoDB's 1 MB replies until it has `limit` items or there are no more. */
  async query<Item>(query: Input<QueryCommandInput>, limit = Number.POSITIVE_INFINITY): Promise<Item[]> {
    const items: Item[] = [];
    let ExclusiveStartKey: Attributes | undefined;
    do {
      const Limit = Number.isFinite(limit) ? limit - items.length : undefined;
      const command = new QueryCommand({ TableName: this.tableName, ...query, Limit, ExclusiveStartKey });
      const reply: QueryReply = await this.client.send(command).catch(rethrow);
      for (const item of reply.Items ?? []) items.push(readItem<Item>(item));
      ExclusiveStartKey = reply.LastEvaluatedKey;
    } while (ExclusiveStartKey && items.length < limit);
    return items;
  }

  close(): void {
    this.client.destroy();
  }
}

function unlessConditionFailed(error: unknown): undefined {
  return nameOf(error) === 'ConditionalCheckFailedException' ? undefined : rethrow(error);
}

/** A 4xx other than a throttle is our own fault, such as a missing grant. Anything else on the wire may pass. */
function rethrow(error: unknown): never {
  const wire = (error as { $metadata?: { httpStatusCode?: number } } | undefined)?.$metadata;
  const refused = Math.floor((wire?.httpStatusCode ?? 0) / 100) === 4 && !PASSING_REFUSALS.test(nameOf(error));
  throw wire && !refused ? new Unavailable('The database did not answer', { cause: error }) : error;
}

export function nameOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'name' in error ? String(error.name) : '';
}
