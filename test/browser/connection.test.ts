import { eventually, servePage } from './visit';

const site = servePage();

test('a game played at speed costs six requests from the first screen to the result', async () => {
  // A server that has only just started answers 503 until it has drawn the day, and the page would ask again.
  await site.api().call('getChallenges', {});
  const tab = await site.visit('#/');
  await tab.sees('New challenges in');
  expect(tab.requests.splice(0)).toEqual(['/challenges']);
  await tab.link('Free play').click();
  await tab.page.getByLabel('P*G boards').getByText('Classic').click();
  await tab.cell(0, 0).waitFor();
  await tab.page.evaluate(() => {
    for (const key of 'wawazszs') dispatchEvent(new KeyboardEvent('keydown', { key }));
  });
  await tab.sign('Ann');
  await tab.sees('of a possible');
  expect(tab.requests).toEqual([
    '/puzzles',
    '/games',
    '/games/moves',
    '/games/finish',
    '/puzzles/leaderboard',
    '/puzzles/best',
  ]);
  expect((await tab.onServer()).moves).toEqual(['up', 'left', 'up', 'left', 'down', 'right', 'down', 'right']);
});

test('going offline in mid-game', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/classic');
  await tab.press('w', 'a');
  await tab.settled();
  await tab.context.setOffline(true);
  await tab.press('u', 'w', 'w', 'a');
  await tab.counters(11, 4);
  await tab.sees('The server cannot be reached.');
  await tab.isAccessible();
  await tab.context.setOffline(false);
  await tab.settled();
  expect(await tab.page.getByText('Out of touch').count()).toBe(0);
  expect(await tab.onServer()).toMatchObject({ moves: ['up', 'up', 'up', 'left'], score: 11 });
});

test('a 429 and a 503 that are not the API’s own are waited out', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/classic');
  let status = 429;
  await tab.context.route('**/moves', (route) => (status ? route.fulfill({ status, body: 'No' }) : route.continue()));
  await tab.press('w', 'w');
  await tab.sees('The server is busy or paused.');
  status = 503;
  await tab.button('Retry').click();
  await tab.sees('The server is having trouble.');
  status = 0;
  await tab.settled();
  expect((await tab.onServer()).moves).toEqual(['up', 'up']);
});

test('a reload keeps moves whose reply was lost, and moves not yet sent', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/jewels/classic');
  let losesReplies = true;
  await tab.context.route('**/moves', async (route) => {
    const response = await route.fetch();
    await (losesReplies ? route.abort() : route.fulfill({ response }));
  });
  await tab.cell(7, 3).click();
  await tab.sees('Out of touch');
  await tab.cell(5, 8).click();
  await tab.page.reload();
  await tab.counters(85, 2);
  await tab.sees('Out of touch');
  losesReplies = false;
  // This cuts short the page's wait, which has doubled with each lost reply.
  await tab.returnToTab();
  await tab.settled();
  expect(await tab.onServer()).toMatchObject({ score: 85, version: 2 });
});

test('a finish is sent by the next visit, whichever screen that opens', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/seed/late');
  await tab.context.route('**/finish', (route) => route.abort());
  await tab.finishAs('Ann');
  await tab.sees('Sending your score of 0');
  await tab.sees('Out of touch');
  await tab.page.close();
  await tab.context.unrouteAll({ behavior: 'wait' });
  const next = await tab.openTab('#/');
  await next.link('Free play').click();
  await next.page.getByRole('link', { name: /^P\*G Random board “late”.*Score 0$/ }).click();
  await next.sees('Your rank is 1/1');
});

const withoutLocks = (context) => context.addInitScript('delete Navigator.prototype.locks');

test.each([
  ['with', undefined],
  ['without', withoutLocks],
])('two tabs play one game, %s Web Locks', async (_, prepare) => {
  // A tab sees the other's writes a moment late, so it may send an old version. The server's 409 then corrects it.
  site.expectFailedRequests();
  const first = await site.visit('#/pg/classic', {}, prepare);
  await first.press('w');
  const second = await first.openTab('#/pg/classic');
  await second.counters(0, 7);
  await second.press('w');
  await first.counters(1, 6);
  await first.press('w');
  await second.counters(6, 5);
  await second.press('a');
  await first.counters(11, 4);
  await second.settled();
  expect((await first.onServer()).moves).toEqual(['up', 'up', 'up', 'left']);
  expect((await second.saved()).notice).toBeNull();
});

