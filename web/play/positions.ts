import { type GameState, playMoves, startGame } from '../../shared/engine/game';
import type { Rules } from '../../shared/engine/kind';
import type { Puzzle } from '../../shared/engine/puzzle';
import { type Line, sameLine, sharedLength } from '../storage/saved-game';

const CHECKPOINT_EVERY = 32;

/** The state after a line of moves. Checkpoints keep an undo quick when the line is thousands of moves long. */
export class Positions {
  readonly #rules: Rules;
  readonly #start: GameState;
  /** The states on the way to `#state`, the start aside. */
  readonly #checkpoints: GameState[] = [];
  #line: Line = [];
  #state: GameState;

  constructor(rules: Rules, puzzle: Puzzle) {
    this.#rules = rules;
    this.#start = this.#state = startGame(puzzle);
  }

  /** A line with a move that cannot be played gives the state before that move. */
  after(line: Line): GameState {
    if (sameLine(line, this.#line)) return this.#state;
    const shared = sharedLength(line, this.#line);
    let state = this.#state;
    if (shared < state.moves.length) {
      this.#checkpoints.length = Math.floor(shared / CHECKPOINT_EVERY);
      state = this.#checkpoints.at(-1) ?? this.#start;
    }
    for (const text of line.slice(state.moves.length)) {
      const move = this.#rules.parseMove(text);
      const played = move ? playMoves(this.#rules, state, [move]) : undefined;
      if (!played?.ok) break;
      state = played.value.state;
      if (state.moves.length % CHECKPOINT_EVERY === 0) this.#checkpoints.push(state);
    }
    this.#line = line;
    this.#state = state;
    return state;
  }
}
