import { challengeOn, handIn, play, study } from './moves';
import { eventually, PHONE, servePage } from './visit';

const site = servePage();

test('a newcomer follows the hand into level 1, earns three stars offline, and is offered level 2', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/', PHONE);
  await tab.link('Train P*G').tap();
  for (const [index, moves] of [2, 3].entries()) {
    await tab.sees(`Lesson ${index + 1} of 2`);
    for (let move = 0; move < moves; move++) await tab.page.locator('.marked').click();
  }
  await tab.button('Start playing').tap();
  await tab.page.evaluate(() => navigator.serviceWorker.ready);
  await tab.context.setOffline(true);
  await tab.page.reload();

  const solved = new Set();
  for (const stars of ['★☆☆', '★★☆', '★★★']) {
    await tab.button('Hint').waitFor();
    const { puzzle } = await tab.saved();
    solved.add(puzzle.id);
    expect(await tab.button('★ Level 2').count()).toBe(0);
    await play(tab, study(puzzle).line);
    await eventually(() => tab.page.locator('.progress .stars').textContent(), stars);
    await tab.sees('You earned a star.');
    if (stars !== '★★★') await tab.press('Enter');
  }
  expect(solved.size).toBe(3);
  await tab.isAccessible();
  await tab.page.reload();
  await tab.button('★ Level 2').tap();
  await tab.sees('Training, level 2');
  expect(await tab.page.locator('.levels .stars').first().textContent()).toBe('★★★');
  expect(new Set(tab.requests)).toEqual(new Set(['/challenges']));
}, 120_000);

test('the coach names a mistake, explains it, takes it back and hints in two steps, which earns no star', async () => {
  const tab = await site.visit('#/train/jewels', { ...PHONE, reducedMotion: 'reduce' });
  await tab.button('Skip').tap();
  await tab.button('Level 2 0 stars').tap();
  await tab.sees('Training, level 2');
  const { target, before, wrong } = study((await tab.saved()).puzzle);
  await play(tab, [...before, wrong]);
  await tab.sees(`Move ${before.length + 1} put the target out of reach.`);
  await tab.isAccessible();

  await tab.page.reload();
  await tab.button('Why?').tap();
  await tab.page.locator('.why .best', { hasText: `Ends with ${target}` }).waitFor();
  await tab.isAccessible();
  await tab.button('End').tap();
  const leftOn = (side) => tab.page.locator(`.why .${side} .piece:not(.taken-away) .halo`).count();
  await eventually(async () => [(await leftOn('own')) > 0, await leftOn('best')], [true, 0]);
  await tab.page.getByRole('dialog').getByRole('button', { name: 'Take back' }).tap();
  await tab.counters(expect.any(Number), before.length);

  while ((await tab.button('Next puzzle').count()) === 0) {
    await tab.button('Hint').press('Enter');
    await tab.page.locator('.spotlight').waitFor();
    expect(await tab.page.locator('.marked').count()).toBe(0);
    await tab.button('Hint').press('Enter');
    await tab.page.locator('.marked').press('Enter');
    await tab.page.locator('.marked').waitFor({ state: 'detached' });
  }
  await tab.counters(target, expect.any(Number));
  expect(await tab.page.locator('.progress .stars').textContent()).toBe('☆☆☆');
  await tab.sees('For a star, play with no hint and no mistake.');
  await tab.press('Control+z');
  await tab.counters(target, expect.any(Number));
}, 120_000);

test('an explanation plays both lines, and comes to rest on the dotted line that its words are about', async () => {
  const tab = await site.visit('#/train/jewels', PHONE);
  await tab.button('Skip').tap();
  const { before, wrong } = study((await tab.saved()).puzzle);
  await play(tab, [...before, wrong]);
  await tab.button('Why?').tap();
  await tab.page.locator('.why .taken-away').first().waitFor({ state: 'attached' });
  const counts = () => Promise.all(['.taken-away', '.linked'].map((part) => tab.page.locator(`.why ${part}`).count()));
  await eventually(counts, [0, 2]);
}, 120_000);

test('a coach that cannot be fetched says so, and the next tap on Hint fetches it again', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/practice/jewels/2026-12-21', {}, async (context) => {
    await context.addInitScript('delete Navigator.prototype.serviceWorker');
    await context.route('**/worker-*', (route) => route.abort());
  });
  await tab.button('Hint').press('Enter');
  await tab.sees('The coach could not be loaded.');
  await tab.context.unrouteAll();
  await tab.button('Hint').press('Enter');
  await tab.page.locator('.spotlight').waitFor();
});

test('a try is retried from its first mistake, coached only once it has closed, and found again weeks later', async () => {
  const { line, before, wrong } = await challengeOn(site, '2026-10-05', 'jewels');
  const tab = await site.visit('#/challenge/jewels/2026-10-05');
  await tab.button('Skip').click();
  await play(tab, [...before, wrong]);
  await handIn(tab, 'Ann');
  await tab.link('Retry from your first mistake').click();
  await tab.sees('Practice earns no points');
  await tab.counters(expect.any(Number), before.length);
  await play(tab, [wrong]);
  expect([await tab.button('Hint').count(), tab.page.workers()]).toEqual([0, []]);

  const nextDay = await challengeOn(site, '2026-10-06', 'jewels');
  await tab.page.reload();
  await tab.button('Take back').click();
  await play(tab, line.slice(before.length));
  await tab.link('Results').click();
  await tab.link('Keep trying').click();
  await tab.counters(0, 0);

  await tab.go('#/challenge/jewels/2026-10-06');
  await play(tab, nextDay.line);
  await tab.button('Hand in').click();
  await tab.sees('Your best in Jewels!');

  await site.setTime('2026-12-23T12:00Z');
  await tab.page.evaluate(() => {
    for (const key of Object.keys(localStorage)) if (key.includes('challenge/')) localStorage.removeItem(key);
  });
  await tab.page.reload();
  await tab.page.getByRole('heading', { name: '100 points Perfect!' }).waitFor();
}, 180_000);
