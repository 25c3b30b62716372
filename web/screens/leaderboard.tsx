import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Entry, Leaderboard } from '../../shared/api/types';
import type { ScoreCount } from '../../shared/engine/ranking';
import { counted } from '../../shared/text/text';
import type { Address } from '../links';
import { replayLink } from '../links';
import { Action } from '../parts/buttons';
import { Loading, useQuery } from '../parts/loading';
import { leaderboardQuery, mayPassLater } from '../state/queries';
import { arrangeEntries, type Bar, barsOf } from './results';

const NEIGHBOURS = 5;
const MORE_ENTRIES = 25;

interface Props {
  first: Leaderboard;
  puzzleId: string;
  ownGame: string | undefined;
  /** Set where the entries' games may be watched. */
  address: Address | undefined;
}

/** The top of a leaderboard, the player's row among its neighbours, and more entries on request. */
export function Entries({ first, puzzleId, ownGame, address }: Props): VNode {
  const [{ entries, cursor }, setListed] = useState<Pick<Leaderboard, 'entries' | 'cursor'>>(first);
  const [asked, setAsked] = useState<string>();
  async function readMore(): Promise<void> {
    const next = await leaderboardQuery(puzzleId, { cursor: asked, limit: MORE_ENTRIES }, ownGame).read();
    setListed({ entries: [...entries, ...next.entries], cursor: next.cursor });
  }
  const more = useQuery(asked ? { key: asked, read: readMore } : undefined);
  // The last row that was fetched has no neighbour below it.
  const listed = first.entries.slice(0, first.cursor ? -1 : undefined).some(({ gameId }) => gameId === ownGame);
  const around = useQuery(
    ownGame && !listed ? leaderboardQuery(puzzleId, { around: ownGame, limit: NEIGHBOURS }) : undefined,
  );
  const { top, below } = arrangeEntries(entries, around.value?.entries ?? []);
  if (top.length === 0) return <p class="empty">Nobody is ranked on this puzzle yet.</p>;

  const drawRow = ({ gameId, rank, name, score }: Entry): VNode => (
    <tr key={gameId} aria-current={gameId === ownGame}>
      <td>{rank}</td>
      <th scope="row">
        <bdi>{name}</bdi> {gameId === ownGame && <small>you</small>}
      </th>
      <td>{score}</td>
      {address && (
        <td>
          <a href={replayLink(address, gameId)} aria-label={`Watch the game of ${name}`}>
            Watch
          </a>
        </td>
      )}
    </tr>
  );
  // An entry that the owner has removed has no neighbours, and that is no failure.
  const failed = more.error ? more : Boolean(around.error) && mayPassLater(around.error) && around;
  return (
    <>
      <table>
        <thead>
          <tr>
            <th scope="col">Rank</th>
            <th scope="col">Name</th>
            <th scope="col">Score</th>
            {address && (
              <th scope="col">
                <span class="unseen">Game</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {top.map(drawRow)}
          {cursor && (
            <tr key="more">
              <td colSpan={address ? 4 : 3}>
                <Action run={() => setAsked(cursor)} enabled={asked !== cursor}>
                  Show more
                </Action>
              </td>
            </tr>
          )}
          {below.map(drawRow)}
        </tbody>
      </table>
      {failed && <Loading load={failed} what="more entries" />}
    </>
  );
}

interface HistogramProps {
  histogram: readonly ScoreCount[];
  own: number | undefined;
  best: number;
}

function describeBar({ from, to, count }: Bar): string {
  return `${counted(count, 'game')} scored ${from === to ? from : `${from} to ${to}`}`;
}

export function Histogram({ histogram, own, best }: HistogramProps): VNode {
  const bars = barsOf(histogram, Math.max(best, own ?? 0));
  const tallest = Math.max(1, ...bars.map(({ count }) => count));
  const filled = bars.filter(({ count }) => count > 0);
  const label = `${filled.map(describeBar).join('; ')}. ${own === undefined ? '' : `You ${own}. `}Best ${best}.`;
  return (
    <section class="card stack">
      <h2>Everyone’s scores</h2>
      <div class="histogram" role="img" aria-label={label}>
        {bars.map((bar, index) => {
          const holds = (score = -1): boolean => score >= bar.from && score <= bar.to;
          const side = index < bars.length / 2 ? 'left' : 'right';
          return (
            <div key={bar.from} class={holds(own) ? `own ${side}` : side} title={describeBar(bar)}>
              {holds(best) && <b class="flag best">Best {best}</b>}
              {holds(own) && <b class="flag">You {own}</b>}
              {bar.count > 0 && <i style={{ height: `${(100 * bar.count) / tallest}%` }} />}
              {index % Math.ceil(bars.length / 5) === 0 && <small>{bar.from}</small>}
            </div>
          );
        })}
      </div>
    </section>
  );
}
