/**
 * Keeps a club's copies of its members' results and names up to date. Every function here can be repeated.
 *
 * A finish stores the player's result and then reads their clubs. A join adds the member and then reads their results.
 * So when the two race, at least one of them sees the other and makes the copy.
 */

import { mondayOf } from '../../../shared/engine/days';
import { untilWon } from '../../aws';
import type { PlayerResult } from '../../store/club-records';
import type { StoredClub } from '../../store/clubs';
import type { StoredEntry } from '../../store/entries';
import { challengeOf } from '../../store/keys';
import { clubIdsOf } from '../../store/players';
import type { Store } from '../../store/store';
import { upgradeClub } from '../../store/upgrades';
import type { Context } from '../context';
import { isTakenOver, membershipsIn, mondaysOf } from './history';

/** Reads a club, and upgrades it first if it dates from before clubs kept their own results. */
export async function loadClub({ store }: Context, id: string): Promise<StoredClub | undefined> {
  const loaded = await untilWon(async () => {
    const club = await store.clubs.get(id);
    return !club || club.began ? (club ?? null) : upgradeClub(store, club);
  });
  return loaded ?? undefined;
}

/** For a club that the access check has read. Only one that has yet to be upgraded is read again. */
export async function upgraded(context: Context, club: StoredClub): Promise<StoredClub> {
  return club.began ? club : ((await loadClub(context, club.id)) ?? club);
}

/** Call this once a try is among its player's own results. It makes one write to each of their clubs. */
export async function copyTryToClubs(context: Context, entry: StoredEntry): Promise<void> {
  const challenge = challengeOf(entry.leaderboardId);
  if (entry.mode !== 'try' || !challenge) return;
  const { store } = context;
  const { playerId } = entry;
  const { date } = challenge;
  const copyTo = async (club: StoredClub): Promise<void> => {
    const { current, open } = await mondaysOf(context);
    const isIn = membershipsIn(club, mondayOf(date), current).some((m) => m.playerId === playerId && !m.replacements);
    // A finish that was cut off in time can be completed after its week has closed.
    if (isIn)
      await store.clubRecords.add(club.id, date, [{ ...entry, ...challenge, score: entry.boardScore }], date < open);
  };
  await Promise.all((await clubsThatMayList(store, playerId)).map(copyTo));
}

/** For a cheat's try. Call this once the try is out of its player's own results, so that no later join copies it. */
export async function removeTryFromClubs(store: Store, result: PlayerResult): Promise<void> {
  for (const club of await clubsThatMayList(store, result.playerId)) {
    if (club.members.length > 0 && !isTakenOver(club, result)) await store.clubRecords.remove(club.id, result);
  }
}

/** Call this after a player's name has changed. It also reaches the closed weeks of clubs that they have left. */
export async function copyNameToClubs(context: Context, playerId: string): Promise<void> {
  const player = await context.store.players.get(playerId);
  await Promise.all((player ? clubIdsOf(player) : []).map((clubId) => copyName(context, clubId, playerId)));
}

/** The name is compared again after each write, so of two renames that race, the later one stays. */
export async function copyName(context: Context, clubId: string, playerId: string): Promise<void> {
  const { store } = context;
  await untilWon(async () => {
    const club = await loadClub(context, clubId);
    if (club?.names[playerId] === undefined) return true;
    const name = (await store.players.get(playerId))?.name ?? '';
    if (club.names[playerId] === name) return true;
    await store.clubs.setName(club, playerId, name);
    return undefined;
  });
}

async function clubsThatMayList(store: Store, playerId: string): Promise<StoredClub[]> {
  const player = await store.players.get(playerId);
  return store.clubs.getMany(player ? clubIdsOf(player) : []);
}
