/** The clubs' chats. They share one partition, so that the timer finds them with one query and reads no other club. */
import { randomUUID } from 'node:crypto';
import { type Database, SET_FORMAT } from './database';
import { CHATS_PARTITION, chatKey } from './keys';

export interface StoredChat {
  readonly clubId: string;
  /** The webhook. It is a secret. */
  readonly url: string;
  /** The hour of the post, in the site's time zone. */
  readonly hour: number;
  /** Changes with every write. */
  readonly revision: string;
  /** The last date whose post was sent or skipped. It is written before the post is sent. */
  readonly doneDate?: string;
  /** The Monday of the last week in which a post was sent. */
  readonly postedWeek?: string;
  /** Set while a date's post waits to be tried again. `at` is in milliseconds since 1970. */
  readonly retry?: { readonly date: string; readonly attempts: number; readonly at: number };
  /** Why the last post failed. */
  readonly problem?: string;
  /** No post is tried until the owner connects the chat again. */
  readonly stopped?: boolean;
}

export class Chats {
  constructor(private readonly database: Database) {}

  get(clubId: string): Promise<StoredChat | undefined> {
    return this.database.get<StoredChat>(chatKey(clubId));
  }

  all(): Promise<StoredChat[]> {
    return this.database.query<StoredChat>({
      KeyConditionExpression: 'pk = :pk',
      ExpressionAttributeValues: { ':pk': CHATS_PARTITION },
      ConsistentRead: true,
    });
  }

  /** Keeps the record of what has been posted, so that a new webhook does not bring today's post a second time. */
  async connect(clubId: string, url: string, hour: number): Promise<void> {
    await this.database.update(chatKey(clubId), {
      UpdateExpression: `SET clubId = :clubId, #url = :url, #hour = :hour, revision = :revision, ${SET_FORMAT.expression} REMOVE problem, stopped`,
      ExpressionAttributeNames: { '#url': 'url', '#hour': 'hour', ...SET_FORMAT.names },
      ExpressionAttributeValues: {
        ':clubId': clubId,
        ':url': url,
        ':hour': hour,
        ':revision': randomUUID(),
        ...SET_FORMAT.values,
      },
    });
  }

  /** Replaces `read` by `changed`. Returns undefined if the chat has been changed or deleted since it was read. */
  async replace(read: StoredChat, changed: StoredChat): Promise<StoredChat | undefined> {
    const next = { ...changed, revision: randomUUID() };
    const written = await this.database.put(
      { ...next, ...chatKey(read.clubId) },
      {
        // The new revision passes too, because the SDK may repeat a write that has landed.
        ConditionExpression: 'revision IN (:read, :next)',
        ExpressionAttributeValues: { ':read': read.revision, ':next': next.revision },
      },
    );
    return written ? next : undefined;
  }

  delete(clubId: string): Promise<void> {
    return this.database.delete(chatKey(clubId));
  }
}
