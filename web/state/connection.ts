/** The page's `fetch`, which notices requests that hang. */
import { fetchAndSetClock } from '../days';

/** A player is told of a request that takes this long. The client itself waits far longer. */
const SLOW_MS = 3000;
/** The server takes up to four seconds over a search when all is well. */
const SLOW_SEARCH_MS = 6000;

/** The requests that have gone unanswered for some seconds, each by the controller that can abort it. */
const slowRequests = new Set<AbortController>();
const slownessListeners = new Set<(slow: boolean) => void>();

/** Tells whether any request has gone unanswered for some seconds. Returns the way to stop listening. */
export function onSlowness(listener: (slow: boolean) => void): () => void {
  slownessListeners.add(listener);
  listener(slowRequests.size > 0);
  return () => slownessListeners.delete(listener);
}

/** Makes each slow request fail at once, so that whoever made it tries again on a new connection. */
export function abortSlowRequests(): void {
  for (const request of slowRequests) request.abort();
}

export async function fetchAndWatch(...[url, init]: Parameters<typeof fetch>): Promise<Response> {
  function tell(): void {
    for (const listener of slownessListeners) listener(slowRequests.size > 0);
  }
  const request = new AbortController();
  init?.signal?.addEventListener('abort', () => request.abort());
  const patience = /(best|review)$/.test(`${url}`) ? SLOW_SEARCH_MS : SLOW_MS;
  const timer = setTimeout(() => slowRequests.add(request) && tell(), patience);
  try {
    return await fetchAndSetClock(url, { ...init, signal: request.signal });
  } finally {
    clearTimeout(timer);
    if (slowRequests.delete(request)) tell();
  }
}
