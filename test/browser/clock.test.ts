import { DAY_MS, utcDateOf } from '../../shared/engine/days';
import { eventually, servePage } from './visit';

const site = servePage({ args: ['--time-zone', 'America/New_York'] });

/** The device's clock stands still at this time, and the server's goes on. */
const at = (time) => (context) => context.clock.setFixedTime(time);

test('the free board of a day to come is refused by the server’s clock, whatever the device’s says', async () => {
  site.expectFailedRequests();
  const ahead = site.now() + 3 * DAY_MS;
  const tab = await site.visit(`#/pg/daily/${utcDateOf(ahead)}`, {}, at(ahead));
  await tab.sees('That day has not begun.');
});

test.each([-3, 3])('a device whose clock is out by %i days is offered today’s challenge', async (days) => {
  const tab = await site.visit('#/', {}, at(site.now() + days * DAY_MS));
  await tab.sees('Wednesday 23 December');
  expect(await tab.link('Play today’s P*G').getAttribute('href')).toBe('#/challenge/pg/2026-12-23');
  await tab.link('Past challenges').click();
  await tab.link('December 23: still open').waitFor();
  expect(await tab.page.getByLabel('December 24').count()).toBe(0);
});

test('the first screen and the calendar move on at the site’s midnight', async () => {
  await site.setTime('2026-12-24T04:58:00Z');
  const tab = await site.visit('#/', { timezoneId: 'Asia/Tokyo' });
  await tab.sees(/New challenges in [123]\smin/);
  await tab.sees('Wednesday 23 December');
  const calendar = await tab.openTab('#/pg/past');
  await calendar.link('December 23: still open').waitFor();
  expect(await calendar.page.getByLabel('December 24').count()).toBe(0);
  await site.setTime('2026-12-24T05:10:00Z');
  await tab.sees('Thursday 24 December');
  await tab.sees(/Yesterday’s close in \d+\smin/);
  await eventually(() => tab.link('Play today’s P*G').getAttribute('href'), '#/challenge/pg/2026-12-24');
  await calendar.link('December 24: still open').waitFor();
});

/** The only member of a new club, on its screen. */
async function visitOwnClub(prepare?) {
  const { key: token } = await site.api().call('createPlayer', { body: { name: 'Ann' } });
  const { club } = await site.api().call('createClub', { token, body: { name: 'Office' } });
  const tab = await site.visit(`#/me/${token}`, {}, prepare);
  await tab.sees('Welcome back, Ann.');
  await tab.go(`#/club/${club.id}`);
  return tab;
}

test('a club offers no challenge of a kind that has none', async () => {
  const tab = await visitOwnClub((context) =>
    context.route('**/challenges', async (route) => {
      const reply = await (await route.fetch()).json();
      await route.fulfill({ json: { ...reply, challenges: reply.challenges.filter(({ kind }) => kind === 'pg') } });
    }),
  );
  await tab.link('Play today’s P*G').waitFor();
  expect(await tab.page.getByText('Jewels').count()).toBe(0);
});

test('in the 25th hour of the day when the clocks go back, a club still shows that day’s week', async () => {
  await site.setTime('2027-11-06T16:00Z');
  const tab = await visitOwnClub();
  await tab.sees(/1\s–\s7 Nov/);
  await site.setTime('2027-11-08T04:30Z');
  await tab.page.reload();
  await tab.sees(/1\s–\s7 Nov/);
  expect(await tab.link('Play today’s Jewels').getAttribute('href')).toBe('#/challenge/jewels/2027-11-07');
}, 120_000);
