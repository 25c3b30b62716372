/** A club's closed weeks: the last one's titles, how often each member has had one, and each week's table. */

import type { ComponentChildren, VNode } from 'preact';
import type { Replies } from '../../../shared/api/routes';
import { explainRisingStar } from '../../../shared/text/club-post';
import { rich, t } from '../../language';
import { Action } from '../../parts/buttons';
import { useHistoryState } from '../../parts/history-state';
import { LoadStatus } from '../../parts/loading';
import { Export } from './export';
import type { OpenClub } from './frame';
import { formatForm } from './own-form';
import { useLastWeek, useWeek, useWinners } from './queries';
import { describeRule } from './rule';
import { describePeriod, type Member, weekFrom, withTag, withTags } from './standings';
import { isMe, MemberName, Names, WeekTable } from './tables';

const MOST_NAMED = 3;

export const TROPHY = <span aria-hidden="true">🏆</span>;
export const STAR = <span aria-hidden="true">🌟</span>;

function holders(players: readonly Member[]): VNode {
  return (
    <b>
      <Names players={players} most={MOST_NAMED} />
    </b>
  );
}

interface TitlesProps {
  clubId: string;
  today: string | undefined;
  /** For a screen that does not say elsewhere what the rising star is. */
  explains?: boolean;
}

export function LastWeeksTitles({ clubId, today, explains }: TitlesProps): VNode | null {
  const lastWeek = useLastWeek(clubId, today);
  if (!lastWeek) return null;
  const { winners, risers, counted: points } = lastWeek;
  const isOnlyMe = (players: readonly Member[]): boolean => players.every((player) => isMe({ player }));
  const b = (text: ComponentChildren): VNode => <b>{text}</b>;
  return (
    <div class="last-titles">
      <p>
        {TROPHY}{' '}
        {isOnlyMe(winners)
          ? rich('<b>You</b> won last week with {points, plural, one {# point} other {# points}}', { b, points })
          : rich(
              '{count, plural, one {{names} won} other {{names} won}} last week with {points, plural, one {# point} other {# points}}',
              { names: holders(winners), count: winners.length, points },
            )}
      </p>
      {risers.length > 0 && (
        <p>
          {STAR}{' '}
          {isOnlyMe(risers)
            ? rich('<b>You</b> are the rising star', { b })
            : rich('{count, plural, one {{names} is the rising star} other {{names} are the rising stars}}', {
                names: holders(risers),
                count: risers.length,
              })}{' '}
          {explains && <small class="meaning">{explainRisingStar(t)}</small>}
        </p>
      )}
    </div>
  );
}

export function Winners({ week, today }: OpenClub): VNode {
  const { value } = useWinners(week.club.id);
  const { wins = [], rises = [], tags = {} } = value ?? {};
  const totals = (all: Replies['getWeeks']['wins'], label: string, describe: (count: number) => string): VNode => (
    <ul class="wins" aria-label={label}>
      {all.map(({ player, weeks }) => (
        <li key={player.id}>
          <MemberName player={withTag(player, tags)} /> <b>{describe(weeks)}</b>
        </li>
      ))}
    </ul>
  );
  return (
    <section class="stack">
      <h2>
        {TROPHY} {t('Winners')}
      </h2>
      {value && wins.length === 0 && (
        <p class="empty">{t('No week has a winner yet. The first is named on Monday.')}</p>
      )}
      {wins.length > 0 && (
        <>
          {totals(wins, t('Winners'), (count) => t('{count, plural, one {# win} other {# wins}}', { count }))}
          <h2>
            {STAR} {t('Rising stars')}
          </h2>
          <p class="soft">{explainRisingStar(t)}</p>
          {rises.length > 0 &&
            totals(rises, t('Rising stars'), (count) => t('{count, plural, one {# week} other {# weeks}}', { count }))}
        </>
      )}
      <div>
        <ClosedWeeks clubId={week.club.id} today={today} />
      </div>
    </section>
  );
}

interface PageProps {
  clubId: string;
  today: string;
  cursor?: string;
}

/** One page of weeks, followed on request by the next. */
function ClosedWeeks(props: PageProps): VNode {
  const { clubId, today, cursor } = props;
  const load = useWinners(clubId, cursor);
  const [goesOn, setGoesOn] = useHistoryState(`weeks after ${cursor}`, 0);
  const { weeks = [], tags = {}, cursor: next } = load.value ?? {};
  return (
    <>
      <LoadStatus load={load} />
      {weeks
        .map((week) => withTags(week, tags))
        .map(({ monday, winners, counted: points, risers, rise }) => (
          <PastWeek key={monday} clubId={clubId} monday={monday} today={today}>
            <span class="title">
              {TROPHY} {holders(winners)}{' '}
              <small>{t('{points, plural, one {# point} other {# points}}', { points })}</small>
            </span>{' '}
            {rise !== null && (
              <span class="title">
                {STAR} {holders(risers)} <small>{t('rose by {points}', { points: formatForm(rise) })}</small>
              </span>
            )}
          </PastWeek>
        ))}
      {next &&
        (goesOn ? (
          <ClosedWeeks {...props} cursor={next} />
        ) : (
          <Action run={() => setGoesOn(1)}>{t('Go further back')}</Action>
        ))}
    </>
  );
}

interface PastWeekProps {
  clubId: string;
  monday: string;
  today: string;
  /** What stands beside the week's dates. */
  children: ComponentChildren;
}

/** A week's table is read only once the week is opened. */
export function PastWeek({ clubId, monday, today, children }: PastWeekProps): VNode {
  const [open, setOpen] = useHistoryState(monday, 0);
  const load = useWeek(clubId, open ? monday : undefined);
  const week = load.value;
  const dates = describePeriod(weekFrom(monday));
  return (
    <details class="past-week" open={open === 1} onToggle={(event) => setOpen(Number(event.currentTarget.open))}>
      <summary>
        <span class="soft">{dates}</span> {children}
      </summary>
      {open === 1 && <LoadStatus load={load} />}
      {week && (
        <div class="stack">
          <p class="soft">
            {describeRule(week.counts)} {week.final ? t('This table is final.') : t('It closes within the hour.')}
          </p>
          <WeekTable id={monday} title={dates} week={week} today={today} />
          <Export standings={week} />
        </div>
      )}
    </details>
  );
}
