/** What the API's bodies and replies are made of. Each is a schema, from which its type and its OpenAPI entry follow. */

import * as v from 'valibot';
import { type Board, MAX_SIDE } from '../engine/board';
import { CLUB_RULES } from '../engine/club-rule';
import type { Move, ServedKind, Solution } from '../engine/kind';
import type { Puzzle, PuzzleSpec } from '../engine/puzzle';
import type { Standing } from '../engine/ranking';
import type { Review } from '../engine/review';
import { LANGUAGE_CODES } from '../languages/list';
import { MAX_NAME_LENGTH } from '../text/name';

export const text = v.string();
export const integer = v.pipe(v.number(), v.integer());

export function wholeNumber(least: number): v.GenericSchema<number> {
  return v.pipe(integer, v.minValue(least));
}

export function described<Value>(schema: v.GenericSchema<Value>, description: string): v.GenericSchema<Value> {
  return v.pipe(schema, v.description(description));
}

export const name = described(text, `1 to ${MAX_NAME_LENGTH} characters once trimmed, with no control characters`);

/** A move of any kind. The OpenAPI document and the operation that plays it narrow this to the kinds at hand. */
export const move: v.GenericSchema<Move> = v.union(
  [text, v.looseObject({ row: integer, col: integer })],
  'it must be a word, or a row and a col as whole numbers',
);

const moves: v.GenericSchema<readonly Move[]> = v.array(move);
const board: v.GenericSchema<Board> = described(v.array(text), 'One character a cell, "." where empty');
const moveLimit = v.nullable(integer);
const namedScore = v.object({ name: text, score: integer });

export function puzzleSpec(kinds: readonly ServedKind[]): v.GenericSchema<PuzzleSpec> {
  const kindOptions = kinds.flatMap(({ optionSchemas = {} }) => Object.entries(optionSchemas));
  const side = v.optional(described(wholeNumber(1), `With a seed, up to ${MAX_SIDE}`));
  const rows = v.union([v.array(text), text], 'it must be a string for each row, or one string');
  return v.strictObject({
    kind: v.picklist(kinds.map((kind) => kind.name)),
    moveLimit: v.nullish(described(wholeNumber(0), 'For a kind that has one')),
    board: v.optional(described(rows, 'Rows, or the text of a board file')),
    seed: v.optional(described(v.pipe(text, v.minLength(1), v.maxLength(200)), 'Generates a board')),
    rows: side,
    cols: side,
    ...Object.fromEntries(kindOptions.map(([name, schema]) => [name, v.optional(schema)])),
    daily: v.optional(
      described(
        v.union([v.literal(true), text], 'it must be true or a date as YYYY-MM-DD'),
        'Today, or a UTC date as YYYY-MM-DD',
      ),
    ),
  });
}

export const puzzle: v.GenericSchema<Puzzle> = v.object({ id: text, kind: text, board, moveLimit });

export const solution: v.GenericSchema<Solution> = v.object({
  score: integer,
  moves: v.array(move),
  optimal: v.boolean(),
  upperBound: integer,
});

export const game = v.object({
  id: text,
  kind: text,
  puzzleId: text,
  /** 0 at the start, and 1 more for each request that changes the game. */
  version: integer,
  /** `over`: no move is left, but the game can still be undone or finished. */
  status: v.picklist(['playing', 'over', 'finished']),
  board,
  score: integer,
  moves,
  legalMoves: moves,
  legalPoints: described(v.array(integer), 'What each of the legal moves would earn'),
  moveLimit,
  /** The game took a hint, so it will not be ranked. */
  assisted: v.boolean(),
  takebacks: v.optional(described(integer, 'Only in a try: how many undos did not follow another undo')),
  afterUndo: v.optional(
    described(v.boolean(), 'Only in a try: whether its last change was an undo, which makes the next undo free'),
  ),
});
export type Game = v.InferOutput<typeof game>;

