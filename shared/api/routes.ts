/** Each route, declared once. Validation, reply types, the client, the OpenAPI document and the stack follow from it. */
import * as v from 'valibot';
import { MAX_SIDE } from '../engine/board';
import type { PuzzleSpec } from '../engine/puzzle';
import { MAX_NAME_LENGTH } from '../text/name';
import {
  challenge,
  challengeEntry,
  club,
  described,
  game,
  integer,
  kindFacts,
  leaderboard,
  leaderboardQuery,
  move,
  player,
  puzzle,
  review,
  solution,
  standing,
  text,
  tryResult,
  wholeNumber,
} from './types';

export const API_PREFIX = '/api/v1';
export const MAX_BODY_BYTES = 256 * 1024;
/** Enough to clear the largest board in one request. */
export const MAX_MOVES_A_REQUEST = Math.ceil((MAX_SIDE * MAX_SIDE) / 3);

/** Each service is one Lambda function with its own grants. */
export type Service = 'play' | 'leaderboard' | 'solver';

/** Takes whatever matches no route, so that 404, 405 and CORS preflights are answered as the contract says. */
export const FALLBACK_SERVICE: Service = 'leaderboard';

type SpecSchema = v.GenericSchema<PuzzleSpec>;

export interface Route {
  readonly summary: string;
  readonly method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  /** Under API_PREFIX, with each parameter in braces. */
  readonly path: string;
  readonly service: Service;
  /**
   * Who may call it; by default anyone. `anyone-unless-sealed` asks for the player's key while a try is sealed. For a
   * `player` the key is looked up before the operation runs; a `token-holder`'s token is the operation's to check.
   */
  readonly caller?: 'anyone-unless-sealed' | 'token-holder' | 'player';
  readonly query?: v.StrictObjectSchema<v.ObjectEntries, undefined>;
  /** A function where it holds a puzzle spec, whose schema depends on the kinds that are served. */
  readonly body?: v.GenericSchema | ((spec: SpecSchema) => v.GenericSchema);
  /** Of a body, for the OpenAPI document. */
  readonly example?: object;
  /** With none, a success is 204. */
  readonly reply?: v.GenericSchema;
  /** Of a success with a reply. Default 200. */
  readonly status?: number;
}

const version = described(wholeNumber(0), 'The version of the game that the sender saw');
const name = described(text, `1 to ${MAX_NAME_LENGTH} characters once trimmed, with no control characters`);

