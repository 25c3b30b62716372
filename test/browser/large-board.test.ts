/** Long games and large boards, after they have been played. */
import { eventually, PHONE, servePage } from './visit';

const site = servePage();

test('a game of over 200 moves says why it has no review, also after Play again', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/classic?moveLimit=201');
  await tab.page.evaluate(() => {
    for (let move = 0; move < 201; move++) dispatchEvent(new KeyboardEvent('keydown', { key: 'aS'[move % 2] }));
  });
  await tab.sign('Ann');
  await tab.sees('A game of over 200 moves has no review.');
  await tab.button('Play again').click();
  await tab.link('Leaderboard').click();
  await tab.button('Review your moves').click();
  await tab.sees('A game of over 200 moves has no review.');
});

test('a replay on a large board keeps each move in view, and ends at the last one', async () => {
  const spec = { kind: 'jewels', board: Array(60).fill('S'.repeat(60)) };
  const api = site.api();
  const { game, token } = await api.createGame(spec);
  const moves = [5, 30, 55].map((at) => ({ row: at, col: at }));
  await api.move({ id: game.id, token }, 0, moves);
  await api.finish({ id: game.id, token }, 'Ann');
  const tab = await site.visit(`#/replay/${game.id}/jewels/puzzle/${game.puzzleId}`, PHONE);
  const isInView = ({ row, col }) =>
    tab.cell(row, col).evaluate((cell) => {
      const [own, frame] = [cell, cell.closest('.frame')].map((element) => element.getBoundingClientRect());
      return own.left >= frame.left && own.right <= frame.right && own.top >= frame.top && own.bottom <= frame.bottom;
    });

  await tab.button('End').tap();
  await eventually(() => isInView(moves[2]), true);
  await tab.button('Start').tap();
  await tab.cell(5, 5).focus();
  await tab.page.evaluate(() =>
    addEventListener('keydown', (event) => setTimeout(() => (window.scrolls = !event.defaultPrevented))),
  );
  await tab.press('ArrowRight');
  await eventually(() => isInView(moves[1]), true);
  await eventually(() => tab.page.evaluate('window.scrolls'), false);
  expect(await tab.page.locator('.frame').evaluate((frame) => getComputedStyle(frame).overscrollBehavior)).toBe(
    'contain',
  );
});
