/** Why the API refuses a request. */
import * as v from 'valibot';
import { accept, type Outcome, type Refusal, refuse } from '../engine/outcome';
import { printable } from '../text/text';
import { game, integer, text } from './types';

export const PROBLEM_STATUS = {
  'invalid-request': 400,
  'missing-token': 401,
  'wrong-token': 403,
  sealed: 403,
  'wrong-invite': 403,
  'invite-only': 403,
  'wrong-passkey': 403,
  'stale-challenge': 403,
  'not-a-member': 403,
  'not-the-owner': 403,
  'not-the-site-owner': 403,
  'is-a-site-owner': 403,
  'not-found': 404,
  'method-not-allowed': 405,
  'version-conflict': 409,
  'game-finished': 409,
  'nothing-to-undo': 409,
  'not-finished': 409,
  closed: 409,
  'club-full': 409,
  'too-many-clubs': 409,
  'too-many-chats': 409,
  'too-many-passkeys': 409,
  'no-passkeys': 409,
  'too-large': 413,
  'invalid-board': 422,
  'game-over': 422,
  'chat-host': 422,
  'chat-refused': 422,
  'allowance-spent': 429,
  internal: 500,
  unavailable: 503,
} as const;

/** The codes that the API itself defines. The project's own code uses this type, so that a mistyped code does not compile. */
export type ApiCode = keyof typeof PROBLEM_STATUS;

/** Any code that a client may receive: one of the API's own, or one with which a kind refuses a move. */
export type ProblemCode = ApiCode | (string & {});

export function statusOf(code: ProblemCode): number {
  const statuses: Readonly<Record<string, number>> = PROBLEM_STATUS;
  return statuses[code] ?? 422;
}

/** An error reply, by RFC 9457. */
export const problem = v.object({
  type: text,
  title: text,
  status: integer,
  code: text,
  detail: text,
  requestId: text,
  /** The current game, with `version-conflict` and `game-finished`. */
  game: v.optional(game),
  /** Which move was refused, from 0. */
  index: v.optional(integer),
  /** Where a board's text is wrong, from 1. */
  line: v.optional(integer),
  column: v.optional(integer),
  /** When the challenge closes, with `sealed`. */
  closesAt: v.optional(text),
  /** With `wrong-token` or `invite-only`: the key's player exists, but no longer has this key. With `wrong-passkey`: no player has it. */
  revoked: v.optional(v.boolean()),
});
export type Problem = v.InferOutput<typeof problem>;

/** The part of a problem that an operation gives. Only a refused move, which has an index, may carry a kind's own code. */
export type ProblemFacts = Omit<Problem, 'type' | 'title' | 'status' | 'requestId' | 'code'> &
  ({ readonly code: ApiCode } | { readonly code: string; readonly index: number }) & {
    /** Seconds, for the Retry-After header. */
    readonly retryAfter?: number;
  };

/** Checks input against a schema. A refusal names the first field that is wrong. */
export function validate<S extends v.GenericSchema>(
  schema: S,
  input: unknown,
): Outcome<v.InferOutput<S>, Refusal<'invalid-request'>> {
  const result = v.safeParse(closestShape(schema, input), input, { abortEarly: true });
  if (result.success) return accept(result.output);
  const [issue] = result.issues;
  // Where an object was given for a union, the union's own issue does not say which field of it is wrong.
  const inner = issue.issues?.find(({ path }) => path?.[0].type === 'object');
  const field = [issue, inner].flatMap((part) => (part && v.getDotPath(part)) ?? []).join('.');
  return refuse('invalid-request', `${printable(field || 'body')}: ${causeOf(inner ?? issue)}`);
}

const WANTED: Readonly<Record<string, (expected: string, requirement: unknown) => string>> = {
  string: () => 'be text',
  number: () => 'be a whole number',
  integer: () => 'be a whole number',
  boolean: () => 'be true or false',
  array: () => 'be a list',
  strict_object: () => 'be an object',
  picklist: (expected) => `be one of ${expected.replace(/^\(|\)$/g, '')}`,
  min_value: (_, least) => `be at least ${least}`,
  max_value: (_, most) => `be at most ${most}`,
  min_length: () => 'not be empty',
  max_length: (_, most) => `not be longer than ${most}`,
};

/** Rewords a validation issue for the API's users. A union or a pattern has no general wording, so each declares its own message. */
function causeOf({ type, path, expected, requirement, message }: v.BaseIssue<unknown>): string {
  if (path?.at(-1)?.origin === 'key') return expected === 'never' ? 'unknown field' : 'it is required';
  if (message.startsWith('it ')) return message;
  return `it must ${WANTED[type]?.(expected ?? '', requirement) ?? 'be as /api/v1/openapi.json describes'}`;
}

/** If a body may have several shapes, picks the one whose first field it has, so that a refusal can name the wrong field. */
function closestShape(schema: v.GenericSchema, input: unknown): v.GenericSchema {
  const shapes: v.GenericSchema[] = 'options' in schema && Array.isArray(schema.options) ? schema.options : [schema];
  const fits = (shape: object): boolean =>
    'entries' in shape && `${Object.keys(Object(shape.entries))[0]}` in Object(input);
  return shapes.find(fits) ?? shapes.at(-1) ?? schema;
}
