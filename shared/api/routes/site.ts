/** The site's health, and the routes of its owners. */
import * as v from 'valibot';
import { access, described, integer, name, player, text } from '../types';
import type { Route } from './route';

const problems = v.array(v.picklist(['timer', 'backup']));

export const SITE_ROUTES = {
  getHealth: {
    summary: 'See whether the timer runs and the backups are made',
    method: 'GET',
    path: '/health',
    service: 'leaderboard',
    audience: 'anyone',
    reply: v.object({ problems }),
    isUnwell: (reply: { problems: string[] }) => reply.problems.length > 0,
  },
  getSite: {
    summary: "Read the site's release, settings, health and use, as its owner",
    method: 'GET',
    path: '/site',
    service: 'owner',
    audience: 'site-owner',
    reply: v.object({
      release: text,
      settings: v.object({ access, timeZone: text, chatHosts: v.array(text) }),
      problems,
      timerRanAt: v.nullable(text),
      backedUpAt: described(v.nullable(text), 'Null where the site makes no backups of its own, as on AWS'),
      days: described(
        v.array(v.object({ date: text, tries: v.record(text, integer) })),
        "The last 30 days, the earliest first, with each kind's counted tries",
      ),
    }),
  },
  findPlayers: {
    summary: "List the site's players, as its owner. Follow the cursor even if a page is empty",
    method: 'GET',
    path: '/site/players',
    service: 'owner',
    audience: 'site-owner',
    query: v.strictObject({
      search: v.optional(described(v.pipe(text, v.maxLength(100)), 'An id, or a part of a name')),
      cursor: v.optional(described(v.pipe(text, v.maxLength(400)), 'From the page before')),
    }),
    reply: v.object({
      players: v.array(
        v.object({
          ...player.entries,
          siteOwner: v.boolean(),
          clubs: v.array(v.object({ id: text, name: text })),
          lastPlayed: described(v.nullable(text), 'The date of their latest counted try'),
        }),
      ),
      cursor: v.nullable(text),
    }),
  },
  linkPlayer: {
    summary: "Make another key for a player who is no owner of the site, as the site's owner",
    method: 'POST',
    path: '/site/players/{id}/keys',
    service: 'owner',
    audience: 'site-owner',
    body: v.strictObject({}),
    status: 201,
    reply: v.object({ key: text }),
  },
  renamePlayer: {
    summary: "Change a player's name everywhere, as the site's owner",
    method: 'PATCH',
    path: '/site/players/{id}',
    service: 'owner',
    audience: 'site-owner',
    body: v.strictObject({ name }),
    example: { name: 'Ann B' },
    reply: v.object({ player }),
  },
  removePlayer: {
    summary: "Remove a player who is no owner of the site from every leaderboard and club, as the site's owner",
    method: 'DELETE',
    path: '/site/players/{id}',
    service: 'owner',
    audience: 'site-owner',
  },
} as const satisfies Record<string, Route>;
