/** Reading a day's challenges, and starting a try. */

import { addDays, HISTORY_DAYS } from '../../../shared/engine/days';
import { kindsOn } from '../../../shared/engine/kind';
import { accept, mapOutcome, refuse } from '../../../shared/engine/outcome';
import type { StoredChallenge } from '../../store/challenges';
import type { Try } from '../../store/games';
import { hasExpired } from '../../store/keys';
import { tryId } from '../../store/results';
import { calendarOf } from '../calendar';
import type { Operation, Result, SolverContext } from '../context';
import { readDate } from '../fields';
import { newGame, viewOfGame } from '../games/games';
import { isClosed } from '../seal';
import { closingTimeOf, ensureChallenge, type NotReady } from './drawing';

const NOT_READY: Record<NotReady, Result<never>> = {
  claimed: {
    ok: false,
    refusal: { code: 'unavailable', detail: 'The board is being drawn. Send the same request again', retryAfter: 1 },
  },
  failed: {
    ok: false,
    refusal: { code: 'internal', detail: "The board could not be drawn. The server's log has the cause" },
  },
};

export const getChallenges: Operation<'getChallenges', SolverContext> = async (context, { query }) => {
  const { today } = await calendarOf(context);
  const read = readDate('date', query.date ?? today, today);
  if (!read.ok) return read;
  const date = read.value;
  const opened = await context.store.challenges.ofDay(date);
  const isOld = date < addDays(today, -HISTORY_DAYS);
  if (isOld && opened.length === 0) return refuse('not-found', 'That day never opened, and it is over eight weeks ago');

  const kinds = kindsOn(context.kinds, date).filter(({ name, challenge }) =>
    isOld ? opened.some(({ kind }) => kind === name) : challenge,
  );
  // A claimed kind does not end the loop, so that the second function to arrive draws the second kind meanwhile.
  const found: (StoredChallenge | NotReady)[] = [];
  for (const kind of kinds) found.push(await ensureChallenge(context, kind, date, opened));
  if (found.includes('claimed')) return NOT_READY.claimed;

  const ready = found.filter((challenge) => typeof challenge === 'object');
  const failed = kinds.filter((_, index) => found[index] === 'failed').map(({ name }) => name);
  if (ready.length === 0 && failed.length > 0) return NOT_READY.failed;
  const challenges = ready.map((challenge) => ({ ...challenge, closed: isClosed(challenge, context.now()) }));
  return accept({ date, today, challenges, ...(failed.length > 0 && { failed }) });
};

export const startTry: Operation<'startTry', SolverContext> = async (context, call) =>
  mapOutcome(await findOrStartTry(context, call), (game) => ({ game: viewOfGame(game) }));

export async function findOrStartTry(
  context: SolverContext,
  call: { kind: string; date: string; player: { id: string } },
): Promise<Result<Try>> {
  const { kinds, store, now } = context;
  const { date, player } = call;
  const kind = kinds.find(({ name, challenge }) => name === call.kind && challenge);
  if (!kind) return refuse('not-found', 'No kind of this name has a challenge');
  const begun = readDate('date', date, (await calendarOf(context)).today);
  if (!begun.ok) return begun;
  if (kindsOn([kind], date).length === 0)
    return refuse('not-found', `This kind's challenges begin on ${kind.firstMonday}`);
  const id = tryId(player.id, kind.name, date);
  const known = await store.games.get(id);
  if (known?.mode === 'try' && !hasExpired(known, now())) return accept(known);

  const opened = await store.challenges.ofDay(date);
  if (isClosed({ closesAt: closingTimeOf(context, date, opened) }, now()))
    return refuse('closed', `The challenge of ${date} has closed`);
  const challenge = await ensureChallenge(context, kind, date, opened);
  if (typeof challenge === 'string') return NOT_READY[challenge];
  const { target, closesAt } = challenge;
  const fields = newGame(context, { ...challenge, id: challenge.puzzleId }, id);
  const game: Try = { mode: 'try', ...fields, playerId: player.id, date, target, closesAt, takebacks: 0 };
  const stored = (await store.games.create(game)) ? game : await store.games.get(id);
  return accept(stored?.mode === 'try' ? stored : game);
}
