import type { VNode } from 'preact';
import { formatReminder } from '../../../shared/text/reminder';
import { siteUrl } from '../../links/links';
import { download } from '../../parts/download';
import { Form } from '../../parts/form';

/** Offers a calendar file, because the site has no mail address or push permission with which to remind anyone. */
export function Reminder(): VNode {
  function save({ time = '', days }: Record<string, string>): void {
    const now = new Date();
    const reminder = {
      // `randomUUID` is missing over plain HTTP.
      id: crypto.getRandomValues(new Uint32Array(3)).join('-'),
      title: 'Play today’s gridgames',
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      time,
      weekdaysOnly: days === 'weekdays',
      link: siteUrl(),
    };
    download(new File([formatReminder(reminder, now)], 'gridgames reminder.ics', { type: 'text/calendar' }));
  }
  return (
    <Form class="card stack" onSend={save}>
      <h2>Daily reminder</h2>
      <div class="row">
        <label class="field">
          Remind me
          <select name="days">
            <option value="daily">Every day</option>
            <option value="weekdays">Mon–Fri</option>
          </select>
        </label>
        <label class="field">
          At
          <input name="time" type="time" defaultValue="09:00" required />
        </label>
      </div>
      <button type="submit">Add to my calendar</button>
      <p class="soft">
        Open the file that this saves, and your calendar will offer to add it. To stop, delete it there.
      </p>
    </Form>
  );
}
