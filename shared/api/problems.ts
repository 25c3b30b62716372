import type { Game } from './types';

export const PROBLEM_STATUS = {
  'invalid-request': 400,
  'missing-token': 401,
  'wrong-token': 403,
  'not-found': 404,
  'method-not-allowed': 405,
  'version-conflict': 409,
  'game-finished': 409,
  'nothing-to-undo': 409,
  'too-large': 413,
  'invalid-board': 422,
  'no-match': 422,
  'empty-cell': 422,
  'out-of-bounds': 422,
  'game-over': 422,
  internal: 500,
  unavailable: 503,
} as const;

export type ProblemCode = keyof typeof PROBLEM_STATUS | (string & {});

/** Why a request was refused. */
export interface ProblemFacts {
  readonly code: ProblemCode;
  readonly detail: string;
  /** The current game, with `version-conflict` and `game-finished`. */
  readonly game?: Game;
  /** Which move was refused, from 0. */
  readonly index?: number;
  /** Where a board's text is wrong, from 1. */
  readonly line?: number;
  readonly column?: number;
}

/** An error reply, by RFC 9457. */
export interface Problem extends ProblemFacts {
  readonly type: string;
  readonly title: string;
  readonly status: number;
  readonly requestId: string;
}
