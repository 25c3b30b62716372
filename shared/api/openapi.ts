import { toJsonSchema, toJsonSchemaDefs } from '@valibot/to-json-schema';
import * as v from 'valibot';
import type { ServedKind } from '../engine/kind';
import { PROBLEM_STATUS, problem } from './problems';
import { API_PREFIX, bodySchemaOf, needsToken, PATH_PARAMETER, ROUTES, type Route, successStatusOf } from './routes';
import {
  challenge,
  challengeEntry,
  club,
  entry,
  game,
  kindFacts,
  move,
  player,
  puzzle,
  puzzleSpec,
  review,
  standing,
  tryResult,
} from './types';

const reference = (name: string): string => `#/components/schemas/${name}`;

export function openApiDocument(kinds: readonly ServedKind[]): Record<string, unknown> {
  const definitions = {
    Move: move,
    Puzzle: puzzle,
    PuzzleSpec: puzzleSpec(kinds),
    Game: game,
    Standing: standing,
    Entry: entry,
    KindFacts: kindFacts,
    Player: player,
    Challenge: challenge,
    ChallengeEntry: challengeEntry,
    Result: tryResult,
    Review: review,
    Club: club,
    Problem: problem,
  };
  const config: Parameters<typeof toJsonSchemaDefs>[1] = {
    target: 'draft-2020-12',
    overrideRef: ({ referenceId }) => reference(referenceId),
  };
  function jsonSchema(schema: v.GenericSchema): object {
    const { $schema, $defs, ...converted } = toJsonSchema(schema, { ...config, definitions });
    return converted;
  }
  const content = (schema: v.GenericSchema, example?: object): object => ({
    'application/json': { schema: jsonSchema(schema), example },
  });

  const paths: Record<string, Record<string, object>> = {};
  for (const [operationId, route] of Object.entries<Route>(ROUTES)) {
    const { summary, method, path, audience, query, reply, example } = route;
    const body = bodySchemaOf(route, definitions.PuzzleSpec);
    paths[path] ??= {};
    paths[path][method.toLowerCase()] = {
      operationId,
      summary,
      security:
        audience === 'anyone' || audience === 'newcomer' ? [] : [{ token: [] }, ...(needsToken(route) ? [] : [{}])],
      parameters: [
        ...[...path.matchAll(PATH_PARAMETER)].map(([, name]) => ({
          name,
          in: 'path',
          required: true,
          schema: { type: 'string' },
        })),
        ...Object.entries(query?.entries ?? {}).map(([name, schema]) => ({
          name,
          in: 'query',
          required: !v.is(schema, undefined),
          schema: jsonSchema(schema),
        })),
      ],
      requestBody: body && { required: !v.is(body, {}), content: content(body, example) },
      responses: {
        [successStatusOf(route)]: { description: 'Success', content: reply && content(reply) },
        ...(reply && route.isUnwell && { 503: { description: 'The site is unwell', content: content(reply) } }),
        default: {
          description: 'A refusal or a fault, by RFC 9457',
          content: { 'application/problem+json': { schema: { $ref: reference('Problem') } } },
        },
      },
    };
  }

  const codes = new Set([...Object.keys(PROBLEM_STATUS), ...kinds.flatMap((kind) => kind.refusalCodes ?? [])]);
  const facts = kinds.flatMap((kind) => Object.entries(kind.factSchemas?.() ?? {}));
  const schemas: Record<string, object> = {
    ...toJsonSchemaDefs(definitions, config),
    Move: jsonSchema(v.union(kinds.map((kind) => kind.moveSchema))),
    KindFacts: jsonSchema(
      v.looseObject({
        ...kindFacts.entries,
        ...Object.fromEntries(facts.map(([name, schema]) => [name, v.optional(schema)])),
      }),
    ),
    Problem: jsonSchema(v.object({ ...problem.entries, code: v.picklist([...codes]) })),
  };
  for (const [name, examples] of Object.entries(examplesFor(kinds))) schemas[name] = { ...schemas[name], examples };
  return {
    openapi: '3.1.0',
    info: { title: 'gridgames', version: '1', license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: API_PREFIX }],
    paths,
    components: {
      schemas,
      securitySchemes: { token: { type: 'http', scheme: 'bearer', description: "A game's token, or a player's key" } },
    },
  };
}

/** Examples for the document's schemas. Those that need a board use each kind's classic board. */
function examplesFor(kinds: readonly ServedKind[]): Record<string, unknown[]> {
  const [id, gameId, puzzleId] = ['3f2a9c41d07b5e68a1c4', '9b1d7e30c5a2f8461d0e', '421ae6be99b144e5a0d4914a'];
  const date = '2026-12-25';
  const classics = kinds.map(({ name, classic, moveLimit }) => ({
    kind: name,
    board: classic,
    moveLimit: moveLimit?.default ?? null,
  }));
  const figures = { gameId, score: 36, takebacks: 1, points: 88 };
  return {
    Move: kinds.flatMap((kind) => kind.legalMoves(kind.classic).slice(0, 1)),
    PuzzleSpec: kinds.flatMap(({ name }) => [{ kind: name }, { kind: name, seed: 'any text' }]),
    Puzzle: classics.map((classic) => ({ id: puzzleId, ...classic })),
    Player: [{ id, name: 'Ann' }],
    Challenge: classics.slice(0, 1).map((classic) => ({
      ...classic,
      date,
      grade: 'medium',
      puzzleId,
      target: 40,
      closesAt: '2026-12-26T01:00:00.000Z',
      closed: false,
    })),
    ChallengeEntry: [{ rank: 3, name: 'Ann', playerId: id, ...figures }],
    Result: classics.slice(0, 1).map(({ kind }) => ({ kind, date, target: 40, ...figures })),
    Club: [
      {
        id: gameId,
        name: 'Class 9B',
        ownerId: id,
        invite: '5f0c1e9a77b2d4c6e8a1b3d5',
        counts: 'best-5',
        language: 'en',
      },
    ],
  };
}
