/** The words by which an owner names a leaderboard: "pg", "pg 2026-12-25" for a challenge, or "pg daily 2026-12-25". */

import type { Context } from '../../lambdas/features/context';
import type { StoredChallenge } from '../../lambdas/store/challenges';
import { challengeLeaderboardId } from '../../lambdas/store/keys';
import { addDays, HISTORY_DAYS, isDate, utcDateOf } from '../../shared/engine/days';
import { makePuzzle } from '../../shared/text/puzzle-spec';
import { printable } from '../../shared/text/text';
import { CommandError, usageError } from '../command';
import { orFail } from './tool';

/** Returns the id of the leaderboard that the words name. */
export async function findLeaderboard({ kinds, store, now }: Context, words: readonly string[]): Promise<string> {
  const [first = '', ...rest] = words;
  const kind = kinds.find(({ name }) => name === first);
  if (!kind) {
    if (rest.length === 0 && (await store.puzzles.get(first))) return first;
    if (isDate(first)) throw usageError(`Name the kind before the date, as in: ${kinds[0]?.name} ${first}`);
    const listing = rest.length === 1 ? 'challenges' : 'puzzles';
    throw new CommandError(
      `There is no puzzle '${printable(words.join(' '))}'. List them with: gridgames admin ${listing}`,
    );
  }
  if (rest.length === 0) return orFail(makePuzzle(kind, { kind: first }, now())).id;
  if (rest[0] === 'daily') return orFail(makePuzzle(kind, { kind: first, daily: readDate(rest[1]) }, now())).id;
  if (rest.length > 1) throw usageError(`Unexpected argument '${printable(rest[1] ?? '')}'`);

  const date = readDate(rest[0]);
  if ((await store.challenges.ofDay(date)).some((challenge) => challenge.kind === first))
    return challengeLeaderboardId(first, date);
  throw new CommandError(`Nobody opened a ${first} challenge on ${date}. List them with: gridgames admin challenges`);
}

export function readDate(text = ''): string {
  if (isDate(text)) return text;
  throw usageError(`Give a real date as YYYY-MM-DD${text && `, not '${printable(text)}'`}`);
}

/**
 * Returns a description of each well-known puzzle, by its id. An id is a hash, so those puzzles are made again to learn
 * their ids: the classic ones, and the daily ones back to eight weeks before `firstPlayed`.
 */
export function puzzleNames(
  { kinds, now }: Context,
  firstPlayed: string,
  challenges: readonly StoredChallenge[],
): Map<string, string> {
  const names = new Map(challenges.map(({ puzzleId, date }) => [puzzleId, `replay of the challenge of ${date}`]));
  for (const kind of kinds) {
    const add = (name: string, daily?: string): void => {
      names.set(orFail(makePuzzle(kind, { kind: kind.name, daily }, now())).id, name);
    };
    for (let date = addDays(firstPlayed, -HISTORY_DAYS); date <= utcDateOf(now()); date = addDays(date, 1)) {
      add(`daily ${date}`, date);
    }
    add('classic');
  }
  return names;
}
