/** A club's screen: this week, today, the last 30 days and its winners. */

import type { ComponentChildren, VNode } from 'preact';
import { addDays } from '../../../shared/engine/days';
import { formatDay, rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { KeepSafe } from '../../parts/account/keep-safe';
import { challengeViews } from '../../parts/challenges/progress';
import { useHistoryState } from '../../parts/history-state';
import { LoadStatus } from '../../parts/loading';
import { refreshQueries } from '../../state/queries';
import { store } from '../../state/tab';
import { ChatWarning } from './chat';
import { Export } from './export';
import { Freshness, Invite, type OpenClub, WithClub } from './frame';
import { OwnForm } from './own-form';
import { useLastClosedWeek, useStandings } from './queries';
import { describeRule } from './rule';
import { ShareTable } from './share-table';
import { describePeriod, hasResults, rowsOf, rowsOfDay } from './standings';
import { DayTable, isMe, Names, TotalsTable, WeekTable } from './tables';
import { LastWeeksTitles, PastWeek, Winners } from './winners';

const TABS = [
  { label: () => t('Week'), Panel: ThisWeek },
  { label: () => t('Today'), Panel: Today },
  { label: () => t('30 days'), Panel: LastMonth },
  { label: () => t('Winners'), Panel: Winners },
];

export function ClubScreen({ id }: { id: string }): VNode {
  const [chosen, setChosen] = useHistoryState('club tab', 0);
  const Panel = TABS[chosen]?.Panel ?? ThisWeek;
  function choose(tab: number): void {
    setChosen(tab);
    refreshQueries();
  }
  return (
    <WithClub id={id}>
      {(open) => (
        <>
          <a class="club-link" href={linkTo('club/:id/members', { id })}>
            {t('{count, plural, one {# member} other {# members}}', { count: open.week.rows.length })} ·{' '}
            {t('Invite and manage')}
          </a>
          <KeepSafe />
          {open.week.club.ownerId === store.state.player?.id && <ChatWarning clubId={id} />}
          <LastWeeksTitles clubId={id} today={open.today} />
          {open.week.rows.length === 1 && !open.isStale && <Invite club={open.week.club} />}
          <nav class="tabs" aria-label={t('Tables')}>
            {TABS.map(({ label }, index) => (
              <button key={index} type="button" aria-pressed={index === chosen} onClick={() => choose(index)}>
                {label()}
              </button>
            ))}
          </nav>
          <Freshness week={open.week} />
          <Panel {...open} />
        </>
      )}
    </WithClub>
  );
}

function Section({ title, detail, children }: { title: string; detail?: string; children: ComponentChildren }): VNode {
  return (
    <section class="stack">
      <h2>
        {title} {detail && <small>{detail}</small>}
      </h2>
      {children}
    </section>
  );
}

function ThisWeek(open: OpenClub): VNode {
  const { week, today } = open;
  const lastMonday = addDays(week.from, -7);
  const lastWeekIsOpen = useLastClosedWeek() < lastMonday && week.began <= lastMonday;
  return (
    <Section title={t('This week')} detail={describePeriod(week)}>
      <p class="soft">
        {describeRule(week.counts)} {t('The table can still change until Sunday’s challenges close.')}
      </p>
      <WeekTable id="this week" title={t('This week')} week={week} today={today} />
      <PlayToday {...open} />
      <OwnForm {...open} />
      <ShareTable {...open} />
      <Export standings={week} />
      {lastWeekIsOpen && (
        <PastWeek clubId={week.club.id} monday={lastMonday} today={today}>
          <b>{t('Last week can still change')}</b>
        </PastWeek>
      )}
    </Section>
  );
}

const WAITING_NAMED = 8;

function Today(open: OpenClub): VNode {
  const rows = rowsOfDay(open.week, open.today);
  const played = rows.filter(hasResults);
  const waiting = rows.filter((row) => !hasResults(row)).map(({ player }) => player);
  return (
    <Section
      title={formatDay(open.today, { weekday: 'long' })}
      detail={t('{played} of {members} played', { played: played.length, members: rows.length })}
    >
      {played.length > 0 && <DayTable id="today" title={t('Today')} rows={played} />}
      {waiting.length > 0 && (
        <p class="soft">
          {rich('Still to play: {names}', { names: <Names players={waiting} most={WAITING_NAMED} /> })}
        </p>
      )}
      <PlayToday {...open} />
    </Section>
  );
}

/** The way to the first of today's challenges that the player has not handed in. */
function PlayToday({ week, today }: OpenClub): VNode | null {
  const done = rowsOfDay(week, today).find(isMe)?.results ?? [];
  const next = challengeViews().find(({ rules }) => !done.some(({ kind }) => kind === rules.name))?.rules;
  return next ? (
    <a class="button primary" href={linkTo('challenge/:kind/:date', { kind: next.name, date: today })}>
      {t('Play today’s {game}', { game: next.title })}
    </a>
  ) : null;
}

function LastMonth({ week: { club, began }, today }: OpenClub): VNode {
  const monthAgo = addDays(today, -29);
  const period = { from: monthAgo < began && began <= today ? began : monthAgo, to: today };
  const load = useStandings(club.id, period);
  return (
    <Section title={t('Last 30 days')} detail={describePeriod(period)}>
      <p class="soft">{t('The days that count in each week, added up.')}</p>
      <LoadStatus load={load} />
      {load.value && <TotalsTable id="30 days" title={t('Last 30 days')} rows={rowsOf(load.value)} />}
      {load.value && <Export standings={load.value} />}
    </Section>
  );
}
