import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Move } from '../../shared/engine/kind';
import { counted } from '../../shared/text/text';
import { Action } from '../parts/action';
import { Counters } from '../parts/counters';
import { Grid } from '../parts/grid';
import { arrowOf, isSpokenFor } from '../parts/keys';
import { Loading, useLoad } from '../parts/loading';
import { useEvent } from '../parts/use-event';
import { describeComing, describeScore } from '../play/commentary';
import { Positions } from '../play/positions';
import { fetchBest, fetchGame } from '../requests';
import { BEST_LINE, scoresLink } from '../route';
import type { PuzzleProps } from './puzzle-props';

interface Recording {
  readonly title: string;
  readonly score: number;
  readonly moves: readonly Move[];
}

/** `line` is a game's id, or stands for the best line. */
export function Replay({ line, ...props }: PuzzleProps & { line: string }): VNode {
  const { saved, state } = props.session;
  const load = useLoad(line, async (): Promise<Recording | null> => {
    if (line === saved.server?.id) return { ...state, title: 'Your game' };
    if (line === BEST_LINE) {
      const best = await fetchBest(saved.puzzle.id);
      return { ...best, title: best.optimal ? 'The best possible line' : 'The best known line' };
    }
    const game = await fetchGame(line);
    return game.puzzleId === saved.puzzle.id ? { ...game, title: 'A player’s game' } : null;
  });
  if (load.value === null) return <p class="empty">That game was played on another puzzle.</p>;
  return load.value ? <Stepper {...props} {...load.value} /> : <Loading load={load} what="the game" />;
}

function Stepper({ view, address, session, title, score, moves }: PuzzleProps & Recording): VNode {
  const { rules } = view;
  const positions = useMemo(() => new Positions(rules, session.saved.puzzle), []);
  const line = useMemo(() => moves.map((move) => rules.formatMove(move)), [moves]);
  const [step, setStep] = useState(0);
  const state = positions.after(line.slice(0, step));
  const next = moves[step];
  const go = (by: number): void => setStep((at) => Math.max(0, Math.min(moves.length, at + by)));

  useEvent('keydown', (event) => {
    const arrow = isSpokenFor(event) ? undefined : arrowOf(event);
    if (arrow === 'left' || arrow === 'right') go(arrow === 'left' ? -1 : 1);
  });

  return (
    <div class="table">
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
