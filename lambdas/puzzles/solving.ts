/** The operations that search: a puzzle's best line, and a hint. */
import { BEST_BUDGET, HINT_BUDGET } from '../../shared/engine/budgets';
import { formatLine, legalMoves, movesLeft, parseLine } from '../../shared/engine/game';
import { findKind, type Kind, type Move, type Solution } from '../../shared/engine/kind';
import { accept, mapOutcome, refuse } from '../../shared/engine/outcome';
import type { Puzzle } from '../../shared/engine/puzzle';
import { Unavailable } from '../aws';
import type { Context, Operation, Store } from '../context';
import { changeGame, nextVersion, refuseFinished, viewOf } from '../games/games';
import type { StoredGame } from '../games/items';
import { holderOf } from '../leaderboards/leaderboards';
import type { BestLine } from './items';
import { loadPuzzle } from './puzzles';

const CLAIM_MS = (BEST_BUDGET.timeMs ?? 0) + 1000;

export const getBest: Operation<'getBest', Kind> = async (context, { id }) => {
  const puzzle = await loadPuzzle(context, id);
  return puzzle.ok ? accept(await readBest(context, puzzle.value)) : puzzle;
};

/** A player's better line is taken over here and not when the game ends, so finishing never waits for the solver. */
async function readBest(context: Context<Kind>, puzzle: Puzzle): Promise<Solution> {
  const { store } = context;
  const kind = findKind(context.kinds, puzzle.kind);
  let best = (await store.puzzles.getBest(puzzle.id)) ?? (await solveOnce(context, kind, puzzle));
  const leader = best.optimal ? undefined : await gameAbove(store, puzzle.id, best.score);
  if (leader) {
    const { score, moves } = leader.state;
    const { upperBound } = best;
    const line = formatLine(kind, moves);
    best = await store.puzzles.offerBest(puzzle.id, { score, line, optimal: score >= upperBound, upperBound });
  }
  return { score: best.score, moves: parseLine(kind, best.line), optimal: best.optimal, upperBound: best.upperBound };
}

export const hint: Operation<'hint', Kind> = async (context, access) => {
  const hinted = await changeGame<{ game: StoredGame; move: Move }>(context, access, async (game) => {
    if (game.finishedAt) return refuseFinished(game);
    const [anyMove] = legalMoves(game.kind, game.state);
    if (anyMove === undefined) return refuse('game-over', 'The game is over: there is no move to hint at');
    // The best line is empty where moves are left but no points are.
    const move = (await nextOnBestLine(context, game)) ?? anyMove;
    return accept({ game: game.assisted ? game : nextVersion(context, game, 'hint', { assisted: true }), move });
  });
  return mapOutcome(hinted, ({ game, move }) => ({ game: viewOf(game), move }));
};

/**
 * A class that ends a puzzle together asks together. Callers in one process share its search. Those in others are told
 * to come back, since searching or waiting would take up the few executions that a new account may run at once.
 */
function solveOnce(context: Context, kind: Kind, puzzle: Puzzle): Promise<BestLine> {
  const { searches } = context;
  const search =
    searches.get(puzzle.id) ?? claimAndSolve(context, kind, puzzle).finally(() => searches.delete(puzzle.id));
  searches.set(puzzle.id, search);
  return search;
}

async function claimAndSolve(
  { store, now, solve }: Context,
  kind: Kind,
  { id, board, moveLimit }: Puzzle,
): Promise<BestLine> {
  if (!(await store.puzzles.claimSearch(id, now(), CLAIM_MS))) {
    // The other search may have ended since this request looked.
    const best = await store.puzzles.getBest(id);
    if (!best) throw new Unavailable('The puzzle is being solved');
    return best;
  }
  const { moves, ...solution } = await solve(kind, board, moveLimit, BEST_BUDGET);
  return store.puzzles.offerBest(id, { ...solution, line: formatLine(kind, moves) });
}

/** The leading game, if it beats the score. The index and the tally can each be a moment behind, so both are asked. */
async function gameAbove(store: Store, puzzleId: string, score: number): Promise<StoredGame | undefined> {
  const [[listed], [counted]] = await Promise.all([
    store.entries.after(puzzleId, undefined, 1),
    store.tally.histogram(puzzleId),
  ]);
  const unlisted = counted && counted.score > Math.max(score, listed?.score ?? score);
  const top = unlisted ? await holderOf(store, puzzleId, counted.score) : listed;
  return top && top.score > score ? store.games.get(top.gameId) : undefined;
}

/** While the game follows the puzzle's stored line, that line is better than a quick search and costs nothing. */
async function nextOnBestLine(
  context: Context<Kind>,
  { kind, puzzleId, state }: StoredGame,
): Promise<Move | undefined> {
  const best = await context.store.puzzles.getBest(puzzleId);
  const line = best ? parseLine(kind, best.line) : [];
  const made = state.moves.length;
  if (line.length > made && formatLine(kind, line.slice(0, made)) === formatLine(kind, state.moves)) return line[made];
  return (await context.solve(findKind(context.kinds, kind.name), state.board, movesLeft(state), HINT_BUDGET)).moves[0];
}
