/**
 * How a challenge comes to exist. Drawing its board takes seconds, so the timer does that a day ahead. Opening it takes
 * a few writes, and is done by whoever first asks for it once its day has begun.
 */

import { addDays, closingOf } from '../../../shared/engine/days';
import { formatLine } from '../../../shared/engine/game';
import { type Kind, kindsOn } from '../../../shared/engine/kind';
import { puzzleId } from '../../../shared/engine/puzzle';
import { Unavailable } from '../../aws';
import type { StoredChallenge } from '../../store/challenges';
import type { Draw, DrawnBoard } from '../../store/draws';
import { calendarOf } from '../calendar';
import { type SolverContext, shareWork } from '../context';
import { isClosed } from '../seal';

/** A claim lasts as long as a request can, in case its process dies. A failed draw is not tried again any sooner. */
const CLAIM_MS = 15_000;

/** Why a challenge cannot be given yet: another process is drawing its board, or the last draw failed. */
export type NotReady = 'claimed' | 'failed';

/** The timer's job: opens today's challenges, and draws tomorrow's boards. */
export async function drawAhead(context: SolverContext, hasTime: () => boolean): Promise<void> {
  const { today } = await calendarOf(context);
  const kinds = context.kinds.filter(({ challenge }) => challenge);
  const opened = await context.store.challenges.ofDay(today);
  const outcomes: (StoredChallenge | Draw['status'])[] = [];
  for (const kind of kindsOn(kinds, today))
    if (hasTime()) outcomes.push(await ensureChallenge(context, kind, today, opened));
  const tomorrow = addDays(today, 1);
  for (const kind of kindsOn(kinds, tomorrow))
    if (hasTime()) outcomes.push((await drawOnce(context, kind, tomorrow, false)).status);
  if (outcomes.includes('failed')) throw new Error('A draw failed');
}

/** Returns a kind's challenge of a date that has begun, and opens it if it is not among those `opened` for that date. */
export async function ensureChallenge(
  context: SolverContext,
  kind: Kind,
  date: string,
  opened: readonly StoredChallenge[],
): Promise<StoredChallenge | NotReady> {
  const stored = opened.find((challenge) => challenge.kind === kind.name);
  if (stored) return stored;
  const closesAt = closingTimeOf(context, date, opened);
  const draw = await drawOnce(context, kind, date, isClosed({ closesAt }, context.now()));
  return draw.status === 'drawn' ? open(context, kind, date, draw.drawn, closesAt) : draw.status;
}

/** A day's challenges close together, even if the site's time zone was changed after the first of them opened. */
export function closingTimeOf({ timeZone }: SolverContext, date: string, opened: readonly StoredChallenge[]): string {
  return opened[0]?.closesAt ?? closingOf(timeZone, date).toISOString();
}

/** Drawing a day that has closed counts as a search, within the limits on those. An open day is always drawn. */
async function drawOnce(context: SolverContext, kind: Kind, date: string, isSearch: boolean): Promise<Draw> {
  const draw = (): Promise<Draw> => shareWork(context, `${kind.name} ${date}`, () => claimAndDraw(context, kind, date));
  return isSearch ? context.asSearch(draw) : draw();
}

async function claimAndDraw(context: SolverContext, kind: Kind, date: string): Promise<Draw> {
  const { store, processId, now, randomBytes, log } = context;
  const seen = await store.draws.get(kind.name, date);
  if (seen?.status === 'drawn') return seen;
  // A claim with this process's id was left by a request that was cut off, since shareWork would have joined a draw under way.
  const isOwn = seen?.status === 'claimed' && seen.processId === processId;
  // A claim that lasts too long was made by a clock that has been corrected since.
  const msLeft = (seen?.until ?? 0) - now().getTime();
  if (seen && !isOwn && msLeft > 0 && msLeft < 2 * CLAIM_MS) return seen;

  const claim = { status: 'claimed', processId, until: now().getTime() + CLAIM_MS } as const;
  if (!(await store.draws.claim(kind.name, date, claim, seen?.until ?? 0, now()))) return claim;
  const outcome = await context.draw(kind, date, randomBytes(32).toString('hex')).then(
    ({ moves, ...board }): Draw => ({ status: 'drawn', drawn: { ...board, line: formatLine(kind, moves) } }),
    (error: unknown): Draw => {
      if (error instanceof Unavailable) throw error;
      log.error('draw failed', { kind: kind.name, date, error });
      return { status: 'failed', until: now().getTime() + CLAIM_MS };
    },
  );
  return store.draws.settle(kind.name, date, outcome, now());
}

/** Publishes a drawn board as its day's challenge. Many requests may do so at once, since all write the same items. */
async function open(
  { store }: SolverContext,
  kind: Kind,
  date: string,
  { board, moveLimit, grade, target, line }: DrawnBoard,
  closesAt: string,
): Promise<StoredChallenge> {
  const id = puzzleId(kind.name, board, moveLimit);
  await Promise.all([
    store.puzzles.ensure({ id, kind: kind.name, board, moveLimit }),
    store.puzzles.offerBest(id, { score: target, line, optimal: true, upperBound: target }),
  ]);
  const challenge = { kind: kind.name, date, grade, puzzleId: id, board, moveLimit, target, closesAt };
  return store.challenges.offer(kind, challenge);
}
