/** Each route, declared once. Validation, reply types, the client, the OpenAPI document and the stack follow from it. */
import * as v from 'valibot';
import { MAX_SIDE } from '../engine/board';
import type { PuzzleSpec } from '../engine/puzzle';
import { MAX_NAME_LENGTH } from '../text/name';
import {
  described,
  game,
  integer,
  kindFacts,
  leaderboard,
  leaderboardQuery,
  move,
  puzzle,
  solution,
  standing,
  text,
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
  /** Who may call it. Default: anyone. */
  readonly caller?: 'token-holder';
  readonly query?: v.StrictObjectSchema<v.ObjectEntries, undefined>;
  /** A function where it holds a puzzle spec, whose schema depends on the kinds that are served. */
  readonly body?: v.GenericSchema | ((spec: SpecSchema) => v.GenericSchema);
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
    summary: 'Take back one move',
    method: 'POST',
    path: '/games/{id}/undo',
    service: 'play',
    caller: 'token-holder',
    body: v.strictObject({ version }),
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
    summary: 'End a game and enter it under a name',
    method: 'POST',
    path: '/games/{id}/finish',
    service: 'play',
    caller: 'token-holder',
    body: v.strictObject({ name }),
    reply: v.object({ game, standing: v.nullable(standing) }),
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
  (Routes[N] extends { caller: string } ? { readonly token: string } : { readonly token?: string }) &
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
