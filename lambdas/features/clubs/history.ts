/**
 * Who counts in which week of a club, and by which rule. Joining, leaving and a new rule take effect from the earliest
 * open week, so nothing has to happen when a week closes: from then on, no ordinary change reaches it.
 */

import type { Player } from '../../../shared/api/types';
import type { ClubRule } from '../../../shared/engine/club-rule';
import { mondayOf } from '../../../shared/engine/days';
import type { Membership, StoredClub } from '../../store/clubs';
import { endsBy } from '../../store/clubs';
import { calendarOf } from '../calendar';
import type { Context } from '../context';

/** The Monday of the earliest week that is still open. Every week before it has closed. */
export async function openMondayOf(context: Context): Promise<string> {
  const { today, openDates } = await calendarOf(context);
  return mondayOf(openDates[0] ?? today);
}

/** The player in whose row a membership's results stand. */
export function holderOf({ playerId, replacedBy }: Membership): string {
  return replacedBy ?? playerId;
}

/** A current member is in every open week, even if the site's clock was ahead when they joined. */
export function membershipsOf(club: StoredClub, openMonday: string): Membership[] {
  return club.memberships.map((membership) =>
    membership.until === undefined && membership.from > openMonday ? { ...membership, from: openMonday } : membership,
  );
}

export function playerIn(club: StoredClub, id: string): Player {
  return { id, name: club.names[id] || 'Former member' };
}

export function currentRule({ rules }: StoredClub): ClubRule {
  return rules.at(-1)?.counts ?? 'every-day';
}

export function ruleOfWeek(club: StoredClub, monday: string, openMonday: string): ClubRule {
  if (monday >= openMonday) return currentRule(club);
  return club.rules.findLast(({ from }) => from <= monday)?.counts ?? 'every-day';
}

export function withRule(club: StoredClub, counts: ClubRule, openMonday: string): StoredClub {
  return { ...club, rules: [...club.rules.filter(({ from }) => from < openMonday), { from: openMonday, counts }] };
}

/** The player leaves the open weeks, and stays in the closed ones. */
export function afterLeaving(club: StoredClub, playerId: string, openMonday: string): StoredClub {
  const memberships = club.memberships.flatMap((membership) => {
    if (holderOf(membership) !== playerId || endsBy(membership, openMonday)) return membership;
    return membership.from < openMonday ? { ...membership, until: openMonday } : [];
  });
  return withoutMember(club, playerId, memberships);
}

/** The player leaves every week, and so do any results of theirs that another member took over. */
export function afterErasing(club: StoredClub, playerId: string): StoredClub {
  const memberships = club.memberships.filter((membership) => !concerns(membership, playerId));
  return { ...withoutMember(club, playerId, memberships), revision: club.revision + 1 };
}

/** The old player's memberships move to the front, because the first result that is found for a challenge counts. */
export function afterReplacing(club: StoredClub, oldId: string, newId: string, tomorrow: string): StoredClub {
  const taken = club.memberships
    .filter((membership) => holderOf(membership) === oldId)
    .map((membership) => ({ ...membership, until: membership.until ?? tomorrow, replacedBy: newId }));
  const others = club.memberships.filter((membership) => holderOf(membership) !== oldId);
  // The two are one person, so the new member has been in the club for as long as the old one.
  const members = [...new Set(club.members.map((id) => (id === oldId ? newId : id)))];
  return { ...withoutMember(club, oldId, [...taken, ...others]), members, revision: club.revision + 1 };
}

export function concerns(membership: Membership, playerId: string): boolean {
  return membership.playerId === playerId || membership.replacedBy === playerId;
}

/** The club keeps no name that it no longer shows. */
function withoutMember(club: StoredClub, playerId: string, memberships: readonly Membership[]): StoredClub {
  return {
    ...club,
    members: club.members.filter((id) => id !== playerId),
    memberships,
    names: Object.fromEntries(memberships.map(holderOf).map((id) => [id, club.names[id] ?? ''])),
    leaverHasInvite: club.members.includes(playerId) || club.leaverHasInvite,
  };
}
