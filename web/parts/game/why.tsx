/** Explains a mistake in pictures: two small boards play on side by side, one after the mistake and one without it. */
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Board, symbolAt, widthOf } from '../../../shared/engine/board';
import { cellAt, type Explanation, explainMistake, type Frame } from '../../../shared/engine/coach';
import { type GameState, rewind } from '../../../shared/engine/game';
import { Picture } from '../../kinds/picture';
import { centreOf, Route, routeOf } from '../../kinds/route';
import { askWorker } from '../../kinds/solvers';
import { describeComing, type KindView } from '../../kinds/view';
import { formatList, t } from '../../language';
import { Action } from '../buttons';
import { Confirm } from '../confirm';
import { Loading, useQuery } from '../loading';

interface Props {
  view: KindView;
  game: GameState;
  /** The index of the move to explain. */
  mistake: number;
  onTakeBack(): void;
  onClose(): void;
}

export function Why({ view, game, mistake, onTakeBack, onClose }: Props): VNode {
  const { state: before } = rewind(view.rules, game, mistake);
  const [setup, move = ''] = [{ board: game.start, moveLimit: game.moveLimit }, game.moves[mistake]];
  const load = useQuery({
    queryKey: ['why', setup, before.moves, move],
    staleTime: 'static',
    queryFn: async () =>
      explainMistake(
        view,
        before.board,
        await askWorker('listAlternatives', view.rules.name, setup, before.moves, move),
      ),
  });
  return (
    <Confirm title={t('Why?')} confirm={t('Take back')} cancel={t('Close')} onConfirm={onTakeBack} onCancel={onClose}>
      <div class="why">
        {load.value ? <Comparison view={view} before={before} why={load.value} /> : <Loading load={load} />}
      </div>
    </Confirm>
  );
}

/** How long the first picture stays, and each one after it. A steered piece makes more moves, and simpler ones. */
const PACE_MS = { first: 2200, move: 1500, steered: 600 };

function Comparison({ view, before, why }: { view: KindView; before: GameState; why: Explanation }): VNode {
  const last = Math.max(why.own.length, why.best.length) - 1;
  const [step, setStep] = useState(0);
  const [running, setRunning] = useState(!matchMedia('(prefers-reduced-motion: reduce)').matches);
  useEffect(() => {
    if (!running || step === last) return;
    const timer = setTimeout(
      () => setStep(step + 1),
      step === 0 ? PACE_MS.first : PACE_MS[view.steering ? 'steered' : 'move'],
    );
    return () => clearTimeout(timer);
  }, [running, step]);
  function go(to: number): void {
    setRunning(false);
    setStep(to);
  }
  return (
    <>
      <div class="pair">
        {(['own', 'best'] as const).map((side) => {
          const frames = why[side];
          const move = frames[0]?.move;
          const isLeft = side === 'own';
          return (
            <figure key={side} class={side}>
              <figcaption>
                <b>{isLeft ? `✗ ${t('Your move')}` : `✓ ${t('Best move')}`}</b>
                <span class="unseen">{move && describeComing(view, before, move)}</span>
              </figcaption>
              <Line view={view} frames={frames} step={Math.min(step, frames.length - 1)} lost={why.lost} />
              <p>
                <span class="takings">
                  {frames.slice(1).map(({ earned }, index) => (
                    <i
                      key={index}
                      class={index < step ? 'made' : undefined}
                      style={{ flexGrow: earned - (frames[index]?.earned ?? 0) }}
                    />
                  ))}
                  <span style={{ flexGrow: (why.best.at(-1)?.earned ?? 0) - (frames.at(-1)?.earned ?? 0) }} />
                </span>
                {t('Ends with {score}', { score: before.score + (frames.at(-1)?.earned ?? 0) })}
              </p>
            </figure>
          );
        })}
      </div>
      <div class="tools">
        <Action run={() => go(step - 1)} enabled={step > 0} repeats>
          ◀ <span class="unseen">{t('Back')}</span>
        </Action>
        <input
          type="range"
          aria-label={t('Step')}
          max={last}
          value={step}
          onInput={(event) => go(+event.currentTarget.value)}
        />
        <Action run={() => go(step + 1)} enabled={step < last} repeats>
          ▶ <span class="unseen">{t('Next')}</span>
        </Action>
      </div>
      <p>{describeCause(view, why)}</p>
      <Pieces view={view} board={before.board} pieces={why.lost} label={t('You lose')} />
      <Pieces view={view} board={before.board} pieces={why.gained} label={t('You get instead')} />
    </>
  );
}

