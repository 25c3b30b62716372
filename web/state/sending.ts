/**
 * Brings the server's copy of each game to where the player is, one request at a time.
 *
 * A request is stored before it is made and repeated until it is answered, by whichever tab sends by then, and the
 * API recognises a repeat. So a move is neither lost nor doubled.
 *
 * Here `key` is a game's key in the state. `token` opens the game on the server, and for a try it is the player's key.
 */
import { ApiError, type Client, type GameAccess, hasCode, newNonce } from '../../shared/api/client';
import { statusOf } from '../../shared/api/problems';
import { DAY_MS } from '../../shared/engine/days';
import type { Move } from '../../shared/engine/kind';
import { checkAgain, recordHint } from './actions';
import { type FreeGame, hasMode, isPending, rulesOf, type SentGame, type Session, type Try, takebacksOf } from './game';
import { adoptPlayer, giveName, nameOf, nameReceived } from './player';
import { type Moves, sameMoves } from './positions';
import * as replies from './replies';
import { type GameRequest, nextRequest } from './requests';
import { chooseByLock, chooseByMark, exclusively, type SendingTab } from './sending-tab';
import { accessRefused, refusesAccess } from './sign-in';
import { type Change, inGame, type Player, type State, sessionAt } from './state';
import type { PlayerStore } from './store';

/** Moves made within this time travel in one request. */
const BATCH_MS = 1000;
/** The player is told of a request that has had no reply for this long. The sender goes on waiting for it. */
const PATIENCE_MS = 4000;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 300_000;

/** With this, one request makes a player, names them and puts them in a club. A private site makes no player without it. */
interface Invitation {
  readonly club: string;
  readonly invite: string;
  readonly name: string;
}

/** Sends one player's games. It listens to that player's store, so a screen starts the sending by changing the state. */
export class Sender {
  readonly #store: PlayerStore;
  readonly #client: Client;
  readonly #locks?: LockManager;
  readonly #tab: SendingTab;
  readonly #running = new Map<string, Promise<void>>();
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();
  readonly #failures = new Map<string, number>();
  #newPlayer?: Promise<Player>;
  /** A failed registration is repeated with the same nonce. Its reply may only have been lost, and no second player must be made. */
  #nonce = newNonce();

