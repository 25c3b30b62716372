/** Several players on one device. */
import { addAuthenticator } from './authenticator';
import { handIn, studyChallenge } from './moves';
import { eventually, PHONE, servePage } from './visit';

jest.setTimeout(240_000);
const site = servePage({ onLocalhost: true });
const PG = '#/challenge/pg/2026-12-23';
const TABLET = { viewport: { width: 820, height: 1100 }, hasTouch: true, isMobile: true };

const me = (token) => site.api().call('getMe', { token });
const openList = (tab) => tab.page.getByRole('button', { name: /change player$/ }).click();
const pick = (tab, name) => tab.page.locator('.players').getByRole('button', { name }).click();
const isPlaying = (tab, name) => tab.button(`${name}: change player`).waitFor();
const storedText = (tab) => tab.page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));

async function signedInAs(name, options = PHONE) {
  const { key } = await site.api().createPlayer({ name });
  const tab = await site.visit(`#/me/${key}`, options);
  await isPlaying(tab, name);
  return { ...tab, key };
}

async function addPlayer(tab, name) {
  await tab.page.getByLabel('Name', { exact: true }).fill(name);
  await tab.answer('Add');
  await isPlaying(tab, name);
}

async function startPg(tab) {
  await tab.go(PG);
  await tab.button('Skip').click();
  await tab.step();
}

test('a parent adds a child to the club without the link, hands in offline, and moves the child to a phone', async () => {
  site.expectFailedRequests();
  const tablet = await signedInAs('Ann', TABLET);
  const { club } = await site.api().call('createClub', { token: tablet.key, body: { name: 'Family' } });
  await openList(tablet);
  await tablet.answer('Add a player');
  await addPlayer(tablet, 'Mia');
  await tablet.link('Join Family').waitFor();
  await tablet.go(`#/club/${club.id}`);
  await tablet.sees('You are not a member of this club.');
  await tablet.link('Join Family').click();
  await tablet.button('Join the club').click();
  await tablet.sees('You have joined');
  const mia = await tablet.player();

  await startPg(tablet);
  await tablet.settled();
  await tablet.context.setOffline(true);
  await handIn(tablet);
  await openList(tablet);
  await tablet.sees('Not sent yet');
  await tablet.isAccessible();
  await pick(tablet, 'Ann');
  await isPlaying(tablet, 'Ann');
  await tablet.context.setOffline(false);
  await eventually(async () => (await me(mia.key)).results.length, 1);
  expect(await me(tablet.key)).toMatchObject({ results: [], unfinished: [] });

  const other = await tablet.openTab('#/me');
  await other.page.getByRole('heading', { name: 'Who is playing?' }).waitFor();
  await other.isAccessible();
  await pick(other, 'Mia');
  await other.page.reload();
  await isPlaying(other, 'Mia');
  await isPlaying(tablet, 'Ann');

  await openList(other);
  await other.answer('Sign out on this device');
  await other.answer('Sign out');
  await other.answer('Show my link');
  const phone = await site.visit(await other.page.getByRole('dialog').getByLabel('Private link').inputValue(), PHONE);
  await phone.sees('Welcome back, Mia');
  await other.isAccessible();
  await other.page.getByLabel('I have saved my link').check();
  await other.answer('Sign out');
  await pick(other, 'Ann');
  for (const trace of ['Mia', mia.id, mia.key]) expect(await storedText(other)).not.toContain(trace);
  expect((await me(mia.key)).clubs).toMatchObject([{ name: 'Family' }]);
});

test('an added player corrects their name before the site has heard of them', async () => {
  const tab = await signedInAs('Ann');
  await openList(tab);
  await tab.answer('Add a player');
  await addPlayer(tab, 'Mai');
  await tab.go('#/me');
  await tab.page.getByRole('textbox', { name: 'Your name' }).fill('Mia');
  await tab.button('Save').click();
  await isPlaying(tab, 'Mia');
  await startPg(tab);
  await tab.settled();
  expect((await me((await tab.player()).key)).player.name).toBe('Mia');
});

