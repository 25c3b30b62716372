/** How the player's form this week stands against their earlier weeks, which decides the rising star. */
import type { VNode } from 'preact';
import { FORM_TRIES, formOf, triesForForm } from '../../../shared/engine/rising-star';
import { explainRisingStar } from '../../../shared/text/club-post';
import { formatNumber, t } from '../../language';
import { challengeViews } from '../../parts/challenges/progress';
import type { OpenClub } from './frame';
import { useWinners } from './queries';
import { describeRule } from './rule';
import { datesOf } from './standings';
import { isMe } from './tables';

/** A small rise must not round to nothing. */
export function formatForm(points: number): string {
  return formatNumber(points, { maximumFractionDigits: points < 0.1 ? 2 : 1 });
}

export function OwnForm({ week, today }: OpenClub): VNode | null {
  const closedWeeks = useWinners(week.club.id).value;
  const results = week.rows.find(isMe)?.results;
  if (!closedWeeks || !results || week.rows.length === 1) return null;
  // Late in a week, a member who has played little can no longer earn a form, and is not promised one.
  const fromToday = datesOf({ from: today, to: week.to }).flatMap((date) =>
    challengeViews().map(() => ({ date, points: 0 })),
  );
  if (formOf([...results.filter(({ date }) => date < today), ...fromToday], week.counts) === undefined) return null;
  const usual = closedWeeks.usualForm;
  const form = formOf(results, week.counts);
  function verdict(): string {
    const count = FORM_TRIES - triesForForm(results ?? [], week.counts).length;
    if (form === undefined)
      return t('{count, plural, one {# more try gives} other {# more tries give}} you a form this week.', { count });
    if (usual === null) return t('Beat this next week, and you could be the rising star.');
    if (form > usual) return t('You are doing better than in your earlier weeks!');
    return t('You are not above your earlier weeks yet. Another try can only help.');
  }
  return (
    <section class="card stack own-form">
      <h2>
        <span aria-hidden="true">🌟</span> {t('Your form')}
      </h2>
      <b>{verdict()}</b>
      {(form !== undefined || usual !== null) && (
        <dl>
          {form !== undefined && <Bar label={t('This week')} points={form} />}
          {usual !== null && <Bar label={t('Earlier weeks')} points={usual} />}
        </dl>
      )}
      <small>
        {t('Form is the average of your four best tries of a week.')}{' '}
        {week.counts === 'weekdays' && describeRule(week.counts)} {explainRisingStar(t)}
      </small>
    </section>
  );
}

function Bar({ label, points }: { label: string; points: number }): VNode {
  return (
    <>
      <dt>{label}</dt>
      <dd>
        <span>
          <i class="bar" style={{ width: `${points}%` }} />
        </span>
        <b>{formatForm(points)}</b>
      </dd>
    </>
  );
}
