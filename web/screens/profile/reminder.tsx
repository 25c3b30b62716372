import type { VNode } from 'preact';
import { formatReminder } from '../../../shared/text/reminder';
import { t } from '../../language';
import { fullLink, linkTo, siteUrl } from '../../links/links';
import { CopyButton } from '../../parts/buttons';
import { download, isIphoneApp } from '../../parts/download';
import { Form } from '../../parts/form';

/** Offers a calendar file, because the site has no mail address or push permission with which to remind anyone. */
export function Reminder(): VNode {
  function save({ time = '', days }: Record<string, string>): void {
    const now = new Date();
    const reminder = {
      // `randomUUID` is missing over plain HTTP.
      id: crypto.getRandomValues(new Uint32Array(3)).join('-'),
      title: t('Play today’s gridgames'),
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      time,
      weekdaysOnly: days === 'weekdays',
      link: siteUrl(),
    };
    download(new File([formatReminder(reminder, now)], 'gridgames reminder.ics', { type: 'text/calendar' }));
  }
  if (isIphoneApp()) {
    return (
      <section class="card stack">
        <h2>{t('Daily reminder')}</h2>
        <p class="soft">{t('Only Safari can add it to your calendar. Open this link there.')}</p>
        <CopyButton label={t('Copy link')} text={fullLink(linkTo('me', {}))} />
      </section>
    );
  }
  return (
    <Form class="card stack" onSend={save}>
      <h2>{t('Daily reminder')}</h2>
      <div class="row">
        <label class="field">
          {t('Remind me')}
          <select name="days">
            <option value="daily">{t('Every day')}</option>
            <option value="weekdays">{t('Mon–Fri')}</option>
          </select>
        </label>
        <label class="field">
          {t('Time')}
          <input name="time" type="time" defaultValue="09:00" required />
        </label>
      </div>
      <button type="submit">{t('Add to my calendar')}</button>
      <p class="soft">{t('Open the file that this saves, and your calendar adds it. To stop, delete it there.')}</p>
    </Form>
  );
}
