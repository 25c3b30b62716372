/** What the API replies. */
import type { Board } from '../engine/board';
import type { Move, Solution } from '../engine/kind';
import type { Puzzle } from '../engine/puzzle';
import type { ScoreCount, Standing } from '../engine/ranking';

export interface Game {
  id: string;
  kind: string;
  puzzleId: string;
  /** 0 at the start, and 1 more for each request that changes the game. */
  version: number;
  /** `over`: no move is left, but the game can still be undone or finished. */
  status: 'playing' | 'over' | 'finished';
  board: Board;
  score: number;
  moves: readonly Move[];
  legalMoves: readonly Move[];
  moveLimit: number | null;
  /** It took a hint, so it will not be ranked. */
  assisted: boolean;
}

export interface Entry {
  rank: number;
  name: string;
  score: number;
  gameId: string;
  /** ISO 8601, in UTC. */
  finishedAt: string;
}

export interface Leaderboard {
  total: number;
  entries: Entry[];
  /** The highest score first. */
  histogram: ScoreCount[];
  cursor: string | null;
}

export interface LeaderboardQuery {
  limit?: number;
  cursor?: string;
  /** A game's id. */
  around?: string;
}

/** Beside these, a kind has facts of its own, such as its jewels. */
export interface KindFacts {
  kind: string;
  title: string;
  classic: Board;
  limits: { maxRows: number; maxCols: number; moveLimit: { default: number; max: number } | null };
  [fact: string]: unknown;
}

export interface Replies {
  createPuzzle: { puzzle: Puzzle };
  getPuzzle: { puzzle: Puzzle };
  getLeaderboard: Leaderboard;
  getBest: Solution;
  createGame: { game: Game; token: string };
  getGame: { game: Game };
  move: { game: Game; results: { points: number }[] };
  undo: { game: Game };
  hint: { game: Game; move: Move };
  finish: { game: Game; standing: Standing | null };
  getKinds: { kinds: KindFacts[] };
  getOpenApi: Record<string, unknown>;
}