export const ROUTES = {
  createPuzzle: {
    summary: 'Find or create a puzzle',
    method: 'POST',
    path: '/puzzles',
    service: 'play',
    body: (spec: SpecSchema) => spec,
    reply: v.object({ puzzle }),
  },
  getPuzzle: {
    summary: 'Read a puzzle',
    method: 'GET',
    path: '/puzzles/{id}',
    service: 'leaderboard',
    reply: v.object({ puzzle }),
  },
  getLeaderboard: {
    summary: "Read a page of a puzzle's leaderboard",
    method: 'GET',
    path: '/puzzles/{id}/leaderboard',
    service: 'leaderboard',
    query: leaderboardQuery,
    reply: leaderboard,
  },
  getBest: {
    summary: 'Read the best line known for a puzzle',
    method: 'GET',
    path: '/puzzles/{id}/best',
    service: 'solver',
    reply: solution,
  },
  createGame: {
    summary: 'Start a game. Its token is shown only here',
    method: 'POST',
    path: '/games',
    service: 'play',
    body: (spec: SpecSchema) => v.union([v.strictObject({ puzzleId: text }), spec]),
    status: 201,
    reply: v.object({ game, token: text }),
  },
  getGame: {
    summary: 'Read a game',
    method: 'GET',
    path: '/games/{id}',
    service: 'play',
    caller: 'anyone-unless-sealed',
    reply: v.object({ game }),
  },
  move: {
    summary: 'Make one move or many, all or none',
    method: 'POST',
    path: '/games/{id}/moves',
    service: 'play',
    caller: 'token-holder',
    body: v.strictObject({ version, moves: v.pipe(v.array(move), v.minLength(1), v.maxLength(MAX_MOVES_A_REQUEST)) }),
    reply: v.object({ game, results: v.array(v.object({ points: integer })) }),
  },
  undo: {
    summary: 'Take back one move, or several',
    method: 'POST',
    path: '/games/{id}/undo',
    service: 'play',
    caller: 'token-holder',
    body: v.strictObject({ version, count: v.optional(wholeNumber(1), 1) }),
    example: { version: 3, count: 2 },
    reply: v.object({ game }),
  },
  hint: {
    summary: 'Ask for the best next move, which makes the game unranked',
    method: 'POST',
    path: '/games/{id}/hint',
    service: 'solver',
    caller: 'token-holder',
    body: v.strictObject({}),
    reply: v.object({ game, move }),
  },
  finish: {
    summary: "End a game and enter it under a name. A try takes its player's",
    method: 'POST',
    path: '/games/{id}/finish',
    service: 'play',
    caller: 'token-holder',
    body: v.strictObject({ name: v.optional(name) }),
    example: { name: 'Ann' },
    reply: v.object({ game, standing: v.nullable(standing), result: v.optional(tryResult) }),
  },
  getReview: {
    summary: 'Read what each move of a finished game cost',
    method: 'GET',
    path: '/games/{id}/review',
    service: 'solver',
    caller: 'anyone-unless-sealed',
    reply: v.object({ review }),
  },
  createPlayer: {
    summary: 'Make a player. Their key is shown only here',
    method: 'POST',
    path: '/players',
    service: 'play',
    body: v.strictObject({ name }),
    example: { name: 'Ann' },
    status: 201,
    reply: v.object({ player, key: text }),
  },
  getMe: {
    summary: "Read the player's streak, clubs, unfinished tries and results of eight weeks",
    method: 'GET',
    path: '/me',
    service: 'leaderboard',
    caller: 'player',
    reply: v.object({
      player,
      streak: integer,
      results: v.array(tryResult),
      clubs: v.array(club),
      unfinished: v.array(v.object({ kind: text, date: text, gameId: text, score: integer })),
    }),
  },
  renameMe: {
    summary: 'Change the name on every leaderboard and in every club',
    method: 'PATCH',
    path: '/me',
    service: 'play',
    caller: 'player',
    body: v.strictObject({ name }),
    example: { name: 'Ann B' },
    reply: v.object({ player }),
  },
  deleteMe: {
    summary: 'Remove the player from every leaderboard and club, for good',
    method: 'DELETE',
    path: '/me',
    service: 'play',
    caller: 'token-holder',
  },
  getChallenges: {
    summary: "Read a day's challenges",
    method: 'GET',
    path: '/challenges',
    service: 'solver',
    query: v.strictObject({ date: v.optional(described(text, 'YYYY-MM-DD. Default: today')) }),
    reply: v.object({ date: text, today: text, challenges: v.array(challenge) }),
  },
  startTry: {
    summary: "Start the player's one try at a challenge, or find it again",
    method: 'POST',
    path: '/challenges/{kind}/{date}/try',
    service: 'solver',
    caller: 'player',
    body: v.strictObject({}),
    reply: v.object({ game }),
  },
  getChallengeLeaderboard: {
    summary: "Read a page of a challenge's leaderboard",
    method: 'GET',
    path: '/challenges/{kind}/{date}/leaderboard',
    service: 'leaderboard',
    query: leaderboardQuery,
    reply: v.object({
      total: integer,
      entries: v.array(challengeEntry),
      histogram: v.array(v.object({ points: integer, count: integer })),
      cursor: v.nullable(text),
    }),
  },
  createClub: {
    summary: 'Make a club. The same player and name again give the same club',
    method: 'POST',
    path: '/clubs',
    service: 'play',
    caller: 'player',
    body: v.strictObject({ name }),
    example: { name: 'Class 9B' },
    status: 201,
    reply: v.object({ club }),
  },
  joinClub: {
    summary: 'Join a club',
    method: 'POST',
    path: '/clubs/{id}/members',
    service: 'play',
    caller: 'player',
    body: v.strictObject({ invite: text }),
    example: { invite: '5f0c1e9a77b2d4c6e8a1b3d5' },
    reply: v.object({ club }),
  },
  getStandings: {
    summary: "Add up the members' points over at most 31 days, by default this Monday to Sunday",
    method: 'GET',
    path: '/clubs/{id}/standings',
    service: 'leaderboard',
    caller: 'player',
    query: v.strictObject({ from: v.optional(text), to: v.optional(text) }),
    reply: v.object({
      club,
      from: text,
      to: text,
      rows: v.array(v.object({ rank: integer, player, points: integer, results: v.array(tryResult) })),
    }),
  },
  renameClub: {
    summary: 'Rename a club, as its owner',
    method: 'PATCH',
    path: '/clubs/{id}',
    service: 'play',
    caller: 'player',
    body: v.strictObject({ name }),
    example: { name: 'Class 10B' },
    reply: v.object({ club }),
  },
  deleteClub: {
    summary: 'Delete a club, as its owner',
    method: 'DELETE',
    path: '/clubs/{id}',
    service: 'play',
    caller: 'player',
  },
  removeMember: {
    summary: 'Leave a club, or as its owner remove a member, which also replaces the invite',
    method: 'DELETE',
    path: '/clubs/{id}/members/{playerId}',
    service: 'play',
    caller: 'player',
  },
  getKinds: {
    summary: "Read each kind's rules as data",
    method: 'GET',
    path: '/kinds',
    service: 'leaderboard',
    reply: v.object({ kinds: v.array(kindFacts) }),
  },
  getOpenApi: {
    summary: 'Read this document',
    method: 'GET',
    path: '/openapi.json',
    service: 'leaderboard',
    reply: v.looseObject({}),
  },
} as const satisfies Record<string, Route>;

