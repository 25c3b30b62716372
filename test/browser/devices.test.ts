/** One player with two devices, of which one knows less than the server. */
import { handIn } from './moves';
import { PHONE, servePage } from './visit';

jest.setTimeout(180_000);
const site = servePage();

const storing = (values) => (context) =>
  context.addInitScript((given) => {
    if (location.protocol === 'about:') return;
    for (const [key, value] of Object.entries(given))
      localStorage[`gridgames:${key}`] ??= JSON.stringify({ format: 1, value });
  }, values);

/** A new player on a day of their own, who has seen the lessons. `open` gives them another device. */
async function playerOn(date, name?) {
  site.expectFailedRequests();
  await site.setTime(`${date}T12:00Z`);
  const { challenges } = await site.api().call('getChallenges', {});
  const { player, key } = await site.api().call('createPlayer', { body: { name } });
  const profile = { name: '', bests: {}, days: [], taught: ['jewels', 'pg'] };
  const stored = storing({ 'player:me': { id: player.id, key }, 'profile:me': profile });
  return {
    key,
    closesAt: challenges[0].closesAt,
    open: (kind = 'pg', options = {}, screen = 'challenge') =>
      site.visit(`#/${screen}/${kind}/${date}`, options, stored),
    me: () => site.api().call('getMe', { token: key }),
  };
}

const dialogOf = (tab) => tab.page.getByRole('dialog');

async function move(tab, kind) {
  if (kind === 'pg') await tab.step();
  else await tab.page.locator('.playable').first().click();
  await tab.settled();
}

test.each([
  ['pg', '2026-11-02'],
  ['jewels', '2026-11-03'],
])('a hand-in of %s is asked again where the try has gone on elsewhere, and then ranked', async (kind, date) => {
  const ann = await playerOn(date, 'Ann');
  const laptop = await ann.open(kind);
  await move(laptop, kind);
  await laptop.button('Hand in').click();
  await laptop.sees('You still have moves to play.');
  const phone = await ann.open(kind, PHONE);
  await move(phone, kind);

  await laptop.answer('Hand in');
  await laptop.sees('so it was not handed in');
  expect((await ann.me()).results).toEqual([]);
  await laptop.button('Hand in').click();
  const [asked] = /\d+/.exec(await dialogOf(laptop).getByRole('heading').textContent());
  await laptop.answer('Hand in');
  await laptop.page.locator('.verdict-card').waitFor();
  expect((await ann.me()).results).toMatchObject([{ kind, points: Number(asked) }]);
  await phone.returnToTab();
  await phone.page.locator('.verdict-card').waitFor();
});

test('a name given on one device is not asked for on the other', async () => {
  const ann = await playerOn('2026-11-04');
  const laptop = await ann.open();
  await move(laptop, 'pg');
  await site.api().call('renameMe', { token: ann.key, body: { name: 'Ann' } });
  await laptop.button('Hand in').click();
  await dialogOf(laptop).waitFor();
  await laptop.page.getByLabel('Your name').waitFor({ state: 'detached' });
  await laptop.answer('Hand in');
  await laptop.page.locator('.verdict-card').waitFor();
  expect((await ann.me()).player.name).toBe('Ann');
});

test('after the close, an offline device does not judge a try that another handed in, and a new one may practise', async () => {
  const ann = await playerOn('2026-11-05', 'Ann');
  const laptop = await ann.open();
  await move(laptop, 'pg');
  await laptop.context.setOffline(true);
  const phone = await ann.open('pg', PHONE);
  await handIn(phone);
  await phone.page.locator('.verdict-card').waitFor();
  await (await ann.open('pg', {}, 'practice')).sees('Practice earns no points');

  await site.setTime(ann.closesAt);
  await laptop.sees('If you handed it in on another device, it counts');
  expect(await laptop.page.getByText('does not count').count()).toBe(0);
  await laptop.context.setOffline(false);
  await laptop.page.locator('.verdict-card').waitFor();
});

test('a hand-in that arrives after the close is told of on any screen, until it is dismissed', async () => {
  const ann = await playerOn('2026-11-06', 'Ann');
  const tab = await ann.open();
  await move(tab, 'pg');
  await tab.context.route('**/hand-in', (route) => route.abort());
  await handIn(tab);
  await tab.link('gridgames').click();
  await tab.sees('No move is lost.');
  await site.setTime(ann.closesAt);
  await tab.sees('A challenge has closed with your try still to be sent.');
  await tab.context.unrouteAll({ behavior: 'wait' });
  await tab.page.reload();
  await tab.sees('so it does not count');
  await tab.isAccessible();
  await tab.button('OK').click();
  await tab.page.getByText('so it does not count').waitFor({ state: 'detached' });
});

test('while requests hang, a stored board appears, and Retry gives up the request that hangs', async () => {
  const ann = await playerOn('2026-11-09', 'Ann');
  const tab = await ann.open('jewels');
  let hangs = true;
  // The client's own timeout would also end each wait, so it is put out of reach.
  await tab.context.addInitScript(
    '{ const set = setTimeout; window.setTimeout = (run, ms, ...given) => set(run, ms === 20000 ? 1e9 : ms, ...given); }',
  );
  await tab.context.route('**/api/**', (route) => hangs || route.continue());
  await tab.go('#/challenge/pg');
  await tab.page.reload();
  await tab.button('Hand in').waitFor();
  await tab.step();
  await tab.sees('Out of touch');
  hangs = false;
  await tab.button('Retry').click();
  await tab.settled();
});

test('a newcomer’s link gives no name to a second device, and the profile says what a name reaches', async () => {
  const { key } = await playerOn('2026-11-10');
  const tab = await site.visit(`#/me/${key}`);
  await tab.sees('Welcome back.');
  await tab.sees('A score in free play keeps the name that it was saved under.');
  expect(await tab.page.getByText('Player', { exact: true }).count()).toBe(0);
});
