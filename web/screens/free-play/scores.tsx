/** A free game's result, beside the puzzle's leaderboard. */
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Standing } from '../../../shared/engine/ranking';
import { MAX_REVIEW_MOVES } from '../../../shared/engine/review';
import { currentDay } from '../../days';
import { type Address, describeAddress } from '../../links/address';
import { BEST_LINE, linkForFriend, playLink, replayLink } from '../../links/links';
import { newSeed } from '../../links/seeds';
import { Action, CopyButton } from '../../parts/buttons';
import { type PuzzleProps, WithPuzzle } from '../../parts/game/puzzle';
import { Review } from '../../parts/game/review';
import { HomeButton } from '../../parts/heading';
import { useHistoryState } from '../../parts/history-state';
import { Histogram, Leaderboard, type RankingLoad, useRanking } from '../../parts/leaderboard/leaderboard';
import { isGone, standingIn } from '../../parts/leaderboard/ranking';
import { type Best, chatResult, scoreAgainst } from '../../parts/leaderboard/results';
import { Loading, useQuery } from '../../parts/loading';
import { describeNotice } from '../../parts/notices';
import { restart } from '../../state/actions';
import { entriesOf, type FreeGame, type OwnResult, positionOf, resultsOf } from '../../state/game';
import { bestQuery, client } from '../../state/queries';
import { bestOn } from '../../state/state';
import { store } from '../../state/tab';
import { reviewQuery } from '../challenge/day-share';

export function ScoresScreen({ address }: { address: Address }): VNode {
  return <WithPuzzle address={address}>{(props) => <Scores {...props} />}</WithPuzzle>;
}

function Scores(props: PuzzleProps): VNode {
  const { view, address, session } = props;
  const { saved } = session;
  const { puzzle, status, moves } = saved;
  const sending = status.is === 'finishing';
  const result = resultsOf(saved).at(-1);
  const reviewable = result?.gameId !== saved.server?.id || moves.length <= MAX_REVIEW_MOVES;
  // Other people's games and the best line stay hidden until the player has finished one, since they would spoil it.
  const revealed = result !== undefined || bestOn(store.state, address) !== undefined;

  const ranking = useRanking(sending ? undefined : { puzzleId: puzzle.id }, entriesOf(saved));
  // The review is made only on request, because the server may have to search for it.
  const [reviewAsked, askForReview] = useHistoryState('review', 0);
  const review = useQuery(result && reviewable && reviewAsked ? reviewQuery(result.gameId, true) : undefined);
  const gone = isGone(ranking.error);
  const topScore = Math.max(ranking.value?.histogram[0]?.score ?? 0, review.value?.best ?? 0);
  const best = useQuery(
    revealed && !gone && (ranking.value || ranking.error) ? bestQuery(puzzle.id, topScore) : undefined,
  );

  if (sending) {
    return (
      <p class="waiting" role="status">
        Sending your score of {positionOf(saved).score}…
      </p>
    );
  }
  if (gone) return <Forgotten {...props} />;
  const setback = describeSetback(saved);
  return (
    <div class="columns">
      <div class="stack">
        <section class="card stack">
          {setback && <p role="status">{setback}</p>}
          {result ? (
            <Result {...props} result={result} best={best.value} ranking={ranking} />
          ) : (
            <>
              <p>Finish a game to see where you stand.</p>
              <a class="button primary" href={playLink(address)}>
                {moves.length > 0 ? 'Back to your game' : 'Play this puzzle'}
              </a>
            </>
          )}
          {revealed && !best.value && <Loading load={best} what="the best score" />}
          {revealed && (
            <p class="links">
              {best.value && <a href={replayLink(address, BEST_LINE)}>Watch the best line</a>}
              {result && <a href={replayLink(address, result.gameId)}>Watch your game</a>}
            </p>
          )}
        </section>
        {result && reviewable && !reviewAsked && <Action run={() => askForReview(1)}>Review your moves</Action>}
        {result && reviewable && reviewAsked > 0 && !review.value && <Loading load={review} what="the review" />}
        {review.value && <Review view={view} puzzle={puzzle} review={review.value} bestLine={best.value?.moves} />}
        {ranking.value && ranking.value.total > 0 && (
          <Histogram
            histogram={ranking.value.histogram}
            own={result?.score}
            best={best.value && Math.max(best.value.score, topScore)}
          />
        )}
      </div>
      <Leaderboard ranking={ranking} watchLink={revealed ? (gameId) => replayLink(address, gameId) : undefined} />
    </div>
  );
}

/** Why the game that the player has just finished has no result, or not the one that they expected. */
function describeSetback({ status, notice }: FreeGame): string | undefined {
  if (status.is === 'sealed') return 'This board is a daily challenge, and takes no free game until that closes.';
  return status.is === 'expired' ? 'Your game has expired.' : describeNotice(notice);
}

