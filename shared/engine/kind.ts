import type { GenericSchema } from 'valibot';
import type { Board, BoardFormat, Cell } from './board';
import type { Grade, Weekday } from './challenge';
import type { Outcome, Refusal } from './outcome';
import type { Random } from './random';

/** A word such as 'left', or a cell. */
export type Move = string | Cell;

export interface Step {
  readonly board: Board;
  readonly points: number;
}

/** What it takes to play a kind. The page and the terminal load this part alone. */
export interface Rules<M extends Move = Move> {
  readonly name: string;
  readonly title: string;
  readonly format: BoardFormat;
  readonly classic: Board;
  /** The move limit is null for a kind whose games run until no move is left. */
  readonly moveLimit: { readonly default: number; readonly max: number } | null;
  /** A kind defines this if some boards allow fewer moves than `moveLimit.max`. Callers use largestMoveLimit. */
  maxMoveLimit?(board: Board): number;
  legalMoves(board: Board): M[];
  /** A refusal's code is the kind's own. The API sends it with status 422. */
  apply(board: Board, move: M): Outcome<Step>;
  /** The outcome of `apply` without its new board, for a kind where making that is slow. */
  select?(board: Board, move: M): Outcome<{ readonly points: number }>;
  /** One notation, without commas, serves typed input, command files and stored games. */
  formatMove(move: M): string;
  parseMove(text: string): M | undefined;
}

/** What it takes to serve a kind: its rules, its generator and its part of the API, but no solver. */
export interface ServedKind<M extends Move = Move> extends Rules<M> {
  /**
   * The Monday of the kind's first challenge, as YYYY-MM-DD. A kind that is added to a running site gives a Monday that
   * has yet to come, so that it changes no week under way. Only a kind that was there from the start leaves it out.
   */
  readonly firstMonday?: string;
  readonly moveSchema: GenericSchema<M>;
  /** The codes with which `apply` refuses, for the OpenAPI document. */
  readonly refusalCodes?: readonly string[];
  /** The rules as data, for `GET /kinds`. */
  readonly facts: Readonly<Record<string, unknown>>;
  /** Describes the facts in the OpenAPI document. */
  readonly factSchemas?: () => Readonly<Record<string, GenericSchema>>;
  /** The options that `generate` takes. */
  readonly options: readonly (keyof GeneratorOptions)[];
  /** How the API checks the options that this kind adds to GeneratorOptions. */
  readonly optionSchemas?: Readonly<Record<string, GenericSchema>>;
  /** Gives the same board for all boards that differ only in what cannot affect play. A challenge's seal covers them all. */
  normalise?(board: Board): Board;
  /** The same numbers must give the same board in every release. */
  generate(random: Random, options: GeneratorOptions): Outcome<Board, Refusal<'invalid-request' | 'invalid-board'>>;
}

export interface Kind<M extends Move = Move> extends ServedKind<M> {
  solve(board: Board, movesLeft: number | null, budget: Budget): Solution<M>;
  /** True if `solve` needs no budget, because it proves every puzzle of the kind in a moment. */
  readonly alwaysProven?: boolean;
  /** The lines of input that make the kind's terminal game play these moves. Default: the moves alone. */
  commandFile?(board: Board, moves: readonly string[]): string[];
  /** How the kind's daily challenges are drawn. A kind that leaves this out has none. */
  readonly challenge?: ChallengeSource<M>;
}

/** Where a game starts. */
export interface Setup {
  readonly board: Board;
  readonly moveLimit: number | null;
}

/** What a kind brings to the daily challenge. Grading and choosing are the engine's. */
export interface ChallengeSource<M extends Move = Move> {
  /** A random board of at most 6 × 6 for the day, whose cells the engine may swap. */
  candidate(random: Random, day: { readonly weekday: Weekday; readonly grade: Grade }): Setup;
  /** A random board for the first two levels of training. Without this, they get a corner of Monday's candidate. */
  starter?(random: Random, level: 1 | 2): Setup;
  /** A condition of the kind's own that a board must meet, besides those that the engine sets for the grade. */
  isHardEnough?(setup: Setup, grade: Grade, target: number): boolean;
  /** How often a hasty player should reach the target, from 0 to 1. Without it, the fewer best lines the better. */
  readonly solveChance?: Readonly<Record<Grade, number>>;
  /** Faster rules, for a kind whose `apply` is too slow to visit every position. If it returns undefined, `solve` is used. */
  quickRules?(setup: Setup): QuickRules<M> | undefined;
}

/** The rules for one starting board, with each position as a number. The engine counts the moves left. */
export interface QuickRules<M extends Move = Move> {
  readonly start: number;
  /** Visits every legal move. A visit may call this function again. */
  forEachMove(position: number, visit: (move: M, points: number, next: number) => void): void;
}

/** What may be asked of a generated board. A kind adds its own options with `declare module`. */
export interface GeneratorOptions {
  readonly rows?: number;
  readonly cols?: number;
}

/** A search ends at whichever limit it meets first. */
export interface Budget {
  /** Positions to examine. With no `timeMs` the result is repeatable. */
  readonly work?: number;
  readonly timeMs?: number;
  /** Called now and then with the best score so far. */
  onProgress?(score: number): void;
}

export interface Solution<M extends Move = Move> {
  score: number;
  moves: M[];
  /** True only when it is proven that no line scores more. */
  optimal: boolean;
  upperBound: number;
}

/** The most moves that a game on this board may allow, or null for a kind that has no move limit. */
export function largestMoveLimit(rules: Rules, board: Board): number | null {
  return rules.moveLimit && (rules.maxMoveLimit?.(board) ?? rules.moveLimit.max);
}

export function findKind<K extends { readonly name: string }>(kinds: readonly K[], name: string): K {
  const kind = kinds.find((candidate) => candidate.name === name);
  if (!kind) throw new Error(`This release has no kind called ${name}`);
  return kind;
}

/** The kinds whose first Monday is not after this date. */
export function kindsOn<K extends Pick<ServedKind, 'firstMonday'>>(kinds: readonly K[], date: string): K[] {
  return kinds.filter(({ firstMonday = '' }) => firstMonday <= date);
}
