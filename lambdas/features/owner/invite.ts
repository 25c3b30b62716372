/** How a site gets its first owner: by the invite of a club whose first member becomes one. */
import type { StoredClub } from '../../store/clubs';
import type { Key } from '../../store/keys';
import { startOwnerlessClub } from '../clubs/founding';
import type { Context } from '../context';
import { isActive } from '../players/keys';

/** The first club's name, unless the deploy gives another. */
export const FIRST_CLUB = 'Family';

/** `route` is what follows `#/` in the invite's link. */
export type FirstInvite =
  | { readonly status: 'invite'; readonly clubName: string; readonly route: string }
  | { readonly status: 'has-owner' | 'no-owner' };

export async function startOwnersClub(context: Context, name: string): Promise<StoredClub> {
  const club = await startOwnerlessClub(context, name);
  await context.store.site.changeOwners('ADD', 'clubIds', club.id);
  return club;
}

/**
 * An owner's invite is made only on a site with no players, and is given again until someone takes it. So a private site
 * whose last player has left gets a new one. `no-owner` means that there are players, of whom `admin owner` can choose one.
 */
export async function firstInvite(context: Context, clubName = FIRST_CLUB): Promise<FirstInvite> {
  const { site, clubs } = context.store;
  const { playerIds, clubIds = [] } = await site.owners();
  if (playerIds) return { status: 'has-owner' };
  const waiting = (await clubs.getMany([...clubIds].sort())).find(({ awaitsOwner }) => awaitsOwner);
  if (!waiting && (await hasPlayers(context))) return { status: 'no-owner' };
  const { id, name, invite } = waiting ?? (await startOwnersClub(context, clubName));
  return { status: 'invite', clubName: name, route: `join/${id}/${invite}` };
}

async function hasPlayers({ store, now }: Context): Promise<boolean> {
  let cursor: Key | undefined;
  do {
    const page = await store.players.scanPage(cursor);
    if (page.items.some((player) => isActive(player, now()))) return true;
    cursor = page.cursor;
  } while (cursor);
  return false;
}
