/** Making a club. It is stored empty first, and its founder then joins it like anyone else. */
import type { ClubRule } from '../../../shared/engine/club-rule';
import { accept, mapOutcome } from '../../../shared/engine/outcome';
import { untilWon } from '../../aws';
import { type ClubItem, type StoredClub, withMembers } from '../../store/clubs';
import { derivedId } from '../../store/keys';
import type { Context, Operation } from '../context';
import { readName } from '../fields';
import { blankClub, clubsOf, completeDeletion, viewOfClub } from './clubs';
import { loadClub } from './copies';
import { currentRule, mondaysOf } from './history';
import { admit } from './membership';

/**
 * A club's id is a hash of its founder, its name and a counter, so a repeated request finds the same club. The counter
 * rises past any id that belongs to a club which has since been renamed or handed on.
 */
export const createClub: Operation<'createClub'> = async (context, { player, body }) => {
  const { store } = context;
  const { counts = 'every-day', language = 'en' } = body;
  const name = readName(body.name);
  if (!name.ok) return name;
  const isIt = (club: StoredClub): boolean => club.members[0] === player.id && club.name === name.value;
  const known = (await clubsOf(store, player)).find(isIt);
  if (known) return accept({ club: viewOfClub(known) });

  const made = await untilWon(async () => {
    for (let n = 0; ; n++) {
      const id = derivedId('club', player.id, name.value, n);
      const club = await loadClub(context, id);
      if (club && isIt(club)) return accept(club);
      if (club?.members.length) continue;
      if (club?.name === name.value && currentRule(club) === counts && club.language === language)
        return admit(context, club, player.id);
      // If the deletion of an earlier club with this id was cut off, the new club must not inherit its chat.
      if (club) await completeDeletion(context, club);
      const empty = { ...(await newClub(context, id, name.value, counts)), language };
      await (club ? store.clubs.change(club, empty) : store.clubs.create(empty));
      return undefined;
    }
  });
  return mapOutcome(made, (club) => ({ club: viewOfClub(club) }));
};

/** For the site's owner, who need not be a player. The first to join by the invite owns the club. */
export async function startOwnerlessClub(context: Context, name: string): Promise<StoredClub> {
  const id = context.randomBytes(10).toString('hex');
  const club: ClubItem = { ...(await newClub(context, id, name, 'best-5')), awaitsOwner: true, expiresAt: undefined };
  await context.store.clubs.create(club);
  return withMembers(club);
}

async function newClub(context: Context, id: string, name: string, counts: ClubRule): Promise<ClubItem> {
  // A club's id can be reused after it expires. Starting its epoch at the current time keeps it higher than any epoch
  // that a player's list of clubs still holds.
  const epoch = context.now().getTime();
  const began = (await mondaysOf(context)).current;
  return { ...blankClub(context), id, name, began, rules: [{ from: '', counts }], epoch };
}
