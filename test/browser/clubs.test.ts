import { readFileSync } from 'node:fs';
import { countResults, rankRows } from '../../shared/engine/club-rule';
import { addDays } from '../../shared/engine/days';
import { eventually, PHONE, servePage } from './visit';

const MONDAY = '2026-12-14';
const site = servePage({ at: `${MONDAY}T09:00:00Z` });

const table = (tab, name) => tab.page.getByRole('table', { name, exact: true });
const namesIn = (tab, name) => table(tab, name).locator('tbody th').allTextContents();

/** Hands in a try at Jewels, of the richest move each time, and gives its points. */
async function play(token, date, { moves = 1, takeback = false } = {}) {
  const api = site.api();
  let { game } = await api.call('startTry', { kind: 'jewels', date, token });
  const access = { id: game.id, token };
  for (let made = 0; made < moves && game.legalMoves.length > 0; made++) {
    const richest = game.legalMoves[game.legalPoints.indexOf(Math.max(...game.legalPoints))];
    ({ game } = await api.move(access, game.version, [richest]));
  }
  if (takeback) await api.undo(access, game.version);
  return (await api.finish(access)).result.points;
}

async function join(invite, name) {
  const tab = await site.visit(`${invite}.`, PHONE);
  await tab.page.getByLabel('Your name').fill(name);
  await tab.doubleTap(tab.button('Join the club'));
  await tab.sees('You have joined');
  await tab.link('Play today’s Jewels').click();
  await tab.cell(0, 0).waitFor();
  expect(tab.page.url()).toContain('#/challenge/jewels');
  return { ...tab, ...(await tab.player()), name };
}

