import { eventually, PHONE, servePage } from './visit';

const site = servePage();

const squares = (rows, cols) => site.linkTo({ kind: 'jewels', board: Array(rows).fill('S'.repeat(cols)) });

test('the second tap of a double tap does nothing, except on a button that repeats', async () => {
  const tab = await site.visit(await squares(6, 6), PHONE);
  await tab.doubleTap(tab.cell(5, 0));
  await tab.counters(45, 1);
  await tab.cell(5, 5).dblclick();
  await tab.counters(90, 2);
  await tab.doubleTap(tab.button('Undo'));
  await tab.counters(0, 0);

  await tab.cell(5, 0).tap();
  await tab.button('Hint').tap();
  await tab.doubleTap(tab.button('Stay ranked'));
  await tab.button('Hint').tap();
  await tab.doubleTap(tab.button('Show the hint'));
  await tab.sees('Hint:');
  await tab.counters(45, 1);
});

test('a held key acts once, and a letter key works on another script’s layout', async () => {
  const tab = await site.visit('#/pg/classic');
  const keys = await tab.context.newCDPSession(tab.page);
  const press = (key, code, more = {}) => keys.send('Input.dispatchKeyEvent', { type: 'keyDown', key, code, ...more });
  for (let move = 0; move < 3; move++) await press('ц', 'KeyW');
  await tab.counters(6, 5);
  await press('ф', 'KeyA', { modifiers: 2 });
  for (const autoRepeat of [false, true, true]) await press('г', 'KeyU', { autoRepeat });
  await tab.counters(1, 6);
});

