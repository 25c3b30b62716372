import * as v from 'valibot';
import { access, club, described, integer, name, player, text, tryResult } from '../types';
import type { Route } from './route';

export const INVITATION = v.object({
  club: v.optional(described(text, 'The id of a club to join at once. A private site requires one')),
  invite: v.optional(described(text, "That club's current invite")),
});

const nonce = described(
  v.pipe(text, v.regex(/^[\w-]{32,128}$/, 'it must be 32 to 128 letters, digits, - or _')),
  'Random and secret. A repeat with the same nonce gets the same player and key',
);

const listed = described(v.boolean(), "Whether people outside the player's clubs see their name");

export const PLAYER_ROUTES = {
  createPlayer: {
    summary: 'Make a player. Their key is shown only here',
    method: 'POST',
    path: '/players',
    service: 'clubs',
    audience: 'newcomer',
    body: v.strictObject({ name: v.optional(name), ...INVITATION.entries, nonce: v.optional(nonce) }),
    example: { name: 'Ann' },
    status: 201,
    reply: v.object({ player, key: text }),
  },
  getMe: {
    summary: "Read the player's streak, clubs, unfinished tries and results of eight weeks",
    method: 'GET',
    path: '/me',
    service: 'clubs',
    audience: 'player',
    essential: true,
    reply: v.object({
      player,
      named: described(v.boolean(), 'False until the player has given a name'),
      listed,
      siteOwner: v.boolean(),
      access,
      streak: integer,
      lenientStreak: integer,
      results: v.array(tryResult),
      clubs: v.array(club),
      heirs: described(
        v.record(text, v.nullable(player)),
        'For each club that the player owns, by its id: who would take it over, or null if it would end',
      ),
      unfinished: v.array(v.object({ kind: text, date: text, gameId: text, score: integer })),
    }),
  },
  getResults: {
    summary: "Read the player's results of at most 371 days, the earliest first",
    method: 'GET',
    path: '/me/results',
    service: 'leaderboard',
    audience: 'player',
    query: v.strictObject({
      from: v.optional(described(text, 'YYYY-MM-DD. Default: 370 days before `to`')),
      to: v.optional(described(text, 'YYYY-MM-DD. Default: 370 days after `from`, or today')),
    }),
    reply: v.object({ results: v.array(tryResult) }),
  },
  renameMe: {
    summary: "Change the player's name everywhere, or whether it is shown outside their clubs",
    method: 'PATCH',
    path: '/me',
    service: 'clubs',
    audience: 'player',
    body: v.strictObject({
      name: v.optional(name),
      listed: v.optional(listed),
      ifUnnamed: v.optional(described(v.boolean(), 'Keep a name that the player already has, and reply with it')),
    }),
    example: { name: 'Ann B' },
    reply: v.object({ player }),
  },
  deleteMe: {
    summary: 'Remove the player from every leaderboard and club, for good',
    method: 'DELETE',
    path: '/me',
    service: 'clubs',
    audience: 'player-even-if-deleted',
  },
} as const satisfies Record<string, Route>;