test('a club of three plays for a week, in which one changes device and one is removed', async () => {
  site.expectFailedRequests();
  const owner = await site.visit('#/clubs', PHONE);
  await owner.page.getByLabel('Club name').fill('Family');
  await owner.page.getByLabel('Your name').fill('Ann');
  await owner.page.getByLabel('All seven days').check();
  await owner.doubleTap(owner.button('Start the club'));
  await owner.page.getByRole('img', { name: 'The link as a QR code' }).waitFor();
  await owner.isAccessible();
  await owner.button('Copy link').click();
  const invite = await owner.clipboard();
  expect(invite).toMatch(/^http:[^#]+\/#\/join\/\w+\/\w+$/);
  const club = owner.page.url();
  const ann = { ...(await owner.player()), name: 'Ann' };
  const bob = await join(invite, 'Bob');
  const other = await join(invite, 'ann');
  const [annTagged, otherTagged] = [ann, other].map(({ name, id }) =>
    expect.stringContaining(`${name} #${id.slice(0, 3)}`),
  );

  // Monday. Bob's lead is certain, since each further move earns something.
  const points = { ann: [await play(ann.key, MONDAY)], bob: [await play(bob.key, MONDAY, { moves: 3 })] };
  await bob.page.reload();
  await bob.sees('Family 2 of 3 played');
  await play(other.key, MONDAY, { takeback: true });
  await bob.returnToTab();
  await eventually(() => namesIn(bob, 'Family'), ['Bob', annTagged, otherTagged]);
  await bob.isAccessible();
  await owner.returnToTab();
  await owner.button('Today').click();
  await eventually(() => namesIn(owner, 'Today'), ['Bob', annTagged, otherTagged]);
  await owner.sees('1 takeback');
  await owner.isAccessible();

  // Bob moves to a new phone, on which somebody else has played.
  await bob.go('#/me');
  await bob.button('Show my link').click();
  await bob.isAccessible();
  const privateLink = await bob.page.getByLabel('Private link', { exact: true }).inputValue();
  const guest = await site.api().call('createPlayer', { body: { name: 'Guest' } });
  const phone = await site.visit('#/me', { ...PHONE, colorScheme: 'dark' });
  const urls = [];
  phone.context.on('request', (request) => urls.push(request.url().split('#')[0]));
  await phone.button('I already play').click();
  await phone.page.getByLabel('Paste your private link').fill(`Mine: ${privateLink.replace(bob.key, guest.key)}.`);
  await phone.button('Open').click();
  await phone.sees('Welcome back, Guest');
  await phone.go(privateLink);
  await phone.sees('Welcome back, Bob');
  expect(phone.page.url()).toMatch(/#\/me$/);
  expect((await phone.player()).key).toBe(bob.key);
  await phone.go('#/jewels/past');
  await phone.link(`December 14: ${points.bob[0]} points`).waitFor();
  const history = await (await phone.context.newCDPSession(phone.page)).send('Page.getNavigationHistory');
  expect([...urls, ...history.entries.map(({ url }) => url)].filter((url) => url.includes(bob.key))).toEqual([]);

  // The owner removes the other ann, who can neither read on nor return by the old invite.
  await other.go(invite);
  await other.link('See the table').click();
  await table(other, 'This week').waitFor();
  await owner.page.getByText('Invite and manage').click();
  await owner.page.getByRole('button', { name: /^Remove ann/ }).click();
  await owner.isAccessible();
  await owner.answer('Remove');
  await owner.sees('Members 2');
  await eventually(
    () => owner.page.getByLabel('Invite link', { exact: true }).inputValue(),
    expect.not.stringContaining(invite),
  );
  await other.returnToTab();
  await other.sees('You are not a member of this club.');
  expect(await other.page.getByRole('table').count()).toBe(0);
  await other.go(invite);
  await other.sees('This invite is no longer good.');
  await other.link('Today’s challenges').waitFor();

  for (let day = 1; day < 7; day++) {
    const date = addDays(MONDAY, day);
    await site.setTime(`${date}T09:00:00Z`);
    points.ann.push(day === 3 ? '·' : await play(ann.key, date));
    points.bob.push(await play((await phone.player()).key, date, { moves: 3 }));
  }
  const [annTotal, bobTotal] = [points.ann, points.bob].map((days) => days.reduce((sum, day) => sum + (+day || 0), 0));
  await owner.go(club);
  await owner.button('Show the days').click();
  await eventually(
    () => table(owner, 'This week').locator('tbody tr > *').allTextContents(),
    [1, 'Bob', ...points.bob, bobTotal, 2, 'Ann', ...points.ann, annTotal].map(String),
  );
  await owner.isAccessible();
  await owner.button('Copy as text').click();
  expect(await owner.clipboard()).toMatch(
    new RegExp(`^🧩 Family · 14.+20 Dec, so far\n🥇 Bob: ${bobTotal}\n🥈 Ann: ${annTotal}$`),
  );
  const [file] = await Promise.all([owner.page.waitForEvent('download'), owner.button('Download CSV').click()]);
  expect(readFileSync(await file.path(), 'utf8')).toContain(`1,"Bob",${points.bob},${bobTotal},${bobTotal}\r\n`);
  await phone.go('#/');
  await phone.link(`Family 1st of 2 ${bobTotal} points`).waitFor();

  // On the next Monday, the tab that was left open has a new week and a winner.
  await site.setTime(`${addDays(MONDAY, 7)}T09:00:00Z`);
  await owner.returnToTab();
  await owner.sees(/21.+27 Dec/);
  await owner.button('Winners').click();
  await owner.sees(new RegExp(`14.+20 Dec 🏆 Bob ${bobTotal} points`));
  await owner.page.locator('.past-week summary').click();
  await owner.button('Download CSV').waitFor();
  await owner.isAccessible();
  await owner.button('30 days').click();
  await eventually(
    () => table(owner, 'Last 30 days').locator('tbody tr > *').allTextContents(),
    [1, 'Bob', 7, bobTotal, 2, 'Ann', 6, annTotal].map(String),
  );

  // Ann renames the club and leaves it to Bob, who deletes it and then himself.
  await owner.page.getByText('Invite and manage').click();
  await owner.page.getByLabel('Club name').fill('Cousins');
  await owner.button('Rename').click();
  await owner.answer('Rename');
  await owner.page.getByRole('heading', { name: 'Cousins', exact: true }).locator('[translate=no]').waitFor();
  await owner.button('Leave club').click();
  await owner.sees('Bob becomes the owner.');
  await owner.answer('Leave');
  await owner.sees('Start a club');
  await phone.go(`${club}/members`);
  await phone.button('Delete club').click();
  await phone.answer('Delete');
  await phone.sees('Start a club');
  expect((await site.api().call('getMe', { token: bob.key })).clubs).toEqual([]);
  await phone.go('#/me');
  await phone.sees('Day streak7');
  await phone.isAccessible();
  await phone.page.getByRole('textbox', { name: 'Your name' }).fill('Robert');
  await phone.button('Save').click();
  await phone.page.getByRole('heading', { name: 'Robert' }).waitFor();
  await phone.button('Delete my profile').click();
  await phone.answer('Delete');
  await phone.sees('Your profile has been deleted.');
  await phone.go(privateLink);
  await phone.sees('This private link does not work.');
}, 380_000);

test('a club of 200 fits a small phone, and shows the player’s own row however low it is', async () => {
  const { player, key } = await site.api().call('createPlayer', { body: { name: 'Last' } });
  const { club } = await site.api().call('createClub', { token: key, body: { name: 'W'.repeat(32) } });
  const results = (points) =>
    ['jewels', 'pg', 'a-third-kind'].flatMap((kind) =>
      Array.from({ length: 7 }, (_, day) => ({ kind, date: addDays(MONDAY, day), points, takebacks: 12 })),
    );
  const rowOf = (player, points) => ({
    player,
    results: results(points),
    ...countResults(results(points), 'best-5'),
  });
  const rows = Array.from({ length: 199 }, (_, n) =>
    rowOf({ id: `${n}abc`, name: n < 2 ? 'W'.repeat(32) : `Member ${n}` }, 100 - (n >> 2)),
  );
  const week = { from: MONDAY, to: addDays(MONDAY, 6), began: MONDAY, counts: 'best-5', final: false, tags: {} };
  const json = { club, ...week, rows: rankRows([...rows, rowOf(player, 1)]) };
  const tab = await site.visit(`#/me/${key}`, PHONE, async (context) => {
    const members = json.rows.map((row) => ({ player: row.player, joinedAt: null, firstWeek: MONDAY, leftWeek: null }));
    await context.route('**/standings?*', (route) => route.fulfill({ json }));
    await context.route('**/api/**/members', (route) => route.fulfill({ json: { members, tags: {} } }));
  });
  await tab.sees('Welcome back');
  await tab.go(`#/club/${club.id}`);
  await eventually(async () => (await namesIn(tab, 'This week')).slice(19), ['Member 19', 'Last']);
  await tab.isAccessible();
  await tab.button('Show all 200').click();
  await eventually(async () => (await namesIn(tab, 'This week')).length, 200);
  await tab.button('Today').click();
  await tab.isAccessible();
  // A kind that the site no longer has keeps its column, and three columns keep their distance.
  const gaps = await table(tab, 'Today')
    .locator('tbody tr')
    .first()
    .evaluate((row) => {
      const cells = [...row.querySelectorAll('td')].slice(1, -1).map((cell) => {
        const text = document.createRange();
        text.selectNodeContents(cell);
        return text.getBoundingClientRect();
      });
      return cells.slice(1).map((cell, index) => cell.left - cells[index].right >= 4);
    });
  expect(gaps).toEqual([true, true]);

  const readings = () => tab.requests.filter((path) => path.endsWith('/standings')).length;
  const before = readings();
  await tab.returnToTab();
  await eventually(() => readings() > before, true);
  await tab.go('#/clubs');
  await tab.sees('200th of 200');
  await tab.page.goBack();
  await table(tab, 'Today').waitFor();

  await tab.page.getByText('200 members').click();
  await tab.page.getByLabel('Find a member').fill('member 198');
  await eventually(() => tab.page.locator('.members bdi').allTextContents(), ['Member 198']);
  await tab.page.getByLabel('Find a member').fill('nobody');
  await tab.sees('No member has that name.');

  // With large text, a question still opens at its start.
  await tab.page.evaluate(() => document.documentElement.style.setProperty('font-size', '200%'));
  await tab.button('Delete club').click();
  expect((await tab.page.getByRole('dialog').getByRole('heading').boundingBox()).y).toBeGreaterThan(0);
  await tab.press('Escape');

  // A profile that was deleted elsewhere is not passed off as a removal from the club.
  site.expectFailedRequests();
  await tab.context.unrouteAll();
  await site.api().call('deleteMe', { token: key });
  await tab.page.reload();
  await tab.sees('This site no longer knows your profile.');
}, 120_000);

test('a member’s open table is read again for ten minutes only, however many people join meanwhile', async () => {
  const api = site.api();
  const owner = await api.createPlayer({ name: 'Teacher' });
  const { club } = await api.call('createClub', { token: owner.key, body: { name: 'Class' } });
  const newcomer = (name) => api.createPlayer({ name, club: club.id, invite: club.invite });
  const tab = await site.visit(`#/me/${(await newcomer('First')).key}`, PHONE);
  await tab.sees('Welcome back');
  await tab.go(`#/club/${club.id}`);
  await tab.sees('2 members');
  const readings = (route) => tab.requests.filter((path) => path.endsWith(route)).length;
  const winners = readings('/weeks');
  for (const [n, seconds] of [60, 60, 120, 120, 240].entries()) {
    await newcomer(`Pupil ${n}`);
    await tab.context.clock.fastForward(seconds * 1000);
    await tab.sees(`${3 + n} members`);
  }
  const tables = readings('/standings');
  await tab.context.clock.fastForward(600_000);
  await tab.sees(/Updated .+ ago/);
  expect(readings('/standings')).toBe(tables);
  expect(readings('/weeks') - winners).toBeLessThanOrEqual(2);
}, 120_000);

test('an office club plays for two weeks, and its winners stay winners', async () => {
  site.expectFailedRequests();
  const api = site.api();
  const owner = await site.visit('#/clubs', PHONE);
  async function startOffice() {
    await owner.page.getByLabel('Club name').fill('Office');
    await owner.button('Start the club').click();
  }
  await owner.page.getByLabel('Your name').fill('Ann');
  await startOffice();
  await owner.sees('best five days count');
  await owner.sees('Keep your player safe');
  const club = owner.page.url();
  const leaked = await owner.page.getByLabel('Invite link', { exact: true }).inputValue();
  await owner.go('#/clubs');
  await owner.link('Office Still to play this week').waitFor();
  await startOffice();
  await owner.sees('You already have a club with this name.');

  // A leaked invite is replaced, and says so at once. The new one names the club before it asks for a name.
  await owner.go(`${club}/members`);
  await owner.button('Replace the link').click();
  await owner.answer('Replace');
  const inviteShown = () => owner.page.getByLabel('Invite link', { exact: true }).inputValue();
  await eventually(async () => (await inviteShown()) === leaked, false);
  const invite = await inviteShown();
  const bo = await site.visit(leaked, PHONE);
  await bo.sees('This invite is no longer good.');
  expect(await bo.page.getByLabel('Your name').count()).toBe(0);
  await bo.go(invite);
  await bo.sees('1 member, run by Ann.');
  await bo.isAccessible();
  await bo.page.getByLabel('Your name').fill('Bo');
  await bo.button('Join the club').click();
  await bo.sees('You have joined');
  await bo.link('See the table').click();

  // The owner, who is showing the code, sees people arrive without touching the screen.
  const [id, secret] = invite.split('/').slice(-2);
  const newcomer = (name) => api.createPlayer({ name, club: id, invite: secret });
  const cy = await newcomer('Cyprian Featherstonehaugh');
  await owner.sees('Members 3');

  const [ann, boKey] = [await owner.player(), (await bo.player()).key];
  for (let day = 0; day < 7; day++) {
    const date = addDays(MONDAY, day);
    await site.setTime(`${date}T09:00:00Z`);
    await play(ann.key, date);
    if (day < 5) await play(boKey, date, { moves: 4 });
    if (day === 1) await play(cy.key, date);
  }
  await bo.button('Week').click();
  await eventually(() => namesIn(bo, 'This week'), ['Bo', 'Ann', cy.player.name]);
  await bo.page.getByRole('img', { name: '7 days played, 5 counted' }).waitFor();
  await bo.isAccessible();
  await bo.sees('Beat this next week');
  await bo.page.emulateMedia({ forcedColors: 'active' });
  const fillOf = (mark) =>
    bo.page
      .locator(`.day-marks .${mark}`)
      .first()
      .evaluate((i) => getComputedStyle(i).backgroundColor);
  expect([await fillOf('counts'), await fillOf('played')]).toEqual(['rgb(0, 0, 0)', 'rgba(0, 0, 0, 0)']);
  await bo.page.emulateMedia({ forcedColors: 'none' });
  await bo.button('Show the days').click();
  expect(await table(bo, 'This week').locator('s').count()).toBe(2);

  // The week closes at 01:00, also for a page that stays open.
  const nextMonday = addDays(MONDAY, 7);
  await site.setTime(`${nextMonday}T00:30:00Z`);
  await bo.sees('Last week can still change');
  expect(await bo.page.getByText('won last week').count()).toBe(0);
  await site.setTime(`${nextMonday}T01:00:30Z`);
  await bo.sees('You won last week');
  await bo.go('#/');
  await bo.sees('You won last week');
  await bo.go('#/me');
  await bo.link('Office 1 week won').waitFor();

  // Bo loses her phone and joins again. The owner gives her the old row.
  const again = await newcomer('Bo');
  const kept = await play(boKey, nextMonday, { moves: 4 });
  const dropped = await play(again.key, nextMonday);
  await owner.button('Refresh').click();
  await owner.sees('Members 4');
  await owner.sees(/joined 21 Dec 2026, \d\d:\d\d · last played Mon/);
  const oldTag = `#${(await bo.player()).id.slice(0, 3)}`;
  await owner.page.getByRole('button', { name: `Replace Bo ${oldTag}` }).click();
  await owner.answer('Replace');
  await owner.page.getByLabel('Their new row').selectOption(again.player.id);
  await owner.sees(`Jewels on Monday: the new row’s ${dropped} gives way to the old row’s ${kept}.`);
  await owner.isAccessible();
  await owner.answer('Replace');
  await owner.sees('Members 3');
  await bo.go(club);
  await bo.sees('You are not a member of this club.');
  await owner.page.getByLabel('Monday to Friday').click();
  await owner.answer('Change');
  await eventually(() => owner.page.getByLabel('Monday to Friday').isChecked(), true);

  await play(ann.key, nextMonday);
  await owner.go(`#/challenge/jewels/${nextMonday}`);
  await owner.sees('You are 2nd today, and 2nd in the week.');

  await site.setTime(`${addDays(MONDAY, 14)}T09:00:00Z`);
  await owner.go(club);
  await owner.sees('Bo won last week');
  await owner.button('Winners').click();
  await owner.sees('Bo 2 wins');
  expect(await owner.page.locator('.past-week').count()).toBe(2);
  await owner.page.locator('.past-week summary').last().click();
  await owner.sees('best five days count. This table is final.');
  await owner.isAccessible();

  // If the reading after a removal fails, the removed member and the dead invite are not left on show.
  await owner.go(`${club}/members`);
  await owner.button('Remove Bo').click();
  await owner.page.getByLabel('They cheated').check();
  await owner.context.route('**/standings?*', (route) => route.abort());
  await owner.answer('Remove');
  await owner.sees('Could not load this.');
  expect(await owner.page.locator('.members, .qr').count()).toBe(0);
  await owner.context.unrouteAll();
  await owner.link('Back to the table').click();
  await owner.sees('You won last week');
}, 380_000);

test('a member who improves sees their form rise, and is named beside the winner', async () => {
  const api = site.api();
  const ann = await api.createPlayer({ name: 'Ann' });
  const { club } = await api.call('createClub', { token: ann.key, body: { name: 'Family' } });
  const mia = await api.createPlayer({ name: 'Mia', club: club.id, invite: club.invite });
  for (const day of [3, 4, 5, 6, 7, 8, 9, 10]) {
    const date = addDays(MONDAY, day);
    await site.setTime(`${date}T09:00:00Z`);
    await play(ann.key, date, { moves: 3 });
    await play(mia.key, date, { moves: day < 7 ? 0 : 1 });
  }
  const tab = await site.visit(`#/me/${mia.key}`, PHONE);
  await tab.sees('Welcome back');
  await tab.go(`#/club/${club.id}`);
  await tab.sees('You are doing better than in your earlier weeks');
  await tab.isAccessible();

  await site.setTime(`${addDays(MONDAY, 14)}T09:00:00Z`);
  await tab.button('Winners').click();
  await tab.sees(/21.+27 Dec 🏆 Ann \d+ points 🌟 Mia rose by/);
  await tab.isAccessible();
  await tab.go('#/');
  await tab.sees(/You are the rising star .+ improved most/);
  await tab.go('#/me');
  await tab.sees('1 week as rising star');
}, 240_000);

test('someone who joins after playing is offered the game that is left', async () => {
  const api = site.api();
  const [owner, guest] = [await api.createPlayer({ name: 'Owner' }), await api.createPlayer({ name: 'Guest' })];
  const { club } = await api.call('createClub', { token: owner.key, body: { name: 'Office' } });
  await play(guest.key, MONDAY);
  const tab = await site.visit(`#/me/${guest.key}`, PHONE);
  await tab.sees('Welcome back');
  await tab.go(`#/join/${club.id}/${club.invite}`);
  await tab.button('Join the club').tap();
  await tab.sees('You have joined');
  await eventually(() => tab.page.getByText(/^Play today’s/).allTextContents(), ['Play today’s P*G']);
});
