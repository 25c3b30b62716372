/** What an owner of the site can do to a player. `admin` and the routes under /site both call these. */
import type { Player } from '../../../shared/api/types';
import { accept, mapOutcome, refuse } from '../../../shared/engine/outcome';
import { clubIdsOf, type StoredPlayer } from '../../store/players';
import { copyNameToClubs } from '../clubs/copies';
import { eraseFromClub } from '../clubs/membership';
import type { Context, Result } from '../context';
import { readName } from '../fields';
import { addKey } from '../players/credentials';
import { isActive } from '../players/keys';
import { removePlayer } from '../profile/deletion';

export const NO_PLAYER = refuse('not-found', 'There is no player with this id. They may have been deleted');

export async function giveKey(context: Context, id: string): Promise<Result<{ key: string }>> {
  return mapOutcome(await addKey(context, id, () => loadPlayer(context, id)), ({ key }) => ({ key }));
}

export async function giveName(context: Context, id: string, typed: string): Promise<Result<{ player: Player }>> {
  const name = readName(typed);
  if (!name.ok) return name;
  if (!(await loadPlayer(context, id)).ok || !(await context.store.players.rename(id, name.value))) return NO_PLAYER;
  await copyNameToClubs(context, id);
  return accept({ player: { id, name: name.value } });
}

/** Unlike a player's own deletion, this also takes them out of their clubs' closed weeks. It can be repeated. */
export async function erasePlayer(context: Context, player: StoredPlayer, hasTime?: () => boolean): Promise<void> {
  for (const clubId of clubIdsOf(player)) await eraseFromClub(context, clubId, player.id);
  await removePlayer(context, player.id, hasTime);
}

export async function setOwner({ store }: Context, id: string, isOwner: boolean): Promise<void> {
  // An owner who has never played must not expire.
  if (isOwner) await store.players.keepForGood(id);
  await store.site.changeOwners(isOwner ? 'ADD' : 'DELETE', 'playerIds', id);
}

async function loadPlayer({ store, now }: Context, id: string): Promise<Result<StoredPlayer>> {
  const player = await store.players.get(id);
  return player && isActive(player, now()) ? accept(player) : NO_PLAYER;
}
