import type { VNode } from 'preact';
import type { Leaderboard } from '../../shared/api/types';
import { placeOf } from '../../shared/engine/ranking';
import { currentDay } from '../days';
import { type Address, BEST_LINE, describeAddress, linkForFriend, newSeed, playLink, replayLink } from '../links';
import { Action, CopyButton } from '../parts/buttons';
import { Loading, useQuery } from '../parts/loading';
import { type PuzzleProps, WithPuzzle } from '../parts/puzzle';
import { positionOf, restart } from '../state/game';
import { bestQuery, leaderboardQuery } from '../state/queries';
import { bestOn, streakOf } from '../state/state';
import { store } from '../state/tab';
import { Entries, Histogram } from './leaderboard';
import { type Best, chatResult, scoreAgainst } from './results';

/** The player's result, if there is one, and everyone's. */
export function ScoresScreen({ address }: { address: Address }): VNode {
  return <WithPuzzle address={address}>{(props) => <Scores {...props} />}</WithPuzzle>;
}

function Scores(props: PuzzleProps): VNode {
  const { address, session } = props;
  const { puzzle, status, server, moves } = session.saved;
  const { score } = positionOf(session.saved);
  const sending = status.is === 'finishing';
  const finished = status.is === 'finished';
  const ranking = finished ? status.ranking : null;
  const ownGame = ranking ? server?.id : undefined;
  // Other people's lines would spoil a first game.
  const revealed = finished || bestOn(store.state, address) !== undefined;

  const leaderboard = useQuery(sending ? undefined : leaderboardQuery(puzzle.id, {}, ownGame));
  const topScore = Math.max(leaderboard.value?.histogram[0]?.score ?? 0, ranking ? score : 0);
  const best = useQuery(
    revealed && (leaderboard.value || leaderboard.error) ? bestQuery(puzzle.id, topScore) : undefined,
  );

  if (sending) {
    return (
      <p class="waiting" role="status">
        Sending your score of {score}…
      </p>
    );
  }
  return (
    <div class="columns">
      <div class="stack">
        <section class="card stack">
          {finished ? (
            <Result {...props} best={best.value} leaderboard={leaderboard.value} />
          ) : (
            <>
              <p role="status">
                {status.is === 'expired' ? 'Your game has expired.' : session.notice} Finish a game to see where you
                stand.
              </p>
              <a class="button primary" href={playLink(address)}>
                {moves.length > 0 ? 'Back to your game' : 'Play this puzzle'}
              </a>
            </>
          )}
          {revealed && !best.value && <Loading load={best} what="the best score" />}
          {revealed && (
            <p class="links">
              {best.value && <a href={replayLink(address, BEST_LINE)}>Watch the best line</a>}
              {finished && server && <a href={replayLink(address, server.id)}>Watch your game</a>}
            </p>
          )}
        </section>
        {leaderboard.value && leaderboard.value.total > 0 && (
          <Histogram
            histogram={leaderboard.value.histogram}
            own={finished ? score : undefined}
            best={best.value?.score ?? topScore}
          />
        )}
      </div>
      <section class="card stack">
        <h2>Leaderboard {Boolean(leaderboard.value?.total) && <small>{leaderboard.value?.total} played</small>}</h2>
        {leaderboard.value ? (
          <Entries
            first={leaderboard.value}
            puzzleId={puzzle.id}
            ownGame={ownGame}
            address={revealed ? address : undefined}
          />
        ) : (
          <Loading load={leaderboard} what="the leaderboard" />
        )}
      </section>
    </div>
  );
}

function Result({
  view,
  address,
  gameKey,
  session,
  best,
  leaderboard,
}: PuzzleProps & { best?: Best; leaderboard?: Leaderboard }): VNode {
  const { status } = session.saved;
  const ranking = status.is === 'finished' ? status.ranking : null;
  const { score } = positionOf(session.saved);
  // The stored rank dates from the finish. The present rank follows from the histogram, with no further request.
  const now =
    ranking && leaderboard && leaderboard.total > ranking.total ? placeOf(leaderboard.histogram, score) : null;
  const personalBest = bestOn(store.state, address);
  const streak = address.source === 'daily' ? streakOf(store.state.profile, currentDay()) : 0;
  const title = `${view.rules.title} · ${describeAddress(address)}`;
  function again(): void {
    store.updateGame(gameKey, restart);
    location.assign(playLink(address));
  }
  return (
    <>
      <div class="stack" role="status">
        <h2 class="verdict">You scored {scoreAgainst(score, best)}</h2>
        <p>{ranking?.message ?? 'You took a hint, so this game is not ranked.'}</p>
      </div>
      <p class="badges">
        {best?.optimal && score === best.score && <b class="streak">Perfect game</b>}
        {streak > 0 && <b class="streak">{streak}-day streak</b>}
        {now && <span>Now {`${now.rank}/${now.total}`}</span>}
        {personalBest !== undefined && <span>Personal best {personalBest}</span>}
      </p>
      <div class="row">
        <CopyButton
          label="Copy result"
          text={`${chatResult(title, score, best, now ?? ranking)}\n${linkForFriend(address)}`}
          primary
        />
        <CopyButton label="Copy link" text={linkForFriend(address)} />
        <Action run={again}>Play again</Action>
        {address.source === 'seed' && (
          <Action run={() => location.assign(playLink({ ...address, value: newSeed(address) }))}>New board</Action>
        )}
      </div>
    </>
  );
}