function playAgain({ gameKey, address, session }: PuzzleProps): void {
  if (session.saved.status.is !== 'playing') store.updateGame(gameKey, restart);
  location.assign(playLink(address));
}

/** The server's data was reset. The browser still has the board, and the same board gets the same id. */
function Forgotten(props: PuzzleProps): VNode {
  const { id, kind, board, moveLimit } = props.session.saved.puzzle;
  const [asked, setAsked] = useState(false);
  const made = useQuery(
    asked ? { queryKey: ['remake', id], queryFn: () => client.createPuzzle({ kind, board, moveLimit }) } : undefined,
  );
  useLayoutEffect(() => made.value && playAgain(props), [made.value]);
  return (
    <section class="card narrow">
      <p role="status">The server no longer has this puzzle or its results. It may have been reset.</p>
      {asked ? (
        <Loading load={made} what="the puzzle" />
      ) : (
        <Action run={() => setAsked(true)} primary>
          Play it afresh
        </Action>
      )}
      <HomeButton />
    </section>
  );
}

interface ResultProps extends PuzzleProps {
  result: OwnResult;
  best: Best | undefined;
  ranking: RankingLoad;
}

function Result(props: ResultProps): VNode {
  const { view, address, session, result, best, ranking } = props;
  const { score } = result;
  const standing = useStanding(session.saved, ranking);
  const personalBest = bestOn(store.state, address);
  const daily = address.source === 'daily';
  const outdated = daily && (address.value ?? '') < currentDay();
  const title = `${view.rules.title} · ${describeAddress(address)}`;
  const underWay = session.saved.status.is === 'playing' && session.saved.moves.length > 0;
  return (
    <>
      <div class="stack" role="status">
        <h2 class="verdict">You scored {scoreAgainst(score, best)}</h2>
        <p>{standing ? <RankSentence {...standing} /> : whyNoRank(result, ranking)}</p>
      </div>
      <p class="badges">
        {result.ranking && best?.optimal && score === best.score && <b class="streak">Perfect game</b>}
        {personalBest !== undefined && <span>Personal best {personalBest}</span>}
      </p>
      {outdated && (
        <a class="button primary" href={playLink({ ...address, value: currentDay() })}>
          Play today’s board
        </a>
      )}
      <div class="row">
        <CopyButton
          label="Copy result"
          text={`${chatResult(title, score, best, result.ranking && standing)}\n${linkForFriend(address)}`}
          primary={!outdated}
        />
        <CopyButton label="Copy link" text={linkForFriend(address)} />
        <Action run={() => playAgain(props)}>{underWay ? 'Back to your game' : 'Play again'}</Action>
        {address.source === 'seed' && (
          <Action run={() => location.assign(playLink({ ...address, value: newSeed(address) }))}>New board</Action>
        )}
      </div>
    </>
  );
}

/** The stored standing dates from the finish, so the present one is taken from the leaderboard. */
function useStanding({ server, status }: FreeGame, { value }: RankingLoad): Standing | undefined {
  const standing = value?.own && standingIn(value, value.own);
  // In a long tie the rows can lack a neighbour. A repeated finish changes nothing, and its reply names both.
  const ask = standing?.whole === false && status.is === 'finished' && server && value?.own?.gameId === server.id;
  const named = useQuery(
    ask
      ? {
          queryKey: ['standing', server.id, value.histogram],
          queryFn: () => client.finish(server),
          staleTime: 'static',
        }
      : undefined,
  ).value?.standing;
  return named?.rank === standing?.rank && named?.total === standing?.total ? (named ?? undefined) : standing;
}

function whyNoRank(result: OwnResult, { value, error }: RankingLoad): string {
  if (!result.ranking) return 'You took a hint, so this game is not ranked.';
  if (value) return 'This game is no longer on the leaderboard.';
  return error ? 'Your rank will show once the leaderboard loads.' : 'Finding your rank…';
}

/** The page words this itself, because the server's sentence calls a difference in score "points". */
function RankSentence({ rank, total, score, higher, lower }: Standing): VNode {
  // A name that runs from right to left would otherwise take the figures beside it along.
  const named = (name: string): VNode => (
    <span dir="auto" translate={false}>
      {name}
    </span>
  );
  return (
    <>
      Your rank is {rank}/{total}
      {(lower || higher) && ', your score is '}
      {lower && [`${score - lower.score} higher than `, named(lower.name)]}
      {lower && higher && ' and '}
      {higher && [`${higher.score - score} lower than `, named(higher.name)]}
    </>
  );
}
