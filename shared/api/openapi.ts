import { toJsonSchema, toJsonSchemaDefs } from '@valibot/to-json-schema';
import * as v from 'valibot';
import type { Kind } from '../engine/kind';
import { replySchemas } from './replies';
import {
  anyMoveSchema,
  finishSchema,
  leaderboardQuerySchema,
  movesSchema,
  puzzleIdSchema,
  puzzleSpecSchema,
  undoSchema,
} from './requests';
import { API_PREFIX, ROUTES, type Route, type RouteName, routeNames } from './routes';

const SUMMARIES: Record<RouteName, string> = {
  createPuzzle: 'Find or create a puzzle',
  getPuzzle: 'Read a puzzle',
  getLeaderboard: "Read a page of a puzzle's leaderboard",
  getBest: 'Read the best line known for a puzzle',
  createGame: 'Start a game. Its token is shown only here',
  getGame: 'Read a game',
  move: 'Make one move or many, all or none',
  undo: 'Take back one move',
  hint: 'Ask for the best next move, which makes the game unranked',
  finish: 'End a game and enter it under a name',
  getKinds: "Read each kind's rules as data",
  getOpenApi: 'Read this document',
};

const reference = (name: string): string => `#/components/schemas/${name}`;

export function openApiDocument(kinds: readonly Kind[]): Record<string, unknown> {
  const move = anyMoveSchema(kinds);
  const spec = puzzleSpecSchema(kinds);
  const { components, replies } = replySchemas(move);
  const definitions = { ...components, PuzzleSpec: spec };
  const bodies: Partial<Record<RouteName, v.GenericSchema>> = {
    createPuzzle: spec,
    createGame: v.union([spec, puzzleIdSchema]),
    move: movesSchema(move),
    undo: undoSchema,
    finish: finishSchema,
  };

  const config: Parameters<typeof toJsonSchemaDefs>[1] = {
    target: 'draft-2020-12',
    overrideRef: ({ referenceId }) => reference(referenceId),
  };
  const jsonSchema = (schema: v.GenericSchema): object => {
    const { $schema, $defs, ...converted } = toJsonSchema(schema, { ...config, definitions });
    return converted;
  };
  const content = (schema: v.GenericSchema): object => ({ 'application/json': { schema: jsonSchema(schema) } });
  const queryParameters = Object.entries(leaderboardQuerySchema.entries).map(([name, schema]) => ({
    name,
    in: 'query',
    schema: jsonSchema(schema),
  }));

  const paths: Record<string, Record<string, object>> = {};
  for (const name of routeNames()) {
    const { method, path, status = 200, needsToken }: Route = ROUTES[name];
    const body = bodies[name];
    paths[path] ??= {};
    paths[path][method.toLowerCase()] = {
      operationId: name,
      summary: SUMMARIES[name],
      security: needsToken ? [{ token: [] }] : [],
      parameters: [
        ...(path.includes('{id}') ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }] : []),
        ...(name === 'getLeaderboard' ? queryParameters : []),
      ],
      requestBody: body && { required: true, content: content(body) },
      responses: {
        [status]: { description: 'Success', content: content(replies[name]) },
        default: {
          description: 'A refusal or a fault, by RFC 9457',
          content: { 'application/problem+json': { schema: { $ref: reference('Problem') } } },
        },
      },
    };
  }

  return {
    openapi: '3.1.0',
    info: { title: 'gridgames', version: '1', license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: API_PREFIX }],
    paths,
    components: {
      schemas: toJsonSchemaDefs(definitions, config),
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
    },
  };
}
