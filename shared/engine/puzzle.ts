import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Board } from './board';
import type { GeneratorOptions } from './kind';

export interface Puzzle {
  id: string;
  kind: string;
  board: Board;
  moveLimit: number | null;
}

/** At most one of `board`, `seed` and `daily`. With none, it is the classic board. */
export interface PuzzleSpec extends GeneratorOptions {
  readonly kind: string;
  readonly moveLimit?: number | null;
  readonly board?: Board | string;
  readonly seed?: string;
  readonly daily?: true | string;
}

/** Leaderboards are stored under this id, so its recipe can never change. */
export function puzzleId(kind: string, board: Board, moveLimit: number | null): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify([kind, board, moveLimit])))).slice(0, 24);
}
