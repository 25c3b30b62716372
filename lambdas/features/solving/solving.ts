/** The operations that search: a puzzle's best line, a hint, and a game's review. */
import { BEST_BUDGET, HINT_BUDGET, REVIEW_BUDGET } from '../../../shared/engine/budgets';
import { formatLine, legalMoves, movesLeft, parseLine } from '../../../shared/engine/game';
import { findKind, type Kind, type Move, type Solution } from '../../../shared/engine/kind';
import { accept, mapOutcome, refuse } from '../../../shared/engine/outcome';
import type { Puzzle } from '../../../shared/engine/puzzle';
import { MAX_REVIEW_MOVES, type Review } from '../../../shared/engine/review';
import { Unavailable } from '../../aws';
import type { FreeGame, StoredGame, Try } from '../../store/games';
import type { BestLine } from '../../store/puzzles';
import type { Store } from '../../store/store';
import { type Context, type Operation, type SolverContext, shareWork } from '../context';
import { changeGame, refuseFinished, viewOfGame } from '../games/games';
import { earliestEntryWith } from '../leaderboards/counting';
import { loadPuzzle } from '../puzzles/puzzles';
import { isClosed, refuseIfSealed, refuseUntilClosed } from '../seal';

const CLAIM_MS = (BEST_BUDGET.timeMs ?? 0) + 1000;

export const getBest: Operation<'getBest', SolverContext> = async (context, { id }) => {
  const puzzle = await loadPuzzle(context, id);
  if (!puzzle.ok) return puzzle;
  return (await refuseIfSealed(context, puzzle.value)) ?? accept(await readBest(context, puzzle.value));
};

/** A player's better line is adopted here and not when their game ends, so finishing never waits for the solver. */
async function readBest(context: SolverContext, puzzle: Puzzle): Promise<Solution> {
  const { store } = context;
  const kind = findKind(context.kinds, puzzle.kind);
  let best = await searchOnce(
    context,
    puzzle.id,
    () => store.puzzles.getBest(puzzle.id),
    async () => {
      const { moves, ...solution } = await context.solve(kind, puzzle.board, puzzle.moveLimit, BEST_BUDGET);
      return store.puzzles.offerBest(puzzle.id, { ...solution, line: formatLine(kind, moves) });
    },
  );
  const leader = best.optimal ? undefined : await gameAbove(store, puzzle.id, best.score);
  if (leader) {
    const { score, moves } = leader.state;
    const { upperBound } = best;
    const line = formatLine(kind, moves);
    best = await store.puzzles.offerBest(puzzle.id, { score, line, optimal: score >= upperBound, upperBound });
  }
  return solutionOf(kind, best);
}

function solutionOf(kind: Kind, { score, line, optimal, upperBound }: BestLine): Solution {
  return { score, moves: parseLine(kind, line), optimal, upperBound };
}

export const hint: Operation<'hint', SolverContext> = async (context, { game }) => {
  if (game.mode === 'try') return refuseUntilClosed(game, context.now()) ?? refuse('closed', 'A try has no hints');
  if (game.finishedAt) return refuseFinished(game);
  const [anyMove] = legalMoves(game.kind, game.state);
  if (anyMove === undefined) return refuse('game-over', 'The game is over: there is no move to hint at');
  // The best line is empty if moves are left but none of them can earn anything.
  const move = (await nextOnBestLine(context, game)) ?? anyMove;
  const assisted = game.assisted ? accept(game) : await changeGame(context, { ...game, assisted: true }, 'hint');
  return mapOutcome(assisted, (game) => ({ game: viewOfGame(game), move }));
};

export const getReview: Operation<'getReview', SolverContext> = async (context, { game }) => {
  if (!game.finishedAt) return refuse('not-finished', 'A game is reviewed once it is finished');
  if (game.state.moves.length > MAX_REVIEW_MOVES)
    return refuse('invalid-request', `id: a review covers up to ${MAX_REVIEW_MOVES} moves`);
  return accept({ review: await (game.mode === 'try' ? reviewTry(context, game) : reviewFreeGame(context, game)) });
};