/** Says what became of the first move of the best line that takes a lost piece. */
function describeCause(view: KindView, { best, own, lost }: Explanation): string {
  if (view.steering) return t('Your best route from there has no moves left for the ringed prizes.');
  const key = best.find(({ takes }) => takes.some((piece) => lost.includes(piece)));
  const wanted = key?.takes ?? [];
  /** Whether some move takes just those pieces. */
  const isOnOffer = ({ board, pieces }: Frame): boolean =>
    view.rules.legalMoves(board).some((move) => {
      const taken = view.motion(board, move).gone.map(({ row, col }) => pieces[row * widthOf(board) + col]);
      return wanted.every((piece) => taken.includes(piece));
    });
  if (own[0]?.takes.some((piece) => wanted.includes(piece)))
    return t('Your move uses up a piece that a better line needs.');
  if (own.slice(1).some(isOnOffer)) return t('After your move, taking the ringed pieces spoils other lines.');
  return own.slice(0, 1).some(isOnOffer)
    ? t('Your move breaks up the ringed line. Take that first.')
    : t('After the best move, the ringed pieces fall into line.');
}

/** One position of a line. Each piece keeps its element, so that it slides when it moves and fades when it is taken. */
function Line(props: {
  view: KindView;
  frames: readonly Frame[];
  step: number;
  lost: readonly number[];
}): VNode | null {
  const { view, frames, step, lost } = props;
  const [first, frame] = [frames[0], frames[step]];
  if (!first || !frame) return null;
  const { board } = first;
  const placeOf = (piece: number): [x: number, y: number] => {
    const { pieces } = frames.slice(0, step + 1).findLast(({ pieces }) => pieces.includes(piece)) ?? first;
    return centreOf(cellAt(board, pieces.indexOf(piece)));
  };
  return (
    <svg
      class={`tray ${view.rules.name}`}
      viewBox={`-10 -10 ${widthOf(board) * 100 + 20} ${board.length * 100 + 20}`}
      aria-hidden="true"
    >
      <Route cells={routeOf(view, { start: board, moves: frames.flatMap(({ move }) => move ?? []) })} />
      {[...board.join('')].map((symbol, piece) => {
        const [x, y] = placeOf(piece);
        const classes = [frame.pieces.includes(piece) ? 'piece' : 'piece taken-away', lost.includes(piece) && 'ringed'];
        return (
          <g key={piece} class={classes.filter(Boolean).join(' ')} style={{ translate: `${x - 50}px ${y - 50}px` }}>
            {lost.includes(piece) && <circle class="halo" cx="50" cy="50" r="46" />}
            <g class="body">
              <view.Piece symbol={symbol} />
            </g>
          </g>
        );
      })}
      {frame.takes.length > 1 && <path key={step} class="taken" d={`M${frame.takes.map(placeOf).join('L')}`} />}
    </svg>
  );
}

function Pieces({
  view,
  board,
  pieces,
  label,
}: {
  view: KindView;
  board: Board;
  pieces: readonly number[];
  label: string;
}): VNode | null {
  const symbols = pieces
    .map((piece) => symbolAt(board, cellAt(board, piece).row, cellAt(board, piece).col) ?? '')
    .sort();
  if (symbols.length === 0) return null;
  return (
    <p class="pieces">
      {label}
      <Picture Piece={view.Piece} board={[symbols.join('')]} />
      <span class="unseen">{formatList(symbols.map(view.nameOf))}</span>
    </p>
  );
}