export const standing: v.GenericSchema<Standing> = v.object({
  rank: integer,
  total: integer,
  ...namedScore.entries,
  higher: v.nullable(namedScore),
  lower: v.nullable(namedScore),
  message: text,
});

export const entry = v.object({ rank: integer, ...namedScore.entries, gameId: text, finishedAt: text });
export type Entry = v.InferOutput<typeof entry>;

export const leaderboard = v.object({
  total: integer,
  entries: v.array(entry),
  /** The highest score first. */
  histogram: v.array(v.object({ score: integer, count: integer })),
  cursor: v.nullable(text),
});
export type Leaderboard = v.InferOutput<typeof leaderboard>;

export const leaderboardQuery = v.strictObject({
  limit: v.optional(v.pipe(wholeNumber(1), v.maxValue(100)), 10),
  cursor: v.optional(described(text, 'From the page before')),
  around: v.optional(described(text, 'The id of a game to put in the middle of the page')),
  histogram: v.optional(described(v.boolean(), 'With false, the histogram is left empty'), true),
});
export type LeaderboardQuery = v.InferInput<typeof leaderboardQuery>;

/** The facts that every kind has. A kind adds its own, such as its jewels. */
export const kindFacts = v.looseObject({
  kind: text,
  title: text,
  classic: board,
  limits: v.object({
    maxRows: integer,
    maxCols: integer,
    moveLimit: v.nullable(v.object({ default: integer, max: integer })),
  }),
});
export type KindFacts = v.InferOutput<typeof kindFacts>;

export const access = described(v.picklist(['open', 'invite']), 'With `invite` the site is private');

export const player = v.object({ id: text, name: text });
export type Player = v.InferOutput<typeof player>;

export const challenge = v.object({
  kind: text,
  date: text,
  grade: v.picklist(['easy', 'medium', 'hard']),
  puzzleId: text,
  board,
  moveLimit,
  /** The proven best score. */
  target: integer,
  closesAt: text,
  closed: v.boolean(),
});
export type Challenge = v.InferOutput<typeof challenge>;

/** What a counted try earned. */
export const tryResult = v.object({
  kind: text,
  date: text,
  gameId: text,
  score: integer,
  target: integer,
  takebacks: integer,
  points: integer,
});
export type TryResult = v.InferOutput<typeof tryResult>;

export const challengeEntry = v.object({
  rank: integer,
  name: text,
  playerId: text,
  gameId: text,
  points: integer,
  score: integer,
  takebacks: integer,
});
export type ChallengeEntry = v.InferOutput<typeof challengeEntry>;

export const review: v.GenericSchema<Review> = v.object({
  exact: v.boolean(),
  best: integer,
  score: integer,
  left: integer,
  moves: v.array(
    v.object({
      move,
      points: integer,
      cost: integer,
      better: v.nullable(move),
      unsearched: v.optional(v.literal(true)),
    }),
  ),
});

export const clubRule = described(v.picklist(CLUB_RULES), "Which days count towards a member's week");

export const language = described(v.picklist(LANGUAGE_CODES), "The language of the club's posts");

export const club = v.object({ id: text, name: text, ownerId: text, invite: text, counts: clubRule, language });
export type Club = v.InferOutput<typeof club>;

export const standingsRow = v.object({
  rank: integer,
  player,
  points: described(integer, 'The sum of all the results'),
  counted: described(integer, 'The sum of the days that count in their own whole weeks, which the rank follows'),
  countedDates: v.array(text),
  results: v.array(tryResult),
});
export type StandingsRow = v.InferOutput<typeof standingsRow>;

/** A closed week in which someone scored. */
export const clubWeek = v.object({
  monday: text,
  winners: v.array(player),
  counted: integer,
  risers: described(v.array(player), 'The rising stars'),
  rise: described(v.nullable(v.number()), 'By how many points a try their form rose'),
});
export type ClubWeek = v.InferOutput<typeof clubWeek>;

export const tags = described(v.record(text, text), 'By id, a tag such as #3f9 for each player who has a namesake');
export type Tags = v.InferOutput<typeof tags>;
