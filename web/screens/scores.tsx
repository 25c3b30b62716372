import type { VNode } from 'preact';
import type { Leaderboard } from '../../shared/api/types';
import { placeOf } from '../../shared/engine/ranking';
import { describeAddress } from '../address';
import { currentDay } from '../days';
import { Action } from '../parts/action';
import { CopyButton, linkForFriend } from '../parts/copy-button';
import { Loading, useLoad } from '../parts/loading';
import { player } from '../player';
import { fetchBest, fetchLeaderboard } from '../requests';
import { type Best, chatResult, scoreAgainst } from '../results/summary';
import { BEST_LINE, playLink, replayLink } from '../route';
import { streakOf } from '../storage/profile';
import { Entries } from './entries';
import { Histogram } from './histogram';
import type { PuzzleProps } from './puzzle-props';
import { newSeed } from './random-board';

/** The player's result, if there is one, and everyone's. */
export function Scores(props: PuzzleProps): VNode {
  const { address, session } = props;
  const { puzzle, name, finished, ranking, server, moves, expired } = session.saved;
  const { score } = session.state;
  const sending = name !== null && !finished;
  const ownGame = ranking ? server?.id : undefined;
  // Other people's lines would spoil a first game.
  const revealed = finished || player.bestOn(address) !== undefined;

  const board = useLoad(sending ? undefined : (ownGame ?? ''), () => fetchLeaderboard(puzzle.id, {}, ownGame));
  const topScore = Math.max(board.value?.histogram[0]?.score ?? 0, ranking ? score : 0);
  const best = useLoad(revealed && (board.value || board.error) ? '' : undefined, () => fetchBest(puzzle.id, topScore));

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
            <Result {...props} best={best.value} board={board.value} />
          ) : (
            <>
              <p role="status">
                {expired ? 'Your game has expired.' : session.sender.notice} Finish a game to see where you stand.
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
        {board.value && board.value.total > 0 && (
          <Histogram
            histogram={board.value.histogram}
            own={finished ? score : undefined}
            best={best.value?.score ?? topScore}
          />
        )}
      </div>
      <section class="card stack">
        <h2>Leaderboard {Boolean(board.value?.total) && <small>{board.value?.total} played</small>}</h2>
        {board.value ? (
          <Entries
            first={board.value}
            puzzleId={puzzle.id}
            ownGame={ownGame}
            address={revealed ? address : undefined}
          />
        ) : (
          <Loading load={board} what="the leaderboard" />
        )}
      </section>
    </div>
  );
}

function Result({ view, address, session, best, board }: PuzzleProps & { best?: Best; board?: Leaderboard }): VNode {
  const { saved } = session;
  const { score } = session.state;
  // The sentence is from the moment of finishing. The histogram tells what has become of the rank, at no request.
  const now = saved.ranking && board && board.total > saved.ranking.total ? placeOf(board.histogram, score) : null;
  const personalBest = player.bestOn(address);
  const streak = address.source === 'daily' ? streakOf(player.profile, currentDay()) : 0;
  const title = `${view.rules.title} · ${describeAddress(address)}`;
  function again(): void {
    session.restart();
    location.assign(playLink(address));
  }
  return (
    <>
      <div class="stack" role="status">
        <h2 class="verdict">You scored {scoreAgainst(score, best)}</h2>
        <p>{saved.ranking?.message ?? 'You took a hint, so this game is not ranked.'}</p>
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
          text={`${chatResult(title, score, best, now ?? saved.ranking)}\n${linkForFriend(address)}`}
          primary
        />
        <CopyButton label="Copy link" text={linkForFriend(address)} />
        <Action run={again}>Play again</Action>
        {address.source === 'seed' && (
          <Action run={() => location.assign(playLink({ ...address, value: newSeed() }))}>New board</Action>
        )}
      </div>
    </>
  );
}
