/** How a result compares with the player's earlier ones. */
import type { TryResult } from '../../../shared/api/types';
import { client, keptFor, type Query } from '../../state/queries';
import type { KindAndDate } from '../../state/try';

/** The player's results of the year that ends on this date. `meQuery` has only those of eight weeks. */
export function yearQuery(to: string): Query<TryResult[]> {
  const queryFn = async (): Promise<TryResult[]> => (await client.call('getResults', { query: { to } })).results;
  return { queryKey: ['year', to], queryFn, ...keptFor(60_000) };
}

/** Undefined where there is nothing to praise, as in a player's first try at a game. The average is rounded down. */
export function compareWithEarlier(
  results: readonly TryResult[],
  { kind, date }: KindAndDate,
  points: number,
): { is: 'best' } | { is: 'above-average'; average: number } | undefined {
  const earlier = results.filter((other) => other.kind === kind && other.date < date).map((other) => other.points);
  if (earlier.length === 0) return undefined;
  if (points > Math.max(...earlier)) return { is: 'best' };
  const average = Math.floor(earlier.reduce((sum, one) => sum + one) / earlier.length);
  return points > average ? { is: 'above-average', average } : undefined;
}
