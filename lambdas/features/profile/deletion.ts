/**
 * Deleting a player takes many writes, and can be cut off after any of them. So the steps that remain are stored, and
 * whoever comes next goes on from there: the same request sent again, `admin remove-player`, or the timer.
 */

import pLimit from 'p-limit';
import { addDays, utcDateOf } from '../../../shared/engine/days';
import { LIFETIME_DAYS } from '../../../shared/engine/game';
import { accept } from '../../../shared/engine/outcome';
import { Unavailable } from '../../aws';
import type { Step } from '../../store/deletions';
import { expiryAfter } from '../../store/keys';
import { clubIdsOf } from '../../store/players';
import { tryId } from '../../store/results';
import { listOldDeletions } from '../../store/upgrades';
import { leaveClub } from '../clubs/membership';
import type { Context, Operation } from '../context';
import { removeEntry } from '../leaderboards/counting';

/** How long one request works on a deletion, which is well within a function's timeout. */
const REQUEST_MS = 8000;
const WEEKS_A_BATCH = 4;
/** A step makes about five writes, and the table's write rate is shared with people who are playing. */
const STEPS_AT_ONCE = 4;
const DELETIONS_A_RUN = 25;
/** A large table is scanned over many runs, so that each run has time left for the deletions themselves. */
const SCAN_PAGES_A_RUN = 20;

const OUT_OF_TIME = new Unavailable('The player is gone, and their older entries are being removed');

export const deleteMe: Operation<'deleteMe'> = async (context, { player }) => {
  await removePlayer(context, player.id, requestTime());
  return accept(undefined);
};

/** Returns a function that tells whether the request still has time for a deletion's next step. */
export function requestTime(): () => boolean {
  const deadline = performance.now() + REQUEST_MS;
  return () => performance.now() < deadline;
}

/** The timer's job. A deletion that fails does not hold up the others. */
export async function completeDeletions(context: Context, hasTime: () => boolean): Promise<void> {
  const { deletions } = context.store;
  for (let page = 0; page < SCAN_PAGES_A_RUN && hasTime(); page++) {
    if (!(await listOldDeletions(context.database, deletions))) break;
  }
  const errors: unknown[] = [];
  for (const id of await deletions.playerIds(DELETIONS_A_RUN)) {
    if (hasTime()) await removePlayer(context, id, hasTime).catch((error: unknown) => errors.push(error));
  }
  const faults = errors.filter((error) => error !== OUT_OF_TIME);
  if (faults.length > 0) throw faults[0];
}

/** Starts a deletion or goes on with one. It throws unless the deletion is complete. */
export async function removePlayer(context: Context, id: string, hasTime = (): boolean => true): Promise<void> {
  const { store, now } = context;
  const deletion = await store.deletions.begin(id);
  await takeSteps(context, id, deletion.planned ? [...(deletion.steps ?? [])] : await plan(context, id), hasTime);

  // The weeks go after the clubs, since leaving a club may read them.
  for (;;) {
    const weeks = await store.results.weeksOf(id, { limit: WEEKS_A_BATCH });
    if (weeks.length === 0) break;
    if (!hasTime()) throw OUT_OF_TIME;
    const steps = weeks.flatMap(({ results }) => results.map(({ gameId }): Step => `try#${gameId}`));
    await store.deletions.addSteps(id, steps);
    await Promise.all(weeks.map((week) => store.results.deleteWeek(week)));
    await takeSteps(context, id, steps, hasTime);
  }
  await store.players.markRemoved(id, expiryAfter(now(), LIFETIME_DAYS));
  await store.deletions.end(id);
}

/** Makes the write that stops the player's keys and hides their name on every leaderboard, and stores the first steps. */
async function plan({ store, kinds, now }: Context, id: string): Promise<Step[]> {
  const player = await store.players.markRemoved(id);
  if (await store.site.isOwner(id)) await store.site.changeOwners('DELETE', 'playerIds', id);
  // A try that is being handed in may not be in the player's weeks yet. These are the dates that can be open in any zone.
  const dates = [-2, -1, 0, 1].map((days) => addDays(utcDateOf(now()), days));
  const steps = [
    ...(player ? clubIdsOf(player) : []).map((clubId): Step => `club#${clubId}`),
    ...dates.flatMap((date) => kinds.map(({ name }): Step => `try#${tryId(id, name, date)}`)),
  ];
  await store.deletions.addSteps(id, steps);
  return steps;
}

/** Tries every step, even after one has failed, and crosses off those that worked. */
async function takeSteps(context: Context, playerId: string, steps: Step[], hasTime: () => boolean): Promise<void> {
  const limit = pLimit(STEPS_AT_ONCE);
  const outcomes = await Promise.allSettled(
    steps.map((step) => limit(() => (hasTime() ? takeStep(context, playerId, step) : Promise.reject(OUT_OF_TIME)))),
  );
  const done = steps.filter((_, index) => outcomes[index]?.status === 'fulfilled');
  await context.store.deletions.removeSteps(playerId, done);
  const failure = outcomes.find((outcome) => outcome.status === 'rejected');
  if (failure) throw failure.reason;
}

async function takeStep(context: Context, playerId: string, step: Step): Promise<void> {
  const [what, id = ''] = step.split('#');
  if (what === 'club') return leaveClub(context, id, playerId);
  await context.store.games.revoke(id);
  await removeEntry(context.store, id);
}
