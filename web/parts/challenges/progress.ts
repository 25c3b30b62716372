/** Which challenges there are, and how far the player has got with each. */
import type { TryResult } from '../../../shared/api/types';
import { VIEWS } from '../../kinds/list';
import type { KindView } from '../../kinds/view';
import { linkTo } from '../../links/links';
import { isPending, positionOf } from '../../state/game';
import { type Me, meQuery, siteToday } from '../../state/me';
import { client, keptFor, type Query } from '../../state/queries';
import { sessionAt } from '../../state/state';
import { store } from '../../state/tab';
import { type KindAndDate, keyOf } from '../../state/try';
import { useQuery } from '../loading';
import { type Figures, figuresOf } from './figures';

export type Progress =
  | { readonly is: 'untried' | 'unsent' }
  | { readonly is: 'unfinished'; readonly score: number }
  | { readonly is: 'counted'; readonly figures: Figures; readonly gameId: string };

/** How far the player has got, on this device or another. */
export function progressOn(challenge: KindAndDate, me: Me | undefined): Progress {
  const matches = ({ kind, date }: KindAndDate): boolean => kind === challenge.kind && date === challenge.date;
  const stored = sessionAt(store.state, keyOf(challenge), 'try')?.saved;
  const drawn = store.state.challenges?.find(matches);
  // A site that was reset has drawn another board.
  const saved = drawn && drawn.puzzleId !== stored?.puzzle.id ? undefined : stored;
  const result = me?.results.find(matches);
  if (result) return { is: 'counted', figures: result, gameId: result.gameId };
  if (saved?.status.is === 'finished' && saved.server)
    return { is: 'counted', figures: figuresOf(saved), gameId: saved.server.id };
  if (saved?.status.is === 'finishing') return { is: 'unsent' };
  const elsewhere = me?.unfinished.find(matches);
  if (saved?.changedAt && (isPending(saved) || !elsewhere)) return { is: 'unfinished', score: positionOf(saved).score };
  return elsewhere ? { is: 'unfinished', score: elsewhere.score } : { is: 'untried' };
}

export function isDone({ is }: Progress): boolean {
  return is === 'counted' || is === 'unsent';
}

/** The kind of one of today's challenges that is still to be played. */
export function useNextChallenge(): KindView | undefined {
  const me = useQuery(meQuery()).value;
  return challengeViews().find(({ rules }) => !isDone(progressOn({ kind: rules.name, date: siteToday() }, me)));
}

/** Until the server has said that this date is today, the link leaves the date open. */
export function todaysLink(kind: string, date: string): string {
  const known = store.state.challenges?.[0]?.date === date;
  return known ? linkTo('challenge/:kind/:date', { kind, date }) : linkTo('challenge/:kind', { kind });
}

/** A kind need not have a challenge. Until the server has said, all are taken to have one. */
export function challengeViews(): KindView[] {
  const known = store.state.challenges;
  return VIEWS.filter(({ rules }) => known?.some(({ kind }) => kind === rules.name) ?? true);
}

/** The player's results of the year that ends on this date. `meQuery` has only those of eight weeks. */
export function yearQuery(to: string): Query<TryResult[]> {
  const queryFn = async (): Promise<TryResult[]> => (await client.call('getResults', { query: { to } })).results;
  return { queryKey: ['year', to], queryFn, ...keptFor(60_000) };
}
