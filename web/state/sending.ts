/**
 * Brings the server's copy of each game to where the player is, one request at a time.
 *
 * A request is stored before it is made and repeated until it is answered, by whichever tab sends by then, and the
 * API recognises a repeat. So a move is neither lost nor doubled.
 */
import { ApiError, type Client } from '../../shared/api/client';
import { statusOf } from '../../shared/api/problems';
import { DAY_MS } from '../../shared/engine/days';
import type { Move } from '../../shared/engine/kind';
import { checkAgain, isPending, NO_NAME, noteHint, rulesOf, type SavedGame, type Session, withSaved } from './game';
import { adoptPlayer, isNamed, keyRefused, renamePlayer } from './player';
import { sameMoves } from './positions';
import {
  finishAcknowledged,
  type GameRequest,
  gameCreated,
  gameReceived,
  nextRequest,
  requestRefused,
  tryFound,
} from './requests';
import { chooseByLock, chooseByMark, inTurn, type SendingTab } from './sending-tab';
import { type Change, inGame, type Player, type State } from './state';
import type { Store } from './store';

/** Moves made within this time travel in one request. */
const BATCH_MS = 1000;
/** The player is told of a request that has had no reply for this long. It is still waited for. */
const PATIENCE_MS = 4000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 300_000;

/** It follows the store, so a screen only changes the state. */
export class Sender {
  readonly #store: Store;
  readonly #client: Client;
  readonly #locks?: LockManager;
  readonly #tab: SendingTab;
  readonly #running = new Map<string, Promise<void>>();
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();
  readonly #failures = new Map<string, number>();
  #comingPlayer?: Promise<Player>;

  /** The client should try each request once. */
  constructor(store: Store, client: Client, locks?: LockManager) {
    this.#store = store;
    this.#client = client;
    this.#locks = locks;
    this.#tab = locks ? chooseByLock(locks, (key) => this.send(key)) : chooseByMark(store);
    store.listen((state, before) => this.#follow(state, before));
  }

  /** Resolves when all is sent, or when a failure has set a retry. */
  send(key: string): Promise<void> {
    clearTimeout(this.#timers.get(key));
    this.#timers.delete(key);
    const running = this.#running.get(key) ?? this.#sendAll(key).finally(() => this.#running.delete(key));
    this.#running.set(key, running);
    return running;
  }

  /** Sends at once whatever a failure, an earlier visit or another tab has left unsent. */
  resume(): void {
    for (const [key, { saved, trouble }] of Object.entries(this.#store.update().sessions)) {
      if (!isPending(saved) && !trouble) continue;
      this.#tab.claim(key);
      this.send(key);
    }
  }

  /** Sends what was held back for a batch. Retries keep their pace. */
  flush(): void {
    for (const key of [...this.#timers.keys()]) if (!this.#session(key)?.trouble) this.send(key);
  }

  /** Makes a player if there is none. The name is for one who has none yet. */
  async ensurePlayer(name = NO_NAME): Promise<Player> {
    const player = this.#store.update().player ?? (await this.#createPlayer(name));
    if (isNamed(player) || name === NO_NAME) return player;
    const renamed = (await this.#client.call('renameMe', { token: player.key, body: { name } })).player;
    this.#store.update(renamePlayer(renamed.name));
    return { ...player, ...renamed };
  }

  /** Two tries may need one at the same moment, in one tab or in two. */
  #createPlayer(name: string): Promise<Player> {
    this.#comingPlayer ??= inTurn(this.#locks, 'player', async () => {
      const known = this.#store.update().player;
      if (known) return known;
      const { player, key } = await this.#client.call('createPlayer', { body: { name } });
      const made = { ...player, key };
      // Without Web Locks another tab may have been quicker. The player that is left over expires.
      return (
        this.#store.update((state, time) => (state.player ? state : adoptPlayer(made)(state, time))).player ?? made
      );
    }).finally(() => {
      this.#comingPlayer = undefined;
    });
    return this.#comingPlayer;
  }

  /** The game keeps the hint, or else that it is owed one. Undefined where the game moved on meanwhile. */
  async hint(key: string): Promise<Move | undefined> {
    // The server needs a game to give a hint for, even before the first move.
    this.#store.updateGame(key, (session, time) =>
      noteHint()(session.saved.server ? session : checkAgain(session), time),
    );
    await this.send(key);
    const { saved: asked, trouble } = this.#session(key) ?? {};
    if (trouble) throw trouble;
    if (!asked?.server || asked.status.is === 'expired' || isPending(asked)) return undefined;
    const { game, move } = await this.#watch(key, this.#client.hint(asked.server)).catch((error: unknown) => {
      // The game may have become unranked all the same, or may have expired.
      this.#store.updateGame(key, checkAgain);
      throw error;
    });
    // A move's reply may have overtaken this one.
    const overtaken = game.version < (this.#session(key)?.saved.server?.version ?? 0);
    if (!overtaken) this.#takeReply(key, game.id, inGame(key, gameReceived(game)));
    const saved = this.#session(key)?.saved;
    if (saved?.server?.id !== game.id || !sameMoves(saved.moves, asked.moves)) return undefined;
    this.#store.updateGame(key, noteHint(move));
    return move;
  }

  /** Shows trouble for as long as the reply is overdue. */
  #watch<Reply>(key: string, request: Promise<Reply>): Promise<Reply> {
    const overdue = new ApiError('No reply yet', 0);
    const show = (trouble: unknown): void => this.#store.updateGame(key, (session) => ({ ...session, trouble }));
    const timer = setTimeout(show, PATIENCE_MS, overdue);
    return request.finally(() => {
      clearTimeout(timer);
      if (this.#store.state.sessions[key]?.trouble === overdue) show(undefined);
    });
  }

  #session(key: string): Session | undefined {
    return this.#store.update().sessions[key];
  }

