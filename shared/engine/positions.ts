/** Every position that a small puzzle can reach, each with its proven best. Grading and the review both read from it. */
import type { Board } from './board';
import type { Kind, Move, QuickRules, Rules, Setup } from './kind';

export interface Position<M extends Move = Move> {
  /** The most that can still be earned. */
  readonly best: number;
  readonly options: readonly Option<M>[];
}

export interface Option<M extends Move = Move> {
  readonly move: M;
  readonly points: number;
  readonly next: Position<M>;
}

export interface Exploration<M extends Move = Move> {
  /** Undefined if the search was stopped, or the kind leaves this board to its solver. */
  readonly start: Position<M> | undefined;
  readonly visited: number;
}

/** No challenge has more positions, which is why its review is always exact and quick. */
export const CHALLENGE_POSITIONS = 10_000;

/** The longest side of a challenge. */
export const CHALLENGE_SIDE = 6;

/** `mayGoOn` is asked at each new position, with the number visited so far. */
export function explore<M extends Move>(
  kind: Kind<M>,
  setup: Setup,
  mayGoOn: (visited: number) => boolean,
): Exploration<M> {
  const rules = quickRulesFor(kind, setup);
  if (!rules) return { start: undefined, visited: 0 };
  const end: Position<M> = { best: 0, options: [] };
  const byMovesLeft = Array.from({ length: (setup.moveLimit ?? 0) + 1 }, () => new Map<number, Position<M>>());
  let visited = 0;
  let stopped = false;

  const reach = (code: number, movesLeft: number | null): Position<M> => {
    if (movesLeft === 0 || stopped) return end;
    const seen = byMovesLeft[movesLeft ?? 0];
    const known = seen?.get(code);
    if (known) return known;
    stopped = !mayGoOn(visited++);
    const options: Option<M>[] = [];
    let best = 0;
    rules.forEachMove(code, (move, points, nextCode) => {
      const next = reach(nextCode, movesLeft === null ? null : movesLeft - 1);
      options.push({ move, points, next });
      best = Math.max(best, points + next.best);
    });
    const position = { best, options };
    seen?.set(code, position);
    return position;
  };
  const start = reach(rules.start, setup.moveLimit);
  return { start: stopped ? undefined : start, visited };
}

/** How far the move lowers the best total that can still be reached. */
export function costOf(position: Position, { points, next }: Option): number {
  return position.best - points - next.best;
}

function quickRulesFor<M extends Move>(kind: Kind<M>, setup: Setup): QuickRules<M> | undefined {
  if (!kind.challenge) return undefined;
  if (kind.challenge.quickRules) return kind.challenge.quickRules(setup);
  const isSmall = setup.board.length <= CHALLENGE_SIDE && setup.board.every((row) => row.length <= CHALLENGE_SIDE);
  return isSmall ? numberBoards(kind, setup.board) : undefined;
}

/** The plain rules, with boards numbered in the order in which they turn up. */
function numberBoards<M extends Move>(rules: Rules<M>, start: Board): QuickRules<M> {
  const boards: Board[] = [];
  const numbers = new Map<string, number>();
  function numberOf(board: Board): number {
    const key = board.join('');
    const number = numbers.get(key) ?? boards.push(board) - 1;
    numbers.set(key, number);
    return number;
  }
  return {
    start: numberOf(start),
    forEachMove(position, visit) {
      const board = boards[position] ?? start;
      for (const move of rules.legalMoves(board)) {
        const step = rules.apply(board, move);
        if (step.ok) visit(move, step.value.points, numberOf(step.value.board));
      }
    },
  };
}
