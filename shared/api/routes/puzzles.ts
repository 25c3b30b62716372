import * as v from 'valibot';
import { kindFacts, leaderboard, leaderboardQuery, puzzle, solution } from '../types';
import type { Route, SpecSchema } from './route';

export const PUZZLE_ROUTES = {
  createPuzzle: {
    summary: 'Find or create a puzzle',
    method: 'POST',
    path: '/puzzles',
    service: 'play',
    audience: 'visitor',
    body: (spec: SpecSchema) => spec,
    reply: v.object({ puzzle }),
  },
  getPuzzle: {
    summary: 'Read a puzzle',
    method: 'GET',
    path: '/puzzles/{id}',
    service: 'leaderboard',
    audience: 'visitor',
    reply: v.object({ puzzle }),
  },
  getLeaderboard: {
    summary: "Read a page of a puzzle's leaderboard",
    method: 'GET',
    path: '/puzzles/{id}/leaderboard',
    service: 'leaderboard',
    audience: 'visitor',
    query: leaderboardQuery,
    reply: leaderboard,
  },
  getBest: {
    summary: 'Read the best line known for a puzzle',
    method: 'GET',
    path: '/puzzles/{id}/best',
    service: 'solver',
    audience: 'visitor',
    reply: solution,
  },
  getKinds: {
    summary: "Read each kind's rules as data",
    method: 'GET',
    path: '/kinds',
    service: 'leaderboard',
    audience: 'anyone',
    reply: v.object({ kinds: v.array(kindFacts) }),
  },
  getOpenApi: {
    summary: 'Read this document',
    method: 'GET',
    path: '/openapi.json',
    service: 'leaderboard',
    audience: 'anyone',
    reply: v.looseObject({}),
  },
} as const satisfies Record<string, Route>;