  #follow({ sessions }: State, before: State): void {
    for (const [key, { saved, lastAction, check }] of Object.entries(sessions)) {
      const acted = lastAction !== before.sessions[key]?.lastAction;
      const checking = check === 'due' && before.sessions[key]?.check !== 'due';
      if (!acted && !checking) continue;
      this.#tab.claim(key);
      if (checking || saved.status.is === 'finishing') this.send(key);
      // While a retry is waiting, new moves wait with it.
      else if (!this.#timers.has(key)) this.#sendAfter(key, BATCH_MS);
    }
  }

  #sendAfter(key: string, ms: number): void {
    clearTimeout(this.#timers.get(key));
    const timer = setTimeout(() => this.send(key), ms);
    this.#timers.set(key, timer);
  }

  async #sendAll(key: string): Promise<void> {
    try {
      for (let more = true; more; ) {
        more = await this.#sendNext(key);
        this.#failures.delete(key);
        this.#store.updateGame(key, (session) => ({ ...session, trouble: undefined }));
      }
    } catch (error) {
      // Not p-retry: Retry and coming online must cut a wait short, and Retry-After must replace it, not add to it.
      const failures = this.#failures.get(key) ?? 0;
      const backoff = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (1 - Math.random() / 4);
      this.#failures.set(key, failures + 1);
      // A timer cannot wait as long as a spent allowance may last.
      const retryAfterMs = error instanceof ApiError ? Math.min(error.retryAfterMs, DAY_MS) : 0;
      this.#sendAfter(key, Math.max(backoff, retryAfterMs));
      this.#store.updateGame(key, (session) => ({ ...session, trouble: error }));
    }
  }

  /** Makes one request, or returns false where none is due. */
  async #sendNext(key: string): Promise<boolean> {
    const session = this.#session(key);
    const request = session && this.#tab.sends(key, session.saved) && nextRequest(session);
    if (!request) return false;
    const { saved } = session;
    const { server } = saved;
    const token = server?.token ?? this.#store.state.player?.key ?? '';
    const change = await this.#watch(key, this.#ask(key, saved, request)).catch((error: unknown): Change => {
      if (!(error instanceof ApiError) || error.temporary) throw error;
      const { problem, status } = error;
      // A refusal that is not the API's own comes from something on the way, such as a hotel's login page or a firewall.
      if (!problem || statusOf(problem.code) !== status) throw error;
      if (problem.code === 'wrong-token' && token === this.#store.state.player?.key) return keyRefused(token);
      // The game is kept as it is, for when the server will take it.
      if (problem.code === 'allowance-spent' || (!server && problem.code !== 'closed')) throw error;
      return inGame(key, problem.game ? gameReceived(problem.game) : requestRefused(server, problem));
    });
    this.#takeReply(key, server?.id, change);
    this.#store.updateGame(key, (latest) => (latest.check ? { ...latest, check: 'done' } : latest));
    return true;
  }

  /** Makes the request, and returns what its reply does to the state. */
  async #ask(key: string, saved: SavedGame, request: GameRequest): Promise<Change> {
    const client = this.#client;
    switch (request.is) {
      case 'create': {
        const { id, kind, board, moveLimit } = saved.puzzle;
        if (saved.challenge) return this.#startTry(key, kind, saved.challenge.date);
        const { game, token } = await client.createGame({ puzzleId: id }).catch((error: unknown) => {
          // A server whose data was reset makes the same puzzle again from its board.
          if (!(error instanceof ApiError && error.problem?.code === 'not-found')) throw error;
          return client.createGame({ kind, board, moveLimit });
        });
        return inGame(key, gameCreated(game, token));
      }
      case 'check':
        return inGame(key, gameReceived((await client.call('getGame', request.server)).game));
      case 'move':
      case 'undo': {
        const { server, sent } = request;
        this.#store.updateGame(key, (session) => withSaved(session, { server: { ...server, sent } }));
        const moves = sent.slice(server.moves.length).map((text) => rulesOf(saved).parseMove(text) ?? text);
        const reply =
          request.is === 'move'
            ? client.move(server, server.version, moves)
            : client.undo(server, server.version, server.moves.length - sent.length);
        return inGame(key, gameReceived((await reply).game));
      }
      case 'finish': {
        // A try goes under its player's name.
        if (saved.challenge) await this.ensurePlayer(request.name);
        const { game, standing } = await client.finish(request.server, saved.challenge ? undefined : request.name);
        return finishAcknowledged(key, request.name, game, standing);
      }
    }
  }

  async #startTry(key: string, kind: string, date: string): Promise<Change> {
    const { key: token } = await this.ensurePlayer();
    const found = inGame(key, tryFound((await this.#client.call('startTry', { kind, date, token })).game, token));
    return (state, time) => (state.player?.key === token ? found(state, time) : state);
  }

  /** Drops a reply that comes after a restart, or after another tab has taken over and will ask again. */
  #takeReply(key: string, gameId: string | undefined, change: Change): void {
    this.#store.update((state, time) => {
      const saved = state.sessions[key]?.saved;
      return saved && this.#tab.sends(key, saved) && saved.server?.id === gameId ? change(state, time) : state;
    });
  }
}
