/** The clubs' chats. They share one partition, so that the timer finds them with one query and reads no other club. */

import { randomUUID } from 'node:crypto';
import { untilWon } from '../aws';
import type { ClubItem } from './clubs';
import type { Database } from './database';
import { CHATS_PARTITION, chatKey, lastPostKey } from './keys';

/** Why a message was not delivered: the HTTP status of the chat's reply, or why there was none. */
export type Failure = number | 'no-connection' | 'no-answer';

export interface StoredChat {
  readonly clubId: string;
  /** The webhook. It is a secret. */
  readonly url: string;
  /** The hour of the post, in the site's time zone. */
  readonly hour: number;
  /** The club's epoch when its owner connected the chat. */
  readonly epoch: number;
  /** Changes with every write. */
  readonly revision: string;
  /** The last date whose post was sent or skipped. It is written before the post is sent. */
  readonly doneDate?: string;
  /** The Monday of the last week in which a post was sent. */
  readonly postedWeek?: string;
  /** Set while a date's post waits to be tried again. `at` is in milliseconds since 1970. */
  readonly retry?: { readonly date: string; readonly attempts: number; readonly at: number };
  /** Why the last post failed. */
  readonly failure?: Failure;
  /** On how many days running the chat has rejected the post. */
  readonly rejectedDays?: number;
  /** No post is tried until the owner connects the chat again. */
  readonly stopped?: boolean;
}

/** Only a club's owner can connect its chat, so the chat ends when an owner leaves. */
export function hasOwnerLeft(chat: StoredChat, { ownerLeftIn = 0 }: ClubItem): boolean {
  return chat.epoch < ownerLeftIn;
}

export class Chats {
  constructor(
    private readonly database: Database,
    private readonly fromItem: (item: StoredChat) => StoredChat,
  ) {}

  async get(clubId: string): Promise<StoredChat | undefined> {
    const item = await this.database.get<StoredChat>(chatKey(clubId));
    return item && this.fromItem(item);
  }

  async all(): Promise<StoredChat[]> {
    const items = await this.database.partition<StoredChat>(CHATS_PARTITION);
    return items.map(this.fromItem);
  }

  /** Returns undefined if it lost a race. A new webhook keeps the record of what was posted, so no post comes twice. */
  async connect(chat: Pick<StoredChat, 'clubId' | 'url' | 'hour' | 'epoch'>): Promise<StoredChat | undefined> {
    const stored = await this.get(chat.clubId);
    const { doneDate, postedWeek } = stored ?? (await this.database.get<StoredChat>(lastPostKey(chat.clubId))) ?? {};
    const connected = { ...chat, doneDate, postedWeek, revision: randomUUID() };
    if (stored) return this.replace(stored, connected);
    return (await this.database.putIfMissing({ ...connected, ...chatKey(chat.clubId) })) ? connected : undefined;
  }

  /** Forgets the webhook, and leaves the record of what was posted with the club. */
  async disconnect(clubId: string): Promise<void> {
    await untilWon(async () => {
      const chat = await this.get(clubId);
      if (!chat) return true;
      await this.database.put({ ...lastPostKey(clubId), doneDate: chat.doneDate, postedWeek: chat.postedWeek });
      await this.database.delete(chatKey(clubId), {
        ConditionExpression: 'revision = :read',
        ExpressionAttributeValues: { ':read': chat.revision },
      });
      return undefined;
    });
  }

  /** Forgets the webhook of an owner who has left. The chat stays with its host, so that the next owner is told. */
  async endIfOwnerLeft(club: ClubItem): Promise<void> {
    const chat = await this.get(club.id);
    if (chat && hasOwnerLeft(chat, club))
      await this.replace(chat, { ...chat, url: new URL(chat.url).origin, stopped: true });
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
