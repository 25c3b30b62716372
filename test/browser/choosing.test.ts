import { eventually, servePage } from './visit';

const site = servePage();

test('a board of one’s own shows its error at its line, then a preview, and is played', async () => {
  const tab = await site.visit('#/jewels/own');
  const box = tab.page.getByLabel('Type, paste or drop');
  await box.fill('Game grid:\ns s s\nT x T');
  await tab.sees('Line 3, column 3: “x” is not a symbol');
  expect(await tab.page.locator('mark').textContent()).toBe('x');
  await box.fill('Game grid:\ns s s\nT d T');
  await tab.cell(1, 2).waitFor();
  await tab.button('Play this board').click();
  await tab.counters(0, 0);
  // A first visit also asks for the challenges, to learn whether the site is private.
  expect(tab.requests.filter((path) => path !== '/challenges')).toEqual(['/puzzles']);
  await tab.cell(0, 0).click();
  await tab.counters(45, 1);
  await tab.page.goBack();
  expect(await box.inputValue()).toContain('T d T');
});

test('a file is read as it was saved, whether it is opened or dropped', async () => {
  const tab = await site.visit('#/pg/own');
  const box = tab.page.getByLabel('Type, paste or drop');
  const open = (buffer) =>
    tab.page.getByLabel('Open a file').setInputFiles({ name: 'gameGrid.txt', mimeType: 'text/plain', buffer });
  await open(Buffer.alloc(600_000));
  await tab.sees('gameGrid.txt is too large to be a board.');
  await open(Buffer.from('\ufeffABGG\r\nRTFP\r\nPKVI\r\nGVJ∗', 'utf16le'));
  await eventually(() => box.inputValue(), 'ABGG\nRTFP\nPKVI\nGVJ∗');

  const dataTransfer = await tab.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['PPGG\n*XXO\nGOPP\nKJHG'], 'gameGrid.txt'));
    return transfer;
  });
  await tab.page.dispatchEvent('h1', 'drop', { dataTransfer });
  await eventually(() => tab.cell(1, 0).getAttribute('aria-label'), 'star');
  await tab.page.getByLabel('Move limit').fill('3');
  await tab.button('Play this board').click();
  await tab.counters(0, 3);
  await tab.press('w', 's', 's');
  await tab.sign('Ann');
  await tab.sees('You scored 7 of a possible 7');
});

test('a random board needs a jewel, and a limit of 0 ends the game at once', async () => {
  const tab = await site.visit('#/jewels/random');
  for (const box of await tab.page.getByRole('checkbox').all()) await box.uncheck();
  await tab.button('Play a random board').click();
  await tab.sees('Jewels to use: choose at least one.');
  await tab.go('#/pg/random');
  await tab.page.getByLabel('Move limit').fill('0');
  await tab.button('Play the classic board with this limit').click();
  await tab.sees('No move is left: you scored 0');
  await tab.sign('Ann');
  await tab.sees('You scored 0 of a possible 0');
});

test('the forms keep my choices through Back and a reload, and P*G takes larger boards', async () => {
  const tab = await site.visit('#/pg/random');
  const field = (label) => tab.page.getByLabel(label);
  await field('Rows').fill('6.0');
  await field('Move limit').fill('17');
  await tab.button('Play a random board').click();
  await tab.sees('the move limit is from 0 to 16');
  await field('Move limit').fill('12');
  await tab.button('Play a random board').click();
  await tab.cell(5, 3).waitFor();
  const link = tab.page.url();
  expect(await tab.page.locator('.doubt').count()).toBe(0);
  await tab.page.goBack();
  await eventually(() => field('Move limit').inputValue(), '12');
  await tab.go(link.slice(0, -1));
  await tab.sees('This link seems cut short');

  await tab.go('#/jewels/random');
  await field('wildcard').uncheck();
  await tab.go('#/pg/own');
  await field('Type, paste or drop').fill('ABCDE\nABCDE\nAB*DE\nABCDG');
  await field('Move limit').fill('3');
  await tab.page.reload();
  await tab.cell(3, 4).waitFor();
  expect(await field('Move limit').inputValue()).toBe('3');
  await tab.page.goBack();
  expect([await field('wildcard').isChecked(), await field('square').isChecked()]).toEqual([false, true]);
});

test('the form for one’s own board says what is wrong with a file, and shows where', async () => {
  const tab = await site.visit('#/jewels/own');
  const box = tab.page.getByLabel('Type, paste or drop');
  const open = (text) =>
    tab.page.getByLabel('Open a file').setInputFiles({ name: 'a.txt', mimeType: '', buffer: Buffer.from(text) });
  await open('DST\nSTD');
  await tab.sees('No move on this board scores anything.');
  for (const [text, words] of [
    ['', 'a.txt is empty.'],
    ['PK\0\0', 'a.txt is not plain text.'],
    ['D'.repeat(600_000), 'a.txt is too large'],
  ]) {
    await open(text);
    await tab.sees(words);
    expect(await tab.cell(0, 0).count()).toBe(0);
  }
  await tab.button('Keep the board above').click();
  await tab.cell(1, 2).waitFor();

  await open(`${'DDD\r\n'.repeat(72)}DxD\r\n${'DDD\r\n'.repeat(20)}`);
  await tab.sees('Line 73, column 2');
  const seen = await box.evaluate((area: HTMLTextAreaElement) => ({
    atCaret: area.value[area.selectionStart],
    lineInTheMiddle: Math.ceil((94 * (area.scrollTop + area.clientHeight / 2)) / area.scrollHeight),
  }));
  expect(seen).toEqual({ atCaret: 'x', lineInTheMiddle: 73 });

  const dataTransfer = await tab.page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.setData('text/plain', 'SSS');
    return transfer;
  });
  await box.dispatchEvent('drop', { dataTransfer });
  await eventually(() => box.inputValue(), 'SSS');
});

