/** A player's recent results and streaks. The streaks are worked out from the results, so they cannot disagree with them. */
import type { Replies } from '../../../shared/api/routes';
import type { TryResult } from '../../../shared/api/types';
import { addDays, HISTORY_DAYS } from '../../../shared/engine/days';
import { lenientStreakOf, strictStreakOf } from '../../../shared/engine/streaks';
import { calendarOf } from '../calendar';
import type { Context } from '../context';

/** Eight weeks back from any day lie in nine calendar weeks. */
const WEEKS_A_READ = HISTORY_DAYS / 7 + 1;

type PlayerRecord = Pick<Replies['getMe'], 'streak' | 'lenientStreak' | 'results'>;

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
