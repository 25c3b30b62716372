/** What the package exports: the engine and the typed client. */
export { ApiError, Client, type ClientOptions, type GameAccess } from './api/client';
export type { Problem, ProblemCode } from './api/problems';
export type { Replies, Request, RouteName } from './api/routes';
export type {
  Challenge,
  ChallengeEntry,
  Club,
  Entry,
  Game,
  KindFacts,
  Leaderboard,
  LeaderboardQuery,
  Player,
  TryResult,
} from './api/types';
export { type Board, type BoardFormat, type Cell, EMPTY } from './engine/board';
export { type Grade, gradeOf, pointsOf } from './engine/challenge';
export { type GameState, legalMoves, movesLeft, playMoves, startGame, undoMove } from './engine/game';
export type { Budget, Kind, Move, Rules, Solution, Step } from './engine/kind';
export { findKind } from './engine/kind';
export { accept, type Outcome, type Refusal, refuse } from './engine/outcome';
export type { Puzzle, PuzzleSpec } from './engine/puzzle';
export type { Random } from './engine/random';
export type { Standing } from './engine/ranking';
export { type Review, reviewGame } from './engine/review';
export type { TrainingPuzzle } from './engine/training';
export { type Direction, JEWELS, type Jewel, ownFamily } from './kinds/jewels/definitions';
export { jewelsKind } from './kinds/jewels/kind';
export { drawPuzzle, KINDS } from './kinds/list';
export { pg } from './kinds/pg/kind';
export type { PgMove } from './kinds/pg/rules';
export { type BoardRefusal, formatBoard, parseBoard } from './text/board-text';
export { makePuzzle } from './text/puzzle-spec';
export { decodeText } from './text/text';
