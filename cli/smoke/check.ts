import pRetry from 'p-retry';
import { ApiError, fetchText } from '../../shared/api/client';
import { messageOf, underlying } from '../command';

export interface Check {
  readonly name: string;
  /** Throws if the check fails. */
  run(): Promise<void>;
}

export interface Reply {
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
}

export function expectEqual(what: string, found: unknown, wanted: unknown): void {
  const [foundText, wantedText] = [JSON.stringify(found ?? null), JSON.stringify(wanted)];
  if (foundText !== wantedText) throw new Error(`${what} is ${foundText}, not ${wantedText}`);
}

/** A plain request, for checking what the typed client hides, such as headers. It is sent again after a 429 or a 5xx. */
export function request(url: string, init: RequestInit = {}): Promise<Reply> {
  const answered = async (): Promise<Reply> => {
    const reply = await send(url, init);
    if (reply.status !== 429 && reply.status < 500) return reply;
    throw new ApiError(`${url} answered ${reply.status}`, reply.status);
  };
  return pRetry(answered, {
    retries: 2,
    minTimeout: 300,
    shouldRetry: ({ error }) => error instanceof ApiError && error.status > 0,
  });
}

/** Repeats a check for a few seconds. A leaderboard is read from an index, which may lag behind the table. */
export function eventually(check: () => Promise<void>): Promise<void> {
  return pRetry(check, { retries: 4, minTimeout: 200 });
}

async function send(url: string, init: RequestInit): Promise<Reply> {
  try {
    const [{ status, headers }, text] = await fetchText(url, init, 20_000);
    return { status, headers, text };
  } catch (error) {
    // fetch keeps what an owner needs, such as an unknown name or a wrong certificate, in the cause.
    throw new ApiError(`Cannot reach ${url} (${messageOf(underlying(error))})`, 0);
  }
}

/** The code with which the API refuses a call, or 'accepted'. */
export async function refusalOf(call: Promise<unknown>): Promise<string> {
  try {
    await call;
    return 'accepted';
  } catch (error) {
    if (error instanceof ApiError && error.problem) return error.problem.code;
    throw error;
  }
}
