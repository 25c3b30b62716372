import * as v from 'valibot';
import {
  challenge,
  challengeEntry,
  described,
  game,
  integer,
  leaderboardQuery,
  move,
  text,
  wholeNumber,
} from '../types';
import { finishedGame, MAX_MOVES_A_REQUEST } from './games';
import type { Route } from './route';

const MAX_TAKEBACKS = 1_000_000;

export const CHALLENGE_ROUTES = {
  getChallenges: {
    summary: "Read a day's challenges",
    method: 'GET',
    path: '/challenges',
    service: 'solver',
    audience: 'visitor',
    essential: true,
    query: v.strictObject({ date: v.optional(described(text, 'YYYY-MM-DD. Default: today')) }),
    reply: v.object({
      date: text,
      today: text,
      challenges: v.array(challenge),
      failed: v.optional(
        described(v.array(text), 'The kinds whose boards could not be drawn, if any. Ask again later'),
      ),
    }),
  },
  startTry: {
    summary: "Start the player's one try at a challenge, or find it again",
    method: 'POST',
    path: '/challenges/{kind}/{date}/try',
    service: 'solver',
    audience: 'player',
    body: v.strictObject({}),
    reply: v.object({ game }),
  },
  handIn: {
    summary: 'Hand in a whole try in one request, whether or not it has been started',
    method: 'POST',
    path: '/challenges/{kind}/{date}/hand-in',
    service: 'solver',
    audience: 'player',
    essential: true,
    body: v.strictObject({
      moves: described(v.pipe(v.array(move), v.maxLength(MAX_MOVES_A_REQUEST)), 'Every move, from the first'),
      takebacks: v.optional(
        described(
          v.pipe(wholeNumber(0), v.maxValue(MAX_TAKEBACKS)),
          'All of them. Those that the server has seen count in any case',
        ),
        0,
      ),
      version: v.optional(described(wholeNumber(0), 'The version of the try that the sender saw, or 0 for none')),
      puzzleId: v.optional(described(text, 'The puzzle that the sender played')),
    }),
    example: { moves: ['up', 'left'], takebacks: 1 },
    reply: finishedGame,
  },
  getChallengeLeaderboard: {
    summary: "Read a page of a challenge's leaderboard",
    method: 'GET',
    path: '/challenges/{kind}/{date}/leaderboard',
    service: 'solver',
    audience: 'visitor',
    query: leaderboardQuery,
    reply: v.object({
      total: integer,
      entries: v.array(challengeEntry),
      histogram: v.array(v.object({ points: integer, count: integer })),
      cursor: v.nullable(text),
    }),
  },
} as const satisfies Record<string, Route>;
