import { type GameState, playMoves } from '../../shared/engine/game';
import type { Move } from '../../shared/engine/kind';
import { now } from '../clock';
import { isPending, type Line, newGame, type SavedGame } from '../storage/saved-game';
import { Positions } from './positions';
import { Sender, type Table } from './sender';

/** What a player can do with their game on one puzzle. Each action shows and is stored at once, and is sent later. */
export class Session {
  readonly sender: Sender;
  readonly #table: Table;
  readonly #positions: Positions;
  /** Undo takes back a restart, so a restart needs no question. */
  #beforeRestart: SavedGame | undefined;
  #lookedUp = false;
  #lastAction: SavedGame | undefined;

  constructor(table: Table) {
    this.#table = table;
    this.#positions = new Positions(table.rules, table.read().puzzle);
    this.sender = new Sender(table);
  }

  get saved(): SavedGame {
    return this.#table.read();
  }

  get state(): GameState {
    return this.#positions.after(this.saved.moves);
  }

  /** Whether moves can still be made or taken back. */
  get open(): boolean {
    return this.saved.name === null && !this.saved.expired;
  }

  get canUndo(): boolean {
    return this.open && (this.saved.moves.length > 0 || this.#beforeRestart !== undefined);
  }

  /** A finish that is not yet acknowledged is never thrown away. */
  get canRestart(): boolean {
    const { moves, assisted, name, finished, expired } = this.saved;
    return name === null ? moves.length > 0 || assisted || expired : finished;
  }

  /** The points earned, or undefined where the move cannot be made. */
  play(move: Move): number | undefined {
    const { rules } = this.#table;
    const played = playMoves(rules, this.state, [move]);
    if (!this.open || !played.ok) return undefined;
    this.#change({ moves: [...this.#playable(), rules.formatMove(move)] });
    return played.value.points[0];
  }

  undo(): void {
    if (!this.canUndo) return;
    this.#change(this.saved.moves.length > 0 ? { moves: this.#playable().slice(0, -1) } : { ...this.#beforeRestart });
  }

  restart(): void {
    if (!this.canRestart) return;
    const before = this.open ? this.saved : undefined;
    this.#change(newGame(this.saved.puzzle));
    this.#beforeRestart = before;
  }

  /** Plays an expired game's moves into a new one. An assisted game would come back ranked, so it cannot. */
  revive(): void {
    if (this.saved.expired && !this.saved.assisted) this.#change({ expired: false, server: null });
  }

  finish(name: string): void {
    if (!this.open) return;
    this.#change({ name });
    this.sender.send();
  }

  hint(): Promise<Move | undefined> {
    this.#change({});
    return this.sender.hint();
  }

  /** Sends whatever an earlier visit or another tab has left unsent. */
  resume(): void {
    if (!isPending(this.saved) && !this.sender.trouble) return;
    this.#takeOver();
    this.sender.send();
  }

  /** Once a visit, asks whether a game from an earlier one still stands. */
  lookUp(): void {
    const { server, finished } = this.saved;
    if (server && !finished && !this.#lookedUp) {
      this.#takeOver();
      this.sender.lookUp();
    }
    this.#lookedUp = true;
  }

  /** Tabs see each other's writes a moment late, so another may have stored a reply over the player's last action. */
  mend(): void {
    const action = this.#lastAction;
    const { changedAt, server } = this.saved;
    if (!action || changedAt === 0 || changedAt >= action.changedAt) return;
    this.#table.write(server?.id === action.server?.id ? { ...action, server } : action);
    this.sender.sendSoon();
  }

  #playable(): Line {
    return this.saved.moves.slice(0, this.state.moves.length);
  }

  #takeOver(): void {
    this.#table.write({ ...this.saved, tab: this.#table.tab });
  }

  #change(change: Partial<SavedGame>): void {
    this.#beforeRestart = undefined;
    this.sender.notice = '';
    // Later than the change before it even if the clock says otherwise, because `mend` goes by this order.
    const changedAt = Math.max(now(), this.saved.changedAt + 1);
    this.#lastAction = { ...this.saved, ...change, tab: this.#table.tab, changedAt };
    this.#table.write(this.#lastAction);
    this.sender.sendSoon();
  }
}
