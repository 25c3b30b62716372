/** A challenge's link leads to whatever is due: the lesson, the try or the result. */

import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { addDays, HISTORY_DAYS } from '../../../shared/engine/days';
import { viewOf } from '../../kinds/list';
import { formatDay, t } from '../../language';
import { linkTo } from '../../links/links';
import { AlreadyPlay } from '../../parts/account/already-play';
import { describeGrade } from '../../parts/challenges/figures';
import { isDone, progressOn, yearQuery } from '../../parts/challenges/progress';
import { Lesson } from '../../parts/game/lesson';
import { DeadEnd, Heading, HomeButton, Missing } from '../../parts/heading';
import { Loading, useChallenges, usePatience, useQuery } from '../../parts/loading';
import { useTime } from '../../parts/time';
import { checkAgain } from '../../state/actions';
import { type GameIn, isHandedIn, isInPlay, type Practice as PracticeGame } from '../../state/game';
import { meQuery, siteToday } from '../../state/me';
import { refreshQueries } from '../../state/queries';
import { knowsKind, sessionAt } from '../../state/state';
import { store } from '../../state/tab';
import { lessonsDue, trainingOf } from '../../state/training';
import { type ChallengeMode, hasClosed, type KindAndDate, keyOf, openChallenge } from '../../state/try';
import { Practice, PracticeReview } from './practice';
import type { ChallengeProps } from './props';
import { Result } from './result';
import { Try } from './try';

/** Leads on to today's challenge. */
export function TodaysChallenge({ kind }: { kind: string }): VNode {
  const load = useChallenges();
  // A board that the browser already has for today needs no connection.
  const known = store.state.challenges?.find(({ date }) => date === siteToday());
  const patient = usePatience();
  const date = load.value?.date ?? (load.error || !patient ? known?.date : undefined);
  useLayoutEffect(() => {
    if (date) location.replace(linkTo('challenge/:kind/:date', { kind, date }));
  }, [date]);
  return (
    <div>
      <Heading title={viewOf(kind).rules.title} />
      <Loading load={load} />
    </div>
  );
}

export function ChallengeScreen(challenge: KindAndDate): VNode {
  return (
    <WithChallenge {...challenge} mode="try">
      {(props) => <Stage key={props.session.saved.puzzle.id} {...props} />}
    </WithChallenge>
  );
}

export function PracticeScreen(challenge: KindAndDate): VNode {
  return (
    <WithChallenge {...challenge} mode="practice">
      {(props) => (props.closed ? <Practice {...props} /> : <PracticeAfterTry {...props} />)}
    </WithChallenge>
  );
}

export function PracticeReviewScreen(challenge: KindAndDate): VNode {
  return (
    <WithChallenge {...challenge} mode="practice">
      {(props) => <PracticeReview {...props} />}
    </WithChallenge>
  );
}

/**
 * An open challenge can be practised only after its hand-in, or a player could rehearse it and avoid the cost of
 * takebacks. The server is asked, because the try may have been handed in on another device.
 */
function PracticeAfterTry(props: ChallengeProps<PracticeGame>): VNode {
  const { challenge } = props;
  const known = props.session.saved.changedAt > 0 || isDone(progressOn(challenge, undefined));
  const query = known ? undefined : meQuery();
  const me = useQuery(query);
  if (known || isDone(progressOn(challenge, me.value))) return <Practice {...props} />;
  if (query && !me.value) return <Loading load={me} />;
  return (
    <p class="links">
      {t('Practice opens once you have handed in.')}
      <a href={linkTo('challenge/:kind/:date', challenge)}>{t('Go to your try')}</a>
    </p>
  );
}

interface Props<M extends ChallengeMode> extends KindAndDate {
  mode: M;
  children(props: ChallengeProps<GameIn<M>>): VNode;
}

