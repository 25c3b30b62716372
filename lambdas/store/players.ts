import { MAX_CLUBS_A_PLAYER } from '../../shared/api/limits';
import { UNLISTED_NAME } from '../../shared/text/name';
import type { Database } from './database';
import { isId, type Key, playerKey } from './keys';

/** What a player signs in with. It is part of the player's item, so that checking a key takes no further read. */
export interface Credentials {
  /** The hash of the oldest key, or '' for a player who has revoked their last one. */
  readonly keyHash: string;
  /** The hashes of the keys after the first, the oldest first. */
  readonly laterKeyHashes?: readonly string[];
  readonly passkeys?: readonly StoredPasskey[];
  /** Rises with each change of the fields above. It is missing until the first. */
  readonly credentialsVersion?: number;
}

export interface StoredPasskey {
  readonly credentialId: string;
  readonly publicKey: string;
  /** A security key counts its signatures, which gives away a copy of it. Most other passkeys always say 0. */
  readonly counter: number;
  readonly name: string;
  readonly host: string;
  readonly createdAt: string;
  readonly usedAt?: string;
}

export interface StoredPlayer extends Credentials {
  readonly id: string;
  /** Empty once the player has been deleted. */
  readonly name: string;
  /** False until the player gives a name. Read it through `isNamed`. */
  readonly named?: boolean;
  /** The player's own choice of whether strangers see their name, if they have made one. Read it through `isListed`. */
  readonly listed?: boolean;
  readonly createdAt: string;
  /** Each club that the player may be in, with its epoch when they asked to join. The club's own item is the truth. */
  readonly clubs: Readonly<Record<string, number>>;
  /** Clubs that were dropped from `clubs` to make room, and whose closed weeks still show the player. */
  readonly pastClubs?: ReadonlySet<string>;
  readonly removed?: true;
  /** A player expires until they have a counted try or a club, and again once their deletion is complete. */
  readonly expiresAt?: number;
}

/** What a player is shown as until they give a name. */
export const DEFAULT_NAME = 'Player';

const IS_PLAYER = 'attribute_exists(pk) AND attribute_not_exists(removed)';

/** Every club in which the player may have a row. */
export function clubIdsOf({ clubs, pastClubs = new Set() }: StoredPlayer): string[] {
  return [...new Set([...Object.keys(clubs), ...pastClubs])];
}

/**
 * By default a name is public only until its player first joins a club. A player's list keeps a club that they have left
 * until another needs its room, so only someone who has never joined one has an empty list.
 */
export function isListed(player: StoredPlayer): boolean {
  return player.listed ?? clubIdsOf(player).length === 0;
}

export class Players {
  constructor(private readonly database: Database) {}

  async get(id: string): Promise<StoredPlayer | undefined> {
    return isId(id) ? this.database.get<StoredPlayer>(playerKey(id)) : undefined;
  }

