/** The timer's job that sends each club's daily post. */
import pLimit from 'p-limit';
import { isWeekend } from '../../../shared/engine/challenge';
import { mondayOf } from '../../../shared/engine/days';
import { dailyPost, postPeriod } from '../../../shared/text/club-post';
import type { StoredChat } from '../../store/chats';
import { calendarOf } from '../calendar';
import { standingsOf } from '../clubs/standings';
import type { Context } from '../context';
import { deliver, type Failure, parseWebhook } from './webhook';

/** A chat that does not answer holds up one of these until its timeout, and the others go on. */
const POSTS_AT_ONCE = 5;
const MOST_ATTEMPTS = 4;
/** A little less than the timer's period on AWS, so that its next run is not too early. */
const RETRY_AFTER_MS = 14 * 60_000;

export async function sendPosts(context: Context, hasTime: () => boolean): Promise<void> {
  const { today, openDates } = await calendarOf(context);
  const now = context.now();
  const hour = Number(new Intl.DateTimeFormat('en-GB', { timeZone: context.timeZone, hour: 'numeric' }).format(now));
  // The week's first post names last week's winner, so there is none until last week has closed.
  if (openDates.some((date) => date < mondayOf(today))) return;

  const due = (await context.store.chats.all()).filter(
    (chat) =>
      !chat.stopped && chat.hour <= hour && (chat.doneDate ?? '') < today && (chat.retry?.at ?? 0) <= now.getTime(),
  );
  // One club's failure must not keep the others from their posts, so errors are reported at the end.
  const errors: unknown[] = [];
  const limit = pLimit(POSTS_AT_ONCE);
  const postInTime = async (chat: StoredChat): Promise<void> => {
    if (hasTime()) await sendPost(context, chat, today).catch((error: unknown) => errors.push(error));
  };
  await Promise.all(due.map((chat) => limit(postInTime, chat)));
  if (errors.length > 0) throw errors[0];
}

async function sendPost(context: Context, chat: StoredChat, today: string): Promise<void> {
  const { chats } = context.store;
  const standings = await standingsOf(context, chat.clubId, postPeriod(today));
  if (!standings) return chats.delete(chat.clubId);

  const isDayOff = standings.club.counts === 'weekdays' && isWeekend(today);
  const isIdle = standings.rows.every(({ results }) => results.length === 0);
  const done = { ...chat, doneDate: today, retry: undefined };
  if (isDayOff || isIdle) return void (await chats.replace(chat, done));

  // Marking the day as done comes first, so that of two runs only one posts, and a run that is cut off posts no second time.
  const claimed = await chats.replace(chat, { ...done, postedWeek: mondayOf(today), problem: undefined });
  if (!claimed) return;

  const link = `${context.publicUrl}/`;
  const lastWeek = chat.postedWeek === mondayOf(today) ? undefined : standings.lastWeek;
  const webhook = parseWebhook(chat.url, context.chatHosts);
  const failure: Failure | undefined = webhook.ok
    ? await deliver(context, webhook.value, { text: dailyPost({ ...standings, lastWeek }, today, link), link })
    : { kind: 'gone', reason: "the site's owner no longer allows this chat server" };
  if (!failure) return;

  context.log.warn('chat post failed', { clubId: chat.clubId, reason: failure.reason });
  const failed = { ...done, problem: failure.reason, stopped: failure.kind === 'gone' };
  const attempts = chat.retry?.date === today ? chat.retry.attempts + 1 : 1;
  const retry = { date: today, attempts, at: context.now().getTime() + RETRY_AFTER_MS };
  const triesAgain = failure.kind === 'busy' && attempts < MOST_ATTEMPTS;
  await chats.replace(claimed, triesAgain ? { ...failed, doneDate: chat.doneDate, retry } : failed);
}