test('under the brake, a player with a key opens home, plays, hands in and sees their points', async () => {
  site.expectFailedRequests();
  const tab = await signedInAs('Hal');
  const staysOpen = (request) => /^(GET .*\/(challenges|me)|POST .*\/hand-in)$/.test(request);
  await tab.context.route('**/api/**', (route) =>
    staysOpen(`${route.request().method()} ${new URL(route.request().url()).pathname}`)
      ? route.continue()
      : route.fulfill({ status: 429 }),
  );
  const home = await tab.openTab('#/');
  await home.link('Play today’s P*G').click();
  await home.button('Skip').click();
  await home.step(2);
  await home.button('Undo −2').click();
  await home.sees('The server is busy or paused.');
  await handIn(home);
  await eventually(async () => (await me(tab.key)).results, [expect.objectContaining({ kind: 'pg', takebacks: 1 })]);
  const [{ points }] = (await me(tab.key)).results;
  await home.page.locator('.verdict-card').getByText(`${points}`, { exact: true }).first().waitFor();
  await home.link('gridgames').click();
  await home.link('See your result').waitFor();
  expect(await home.page.getByText('Out of touch').count()).toBe(0);
});

test('a sign-out hands in a solved try, and leaves no draft for the next player', async () => {
  const { keys, moveLimit } = await studyChallenge(site, 'pg', '2026-12-23');
  const tab = await signedInAs('Ida');
  await tab.go('#/clubs');
  await tab.page.getByLabel('Club name').fill('Secret');
  await tab.page.reload();
  await eventually(() => tab.page.getByLabel('Club name').inputValue(), 'Secret');
  await tab.go(PG);
  await tab.button('Skip').click();
  await tab.counters(0, moveLimit);
  await tab.press(...keys);
  await tab.sees('Target reached!');
  await openList(tab);
  await tab.answer('Sign out on this device');
  await tab.answer('Sign out');
  await isPlaying(tab, 'Guest');
  expect((await me(tab.key)).results).toMatchObject([{ points: 100 }]);
  expect(await storedText(tab)).not.toContain('Secret');
});

test('a language that cannot be fetched gives way to another, and with none the page offers a reload', async () => {
  site.expectFailedRequests();
  const refuse = (route) => route.fulfill({ status: 429, json: { message: 'Too Many Requests' } });
  const tab = await site.visit('#/', { locale: 'de-DE' }, async (context) => {
    // The service worker's copies would stand in for the files that are refused.
    await context.addInitScript('delete Navigator.prototype.serviceWorker');
    await context.route('**/assets/de-*.json', refuse);
  });
  await tab.link('Free play').waitFor();
  await tab.context.route('**/assets/*.json', refuse);
  await tab.page.reload();
  await tab.sees('The page could not be loaded.');
  await tab.context.unrouteAll();
  await tab.page.getByRole('button').click();
  await tab.page.locator('[lang=de] h1').waitFor();
});

test('after midnight, the header tells of a try that is not handed in', async () => {
  const tab = await signedInAs('Gus');
  await startPg(tab);
  await tab.settled();
  await site.setTime('2026-12-24T00:01Z');
  await tab.link('gridgames').click();
  await tab.page
    .locator('header')
    .getByText(/^Yesterday’s P\*G is not handed in. It closes in 5\d\smin/)
    .waitFor();
  await tab.isAccessible();
  await tab.link('Open').click();
  await tab.button('Hand in').waitFor();
});

test('an invite that a member opens offers to join as someone new', async () => {
  const tab = await signedInAs('Bo');
  const { club } = await site.api().call('createClub', { token: tab.key, body: { name: 'Office' } });
  await tab.go(`#/join/${club.id}/${club.invite}`);
  await tab.page.reload();
  await tab.sees('Bo is already in this club.');
  await tab.button('Join as someone new').click();
  await tab.isAccessible();
  await addPlayer(tab, 'Cy');
  await tab.button('Join the club').click();
  await tab.sees('You have joined');
  expect((await me((await tab.player()).key)).player.name).toBe('Cy');
});