test('a 100 × 100 board has numbers, finds the next move, and keeps the cursor and the place', async () => {
  const board = Array.from({ length: 100 }, (_, row) => (row % 2 ? 'S' : 'T').concat(row % 2 ? 'T' : 'S').repeat(50));
  board[70] = `${board[70].slice(0, 80)}---${board[70].slice(83)}`;
  const tab = await site.visit(await site.linkTo({ kind: 'jewels', board }));
  const frame = tab.page.locator('.frame');
  const cursor = () => tab.page.locator('.ruler .current').allTextContents();
  const scrolled = () => frame.evaluate(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  expect((await frame.boundingBox()).width).toBeGreaterThan(0.9 * tab.page.viewportSize().width);

  await tab.button('Find the next move').click();
  await eventually(cursor, ['81', '71']);
  await frame.evaluate((element) => element.scrollTo(0, 0));
  await tab.cell(0, 0).waitFor();
  await frame.evaluate((element) => element.scrollTo(9999, 9999));
  await tab.cell(99, 99).waitFor();
  const box = await frame.boundingBox();
  expect((await tab.page.locator('.ruler.top').boundingBox()).y).toBeCloseTo(box.y + 1);
  expect((await tab.page.locator('.ruler.left').boundingBox()).x).toBeCloseTo(box.x + 1);
  await tab.press('ArrowRight');
  await eventually(cursor, ['82', '71']);
  await tab.press('n');
  await eventually(cursor, ['83', '71']);

  await frame.evaluate((element) => element.scrollTo(700, 900));
  await tab.cell(33, 26).waitFor();
  await tab.page.reload();
  await eventually(scrolled, [700, 900]);
  expect(await cursor()).toEqual(['83', '71']);
});

test('the lessons take only their own moves, show a triple at the first tap, and start no try', async () => {
  const tab = await site.visit('#/challenge/jewels/2026-12-23', PHONE);
  await tab.sees('Lesson 1 of 7');
  await tab.isAccessible();
  expect(await tab.page.locator('.aimed').count()).toBe(0);
  await tab.cell(2, 0).tap();
  await eventually(() => tab.page.locator('.aimed').count(), 3);
  await tab.cell(1, 0).tap();
  await tab.sees('Follow the hand.');
  await tab.cell(2, 2).tap();
  await tab.sees('Tap it again');
  await tab.counters(0, 0);
  await tab.cell(2, 2).tap();
  for (const [number, ...moves] of [
    [2, [0, 1]],
    [3, [0, 0]],
    [4, [0, 0], [2, 2]],
    [5, [2, 0]],
  ] as [number, ...number[][]][]) {
    await tab.sees(`Lesson ${number} of 7`);
    for (const [row, col] of moves) await tab.doubleTap(tab.cell(row, col));
  }
  await tab.sees('A wildcard looks up first.');
  await tab.cell(2, 0).tap();
  await tab.sees('It takes the first line it finds: +40, not +70.');
  expect(await tab.page.locator('.order text').allTextContents()).toEqual(['1', '4']);
  expect(await tab.page.locator('.passed-over').count()).toBe(2);
  // The words stand below the board, and cover no cell.
  const [board, words] = await Promise.all(['.frame', '.preview'].map((part) => tab.page.locator(part).boundingBox()));
  expect(words.y).toBeGreaterThanOrEqual(board.y + board.height);
  // In a game there is room for two lines, and a third would move the buttons.
  const lineHeight = await tab.page.locator('.preview').evaluate((line) => getComputedStyle(line).lineHeight);
  expect(Math.round(words.height / Number.parseFloat(lineHeight))).toBe(2);
  await tab.doubleTap(tab.cell(1, 2));
  await tab.doubleTap(tab.cell(2, 0));
  await tab.sees('Lesson 7 of 7');
  await tab.doubleTap(tab.cell(0, 2));
  await tab.counters(60, 1);
  await tab.button('Start playing').tap();
  await tab.button('Hand in').waitFor();
  expect(new Set(tab.requests)).toEqual(new Set(['/challenges']));
});

test('the board leaves the browser its keys with Ctrl, except those that go to a corner', async () => {
  const tab = await site.visit(await squares(6, 6));
  const isTaken = (key) =>
    tab.page
      .locator('[role=gridcell][tabindex="0"]')
      .evaluate(
        (cell, key) =>
          !cell.dispatchEvent(new KeyboardEvent('keydown', { key, ctrlKey: true, bubbles: true, cancelable: true })),
        key,
      );
  for (const key of ['PageDown', 'PageUp', 'ArrowLeft']) expect([key, await isTaken(key)]).toEqual([key, false]);
  expect(await isTaken('End')).toBe(true);
  await eventually(() => tab.cell(5, 5).getAttribute('tabindex'), '0');
});

test('when the focused button is replaced, the focus goes to what replaces it', async () => {
  const tab = await site.visit('#/challenge/pg/2026-12-23');
  await tab.button('Skip').press('Enter');
  await tab.page.locator('main :focus [role=grid], main [role=grid] :focus').waitFor();

  await tab.go('#/pg/classic');
  await tab.counters(0, 8);
  await tab.press('w');
  await tab.finishAs('Ann');
  await tab.button('Review your moves').press('Enter');
  await tab.page.locator('.review h2:focus').waitFor();
});

test('on 100 × 100, Find the next move marks a move near where I have scrolled, and a game reopens there', async () => {
  const link = await squares(100, 100);
  const tab = await site.visit(link, PHONE);
  const frame = tab.page.locator('.frame');
  const scrolled = () => frame.evaluate(({ scrollLeft, scrollTop }) => [scrollLeft, scrollTop]);
  await frame.evaluate((element) => element.scrollTo(element.scrollWidth * 0.6, element.scrollHeight * 0.8));
  const before = await scrolled();
  await tab.button('Find the next move').tap();
  const marked = tab.page.locator('.marked');
  await marked.waitFor();
  expect(await scrolled()).toEqual(before);
  expect(await tab.page.locator('.aimed').count()).toBe(3);
  const [col, row] = (await tab.page.locator('.ruler .current').allTextContents()).map(Number);
  expect([Math.floor(row / 10), Math.floor(col / 10)]).toEqual([8, 6]);
  await marked.tap();
  await tab.counters(45, 1);
  expect(await marked.count()).toBe(0);

  const again = await tab.openTab(link);
  await again.cell(row - 2, col - 2).waitFor();
  expect(await again.cell(0, 0).count()).toBe(0);
});
