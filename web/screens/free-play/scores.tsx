/** A free game's result, beside the puzzle's leaderboard. */

import type { ComponentChildren, VNode } from 'preact';
import { hasCode } from '../../../shared/api/client';
import { MAX_REVIEW_MOVES } from '../../../shared/engine/review';
import { rich, t } from '../../language';
import { type Address, describeAddress } from '../../links/address';
import { BEST_LINE, linkForFriend, playLink, replayLink } from '../../links/links';
import { newSeed } from '../../links/seeds';
import { Action, CopyButton } from '../../parts/buttons';
import { Review } from '../../parts/game/review';
import { HomeButton, Name } from '../../parts/heading';
import { useHistoryState } from '../../parts/history-state';
import { Histogram, Leaderboard, type RankingLoad, useRanking } from '../../parts/leaderboard/leaderboard';
import { isGone, type OwnStanding, standingIn } from '../../parts/leaderboard/ranking';
import { type Best, chatResult, describeOwnScore } from '../../parts/leaderboard/results';
import { Loading, useQuery } from '../../parts/loading';
import { describeNotice } from '../../parts/notices';
import { Failure, useRequests } from '../../parts/request';
import { restart } from '../../state/actions';
import { entriesAmong, type FreeGame, type OwnResult, positionOf } from '../../state/game';
import { bestQuery, client } from '../../state/queries';
import { bestOn, resultsOn } from '../../state/state';
import { store } from '../../state/tab';
import { reviewQuery } from '../challenge/day-share';
import { type PuzzleProps, WithPuzzle } from './puzzle';

export function ScoresScreen({ address }: { address: Address }): VNode {
  return <WithPuzzle address={address}>{(props) => <Scores {...props} />}</WithPuzzle>;
}

function Scores(props: PuzzleProps): VNode {
  const { view, address, session } = props;
  const { saved } = session;
  const { puzzle, status, moves } = saved;
  const sending = status.is === 'finishing';
  const results = resultsOn(store.state, puzzle.id);
  const result = results.at(-1);
  // Other people's games and the best line stay hidden until the player has finished one, since they would spoil it.
  const revealed = result !== undefined || bestOn(store.state, address) !== undefined;

  const ranking = useRanking(sending ? undefined : { puzzleId: puzzle.id }, entriesAmong(results));
  // The review is made only on request, because the server may have to search for it.
  const [reviewAsked, askForReview] = useHistoryState('review', 0);
  const isLongGame = result?.gameId === saved.server?.id && moves.length > MAX_REVIEW_MOVES;
  const review = useQuery(result && reviewAsked && !isLongGame ? reviewQuery(result.gameId, true) : undefined);
  // The browser no longer has the moves of an earlier game, so only the server can say that it is too long.
  const tooLong = isLongGame || hasCode(review.error, 'invalid-request');
  const gone = isGone(ranking.error);
  const topScore = Math.max(ranking.value?.histogram[0]?.score ?? 0, review.value?.best ?? 0);
  const best = useQuery(
    revealed && !gone && (ranking.value || ranking.error) ? bestQuery(puzzle.id, topScore) : undefined,
  );

  if (sending) {
    return (
      <p class="waiting" role="status">
        {t('Sending your score of {score}…', { score: positionOf(saved).score })}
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
              <p>{t('Finish a game to see where you stand.')}</p>
              <a class="button primary" href={playLink(address)}>
                {moves.length > 0 ? t('Back to your game') : t('Play this puzzle')}
              </a>
            </>
          )}
          {revealed && !best.value && <Loading load={best} />}
          {revealed && (
            <p class="links">
              {best.value && <a href={replayLink(address, BEST_LINE)}>{t('Watch the best line')}</a>}
              {result && <a href={replayLink(address, result.gameId)}>{t('Watch your game')}</a>}
            </p>
          )}
        </section>
        {result && tooLong && (
          <p class="soft" role="status">
            {t('A game of over {count, number} moves has no review.', { count: MAX_REVIEW_MOVES })}
          </p>
        )}
        {result && !tooLong && !reviewAsked && <Action run={() => askForReview(1)}>{t('Review your moves')}</Action>}
        {result && !tooLong && reviewAsked > 0 && !review.value && <Loading load={review} />}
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
  if (status.is === 'sealed') return t('This board is a daily challenge');
  return status.is === 'expired' ? t('This game has expired') : describeNotice(notice);
}

