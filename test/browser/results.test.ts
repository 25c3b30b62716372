import { eventually, PHONE, servePage } from './visit';

const site = servePage();

test('a long leaderboard shows the top, the player’s neighbours, more on request, and any entry’s game', async () => {
  const spec = { kind: 'jewels', board: Array(30).fill('SSS') };
  for (let triples = 1; triples <= 30; triples++) {
    const moves = Array(triples).fill({ row: 29, col: 0 });
    await site.enter(spec, `P${triples}`, moves);
  }
  const tab = await site.visit(await site.linkTo(spec));
  for (let move = 0; move < 5; move++) await tab.cell(move, 0).click();
  await tab.finishAs('Ann');
  await tab.sees('Your rank is 26/31, your score is 45 higher than P4 and 45 lower than P6');
  const names = () => tab.page.locator('tbody th').allTextContents();
  const top = Array.from({ length: 10 }, (_, index) => `P${30 - index} `);
  await eventually(names, [...top, 'P6 ', 'P5 ', 'Ann you', 'P4 ', 'P3 ']);
  await tab.sees('Watch the best line');
  expect((await tab.page.locator('.flag').allTextContents()).sort()).toEqual(['Best 1350', 'You 225']);
  await tab.isAccessible();

  await tab.button('Show more').click();
  await eventually(async () => [(await names()).length, new Set(await names()).size], [31, 31]);
  expect(await tab.page.locator(':focus').textContent()).toBe('P20 ');
  expect(await tab.button('Show more').count()).toBe(0);
  await tab.link('Watch the game of P2').scrollIntoViewIfNeeded();
  const scrolled = () => tab.page.evaluate(() => scrollY);
  const place = await scrolled();
  expect(place).toBeGreaterThan(0);
  await tab.link('Watch the game of P2').click();
  await tab.sees('The game of P2');
  await tab.button('End').click();
  await tab.counters(90, 2);
  await tab.cell(29, 0).click();
  await tab.press('ArrowLeft');
  await tab.counters(45, 1);

  await tab.page.goBack();
  await eventually(scrolled, place);
  await tab.page.reload();
  await eventually(scrolled, place);
}, 180_000);

test('the best line and the player’s own game can be stepped through, but not before a game is finished', async () => {
  const spec = { kind: 'pg', moveLimit: 9 };
  await site.enter(spec, 'Bo');
  const tab = await site.visit('#/scores/pg/classic?moveLimit=9');
  await tab.sees('Bo');
  expect(await tab.page.getByText('Watch').count()).toBe(0);
  await tab.link('Play this puzzle').click();
  await tab.cell(0, 0).waitFor();
  await tab.press('w', 'w', 'w', 'a');
  await tab.finishAs('Ann');
  await tab.sees('You scored 11 of a possible 17');

  const asked = tab.requests.length;
  await tab.link('Watch the best line').click();
  await tab.button('End').click();
  await tab.counters(17, 0);
  await tab.page.goBack();
  await tab.link('Watch your game').click();
  await tab.sees('Next: Up.');
  await tab.press('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowLeft');
  await tab.counters(1, 7);
  expect(tab.requests.slice(asked)).toEqual(['/puzzles/leaderboard']);

  await site.enter(spec, 'Cy', ['up', 'up', 'up', 'left']);
  await tab.page.goBack();
  await tab.page.reload();
  await tab.sees('Your rank is 1/3');
});

test('a shared link opens the same puzzle and leaderboard for a friend', async () => {
  const ann = await site.visit('#/jewels/random');
  await ann.page.getByLabel('Rows').fill('5');
  await ann.page.getByLabel('diamond').uncheck();
  await ann.button('Play a random board').click();
  await ann.cell(4, 9).waitFor();
  const board = (tab) => tab.page.getByRole('grid').ariaSnapshot();
  const seen = await board(ann);
  expect(seen).not.toContain('diamond');
  await ann.finishAs('Ann');
  await ann.sees('Watch the best line');
  await ann.button('Copy result').click();
  await eventually(ann.clipboard, expect.stringContaining('I scored'));
  const lines = (await ann.clipboard()).split('\n');
  expect(lines.slice(0, 3)).toEqual([
    'Jewels · Random board, 5 × 10',
    expect.stringMatching(/^I scored 0 of .* · Rank 1 of 1$/),
    '⬜'.repeat(10),
  ]);

  const friend = await site.visit(lines[3]);
  expect(await board(friend)).toBe(seen);
  await friend.page.locator('.playable').first().click();
  await friend.finishAs('Bo');
  await friend.sees(/Your rank is 1\/2, your score is \d+ higher than Ann/);
});

test('without a clipboard, the link is shown to be copied by hand', async () => {
  const tab = await site.visit('#/pg/classic', {}, (context) =>
    context.addInitScript('delete Navigator.prototype.clipboard'),
  );
  await tab.button('Copy link').click();
  expect(await tab.page.getByLabel('Copy this').inputValue()).toBe(tab.page.url());
});

test('names are text, and a long one fits a small phone', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const spec = { kind: 'pg', moveLimit: 2 };
  await site.enter(spec, name, ['up', 'up']);
  await site.enter(spec, 'W'.repeat(32));
  const tab = await site.visit('#/pg/classic?moveLimit=2', PHONE);
  await tab.finishAs('x'.repeat(33));
  await tab.sees('A name has 1 to 32 characters.');
  await tab.sign('<b>Ann</b>');
  await tab.sees(`1 lower than ${name}`);
  await eventually(() => tab.page.locator('.leaderboard bdi').allTextContents(), [name, 'W'.repeat(32), '<b>Ann</b>']);
  expect(await tab.page.locator('img, bdi *').count()).toBe(0);
  await tab.isAccessible();
});