/** A try's review is quick and exact, so it is not held to the limits on searches. */
async function reviewTry(context: SolverContext, game: Try): Promise<Review> {
  const { games } = context.store;
  const { id, state } = game;
  const search = async (): Promise<Review> => {
    const setup = { board: state.start, moveLimit: state.moveLimit };
    const { review } = await context.review(findKind(context.kinds, game.kind.name), setup, state.moves, REVIEW_BUDGET);
    await games.putReview(id, review);
    return review;
  };
  const review = (await games.getReview(id)) ?? (await shareWork(context, id, search));
  // Until the challenge closes, the better moves are hidden even from the try's own player.
  if (isClosed(game, context.now())) return review;
  return { ...review, moves: review.moves.map((move) => ({ ...move, better: null })) };
}

/**
 * A review and `/best` must agree on the best score known. So a better line that the review finds becomes the puzzle's
 * best line, and a stored review is worked out again once the puzzle's best line has changed.
 */
async function reviewFreeGame(
  context: SolverContext,
  { id, kind: { name }, puzzleId, state }: FreeGame,
): Promise<Review> {
  const { games, puzzles } = context.store;
  const kind = findKind(context.kinds, name);
  const puzzle = { id: puzzleId, kind: name, board: state.start, moveLimit: state.moveLimit };
  const known = await readBest(context, puzzle);
  const read = async (): Promise<Review | undefined> => {
    const stored = await games.getReview(id);
    return stored?.best === known.score ? stored : undefined;
  };
  return searchOnce(context, id, read, async () => {
    const { review, bestLine } = await context.review(kind, puzzle, state.moves, REVIEW_BUDGET, known);
    if (review.best > known.score) {
      const upperBound = review.exact ? review.best : known.upperBound;
      const line = formatLine(kind, bestLine);
      await puzzles.offerBest(puzzleId, { score: review.best, line, optimal: review.best >= upperBound, upperBound });
    }
    await games.putReview(id, review);
    return review;
  });
}

/**
 * Reads a stored answer, or else searches for it once, however many ask at the same moment, as a class does. Requests in
 * the searching process wait for its answer. Requests in other processes get 503 and ask again, because waiting would
 * occupy the few Lambda executions that a new account may run at once.
 */
async function searchOnce<Found>(
  context: Context,
  id: string,
  read: () => Promise<Found | undefined>,
  search: () => Promise<Found>,
): Promise<Found> {
  const claimAndSearch = async (): Promise<Found> => {
    if (await context.store.puzzles.claimSearch(id, context.now(), CLAIM_MS)) return search();
    // The other search may have ended since this request looked.
    const found = await read();
    if (!found) throw new Unavailable('The answer is being worked out');
    return found;
  };
  const found = await read();
  const share = (): Promise<Found> => shareWork(context, id, claimAndSearch);
  // Waiting for a search that is under way takes no solver time.
  return found ?? (context.underWay.has(id) ? share() : context.asSearch(share));
}

/** The leading game, if it beats the score. The index and the tally can each be a moment behind, so both are asked. */
async function gameAbove(store: Store, puzzleId: string, score: number): Promise<StoredGame | undefined> {
  const [[listed], [counted]] = await Promise.all([
    store.entries.after(puzzleId, undefined, 1),
    store.tally.histogram(puzzleId),
  ]);
  const unlisted = counted && counted.score > Math.max(score, listed?.score ?? score);
  const top = unlisted ? await earliestEntryWith(store, puzzleId, counted.score) : listed;
  return top && top.score > score ? store.games.get(top.gameId) : undefined;
}

/** While the game follows the puzzle's stored line, that line is better than a quick search and costs nothing. */
async function nextOnBestLine(
  context: SolverContext,
  { kind, puzzleId, state }: StoredGame,
): Promise<Move | undefined> {
  const best = await context.store.puzzles.getBest(puzzleId);
  const line = best ? parseLine(kind, best.line) : [];
  const made = state.moves.length;
  if (line.length > made && formatLine(kind, line.slice(0, made)) === formatLine(kind, state.moves)) return line[made];
  const solver = findKind(context.kinds, kind.name);
  return (await context.asSearch(() => context.solve(solver, state.board, movesLeft(state), HINT_BUDGET))).moves[0];
}