/** Draws what the browser has while it asks the server, so that a try goes on without a connection. */
function WithChallenge<M extends ChallengeMode>({ kind, date, mode, children }: Props<M>): VNode {
  const time = useTime();
  const view = viewOf(kind);
  const gameKey = keyOf({ kind, date }, mode);
  const session = sessionAt(store.state, gameKey, mode);
  const matches = (other: KindAndDate): boolean => other.kind === kind && other.date === date;
  const stored = store.state.challenges?.find(matches);
  const load = useChallenges(date);
  const challenge = load.value?.challenges.find(matches) ?? (session ? undefined : stored);
  useLayoutEffect(() => {
    if (challenge) store.update(openChallenge(challenge, mode));
  }, [challenge?.puzzleId, !session]);

  const terms = session?.saved.challenge;
  if (!terms && load.value?.failed?.includes(kind))
    return (
      <DeadEnd title={t('Not ready')}>{t('The server could not make this board. Come back in a few minutes.')}</DeadEnd>
    );
  if (!terms && !challenge && load.value?.date === date) return <Missing />;
  if (!terms && load.error && date > siteToday())
    return (
      <DeadEnd title={t('Not yet')}>{t('The challenges of {day} have not begun.', { day: formatDay(date) })}</DeadEnd>
    );
  const closed = terms?.closesAt !== undefined && hasClosed({ closesAt: terms.closesAt }, time);
  // Until a reply has come, `closed` depends on the device's clock, which may be wrong.
  const unsure = closed && !load.value && !load.error && mode === 'try' && session && isInPlay(session.saved);
  const grade = mode === 'practice' ? t('Practice') : terms && describeGrade(date);
  const props = { view, gameKey, challenge: { kind, date }, closed, unsealed: challenge?.closed === true };
  return (
    <div>
      <Heading title={view.rules.title} detail={[formatDay(date), grade].filter(Boolean).join(' · ')} />
      {session && !unsure ? children({ ...props, session }) : <Loading load={load} />}
      {!terms && Boolean(load.error) && <HomeButton />}
    </div>
  );
}

function Stage(props: ChallengeProps): VNode | null {
  const { view, gameKey, session, closed } = props;
  const { status, server, changedAt, challenge: terms } = session.saved;
  const { name: kind } = view.rules;

  // The server's copy of the try is fetched again, unless it arrived while this screen was open.
  const [knownAtFirst] = useState(server?.id);
  const justGiven = server !== null && server.id !== knownAtFirst;

  // The try may go on from another device at any time. Looking at a challenge starts none.
  const query = meQuery();
  const me = useQuery(query);
  const olderQuery = query && terms.date < addDays(siteToday(), -HISTORY_DAYS) ? yearQuery(terms.date) : undefined;
  const older = useQuery(olderQuery);
  const tries = [...(me.value?.results ?? []), ...(older.value ?? []), ...(me.value?.unfinished ?? [])];
  const begun = server !== null || tries.some((other) => other.kind === kind && other.date === terms.date);
  const follows = begun && status.is === 'playing';
  // The check is a query so that every refresh repeats it. The sender makes the request.
  function check(): null {
    store.updateGame(gameKey, checkAgain);
    return null;
  }
  useQuery(
    follows
      ? { queryKey: ['check', gameKey], queryFn: check, ...(justGiven && { initialData: null, staleTime: Infinity }) }
      : undefined,
  );
  // When the server refuses the try, the other queries find out why: the player's key is unknown, or the board has changed.
  useEffect(() => {
    if (status.is === 'expired' || status.is === 'late') refreshQueries();
  }, [status.is]);

  const patient = usePatience();
  const awaitsMe = patient && ((query && !me.value && !me.error) || (olderQuery && !older.value && !older.error));
  if (changedAt === 0 && (follows || awaitsMe)) return <Loading load={me} />;
  if (closed || status.is === 'late' || isHandedIn(session.saved)) return <Result {...props} />;
  // A first move would start a new profile, so the board waits until the notice of the lost one has been answered.
  if (changedAt === 0 && store.state.profile.lostKey) return null;
  // A player who learnt the game elsewhere gets no lessons here. One who has begun them gets each when it is due.
  const knowsRules =
    knowsKind(store.state, kind) ||
    store.state.profile.taught?.includes(kind) ||
    tries.some((other) => other.kind === kind);
  const isLearning = !knowsRules || trainingOf(store.state, kind).learnt.length > 0;
  const lessons = lessonsDue(store.state, view, session.saved.puzzle.board);
  if (changedAt === 0 && isLearning && lessons.length > 0)
    return (
      <>
        <Lesson view={view} lessons={lessons} />
        <AlreadyPlay />
      </>
    );
  return <Try {...props} />;
}