test('the name and the personal best are remembered', async () => {
  const tab = await site.visit('#/jewels/daily/2026-12-23');
  await tab.page.locator('.playable').first().click();
  const score = await tab.page.locator('.counters b').first().textContent();
  await tab.finishAs(' Zoë ');
  await tab.sees('Personal best');
  await tab.page.reload();
  await tab.button('Play again').click();
  await tab.button('Finish').click();
  expect(await tab.page.getByLabel('Your name').inputValue()).toBe('Zoë');
  await tab.button('Save my score').click();
  await tab.sees('You scored 0');
  await tab.sees(`Personal best ${score}`);
  await tab.link('gridgames').click();
  await tab.link('Free play').click();
  await tab.sees(`Score ${score}`);
});

test('the best score is waited for while another function solves the puzzle', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/classic?moveLimit=4');
  const busy = { status: 503, headers: { 'retry-after': '1' }, json: { code: 'unavailable', detail: 'Solving' } };
  let solvedAt;
  await tab.context.route('**/best', (route) => {
    solvedAt ??= Date.now() + 6000;
    return Date.now() < solvedAt ? route.fulfill(busy) : route.continue();
  });
  await tab.finishAs('Ann');
  await tab.sees(/^You scored 0$/);
  await tab.sees('You 0');
  expect(await tab.page.locator('.flag.best').count()).toBe(0);
  await tab.sees(/of a possible|Could not load/);
  expect(await tab.page.locator('.verdict').textContent()).toBe('You scored 0 of a possible 11');
});

test('a result keeps up with the leaderboard, and the best entry outlasts a worse one', async () => {
  const spec = { kind: 'pg', moveLimit: 5 };
  const tab = await site.visit('#/pg/classic?moveLimit=5');
  await tab.press('w', 'w');
  await tab.finishAs('Ann');
  await tab.sees('Your rank is 1/1');
  await site.enter(spec, 'דנה', ['up', 'up', 'up']);
  await tab.returnToTab();
  await tab.sees('Your rank is 2/2, your score is 5 lower than דנה');
  expect(await tab.page.locator('[role=status] bdi').allTextContents()).toEqual(['דנה']);
  await tab.button('Copy result').click();
  await eventually(tab.clipboard, expect.stringContaining('Rank 2 of 2'));

  await tab.button('Play again').click();
  await tab.link('Leaderboard').click();
  await tab.sees('Your rank is 2/2');
  await tab.button('Play again').click();
  await tab.finishAs('Ann');
  await tab.sees('Your rank is 3/3');
  expect(await tab.page.locator('[aria-current=true]').count()).toBe(2);
});

test('a long tie does not hide the names in the rank sentence, and a failed "Show more" says so beside it', async () => {
  site.expectFailedRequests();
  const spec = { kind: 'pg', moveLimit: 6 };
  await site.enter(spec, 'Top', ['up', 'up', 'up']);
  for (let index = 0; index < 24; index++) await site.enter(spec, `P${index}`, index < 12 ? ['up', 'up'] : []);
  await site.enter(spec, 'Mid', ['up', 'up', 'up']);
  const tab = await site.visit('#/pg/classic?moveLimit=6');
  await tab.press('w', 'w');
  await tab.finishAs('Ann');
  await tab.sees('Your rank is 3/27, your score is 1 higher than P12 and 5 lower than Top');
  await tab.context.setOffline(true);
  await tab.button('Show more').click();
  await tab.page.locator('.more [role=alert]').waitFor();
  await tab.context.setOffline(false);
  await eventually(() => tab.page.locator('tbody th').count(), 27);
});

test('the best score earns no badge with a hint', async () => {
  const tab = await site.visit(await site.linkTo({ kind: 'jewels', board: ['SSS'] }));
  await tab.button('Hint').click();
  await tab.button('Show the hint').click();
  await tab.sees('Hint:');
  await tab.press('Enter');
  await tab.button('See the result').click();
  await tab.sees('You scored 45 of a possible 45');
  expect(await tab.page.getByText('Perfect game').count()).toBe(0);
});

test('a result on a server that was reset leads to a fresh game', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/daily/2026-12-23');
  await tab.finishAs('Ann');
  await tab.sees('Watch the best line');

  const gone = { status: 404, json: { code: 'not-found', detail: 'There is no puzzle with this id' } };
  await tab.context.route('**/leaderboard*', (route) => route.fulfill(gone));
  await tab.returnToTab();
  await tab.sees('The server no longer has this puzzle');
  expect(await tab.page.getByText(/rank|no puzzle with/).count()).toBe(0);
  await tab.button('Play it afresh').click();
  await tab.page.locator('.playable').first().waitFor();
});

test('a free game’s review opens at the move that cost the most, and steps', async () => {
  const tab = await site.visit('#/pg/classic?moveLimit=3', PHONE);
  await tab.press('w', 'w');
  await tab.cell(1, 2).tap();
  await tab.sign('Ann');
  await tab.button('Review your moves').tap();
  const remark = () => tab.page.locator('.review .remark > *').allTextContents();
  await eventually(remark, ['Move 3 cost 5.', 'Left.', 'Better: Up to G.']);
  expect(await tab.page.locator('.better').getAttribute('aria-label')).toBe('prize G 5');
  await tab.isAccessible();
  await tab.press('ArrowLeft');
  await tab.page.reload();
  await eventually(remark, ['Move 2 cost nothing.', 'Up to P: +1.']);
  await tab.button('Nothing was left to take.').tap();
  await eventually(remark, ['Nothing was left to take.']);
});
