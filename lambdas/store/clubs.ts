/**
 * A club's own item, which alone says who its members are and were. A player's item only lists where to look.
 *
 * Joining reads the club's epoch, writes it into the player's list, and appends a membership on condition of that epoch.
 * Every other write raises the epoch. So newcomers never fail each other, and once the club's epoch is higher than the
 * one in a player's list, no join can still be under way and the club can be dropped from that list.
 */

import { MAX_MEMBERS } from '../../shared/api/limits';
import type { ClubRule } from '../../shared/engine/club-rule';
import type { Language } from '../../shared/languages/list';
import { type Database, FORMAT } from './database';
import { clubKey, isId } from './keys';

/** The dates on which a player's results count in a club. */
export interface Membership {
  readonly playerId: string;
  /** A Monday, or '' for a membership that was never dated. */
  readonly from: string;
  /** The first date that no longer counts. A current member has none. */
  readonly until?: string;
  /** When the player joined, in seconds since 1970, if that was recorded. */
  readonly joined?: number;
  /** Each member who took these results over, with the Monday of the week in which they did, the earliest first. */
  readonly replacements?: readonly { readonly by: string; readonly monday: string }[];
  /** The challenges before `until` that had no result when the player was replaced, as `date#kind`. They never count. */
  readonly unplayed?: readonly string[];
}

export interface ClubItem {
  readonly id: string;
  readonly name: string;
  readonly invite: string;
  readonly language: Language;
  /** Current memberships are in order of seniority. Where two memberships fill one row, the first one's results count. */
  readonly memberships: readonly Membership[];
  /** The name of everyone who holds a membership, by id. A deleted player's name is ''. */
  readonly names: Readonly<Record<string, string>>;
  /** Each rule with the Monday from which it holds, the earliest first. */
  readonly rules: readonly { readonly from: string; readonly counts: ClubRule }[];
  /** The Monday of its first week. It is missing until upgradeClub has given the club a record of results. */
  readonly began?: string;
  readonly epoch: number;
  /** The epoch in which an owner last left. A chat that was connected before then has ended. */
  readonly ownerLeftIn?: number;
  /** Someone has left since the invite was last replaced. */
  readonly leaverHasInvite?: boolean;
  /** The site's owner started the club, and the first to join will own it. */
  readonly awaitsOwner?: true;
  /** Set while the club is not yet made, and once it is deleted. */
  readonly expiresAt?: number;
}

export interface StoredClub extends ClubItem {
  /** The ids of the current memberships, so the first is the owner's. With none, the club is not yet made or is deleted. */
  readonly members: readonly string[];
}

export function withMembers(item: ClubItem): StoredClub {
  return { ...item, members: item.memberships.filter(isCurrent).map(({ playerId }) => playerId) };
}

export function isCurrent({ until }: Membership): boolean {
  return until === undefined;
}

export function covers({ from, until = '9', unplayed }: Membership, result: { date: string; kind: string }): boolean {
  return from <= result.date && result.date < until && !unplayed?.includes(`${result.date}#${result.kind}`);
}

/** Puts the current memberships last, in the order of these ids. */
export function bySeniority(memberships: readonly Membership[], ids: readonly string[]): Membership[] {
  const seniorityOf = (membership: Membership): number =>
    isCurrent(membership) ? [...ids, membership.playerId].indexOf(membership.playerId) : -1;
  return memberships.toSorted((a, b) => seniorityOf(a) - seniorityOf(b));
}

export class Clubs {
  constructor(
    private readonly database: Database,
    private readonly fromItem: (item: ClubItem) => StoredClub,
  ) {}

  async get(id: string): Promise<StoredClub | undefined> {
    const item = isId(id) ? await this.database.get<ClubItem>(clubKey(id)) : undefined;
    return item && this.fromItem(item);
  }

  async getMany(ids: readonly string[]): Promise<StoredClub[]> {
    return (await this.database.getMany<ClubItem>(ids.map(clubKey))).map(this.fromItem);
  }

  async create(club: ClubItem): Promise<void> {
    await this.database.putIfMissing({ ...clubKey(club.id), ...club, format: FORMAT });
  }

  /** Adds a member. Returns undefined unless the club is still in the same epoch, has room and lacks this member. */
  async append(club: StoredClub, membership: Membership, name: string): Promise<StoredClub | undefined> {
    // The condition below tells a member by their name, which the club also keeps for someone who has left.
    if (membership.playerId in club.names) return this.change(club, { memberships: [...club.memberships, membership] });
    const item = await this.database.update<ClubItem>(clubKey(club.id), {
      UpdateExpression:
        'SET memberships = list_append(memberships, :added), #names.#player = :name, #format = :format REMOVE expiresAt, awaitsOwner',
      ConditionExpression: 'epoch = :epoch AND size(memberships) < :most AND attribute_not_exists(#names.#player)',
      ExpressionAttributeNames: { '#names': 'names', '#player': membership.playerId, '#format': 'format' },
      ExpressionAttributeValues: {
        ':added': [membership],
        ':format': FORMAT,
        ':name': name,
        ':epoch': club.epoch,
        ':most': club.memberships.length - club.members.length + MAX_MEMBERS,
      },
    });
    return item && this.fromItem(item);
  }

  /** Does nothing if the club's copy of the name has changed since the club was read. */
  async setName(club: StoredClub, playerId: string, name: string): Promise<void> {
    await this.database.update(clubKey(club.id), {
      UpdateExpression: 'SET #names.#player = :name ADD epoch :one',
      ConditionExpression: '#names.#player = :seen',
      ExpressionAttributeNames: { '#names': 'names', '#player': playerId },
      ExpressionAttributeValues: { ':name': name, ':seen': club.names[playerId], ':one': 1 },
    });
  }

  /** Starts a new epoch with these changes. Returns undefined if the club has changed since it was read. */
  async change(club: StoredClub, changes: Partial<ClubItem>): Promise<StoredClub | undefined> {
    const { members: _, ...item } = { ...club, ...changes, epoch: club.epoch + 1, format: FORMAT };
    const written = await this.database.put(
      { ...item, ...clubKey(club.id) },
      {
        // Within an epoch a club only gains memberships, so their number tells whether anyone has joined.
        ConditionExpression: 'epoch = :epoch AND (attribute_not_exists(memberships) OR size(memberships) = :count)',
        ExpressionAttributeValues: { ':epoch': club.epoch, ':count': club.memberships.length },
      },
    );
    return written ? withMembers(item) : undefined;
  }
}