  /** The names that anyone may see, by the players' ids. Deleted players are left out. */
  async publicNamesOf(ids: readonly string[]): Promise<Map<string, string>> {
    return new Map(
      (await this.#getMany(ids)).map((player) => [player.id, isListed(player) ? player.name : UNLISTED_NAME]),
    );
  }

  /** The real names, which only the players' own clubs and the site's owner may see. Deleted players are left out. */
  async namesOf(ids: readonly string[]): Promise<Map<string, string>> {
    return new Map((await this.#getMany(ids)).map(({ id, name }) => [id, name]));
  }

  async #getMany(ids: readonly string[]): Promise<StoredPlayer[]> {
    const players = await this.database.getMany<StoredPlayer>([...new Set(ids)].map(playerKey));
    return players.filter(({ removed }) => !removed);
  }

  /** The players on one page of a scan of the whole table, those who have expired or been removed included. */
  scanPage(cursor?: Key): Promise<{ items: StoredPlayer[]; cursor?: Key }> {
    const filter = { FilterExpression: 'sk = :sk', ExpressionAttributeValues: { ':sk': playerKey('').sk } };
    return this.database.scanPage<StoredPlayer>({ ...filter, ConsistentRead: true }, cursor);
  }

  /** Returns false if the id is taken. */
  create(player: StoredPlayer): Promise<boolean> {
    return this.database.putIfMissing({ ...playerKey(player.id), ...player });
  }

  /** Returns false if there is no such player, or if `ifUnnamed` finds that they have been given a name. */
  async rename(id: string, name: string, ifUnnamed = false): Promise<boolean> {
    const renamed = await this.database.update(playerKey(id), {
      UpdateExpression: 'SET #name = :name, #named = :yes',
      ConditionExpression: ifUnnamed ? `${IS_PLAYER} AND NOT #named = :yes` : IS_PLAYER,
      ExpressionAttributeNames: { '#name': 'name', '#named': 'named' },
      ExpressionAttributeValues: { ':name': name, ':yes': true },
    });
    return renamed !== undefined;
  }

  async setListed(id: string, listed: boolean): Promise<void> {
    await this.database.update(playerKey(id), {
      UpdateExpression: 'SET listed = :listed',
      ConditionExpression: IS_PLAYER,
      ExpressionAttributeValues: { ':listed': listed },
    });
  }

  /** Returns false if the player is gone, or if their credentials have changed since `credentialsVersion` was read. */
  async saveCredentials(id: string, credentials: Credentials): Promise<boolean> {
    const { keyHash, laterKeyHashes = [], passkeys = [], credentialsVersion = 0 } = credentials;
    const saved = await this.database.update(playerKey(id), {
      UpdateExpression:
        'SET keyHash = :first, laterKeyHashes = :later, passkeys = :passkeys, credentialsVersion = :next',
      ConditionExpression: `${IS_PLAYER} AND (attribute_not_exists(credentialsVersion) OR credentialsVersion = :seen)`,
      ExpressionAttributeValues: {
        ':first': keyHash,
        ':later': laterKeyHashes,
        ':passkeys': passkeys,
        ':seen': credentialsVersion,
        ':next': credentialsVersion + 1,
      },
    });
    return saved !== undefined;
  }

  async keepForGood(id: string): Promise<void> {
    await this.database.update(playerKey(id), { UpdateExpression: 'REMOVE expiresAt', ConditionExpression: IS_PLAYER });
  }

  /**
   * Stops the player's keys, and erases their name and passkeys. The item stays so that the deletion can be resumed: until
   * `expiresAt` if that is given, and otherwise for good.
   */
  markRemoved(id: string, expiresAt?: number): Promise<StoredPlayer | undefined> {
    return this.database.update<StoredPlayer>(playerKey(id), {
      UpdateExpression: expiresAt
        ? 'SET removed = :yes, #name = :none, expiresAt = :expiresAt REMOVE passkeys'
        : 'SET removed = :yes, #name = :none REMOVE passkeys, expiresAt',
      ConditionExpression: 'attribute_exists(pk)',
      ExpressionAttributeNames: { '#name': 'name' },
      ExpressionAttributeValues: { ':yes': true, ':none': '', ':expiresAt': expiresAt },
    });
  }

  /** Returns undefined if the player has no room for another club, is gone, or lists this club with a later epoch. */
  listClub(id: string, clubId: string, epoch: number): Promise<StoredPlayer | undefined> {
    return this.database.update<StoredPlayer>(playerKey(id), {
      UpdateExpression: 'SET clubs.#club = :epoch REMOVE expiresAt',
      ConditionExpression: `${IS_PLAYER} AND (clubs.#club <= :epoch OR (attribute_not_exists(clubs.#club) AND size(clubs) < :most))`,
      ExpressionAttributeNames: { '#club': clubId },
      ExpressionAttributeValues: { ':epoch': epoch, ':most': MAX_CLUBS_A_PLAYER },
    });
  }

  async addPastClub(id: string, clubId: string): Promise<void> {
    await this.database.update(playerKey(id), {
      UpdateExpression: 'ADD pastClubs :club',
      ConditionExpression: IS_PLAYER,
      ExpressionAttributeValues: { ':club': new Set([clubId]) },
    });
  }

  /** A club that is listed with this epoch or a later one stays, because a newer request to join has listed it. */
  async unlistClub(id: string, clubId: string, epoch: number): Promise<void> {
    await this.database.update(playerKey(id), {
      UpdateExpression: 'REMOVE clubs.#club',
      ConditionExpression: 'clubs.#club < :epoch',
      ExpressionAttributeNames: { '#club': clubId },
      ExpressionAttributeValues: { ':epoch': epoch },
    });
  }
}
