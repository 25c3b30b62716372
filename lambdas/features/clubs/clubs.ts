/** Who may see a club, and what its owner can do to the club as a whole. */
import type { Club } from '../../../shared/api/types';
import { LIFETIME_DAYS } from '../../../shared/engine/game';
import { accept, refuse } from '../../../shared/engine/outcome';
import { untilWon } from '../../aws';
import type { ClubItem, StoredClub } from '../../store/clubs';
import { expiryAfter } from '../../store/keys';
import type { StoredPlayer } from '../../store/players';
import type { Store } from '../../store/store';
import { type Context, LOST_RACE, type Operation, type Result } from '../context';
import { readName } from '../fields';
import { currentRule, mondaysOf, rulesWith } from './history';

export const NO_CLUB = refuse('not-found', 'There is no club with this id. Its owner may have deleted it');
const NOT_A_MEMBER = refuse('not-a-member', 'Only its members can see or change a club');
const NOT_THE_OWNER = refuse('not-the-owner', "Only the club's owner can do this");

export const changeClub: Operation<'renameClub'> = async (context, { club, body }) => {
  const { name: typed, counts, language } = body;
  if (typed === undefined && !counts && !language)
    return refuse('invalid-request', 'name: it is required, unless counts or language is given');
  const name = readName(typed ?? club.name);
  if (!name.ok) return name;
  const rules = counts ? rulesWith(club, counts, (await mondaysOf(context)).current) : club.rules;
  const changed = await context.store.clubs.change(club, {
    name: name.value,
    rules,
    language: language ?? club.language,
  });
  return changed ? accept({ club: viewOfClub(changed) }) : LOST_RACE;
};

/** The request names the invite to end, so sending it again does not end the new one too. */
export const replaceInvite: Operation<'replaceInvite'> = async (context, { club, body }) => {
  const changed = club.invite === body.invite ? await context.store.clubs.change(club, newInvite(context)) : club;
  return changed ? accept({ club: viewOfClub(changed) }) : LOST_RACE;
};

export const deleteClub: Operation<'deleteClub'> = (context, { id, player }) =>
  untilWon(async () => {
    const stored = await context.store.clubs.get(id);
    if (stored && !exists(stored)) return accept(await completeDeletion(context, stored));
    const club = checkRole(stored, player.id, 'owner');
    if (!club.ok) return club;
    return (await emptyClub(context, club.value)) && accept(undefined);
  });

/**
 * Deletes a club, or returns undefined if it has changed since it was read. Its item stays for a while with no name or
 * member, so that a repeated request is recognised and completes the deletion.
 */
export async function emptyClub(context: Context, club: StoredClub): Promise<StoredClub | undefined> {
  const emptied = await context.store.clubs.change(club, blankClub(context));
  if (emptied) await completeDeletion(context, emptied);
  return emptied;
}

/** Deletes the chat and the record of a club that has been emptied. An empty club with a name is still being made, and is left alone. */
export async function completeDeletion({ store }: Context, club: StoredClub): Promise<undefined> {
  if (club.name === '') await Promise.all([store.chats.delete(club.id), store.clubRecords.deleteAll(club.id)]);
  return undefined;
}

export function blankClub(context: Context): Omit<ClubItem, 'id' | 'began' | 'epoch'> {
  return {
    name: '',
    ...newInvite(context),
    language: 'en',
    memberships: [],
    names: {},
    rules: [],
    awaitsOwner: undefined,
    expiresAt: expiryAfter(context.now(), LIFETIME_DAYS),
  };
}

export function newInvite({ randomBytes }: Context): Pick<StoredClub, 'invite' | 'leaverHasInvite'> {
  return { invite: randomBytes(12).toString('hex'), leaverHasInvite: undefined };
}

export function exists({ members, awaitsOwner }: StoredClub): boolean {
  return members.length > 0 || awaitsOwner === true;
}

/** The clubs of which a player is a member now, in the order of their names. */
export async function clubsOf(store: Store, player: StoredPlayer): Promise<StoredClub[]> {
  const listed = await store.clubs.getMany(Object.keys(player.clubs));
  const order = ({ name, id }: StoredClub): string => `${name.toLowerCase()} ${id}`;
  return listed.filter(({ members }) => members.includes(player.id)).sort((a, b) => (order(a) < order(b) ? -1 : 1));
}

export function checkRole(
  club: StoredClub | undefined,
  playerId: string,
  role: 'member' | 'owner',
): Result<StoredClub> {
  if (!club || !exists(club)) return NO_CLUB;
  if (!club.members.includes(playerId)) return NOT_A_MEMBER;
  return role === 'owner' && club.members[0] !== playerId ? NOT_THE_OWNER : accept(club);
}

export function viewOfClub(club: StoredClub): Club {
  const { id, name, members, invite, language } = club;
  return { id, name, ownerId: members[0] ?? '', invite, counts: currentRule(club), language };
}
