/** What the screens fetch, through TanStack Query. Every request costs the site's owner money, so nothing is read unasked. */
import { QueryClient, type QueryObserverOptions } from '@tanstack/query-core';
import { Client } from '../../shared/api/client';
import type { Game } from '../../shared/api/types';
import type { Solution } from '../../shared/engine/kind';
import type { Puzzle } from '../../shared/engine/puzzle';
import { type Address, specOf } from '../links/address';
import { siteUrl } from '../links/links';
import { fetchAndWatch } from './connection';
import { accessRefused, refusesAccess } from './sign-in';
import type { PlayerStore } from './store';
import { onSwitch, store } from './tab';

/**
 * One player's client. It sends their key with every request, and tells their store if the server refuses that key.
 * A player should soon learn that the server cannot be reached. But a 503 lasts up to 15 seconds when all is well: while a
 * board is drawn or solved, or while a whole class arrives. Eight attempts outlast that.
 */
export function clientOf(own: PlayerStore, attempts = 5, busyAttempts = 8): Client {
  return new Client(siteUrl(), {
    attempts,
    busyAttempts,
    backoffMs: 200,
    fetch: fetchAndWatch,
    key: () => own.state.player?.key,
    onProblem(error, token) {
      if (error.problem && refusesAccess(error)) own.update(accessRefused(error.problem, token));
    },
  });
}

/** The current player's client. */
export let client = clientOf(store);

/** What `useQuery` reads. By default it is read whenever a screen opens or is refreshed, and dropped with that screen. */
export type Query<Value> = QueryObserverOptions<Value>;

/** The API's client does the retrying. A site on the local network answers while the browser thinks that it is offline. */
export const queryClient = new QueryClient({
  defaultOptions: { queries: { gcTime: 0, retry: false, networkMode: 'always', structuralSharing: false } },
});

/** The queries whose replies are the same for every player. All others are dropped when the player changes. */
const SHARED_QUERIES: unknown[] = ['code', 'today'];

onSwitch(() => {
  client = clientOf(store);
  queryClient.removeQueries({ predicate: ({ queryKey }) => !SHARED_QUERIES.includes(queryKey[0]) });
});

/** Options for a reply that other screens may use for this long. */
export function keptFor(ms: number): { staleTime: number; gcTime: number } {
  return { staleTime: ms, gcTime: ms };
}

/** Options for a reply that never changes. */
export const KEPT_FOR_GOOD = { staleTime: 'static', gcTime: Infinity } as const;

/** Whatever can have changed, or has failed, is asked for again: at once on this screen, and elsewhere when next read. */
export function refreshQueries(): void {
  queryClient.removeQueries({ type: 'inactive', predicate: ({ gcTime }) => gcTime !== Infinity });
  for (const query of queryClient.getQueryCache().findAll({ type: 'active' })) {
    // The failure reaches the screen through `useQuery`.
    if (!query.isStatic() || query.state.error) query.fetch().catch(() => {});
  }
}

/** The player has changed something on the server, so even a reply that is still on its way is out of date. */
export function refreshAfterChange(): void {
  queryClient.cancelQueries({ type: 'active', predicate: (query) => !query.isStatic() }).then(refreshQueries);
}

/** Asks again only for what is on the screen and has been kept for its full time. */
export function rereadExpired(): void {
  queryClient.refetchQueries({ type: 'active', stale: true }, { cancelRefetch: false });
}

/** A part of the page that is fetched after the first screen. */
export function codeQuery<Code>(name: string, load: () => Promise<Code>): Query<Code> {
  return { queryKey: ['code', name], queryFn: load, ...KEPT_FOR_GOOD };
}

export function puzzleQuery(address: Address): Query<Puzzle> {
  const { source, value = '' } = address;
  return {
    queryKey: ['puzzle', address],
    queryFn: async () =>
      (await (source === 'puzzle' ? client.getPuzzle(value) : client.createPuzzle(specOf(address)))).puzzle,
  };
}

export function gameQuery(id: string): Query<Game> {
  return { queryKey: ['game', id], queryFn: async () => (await client.getGame(id)).game, ...KEPT_FOR_GOOD };
}

/** The server is asked again only when an entry or a review has reached a score above the cached line's. */
export function bestQuery(puzzleId: string, topScore = 0): Query<Solution> {
  return {
    queryKey: ['best', puzzleId, topScore],
    queryFn: () => client.getBest(puzzleId),
    initialData: () =>
      queryClient
        .getQueriesData<Solution>({ queryKey: ['best', puzzleId] })
        .findLast(([, best]) => best && best.score >= topScore)?.[1],
    ...KEPT_FOR_GOOD,
  };
}
