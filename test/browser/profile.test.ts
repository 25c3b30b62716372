/** The profile, and who sees a player's name. */
import { challengeOn } from './moves';
import { eventually, PHONE, servePage } from './visit';

const site = servePage();

const register = (name) => site.api().call('createPlayer', { body: { name } });

async function visitAs({ key, player }, options = {}) {
  const tab = await site.visit(`#/me/${key}`, options);
  await tab.page.getByRole('heading', { name: player.name }).waitFor();
  return tab;
}

async function found(name, owner, ...members) {
  const { club } = await site.api().call('createClub', { token: owner.key, body: { name } });
  for (const { key } of members)
    await site.api().call('joinClub', { id: club.id, token: key, body: { invite: club.invite } });
}

/** Hands in the day's P*G at its target, less 2 points for each takeback. */
async function play({ key }, date, takebacks = 0) {
  const { line: moves } = await challengeOn(site, date, 'pg');
  return (await site.api().call('handIn', { kind: 'pg', date, token: key, body: { moves, takebacks } })).game;
}

test('a leaderboard and a replay name me and my club-mates, but nobody else who is unlisted', async () => {
  const [ann, bo, cy, di] = await Promise.all(['Ann', 'Bo', 'Cy', 'Di'].map(register));
  await found('Family', ann, bo);
  await found('Office', cy);
  const games = [];
  for (const [takebacks, player] of [ann, bo, cy, di].entries())
    games.push(await play(player, '2026-12-23', takebacks));

  const tab = await visitAs(ann);
  await tab.go('#/challenge/pg/2026-12-23');
  await eventually(() => tab.page.locator('.leaderboard bdi').allTextContents(), ['Ann', 'Bo', 'Club player', 'Di']);
  await site.setTime('2026-12-24T12:00Z');
  await tab.go(`#/challenge/pg/2026-12-23/${games[1].id}`);
  await tab.sees('The game of Bo');
  await tab.go(`#/challenge/pg/2026-12-23/${games[2].id}`);
  await tab.sees('The game of Club player');
  await tab.link('Play it as practice').click();
  await tab.link('Watch the solution').click();
  await tab.link('Back to practice').waitFor();
});

test('free play suggests my name only once I have listed it', async () => {
  const eve = await register('Eve');
  await found('Class', eve);
  const tab = await visitAs(eve, PHONE);
  async function suggestion() {
    await tab.go('#/pg/classic');
    await tab.button('Finish').click();
    await tab.sees('This leaderboard is public.');
    return () => tab.page.getByLabel('Your name').inputValue();
  }
  await tab.sees('Everyone else sees “Club player”.');
  expect(await (await suggestion())()).toBe('');

  await tab.go('#/me');
  await tab.page.getByRole('switch', { checked: false }).click();
  await tab.sees('Anyone can see your name');
  await tab.page.getByRole('switch', { checked: true }).waitFor();
  await eventually(await suggestion(), 'Eve');
});

test('the chart has each week’s average, with a gap for a week off, and the same figures as a table', async () => {
  const fay = await register('Fay');
  for (const [date, takebacks] of [
    ['2026-12-08', 1],
    ['2026-12-09', 2],
    ['2026-12-23', 0],
  ])
    await play(fay, date, takebacks);
  const tab = await visitAs(fay, PHONE);
  await tab.sees('Points294');
  await tab.page.getByText('Show as a table').click();
  const column = (await tab.page.locator('.chart thead th').allTextContents()).indexOf('P*G') + 1;
  expect(await tab.page.locator(`.chart td:nth-child(${column})`).allTextContents()).toEqual(['100', '–', '97']);
  const lines = await tab.page
    .locator('.plot > svg .line')
    .evaluateAll((all) => all.map((line) => line.getAttribute('d')));
  expect(lines[column - 2]).toBe('M0 3M100 0');
  // A dashed dot would not be drawn, and a week with no neighbour is only a dot.
  for (const dots of await tab.page.locator('.plot > svg .dots').all())
    expect(await dots.evaluate((path) => getComputedStyle(path).strokeDasharray)).toBe('none');
  await tab.isAccessible();
});

test('deleting a profile says which clubs are handed on, and which are deleted', async () => {
  const [gus, hal] = await Promise.all(['Gus', 'Hal'].map(register));
  await found('Chess', gus, hal);
  await found('Alone', gus);
  await found('Other', hal, gus);
  const tab = await visitAs(gus, PHONE);
  await tab.page.locator('[aria-disabled=false]', { hasText: 'Delete my profile' }).click();
  const said = async () => (await tab.page.locator('dialog b').allTextContents()).sort();
  await eventually(said, ['Hal becomes the owner of Chess.', 'Your club Alone is deleted.']);
  await tab.isAccessible();
});

test('a profile that cannot be loaded says so once, and one tap brings all of it', async () => {
  site.expectFailedRequests();
  const ida = await register('Ida');
  await play(ida, '2026-12-23');
  const tab = await visitAs(ida, PHONE);
  await tab.context.route('**/api/**', (route) => route.abort());
  await tab.page.reload();
  await tab.sees('Could not load this.');
  await tab.page.locator('.waiting').first().waitFor({ state: 'detached' });
  await eventually(() => tab.button('Try again').count(), 1);
  await tab.context.unrouteAll();
  await tab.button('Try again').click();
  for (const text of ['Your last 12 months', 'Show my name outside my clubs', 'Your passkeys']) await tab.sees(text);
});
