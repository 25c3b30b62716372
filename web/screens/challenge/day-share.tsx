import type { VNode } from 'preact';
import type { Replies } from '../../../shared/api/routes';
import { now } from '../../days';
import { t } from '../../language';
import { fullLink, linkTo } from '../../links/links';
import { challengeViews, progressOn } from '../../parts/challenges/progress';
import { useQuery } from '../../parts/loading';
import { ShareButton } from '../../parts/share';
import { meQuery, myStreak, siteToday } from '../../state/me';
import { client, KEPT_FOR_GOOD, type Query, queryClient } from '../../state/queries';
import { openDatesOf } from '../../state/site-day';
import { store } from '../../state/tab';
import { shareText } from './words';

/** The page asks again at the close, when the review gains the better moves. */
export function reviewQuery(id: string, closed: boolean): Query<Replies['getReview']['review']> {
  const queryFn = async (): Promise<Replies['getReview']['review']> => (await client.call('getReview', { id })).review;
  return { queryKey: ['review', id, closed], queryFn, ...KEPT_FOR_GOOD };
}

/** One share for every try of a day that counts so far, on whichever device it was played. */
export function DayShare({ date, primary }: { date: string; primary?: boolean }): VNode {
  const query = meQuery();
  const me = useQuery(query);
  const tries = challengeViews().flatMap(({ rules: { name: kind, title } }) => {
    const progress = progressOn({ kind, date }, me.value);
    return progress.is === 'counted' ? { title, ...progress } : [];
  });
  const closed = !openDatesOf(store.state, now()).includes(date);
  // The reviews are fetched before the tap, because a browser opens its share sheet only in direct answer to one.
  const reviews = useQuery({
    queryKey: ['reviews', tries.map(({ gameId }) => gameId)],
    queryFn: () =>
      Promise.all(
        tries.map(({ gameId }) => queryClient.fetchQuery(reviewQuery(gameId, closed)).catch(() => undefined)),
      ),
  }).value;
  const ready = reviews && (!query || me.value || me.error);
  const games = tries.map((game, index) => ({ ...game, review: reviews?.[index] }));
  const text = shareText(date, games, date === siteToday() ? myStreak() : 0, fullLink(linkTo('', {})));
  const label = tries.length > 1 ? t('Share your day') : t('Share');
  return <ShareButton label={label} text={ready ? text : undefined} primary={primary} />;
}
