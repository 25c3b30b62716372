/** The schemas that validate requests. The OpenAPI document is generated from the same ones. */
import * as v from 'valibot';
import { MAX_SIDE } from '../engine/board';
import type { Kind, Move } from '../engine/kind';
import { accept, type Outcome, type Refusal, refuse } from '../engine/outcome';
import type { PuzzleSpec } from '../engine/puzzle';
import { MAX_NAME_LENGTH } from '../text/name';
import { printable } from '../text/text';

export const MAX_BODY_BYTES = 256 * 1024;
/** Enough to clear the largest board in one request. */
export const MAX_MOVES_A_REQUEST = Math.ceil((MAX_SIDE * MAX_SIDE) / 3);
export const DEFAULT_PAGE_SIZE = 10;
const MAX_PAGE_SIZE = 100;

const wholeNumber = (least: number) => v.pipe(v.number(), v.integer(), v.minValue(least));
const described = <S extends v.GenericSchema>(schema: S, text: string) => v.pipe(schema, v.description(text));
const version = described(wholeNumber(0), 'The version of the game that the sender saw');

export function puzzleSpecSchema(kinds: readonly Kind[]): v.GenericSchema<PuzzleSpec> {
  return v.strictObject({
    kind: v.picklist(kinds.map((kind) => kind.name)),
    moveLimit: v.nullish(described(wholeNumber(0), 'For a kind that has one')),
    board: v.optional(
      described(
        v.union([v.array(v.string()), v.string()], 'it must be a string for each row, or one string'),
        'Rows, or the text of a board file',
      ),
    ),
    seed: v.optional(described(v.pipe(v.string(), v.minLength(1), v.maxLength(200)), 'Generates a board')),
    rows: v.optional(described(wholeNumber(1), `With a seed, up to ${MAX_SIDE}`)),
    cols: v.optional(described(wholeNumber(1), `With a seed, up to ${MAX_SIDE}`)),
    ...Object.fromEntries(
      kinds.flatMap(({ optionSchemas = {} }) =>
        Object.entries(optionSchemas).map(([name, schema]) => [name, v.optional(schema)]),
      ),
    ),
    daily: v.optional(described(v.union([v.literal(true), v.string()]), 'Today, or a UTC date as YYYY-MM-DD')),
  });
}

export const puzzleIdSchema = v.strictObject({ puzzleId: v.string() });

export function movesSchema<M>(move: v.GenericSchema<M>): v.GenericSchema<{ version: number; moves: M[] }> {
  return v.strictObject({ version, moves: v.pipe(v.array(move), v.minLength(1), v.maxLength(MAX_MOVES_A_REQUEST)) });
}

export function anyMoveSchema(kinds: readonly Kind[]): v.GenericSchema<Move> {
  return v.union(kinds.map((kind) => kind.moveSchema));
}

export const undoSchema = v.strictObject({ version });

export const hintSchema = v.strictObject({});

export const finishSchema = v.strictObject({
  name: described(v.string(), `1 to ${MAX_NAME_LENGTH} characters once trimmed, with no control characters`),
});

export const leaderboardQuerySchema = v.strictObject({
  limit: v.optional(v.pipe(wholeNumber(1), v.maxValue(MAX_PAGE_SIZE)), DEFAULT_PAGE_SIZE),
  cursor: v.optional(described(v.string(), 'From the page before')),
  around: v.optional(described(v.string(), 'The id of a game to put in the middle of the page')),
});

/** A refusal names the first field that is wrong. */
export function validate<S extends v.GenericSchema>(
  schema: S,
  input: unknown,
): Outcome<v.InferOutput<S>, Refusal<'invalid-request'>> {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (result.success) return accept(result.output);
  const [issue] = result.issues;
  const field = printable(v.getDotPath(issue) ?? 'body');
  if (issue.path?.at(-1)?.origin !== 'key')
    return refuse('invalid-request', `${field}: ${printable(issue.message, 160)}`);
  return refuse('invalid-request', `${field}: ${issue.expected === 'never' ? 'unknown field' : 'it is required'}`);
}
