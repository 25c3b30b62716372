/**
 * A small puzzle as a graph of positions, each with its proven best. Grading and the review read from it. It is built
 * whole, or only as far as it is read where the kind's solver can prove any position.
 */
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
  /** Undefined if the search was stopped, or the board is too large to try. */
  readonly start: Position<M> | undefined;
  /** The positions visited so far. */
  readonly work: number;
}

/** No challenge that has to be explored whole has more positions, which is why its review is exact and quick. */
export const CHALLENGE_POSITIONS = 1000;

/** The longest side of a challenge. */
const CHALLENGE_SIDE = 6;

/** A call of a solver that is `alwaysProven` takes about as long as visiting this many positions. */
const SOLVE_WORK = 100;

/** Visits every position. `mayGoOn` is asked at each new position, with the number visited so far. */
export function explore<M extends Move>(
  kind: Kind<M>,
  setup: Setup,
  mayGoOn: (visited: number) => boolean,
): Exploration<M> {
  const rules = quickRulesFor(kind, setup);
  return rules ? visitAll(rules, setup, mayGoOn) : { start: undefined, work: 0 };
}

/** The graph of a challenge or of a training puzzle, built in the way that is quickest for its kind. */
export function exploreSmall<M extends Move>(kind: Kind<M>, setup: Setup): Exploration<M> {
  return kind.alwaysProven
    ? exploreOnDemand(kind, setup)
    : explore(kind, setup, (count) => count < CHALLENGE_POSITIONS);
}

function visitAll<M extends Move>(
  rules: QuickRules<M>,
  setup: Setup,
  mayGoOn: (visited: number) => boolean,
): Exploration<M> {
  const end: Position<M> = { best: 0, options: [] };
  const byMovesLeft = mapsFor<M>(setup);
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
  return { start: stopped ? undefined : start, work: visited };
}

/** Builds the graph only as far as it is read, for a kind that is `alwaysProven`. So `work` grows with each reading. */
function exploreOnDemand<M extends Move>(kind: Kind<M>, setup: Setup): Exploration<M> {
  const rules = quickRulesFor(kind, setup) ?? numberBoards(kind, setup.board);
  const graph: Graph<M> = { kind, setup, rules, byMovesLeft: mapsFor(setup), work: 0 };
  return {
    start: new PositionOnDemand(graph, rules.start, setup.moveLimit),
    get work() {
      return graph.work;
    },
  };
}

interface Graph<M extends Move> {
  readonly kind: Kind<M>;
  readonly setup: Setup;
  readonly rules: QuickRules<M>;
  readonly byMovesLeft: Map<number, Position<M>>[];
  work: number;
}

class PositionOnDemand<M extends Move> implements Position<M> {
  private solved: number | undefined;
  private listed: Option<M>[] | undefined;

  constructor(
    private readonly graph: Graph<M>,
    private readonly code: number,
    private readonly movesLeft: number | null,
    private readonly reachedBy?: { readonly from: PositionOnDemand<M>; readonly move: M },
  ) {}

  get best(): number {
    if (this.solved === undefined) {
      this.graph.work += SOLVE_WORK;
      this.solved = this.graph.kind.solve(this.board(), this.movesLeft, {}).score;
    }
    return this.solved;
  }

  get options(): readonly Option<M>[] {
    this.listed ??= this.movesLeft === 0 ? [] : this.listOptions();
    return this.listed;
  }

  private listOptions(): Option<M>[] {
    const { graph } = this;
    const movesLeft = this.movesLeft === null ? null : this.movesLeft - 1;
    const seen = graph.byMovesLeft[movesLeft ?? 0];
    const options: Option<M>[] = [];
    graph.work++;
    graph.rules.forEachMove(this.code, (move, points, code) => {
      const next = seen?.get(code) ?? new PositionOnDemand(graph, code, movesLeft, { from: this, move });
      seen?.set(code, next);
      options.push({ move, points, next });
    });
    return options;
  }

  private board(): Board {
    if (!this.reachedBy) return this.graph.setup.board;
    const step = this.graph.kind.apply(this.reachedBy.from.board(), this.reachedBy.move);
    if (!step.ok) throw new Error(`The rules refuse a move that they listed: ${step.refusal.detail}`);
    return step.value.board;
  }
}

function mapsFor<M extends Move>({ moveLimit }: Setup): Map<number, Position<M>>[] {
  return Array.from({ length: (moveLimit ?? 0) + 1 }, () => new Map());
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
