/** Every upgrade of stored data. The rest of the code knows only the current shape of each item. */
import type { Board } from '../../shared/engine/board';
import { addDays, mondayOf, utcDateOf } from '../../shared/engine/days';
import type { ServedKind } from '../../shared/engine/kind';
import type { StoredChat } from './chats';
import { copyResults, type Records } from './club-copies';
import { bySeniority, type ClubItem, type Clubs, type Membership, type StoredClub, withMembers } from './clubs';
import type { Database } from './database';
import type { Deletions } from './deletions';
import { DELETION_SCAN_KEY, type Key, playerKey } from './keys';
import { DEFAULT_NAME, type Players, type StoredPlayer } from './players';

/** A player without `named` was registered under the default name, and asked for a name before their first result or club. */
export function isNamed({ named, name, expiresAt }: StoredPlayer): boolean {
  return named ?? (name !== DEFAULT_NAME || expiresAt === undefined);
}

/** The boards under which a seal may be stored. Those from before boards were normalised have the board as it was drawn. */
export function sealedForms(kind: ServedKind, board: Board): Board[] {
  return [board, kind.normalise?.(board) ?? board];
}

/** A club's item in any of its formats. The first had no memberships, and the first two list the members' ids. */
interface AnyClubItem extends Pick<ClubItem, 'id' | 'name' | 'invite' | 'epoch'> {
  readonly members?: readonly string[];
  readonly memberships?: readonly (Membership & { readonly replacedBy?: string })[];
  readonly version?: number;
  readonly revision?: number;
}

/** Until upgradeClub has run, a club's members count in every week. An undated replacement joins two rows in every week. */
export function clubFromItem({ members, memberships, version, revision, ...item }: AnyClubItem): StoredClub {
  const dated = memberships?.map(({ replacedBy, ...membership }) =>
    replacedBy ? { ...membership, replacements: [{ by: replacedBy, monday: '' }] } : membership,
  );
  const all = dated ?? members?.map((playerId) => ({ playerId, from: '' })) ?? [];
  return withMembers({
    language: 'en',
    names: {},
    rules: [],
    ...item,
    memberships: members ? bySeniority(all, members) : all,
  });
}

/**
 * A chat without an epoch belongs to the owner that its club had at the upgrade, and its problem is a sentence. One that
 * was stopped with no HTTP status had lost its host, which only pauses a chat.
 */
export function chatFromItem({ problem, ...chat }: StoredChat & { readonly problem?: string }): StoredChat {
  const current = { ...chat, epoch: chat.epoch ?? 0 };
  if (problem === undefined) return current;
  const status = /HTTP (\d+)/.exec(problem)?.[1];
  if (status) return { ...current, failure: Number(status) };
  return chat.stopped ? { ...current, stopped: false } : { ...current, failure: 'no-answer' };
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

/**
 * A table can hold unfinished deletions that are not on the list, so it is scanned once for them. Each call scans one
 * page and lists what it finds there. Returns false once the whole table has been scanned.
 */
export async function listOldDeletions(database: Database, deletions: Deletions): Promise<boolean> {
  // The stored cursor is missing once the scan has reached the end of the table.
  const progress = await database.get<{ cursor?: Key }>(DELETION_SCAN_KEY);
  if (progress && !progress.cursor) return false;
  const unfinished = {
    FilterExpression: 'sk = :player AND removed = :yes AND attribute_not_exists(expiresAt)',
    ExpressionAttributeValues: { ':player': playerKey('').sk, ':yes': true },
  };
  const { items, cursor } = await database.scanPage<{ id: string }>(unfinished, progress?.cursor);
  for (const { id } of items) await deletions.begin(id);
  await database.put({ ...DELETION_SCAN_KEY, cursor });
  return cursor !== undefined;
}
