/**
 * A club is one item, which alone says who its members are. A player's item only notes where to look.
 *
 * Joining reads the club's epoch, notes it in the player, and appends the player on condition of that epoch. Anything
 * that takes a member out raises the epoch. So joins never fail each other, and once the epoch has passed a note, no join
 * can still be under way for it and the note can be dropped.
 */
import { MAX_MEMBERS } from '../../shared/api/types';
import type { Database } from '../table/database';
import { clubKey, isId } from '../table/keys';

export interface StoredClub {
  readonly id: string;
  readonly name: string;
  readonly invite: string;
  /** In the order of joining, so the first is the owner. With none, the club is not yet made or has been deleted. */
  readonly members: readonly string[];
  readonly epoch: number;
  /** Someone has left since the invite was last replaced. */
  readonly leaverHasInvite?: boolean;
  /** Set while it has no member. */
  readonly expiresAt?: number;
}

export class Clubs {
  constructor(private readonly database: Database) {}

  async get(id: string): Promise<StoredClub | undefined> {
    return isId(id) ? this.database.get<StoredClub>(clubKey(id)) : undefined;
  }

  getMany(ids: readonly string[]): Promise<StoredClub[]> {
    return this.database.getMany<StoredClub>(ids.map(clubKey));
  }

  /** Undefined unless the club is still as it was read in its epoch, has room and lacks this member. */
  append({ id, epoch }: StoredClub, playerId: string): Promise<StoredClub | undefined> {
    return this.database.update<StoredClub>(clubKey(id), {
      UpdateExpression: 'SET members = list_append(members, :new) REMOVE expiresAt',
      ConditionExpression: 'epoch = :epoch AND size(members) < :most AND NOT contains(members, :player)',
      ExpressionAttributeValues: { ':new': [playerId], ':player': playerId, ':epoch': epoch, ':most': MAX_MEMBERS },
    });
  }

  /** Starts a new epoch, with these changes. Undefined where anything has happened to the club since it was read. */
  async change(club: StoredClub, changes: Partial<StoredClub>): Promise<StoredClub | undefined> {
    const changed = { ...club, ...changes, epoch: club.epoch + 1 };
    const written = await this.database.put(
      { ...changed, ...clubKey(club.id) },
      {
        ConditionExpression: 'epoch = :epoch AND size(members) = :size',
        ExpressionAttributeValues: { ':epoch': club.epoch, ':size': club.members.length },
      },
    );
    return written ? changed : undefined;
  }

  async create(club: StoredClub): Promise<void> {
    await this.database.putIfMissing({ ...clubKey(club.id), ...club });
  }
}
