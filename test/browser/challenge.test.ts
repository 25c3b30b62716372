import { challengeOn, handIn, play } from './moves';
import { eventually, PHONE, servePage } from './visit';

const site = servePage();

const holding = (values) => (context) =>
  context.addInitScript((given) => {
    if (location.protocol === 'about:') return;
    for (const [key, value] of Object.entries(given))
      localStorage[`gridgames:${key}`] ??= JSON.stringify({ format: 1, value });
  }, values);

const TAUGHT = { name: '', bests: {}, days: [], taught: ['jewels', 'pg'] };

test('a newcomer on a phone plays both challenges, is named once, shares, and finds the solution next day', async () => {
  const jewels = await challengeOn(site, '2026-12-02', 'jewels');
  const pg = await challengeOn(site, '2026-12-02', 'pg');
  const tab = await site.visit('#/', { ...PHONE, viewport: { width: 390, height: 664 } }, (context) =>
    context.addInitScript('navigator.share = async ({ text }) => { window.shared = text; }'),
  );
  await tab.sees('New challenges in 12 h 0 min');
  await tab.link('Play today’s Jewels').tap();
  await tab.button('Skip').click();
  for (const [index, { row, col }] of jewels.line.entries()) {
    await tab.cell(row, col).click();
    await eventually(() => tab.page.locator('.counters b').last().textContent(), `${index + 1}`);
  }
  await tab.sees('Target reached! Hand in for 100 points.');
  await tab.isAccessible();
  await tab.button('Hand in').click();
  await tab.press('Escape');
  await handIn(tab, 'Ann');
  for (const text of ['Perfect', '1-day streak', 'not a point lost']) await tab.sees(text);
  await tab.button('Share').click();
  const lines = (await tab.page.evaluate('window.shared')).split('\n');
  const squares = '🟩'.repeat(jewels.line.length);
  const shared = ['gridgames · 2 Dec 2026', 'Jewels: 100 points · Perfect! ⭐', squares];
  const home = new URL('#/', tab.page.url()).href;
  expect(lines).toEqual([...shared, home]);
  await tab.isAccessible();

  await tab.link('Next: today’s P*G').click();
  await tab.button('Skip').click();
  await tab.step(pg.moveLimit);
  await tab.button('Undo −2').click();
  await tab.button('Undo free').waitFor();
  await tab.link('gridgames').click();
  await tab.sees('Not handed in yet');
  await tab.isAccessible();
  await tab.link('Continue today’s P*G').click();
  await handIn(tab);
  await tab.sees('with 1 takeback (−2 points)');
  await tab.sees(/Move \d+ cost \d+ point/);
  expect(await tab.page.getByText(/Better:|Watch|The best scores/).count()).toBe(0);
  await tab.page.locator('[aria-disabled=false]', { hasText: 'Share your day' }).click();
  expect((await tab.page.evaluate('window.shared')).split('\n')).toEqual([
    ...shared,
    expect.stringMatching(/^P\*G: \d+ points?$/),
    expect.stringMatching(/^[🟩🟨🟥⬜]+$/u),
    expect.stringMatching(/^1\d\d of 200$/),
    home,
  ]);

  await tab.link('Keep trying').click();
  await tab.sees('Practice earns no points');
  const asked = tab.requests.length;
  await tab.press(...pg.keys);
  await tab.sees('Target reached!');
  expect(tab.requests.length).toBe(asked);

  await tab.link('Results').click();
  await site.setTime('2026-12-03T08:00Z');
  await tab.returnToTab();
  await tab.sees('Better:');
  await tab.sees(`The best scores ${pg.target}`);
  await tab.link('Next: today’s Jewels').waitFor();
  await tab.link('gridgames').click();
  await tab.sees('Thursday 3 December');
  await tab.page.locator('.yesterday').getByText('P*G').click();
  await tab.link('Watch the solution').click();
  await tab.page.waitForURL(`**/challenge/pg/${pg.date}/best`);
  await tab.cell(0, 0).waitFor();
}, 240_000);

test('a try goes on offline and from another device', async () => {
  site.expectFailedRequests();
  const pg = await challengeOn(site, '2026-12-07', 'pg');
  const profile = { name: 'Bo', bests: { 'pg/classic': 6 }, days: ['2026-12-05', '2026-12-06'] };
  const phone = await site.visit(pg.link, {}, holding({ 'profile:me': profile }));
  await phone.press(pg.keys[0]);
  await phone.settled();
  await phone.context.setOffline(true);
  await phone.press('u', pg.keys[0], pg.keys[1], 'u', pg.keys[1]);
  await phone.sees('2 takebacks');
  await phone.context.setOffline(false);
  await phone.settled();

  const player = await phone.player();
  const laptop = await site.visit(
    '#/',
    { viewport: { width: 1200, height: 800 }, colorScheme: 'dark' },
    holding({ 'player:me': player }),
  );
  await laptop.link('Continue today’s P*G').waitFor();
  await laptop.link('Continue today’s P*G').click();
  await laptop.sees('2 takebacks');
  await laptop.press(...pg.keys.slice(2));
  await laptop.press('Enter');
  await laptop.page.keyboard.type('Bo\n');
  await laptop.page.locator('.verdict-card').waitFor();

  await phone.returnToTab();
  for (const text of ['96 points', 'Solved', '1-day streak']) await phone.sees(text);
});

