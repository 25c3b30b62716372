/** The timer's job that sends each club's daily post. */
import pLimit from 'p-limit';
import { isWeekend } from '../../../shared/engine/challenge';
import { addDays, mondayOf } from '../../../shared/engine/days';
import type { Language } from '../../../shared/languages/list';
import { translatorFor } from '../../../shared/languages/translator';
import { dailyPost, postPeriod, type Wording } from '../../../shared/text/club-post';
import { untilWon } from '../../aws';
import { type Failure, hasOwnerLeft, type StoredChat } from '../../store/chats';
import { calendarOf } from '../calendar';
import { exists } from '../clubs/clubs';
import { loadClub } from '../clubs/copies';
import { standingsOf } from '../clubs/standings';
import { closedWeeksSince } from '../clubs/weeks';
import type { Context } from '../context';
import { deliver, describeTrouble, parseWebhook, troubleOf } from './webhook';

/** A chat that does not answer holds up one of these until its timeout, and the others go on. */
const POSTS_AT_ONCE = 5;
const MOST_ATTEMPTS = 4;
const MOST_REJECTED_DAYS = 3;
/** A little less than the timer's period on AWS, so that its next run is not too early. */
const RETRY_AFTER_MS = 14 * 60_000;

/** A club has no region, so an English post writes the day before the month. */
export async function wordingIn(language: Language): Promise<Wording> {
  return { t: await translatorFor(language), locale: language === 'en' ? 'en-GB' : language };
}

export async function sendPosts(context: Context, hasTime: () => boolean): Promise<void> {
  const { today, openDates } = await calendarOf(context);
  // A post reports the days before today, so it waits until they have closed.
  if (openDates.length > 1) return;

  const now = context.now().getTime();
  const due = (await dueChats(context, today)).filter((chat) => !chat.stopped && (chat.retry?.at ?? 0) <= now);
  // One club's failure must not keep the others from their posts, so errors are reported at the end.
  const errors: unknown[] = [];
  const limit = pLimit(POSTS_AT_ONCE);
  const postInTime = async (chat: StoredChat): Promise<void> => {
    if (hasTime()) await sendPost(context, chat, today).catch((error: unknown) => errors.push(error));
  };
  await Promise.all(due.map((chat) => limit(postInTime, chat)));
  if (errors.length > 0) throw errors[0];
}

/** For a restore. A backup cannot know whether a post whose hour has come was sent after it was made. */
export async function skipDuePosts(context: Context): Promise<void> {
  const { today } = await calendarOf(context);
  await untilWon(async () => {
    const due = await dueChats(context, today);
    for (const chat of due) await context.store.chats.replace(chat, { ...chat, doneDate: today, retry: undefined });
    return due.length === 0 || undefined;
  });
}

async function dueChats({ store, timeZone, now }: Context, today: string): Promise<StoredChat[]> {
  const hour = Number(new Intl.DateTimeFormat('en-GB', { timeZone, hour: 'numeric' }).format(now()));
  return (await store.chats.all()).filter((chat) => chat.hour <= hour && (chat.doneDate ?? '') < today);
}

async function sendPost(context: Context, chat: StoredChat, today: string): Promise<void> {
  const { chats } = context.store;
  // A chat whose host is no longer allowed waits until it is allowed again.
  const webhook = parseWebhook(chat.url, context.chatHosts);
  if (!webhook.ok) return;
  const club = await loadClub(context, chat.clubId);
  if (!club || !exists(club)) return chats.delete(chat.clubId);
  if (hasOwnerLeft(chat, club)) return chats.endIfOwnerLeft(club);

  const standings = await standingsOf(context, club, postPeriod(today));
  const isDayOff = standings.club.counts === 'weekdays' && isWeekend(today);
  const isIdle = standings.rows.every(({ results }) => results.length === 0);
  const done = { ...chat, doneDate: today, retry: undefined };
  if (isDayOff || isIdle) return void (await chats.replace(chat, done));

  const monday = mondayOf(today);
  const isFirstOfWeek = chat.postedWeek !== monday;
  const [lastWeek] = isFirstOfWeek ? (await closedWeeksSince(context, club, addDays(monday, -7))).weeks : [];
  const wording = await wordingIn(club.language);
  const { t } = wording;
  const link = { title: t('Play'), url: `${context.publicUrl}/` };
  const text = dailyPost(wording, { ...standings, lastWeek }, today, link.url);

  // Marking the day as done comes first, so that of two runs only one posts, and a run that is cut off posts no second time.
  const claimed = await chats.replace(chat, {
    ...done,
    postedWeek: monday,
    failure: undefined,
    rejectedDays: undefined,
  });
  const failure = claimed && (await deliver(context, webhook.value, { text, link }));
  if (!failure) return;
  const reason = describeTrouble(troubleOf(failure), webhook.value.url.host);
  context.log.warn('chat post failed', { clubId: chat.clubId, reason });
  await chats.replace(claimed, afterFailure(chat, failure, today, context.now().getTime()));
}

/** Only a post that cannot have arrived is tried again. */
function afterFailure(chat: StoredChat, failure: Failure, today: string, now: number): StoredChat {
  const { cause, status = 0 } = troubleOf(failure);
  const attempts = chat.retry?.date === today ? chat.retry.attempts + 1 : 1;
  if ((cause === 'busy' || cause === 'no-connection') && attempts < MOST_ATTEMPTS)
    return { ...chat, failure, retry: { date: today, attempts, at: now + RETRY_AFTER_MS } };
  const rejectedDays = cause === 'rejected' && status >= 400 ? (chat.rejectedDays ?? 0) + 1 : 0;
  const stopped = cause === 'gone' || rejectedDays >= MOST_REJECTED_DAYS;
  return { ...chat, failure, doneDate: today, retry: undefined, rejectedDays, stopped };
}
