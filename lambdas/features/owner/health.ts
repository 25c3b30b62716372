/** How the site is doing, for a monitor and for its owners. */
import { version } from '../../../package.json';
import type { Replies } from '../../../shared/api/routes';
import { addDays, DAY_MS } from '../../../shared/engine/days';
import { accept } from '../../../shared/engine/outcome';
import { totalOf } from '../../../shared/engine/ranking';
import { challengeLeaderboardId } from '../../store/keys';
import type { Status } from '../../store/site';
import { calendarOf } from '../calendar';
import type { Operation } from '../context';

const TIMER_LATE_MS = DAY_MS / 24;
const BACKUP_LATE_MS = 2 * DAY_MS;
const DAYS_SHOWN = 30;

export const getHealth: Operation<'getHealth'> = async ({ store, now }) =>
  accept({ problems: problemsOf(await store.site.status(), now()) });

export const getSite: Operation<'getSite'> = async (context) => {
  const { store, kinds, access, timeZone, chatHosts } = context;
  const [status, { today }] = await Promise.all([store.site.status(), calendarOf(context)]);
  const triesOf = async (kind: string, date: string): Promise<[string, number]> => [
    kind,
    totalOf(await store.tally.histogram(challengeLeaderboardId(kind, date))),
  ];
  const days = Array.from({ length: DAYS_SHOWN }, async (_, index) => {
    const date = addDays(today, index + 1 - DAYS_SHOWN);
    return { date, tries: Object.fromEntries(await Promise.all(kinds.map(({ name }) => triesOf(name, date)))) };
  });
  return accept({
    release: version,
    settings: { access, timeZone, chatHosts: [...chatHosts] },
    problems: problemsOf(status, context.now()),
    timerRanAt: status.timerRanAt ?? null,
    backedUpAt: status.backedUpAt ?? null,
    days: await Promise.all(days),
  });
};

function problemsOf(
  { startedAt, timerRanAt = startedAt, backedUpAt, backupFailed }: Status,
  now: Date,
): Replies['getHealth']['problems'] {
  const age = (time: string): number => now.getTime() - Date.parse(time);
  const problems: Replies['getHealth']['problems'] = [];
  if (!timerRanAt || age(timerRanAt) > TIMER_LATE_MS) problems.push('timer');
  if (backupFailed || (backedUpAt && age(backedUpAt) > BACKUP_LATE_MS)) problems.push('backup');
  return problems;
}
