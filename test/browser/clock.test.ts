import { DAY_MS, utcDateOf } from '../../shared/engine/days';
import { eventually, servePage } from './visit';

const site = servePage({ args: ['--time-zone', 'America/New_York'] });

/** The device's clock stands still at this time, and the server's goes on. */
const at = (time) => (context) => context.clock.setFixedTime(time);

test('a device whose clock is days ahead gets today’s puzzle, and its streak', async () => {
  site.expectFailedRequests();
  const ahead = site.now() + 3 * DAY_MS;
  const tab = await site.visit(`#/pg/daily/${utcDateOf(ahead)}`, {}, at(ahead));
  await tab.page.waitForURL(`**/daily/${utcDateOf(site.now())}`);
  await tab.finishAs('Ann');
  await tab.sees('1-day streak');
});

test.each([-3, 3])('a device whose clock is out by %i days is offered today’s challenge and puzzle', async (days) => {
  const tab = await site.visit('#/', {}, at(site.now() + days * DAY_MS));
  await tab.sees('Wednesday 23 December');
  expect(await tab.link('Play today’s P*G').getAttribute('href')).toBe('#/challenge/pg/2026-12-23');
  await eventually(
    () => tab.page.getByLabel('More P*G').getByText('Daily').getAttribute('href'),
    '#/pg/daily/2026-12-23',
  );
});

test('the first screen moves on at the site’s midnight, and free play at midnight UTC', async () => {
  await site.setTime('2026-12-24T04:58:00Z');
  const tab = await site.visit('#/', { timezoneId: 'Asia/Tokyo' });
  await tab.sees(/New challenges in [123]\smin/);
  await tab.sees('Wednesday 23 December');
  expect(await tab.page.getByLabel('More P*G').getByText('Daily').getAttribute('href')).toBe('#/pg/daily/2026-12-24');
  await site.setTime('2026-12-24T05:10:00Z');
  await tab.sees('Thursday 24 December');
  await tab.sees(/Yesterday’s close in \d+\smin/);
  await eventually(() => tab.link('Play today’s P*G').getAttribute('href'), '#/challenge/pg/2026-12-24');
});
