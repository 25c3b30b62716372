import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Move } from '../../shared/engine/kind';
import { counted } from '../../shared/text/text';
import { describeComing, describeScore } from '../kinds/view';
import type { Address } from '../links';
import { BEST_LINE, scoresLink } from '../links';
import { Action } from '../parts/buttons';
import { Counters, Grid } from '../parts/grid';
import { arrowOf, isKeyTaken, useEvent } from '../parts/input';
import { Loading, useQuery } from '../parts/loading';
import { type PuzzleProps, WithPuzzle } from '../parts/puzzle';
import { positionOf } from '../state/game';
import { Positions } from '../state/positions';
import { bestQuery, gameQuery } from '../state/queries';

interface Recording {
  readonly title: string;
  readonly score: number;
  readonly moves: readonly Move[];
}

/** `game` is a game's id, or stands for the best line. */
export function ReplayScreen({ address, game }: { address: Address; game: string }): VNode {
  return <WithPuzzle address={address}>{(props) => <Replay {...props} gameId={game} />}</WithPuzzle>;
}

function Replay({ gameId, ...props }: PuzzleProps & { gameId: string }): VNode {
  const { saved } = props.session;
  async function read(): Promise<Recording | null> {
    if (gameId === saved.server?.id) return { ...positionOf(saved), title: 'Your game' };
    if (gameId === BEST_LINE) {
      const best = await bestQuery(saved.puzzle.id).read();
      return { ...best, title: best.optimal ? 'The best possible line' : 'The best known line' };
    }
    const game = await gameQuery(gameId).read();
    return game.puzzleId === saved.puzzle.id ? { ...game, title: 'A player’s game' } : null;
  }
  const load = useQuery({ key: gameId, read });
  if (load.value === null) return <p class="empty">That game was played on another puzzle.</p>;
  return load.value ? <Stepper {...props} {...load.value} /> : <Loading load={load} what="the game" />;
}

function Stepper({ view, address, session, title, score, moves }: PuzzleProps & Recording): VNode {
  const { rules } = view;
  const positions = useMemo(() => new Positions(rules, session.saved.puzzle), []);
  const notation = useMemo(() => moves.map((move) => rules.formatMove(move)), [moves]);
  const [step, setStep] = useState(0);
  const state = positions.after(notation.slice(0, step));
  const next = moves[step];
  const go = (by: number): void => setStep((at) => Math.max(0, Math.min(moves.length, at + by)));

  useEvent('keydown', (event) => {
    const arrow = isKeyTaken(event) ? undefined : arrowOf(event);
    if (arrow === 'left' || arrow === 'right') go(arrow === 'left' ? -1 : 1);
  });

  return (
    <div class="board-layout">
      <div class="stack">
        <Counters state={state} note={`Step ${step} of ${moves.length}`} />
        <Grid view={view} state={state} marked={next ? view.cellFor(state.board, next) : undefined} />
        <p class="remark" role="status">
          <span class="unseen">{describeScore(state)} </span>
          {next ? `Next: ${describeComing(view, state, next)}` : 'That is the end.'}
        </p>
        <div class="tools">
          <Action run={() => go(-Infinity)} enabled={step > 0}>
            Start
          </Action>
          <Action run={() => go(-1)} enabled={step > 0}>
            Back
          </Action>
          <Action run={() => go(1)} enabled={step < moves.length} primary>
            Next
          </Action>
          <Action run={() => go(Infinity)} enabled={step < moves.length}>
            End
          </Action>
        </div>
      </div>
      <section class="card stack">
        <h2>{title}</h2>
        <p>
          {counted(score, 'point')} in {counted(moves.length, 'move')}.
        </p>
        <input
          type="range"
          aria-label="Step"
          max={moves.length}
          value={step}
          onInput={(event) => setStep(+event.currentTarget.value)}
        />
        <a class="button" href={scoresLink(address)}>
          Leaderboard
        </a>
      </section>
    </div>
  );
}
