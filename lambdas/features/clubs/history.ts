/**
 * Who counts in which week of a club, and by which rule. Joining, leaving and a new rule take effect from this week's
 * Monday, so nothing has to happen when a week ends: from then on, no ordinary change reaches it.
 */

import type { Player } from '../../../shared/api/types';
import { type ClubRule, FORMER_MEMBER } from '../../../shared/engine/club-rule';
import { addDays, mondayOf } from '../../../shared/engine/days';
import type { PlayerResult } from '../../store/club-records';
import { bySeniority, type ClubItem, covers, isCurrent, type Membership, type StoredClub } from '../../store/clubs';
import { calendarOf } from '../calendar';
import type { Context } from '../context';

export interface Mondays {
  /** The Monday of today's week. */
  readonly current: string;
  /** The Monday of the earliest week that takes hand-ins: last week's, for the first hour of a week. */
  readonly open: string;
}

export async function mondaysOf(context: Context): Promise<Mondays> {
  const { today, openDates } = await calendarOf(context);
  return { current: mondayOf(today), open: mondayOf(openDates[0] ?? today) };
}

/** The player whose row a membership's results fill now, or filled at the end of the week of a Monday. */
export function holderOf({ playerId, replacements }: Membership, asOf = '9'): string {
  return replacements?.findLast(({ monday }) => monday <= asOf)?.by ?? playerId;
}

export function heldBy({ memberships }: StoredClub, playerId: string): Membership[] {
  return memberships.filter((membership) => holderOf(membership) === playerId);
}

/** Whether a result went to another member when its player was replaced. Nothing that is done to the player touches it. */
export function isTakenOver({ memberships }: StoredClub, result: PlayerResult): boolean {
  return memberships.some((each) => each.playerId === result.playerId && each.replacements && covers(each, result));
}

/** A current member is in this week, even if the site's clock was ahead when they joined. */
export function membershipsIn(club: StoredClub, monday: string, thisMonday: string): Membership[] {
  return club.memberships
    .map((each) => (isCurrent(each) && each.from > thisMonday ? { ...each, from: thisMonday } : each))
    .filter(({ from, until = '9' }) => from <= monday && monday < until);
}

/** Someone who left in the week in which they joined has no row. The club remembers them that week, for Replace. */
export function isForgotten({ from, until = '9' }: Membership, thisMonday: string): boolean {
  return until <= from && until < thisMonday;
}

export function playerIn(club: StoredClub, id: string): Player {
  return { id, name: club.names[id] || FORMER_MEMBER };
}

export function currentRule({ rules }: StoredClub): ClubRule {
  return rules.at(-1)?.counts ?? 'every-day';
}

export function ruleOfWeek(club: StoredClub, monday: string, thisMonday: string): ClubRule {
  if (monday >= thisMonday) return currentRule(club);
  return club.rules.findLast(({ from }) => from <= monday)?.counts ?? 'every-day';
}

export function rulesWith({ rules }: StoredClub, counts: ClubRule, thisMonday: string): ClubItem['rules'] {
  return [...rules.filter(({ from }) => from < thisMonday), { from: thisMonday, counts }];
}

/** The player leaves this week, and stays in the earlier ones. */
export function afterLeaving(club: StoredClub, playerId: string, thisMonday: string): ClubItem {
  const memberships = club.memberships.flatMap((membership) => {
    const { from, until = '9' } = membership;
    if (isForgotten(membership, thisMonday)) return [];
    if (holderOf(membership) !== playerId) return membership;
    if (until > thisMonday) return { ...membership, until: thisMonday };
    // A member who leaves again in one week keeps only their latest empty membership, so the item cannot grow without end.
    return until <= from && club.members.includes(playerId) ? [] : membership;
  });
  return withoutMember(club, playerId, memberships);
}

/** The player leaves every week. Rows that another member took over from them are that member's, and stay. */
export function afterErasing(club: StoredClub, playerId: string): ClubItem {
  const memberships = club.memberships.filter((membership) => holderOf(membership) !== playerId);
  return withoutMember(club, playerId, memberships);
}

export interface Replacement {
  readonly oldId: string;
  readonly newId: string;
  readonly today: string;
  /** Becomes the `unplayed` of the old player's membership. */
  readonly unplayed: readonly string[];
}

/** The old player brings this week's results, even if they left or were removed earlier in the week. */
export function afterReplacing(club: StoredClub, { oldId, newId, today, unplayed }: Replacement): ClubItem {
  const monday = mondayOf(today);
  const taken = heldBy(club, oldId).map((membership) => {
    const { from, until = monday, replacements = [] } = membership;
    const isOwnThisWeek = until === monday && replacements.length === 0;
    const [earlier = from] = [from, monday].sort();
    const end = isOwnThisWeek && { from: earlier, until: addDays(today, 1), unplayed };
    return { ...membership, ...end, replacements: [...replacements, { by: newId, monday }] };
  });
  const others = club.memberships.filter((membership) => holderOf(membership) !== oldId);
  // The two are one person, so the new member has been in the club for as long as the old one, and keeps their chat.
  const seniority = club.members.map((id) => (id === oldId ? newId : id));
  const memberships = bySeniority([...taken, ...others], seniority);
  return { ...withoutMember(club, oldId, memberships), ownerLeftIn: club.ownerLeftIn };
}

/** The club keeps no name that it no longer shows. */
function withoutMember(club: StoredClub, playerId: string, memberships: readonly Membership[]): ClubItem {
  return {
    ...club,
    memberships,
    names: Object.fromEntries(memberships.map((each) => holderOf(each)).map((id) => [id, club.names[id] ?? ''])),
    leaverHasInvite: club.members.includes(playerId) || club.leaverHasInvite,
    ownerLeftIn: club.members[0] === playerId ? club.epoch + 1 : club.ownerLeftIn,
  };
}