test('the moves of a child stay the child’s when a parent joins as someone new', async () => {
  const { key } = await site.api().createPlayer({ name: 'Flo' });
  const { club } = await site.api().call('createClub', { token: key, body: { name: 'Cousins' } });
  const tab = await site.visit('#/', PHONE);
  await startPg(tab);
  await tab.settled();
  await tab.go(`#/join/${club.id}/${club.invite}`);
  await tab.page.getByText(/^Somebody has played on this device/).waitFor();
  await tab.button('Join as someone new').click();
  await addPlayer(tab, 'Gus');
  await tab.button('Join the club').click();
  await tab.sees('You have joined');
  expect((await me((await tab.player()).key)).unfinished).toEqual([]);
  await openList(tab);
  await pick(tab, 'Guest');
  await tab.go(PG);
  expect((await tab.saved()).moves).toHaveLength(1);
});

test('the moves of a child stay the child’s when a parent signs in', async () => {
  const { key } = await site.api().createPlayer({ name: 'Di' });
  const tab = await site.visit('#/', PHONE);
  await startPg(tab);
  await tab.settled();
  await tab.go(`#/me/${key}`);
  await tab.answer('No, somebody else played');
  await isPlaying(tab, 'Di');
  await openList(tab);
  await pick(tab, 'Guest');
  await tab.go(PG);
  expect((await tab.saved()).moves).toHaveLength(1);
  expect((await me(key)).unfinished).toEqual([]);
});

test('two players each keep a passkey under their current names, and a sign-out ends only an unshown key', async () => {
  site.expectFailedRequests();
  const tab = await signedInAs('Ed');
  const authenticator = await addAuthenticator(tab.page);
  await tab.button('Create a passkey').click();
  await tab.button('Remove').waitFor();
  await tab.go(`#/me/${(await site.api().createPlayer({ name: 'Flo' })).key}`);
  await isPlaying(tab, 'Flo');
  await tab.button('Create a passkey').click();
  await tab.button('Remove').waitFor();
  await tab.page.getByRole('textbox', { name: 'Your name' }).fill('Flora');
  await tab.button('Save').click();
  await eventually(authenticator.names, ['Ed', 'Flora']);
  await tab.button('Delete my profile').click();
  await tab.answer('Delete');
  await eventually(authenticator.names, ['Ed']);
  await pick(tab, 'Ed');

  async function signOutAndIn() {
    const { key } = await tab.player();
    await openList(tab);
    await tab.answer('Sign out on this device');
    await tab.answer('Sign out');
    await tab.button('I already play').click();
    await isPlaying(tab, 'Ed');
    return key;
  }
  const [linked, unshown] = [await signOutAndIn(), await signOutAndIn()];
  await tab.go('#/me');
  await tab.button('Show my link').click();
  const shown = await signOutAndIn();
  const works = (key) => me(key).then(Boolean, () => false);
  await eventually(() => Promise.all([linked, unshown, shown].map(works)), [true, false, true]);
});

test('a name that is typed for a club is not given to the site until the club has been started', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/clubs', PHONE);
  await tab.context.route('**/api/v1/clubs', (route) =>
    route.fulfill({ status: 400, json: { code: 'invalid-request', detail: 'No' } }),
  );
  await tab.page.getByLabel('Club name').fill('Cousins');
  await tab.page.getByLabel('Your name').fill('Gil');
  await tab.button('Start the club').click();
  await tab.sees('The server refused that.');
  const { key } = await tab.player();
  expect(await me(key)).toMatchObject({ named: false });
  await tab.context.unrouteAll();
  await tab.button('Start the club').click();
  await tab.page.getByRole('heading', { name: 'Cousins' }).waitFor();
  expect(await me(key)).toMatchObject({ player: { name: 'Gil' }, listed: false });
});
