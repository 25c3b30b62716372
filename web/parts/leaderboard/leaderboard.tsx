/** The leaderboard and the histogram, of a puzzle by score or of a challenge by points. */

import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { LeaderboardQuery } from '../../../shared/api/types';
import type { ScoreCount } from '../../../shared/engine/ranking';
import { UNLISTED_NAME } from '../../../shared/text/name';
import { t } from '../../language';
import { nameOf } from '../../state/player';
import { client } from '../../state/queries';
import { store } from '../../state/tab';
import { Action } from '../buttons';
import { Name } from '../heading';
import { useHistoryState } from '../history-state';
import { type Load, Loading, useQuery } from '../loading';
import { type OwnEntries, type Page, type Ranking, type Row, readRanking } from './ranking';
import { barsOf } from './results';

const FIRST_ROWS = 10;
const MORE_ROWS = 25;

export type Contest = { readonly puzzleId: string } | { readonly kind: string; readonly date: string };

export async function readPage(contest: Contest, query: LeaderboardQuery): Promise<Page> {
  if ('puzzleId' in contest) return client.getLeaderboard(contest.puzzleId, query);
  const page = await client.call('getChallengeLeaderboard', { ...contest, query });
  return {
    ...page,
    entries: page.entries.map((entry) => ({ ...entry, score: entry.points })),
    histogram: page.histogram.map(({ points, count }) => ({ score: points, count })),
  };
}

export interface RankingLoad extends Load<Ranking> {
  readonly ownGames: readonly (string | undefined)[];
  /** The heading of the figures' column. */
  readonly unit: string;
  /** More rows have been asked for, and have not come. */
  readonly growing: boolean;
  showMore(): void;
}

/** `value.own` is the row of `own.latest`, with its present rank. Nothing is read without a contest. */
export function useRanking(contest: Contest | undefined, own: OwnEntries = {}): RankingLoad {
  const [count, setCount] = useHistoryState('rows', FIRST_ROWS);
  const load = useQuery(
    contest && {
      queryKey: ['ranking', contest, own, count],
      queryFn: () => readRanking((query) => readPage(contest, query), count, own),
    },
  );
  // The rows stay on the screen while more are on their way.
  const subject = JSON.stringify([contest, own]);
  const last = useRef<{ subject: string; value: Ranking }>(undefined);
  if (load.value) last.current = { subject, value: load.value };
  const value = last.current?.subject === subject ? last.current.value : undefined;
  return {
    ...load,
    value,
    ownGames: [own.latest, own.best],
    unit: contest && 'puzzleId' in contest ? t('Score') : t('Points'),
    growing: value !== load.value,
    showMore: () => setCount(count + MORE_ROWS),
  };
}

/** Names by player id. */
export type KnownNames = ReadonlyMap<string, string>;

/** The API hides the names of players who are not listed, but a player sees their own and those of their club-mates. */
export function displayName({ playerId, name }: Row, clubmates?: KnownNames): string {
  if (playerId === undefined || name !== UNLISTED_NAME) return name;
  const known = playerId === store.state.player?.id ? nameOf(store.state) : clubmates?.get(playerId);
  return known ?? t('Club player');
}

interface Props {
  ranking: RankingLoad;
  /** Set where the entries' games may be watched. */
  watchLink?(gameId: string): string;
  clubmates?: KnownNames;
}

/** The top entries, the player's among their neighbours, and more on request. */
export function Leaderboard(props: Props): VNode {
  const { ranking } = props;
  const { value } = ranking;
  return (
    <section class="card stack leaderboard">
      <h2>
        {t('Leaderboard')}{' '}
        {value && value.total > 0 && <small>{t('{count, number} played', { count: value.total })}</small>}
      </h2>
      {!value && <Loading load={ranking} />}
      {value?.top.length === 0 && <p class="empty">{t('Nobody is ranked on this puzzle yet.')}</p>}
      {value && value.top.length > 0 && <Entries {...props} {...value} />}
    </section>
  );
}

function Entries({ ranking, watchLink, clubmates, top, below, hasMore }: Props & Ranking): VNode {
  const { ownGames, growing, error } = ranking;
  const body = useRef<HTMLTableSectionElement>(null);
  const lastSeen = useRef<string>(undefined);
  function showMore(): void {
    lastSeen.current = top.at(-1)?.gameId;
    ranking.showMore();
  }
  useLayoutEffect(() => {
    if (growing || !lastSeen.current) return;
    const firstNew = Math.min(top.findIndex(({ gameId }) => gameId === lastSeen.current) + 1, top.length - 1);
    body.current?.rows[firstNew]?.querySelector('th')?.focus();
    lastSeen.current = undefined;
  }, [growing]);

  function drawRow(row: Row): VNode {
    const { gameId, rank, score } = row;
    const name = displayName(row, clubmates);
    return (
      <tr key={gameId} aria-current={ownGames.includes(gameId)}>
        <td>{rank}</td>
        <th scope="row" tabIndex={-1}>
          <Name>{name}</Name> {ownGames.includes(gameId) && <small>{t('you')}</small>}
        </th>
        <td>{score}</td>
        {watchLink && (
          <td>
            <a href={watchLink(gameId)} aria-label={t('Watch the game of {name}', { name })}>
              {t('Watch')}
            </a>
          </td>
        )}
      </tr>
    );
  }
  return (
    <table>
      <thead>
        <tr>
          <th scope="col">
            <span class="unseen">{t('Rank')}</span>
          </th>
          <th scope="col">{t('Name')}</th>
          <th scope="col">{ranking.unit}</th>
          {watchLink && (
            <th scope="col">
              <span class="unseen">{t('Watch')}</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody ref={body}>
        {top.map(drawRow)}
        {(hasMore || Boolean(error)) && (
          <tr key="more" class="more">
            <td colSpan={watchLink ? 4 : 3}>
              {hasMore && (
                <Action run={growing ? ranking.refetch : showMore} enabled={!growing || Boolean(error)}>
                  {t('Show more')}
                </Action>
              )}
              {(growing || Boolean(error)) && <Loading load={ranking} />}
            </td>
          </tr>
        )}
        {below.map(drawRow)}
      </tbody>
    </table>
  );
}

interface HistogramProps {
  title?: string;
  histogram: readonly ScoreCount[];
  own?: number;
  /** The best score, which gets a flag of its own. */
  best?: number;
}

/** A row for each range of scores, the highest first, so that every figure can be read without a mouse. */
export function Histogram({ title = t('Everyone’s scores'), histogram, own, best }: HistogramProps): VNode {
  const all = barsOf(histogram, Math.max(best ?? 0, own ?? 0));
  const bars = all.slice(all.findIndex(({ to, count }) => count > 0 || to >= (own ?? Infinity))).reverse();
  const longest = Math.max(1, ...bars.map(({ count }) => count));
  return (
    <section class="card stack">
      <h2>{title}</h2>
      <ul class="histogram">
        {bars.map(({ from, to, count }) => {
          const holds = (score = -1): boolean => score >= from && score <= to;
          return (
            <li key={from} class={holds(own) ? 'own' : undefined}>
              <span>{from === to ? from : `${from}–${to}`}</span>
              <span>
                {count > 0 && <i style={{ '--share': count / longest }} />}
                {count > 0 && <span aria-hidden="true">{count}</span>}
                <span class="unseen">{t('{count, number} played', { count })}</span>
                {own !== undefined && holds(own) && <b class="flag">{t('You {score}', { score: own })}</b>}
                {best !== undefined && holds(best) && <b class="flag best">{t('Best {score}', { score: best })}</b>}
              </span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
