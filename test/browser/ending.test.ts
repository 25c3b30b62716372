/** The end of a free game, and which result it leads to. */
import { servePage } from './visit';

jest.setTimeout(180_000);
const site = servePage();

const nameField = (tab) => tab.page.getByLabel('Your name');

test('keys after the last move play on or do nothing, and never reach the name', async () => {
  const tab = await site.visit(await site.linkTo({ kind: 'jewels', board: ['SSS'] }));
  await tab.press('n', 'Enter');
  await tab.sees('No move is left: you scored 45');
  await tab.press('n', 'Enter');
  expect([await nameField(tab).inputValue(), (await tab.saved()).status.is]).toEqual(['', 'playing']);
  await tab.press('u');
  await tab.counters(45, 1);
  await tab.press('Control+z');
  await tab.counters(0, 0);
});

test('a name that is half typed survives a reload, Back and the dialog', async () => {
  const tab = await site.visit('#/pg/classic?moveLimit=1');
  await tab.press('w');
  await nameField(tab).fill('Zo');
  await tab.page.reload();
  expect(await nameField(tab).inputValue()).toBe('Zo');
  await tab.link('Leaderboard').click();
  await tab.link('Back to your game').waitFor();
  await tab.page.goBack();
  expect(await nameField(tab).inputValue()).toBe('Zo');
  await tab.button('Finish').click();
  expect(await tab.page.getByRole('dialog').getByLabel('Your name').inputValue()).toBe('Zo');
  await tab.sees('The name stays on this score for good.');
});

test('the question does not come back after another tab has answered it', async () => {
  const first = await site.visit('#/pg/seed/asked');
  await first.press('w');
  await first.button('Finish').click();
  const second = await first.openTab('#/pg/seed/asked');
  await second.finishAs('Ann');
  await second.sees('Your rank is 1/1');
  await first.button('Play again').click();
  await first.counters(0, 8);
  expect(await first.page.getByRole('dialog').count()).toBe(0);
});

test('the result is the latest game’s, and one that took a hint has no rank', async () => {
  const tab = await site.visit('#/pg/classic');
  for (const [keys, score] of [
    ['www', 6],
    ['ww', 1],
  ]) {
    await tab.counters(0, 8);
    await tab.press(...keys);
    await tab.finishAs('Ann');
    await tab.sees(`You scored ${score} of`);
    await tab.button('Play again').click();
  }
  await tab.counters(0, 8);
  await tab.page.goBack();
  await tab.sees('You scored 1 of');

  await tab.button('Play again').click();
  await tab.button('Hint').click();
  await tab.button('Show the hint').click();
  await tab.sees('Hint:');
  await tab.button('Finish').click();
  await tab.button('See the result').click();
  await tab.sees('2 played');
  await tab.sees('You took a hint, so this game is not ranked.');
  expect(await tab.page.getByText('Your rank').count()).toBe(0);
});

test('a better line that the review finds becomes the best score above it', async () => {
  const tab = await site.visit('#/pg/classic?moveLimit=4');
  // What a search finds depends on the machine's speed, so the weak first answer is given here.
  const weak = { score: 6, moves: ['up', 'up', 'up'], optimal: false, upperBound: 99 };
  await tab.context.route('**/best', (route) => route.fulfill({ json: weak }), { times: 1 });
  await tab.press('w', 'w', 'w');
  await tab.finishAs('Ann');
  await tab.sees('You scored 6 of the best known 6');
  await tab.button('Review your moves').click();
  await tab.sees('You scored 6 of a possible 11');
});

test('today’s challenge as a free game says what it is, and leaves no warning', async () => {
  site.expectFailedRequests();
  const { challenges } = await site.api().call('getChallenges', {});
  const { kind, board, moveLimit } = challenges.find((challenge) => challenge.kind === 'pg');
  const tab = await site.visit(await site.linkTo({ kind, board, moveLimit }));
  await tab.press('w');
  await tab.sees('This board is a daily challenge');
  await tab.page.reload();
  await tab.link('Play today’s P*G').click();
  await tab.button('Skip').waitFor();
  expect(await tab.page.getByText('Out of touch').count()).toBe(0);
});

test('a result is known under every link to its puzzle, and keeps its neighbours in a long tie after Play again', async () => {
  const spec = { kind: 'pg', seed: 'tie', moveLimit: 8 };
  const { puzzle } = await site.api().createPuzzle(spec);
  const { moves } = await site.api().getBest(puzzle.id);
  const tab = await site.visit('#/pg/seed/tie');
  await tab.press(...moves.map((move) => ({ up: 'w', down: 'z', left: 'a', right: 's' })[move]));
  await tab.button('Finish').click();
  await tab.page.getByRole('dialog').getByLabel('Your name').fill('Ann');
  await tab.press('Enter');
  await tab.sees('Your rank is 1/1');
  for (let rival = 0; rival < 12; rival++) await site.enter(spec, `Rival ${rival}`, moves);
  await site.enter(spec, 'Last');

  await tab.button('Play again').click();
  await tab.go('#/scores/pg/seed/tie?moveLimit=8');
  await tab.sees(/Your rank is 1\/14, your score is \d+ higher than Last/);
  await tab.sees('Personal best');
  expect(await tab.page.locator('tr[aria-current=true] bdi').allTextContents()).toEqual(['Ann']);
});
