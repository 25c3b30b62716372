import * as v from 'valibot';
import {
  club,
  clubRule,
  clubWeek,
  described,
  integer,
  language,
  name,
  player,
  standingsRow,
  tags,
  text,
} from '../types';
import type { Route } from './route';

const titles = v.array(v.object({ player, weeks: integer }));
const givingWay = { kept: integer, dropped: integer };

export const CLUB_ROUTES = {
  createClub: {
    summary: 'Make a club. The same player and name again give the same club',
    method: 'POST',
    path: '/clubs',
    service: 'clubs',
    audience: 'player',
    body: v.strictObject({ name, counts: v.optional(clubRule), language: v.optional(language) }),
    example: { name: 'Class 9B', counts: 'best-5' },
    status: 201,
    reply: v.object({ club }),
  },
  joinClub: {
    summary: 'Join a club',
    method: 'POST',
    path: '/clubs/{id}/members',
    service: 'clubs',
    audience: 'player',
    body: v.strictObject({ invite: text }),
    example: { invite: '5f0c1e9a77b2d4c6e8a1b3d5' },
    reply: v.object({ club }),
  },
  previewClub: {
    summary: 'See which club an invite leads to',
    method: 'POST',
    path: '/clubs/{id}/preview',
    service: 'leaderboard',
    audience: 'anyone',
    body: v.strictObject({ invite: text }),
    example: { invite: '5f0c1e9a77b2d4c6e8a1b3d5' },
    reply: v.object({
      name: text,
      members: integer,
      owner: described(v.nullable(text), "The owner's name, or null if the first to join will own the club"),
    }),
  },
  replaceInvite: {
    summary: 'End an invite and get a new one, as the owner',
    method: 'POST',
    path: '/clubs/{id}/invite',
    service: 'clubs',
    audience: 'club-owner',
    body: v.strictObject({ invite: described(text, 'The invite to end') }),
    example: { invite: '5f0c1e9a77b2d4c6e8a1b3d5' },
    reply: v.object({ club }),
  },
  // The next two routes only read, but the first reading of a club or of a closed week stores what it works out.
  getStandings: {
    summary: "Add up the members' points over at most 31 days, by default this Monday to Sunday",
    method: 'GET',
    path: '/clubs/{id}/standings',
    service: 'clubs',
    audience: 'club-member',
    query: v.strictObject({ from: v.optional(text), to: v.optional(text) }),
    reply: v.object({
      club,
      from: text,
      to: text,
      counts: described(clubRule, "The rule of the range's last week"),
      final: described(v.boolean(), 'Whether every week of the range has closed'),
      began: described(text, "The Monday of the club's first week"),
      rows: v.array(standingsRow),
      tags,
    }),
  },
  getWeeks: {
    summary: "List the closed weeks in which someone scored, the latest first, and each player's titles",
    method: 'GET',
    path: '/clubs/{id}/weeks',
    service: 'clubs',
    audience: 'club-member',
    query: v.strictObject({ cursor: v.optional(described(text, 'From the page before')) }),
    reply: v.object({
      weeks: v.array(clubWeek),
      wins: titles,
      rises: titles,
      usualForm: described(v.nullable(v.number()), "The mean of the caller's forms in the last four closed weeks"),
      tags,
      cursor: v.nullable(text),
    }),
  },
  // This route does more than rename, but its name is public: programs pass it to `client.call`.
  renameClub: {
    summary: "Change a club's name, its language, or its rule from this week on, as its owner",
    method: 'PATCH',
    path: '/clubs/{id}',
    service: 'clubs',
    audience: 'club-owner',
    body: v.strictObject({ name: v.optional(name), counts: v.optional(clubRule), language: v.optional(language) }),
    example: { name: 'Class 10B' },
    reply: v.object({ club }),
  },
  deleteClub: {
    summary: 'Delete a club, as its owner',
    method: 'DELETE',
    path: '/clubs/{id}',
    service: 'clubs',
    audience: 'player',
  },
  getMembers: {
    summary: 'List the former members, and then the current ones by seniority',
    method: 'GET',
    path: '/clubs/{id}/members',
    service: 'clubs',
    audience: 'club-member',
    reply: v.object({
      members: v.array(
        v.object({
          player,
          joinedAt: described(v.nullable(text), 'Null if it was not recorded'),
          firstWeek: described(v.nullable(text), 'The Monday of the week in which they joined'),
          leftWeek: described(v.nullable(text), 'The Monday of the week in which they left, or null for a member'),
        }),
      ),
      tags,
    }),
  },
  removeMember: {
    summary: 'Leave a club, or as its owner remove a member, which also replaces the invite',
    method: 'DELETE',
    path: '/clubs/{id}/members/{playerId}',
    service: 'clubs',
    audience: 'player',
    query: v.strictObject({
      erase: v.optional(
        described(v.boolean(), 'With true, the owner also takes their results out of the closed weeks'),
      ),
    }),
  },
  previewReplacement: {
    summary: 'See which results would give way if a member were replaced, as the owner',
    method: 'GET',
    path: '/clubs/{id}/members/{playerId}/replace',
    service: 'clubs',
    audience: 'club-owner',
    query: v.strictObject({ by: described(text, "A member's id") }),
    reply: v.object({
      results: described(
        v.array(v.object({ kind: text, date: text, ...givingWay })),
        "This week's challenges that both played",
      ),
      weeks: described(
        v.array(v.object({ monday: text, ...givingWay })),
        'Of the last four weeks, those in which both scored',
      ),
    }),
  },
  replaceMember: {
    summary: "Give a member's rows and wins to another member and take the first out, as the owner",
    method: 'POST',
    path: '/clubs/{id}/members/{playerId}/replace',
    service: 'clubs',
    audience: 'player',
    body: v.strictObject({ by: described(text, "A member's id") }),
    example: { by: '7c337ab435062e38254f' },
  },
} as const satisfies Record<string, Route>;
