/** The typed client. The API recognises a repeated request, so this sends one again whenever its fate is unknown. */
import type { Move } from '../engine/kind';
import type { PuzzleSpec } from '../engine/puzzle';
import { fetchText } from './fetch-text';
import type { Problem } from './problems';
import { API_PREFIX, ROUTES, type RouteName } from './routes';
import type { LeaderboardQuery, Replies } from './types';

export interface ClientOptions {
  /** Tries for each request, the first included. Default 6. */
  readonly attempts?: number;
  /** For each try. Default 20,000. */
  readonly timeoutMs?: number;
  /** The longest wait before the second try. It doubles with each try, up to 8 seconds. Default 250. */
  readonly backoffMs?: number;
  /** Called before each wait. */
  onRetry?(error: ApiError): void;
  readonly fetch?: typeof fetch;
}

/** What it takes to change a game. */
export interface GameAccess {
  readonly id: string;
  readonly token: string;
}

export class ApiError extends Error {
  override readonly name = 'ApiError';

  /** `status` is 0 where no reply came. `problem` is missing where the reply was not the API's own. */
  constructor(
    message: string,
    readonly status: number,
    readonly problem?: Problem,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get temporary(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

interface Call {
  readonly id?: string;
  readonly token?: string;
  readonly query?: LeaderboardQuery;
  readonly body?: unknown;
}

export class Client {
  readonly #api: string;
  readonly #options: ClientOptions;

  /** `url` is the site's or the API's, with or without `/api/v1`. */
  constructor(url: string, options: ClientOptions = {}) {
    const base = url.replace(/\/+$/, '');
    this.#api = base.endsWith(API_PREFIX) ? base : base + API_PREFIX;
    this.#options = options;
  }

  createPuzzle(spec: PuzzleSpec): Promise<Replies['createPuzzle']> {
    return this.#call('createPuzzle', { body: spec });
  }

  getPuzzle(id: string): Promise<Replies['getPuzzle']> {
    return this.#call('getPuzzle', { id });
  }

  getLeaderboard(puzzleId: string, query: LeaderboardQuery = {}): Promise<Replies['getLeaderboard']> {
    return this.#call('getLeaderboard', { id: puzzleId, query });
  }

  getBest(puzzleId: string): Promise<Replies['getBest']> {
    return this.#call('getBest', { id: puzzleId });
  }

  /** A repeat may leave an unplayed game behind. It is never ranked, and it expires. */
  createGame(spec: PuzzleSpec | { puzzleId: string }): Promise<Replies['createGame']> {
    return this.#call('createGame', { body: spec });
  }

  getGame(id: string): Promise<Replies['getGame']> {
    return this.#call('getGame', { id });
  }

  move({ id, token }: GameAccess, version: number, moves: readonly Move[]): Promise<Replies['move']> {
    return this.#call('move', { id, token, body: { version, moves } });
  }

  undo({ id, token }: GameAccess, version: number): Promise<Replies['undo']> {
    return this.#call('undo', { id, token, body: { version } });
  }

  hint({ id, token }: GameAccess): Promise<Replies['hint']> {
    return this.#call('hint', { id, token });
  }

  finish({ id, token }: GameAccess, name: string): Promise<Replies['finish']> {
    return this.#call('finish', { id, token, body: { name } });
  }

  getKinds(): Promise<Replies['getKinds']> {
    return this.#call('getKinds', {});
  }

  async #call<Name extends RouteName>(name: Name, call: Call): Promise<Replies[Name]> {
    const { attempts = 6, backoffMs = 250, onRetry } = this.#options;
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.#send(name, call);
      } catch (error) {
        if (!(error instanceof ApiError && error.temporary) || attempt >= attempts) throw error;
        onRetry?.(error);
        const backoff = Math.min(8000, backoffMs * 2 ** (attempt - 1)) * (0.5 + Math.random() / 2);
        await new Promise((resolve) => setTimeout(resolve, Math.max(backoff, error.retryAfterMs)));
      }
    }
  }

  async #send<Name extends RouteName>(name: Name, { id = '', token, query = {}, body }: Call): Promise<Replies[Name]> {
    const { timeoutMs = 20_000, fetch: send } = this.#options;
    const { method, path } = ROUTES[name];
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = given.length > 0 ? `?${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}` : '';
    const headers: Record<string, string> = {};
    if (token) headers.authorization = `Bearer ${token}`;
    if (body) headers['content-type'] = 'application/json';

    const url = this.#api + path.replace('{id}', encodeURIComponent(id)) + search;
    const init = { method, headers, body: JSON.stringify(body) };
    const [response, text] = await fetchText(url, init, timeoutMs, send).catch(() => {
      throw new ApiError(`Cannot reach ${this.#api}`, 0);
    });

    const { ok, status } = response;
    const reply = parseJson<Replies[Name] & Problem>(text);
    if (ok && reply) return reply;
    const retryAfterMs = Math.min(30, Number(response.headers.get('retry-after')) || 0) * 1000;
    if (reply?.code && reply.detail) throw new ApiError(reply.detail, status, reply, retryAfterMs);
    throw new ApiError(`${this.#api} answered ${status}${meaningOf(status)}`, status, undefined, retryAfterMs);
  }
}

/** A gateway in front of the API sends its own 429 and 5xx. */
function meaningOf(status: number): string {
  if (status === 429) return ': it is busy, or its owner has paused it';
  return status >= 500 ? ': it has a fault' : ', and not as gridgames does';
}

function parseJson<Reply>(text: string): Reply | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
