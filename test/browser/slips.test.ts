/** Input that a player did not mean, and a last tap that they forgot, must not cost them their game. */
import { findStar } from '../../shared/kinds/pg/rules';
import { studyChallenge } from './moves';
import { eventually, PHONE, servePage } from './visit';

const site = servePage();

async function openTry(options = {}) {
  const challenge = await studyChallenge(site, 'pg', '2026-12-23');
  const { key } = await site.api().call('createPlayer', { body: { name: 'Ann' } });
  const tab = await site.visit(`#/me/${key}`, options);
  await tab.page.getByRole('heading', { name: 'Ann' }).waitFor();
  await tab.go(challenge.link);
  await tab.button('Skip').click();
  await tab.counters(0, challenge.moveLimit);
  const points = async () => (await site.api().call('getMe', { token: key })).results.map(({ points }) => points);
  return { tab, challenge, points };
}

test('in a try, a swipe over the board scrolls the page, and a step into the edge is refused', async () => {
  const { tab, challenge } = await openTry(PHONE);
  const { x, y, width, height } = await tab.page.getByRole('grid').boundingBox();
  const touch = await tab.context.newCDPSession(tab.page);
  for (const [type, up] of [['touchStart', 0], ['touchMove', 40], ['touchMove', 100], ['touchEnd']]) {
    const touchPoints = up === undefined ? [] : [{ x: x + width / 2, y: y + height / 2 - up }];
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await eventually(() => tab.page.evaluate(() => scrollY > 0), true);
  await tab.counters(0, challenge.moveLimit);

  const { row } = findStar(challenge.board);
  await tab.press(...Array(row + 2).fill('ArrowUp'));
  await tab.sees('Choose a cell next to the star.');
  expect(await tab.page.locator('.counters b').last().textContent()).toBe(`${challenge.moveLimit - row}`);
});

test.each([
  ['leaves the screen', (tab) => tab.link('gridgames').click()],
  [
    'puts the phone away',
    (tab) =>
      tab.page.evaluate(() => {
        Object.defineProperty(document, 'hidden', { value: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }),
  ],
  ['leaves it open until the close is near', () => site.setTime('2026-12-24T00:57Z')],
])('a solved try counts when its player %s', async (_, forget) => {
  const { tab, challenge, points } = await openTry();
  await tab.press(...challenge.keys);
  await tab.sees('Target reached!');
  await tab.settled();
  expect(await points()).toEqual([]);
  await forget(tab);
  await eventually(points, [100]);
});

test('a name typed after the last move, outside its field, changes nothing', async () => {
  const tab = await site.visit('#/pg/classic');
  await tab.press(...'wwwazazz');
  await tab.sees('No move is left');
  const score = Number(await tab.page.locator('.counters b').first().textContent());
  await tab.page.keyboard.type('Susan');
  await tab.counters(score, 0);
  expect((await tab.saved()).moves.join('')).toBe('WWWAZAZZ');
  await tab.press('Control+z');
  await eventually(async () => (await tab.saved()).moves.length, 7);
});