function playAgain({ gameKey, address, session }: PuzzleProps): void {
  if (session.saved.status.is !== 'playing') store.updateGame(gameKey, restart);
  location.assign(playLink(address));
}

/** The server's data was reset. The browser still has the board, and the same board gets the same id. */
function Forgotten(props: PuzzleProps): VNode {
  const { kind, board, moveLimit } = props.session.saved.puzzle;
  const requests = useRequests();
  const makeAgain = (): Promise<unknown> => client.createPuzzle({ kind, board, moveLimit });
  return (
    <section class="card narrow">
      <p role="status">{t('The server no longer has this puzzle or its results. It may have been reset.')}</p>
      <Action run={() => requests.send(makeAgain, () => playAgain(props))} enabled={!requests.busy} primary>
        {t('Play it afresh')}
      </Action>
      <Failure words={requests.failure} />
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
  const standing = useStanding(result, ranking);
  const scores = resultsOn(store.state, session.saved.puzzle.id).flatMap((own) => (own.ranking ? own.score : []));
  const personalBest = Math.max(bestOn(store.state, address) ?? -1, ...scores);
  const title = `${view.rules.title} · ${describeAddress(address)}`;
  const underWay = session.saved.status.is === 'playing' && session.saved.moves.length > 0;
  return (
    <>
      <div class="stack" role="status">
        <h2 class="verdict">{describeOwnScore(score, best)}</h2>
        <p>{standing ? describeRank(standing) : whyNoRank(result, ranking)}</p>
      </div>
      <p class="badges">
        {result.ranking && best?.optimal && score === best.score && <b class="streak">{t('Perfect game')}</b>}
        {personalBest >= 0 && <span>{t('Personal best {score}', { score: personalBest })}</span>}
      </p>
      <div class="row">
        <CopyButton
          label={t('Copy result')}
          text={`${chatResult(title, score, best, result.ranking && standing)}\n${linkForFriend(address)}`}
          primary
        />
        <CopyButton label={t('Copy link')} text={linkForFriend(address)} />
        <Action run={() => playAgain(props)}>{underWay ? t('Back to your game') : t('Play again')}</Action>
        {address.source === 'seed' && (
          <Action run={() => location.assign(playLink({ ...address, value: newSeed(address) }))}>
            {t('New board')}
          </Action>
        )}
      </div>
    </>
  );
}

/** The stored standing dates from the finish, so the present one is taken from the leaderboard. */
function useStanding({ gameId: id, token }: OwnResult, { value }: RankingLoad): OwnStanding | undefined {
  const standing = value?.own && standingIn(value, value.own);
  // In a long tie the rows can lack a neighbour. A repeated finish changes nothing, and its reply names both.
  const named = useQuery(
    standing?.whole === false && token
      ? {
          queryKey: ['standing', id, value?.histogram],
          queryFn: () => client.finish({ id, token }),
          staleTime: 'static',
        }
      : undefined,
  ).value?.standing;
  return named?.rank === standing?.rank && named?.total === standing?.total ? (named ?? undefined) : standing;
}

function whyNoRank(result: OwnResult, { value, error }: RankingLoad): string {
  if (!result.ranking) return t('You took a hint, so this game is not ranked.');
  if (value) return t('This game is no longer on the leaderboard.');
  return error ? '' : t('Finding your rank…');
}

function describeRank({ rank, total, score, higher, lower }: OwnStanding): ComponentChildren {
  const values = {
    rank,
    total,
    lead: score - (lower?.score ?? 0),
    lower: <Name>{lower?.name}</Name>,
    lag: (higher?.score ?? 0) - score,
    higher: <Name>{higher?.name}</Name>,
  };
  if (lower && higher)
    return rich(
      'Your rank is {rank}/{total}, your score is {lead} higher than {lower} and {lag} lower than {higher}',
      values,
    );
  if (lower) return rich('Your rank is {rank}/{total}, your score is {lead} higher than {lower}', values);
  if (higher) return rich('Your rank is {rank}/{total}, your score is {lag} lower than {higher}', values);
  return rich('Your rank is {rank}/{total}', values);
}
