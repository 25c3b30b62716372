/** The replies as schemas, for the OpenAPI document. The compiler holds each to its type in types.ts. */
import * as v from 'valibot';
import type { Move } from '../engine/kind';
import { PROBLEM_STATUS } from './problems';
import type { Replies } from './types';

export interface ReplySchemas {
  /** The parts that several replies share, by the name they have in the document. */
  readonly components: Record<string, v.GenericSchema>;
  readonly replies: { [Name in keyof Replies]: v.GenericSchema<Replies[Name]> };
}

export function replySchemas(move: v.GenericSchema<Move>): ReplySchemas {
  const integer = v.pipe(v.number(), v.integer());
  const board = v.pipe(v.array(v.string()), v.description('One character a cell, "." where empty'));
  const moves = v.array(move);
  const moveLimit = v.nullable(integer);
  const namedScore = { name: v.string(), score: integer };
  const neighbour = v.nullable(v.object(namedScore));

  const puzzle = v.object({ id: v.string(), kind: v.string(), board, moveLimit });
  const game = v.object({
    id: v.string(),
    kind: v.string(),
    puzzleId: v.string(),
    version: integer,
    status: v.picklist(['playing', 'over', 'finished']),
    board,
    score: integer,
    moves,
    legalMoves: moves,
    moveLimit,
    assisted: v.boolean(),
  });
  const standing = v.object({
    rank: integer,
    total: integer,
    ...namedScore,
    higher: neighbour,
    lower: neighbour,
    message: v.string(),
  });
  const entry = v.object({ rank: integer, ...namedScore, gameId: v.string(), finishedAt: v.string() });
  const problem = v.object({
    type: v.string(),
    title: v.string(),
    status: integer,
    code: v.picklist(Object.keys(PROBLEM_STATUS)),
    detail: v.string(),
    requestId: v.string(),
    game: v.optional(game),
    index: v.optional(integer),
    line: v.optional(integer),
    column: v.optional(integer),
  });
  const limits = v.object({
    maxRows: integer,
    maxCols: integer,
    moveLimit: v.nullable(v.object({ default: integer, max: integer })),
  });

  return {
    components: { Move: move, Puzzle: puzzle, Game: game, Standing: standing, Entry: entry, Problem: problem },
    replies: {
      createPuzzle: v.object({ puzzle }),
      getPuzzle: v.object({ puzzle }),
      getLeaderboard: v.object({
        total: integer,
        entries: v.array(entry),
        histogram: v.array(v.object({ score: integer, count: integer })),
        cursor: v.nullable(v.string()),
      }),
      getBest: v.object({ score: integer, moves, optimal: v.boolean(), upperBound: integer }),
      createGame: v.object({ game, token: v.string() }),
      getGame: v.object({ game }),
      move: v.object({ game, results: v.array(v.object({ points: integer })) }),
      undo: v.object({ game }),
      hint: v.object({ game, move }),
      finish: v.object({ game, standing: v.nullable(standing) }),
      getKinds: v.object({
        kinds: v.array(v.looseObject({ kind: v.string(), title: v.string(), classic: board, limits })),
      }),
      getOpenApi: v.looseObject({}),
    },
  };
}