test('if the server disagrees, the server wins', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/classic');
  await tab.press('w');
  await tab.settled();
  await site.api().move((await tab.saved()).server, 1, ['up', 'up']);
  await tab.press('a');
  await tab.sees('This game was changed elsewhere.');
  await tab.counters(6, 5);
});

test('an expired game says so, and can carry on', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/classic');
  await tab.press('w', 'w');
  await tab.settled();
  const { id } = await tab.onServer();
  await tab.context.route(`**/games/${id}`, (route) =>
    route.fulfill({ status: 404, json: { code: 'not-found', detail: 'No such game' } }),
  );
  await tab.page.reload();
  await tab.sees('This game has expired');
  await tab.isAccessible();
  await tab.button('Carry on').click();
  await tab.settled();
  expect(await tab.onServer()).toMatchObject({ id: expect.not.stringContaining(id), moves: ['up', 'up'] });
});

test('a puzzle that fails to load can be tried again', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/classic', {}, (context) =>
    context.route('**/api/**', (route) => route.fulfill({ status: 429, body: '' })),
  );
  await tab.sees('Could not load this.');
  await tab.isAccessible();
  await tab.context.unrouteAll();
  await tab.button('Try again').click();
  await tab.counters(0, 8);
});

test('with storage blocked, the page says so and the game is still ranked', async () => {
  site.expectFailedRequests();
  const block = 'Object.defineProperty(window, "localStorage", { get() { throw new Error("SecurityError"); } })';
  const tab = await site.visit('#/pg/seed/blocked', {}, (context) => context.addInitScript(block));
  await tab.context.setOffline(true);
  await tab.press('w');
  await tab.sees('This browser is not saving.');
  await tab.sees('cannot be reached. Keep this tab open.');
  await tab.context.setOffline(false);
  await tab.finishAs('Ann');
  await tab.sees('Your rank is 1/1');
});

test('without Web Locks, a window takes back the sending when the one beside it is closed', async () => {
  site.expectFailedRequests();
  const first = await site.visit('#/pg/seed/beside', {}, withoutLocks);
  await first.context.route('**/finish', (route) => route.abort());
  await first.finishAs('Ann');
  await first.sees('Out of touch');
  const second = await first.openTab('#/');
  await second.sees('Out of touch');
  await first.page.getByText('Out of touch').waitFor({ state: 'detached' });
  await second.page.close();
  await first.context.unrouteAll({ behavior: 'wait' });
  // Playwright keeps every page focused.
  await first.page.evaluate(() => dispatchEvent(new Event('focus')));
  await first.sees('Your rank is 1/1');
});

test('with Web Locks, the sending passes on by itself when its tab is closed', async () => {
  site.expectFailedRequests();
  const first = await site.visit('#/pg/seed/locked');
  await first.context.route('**/finish', (route) => route.abort());
  await first.finishAs('Ann');
  await first.sees('Out of touch');
  const second = await first.openTab('#/');
  await second.page.route('**/finish', (route) => route.abort());
  await second.sees('Out of touch');
  await first.page.getByText('Out of touch').waitFor({ state: 'detached' });
  await first.context.unrouteAll({ behavior: 'wait' });
  await second.page.close();
  await first.sees('Your rank is 1/1');
});

test('every unfinished game is listed, and no two read alike', async () => {
  const tab = await site.visit('#/');
  for (const seed of 'abcdefg') {
    await tab.go(`#/pg/seed/${seed}`);
    await tab.counters(0, 8);
    await tab.press('w');
    await tab.sees('7 moves left');
  }
  await tab.link('gridgames').click();
  await tab.link('Free play').click();
  const rows = tab.page.locator('.puzzles li > a > span:last-child');
  await eventually(async () => new Set(await rows.allTextContents()).size, 7);
});

test('a screen whose script fails to load can be tried again', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/', {}, (context) => context.route('**/own-board-*.js', (route) => route.abort()));
  await tab.go('#/pg/own');
  await tab.sees('Could not load this.');
  await tab.context.unrouteAll();
  await tab.button('Try again').click();
  await tab.sees('Your board will show here.');
});
