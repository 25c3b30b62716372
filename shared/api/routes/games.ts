import * as v from 'valibot';
import { MAX_SIDE } from '../../engine/board';
import { described, game, integer, move, name, review, standing, text, tryResult, wholeNumber } from '../types';
import type { Route, SpecSchema } from './route';

/** Enough moves to clear the largest board in one request. */
export const MAX_MOVES_A_REQUEST = Math.ceil((MAX_SIDE * MAX_SIDE) / 3);

const version = described(wholeNumber(0), 'The version of the game that the sender saw');

export const finishedGame = v.object({ game, standing: v.nullable(standing), result: v.optional(tryResult) });

export const GAME_ROUTES = {
  createGame: {
    summary: 'Start a game. Its token is shown only here',
    method: 'POST',
    path: '/games',
    service: 'play',
    audience: 'visitor',
    body: (spec: SpecSchema) => v.union([v.strictObject({ puzzleId: text }), spec]),
    status: 201,
    reply: v.object({ game, token: text }),
  },
  getGame: {
    summary: 'Read a game',
    method: 'GET',
    path: '/games/{id}',
    service: 'play',
    audience: 'game-viewer',
    reply: v.object({ game }),
  },
  move: {
    summary: 'Make one move or many, all or none',
    method: 'POST',
    path: '/games/{id}/moves',
    service: 'play',
    audience: 'game-holder',
    body: v.strictObject({ version, moves: v.pipe(v.array(move), v.minLength(1), v.maxLength(MAX_MOVES_A_REQUEST)) }),
    reply: v.object({ game, results: v.array(v.object({ points: integer })) }),
  },
  undo: {
    summary: 'Take back one move, or several',
    method: 'POST',
    path: '/games/{id}/undo',
    service: 'play',
    audience: 'game-holder',
    body: v.strictObject({ version, count: v.optional(wholeNumber(1), 1) }),
    example: { version: 3, count: 2 },
    reply: v.object({ game }),
  },
  hint: {
    summary: 'Ask for the best next move, which makes the game unranked',
    method: 'POST',
    path: '/games/{id}/hint',
    service: 'solver',
    audience: 'game-holder',
    body: v.strictObject({}),
    reply: v.object({ game, move }),
  },
  finish: {
    summary: "End a game and enter it under a name. A try is entered under its player's name",
    method: 'POST',
    path: '/games/{id}/finish',
    service: 'play',
    audience: 'game-holder',
    body: v.strictObject({ name: v.optional(name), version: v.optional(version) }),
    example: { name: 'Ann' },
    reply: finishedGame,
  },
  getReview: {
    summary: 'Read what each move of a finished game cost',
    method: 'GET',
    path: '/games/{id}/review',
    service: 'solver',
    audience: 'game-viewer',
    reply: v.object({ review }),
  },
} as const satisfies Record<string, Route>;
