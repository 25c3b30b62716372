/** What is drawn of a game: its route, its review, its celebration, and the calendar that leads to past ones. */
import { studyChallenge } from './moves';
import { eventually, PHONE, servePage } from './visit';

const site = servePage();

const SIDEWAYS = { ...PHONE, viewport: { width: 844, height: 340 } };

/** Counts the arrows of the route on the board, one for each step. */
const stepsDrawn = (tab) =>
  tab.page
    .locator('.frame')
    .evaluate((frame) => frame.querySelector('.arrows')?.getAttribute('d').match(/M/g).length ?? 0);

test('P*G’s route is drawn in play, and in a replay, and a move into the edge adds nothing to it', async () => {
  const tab = await site.visit('#/pg/classic?moveLimit=4');
  await tab.press('w', 's', 'w', 'a');
  await eventually(() => stepsDrawn(tab), 3);
  await tab.button('Undo').click();
  await eventually(() => stepsDrawn(tab), 2);
  await tab.finishAs('Ann');
  await tab.link('Watch the best line').click();
  await tab.button('End').click();
  await eventually(() => stepsDrawn(tab), 4);
});

test('held sideways, a review shows its whole board beside the steps and the running score', async () => {
  const tab = await site.visit('#/pg/classic?moveLimit=3', SIDEWAYS);
  await tab.press('w', 'w');
  await tab.finishAs('Ann');
  await tab.button('Review your moves').click();
  await tab.sees('Stopping here cost 5.');
  await tab.counters(1, 1);
  expect(await tab.page.locator('figcaption').allTextContents()).toEqual(['Your route scored 1', 'The best scores 6']);
  const box = (part) => tab.page.locator(`.review ${part}`).boundingBox();
  const [all, board, buttons] = await Promise.all(['.stepper', '.frame', '.tools'].map(box));
  expect(all.height).toBeLessThanOrEqual(340);
  expect(board.x + board.width).toBeLessThanOrEqual(buttons.x);
  expect(await tab.page.locator('.frame').evaluate((frame) => frame.scrollHeight - frame.clientHeight)).toBe(0);
  await tab.isAccessible();
});

test('on a small phone held sideways, the lesson leads to a game whose score and buttons are in view', async () => {
  const tab = await site.visit('#/challenge/jewels/2026-12-23', { ...PHONE, viewport: { width: 568, height: 320 } });
  await tab.button('Skip').evaluate((button) => button.scrollIntoView());
  await tab.button('Skip').tap();
  await tab.button('Hand in').waitFor();
  const [score, tools] = await Promise.all(['.counters', '.tools'].map((part) => tab.page.locator(part).boundingBox()));
  expect(score.y).toBeGreaterThanOrEqual(0);
  expect(tools.y + tools.height).toBeLessThanOrEqual(320);
});

test('a missed day is played from the calendar as practice, with a review in points and the solution', async () => {
  const { line: moves, target } = await studyChallenge(site, 'jewels', '2026-12-21');
  const tab = await site.visit('#/', PHONE);
  await tab.link('Past challenges').tap();
  const day = tab.link('December 21: practise');
  const { width, height } = await day.boundingBox();
  expect([width >= 44, height >= 44]).toEqual([true, true]);
  await day.tap();
  await tab.doubleTap(tab.cell(moves[0].row, moves[0].col));
  await tab.button('Review').tap();
  await tab.sees(/Stopping here cost \d+ points/);
  await tab.isAccessible();

  await tab.page.goBack();
  for (const [index, { row, col }] of moves.slice(1).entries()) {
    await tab.cell(row, col).press('Enter');
    await tab.counters(expect.any(Number), index + 2);
  }
  await tab.sees('Target reached!');
  await tab.button('Review').tap();
  await tab.sees('not a point lost');
  await tab.link('Watch the solution').tap();
  await tab.sees(`A score of ${target} in`);
  await tab.go('#/practice/jewels/2026-12-21');
  await tab.button('Restart').tap();
  await tab.go('#/jewels/past');
  await tab.link('December 21: solved in practice').waitFor();
  await tab.isAccessible();
  expect(tab.requests.filter((path) => /^\/(games|players)/.test(path))).toEqual([]);
}, 120_000);

test('practice gets no review while its challenge is open', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/practice/pg/2026-12-23/review');
  await tab.sees('Could not load this.');
  expect(await tab.page.locator('.route').count()).toBe(0);
});

test.each([
  ['no-preference', 1],
  ['reduce', 0],
])('a perfect game is celebrated and shows in the calendar, with motion set to %s', async (reducedMotion, showers) => {
  const { keys } = await studyChallenge(site, 'pg', '2026-12-23');
  const tab = await site.visit('#/challenge/pg/2026-12-23', { reducedMotion });
  await tab.button('Skip').click();
  await tab.press(...keys);
  await tab.button('Hand in').click();
  await tab.page.getByLabel('Your name').fill('Ann');
  await tab.press('Enter');
  await tab.page.getByRole('heading', { name: '100 points Perfect!' }).waitFor();
  expect(await tab.page.locator('.confetti:visible').count()).toBe(showers);
  if (showers === 0) expect(await tab.page.evaluate(() => document.getAnimations().length)).toBe(0);
  await tab.isAccessible();
  await tab.go('#/pg/past');
  await tab.link('December 23: 100 points · Perfect!').click();
  await tab.sees('not a point lost');
});

test('two boards of one’s own are told apart in the list of personal bests', async () => {
  const tab = await site.visit('#/');
  for (const board of [['SSS'], ['T', 'T', 'T']]) {
    await tab.go(await site.linkTo({ kind: 'jewels', board }));
    await tab.finishAs('Ann');
    await tab.sees('Your rank is');
  }
  await tab.go('#/free');
  await eventually(() => tab.page.locator('.puzzles small').allTextContents(), ['3 × 1 · Score 0', '1 × 3 · Score 0']);
  expect(await tab.page.locator('.puzzles .picture').count()).toBe(2);
});
