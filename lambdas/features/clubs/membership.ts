/** Joining and leaving a club. store/clubs.ts says how these writes stay consistent without a transaction. */
import { MAX_CLUBS_A_PLAYER, MAX_MEMBERS } from '../../../shared/api/limits';
import { accept, refuse } from '../../../shared/engine/outcome';
import { untilWon } from '../../aws';
import { copyResults } from '../../store/club-copies';
import { type ClubItem, isCurrent, type StoredClub } from '../../store/clubs';
import type { Store } from '../../store/store';
import type { Context, Operation, Result } from '../context';
import { UNKNOWN_KEY } from '../players/keys';
import { checkRole, clubsOf, completeDeletion, emptyClub, exists, NO_CLUB, newInvite } from './clubs';
import { copyName, loadClub } from './copies';
import { afterErasing, afterLeaving, heldBy, membershipsIn, mondaysOf } from './history';

/** Former members stay on the club's item. This many, with the longest names, still fit DynamoDB's 400 KB. */
const MOST_MEMBERSHIPS = 1500;

const WRONG_INVITE = refuse('wrong-invite', 'This invite is no longer good. Ask a member for the current one');

export const previewClub: Operation<'previewClub'> = async ({ store }, { id, body }) => {
  const club = await store.clubs.get(id);
  if (!club || !exists(club)) return NO_CLUB;
  if (club.invite !== body.invite) return WRONG_INVITE;
  const [owner = null] = (await store.players.namesOf(club.members.slice(0, 1))).values();
  return accept({ name: club.name, members: club.members.length, owner });
};

export async function joinByInvite(
  context: Context,
  clubId: string,
  invite: string,
  playerId: string,
): Promise<Result<StoredClub>> {
  return untilWon(async () => {
    const stored = await loadClub(context, clubId);
    if (stored?.members.includes(playerId)) return completeJoin(context, stored, playerId);
    const club = checkInvite(stored, invite);
    return club.ok ? admit(context, club.value, playerId) : club;
  });
}

/** Whether a newcomer could join by this invite now. */
export function checkInvite(club: StoredClub | undefined, invite: string): Result<StoredClub> {
  if (!club || !exists(club)) return NO_CLUB;
  if (club.invite !== invite) return WRONG_INVITE;
  if (club.members.length >= MAX_MEMBERS) return refuse('club-full', `A club has at most ${MAX_MEMBERS} members`);
  if (club.memberships.length >= MOST_MEMBERSHIPS)
    return refuse(
      'club-full',
      `This club has had ${MOST_MEMBERSHIPS} members over time. Its owner can start a new one`,
    );
  return accept(club);
}

/** Adds a player to a club. Returns undefined if the caller has to read the club and try again. */
export async function admit(
  context: Context,
  club: StoredClub,
  playerId: string,
): Promise<Result<StoredClub> | undefined> {
  const { store } = context;
  const player = await store.players.listClub(playerId, club.id, club.epoch);
  if (!player) return makeRoom(store, playerId, club.id);
  const { current } = await mondaysOf(context);
  const membership = { playerId, from: current, joined: Math.floor(context.now().getTime() / 1000) };
  // Copying first means that no reader sees the new member without their results.
  await copyResults(store, club.id, [membership]);
  const joined = await store.clubs.append(club, membership, player.name);
  return joined && completeJoin(context, joined, playerId);
}

/** Copies a result or a new name that arrived while the player was joining. */
async function completeJoin(context: Context, club: StoredClub, playerId: string): Promise<Result<StoredClub>> {
  const { current, open } = await mondaysOf(context);
  // The week in which the player joined may have ended while they did.
  const isInOpenWeek = membershipsIn(club, open, current).some((each) => each.playerId === playerId && isCurrent(each));
  await copyResults(context.store, club.id, [{ playerId, from: isInOpenWeek ? open : current }]);
  await copyName(context, club.id, playerId);
  return accept(club);
}