  /** The client should try each request only once, because the sender does the retrying. */
  constructor(store: PlayerStore, client: Client, locks?: LockManager) {
    this.#store = store;
    this.#client = client;
    this.#locks = locks;
    this.#tab = locks ? chooseByLock(locks, store.slot, (key) => this.send(key)) : chooseByMark(store);
    store.listen((state, before) => this.#follow(state, before));
  }

  /** Sends one game. The promise resolves when all of it is sent, or when a failure has set a retry. */
  send(key: string): Promise<void> {
    clearTimeout(this.#timers.get(key));
    this.#timers.delete(key);
    const running = this.#running.get(key) ?? this.#sendAll(key).finally(() => this.#running.delete(key));
    this.#running.set(key, running);
    return running;
  }

  /** Sends at once whatever a failure, an earlier visit or another tab has left unsent. */
  resume(): void {
    const { sessions, player } = this.#store.read();
    if (player && !Object.values(sessions).some(({ saved }) => isPending(saved)))
      this.#sendName(player.key).catch(() => {});
    for (const [key, { saved, trouble }] of Object.entries(sessions)) {
      if (!isPending(saved) && !trouble) continue;
      this.#tab.claim(key);
      // A request that is overdue may be about to fail, and the retry must not then wait out its delay.
      const overdue = trouble ? this.#running.get(key) : undefined;
      if (overdue) overdue.then(() => this.send(key));
      else this.send(key);
    }
  }

  /** Sends what was held back for a batch. A game that is waiting to retry goes on waiting. */
  flush(): void {
    for (const key of [...this.#timers.keys()]) if (!this.#session(key)?.trouble) this.send(key);
  }

  /** Makes a player if there is none. `name` is for a player who has none, and the server has it when this resolves. */
  async ensurePlayer(name?: string, invitation?: Invitation): Promise<Player> {
    if (name) this.#store.update(giveName(name));
    const player = this.#store.read().player ?? (await this.#createPlayer(invitation));
    if (name) await this.#sendName(player.key);
    return player;
  }

  /** Sends a name that the server lacks. If another device was quicker, its name stays. */
  async #sendName(token: string): Promise<void> {
    const { name } = this.#store.state.profile;
    if (name?.is !== 'unsent') return;
    const { player } = await this.#client.call('renameMe', { token, body: { name: name.text, ifUnnamed: true } });
    this.#store.update((state, time) =>
      state.player?.id === player.id ? nameReceived(player.name)(state, time) : state,
    );
  }

  /** Registers one player, even if two tries need one at the same moment, in one tab or in two. */
  #createPlayer(invitation?: Invitation): Promise<Player> {
    this.#newPlayer ??= exclusively(this.#locks, `${this.#store.slot}:player`, async () => {
      const before = this.#store.read();
      if (before.player) return before.player;
      if (before.profile.signedOutBy) throw new Error('A player who has been signed out must not be made again');
      const name = invitation?.name ?? nameOf(before);
      const { player, key } = await this.#client.createPlayer({ name, ...invitation, nonce: this.#nonce });
      this.#nonce = newNonce();
      const made = { id: player.id, key };
      // Without Web Locks another tab may have been quicker. The player that is left over expires.
      return (
        this.#store.update((state, time) => (state.player ? state : adoptPlayer({ ...made, name })(state, time)))
          .player ?? made
      );
    }).finally(() => {
      this.#newPlayer = undefined;
    });
    return this.#newPlayer;
  }

  /** Asks for a hint in a free game, which then keeps it. Undefined where the game moved on meanwhile. */
  async hint(key: string): Promise<Move | undefined> {
    const current = (): Session<FreeGame> | undefined => sessionAt(this.#store.read(), key, 'free');
    // The server needs a game to give a hint for, even before the first move.
    this.#store.updateGame(key, (session, time) =>
      recordHint()(hasMode(session, 'free') && !session.saved.server ? checkAgain(session) : session, time),
    );
    await this.send(key);
    const { saved: asked, trouble } = current() ?? {};
    if (trouble) throw trouble;
    if (!asked?.server || !asked.hint || asked.status.is !== 'playing' || isPending(asked)) return undefined;
    const { game, move } = await this.#watch(key, this.#client.hint(asked.server)).catch((error: unknown) => {
      // The game may have become unranked all the same, or may have expired.
      this.#store.updateGame(key, checkAgain);
      throw error;
    });
    // A move's reply may have overtaken this one.
    const overtaken = game.version < (current()?.saved.server?.version ?? 0);
    if (!overtaken) this.#takeReply(key, game.id, inGame(key, replies.gameReceived(game)));
    const saved = current()?.saved;
    if (saved?.server?.id !== game.id || !sameMoves(saved.moves, asked.moves)) return undefined;
    this.#store.updateGame(key, recordHint(move));
    return move;
  }

  /** Marks the game as in trouble for as long as the request's reply is overdue. */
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
    return this.#store.read().sessions[key];
  }

  #follow({ sessions }: State, before: State): void {
    for (const [key, { saved, lastAction, check }] of Object.entries(sessions)) {
      const acted = lastAction !== before.sessions[key]?.lastAction;
      const checking = check === 'due' && before.sessions[key]?.check !== 'due';
      if (saved.mode === 'practice' || (!acted && !checking)) continue;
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
      // p-retry does not fit here: the Retry button must cut a wait short, and Retry-After must replace the wait.
      const failures = this.#failures.get(key) ?? 0;
      const backoff = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (1 - Math.random() / 4);
      this.#failures.set(key, failures + 1);
      // A spent allowance can last a month, which is more than `setTimeout` can wait.
      const retryAfterMs = error instanceof ApiError ? Math.min(error.retryAfterMs, DAY_MS) : 0;
      this.#sendAfter(key, Math.max(backoff, retryAfterMs));
      this.#store.updateGame(key, (session) => ({ ...session, trouble: error }));
    }
  }

  /** Makes one request, or returns false where none is due. */
  async #sendNext(key: string): Promise<boolean> {
    const { sessions, profile, player } = this.#store.read();
    const { saved, check } = sessions[key] ?? {};
    // The games of a player who has been signed out wait until they are back.
    if (!saved || saved.mode === 'practice' || profile.signedOutBy || !this.#tab.sends(key, saved)) return false;
    const request = nextRequest(saved, check);
    if (!request) return false;
    const token = (saved.mode === 'free' ? saved.server?.token : player?.key) ?? '';
    const change = await this.#watch(key, this.#ask(key, saved, request, token))
      .catch((error: unknown) => changeAfterRefusal(key, saved, token, error))
      .catch((error: unknown) => {
        // If the try has been handed in meanwhile, the hand-in replaces the request that has failed.
        const handedIn = sessionAt(this.#store.read(), key, 'try')?.saved.status.is === 'finishing';
        if (!handedIn || request.is === 'hand-in') throw error;
      });
    if (!change) return true;
    const checked = inGame(key, (session) => (session.check ? { ...session, check: 'done' } : session));
    this.#takeReply(key, saved.server?.id, (state, time) => checked(change(state, time), time));
    return true;
  }

  /** Makes the request, and returns what its reply does to the state. */
  async #ask(key: string, saved: SentGame, request: GameRequest, token: string): Promise<Change> {
    if (request.is === 'create')
      return saved.mode === 'try' ? this.#startTry(key, saved) : this.#createGame(key, saved);
    if (request.is === 'hand-in') return this.#handIn(key, request.saved);
    const client = this.#client;
    const { id, version, moves: known } = request.server;
    const access: GameAccess = { id, token };
    switch (request.is) {
      case 'check':
        return inGame(key, replies.gameReceived((await client.call('getGame', access)).game));
      case 'move':
      case 'undo': {
        const { sent } = request;
        this.#store.updateGame(key, replies.requestStarted(sent));
        const moves = parseMoves(saved, sent.slice(known.length));
        const reply =
          request.is === 'move'
            ? client.move(access, version, moves)
            : client.undo(access, version, known.length - sent.length);
        return inGame(key, replies.gameReceived((await reply).game));
      }
      case 'finish': {
        const name = 'name' in saved.status ? saved.status.name : null;
        // The version makes the server refuse any position but the one that the player confirmed.
        const { game, standing } = await client.finish(access, name ?? undefined, version);
        return replies.finishAcknowledged(key, game, standing);
      }
    }
  }

  async #createGame(key: string, { puzzle: { id, kind, board, moveLimit } }: FreeGame): Promise<Change> {
    const { game, token } = await this.#client.createGame({ puzzleId: id }).catch((error: unknown) => {
      // A server whose data was reset makes the same puzzle again from its board.
      if (!hasCode(error, 'not-found')) throw error;
      return this.#client.createGame({ kind, board, moveLimit });
    });
    return inGame(key, replies.freeGameCreated(game, token));
  }

  async #startTry(key: string, { puzzle: { kind }, challenge: { date } }: Try): Promise<Change> {
    const { key: token } = await this.ensurePlayer();
    const { game } = await this.#client.call('startTry', { kind, date, token });
    return this.#forPlayer(token, inGame(key, replies.tryFound(game)));
  }

  async #handIn(key: string, saved: Try): Promise<Change> {
    const { puzzle, challenge, server } = saved;
    const { key: token } = await this.ensurePlayer();
    // The name goes first, so that no leaderboard shows the try without it. If that fails, `resume` sends it later.
    await this.#sendName(token).catch(() => {});
    const body = {
      moves: parseMoves(saved, saved.moves),
      takebacks: takebacksOf(saved).count,
      // The version makes the server refuse a try that another device has changed.
      version: server?.version ?? 0,
      puzzleId: puzzle.id,
    };
    const change = await this.#client.call('handIn', { kind: puzzle.kind, date: challenge.date, token, body }).then(
      ({ game }) => replies.tryFound(game),
      (error: unknown) => {
        if (error instanceof ApiError && error.problem?.game) return replies.tryFound(error.problem.game);
        throw error;
      },
    );
    return this.#forPlayer(token, inGame(key, change));
  }

  /** Drops the reply to a request that was made for a player whom the state no longer has. */
  #forPlayer(token: string, change: Change): Change {
    return (state, time) => (state.player?.key === token ? change(state, time) : state);
  }

  /** Drops a reply that comes after a restart, or after another tab has taken over and will ask again. */
  #takeReply(key: string, gameId: string | undefined, change: Change): void {
    this.#store.update((state, time) => {
      const saved = state.sessions[key]?.saved;
      const wanted = saved && saved.mode !== 'practice' && this.#tab.sends(key, saved) && saved.server?.id === gameId;
      return wanted ? change(state, time) : state;
    });
  }
}