test('back and forward move between the screens, and each new screen takes the focus', async () => {
  const tab = await site.visit('#/');
  await tab.sees(/New challenges in (\d+\sh\s)?\d+\smin/);
  const shows = (title) => eventually(() => tab.page.title(), `${title} · gridgames`);
  await tab.link('Free play').click();
  await tab.page.getByLabel('P*G boards').getByText('Random').click();
  await tab.button('Play the classic board with this limit').click();
  await tab.counters(0, 8);
  await tab.press('w');
  await tab.page.goBack();
  await shows('P*G · Random board');
  expect(await tab.page.locator('h1:focus').count()).toBe(1);
  await tab.page.goBack();
  await tab.sees('Unfinished');
  await tab.page.goForward();
  await tab.page.goForward();
  await eventually(() => tab.page.title(), expect.stringMatching(/^P\*G · Classic board/));
  await tab.counters(expect.any(Number), 7);
});

test('a link that leads nowhere says why', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/chess/classic');
  await tab.sees('This link leads to no puzzle.');
  await tab.go('#/pg/daily/2026-02-30');
  await tab.sees('There is no such day as “2026-02-30”.');
  await tab.go('#/pg/daily/2999-01-01');
  await tab.sees('That day has not begun.');
  expect(await tab.button('Try again').count()).toBe(0);
  await tab.go((await site.linkTo({ kind: 'pg' })).replace('pg', 'jewels'));
  await tab.sees('This link leads to no puzzle.');
});

test('a screen that cannot be drawn says so, and leaves a way out', async () => {
  const puzzle = { id: 'p', kind: 'pg', board: ['ABCD'], moveLimit: 8 };
  const tab = await site.visit('#/', {}, (context) =>
    context.route('**/puzzles', (route) => route.fulfill({ json: { puzzle } })),
  );
  await tab.page.evaluate("addEventListener('error', (event) => event.preventDefault())");
  await tab.link('Free play').click();
  await tab.page.getByLabel('P*G boards').getByText('Classic').click();
  await tab.sees('This screen could not be drawn.');
  await tab.link('Today’s challenges').click();
  await tab.sees('New challenges in');
});

test('a typed board comes back after the example or a drop has replaced it, by Ctrl+Z or by a button', async () => {
  const tab = await site.visit('#/jewels/own');
  const box = tab.page.getByLabel('Type, paste or drop');
  await box.pressSequentially('DDD');
  await tab.button('Use an example').click();
  await tab.button('Use an example').press('Enter');
  const example = await box.inputValue();
  const dataTransfer = await tab.page.evaluateHandle(() => new DataTransfer());
  await dataTransfer.evaluate((transfer) => transfer.setData('text/plain', 'My board:\nSSS'));
  await box.dispatchEvent('drop', { dataTransfer });
  await tab.sees('Line 1 is read as a title');
  await box.press('T');
  await tab.press('Control+z');
  await eventually(() => box.inputValue(), 'My board:\nSSS');
  await tab.press('Control+z');
  await eventually(() => box.inputValue(), example);
  await tab.button('Bring back my board').click();
  await eventually(() => box.inputValue(), 'DDD');
  expect(await tab.button('Bring back my board').count()).toBe(0);
});

test('a form’s error goes once a field is edited, and the classic board needs no size', async () => {
  const tab = await site.visit('#/pg/own');
  const field = (label) => tab.page.getByLabel(label);
  const error = tab.page.getByText('the move limit is from 0 to 16');
  async function correctTheLimit(button) {
    await field('Move limit').fill('17');
    await tab.button(button).click();
    await error.waitFor();
    await field('Move limit').fill('12');
    await error.waitFor({ state: 'detached' });
  }
  await field('Type, paste or drop').fill('ABCDE\nABCDE\nAB*DE\nABCDG');
  await correctTheLimit('Play this board');
  await tab.go('#/pg/random');
  await field('Rows').fill('6');
  await correctTheLimit('Play a random board');

  await field('Rows').fill('');
  await field('Move limit').fill('-1');
  await tab.button('Play the classic board with this limit').press('Enter');
  await tab.sees('the move limit is from 0 to 1000');
  await field('Move limit').fill('12');
  await tab.button('Play the classic board with this limit').press('Enter');
  await tab.counters(0, 12);
});
