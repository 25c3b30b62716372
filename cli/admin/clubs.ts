/** Mending clubs. It can run while people play, and can be run again if it was cut off. */

import { completeDeletion } from '../../lambdas/features/clubs/clubs';
import { copyName, loadClub } from '../../lambdas/features/clubs/copies';
import { mondaysOf } from '../../lambdas/features/clubs/history';
import type { Context } from '../../lambdas/features/context';
import { patiently } from '../../lambdas/store/bulk/throughput';
import { allClubs } from '../../lambdas/store/bulk/upkeep';
import { copyResults } from '../../lambdas/store/club-copies';

/** Completes every copy of a result or a name that was cut off, and upgrades the clubs that need it. */
export async function repairClubs(context: Context): Promise<void> {
  for (const { id } of await allClubs(context.database)) await patiently(() => repairClub(context, id));
}

async function repairClub(context: Context, id: string): Promise<void> {
  const { store } = context;
  const club = await loadClub(context, id);
  if (!club) return;
  if (club.members.length === 0) return completeDeletion(context, club);
  // A replaced player's results are left as they were at the replacement.
  const memberships = club.memberships.filter(({ replacements }) => !replacements);
  await copyResults(store, id, memberships, (await mondaysOf(context)).open);
  const names = await store.players.namesOf(Object.keys(club.names));
  for (const [playerId, name] of Object.entries(club.names))
    if (name !== (names.get(playerId) ?? '')) await copyName(context, id, playerId);
  // A copy may have been cut off before it marked its week.
  for (const monday of (await store.clubRecords.weeksSince(id, '')).keys())
    await store.clubRecords.markChanged(id, monday);
}
