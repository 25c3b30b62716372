/** Steps through a finished game or the best line, of a puzzle or of a challenge that has closed. */

import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Move } from '../../../shared/engine/kind';
import type { Puzzle } from '../../../shared/engine/puzzle';
import { viewOf } from '../../kinds/list';
import { describeComing, describeScore } from '../../kinds/view';
import { formatDay, rich, t } from '../../language';
import type { Address } from '../../links/address';
import { BEST_LINE, linkTo, scoresLink } from '../../links/links';
import { Counters } from '../../parts/game/captions';
import { Grid } from '../../parts/game/grid';
import { StepButtons, useSteps } from '../../parts/game/steps';
import { Heading, HomeButton, Name } from '../../parts/heading';
import { type Contest, displayName, readPage } from '../../parts/leaderboard/leaderboard';
import type { Row } from '../../parts/leaderboard/ranking';
import { Loading, useChallenges, useQuery } from '../../parts/loading';
import { type FreeGame, positionOf, resultsOf } from '../../state/game';
import { Positions } from '../../state/positions';
import { bestQuery, gameQuery, queryClient } from '../../state/queries';
import { sessionAt } from '../../state/state';
import { store } from '../../state/tab';
import { keyOf } from '../../state/try';
import { useClubmates } from '../clubs/queries';
import { WithPuzzle } from './puzzle';

interface Recording {
  readonly whose: 'own' | 'other' | 'proven-best' | 'known-best';
  /** The game's entry on the leaderboard, if it has one. */
  readonly entry?: Row;
  readonly score: number;
  readonly moves: readonly Move[];
}

interface Props {
  puzzle: Puzzle;
  /** A game's id, or the word for the best line. */
  game: string;
  /** The leaderboard on which to look for the game's name. */
  contest: Contest;
  leaderboardLink: string;
  /** The player's own games on this puzzle. */
  saved?: FreeGame;
}

export function ReplayScreen({ address, game }: { address: Address; game: string }): VNode {
  return (
    <WithPuzzle address={address}>
      {({ session: { saved } }) => (
        <Replay
          puzzle={saved.puzzle}
          game={game}
          contest={{ puzzleId: saved.puzzle.id }}
          leaderboardLink={scoresLink(address)}
          saved={saved}
        />
      )}
    </WithPuzzle>
  );
}

/** A try, or the solution, of a challenge that has closed. */
export function ChallengeReplayScreen({ kind, date, game }: { kind: string; date: string; game: string }): VNode {
  const load = useChallenges(date);
  const challenge = load.value?.challenges.find((one) => one.kind === kind);
  const link = linkTo('challenge/:kind/:date', { kind, date });
  return (
    <div>
      <Heading title={viewOf(kind).rules.title} detail={challenge ? formatDay(date) : undefined} />
      {challenge && (
        <Replay
          puzzle={{ ...challenge, id: challenge.puzzleId }}
          game={game}
          contest={{ kind, date }}
          leaderboardLink={link}
        />
      )}
      {load.value === undefined && <Loading load={load} />}
      {!challenge && Boolean(load.value ?? load.error) && <HomeButton />}
    </div>
  );
}

/** The game to replay, or null if it was played on another puzzle. */
async function readRecording({ puzzle, game: gameId, contest, saved }: Props): Promise<Recording | null> {
  if (gameId === saved?.server?.id) return { ...positionOf(saved), whose: 'own' };
  if (gameId === BEST_LINE) {
    const best = await queryClient.fetchQuery(bestQuery(puzzle.id));
    return { ...best, whose: best.optimal ? 'proven-best' : 'known-best' };
  }
  const game = await queryClient.fetchQuery(gameQuery(gameId));
  if (game.puzzleId !== puzzle.id) return null;
  if (saved && resultsOf(saved).some((own) => own.gameId === gameId)) return { ...game, whose: 'own' };
  // A game that is on no leaderboard can still be watched.
  const page = await readPage(contest, { around: gameId, limit: 1, histogram: false }).catch(() => undefined);
  return { ...game, whose: 'other', entry: page?.entries[0] };
}

function Replay(props: Props): VNode {
  const load = useQuery({
    queryKey: ['recording', props.puzzle.id, props.game],
    queryFn: () => readRecording(props),
    staleTime: 'static',
  });
  if (load.value) return <Stepper {...props} {...load.value} />;
  return (
    <div class="narrow">
      {load.value === null && <p class="empty">{t('That game was played on another puzzle.')}</p>}
      {load.value === undefined && <Loading load={load} />}
      <a class="button" href={props.leaderboardLink}>
        {t('Leaderboard')}
      </a>
    </div>
  );
}

function Stepper(props: Props & Recording): VNode {
  const { puzzle, contest, leaderboardLink, score, moves } = props;
  const view = viewOf(puzzle.kind);
  const { rules } = view;
  const positions = useMemo(() => new Positions(rules, puzzle), []);
  const notation = useMemo(() => moves.map((move) => rules.formatMove(move)), [moves]);
  const steps = useSteps(moves.length);
  const state = positions.after(notation.slice(0, steps.at));
  const next = moves[steps.at];
  return (
    <div class="board-layout">
      <div class="stack">
        <Title {...props} />
        <Counters state={state} note={t('Step {step} of {count}', { step: steps.at, count: moves.length })} />
        <Grid view={view} state={state} marked={next ? view.cellFor(state.board, next) : undefined} stepped />
        <p class="remark" role="status">
          <span class="unseen">{describeScore(state)} </span>
          {next ? t('Next: {move}', { move: describeComing(view, state, next) }) : t('That is the end.')}
        </p>
        <StepButtons steps={steps} />
      </div>
      <div class="card stack">
        <p>
          {t('A score of {score} in {count, plural, one {# move} other {# moves}}.', { score, count: moves.length })}
        </p>
        <input
          type="range"
          aria-label={t('Step')}
          max={moves.length}
          value={steps.at}
          onInput={(event) => steps.go(+event.currentTarget.value)}
        />
        {'date' in contest && (
          <a class="button primary" href={linkTo('practice/:kind/:date', contest)}>
            {sessionAt(store.state, keyOf(contest, 'practice'), 'practice')
              ? t('Back to practice')
              : t('Play it as practice')}
          </a>
        )}
        <a class="button" href={leaderboardLink}>
          {t('Leaderboard')}
        </a>
      </div>
    </div>
  );
}

function Title({ contest, whose, entry }: Props & Recording): VNode {
  const clubmates = useClubmates(entry && 'date' in contest ? contest.date : undefined);
  if (entry) return <h2>{rich('The game of {name}', { name: <Name>{displayName(entry, clubmates)}</Name> })}</h2>;
  const titles = {
    own: t('Your game'),
    other: t('A player’s game'),
    'proven-best': t('The best possible line'),
    'known-best': t('The best known line'),
  };
  return <h2>{titles[whose]}</h2>;
}
