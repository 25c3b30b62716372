/** Which items a backup holds, and in what order they are read. A new sort of item is included without any change here. */
import { unmarshall } from '@aws-sdk/util-dynamodb';
import { addDays, utcDateOf } from '../../../shared/engine/days';
import type { SiteSettings } from '../../settings';
import type { ClubItem } from '../clubs';
import { type Database, nameOf, readItem } from '../database';
import { type EntryItem, entryFromItem, type StoredEntry } from '../entries';
import * as keys from '../keys';
import { Site } from '../site';
import { patiently } from './throughput';
import { type ScanInput, scan } from './upkeep';

export type Item = keys.Key & { readonly expiresAt?: number } & Readonly<Record<string, unknown>>;

/** Names the backup whose restore into a table has begun and not ended. */
export interface RestoreMark {
  readonly madeAt: string;
  readonly sha256: string;
}

const GAMES = [keys.gameKey('')];
const FOUNDATIONS = [keys.playerKey(''), keys.puzzleKey(''), keys.sealKey('')];

/** Counters and claims matter only to the running site. The timer draws again, and a restore rebuilds the tallies. */
const LEFT_OUT = [
  keys.STATUS_KEY,
  keys.spendingKey('', ''),
  keys.searchesKey(''),
  keys.drawKey('', ''),
  keys.passkeyChallengeKey(''),
  keys.tallyKey('', 0),
  keys.bucketKey('', 0, 0),
].map(partitionType);

export function lasts(item: Item, now: Date): boolean {
  return !keys.hasExpired(item, now) && !LEFT_OUT.includes(partitionType(item)) && item.sk !== keys.searchKey('').sk;
}

/**
 * A DynamoDB table cannot be read at one instant, so the items that refer to others are read first, and the items that
 * they refer to later. Then a backup made during play never has a result without its finished game, or a game without
 * its challenge or its player. It can have the reverse, as an interrupted request leaves it, and a restore completes that.
 */
export async function* itemsInOrder(database: Database, now: () => Date): AsyncGenerator<Item[]> {
  // A site's date is at most a day from UTC's, and a challenge can open until an hour after its date.
  const firstOpenDate = addDays(utcDateOf(now().getTime()), -2);
  const mayBeOpen = (item: Item): boolean =>
    item.pk.startsWith(keys.dayPartition('')) && item.pk >= keys.dayPartition(firstOpenDate);
  for await (const items of scan<Item>(database, bySortKey([...GAMES, ...FOUNDATIONS], 'NOT')))
    yield items.filter((item) => !mayBeOpen(item));
  yield* scan<Item>(database, bySortKey(GAMES));
  for (let date = firstOpenDate; date <= addDays(utcDateOf(now().getTime()), 1); date = addDays(date, 1)) {
    const ExpressionAttributeValues = { ':pk': keys.dayPartition(date) };
    const query = { KeyConditionExpression: 'pk = :pk', ExpressionAttributeValues, ConsistentRead: true };
    yield await patiently(() => database.query<Item>(query));
  }
  yield* scan<Item>(database, bySortKey(FOUNDATIONS));
}

/** Reads an item in DynamoDB's own JSON, in which bytes are base64. */
export function parseItem(json: string): Item {
  const decode = (key: string, value: unknown): unknown =>
    key === 'B' && typeof value === 'string' ? Buffer.from(value, 'base64') : value;
  return readItem<Item>(unmarshall(JSON.parse(json, decode)));
}

export function entriesIn(items: readonly Item[]): StoredEntry[] {
  return items.filter((item): item is Item & EntryItem => item.rankSk !== undefined).map(entryFromItem);
}

export function isSettings(item: Item): item is Item & SiteSettings {
  return item.pk === keys.SETTINGS_KEY.pk && item.sk === keys.SETTINGS_KEY.sk;
}

/** What a restore needs to know of a backup before it writes. */
export class Contents {
  entries = 0;
  players = 0;
  clubs = 0;
  settings?: SiteSettings;
  /** A deleted player's item expires within weeks, so these are few. */
  readonly deletedPlayerIds = new Set<string>();

  add(item: Item): void {
    if (item.rankSk !== undefined) this.entries++;
    if (isSettings(item)) this.settings = item;
    if (item.sk === keys.clubKey('').sk && item.expiresAt === undefined) this.clubs++;
    if (item.sk !== keys.playerKey('').sk) return;
    if (item.removed) this.deletedPlayerIds.add(String(item.id));
    else this.players++;
  }
}

export function restoreMarkIn(items: readonly Item[]): Item | undefined {
  return items.find(({ pk }) => pk === keys.RESTORE_KEY.pk);
}

export function unfinishedRestore(database: Database): Promise<RestoreMark | undefined> {
  return database.get(keys.RESTORE_KEY);
}

export async function markRestore(database: Database, mark: RestoreMark | undefined): Promise<void> {
  await (mark ? database.put({ ...keys.RESTORE_KEY, ...mark }) : database.delete(keys.RESTORE_KEY));
}

/** A site stores its settings, its challenges, their boards and its first invite's club before anyone visits, so those items do not count. */
export async function hasBeenUsed(database: Database, now: Date): Promise<boolean> {
  const madeByPeople = [keys.gameKey, keys.playerKey, keys.clubKey].map((key) => key('').sk);
  try {
    const unclaimed = [...((await new Site(database).owners()).clubIds ?? [])].map(keys.clubKey);
    const isUsed = (item: Item): boolean =>
      madeByPeople.includes(item.sk) && !keys.hasExpired(item, now) && !unclaimed.some(({ pk }) => pk === item.pk);
    for await (const items of scan<Item>(database, { ConsistentRead: true })) {
      if (items.some(isUsed)) return true;
    }
    return false;
  } catch (error) {
    // The items of another program do not have our format version.
    if (nameOf(error) === 'NewerFormat') return true;
    throw error;
  }
}

/** Ends every invite that would make its taker an owner of the site. Its club is deleted, unless someone has joined it. */
export async function endOwnersInvites(database: Database): Promise<void> {
  const site = new Site(database);
  for (const id of (await site.owners()).clubIds ?? []) {
    const club = await database.get<ClubItem>(keys.clubKey(id));
    if (club?.awaitsOwner) await database.delete(keys.clubKey(id));
    await site.changeOwners('DELETE', 'clubIds', id);
  }
}

/** Returns 'game' for 'game#1f'. */
function partitionType({ pk }: keys.Key): string {
  return pk.replace(/#.*/s, '');
}

function bySortKey(examples: readonly keys.Key[], negation: 'NOT' | '' = ''): ScanInput {
  return {
    FilterExpression: `${negation} sk IN (${examples.map(({ sk }) => `:${sk}`).join(', ')})`.trim(),
    ExpressionAttributeValues: Object.fromEntries(examples.map(({ sk }) => [`:${sk}`, sk])),
    ConsistentRead: true,
  };
}