type Routes = typeof ROUTES;
export type RouteName = keyof Routes;

export const ROUTE_NAMES = Object.keys(ROUTES) as RouteName[];

export type RouteOf<S extends Service> = { [N in RouteName]: Routes[N]['service'] extends S ? N : never }[RouteName];

export type Replies = {
  [N in RouteName]: Routes[N] extends { reply: v.GenericSchema } ? v.InferOutput<Routes[N]['reply']> : undefined;
};

type ParameterIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParameterIn<Rest> : never;
type PathParameters<N extends RouteName> = Readonly<Record<ParameterIn<Routes[N]['path']>, string>>;

/** `never` where the route has no such part. */
type SchemaOf<N extends RouteName, Part extends 'query' | 'body'> =
  Routes[N] extends Record<
    Part,
    (infer Schema extends v.GenericSchema) | ((spec: never) => infer Schema extends v.GenericSchema)
  >
    ? Schema
    : never;

/** A field that may be left out where its value may be empty. */
type Field<Name extends string, Value> = [Value] extends [never]
  ? unknown
  : Record<string, never> extends Value
    ? { readonly [K in Name]?: Value }
    : { readonly [K in Name]: Value };

/** What a client gives to call a route: the path's parameters by name, and the token, query and body that it takes. */
export type Request<N extends RouteName> = PathParameters<N> &
  (Routes[N] extends { caller: 'token-holder' | 'player' } ? { readonly token: string } : { readonly token?: string }) &
  Field<'query', v.InferInput<SchemaOf<N, 'query'>>> &
  Field<'body', v.InferInput<SchemaOf<N, 'body'>>>;

/** What the route's operation is given, once it is validated. The token is '' where none was sent. */
export type Call<N extends RouteName> = PathParameters<N> & {
  readonly token: string;
  readonly query: v.InferOutput<SchemaOf<N, 'query'>>;
  readonly body: v.InferOutput<SchemaOf<N, 'body'>>;
};

export const PATH_PARAMETER = /\{(\w+)\}/g;

export function bodySchemaOf({ body }: Route, spec: SpecSchema): v.GenericSchema | undefined {
  return typeof body === 'function' ? body(spec) : body;
}

export function successStatusOf({ reply, status = 200 }: Route): number {
  return reply ? status : 204;
}

export function needsToken({ caller }: Route): boolean {
  return caller === 'token-holder' || caller === 'player';
}
