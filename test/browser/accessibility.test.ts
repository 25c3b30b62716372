import { eventually, PHONE, servePage } from './visit';

const site = servePage();

describe.each([
  ['a 320 px phone, light', { ...PHONE, colorScheme: 'light' }],
  ['a desktop, dark', { colorScheme: 'dark' }],
])('no axe-core violation and no sideways scroll on %s', (_, device) => {
  test('while choosing', async () => {
    const tab = await site.visit('#/', device);
    await tab.isAccessible();
    for (const [hash, text] of [
      ['#/jewels/random', 'Columns'],
      ['#/pg/past', 'December 2026'],
      ['#/free', 'Your own'],
      ['#/nowhere', 'Nothing here'],
      ['#/scores/pg/seed/unplayed', 'Nobody is ranked'],
      ['#/jewels/own', 'Your board will show here'],
    ]) {
      await tab.go(hash);
      await tab.sees(text);
      await tab.isAccessible();
    }
    await tab.page.getByLabel('Type, paste or drop').fill(`${'D '.repeat(90)}?`);
    await tab.isAccessible();
    await tab.button('Use an example').click();
    await tab.isAccessible();
  });

  test.each(['Jewels', 'P*G'])('through a game of %s', async (title) => {
    const tab = await site.visit('#/free', device);
    await tab.page.getByLabel(`${title} boards`).getByText('Classic').click();
    await tab.page.locator('.playable').first().click();
    await tab.isAccessible();
    const { scrollWidth, clientWidth } = await tab.page
      .locator('.frame')
      .evaluate(({ scrollWidth, clientWidth }) => ({ scrollWidth, clientWidth }));
    expect(scrollWidth).toBe(clientWidth);
    await tab.button('Hint').click();
    await tab.isAccessible();
    await tab.press('Escape');
    await tab.button('Finish').click();
    await tab.isAccessible();
    await tab.sign('Ann');
    await tab.sees('Watch the best line');
    await tab.isAccessible();
    await tab.link('Watch the best line').click();
    await tab.button('Next').click();
    await tab.isAccessible();
    await tab.link('gridgames').click();
    await tab.link('Free play').click();
    await tab.sees('Personal bests');
    await tab.isAccessible();
  });
});

test('the board is a grid with one tab stop, whose focus shows', async () => {
  const tab = await site.visit(await site.linkTo({ kind: 'jewels', board: ['.D.', 'SSS'] }));
  expect((await tab.page.getByRole('grid').ariaSnapshot()).match(/grid(cell)? ".*"/g)).toEqual([
    'grid "Jewels board"',
    ...['empty', 'diamond', 'empty', 'square, play for +45', 'square', 'square, play for +45'].map(
      (name) => `gridcell "${name}"`,
    ),
  ]);
  // The header has two stops: the way home, and the player.
  await tab.press('Tab', 'Tab', 'Tab', 'ArrowRight');
  const focused = () =>
    tab.page
      .locator(':focus')
      .evaluate((element) => [element.ariaLabel ?? element.textContent, getComputedStyle(element).outlineStyle]);
  expect(await focused()).toEqual(['diamond', 'solid']);
  await tab.press('Tab');
  expect(await focused()).toEqual(['Undo', 'solid']);
});

test('the focus returns to the board when a game that had ended goes on', async () => {
  const tab = await site.visit('#/pg/classic?moveLimit=2');
  // After a hint no name is asked for, so U is still Undo.
  await tab.button('Hint').click();
  await tab.button('Show the hint').click();
  await tab.sees('Hint:');
  await tab.press('w', 'w');
  await tab.sees('No move is left');
  await tab.press('Control+z');
  await tab.counters(0, 1);
  await eventually(() => tab.page.evaluate(() => document.activeElement.ariaLabel), 'star');
});

// A swipe on the board is a move, so it cannot be the way to see the rest of the board.
test.each([
  [568, 320],
  [844, 390],
])('P*G needs no scrolling on a phone held sideways, %i × %i', async (width, height) => {
  const tab = await site.visit('#/pg/classic', { ...PHONE, viewport: { width, height } });
  const board = await tab.page.getByRole('grid').boundingBox();
  expect(board.y + board.height).toBeLessThanOrEqual(height);
});

test('being out of touch leaves the counters in view on a small phone', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/classic', PHONE);
  await tab.context.setOffline(true);
  await tab.cell(2, 3).tap();
  const banner = await tab.page.locator('.banner p').boundingBox();
  const score = await tab.page.locator('.counters b').first().boundingBox();
  expect(banner.y + banner.height).toBeLessThanOrEqual(score.y);
});

test('with forced colours, the chosen tab stands out and the board keeps its cells', async () => {
  const tab = await site.visit('#/pg/past', { forcedColors: 'active' });
  const colours = await tab.page
    .locator('.tabs a')
    .evaluateAll((links) => links.map((link) => getComputedStyle(link).color));
  expect(new Set(colours).size).toBe(2);
  await tab.go('#/pg/classic');
  const tile = (row, col) => tab.cell(row, col).evaluate((cell) => getComputedStyle(cell, '::before').backgroundColor);
  expect(await tile(0, 0)).not.toBe(await tile(2, 3));
  expect(await tab.page.locator('.frame').evaluate((frame) => getComputedStyle(frame).backgroundColor)).toBe(
    'rgb(14, 58, 66)',
  );
});
