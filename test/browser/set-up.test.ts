import { eventually, PHONE, servePage } from './visit';

const site = servePage();

/** As Chrome's translator does: neighbouring texts are joined, and each is swapped for a `<font>`, now and later. */
function translate() {
  function swapAll() {
    document.body.normalize();
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts.filter(({ parentElement }) => !parentElement.closest('font, [translate=no]'))) {
      text.replaceWith(Object.assign(document.createElement('font'), { textContent: text.data.toUpperCase() }));
    }
  }
  new MutationObserver(swapAll).observe(document.body, { subtree: true, childList: true, characterData: true });
  swapAll();
}

test('a translated page goes on changing, and stays translated', async () => {
  const tab = await site.visit(await site.linkTo({ kind: 'jewels', board: Array(5).fill('SSS') }));
  const text = (selector) => () => tab.page.locator(selector).textContent();
  await tab.page.evaluate(translate);
  for (const row of [0, 1, 2]) await tab.cell(row, 0).click();
  await eventually(text('.counters'), 'SCORE 135MOVES 3SAVED');
  await tab.button('FINISH').click();
  await tab.page.getByLabel('YOUR NAME').fill('Ann');
  await tab.press('Enter');
  await eventually(text('.verdict'), 'YOU SCORED 135 OF A POSSIBLE 225');
  await eventually(text('.verdict + p'), 'YOUR RANK IS 1/1');
  await tab.link('WATCH YOUR GAME').click();
  await tab.button('END').click();
  await eventually(text('.counters'), 'SCORE 135MOVES 3STEP 3 OF 3');
});

test.each(['#/jewels/classic', '#/pg/seed/a?rows=6&cols=6'])(
  'held sideways, %s has the board, the score and Undo in view',
  async (link) => {
    const tab = await site.visit(link, { ...PHONE, viewport: { width: 844, height: 340 } });
    for (const part of [tab.page.getByRole('grid'), tab.page.locator('.counters'), tab.button('Undo')]) {
      const { y, height } = await part.boundingBox();
      expect([y >= 0, y + height <= 340]).toEqual([true, true]);
    }
  },
);

test('with text twice as large, no word on a button is broken, and the banner covers nothing', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/pg/classic', PHONE);
  await tab.page.evaluate(() => document.documentElement.style.setProperty('font-size', '200%'));
  await tab.context.setOffline(true);
  await tab.cell(2, 3).tap();
  await tab.sees('Out of touch');
  const lines = await tab.page.locator('.tools button').evaluateAll((buttons) =>
    buttons.map((button) => {
      const range = new Range();
      range.selectNodeContents(button);
      return range.getClientRects().length;
    }),
  );
  expect(lines).toEqual([1, 1, 1, 1]);
  const banner = await tab.page.locator('.banner').boundingBox();
  expect(banner.y + banner.height).toBeLessThanOrEqual((await tab.page.locator('h1').boundingBox()).y);
  await tab.isAccessible();
  await tab.context.setOffline(false);
  await tab.finishAs('Ann');
  await tab.link('Watch the best line').waitFor();
  await tab.isAccessible();
});

test('a request that hangs gets a word, which goes with the reply', async () => {
  const tab = await site.visit('#/jewels/classic');
  let answer;
  const answered = new Promise((resolve) => {
    answer = resolve;
  });
  await tab.context.route('**/leaderboard*', (route) => answered.then(() => route.continue()));
  await tab.link('Leaderboard').click();
  await tab.sees('This is taking longer than usual');
  await tab.sees('The server is slow to answer.');
  answer();
  await tab.sees('Nobody is ranked');
  expect(await tab.page.locator('.banner').textContent()).toBe('');
});

test('a spent allowance is explained, and not asked about again', async () => {
  site.expectFailedRequests();
  const detail = 'This address has used its allowance for today. It starts again at midnight UTC';
  const spent = { status: 429, headers: { 'retry-after': '40000' }, json: { code: 'allowance-spent', detail } };
  const tab = await site.visit('#/pg/classic', {}, (context) =>
    context.route('**/puzzles', (route) => route.fulfill(spent)),
  );
  await tab.sees('The site has used up its allowance for now.');
  // A first visit also asks for the challenges, to learn whether the site is private.
  await eventually(() => tab.requests.toSorted(), ['/challenges', '/puzzles']);
  expect(await tab.button('Try again').count()).toBe(0);
});

test('on a translated page, text beside an element changes too, and text that goes leaves nothing behind', async () => {
  const tab = await site.visit('#/jewels/own');
  const box = tab.page.locator('textarea');
  await tab.page.evaluate(translate);
  const preview = () => tab.page.locator('h2').textContent();
  const flaw = () => tab.page.locator('.flaw').textContent();
  await box.fill('DDx');
  await eventually(flaw, expect.stringMatching(/^LINE 1, COLUMN 3: .*DDx$/));
  await box.fill('SSS\nyS');
  await eventually(flaw, expect.stringMatching(/^LINE 2, COLUMN 1: .*\.yS$/));
  await box.fill('SSS');
  await eventually(preview, 'PREVIEW 1 × 3');
  await box.fill('');
  await eventually(preview, 'PREVIEW ');
});

test('a text keeps the space between it and an element', async () => {
  const tab = await site.visit('#/challenge/pg/2026-12-23', PHONE);
  await tab.button('Skip').click();
  await tab.step();
  await eventually(() => tab.page.getByRole('button', { name: /^Undo/ }).innerText(), 'Undo −2');
});
