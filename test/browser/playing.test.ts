import { eventually, PHONE, servePage } from './visit';

const site = servePage();

/** Each test has a leaderboard of its own, by a letter that changes no score. */
const pg = (letter) => site.linkTo({ kind: 'pg', board: [`${letter}BGG`, 'RTFP', 'PKVI', 'GVJ*'], moveLimit: 4 });
const jewels = (symbol) => site.linkTo({ kind: 'jewels', board: [`TD${symbol}`, 'SSS', 'TDD', 'TSD'] });

async function reachesLeaderboard(tab, verdict, score) {
  await tab.sees(verdict);
  await tab.sees('Your rank is 1/1');
  await eventually(
    () => tab.page.locator('[aria-current=true] > *').allTextContents(),
    ['1', 'Ann you', `${score}`, 'Watch'],
  );
}

describe('P*G to the leaderboard', () => {
  test('by mouse', async () => {
    const tab = await site.visit(await pg('A'));
    await tab.cell(0, 0).click();
    await tab.sees('Choose a cell next to the star.');
    await tab.counters(0, 4);
    for (const [row, col] of [
      [2, 3],
      [1, 3],
      [0, 3],
      [0, 2],
    ])
      await tab.cell(row, col).click();
    await tab.counters(11, 0);
    await tab.sign('Ann');
    await reachesLeaderboard(tab, 'You scored 11 of a possible 11', 11);
    await tab.sees('Perfect game');
  });

  test('by keyboard, where keys past the last move go nowhere', async () => {
    const tab = await site.visit(await pg('B'));
    await tab.press('s');
    await tab.sees('Into the edge.');
    await tab.press('u', 'a', 'z', 'u', 'u', 'Shift+ArrowUp');
    await tab.counters(0, 4);
    await tab.press('ArrowUp', 'W', 'w', 'ArrowRight', 'a', 'a', 'Tab');
    await tab.page.keyboard.type('Ann\n');
    await reachesLeaderboard(tab, 'You scored 6 of a possible 11', 6);
  });

  test('by taps and swipes', async () => {
    const tab = await site.visit(await pg('C'), PHONE);
    const screen = await tab.context.newCDPSession(tab.page);
    async function swipe(right, down) {
      const { x, y } = await tab.cell(2, 2).boundingBox();
      for (const [type, part] of [
        ['touchStart', 0],
        ['touchMove', 0.5],
        ['touchMove', 1],
      ]) {
        await screen.send('Input.dispatchTouchEvent', {
          type,
          touchPoints: [{ x: x + right * part, y: y + down * part }],
        });
      }
      await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await swipe(5, -120);
    // Straight after a swipe, where a browser is apt to swallow it.
    await tab.cell(1, 3).tap();
    await swipe(-5, -60);
    await swipe(-60, 10);
    await tab.counters(11, 0);
    await tab.page.getByLabel('Your name').fill('Ann');
    await tab.button('Save my score').tap();
    await reachesLeaderboard(tab, 'You scored 11 of a possible 11', 11);
  });
});

describe('Jewels to the leaderboard', () => {
  test.each([
    ['mouse', '+', 'click', {}],
    ['touch', '-', 'tap', PHONE],
  ])('by %s', async (_, symbol, press, device) => {
    const tab = await site.visit(await jewels(symbol), device);
    await tab.cell(1, 0)[press]();
    await tab.cell(3, 0)[press]();
    await tab.sees('No move is left: you scored 90');
    await tab.page.getByLabel('Your name').fill('Ann');
    await tab.button('Save my score')[press]();
    await reachesLeaderboard(tab, /You scored 90 of (a possible|the best known) 90/, 90);
  });

  test('by keyboard', async () => {
    const tab = await site.visit(await jewels('|'));
    await tab.press('ArrowDown', 'ArrowDown');
    await eventually(() => tab.page.locator('.aimed').count(), 3);
    await tab.press('Enter', 'Control+End', 'Home', ' ', 'Tab');
    await tab.page.keyboard.type('Ann\n');
    await reachesLeaderboard(tab, /You scored 90 of/, 90);
  });
});

test('pointing shows the triple and what it scores, and a refusal says why', async () => {
  const tab = await site.visit('#/jewels/classic');
  await tab.cell(7, 3).hover();
  await eventually(() => tab.page.locator('.points').getAttribute('data-points'), '45');
  expect(await tab.page.locator('.aimed').count()).toBe(3);
  expect(await tab.cell(7, 3).getAttribute('aria-label')).toBe('triangle, play for +45');
  await tab.cell(0, 2).click();
  await tab.sees('A square needs two squares beside it');
  await tab.cell(7, 3).click();
  await tab.cell(5, 8).click();
  await tab.counters(85, 2);
  expect(await tab.page.locator('.remark[role=status]').textContent()).toMatch(/: \+40\. Score 85\.$/);
});

test.each([
  ['no-preference', ['burst', 'fall', 'pop', 'rise', 'swell']],
  ['reduce', []],
])('with motion set to %s, a move plays %j', async (reducedMotion, names) => {
  const tab = await site.visit(await jewels('/'), { reducedMotion });
  const played = await tab.cell(1, 0).evaluate(async (cell) => {
    cell.click();
    await Promise.resolve();
    return [...new Set(document.getAnimations().map((animation) => animation.animationName))].sort();
  });
  await tab.counters(45, 1);
  expect(played).toEqual(names);
});

test('undo and restart reach the server, and undo takes back a restart', async () => {
  const tab = await site.visit('#/pg/classic');
  await tab.press('w', 'w', 'w');
  await tab.settled();
  await tab.button('Undo').click();
  await tab.counters(1, 6);
  await tab.button('Restart').click();
  await tab.counters(0, 8);
  await tab.button('Undo').click();
  await tab.settled();
  expect((await tab.onServer()).moves).toEqual(['up', 'up']);
});

test('a hint warns first, and its game is not ranked', async () => {
  const tab = await site.visit(await pg('D'));
  await tab.button('Hint').click();
  await tab.sees('score will not go on the leaderboard');
  await tab.button('Stay ranked').click();
  // A first visit also asks for the challenges, to learn whether the site is private.
  expect(tab.requests.toSorted()).toEqual(['/challenges', '/puzzles']);
  await tab.button('Hint').click();
  await tab.button('Show the hint').click();
  await tab.sees('Hint: Up.');
  await tab.press('Enter');
  await tab.button('Hint').click();
  await tab.sees('Hint: Up to P.');
  await tab.button('Finish').click();
  await tab.button('See the result').click();
  await tab.sees('You scored 0 of a possible 11');
  await tab.sees('this game is not ranked');
  await tab.sees('Nobody is ranked on this puzzle yet.');
});

test('a hint where nothing more can be scored costs nothing', async () => {
  const tab = await site.visit('#/pg/classic');
  await tab.press(...'wwwssaw');
  await tab.button('Hint').click();
  await tab.sees('Nothing more can be scored.');
  expect([(await tab.saved()).assisted, tab.requests.includes('/games/hint')]).toEqual([false, false]);
});

test('a hint is still given after a lost reply, a move and a reload', async () => {
  site.expectFailedRequests();
  const tab = await site.visit(await pg('E'));
  await tab.context.route('**/hint', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await tab.button('Hint').click();
  await tab.button('Show the hint').click();
  await tab.sees('Hint: Up.');
  await tab.context.route('**/hint', (route) => tab.press('w').then(() => route.continue()), { times: 1 });
  await tab.press('w');
  await tab.button('Hint').click();
  await tab.sees('Hint: Up to G.');
  await tab.page.reload();
  await tab.sees('Hint: Up to G.');
});

test('what is typed at the name form is a name, and Escape leaves the question', async () => {
  const tab = await site.visit('#/pg/classic');
  await tab.press('w');
  await tab.button('Finish').click();
  await tab.page.keyboard.type('us');
  await tab.press('Escape');
  await tab.page.getByLabel('Your name').waitFor({ state: 'detached' });
  await tab.press(...'wwazzaa');
  await tab.press('Tab');
  await tab.page.keyboard.type('Susan');
  expect(await tab.page.getByLabel('Your name').inputValue()).toBe('Susan');
  await tab.counters(12, 0);
});

test.each([
  ['upright', { width: 390, height: 664 }],
  ['sideways', { width: 844, height: 340 }],
])('on a phone held %s, the board, the score and Undo stay in view and in place', async (_, viewport) => {
  const tab = await site.visit(await pg('F'), { ...PHONE, viewport });
  const parts = [tab.page.locator('.frame'), tab.page.locator('.counters'), tab.button('Undo')];
  const places = () => Promise.all(parts.map((part) => part.boundingBox()));
  const before = await places();
  expect(before.filter(({ y, height }) => y < 0 || y + height > viewport.height)).toEqual([]);
  await tab.press(...'wwwa');
  await tab.sees('No move is left');
  expect(await places()).toEqual(before);
});

test.each([320, 345])('at %i px, a long word for saving does not move the board', async (width) => {
  const tab = await site.visit(await pg('G'), { ...PHONE, viewport: { width, height: 568 }, locale: 'es-ES' });
  const place = () => tab.page.locator('.frame').boundingBox();
  const before = await place();
  await tab.press('w');
  expect(await place()).toEqual(before);
  await tab.sees('Guardado');
  expect(await place()).toEqual(before);
});

test('the guide’s lesson leaves the game as it was', async () => {
  const tab = await site.visit('#/pg/classic');
  await tab.press('w');
  await tab.button('Show me').click();
  await tab.press('w', 'u', 'a');
  await tab.button('Skip').click();
  await tab.counters(0, 7);
});

test('a 100 × 100 board draws only what is in view, and is played to its far corner', async () => {
  const tab = await site.visit(await site.linkTo({ kind: 'jewels', board: Array(100).fill('S'.repeat(100)) }));
  const drawn = () => tab.page.locator('[role=gridcell]').count();
  expect(await drawn()).toBeLessThan(1000);
  await tab.press('ArrowDown', 'Control+End', 'Enter');
  await tab.page.locator('.frame').evaluate((frame) => frame.scrollTo(frame.scrollWidth / 2, frame.scrollHeight / 2));
  await tab.cell(55, 55).click();
  await tab.settled();
  expect(await drawn()).toBeLessThan(1200);
  expect((await tab.onServer()).moves).toEqual([
    { row: 99, col: 99 },
    { row: 55, col: 55 },
  ]);
});

test('a jewel that has no picture is drawn with its symbol', async () => {
  const puzzle = { id: 'p', kind: 'jewels', board: ['SSSX'], moveLimit: null };
  const tab = await site.visit('#/jewels/classic', {}, (context) =>
    context.route('**/puzzles', (route) => route.fulfill({ json: { puzzle } })),
  );
  expect(await tab.cell(0, 3).locator('path + text').textContent()).toBe('X');
});
