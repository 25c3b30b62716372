/** A player's recent results and streaks. The streaks are worked out from the results, so they cannot disagree with them. */

import type { Replies } from '../../../shared/api/routes';
import type { TryResult } from '../../../shared/api/types';
import { addDays, HISTORY_DAYS, mondayOf } from '../../../shared/engine/days';
import { accept } from '../../../shared/engine/outcome';
import { lenientStreakOf, strictStreakOf } from '../../../shared/engine/streaks';
import { calendarOf } from '../calendar';
import type { Context, Operation } from '../context';
import { checkRange, readDate } from '../fields';

/** Eight weeks back from any day lie in nine calendar weeks. */
const WEEKS_A_READ = HISTORY_DAYS / 7 + 1;

type PlayerRecord = Pick<Replies['getMe'], 'streak' | 'lenientStreak' | 'results'>;

const MOST_DAYS = 53 * 7;

export const getResults: Operation<'getResults'> = async (context, { player, query }) => {
  for (const [field, date] of Object.entries(query)) {
    const read = readDate(field, date);
    if (!read.ok) return read;
  }
  const { today } = await calendarOf(context);
  const to = query.to ?? (query.from ? addDays(query.from, MOST_DAYS - 1) : today);
  const from = query.from ?? addDays(to, 1 - MOST_DAYS);
  const range = checkRange({ from, to }, MOST_DAYS, 'results');
  if (!range.ok) return range;
  const weeks = await context.store.results.weeksOf(player.id, { from: mondayOf(from), until: to });
  const results = weeks.toReversed().flatMap((week) => week.results);
  return accept({ results: results.filter(({ date }) => from <= date && date <= to && date <= today) });
};

/** Older weeks are read only while the lenient streak, which is never the shorter of the two, reaches back to them. */
export async function recordOf(context: Context, playerId: string): Promise<PlayerRecord> {
  const { today, openDates } = await calendarOf(context);
  const results: TryResult[] = [];
  for (let until = today; ; ) {
    const weeks = await context.store.results.weeksOf(playerId, { until, limit: WEEKS_A_READ });
    // A clock that was ahead, and has been corrected, leaves results on dates that have not begun.
    results.unshift(...weeks.toReversed().flatMap((week) => week.results.filter(({ date }) => date <= today)));
    const played = new Set(results.map(({ date }) => date));
    const lenientStreak = lenientStreakOf(played, openDates);
    const oldest = weeks[WEEKS_A_READ - 1];
    if (!oldest || lenientStreak < played.size) {
      const recent = results.filter(({ date }) => date >= addDays(today, -HISTORY_DAYS));
      return { streak: strictStreakOf(played, openDates[0] ?? today), lenientStreak, results: recent };
    }
    until = addDays(oldest.monday, -1);
  }
}
