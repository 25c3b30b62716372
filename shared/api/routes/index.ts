/** Each route is declared once. Validation, access, reply types, the client, OpenAPI and the stack all follow from that. */

import type * as v from 'valibot';
import { CHALLENGE_ROUTES } from './challenges';
import { CHAT_ROUTES } from './chat';
import { CLUB_ROUTES } from './clubs';
import { GAME_ROUTES } from './games';
import { KEY_ROUTES } from './keys';
import { PLAYER_ROUTES } from './players';
import { PUZZLE_ROUTES } from './puzzles';
import type { Service } from './route';
import { SITE_ROUTES } from './site';

export { MAX_MOVES_A_REQUEST } from './games';
export * from './route';

export const ROUTES = {
  ...PUZZLE_ROUTES,
  ...GAME_ROUTES,
  ...PLAYER_ROUTES,
  ...KEY_ROUTES,
  ...CHALLENGE_ROUTES,
  ...CLUB_ROUTES,
  ...CHAT_ROUTES,
  ...SITE_ROUTES,
};

type Routes = typeof ROUTES;
export type RouteName = keyof Routes;

export const ROUTE_NAMES = Object.keys(ROUTES) as RouteName[];

export type RouteOf<S extends Service> = { [N in RouteName]: Routes[N]['service'] extends S ? N : never }[RouteName];

export type Replies = {
  [N in RouteName]: Routes[N] extends { reply: v.GenericSchema } ? v.InferOutput<Routes[N]['reply']> : undefined;
};

type ParameterIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParameterIn<Rest> : never;
type PathParameters<N extends RouteName> = Readonly<Record<ParameterIn<Routes[N]['path']>, string>>;

/** The schema of a route's query or body, or `never` if the route takes none. */
type SchemaOf<N extends RouteName, Part extends 'query' | 'body'> =
  Routes[N] extends Record<
    Part,
    (infer Schema extends v.GenericSchema) | ((spec: never) => infer Schema extends v.GenericSchema)
  >
    ? Schema
    : never;

/** A field of a request, which is optional if an empty object would do as its value. */
type Field<Name extends string, Value> = [Value] extends [never]
  ? unknown
  : Record<string, never> extends Value
    ? { readonly [K in Name]?: Value }
    : { readonly [K in Name]: Value };

/** What a client gives to call a route: the path's parameters by name, its query and body, and a token in place of the client's key. */
export type Request<N extends RouteName> = PathParameters<N> & { readonly token?: string } & Field<
    'query',
    v.InferInput<SchemaOf<N, 'query'>>
  > &
  Field<'body', v.InferInput<SchemaOf<N, 'body'>>>;

/** What the route's operation is given, once it is validated. The token is '' where none was sent. */
export type Call<N extends RouteName> = PathParameters<N> & {
  readonly token: string;
  readonly query: v.InferOutput<SchemaOf<N, 'query'>>;
  readonly body: v.InferOutput<SchemaOf<N, 'body'>>;
};
