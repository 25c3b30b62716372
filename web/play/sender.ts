/**
 * Brings the server's copy of a game to where the player is, one request at a time.
 *
 * It keeps no queue of actions. It compares two lines, so moves that are undone before they are sent cost nothing.
 * A request is stored before it is made and repeated until it is answered, by whichever tab is in use by then, and the
 * API recognises a repeat. So a move is neither lost nor doubled.
 */
import { ApiError, type Client } from '../../shared/api/client';
import type { Game } from '../../shared/api/types';
import type { Move, Rules } from '../../shared/engine/kind';
import type { Puzzle } from '../../shared/engine/puzzle';
import { isPending, type SavedGame, type ServerCopy, sameLine } from '../storage/saved-game';
import { nextLine, reconcile } from './reconcile';

/** Moves made within this time travel in one request. */
const BATCH_MS = 1000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 300_000;

/** One game's surroundings. */
export interface Table {
  readonly rules: Rules;
  /** It should try each request once: the sender does the retrying. */
  readonly client: Client;
  readonly tab: string;
  read(): SavedGame;
  write(saved: SavedGame): void;
  /** Called when anything that the page shows has changed. */
  onChange(): void;
  onFinish(game: Game, saved: SavedGame): void;
}

export class Sender {
  /** Why the server is out of touch. */
  trouble: unknown;
  /** Why the server changed the player's game. */
  notice = '';
  readonly #table: Table;
  #running: Promise<void> | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #failures = 0;
  /** Fetch the server's copy, or make one, even if there is nothing to send. */
  #curious = false;

  constructor(table: Table) {
    this.#table = table;
  }

  /** While a retry is waiting this adds no request. */
  sendSoon(): void {
    this.#timer ??= setTimeout(() => this.send(), BATCH_MS);
  }

  /** Resolves when all is sent, or when a failure has set a retry. */
  send(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#running ??= this.#drain().finally(() => {
      this.#running = undefined;
    });
    return this.#running;
  }

  lookUp(): Promise<void> {
    this.#curious = true;
    return this.send();
  }

  /** Undefined where the game moved on meanwhile. */
  async hint(): Promise<Move | undefined> {
    const { read, client } = this.#table;
    await (read().server ? this.send() : this.lookUp());
    const asked = read();
    if (this.trouble) throw this.trouble;
    if (!asked.server || asked.expired || isPending(asked)) return undefined;
    const { game, move } = await client.hint(asked.server).catch((error: unknown) => {
      // The game may have become unranked all the same, or may have expired.
      this.lookUp();
      throw error;
    });
    // A move's reply may have overtaken this one.
    if (game.version >= (read().server?.version ?? 0)) this.#learn(game);
    return sameLine(read().moves, asked.moves) && read().server?.id === game.id ? move : undefined;
  }

  async #drain(): Promise<void> {
    try {
      for (let more = true; more; ) {
        more = await this.#step();
        this.#failures = 0;
        this.trouble = undefined;
        this.#table.onChange();
      }
    } catch (error) {
      const backoff = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++) * (1 - Math.random() / 4);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(
        () => this.send(),
        Math.max(backoff, error instanceof ApiError ? error.retryAfterMs : 0),
      );
      this.trouble = error;
      this.#table.onChange();
    }
  }

  /** Makes one request, or returns false where none is due. */
  async #step(): Promise<boolean> {
    const saved = this.#table.read();
    if (saved.tab !== this.#table.tab || saved.finished || saved.expired) return false;
    if (!this.#curious && !isPending(saved)) return false;
    try {
      await (saved.server ? this.#advance(saved, saved.server) : this.#create(saved.puzzle));
    } catch (error) {
      // A refusal that is not the API's own comes from something on the way, such as a hotel's login page.
      if (!(error instanceof ApiError && error.problem) || error.temporary) throw error;
      if (error.problem.game) this.#learn(error.problem.game);
      else if (saved.server) this.#giveWay(saved.server, error);
      else throw error;
    }
    this.#curious = false;
    return true;
  }

  async #create({ id, ...spec }: Puzzle): Promise<void> {
    const { client } = this.#table;
    const { game, token } = await client.createGame({ puzzleId: id }).catch((error: unknown) => {
      // A server whose data was reset makes the same puzzle again from its board.
      if (error instanceof ApiError && error.problem?.code === 'not-found') return client.createGame(spec);
      throw error;
    });
    const server = { id: game.id, token, version: game.version, moves: [], sent: null };
    this.#update(undefined, (saved) => ({ ...saved, server }));
  }

  async #advance(saved: SavedGame, server: ServerCopy): Promise<void> {
    const { rules, client, write, onFinish } = this.#table;
    const sent = nextLine(saved.moves, server);
    if (sent) {
      write({ ...saved, server: { ...server, sent } });
      const moves = sent.slice(server.moves.length).map((text) => rules.parseMove(text) ?? text);
      const reply = moves.length > 0 ? client.move(server, server.version, moves) : client.undo(server, server.version);
      this.#learn((await reply).game);
    } else if (saved.name === null) {
      this.#learn((await client.getGame(server.id)).game);
    } else {
      const { game, standing } = await client.finish(server, saved.name);
      const ranking = standing && { rank: standing.rank, total: standing.total, message: standing.message };
      this.#learn(game);
      this.#update(server.id, (current) => {
        onFinish(game, current);
        return { ...current, finished: true, ranking };
      });
    }
  }

  #learn(game: Game): void {
    this.#update(game.id, (current) => {
      if (!current.server) return current;
      const { saved, overruled } = reconcile(this.#table.rules, current, current.server, game);
      if (overruled) this.notice = 'This game was changed elsewhere. The board now shows what the server has.';
      return saved;
    });
  }

  /** After a refusal that no retry would change. */
  #giveWay(server: ServerCopy, { status, message }: ApiError): void {
    this.#update(server.id, (saved) => {
      if ([401, 403, 404].includes(status)) return { ...saved, expired: true, name: null };
      this.notice = `The server refused that. ${message}.`;
      return { ...saved, moves: server.moves, name: null, server: { ...server, sent: null } };
    });
  }

  /** Drops a reply that comes after a restart, or after another tab has taken over and will ask again. */
  #update(gameId: string | undefined, change: (saved: SavedGame) => SavedGame): void {
    const { read, write, tab } = this.#table;
    const saved = read();
    if (saved.tab === tab && saved.server?.id === gameId) write(change(saved));
  }
}
