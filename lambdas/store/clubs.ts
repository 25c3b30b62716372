/**
 * A club's own item, which alone says who its members are and were. A player's item only lists where to look.
 *
 * Joining reads the club's epoch, writes it into the player's list, and appends the player on condition of that epoch.
 * Every other change of the members raises the epoch. So joins never fail each other, and once the club's epoch is higher
 * than the one in a player's list, no join can still be under way and the club can be dropped from that list.
 */
import { MAX_MEMBERS } from '../../shared/api/types';
import type { ClubRule } from '../../shared/engine/club-rule';
import type { Database } from './database';
import { clubKey, isId } from './keys';

/** The dates on which a player's results count in a club. */
export interface Membership {
  readonly playerId: string;
  /** A Monday, or '' for a membership that was never dated. */
  readonly from: string;
  /** The first date that no longer counts. A current member has none. */
  readonly until?: string;
  /** The member whose rows these results now fill, after the owner replaced the player. */
  readonly replacedBy?: string;
}

export function covers(membership: Membership, date: string): boolean {
  return membership.from <= date && !endsBy(membership, date);
}

/** Whether nothing counts from this date on. */
export function endsBy({ until }: Membership, date: string): boolean {
  return until !== undefined && until <= date;
}

export interface StoredClub {
  readonly id: string;
  readonly name: string;
  readonly invite: string;
  /** In the order of joining, so the first is the owner. With none, the club is not yet made or has been deleted. */
  readonly members: readonly string[];
  /** Those of the current members, and the ended ones that cover a closed week. */
  readonly memberships: readonly Membership[];
  /** The name of everyone who has a row, by id. A deleted player's name is ''. */
  readonly names: Readonly<Record<string, string>>;
  /** Each rule with the Monday from which it holds, the earliest first. */
  readonly rules: readonly { readonly from: string; readonly counts: ClubRule }[];
  /** The Monday of its first week. A club from before clubs kept their own results has none until loadClub upgrades it. */
  readonly began?: string;
  readonly epoch: number;
  /** Raised by each write that leaves the epoch alone, so that `change` cannot overwrite such a write. */
  readonly version: number;
  /** Raised whenever a closed week may have changed. Winners that were stored under another revision are out of date. */
  readonly revision: number;
  /** Someone has left since the invite was last replaced. */
  readonly leaverHasInvite?: boolean;
  /** The site's owner started the club, and the first to join will own it. */
  readonly awaitsOwner?: true;
  /** Set while the club is not yet made, and once it is deleted. */
  readonly expiresAt?: number;
}

/** An item that has not been upgraded has only these attributes. */
export type ClubItem = Pick<StoredClub, 'id' | 'name' | 'invite' | 'members' | 'epoch'> & Partial<StoredClub>;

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

  async create(club: StoredClub): Promise<void> {
    await this.database.putIfMissing({ ...clubKey(club.id), ...club });
  }

  /** Adds a member. Returns undefined unless the club is still in the same epoch, has room and lacks this member. */
  append({ id, epoch }: StoredClub, membership: Membership, name: string): Promise<StoredClub | undefined> {
    const { playerId } = membership;
    return this.database.update<StoredClub>(clubKey(id), {
      UpdateExpression:
        'SET members = list_append(members, :members), memberships = list_append(memberships, :memberships), ' +
        '#names.#player = :name ADD version :one REMOVE expiresAt, awaitsOwner',
      ConditionExpression: 'epoch = :epoch AND size(members) < :most AND NOT contains(members, :player)',
      ExpressionAttributeNames: { '#names': 'names', '#player': playerId },
      ExpressionAttributeValues: {
        ':members': [playerId],
        ':memberships': [membership],
        ':name': name,
        ':one': 1,
        ':player': playerId,
        ':epoch': epoch,
        ':most': MAX_MEMBERS,
      },
    });
  }

  /** Does nothing if the club's copy of the name has changed since the club was read. */
  async setName(club: StoredClub, playerId: string, name: string): Promise<void> {
    await this.database.update(clubKey(club.id), {
      UpdateExpression: 'SET #names.#player = :name ADD version :one',
      ConditionExpression: '#names.#player = :seen',
      ExpressionAttributeNames: { '#names': 'names', '#player': playerId },
      ExpressionAttributeValues: { ':name': name, ':seen': club.names[playerId], ':one': 1 },
    });
  }

  /** Makes the next reader work out the winners of every closed week again. */
  async raiseRevision(id: string): Promise<void> {
    await this.database.update(clubKey(id), {
      UpdateExpression: 'ADD revision :one, version :one',
      ConditionExpression: 'attribute_exists(pk)',
      ExpressionAttributeValues: { ':one': 1 },
    });
  }

  /** Starts a new epoch with these changes. Returns undefined if the club has changed since it was read. */
  async change(club: StoredClub, changes: Partial<StoredClub>): Promise<StoredClub | undefined> {
    const changed = { ...club, ...changes, epoch: club.epoch + 1 };
    const written = await this.database.put(
      { ...changed, ...clubKey(club.id) },
      {
        ConditionExpression: 'epoch = :epoch AND (version = :version OR attribute_not_exists(version))',
        ExpressionAttributeValues: { ':epoch': club.epoch, ':version': club.version },
      },
    );
    return written ? changed : undefined;
  }
}
