import type { VNode } from 'preact';
import { dailyPost, postPeriod } from '../../../shared/text/club-post';
import { currentLocale, t } from '../../language';
import { siteUrl } from '../../links/links';
import { ShareButton } from '../../parts/share';
import { useTime } from '../../parts/time';
import { openDatesOf } from '../../state/site-day';
import { store } from '../../state/tab';
import type { OpenClub } from './frame';
import { useLastWeek, useStandings } from './queries';

/** Shares the text of the daily post by hand, for a chat that takes no webhooks. */
export function ShareTable({ week, today }: OpenClub): VNode {
  // On Monday the post names last week's titles, and the day that it reports is not in this week's table.
  const isMonday = today === week.from;
  const withYesterday = useStandings(week.club.id, isMonday ? postPeriod(today) : undefined).value;
  const lastWeek = useLastWeek(week.club.id, isMonday ? today : undefined);
  const facts = isMonday ? withYesterday : week;
  const openDates = openDatesOf(store.state, useTime());
  const text = facts && dailyPost({ t, locale: currentLocale() }, { ...facts, lastWeek, openDates }, today, siteUrl());
  return <ShareButton label={t('Share the table')} text={text} />;
}
