/** Every upgrade of stored data. The rest of the code knows only the current shape of each item. */
import { addDays, mondayOf, utcDateOf } from '../../shared/engine/days';
import { copyResults, type Records } from './club-copies';
import type { ClubItem, Clubs, StoredClub } from './clubs';
import type { Database } from './database';
import type { Deletions } from './deletions';
import { deletionScanKey, type Key, playerKey } from './keys';
import { DEFAULT_NAME, type Players, type StoredPlayer } from './players';

/** A player without `named` was registered under the default name, and asked for a name before their first result or club. */
export function isNamed({ named, name, expiresAt }: StoredPlayer): boolean {
  return named ?? (name !== DEFAULT_NAME || expiresAt === undefined);
}

/** Until upgradeClub has run, a club's members count in every week, however long ago. */
export function clubFromItem(item: ClubItem): StoredClub {
  const memberships = item.memberships ?? item.members.map((playerId) => ({ playerId, from: '' }));
  return { names: {}, rules: [], version: 0, revision: 0, ...item, memberships };
}

/** The copies come first and the club's item last, so an upgrade that is cut off goes on from where it stopped. */
export async function upgradeClub(
  store: Records & { readonly clubs: Clubs; readonly players: Players },
  club: StoredClub,
): Promise<StoredClub | undefined> {
  const dates = await copyResults(store, club.id, club.memberships);
  const names = await store.players.namesOf(club.members);
  // A club's epoch starts at the time of its making. The day before that in UTC is early enough for every time zone.
  const madeOn = addDays(utcDateOf(club.epoch), -1);
  const [first = madeOn] = [...dates, madeOn].sort();
  return store.clubs.change(club, {
    began: mondayOf(first),
    names: Object.fromEntries(club.members.map((id) => [id, names.get(id) ?? ''])),
  });
}

interface ScanItem extends Key {
  /** Missing once the scan has reached the end of the table. */
  readonly cursor?: Key;
}

/**
 * A table can hold unfinished deletions that are not on the list, so it is scanned once for them. Each call scans one
 * page and lists what it finds there. Returns false once the whole table has been scanned.
 */
export async function listOldDeletions(database: Database, deletions: Deletions): Promise<boolean> {
  const progress = await database.get<ScanItem>(deletionScanKey());
  if (progress && !progress.cursor) return false;
  const unfinished = {
    FilterExpression: 'sk = :player AND removed = :yes AND attribute_not_exists(expiresAt)',
    ExpressionAttributeValues: { ':player': playerKey('').sk, ':yes': true },
  };
  const { items, cursor } = await database.scanPage<{ id: string }>(unfinished, progress?.cursor);
  for (const { id } of items) await deletions.begin(id);
  const next: ScanItem = { ...deletionScanKey(), cursor };
  await database.put(next, {});
  return cursor !== undefined;
}
