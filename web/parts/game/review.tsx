import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { type GameState, rewind, startGame } from '../../../shared/engine/game';
import type { Move, Setup } from '../../../shared/engine/kind';
import type { Review as Reviewed, ReviewedMove } from '../../../shared/engine/review';
import { Picture } from '../../kinds/picture';
import { Route, routeOf } from '../../kinds/route';
import { describeComing, describeMove, type KindView } from '../../kinds/view';
import { t } from '../../language';
import { Counters } from './captions';
import { costsInScore, describeCosts, lossesOf, type StepCost } from './costs';
import { Grid } from './grid';
import { StepButtons, type Steps, useSteps } from './steps';

interface Props {
  view: KindView;
  puzzle: Setup;
  review: Reviewed;
  /** Set for a challenge, whose costs are told in points out of 100. Free play's are told in score. */
  takebacks?: number;
  /** A line that reaches the best score, once the player may see one. */
  bestLine?: readonly Move[];
}

/** Where a game fell short: its moves in a row, each shown on the board. It opens at the costliest move. */
export function Review({ view, puzzle, review, takebacks, bestLine }: Props): VNode {
  const losses = costsInScore(review);
  const steps = useSteps(review.moves.length, losses.indexOf(Math.max(...losses)));
  const game = { ...startGame(puzzle), moves: review.moves.map(({ move }) => move) };
  const { state } = useMemo(() => rewind(view.rules, game, steps.at), [review, steps.at]);
  const costs = describeCosts(review, takebacks === undefined ? 'score' : 'points');
  const shown = review.moves[steps.at];
  return (
    <section class="card stack review">
      {takebacks === undefined ? <ScoreSummary {...review} /> : <PointsSummary review={review} takebacks={takebacks} />}
      {view.steering && (
        <div class="routes">
          <RouteMap
            view={view}
            puzzle={puzzle}
            moves={game.moves}
            caption={t('Your route scored {score}', { score: review.score })}
          />
          {bestLine && (
            <RouteMap
              view={view}
              puzzle={puzzle}
              moves={bestLine}
              caption={t('The best scores {score}', { score: review.best })}
            />
          )}
        </div>
      )}
      <div class="stack stepper">
        <Chips costs={costs} steps={steps} />
        <Counters state={state} />
        <Grid
          view={view}
          state={state}
          marked={shown && view.cellFor(state.board, shown.move)}
          better={shown?.better ? view.cellFor(state.board, shown.better) : undefined}
          stepped
        />
        <p class="remark" role="status">
          <b>{costs[steps.at]?.sentence}</b>
          {shown && <Detail view={view} state={state} exact={review.exact} {...shown} />}
        </p>
        <StepButtons steps={steps} />
      </div>
      {!review.exact && (
        <p class="soft">
          {t('This board is too large to work out exactly. A ? marks a move that may have been a slip.')}
        </p>
      )}
    </section>
  );
}

function ScoreSummary({ best, score, exact }: Reviewed): VNode {
  const missing = Math.max(0, best - score);
  const summary = exact
    ? t('{missing, plural, =0 {as good as the best score} other {# short of the best score}}', { missing })
    : t('{missing, plural, =0 {as good as the best known score} other {# short of the best known score}}', { missing });
  return (
    <h2 tabIndex={-1}>
      {t('Review')} <small>{summary}</small>
    </h2>
  );
}

function PointsSummary({ review, takebacks }: { review: Reviewed; takebacks: number }): VNode {
  const losses = lossesOf(review, takebacks);
  const lost = losses.reduce((sum, [, points]) => sum + points, 0);
  return (
    <>
      <h2 tabIndex={-1}>
        {t('Review')}{' '}
        <small>
          {t('{lost, plural, =0 {not a point lost} one {where # point went} other {where # points went}}', { lost })}
        </small>
      </h2>
      {lost > 0 && (
        <ul class="losses">
          {losses.map(([cause, points]) => (
            <li key={cause}>
              {cause} <b>−{points}</b>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

/** A whole route on the board as it started. A screen reader has the steps instead. */
function RouteMap(props: { view: KindView; puzzle: Setup; moves: readonly Move[]; caption: string }): VNode {
  const { view, puzzle, moves, caption } = props;
  return (
    <figure>
      <div class={`tray ${view.rules.name}`} translate={false}>
        <Picture Piece={view.Piece} board={puzzle.board}>
          <Route cells={routeOf(view, { start: puzzle.board, moves })} />
        </Picture>
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

function Chips({ costs, steps }: { costs: readonly StepCost[]; steps: Steps }): VNode {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // Keeps the current chip in view. `scrollIntoView` would scroll the page too.
    const current = list.current?.querySelector<HTMLElement>('[aria-current=step]');
    if (current) list.current?.scrollTo(0, current.offsetTop - current.offsetHeight);
  }, [steps.at]);
  return (
    <ol ref={list}>
      {costs.map(({ mark, figure, sentence }, step) => (
        <li key={step} class={figure.length > 4 ? 'wide' : undefined}>
          <button type="button" class={mark} aria-current={step === steps.at && 'step'} onClick={() => steps.go(step)}>
            <small aria-hidden="true">{step < steps.last ? step + 1 : t('End')}</small>
            <span aria-hidden="true">{figure}</span>
            <span class="unseen">{sentence}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

function Detail(props: { view: KindView; state: GameState; exact: boolean } & ReviewedMove): VNode {
  const { view, state, exact, move, points, better } = props;
  return (
    <>
      <span>{describeMove(view, state, move, points)}</span>
      {better && (
        <span class="better-move">
          {exact
            ? t('Better: {move}', { move: describeComing(view, state, better) })
            : t('The solver’s move: {move}', { move: describeComing(view, state, better) })}
        </span>
      )}
    </>
  );
}