/** A club that the player has left, or never got into, stays in their list until the list is full. */
async function makeRoom(store: Store, playerId: string, wantedId: string): Promise<Result<never> | undefined> {
  const player = await store.players.get(playerId);
  if (!player || player.removed) return UNKNOWN_KEY;
  const currentIds = (await clubsOf(store, player)).map(({ id }) => id);
  if (currentIds.length >= MAX_CLUBS_A_PLAYER && !currentIds.includes(wantedId))
    return refuse('too-many-clubs', `A player can be in ${MAX_CLUBS_A_PLAYER} clubs. Leave one first`);
  const staleId = Object.keys(player.clubs).find((id) => !currentIds.includes(id));
  if (staleId) await unlistClub(store, playerId, staleId);
  return undefined;
}

async function unlistClub(store: Store, playerId: string, clubId: string): Promise<void> {
  const club = await store.clubs.get(clubId);
  if (club?.members.includes(playerId)) return;
  if (club && heldBy(club, playerId).length > 0) await store.players.addPastClub(playerId, clubId);
  const epoch = club ? (await store.clubs.change(club, {}))?.epoch : Number.MAX_SAFE_INTEGER;
  if (epoch !== undefined) await store.players.unlistClub(playerId, clubId, epoch);
}

export const removeMember: Operation<'removeMember'> = (context, { id, playerId, player, query }) =>
  untilWon(async () => {
    const stored = await loadClub(context, id);
    const isLeaving = playerId === player.id;
    const isMember = stored?.members.includes(playerId) ?? false;
    if (stored && isLeaving && !isMember) return accept(await completeDeletion(context, stored));
    const checked = checkRole(stored, player.id, isLeaving && !query.erase ? 'member' : 'owner');
    if (!checked.ok) return checked;

    const club = checked.value;
    const erases = query.erase && heldBy(club, playerId).length > 0;
    // A removal also replaces the invite of someone who has just left or deleted their profile, or they could come back.
    if (!isMember && !erases && !club.leaverHasInvite) return accept(undefined);
    const { current } = await mondaysOf(context);
    const after = erases ? afterErasing(club, playerId) : afterLeaving(club, playerId, current);
    return (await save(context, club, isLeaving ? after : { ...after, ...newInvite(context) })) && accept(undefined);
  });

/**
 * Takes a deleted player out of a club, where their closed weeks stay without a name. Call this before their own results
 * are deleted, because a club that has yet to be upgraded copies those.
 */
export async function leaveClub(context: Context, clubId: string, playerId: string): Promise<void> {
  const { current } = await mondaysOf(context);
  await takeOut(context, clubId, (club) => {
    const left = afterLeaving(club, playerId, current);
    return playerId in left.names ? { ...left, names: { ...left.names, [playerId]: '' } } : left;
  });
}

/** Takes a cheat out of every week of a club. */
export function eraseFromClub(context: Context, clubId: string, playerId: string): Promise<void> {
  return takeOut(context, clubId, (club) => afterErasing(club, playerId));
}

/** The club is written even if nothing changes, because its new epoch stops a join of the player's that is under way. */
async function takeOut(context: Context, clubId: string, change: (club: StoredClub) => ClubItem): Promise<void> {
  await untilWon(async () => {
    const club = await loadClub(context, clubId);
    if (!club) return true;
    await completeDeletion(context, club);
    return save(context, club, change(club));
  });
}

/** A club ends with its last member, and a chat with its owner. Returns undefined if the club has changed since it was read. */
async function save(context: Context, club: StoredClub, changed: ClubItem): Promise<StoredClub | undefined> {
  if (club.members.length > 0 && !changed.memberships.some(isCurrent)) return emptyClub(context, club);
  const saved = await context.store.clubs.change(club, changed);
  if (saved && saved.ownerLeftIn !== club.ownerLeftIn) await context.store.chats.endIfOwnerLeft(saved);
  return saved;
}
