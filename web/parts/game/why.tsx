/** Explains a mistake in pictures: two small boards play on side by side, one after the mistake and one without it. */
import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { widthOf } from '../../../shared/engine/board';
import {
  type Cause,
  cellAt,
  type Explanation,
  explainMistake,
  type Frame,
  findKeyMove,
} from '../../../shared/engine/coach';
import { type GameState, rewind } from '../../../shared/engine/game';
import type { Move } from '../../../shared/engine/kind';
import { centreOf, Route, routeOf } from '../../kinds/route';
import { askWorker } from '../../kinds/solvers';
import { describeComing, type KindView } from '../../kinds/view';
import { formatList, t } from '../../language';
import { Confirm } from '../confirm';
import { Loading, useQuery } from '../loading';
import { StepButtons } from './steps';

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

/** How long the first and the last picture stay, and each one between. A steered piece makes more moves, and simpler ones. */
const PACE_MS = { still: 2500, move: 1500, steered: 600 };

function Comparison({ view, before, why }: { view: KindView; before: GameState; why: Explanation }): VNode {
  const last = Math.max(why.own.length, why.best.length) - 1;
  // Where each move takes one piece, the rings show all that there is to see.
  const key = useMemo(
    () => (why.best.some(({ takes }) => takes.length > 1) ? findKeyMove(view, why) : undefined),
    [why],
  );
  const [step, setStep] = useState(0);
  const [running, setRunning] = useState(!matchMedia('(prefers-reduced-motion: reduce)').matches);
  useEffect(() => {
    if (!running) return;
    const pause = step === 0 || step === last ? PACE_MS.still : PACE_MS[view.steering ? 'steered' : 'move'];
    // The lines come to rest on the first picture, because the words are about its dots and rings.
    const timer = setTimeout(() => (step === last ? go(0) : setStep(step + 1)), pause);
    return () => clearTimeout(timer);
  }, [running, step]);
  function go(to: number): void {
    setRunning(false);
    setStep(to);
  }
  function drawSide(side: 'own' | 'best', title: string): VNode {
    const frames = why[side];
    const move = frames[0]?.move;
    return (
      <figure class={side}>
        <figcaption>
          {title} <span class="unseen">{move && describeComing(view, before, move)}</span>
        </figcaption>
        <Line
          view={view}
          frames={frames.slice(0, step + 1)}
          moves={frames.flatMap(({ move }) => move ?? [])}
          lost={why.lost}
          linked={key?.pieces ?? []}
        />
        {t('Ends with {score}', { score: before.score + (frames.at(-1)?.earned ?? 0) })}
      </figure>
    );
  }
  const lostNames = why.lost.map((piece) => view.nameOf(before.board.join('').charAt(piece)));
  return (
    <>
      <div class="pair">
        {drawSide('own', `✗ ${t('Your move')}`)}
        {drawSide('best', `✓ ${t('Best move')}`)}
      </div>
      <p>
        {key ? CAUSES[key.cause]() : comparePrizes(why)}{' '}
        <span class="unseen">{t('Left behind: {pieces}.', { pieces: formatList(lostNames) })}</span>
      </p>
      <StepButtons steps={{ at: step, last, go }} />
    </>
  );
}

const CAUSES: Readonly<Record<Cause, () => string>> = {
  spoilt: () => t('Your move spoils the dotted line.'),
  'used-up': () => t('Your move uses up one of the dotted pieces, which can make a better line.'),
  'never-forms': () => t('With the best moves, the dotted pieces fall into line.'),
  'too-costly': () => t('After your move, the dotted line is no longer worth taking.'),
};

/** A better line takes either more prizes or larger ones. */
function comparePrizes({ lost, gained }: Explanation): string {
  const more = lost.length - gained.length;
  if (more <= 0) return t('The best way goes for larger prizes. Your way leaves the ringed ones behind.');
  return t('The best way wastes fewer moves, and takes {more, plural, one {# more prize} other {# more prizes}}.', {
    more,
  });
}

interface LineProps {
  view: KindView;
  /** The positions up to the one to show. */
  frames: readonly Frame[];
  /** The whole line, which is drawn as a route in a kind that is steered. */
  moves: readonly Move[];
  /** The pieces to ring. */
  lost: readonly number[];
  /** The pieces to join by dots, for as long as all of them are on the board. */
  linked: readonly number[];
}

/** One position of a line. Each piece keeps its element, so that it slides when it moves and fades when it is taken. */
function Line({ view, frames, moves, lost, linked }: LineProps): VNode | null {
  const [first, frame] = [frames[0], frames.at(-1)];
  if (!first || !frame) return null;
  const { board } = first;
  const placeOf = (piece: number): [x: number, y: number] => {
    const { pieces } = frames.findLast(({ pieces }) => pieces.includes(piece)) ?? first;
    return centreOf(cellAt(board, pieces.indexOf(piece)));
  };
  const through = (pieces: readonly number[]): string => `M${pieces.map(placeOf).join('L')}`;
  return (
    <svg
      class={`tray ${view.rules.name}`}
      viewBox={`-10 -10 ${widthOf(board) * 100 + 20} ${board.length * 100 + 20}`}
      aria-hidden="true"
    >
      <Route cells={routeOf(view, { start: board, moves })} />
      {frame.takes.length > 1 && <path key={`move ${frames.length}`} class="coming" d={through(frame.takes)} />}
      {[...board.join('')].map((symbol, piece) => {
        const [x, y] = placeOf(piece);
        return (
          <g
            key={piece}
            class={frame.pieces.includes(piece) ? 'piece' : 'piece taken-away'}
            style={{ translate: `${x - 50}px ${y - 50}px` }}
          >
            <g class="body">
              <view.Piece symbol={symbol} />
            </g>
            {lost.includes(piece) && <circle class="halo" cx="50" cy="50" r="46" />}
          </g>
        );
      })}
      {linked.length > 0 && linked.every((piece) => frame.pieces.includes(piece)) && (
        <path key={`link ${frames.length}`} class="linked" d={through(linked)} />
      )}
    </svg>
  );
}
