/** Explains a mistake in pictures: two small boards play on side by side, one after the mistake and one without it. */
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { type Board, symbolAt, widthOf } from '../../../shared/engine/board';
import {
  type Cause,
  cellAt,
  type Explanation,
  explainMistake,
  type Frame,
  findKeyMove,
} from '../../../shared/engine/coach';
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
  // Where a move takes one piece, the rings say all that there is to say.
  const key = useMemo(
    () => (why.best.some(({ takes }) => takes.length > 1) ? findKeyMove(view, why) : undefined),
    [why],
  );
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
          return (
            <figure key={side} class={side}>
              <figcaption>
                <b>{side === 'own' ? `✗ ${t('Your move')}` : `✓ ${t('Best move')}`}</b>
                <span class="unseen">{move && describeComing(view, before, move)}</span>
              </figcaption>
              <Line
                view={view}
                frames={frames}
                step={Math.min(step, frames.length - 1)}
                lost={why.lost}
                linked={key?.pieces ?? []}
              />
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
      <p>{key ? CAUSES[key.cause]() : t('After your move, no moves are left over for the ringed pieces.')}</p>
      <Pieces view={view} board={before.board} pieces={why.lost} label={t('You lose')} />
      <Pieces view={view} board={before.board} pieces={why.gained} label={t('You get instead')} />
    </>
  );
}

const CAUSES: Readonly<Record<Cause, () => string>> = {
  spoilt: () => t('Your move spoils the dotted line.'),
  'used-up': () => t('Your move uses up a piece of the dotted line.'),
  'never-forms': () => t('With the best moves, the dotted line falls into place.'),
  'too-costly': () => t('After your move, taking the dotted line gains nothing.'),
};

interface LineProps {
  view: KindView;
  frames: readonly Frame[];
  step: number;
  /** The pieces to ring. */
  lost: readonly number[];
  /** The pieces to join by a dotted line, for as long as all of them are on the board. */
  linked: readonly number[];
}

/** One position of a line. Each piece keeps its element, so that it slides when it moves and fades when it is taken. */
function Line({ view, frames, step, lost, linked }: LineProps): VNode | null {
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
      {frame.takes.length > 1 && (
        <g key={step} class="coming">
          <path d={`M${frame.takes.map(placeOf).join('L')}`} />
          <circle r="22" transform={`translate(${placeOf(frame.takes[0] ?? 0)})`} />
        </g>
      )}
      {linked.length > 0 && linked.every((piece) => frame.pieces.includes(piece)) && (
        <g key={`linked ${step}`} class="linked">
          <path d={`M${linked.map(placeOf).join('L')}`} />
          <path d={`M${linked.map(placeOf).join('L')}`} />
        </g>
      )}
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
