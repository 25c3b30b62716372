import { DAY_MS } from '../../shared/engine/days';
import { dayOf } from '../../web/days';
import { servePage } from './visit';

const site = servePage();

/** The device's clock stands still at this time, and the server's goes on. */
const at = (time) => (context) => context.clock.setFixedTime(time);

test('a device whose clock is days ahead gets today’s puzzle, and its streak', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/', {}, at(site.now() + 3 * DAY_MS));
  await tab.link('Play today’s P*G').click();
  await tab.sees(/Moves left|Could not load/);
  await tab.page.waitForURL(`**/daily/${dayOf(site.now())}`);
  await tab.finishAs('Ann');
  await tab.sees('1-day streak');
});

test('a device whose clock is days behind is offered today’s puzzle once it has heard from the server', async () => {
  const tab = await site.visit('#/pg/classic', {}, at(site.now() - 3 * DAY_MS));
  await tab.link('gridgames').click();
  expect(await tab.link('Play today’s P*G').getAttribute('href')).toBe(`#/pg/daily/${dayOf(site.now())}`);
});

test('the first screen moves on at midnight UTC', async () => {
  const tab = await site.visit('#/', { timezoneId: 'Asia/Tokyo' }, at('2024-02-28T23:59:30Z'));
  await tab.sees('New puzzles in 1 min');
  await tab.context.clock.setFixedTime('2024-02-29T00:00:00Z');
  await tab.sees('29 February');
  expect(await tab.link('Play today’s P*G').getAttribute('href')).toBe('#/pg/daily/2024-02-29');
});
