/** Deleting free play. This code is only ever given free games, so it cannot delete a challenge or a try. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '../../lambdas/features/context';
import { deleteTally, removedFrom } from '../../lambdas/store/bulk/tallies';
import { deleteBoard, deleteGame, type FreeGame, freeGames } from '../../lambdas/store/bulk/upkeep';
import type { StoredEntry } from '../../lambdas/store/entries';
import { findKind } from '../../shared/engine/kind';
import { accept, type Outcome, type Refusal, refuse } from '../../shared/engine/outcome';
import { totalOf } from '../../shared/engine/ranking';
import { allEntriesOf, forEach } from './entries';

/**
 * A tally stays exact by keeping the id of each entry that was taken off it, and every page of the leaderboard reads
 * those ids. This many of them take 40 KB.
 */
export const MOST_PRUNED_ENTRIES = 2000;
/** This wait is long enough for the index to catch up, and for a finish that is under way to end. */
const SETTLE_MS = 1000;
const MOST_ROUNDS = 5;

export interface Pruning {
  readonly games: readonly FreeGame[];
  /** The puzzles that are left with no game. */
  readonly puzzleIds: readonly string[];
  /** The puzzles whose entries stay, since they are too many to take off one by one. */
  readonly crowdedIds: readonly string[];
}

export async function planPruning(context: Context, before: string): Promise<Pruning> {
  const { database } = context;
  const oldByPuzzle = new Map<string, FreeGame[]>();
  const stillPlayed = new Set<string>();
  for await (const game of freeGames(database)) {
    const { puzzleId } = game;
    if (game.playedOn >= before) stillPlayed.add(puzzleId);
    else if (oldByPuzzle.has(puzzleId)) oldByPuzzle.get(puzzleId)?.push(game);
    else oldByPuzzle.set(puzzleId, [game]);
  }

  const crowded = new Set<string>();
  const idle = new Set<string>();
  await forEach([...oldByPuzzle], async ([id, old]) => {
    const entries = old.filter(({ entry }) => entry).length;
    if (entries > 0 && entries + (await removedFrom(database, id)) > MOST_PRUNED_ENTRIES) crowded.add(id);
    else if (!stillPlayed.has(id) && !(await isChallenge(context, id))) idle.add(id);
  });
  const games = [...oldByPuzzle.values()].flat().filter(({ entry, puzzleId }) => !(entry && crowded.has(puzzleId)));
  return { games, puzzleIds: [...idle], crowdedIds: [...crowded] };
}

/** A game is deleted after its puzzle and its count, because a run that follows an interruption finds its work by the games. */
export async function prune(
  { database, store }: Context,
  { games, puzzleIds }: Pruning,
  onProgress?: (done: number) => void,
): Promise<void> {
  await forEach(puzzleIds, (id) => deleteBoard(database, id));
  const remove = async ({ id, version, entry }: FreeGame): Promise<void> => {
    if (entry) await store.tally.subtract(entry);
    await deleteGame(database, id, version);
  };
  await forEach(games, remove, onProgress);

  // Someone may have started a deleted puzzle since the plan was made. The puzzle is put back from their game.
  const deleted = new Set(puzzleIds);
  if (deleted.size === 0) return;
  for await (const { id, puzzleId } of freeGames(database)) {
    const game = deleted.delete(puzzleId) && (await store.games.get(id));
    if (!game) continue;
    const { start: board, moveLimit } = game.state;
    await store.puzzles.ensure({ id: puzzleId, kind: game.kind.name, board, moveLimit });
  }
}

export async function gamesOf({ database }: Context, puzzleId: string): Promise<FreeGame[]> {
  const games: FreeGame[] = [];
  for await (const game of freeGames(database)) if (game.puzzleId === puzzleId) games.push(game);
  return games;
}

/**
 * Deletes the whole tally, so this works for any number of entries. A game that is finished at that moment can be left
 * miscounted, so the leaderboard is emptied again until it agrees with its count.
 */
export async function deletePuzzle(
  context: Context,
  puzzleId: string,
  games: readonly FreeGame[],
  onProgress?: (done: number) => void,
): Promise<Outcome<undefined, Refusal<'in-play'>>> {
  const { database, store } = context;
  let entries: StoredEntry[] = games.flatMap(({ entry }) => entry ?? []);
  let gameIds = games.map(({ id }) => id);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const scores = entries.map(({ score }) => score);
    await deleteTally(database, puzzleId, scores);
    await forEach(gameIds, (id) => deleteGame(database, id), onProgress);
    await sleep(SETTLE_MS);
    entries = await allEntriesOf(store, puzzleId);
    gameIds = entries.map(({ gameId }) => gameId);
    if (totalOf(await store.tally.histogram(puzzleId)) !== entries.length) continue;
    if (entries.length === 0 && !(await isChallenge(context, puzzleId))) await deleteBoard(database, puzzleId);
    return accept(undefined);
  }
  return refuse('in-play', 'People keep finishing this puzzle, so its count is off. Run this again when they pause');
}

/** A closed challenge's board is also a free-play puzzle, but it must stay because the tries refer to it. */
async function isChallenge({ kinds, store }: Context, puzzleId: string): Promise<boolean> {
  const puzzle = await store.puzzles.get(puzzleId);
  return (
    puzzle !== undefined && (await store.challenges.getSeal(findKind(kinds, puzzle.kind), puzzle.board)) !== undefined
  );
}
