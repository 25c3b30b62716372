import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Move } from '../../shared/engine/kind';
import { counted } from '../../shared/text/text';
import { describeComing, describeScore } from '../kinds/view';
import type { Address } from '../links';
import { BEST_LINE, scoresLink } from '../links';
import { Counters, Grid } from '../parts/grid';
import { Loading, useQuery } from '../parts/loading';
import { type PuzzleProps, WithPuzzle } from '../parts/puzzle';
import { StepButtons, useSteps } from '../parts/steps';
import { positionOf, resultsOf } from '../state/game';
import { Positions } from '../state/positions';
import { bestQuery, cached, client, gameQuery } from '../state/queries';

interface Recording {
  readonly title: string;
  /** Whose game it is, where that is someone else's. */
  readonly name?: string;
  readonly score: number;
  readonly moves: readonly Move[];
}

/** A game does not carry its name, but its entry does. */
const nameQuery = cached(0, async (puzzleId: string, gameId: string) => {
  const { entries } = await client.getLeaderboard(puzzleId, { around: gameId, limit: 1 });
  return entries[0]?.name;
});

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
    if (game.puzzleId !== saved.puzzle.id) return null;
    if (resultsOf(saved).some((own) => own.gameId === gameId)) return { ...game, title: 'Your game' };
    // A game that is on no leaderboard can still be watched.
    const name = await nameQuery(game.puzzleId, gameId)
      .read()
      .catch(() => undefined);
    return { ...game, name, title: name ? 'The game of' : 'A player’s game' };
  }
  const load = useQuery({ key: gameId, read });
  if (load.value === null) return <p class="empty">That game was played on another puzzle.</p>;
  return load.value ? <Stepper {...props} {...load.value} /> : <Loading load={load} what="the game" />;
}

function Stepper({ view, address, session, title, name, score, moves }: PuzzleProps & Recording): VNode {
  const { rules } = view;
  const positions = useMemo(() => new Positions(rules, session.saved.puzzle), []);
  const notation = useMemo(() => moves.map((move) => rules.formatMove(move)), [moves]);
  const steps = useSteps(moves.length);
  const step = steps.at;
  const state = positions.after(notation.slice(0, step));
  const next = moves[step];

  return (
    <div class="board-layout">
      <div class="stack">
        <Counters state={state} note={`Step ${step} of ${moves.length}`} />
        <Grid view={view} state={state} marked={next ? view.cellFor(state.board, next) : undefined} stepped />
        <p class="remark" role="status">
          <span class="unseen">{describeScore(state)} </span>
          {next ? `Next: ${describeComing(view, state, next)}` : 'That is the end.'}
        </p>
        <StepButtons steps={steps} />
      </div>
      <section class="card stack">
        <h2>
          {title} {name && <bdi translate={false}>{name}</bdi>}
        </h2>
        <p>
          {counted(score, 'point')} in {counted(moves.length, 'move')}.
        </p>
        <input
          type="range"
          aria-label="Step"
          max={moves.length}
          value={step}
          onInput={(event) => steps.go(+event.currentTarget.value)}
        />
        <a class="button" href={scoresLink(address)}>
          Leaderboard
        </a>
      </section>
    </div>
  );
}
