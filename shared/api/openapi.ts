import { toJsonSchema, toJsonSchemaDefs } from '@valibot/to-json-schema';
import * as v from 'valibot';
import type { ServedKind } from '../engine/kind';
import { PROBLEM_STATUS, problem } from './problems';
import { API_PREFIX, bodySchemaOf, PATH_PARAMETER, ROUTES, type Route, successStatusOf } from './routes';
import { entry, game, move, puzzle, puzzleSpec, standing } from './types';

const reference = (name: string): string => `#/components/schemas/${name}`;

export function openApiDocument(kinds: readonly ServedKind[]): Record<string, unknown> {
  const definitions = {
    Move: move,
    Puzzle: puzzle,
    PuzzleSpec: puzzleSpec(kinds),
    Game: game,
    Standing: standing,
    Entry: entry,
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
  const content = (schema: v.GenericSchema): object => ({ 'application/json': { schema: jsonSchema(schema) } });

  const paths: Record<string, Record<string, object>> = {};
  for (const [operationId, route] of Object.entries<Route>(ROUTES)) {
    const { summary, method, path, caller, query, reply } = route;
    const body = bodySchemaOf(route, definitions.PuzzleSpec);
    paths[path] ??= {};
    paths[path][method.toLowerCase()] = {
      operationId,
      summary,
      security: caller ? [{ token: [] }] : [],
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
          schema: jsonSchema(schema),
        })),
      ],
      requestBody: body && { required: !v.is(body, {}), content: content(body) },
      responses: {
        [successStatusOf(route)]: { description: 'Success', content: reply && content(reply) },
        default: {
          description: 'A refusal or a fault, by RFC 9457',
          content: { 'application/problem+json': { schema: { $ref: reference('Problem') } } },
        },
      },
    };
  }

  const codes = new Set([...Object.keys(PROBLEM_STATUS), ...kinds.flatMap((kind) => kind.refusalCodes ?? [])]);
  const schemas = {
    ...toJsonSchemaDefs(definitions, config),
    Move: jsonSchema(v.union(kinds.map((kind) => kind.moveSchema))),
    Problem: jsonSchema(v.object({ ...problem.entries, code: v.picklist([...codes]) })),
  };
  return {
    openapi: '3.1.0',
    info: { title: 'gridgames', version: '1', license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: API_PREFIX }],
    paths,
    components: { schemas, securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
  };
}