function parseMoves(saved: SentGame, moves: Moves): Move[] {
  return moves.map((text) => rulesOf(saved).parseMove(text) ?? text);
}

/** What a failed request does to the state. The error is thrown again where the request should be repeated later. */
function changeAfterRefusal(key: string, saved: SentGame, token: string, error: unknown): Change {
  if (!(error instanceof ApiError) || error.temporary || hasCode(error, 'allowance-spent')) throw error;
  const { problem, status } = error;
  // A refusal that is not the API's own comes from something on the way, such as a hotel's login page or a firewall.
  if (!problem || statusOf(problem.code) !== status) throw error;
  if (problem.game) return inGame(key, replies.gameReceived(problem.game));
  if (saved.mode === 'try' && token && refusesAccess(error)) return accessRefused(problem, token);
  if (saved.mode === 'try' && hasCode(error, 'closed')) return inGame(key, replies.challengeClosed);
  if (saved.mode === 'free' && hasCode(error, 'sealed') && problem.closesAt)
    return inGame(key, replies.puzzleSealed(problem.closesAt));
  // A game that the server has not started is kept as it is, for when the server will take it.
  if (!saved.server) throw error;
  const lost = refusesAccess(error) || hasCode(error, 'not-found', 'missing-token', 'sealed');
  return inGame(key, lost ? replies.gameLost : replies.requestRefused);
}
