/** Tells namesakes apart. The server does it, so that the page needs no table of look-alike characters. */
import type { Player, Tags } from '../../../shared/api/types';
import { lookAlikeKey } from '../../../shared/text/look-alike';
import type { StoredClub } from '../../store/clubs';
import { playerIn } from './history';

const SHORTEST_TAG = 3;

/**
 * A tag for everyone who has a namesake among these players and the current members. It is the start of their id, so
 * it is the same on every screen.
 */
export function tagsAmong(club: StoredClub, players: readonly Player[]): Tags {
  const idsByLook = new Map<string, string[]>();
  for (const id of new Set([...club.members, ...players.map((player) => player.id)])) {
    const look = lookAlikeKey(playerIn(club, id).name);
    idsByLook.set(look, [...(idsByLook.get(look) ?? []), id]);
  }
  const tags: Tags = {};
  for (const ids of idsByLook.values()) {
    if (ids.length === 1) continue;
    for (const id of ids) {
      let length = SHORTEST_TAG;
      while (ids.some((other) => other !== id && other.startsWith(id.slice(0, length)))) length++;
      tags[id] = `#${id.slice(0, length)}`;
    }
  }
  return tags;
}