test('a try that is open at the close says that it does not count', async () => {
  const pg = await challengeOn(site, '2026-12-09', 'pg');
  await site.setTime('2026-12-10T00:40Z');
  const tab = await site.visit(pg.link, PHONE);
  await tab.button('Skip').click();
  await tab.step();
  await tab.sees(/Closes in (19|20)\smin/);
  await tab.settled();
  await site.setTime(pg.closesAt);
  await tab.sees('Your try was not handed in by then');
  await tab.link('Keep trying').waitFor();
});

test('a player whom the server no longer knows is told so, and carries on as a new one', async () => {
  site.expectFailedRequests();
  const pg = await challengeOn(site, '2026-12-11', 'pg');
  const tab = await site.visit(pg.link);
  await tab.button('Skip').click();
  await tab.step();
  await tab.settled();
  await site.api().call('deleteMe', { token: (await tab.player()).key });
  await tab.step();
  await tab.sees('This site no longer knows your profile.');
  await tab.button('Carry on').click();
  await handIn(tab, 'Cy');
  await tab.page.locator('.verdict-card').waitFor();

  await site.api().call('deleteMe', { token: (await tab.player()).key });
  await tab.returnToTab();
  await tab.button('OK').click();
  await tab.counters(0, pg.moveLimit);
});

test('offline, both challenges are handed in under one name, and at the target nothing is taken back', async () => {
  site.expectFailedRequests();
  const jewels = await challengeOn(site, '2026-12-14', 'jewels');
  const pg = await challengeOn(site, '2026-12-14', 'pg');
  const tab = await site.visit(pg.link, {}, holding({ 'profile:me': TAUGHT }));
  await tab.page.evaluate('navigator.serviceWorker.ready');
  await tab.context.setOffline(true);
  await tab.step(pg.moveLimit);
  await tab.sees('No move is left.');
  await handIn(tab, 'Susan');

  await tab.link('Next: today’s Jewels').click();
  await play(tab, jewels.line);
  await tab.sees('Target reached!');
  await tab.press('u');
  await tab.button('Undo').click({ force: true });
  await tab.button('Hand in').click();
  await tab.sees('Handing in your 100 points');

  await tab.context.setOffline(false);
  for (const { kind, date } of [pg, jewels]) {
    const entries = async () => (await site.api().call('getChallengeLeaderboard', { kind, date })).entries;
    await eventually(entries, [expect.objectContaining({ name: 'Susan', takebacks: 0 })]);
  }
}, 120_000);

test('two tabs that make their first moves at once make one player', async () => {
  const jewels = await challengeOn(site, '2026-12-16', 'jewels');
  const pg = await challengeOn(site, '2026-12-16', 'pg');
  const first = await site.visit(pg.link, {}, holding({ 'profile:me': TAUGHT }));
  const second = await first.openTab(jewels.link);
  const waiting = () => first.page.evaluate(async () => (await navigator.locks.query()).pending.length);
  await first.context.route('**/players', (route) => eventually(waiting, 1).then(() => route.continue()));
  await second.cell(jewels.line[0].row, jewels.line[0].col).click();
  await first.step();
  await Promise.all([first.settled(), second.settled()]);
  expect(first.requests.filter((path) => path === '/players')).toHaveLength(1);
});

test('a device whose clock is ahead does not call a try closed, and a late hand-in is told as late', async () => {
  site.expectFailedRequests();
  const pg = await challengeOn(site, '2026-12-18', 'pg');
  const tab = await site.visit(pg.link, {}, holding({ 'profile:me': TAUGHT }));
  await tab.step();
  await tab.settled();
  await tab.context.clock.setSystemTime(Date.parse(pg.closesAt) + 1);
  const held = [];
  await tab.context.route('**/api/**', (route) => void held.push(route));
  await tab.page.reload();
  await tab.sees('Loading…');
  await eventually(() => held.length > 0, true);
  await held[0].continue();
  await tab.context.unrouteAll({ behavior: 'ignoreErrors' });
  await tab.button('Hand in').waitFor();

  await tab.context.setOffline(true);
  await handIn(tab, 'Di');
  await tab.sees('It must arrive within');
  await site.setTime(pg.closesAt);
  await tab.context.setOffline(false);
  await tab.sees('Your try did not reach the server by then');
});

test('on a translated page, the first press on Hand in asks for the name', async () => {
  const pg = await challengeOn(site, '2026-12-21', 'pg');
  const tab = await site.visit(pg.link, {}, holding({ 'profile:me': TAUGHT }));
  await tab.step();
  await tab.settled();
  await tab.button('Hand in').evaluate((button) => {
    button.replaceChildren(Object.assign(document.createElement('font'), { textContent: 'Abgeben' }));
  });
  await tab.button('Abgeben').click();
  await tab.page.getByLabel('Your name').waitFor();
});
