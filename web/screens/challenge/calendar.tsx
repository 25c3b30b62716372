/** The calendar of one kind's past challenges, with the player's points. */
import type { VNode } from 'preact';
import { weekdayOf } from '../../../shared/engine/challenge';
import { addDays, HISTORY_DAYS, mondayOf } from '../../../shared/engine/days';
import { viewOf } from '../../kinds/list';
import { formatDay, t } from '../../language';
import { linkTo } from '../../links/links';
import { describePoints, honourOf } from '../../parts/challenges/figures';
import { GameTabs } from '../../parts/challenges/game-tabs';
import { challengeViews, progressOn } from '../../parts/challenges/progress';
import { Heading, Missing } from '../../parts/heading';
import { Loading, useChallenges, useQuery } from '../../parts/loading';
import { useTime } from '../../parts/time';
import { isSolved } from '../../state/game';
import { type Me, meQuery, siteToday } from '../../state/me';
import { openDatesOf } from '../../state/site-day';
import { sessionAt } from '../../state/state';
import { store } from '../../state/tab';
import { type KindAndDate, keyOf } from '../../state/try';

export function CalendarScreen({ kind }: { kind: string }): VNode {
  const openDates = openDatesOf(store.state, useTime());
  useChallenges();
  const query = meQuery();
  const me = useQuery(query);
  if (!challengeViews().includes(viewOf(kind))) return <Missing />;

  const dates = Array.from({ length: HISTORY_DAYS + 1 }, (_, index) => addDays(siteToday(), index - HISTORY_DAYS));
  const months = [...new Set(dates.map((date) => date.slice(0, 7)))].reverse();
  return (
    <div class="stack past">
      <Heading title={t('Past challenges')} />
      <GameTabs link=":kind/past" kind={kind} />
      <p class="soft">{t('Tap a day for its review, or to practise it with the coach.')}</p>
      {query && !me.value ? (
        <Loading load={me} />
      ) : (
        <div class="columns">
          {months.map((month) => (
            <Month key={month} dates={dates.filter((date) => date.startsWith(month))}>
              {(date) => <Day key={date} challenge={{ kind, date }} isOpen={openDates.includes(date)} me={me.value} />}
            </Month>
          ))}
        </div>
      )}
    </div>
  );
}

function Month({ dates, children: drawDay }: { dates: readonly string[]; children(date: string): VNode }): VNode {
  const [first = ''] = dates;
  const week = Array.from({ length: 7 }, (_, day) => addDays(mondayOf(first), day));
  return (
    <section>
      <h2>{formatDay(first, { month: 'long', year: 'numeric' })}</h2>
      <div class="calendar">
        {week.map((date) => (
          <small key={`heading ${date}`} aria-hidden="true">
            {formatDay(date, { weekday: 'short' })}
          </small>
        ))}
        {dates.map(drawDay)}
      </div>
    </section>
  );
}

function Day({ challenge, isOpen, me }: { challenge: KindAndDate; isOpen: boolean; me: Me | undefined }): VNode {
  const { kind, date } = challenge;
  const progress = progressOn(challenge, me);
  const figures = progress.is === 'counted' ? progress.figures : undefined;
  const key = keyOf(challenge, 'practice');
  const practice = sessionAt(store.state, key, 'practice')?.saved;
  const practised = store.state.profile.practised?.includes(key) || (practice && isSolved(practice));

  function look(): { style: string; sign: string; words: string } {
    if (figures) {
      const style = `tray ${kind} ${honourOf(figures) ?? ''}`;
      return { style, sign: `${figures.points}`, words: describePoints(figures) };
    }
    if (isOpen) return { style: 'open', sign: '▶', words: t('still open') };
    return practised
      ? { style: 'practised', sign: '✓', words: t('solved in practice') }
      : { style: '', sign: '', words: t('practise') };
  }
  const { style, sign, words } = look();
  const day = formatDay(date, { day: 'numeric' });
  // The month comes first in the label, so that it holds the visible words in their order, as voice control needs.
  return (
    <a
      class={style}
      style={{ gridColumn: weekdayOf(date) }}
      href={linkTo(figures || isOpen ? 'challenge/:kind/:date' : 'practice/:kind/:date', challenge)}
      aria-label={`${formatDay(date, { month: 'long' })} ${day}: ${words}`}
    >
      <span>{day}</span> {sign && <b>{sign}</b>}
    </a>
  );
}
