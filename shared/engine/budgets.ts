/** How long the API may search. On a fast machine `work` ends a search first, and on a small Lambda `timeMs` does. */
import type { Budget } from './kind';

/** For `GET /puzzles/{id}/best`, which solves a puzzle once. */
export const BEST_BUDGET: Budget = { work: 6_000_000, timeMs: 4000 };

/** For a hint, which a player waits for. The rest of the second is for DynamoDB and the connection. */
export const HINT_BUDGET: Budget = { work: 500_000, timeMs: 700 };

/** For a review. It has no time limit, so it is kept to what a small Lambda does in a few seconds. */
export const REVIEW_BUDGET = { work: 500_000 } satisfies Budget;
