/** Coming back as the same player: by a passkey in Chromium's virtual authenticator, or by the private link. */
import { findKind } from '../../shared/engine/kind';
import { KINDS } from '../../shared/kinds/list';
import { addAuthenticator } from './authenticator';
import { handIn } from './moves';
import { eventually, PHONE, servePage } from './visit';

jest.setTimeout(180_000);
const site = servePage({ onLocalhost: true });
const TODAY = '2026-12-23';
const PG = `#/challenge/pg/${TODAY}`;

const me = (token) => site.api().call('getMe', { token });
const register = (name) => site.api().createPlayer({ name });

async function playPg(tab, steps = 1) {
  await tab.go(PG);
  await tab.button('Skip').click();
  await tab.step(steps);
  await tab.settled();
}

/** By Enter, because the passkey's prompt can end at any moment, and its message would move Open from under a click. */
async function paste(tab, text) {
  const field = tab.page.getByLabel('Paste your private link');
  await field.fill(text);
  await field.press('Enter');
}

/** A signed-in phone whose authenticator holds the player's passkey. */
async function phoneWithPasskey(name) {
  const { key } = await register(name);
  const tab = await site.visit(`#/me/${key}`, PHONE);
  await addAuthenticator(tab.page);
  await tab.button('Create a passkey').click();
  await tab.button('Remove').waitFor();
  return { ...tab, key };
}

async function loseStorage({ page }, link = '#/') {
  await page.goto(new URL(link, page.url()).href);
  await page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
  });
  await page.reload();
}

test('a player who loses all storage comes back in one tap, with streak, club and unfinished try', async () => {
  const tab = await site.visit('#/', PHONE);
  await addAuthenticator(tab.page);
  await tab.button('I already play').waitFor();
  await playPg(tab);
  await handIn(tab, 'Ann');
  // The taps go to a point, so whatever is still to arrive above the offer must be there first.
  for (const text of ['Keep your player safe', '1-day streak']) await tab.sees(text);
  await tab.page.locator('.waiting').first().waitFor({ state: 'detached' });
  await tab.isAccessible();
  await tab.doubleTap(tab.button('Create a passkey'));
  await tab.sees('Passkey saved.');

  const { id, key: token } = await tab.player();
  await site.api().call('createClub', { token, body: { name: 'Family' } });
  const { game } = await site.api().call('startTry', { kind: 'jewels', date: TODAY, token });
  await site.api().move({ id: game.id, token }, 0, game.legalMoves.slice(0, 1));

  await loseStorage(tab);
  await tab.doubleTap(tab.button('I already play'));
  for (const text of ['Welcome back, Ann', '1-day streak', 'Family', 'Not handed in yet']) await tab.sees(text);
  expect(await tab.player()).toEqual({ id, key: expect.not.stringMatching(token), origin: 'passkey' });
  await tab.link('Continue today’s Jewels').click();
  await tab.counters(game.legalPoints[0], 1);

  await tab.go('#/me');
  await tab.sees('last used 23 Dec 2026');
  expect(await tab.button('Remove').count()).toBe(1);
  await tab.button('Create a passkey').click();
  await tab.sees('This device already has your passkey.');
  await tab.isAccessible();
});

test('the offer is made once, and is of the private link in a browser without passkeys', async () => {
  const tab = await site.visit('#/', PHONE, (context) => context.addInitScript('delete window.PublicKeyCredential'));
  await playPg(tab);
  await handIn(tab, 'Bo');
  await tab.button('Copy my private link').click();
  const link = await tab.clipboard();
  await tab.link('gridgames').click();
  await tab.page.goBack();
  await tab.sees('1-day streak');
  await tab.page.reload();
  await tab.page.locator('.verdict-card').waitFor();
  expect(await tab.page.getByText('Keep your player safe').count()).toBe(0);

  await loseStorage(tab);
  await tab.button('I already play').click();
  await paste(tab, 'hello');
  await tab.sees('That is not a private link.');
  expect(await tab.button('Use my passkey').count()).toBe(0);
  await paste(tab, `Mine: ${link}.`);
  await tab.sees('Welcome back, Bo');
  expect(await tab.page.getByRole('dialog').count()).toBe(0);
});

test('moves made before signing in at the hand-in become the try of a player who has none', async () => {
  const tab = await phoneWithPasskey('Cy');
  await loseStorage(tab);
  await playPg(tab, 2);
  const { moves } = await tab.saved();
  await tab.button('Hand in').click();
  await tab.answer('I already play');
  await tab.answer('Yes, they are mine');
  await tab.page.getByLabel('Your name').waitFor({ state: 'detached' });
  await tab.answer('Hand in');
  await tab.sees('1-day streak');
  const [{ gameId: id }] = (await me(tab.key)).results;
  const { game } = await site.api().call('getGame', { id, token: tab.key });
  expect([moves.length, game.moves.map(findKind(KINDS, 'pg').formatMove)]).toEqual([2, moves]);
  expect(await tab.page.getByText('Keep your player safe').count()).toBe(0);
});

test('a sign-in by passkey that is not completed leaves no key on the server', async () => {
  site.expectFailedRequests();
  const tab = await phoneWithPasskey('Cal');
  await loseStorage(tab);
  await playPg(tab);
  await tab.link('gridgames').click();
  const works = (key) => me(key).then(Boolean, () => false);
  async function signIn() {
    const reply = tab.page.waitForResponse('**/sign-in');
    await tab.button('I already play').click();
    return (await (await reply).json()).key;
  }

  // The server has the key, and the page is still asking whose it is.
  const held = [];
  await tab.page.route('**/me', (route) => held.push(route));
  const interrupted = await signIn();
  await tab.sees('Signing in…');
  await tab.answer('Cancel');
  await tab.page.unroute('**/me');
  await eventually(() => works(interrupted), false);

  // The reply to ending the key is lost, so the request's repeat is refused.
  await tab.page.route('**/keys/current', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  const guest = await tab.player();
  for (const leave of [() => tab.answer('Cancel'), () => tab.page.goBack()]) {
    const key = await signIn();
    await tab.sees('Are these your moves, Cal?');
    expect(await works(key)).toBe(true);
    await leave();
    await eventually(() => works(key), false);
  }
  await tab.button('Hand in').waitFor();
  expect(await tab.player()).toEqual(guest);
});

test('the try of a player who has one stands, and the page says so', async () => {
  const { key: token } = await register('Di');
  const { game } = await site.api().call('startTry', { kind: 'pg', date: TODAY, token });
  await site.api().move({ id: game.id, token }, 0, ['down']);
  site.expectFailedRequests();
  const tab = await site.visit('#/', PHONE);
  await addAuthenticator(tab.page);
  await playPg(tab, 2);
  await tab.button('Hand in').click();
  await tab.answer('I already play');
  await tab.sees('No passkey was used.');
  await tab.isAccessible();
  await paste(tab, token);
  await tab.answer('Yes, they are mine');
  await tab.page.getByRole('dialog').getByText('so that one stands').waitFor();
  expect((await site.api().call('getGame', { id: game.id, token })).game).toMatchObject({
    moves: ['down'],
    version: 1,
  });
});

test('signing out everywhere else ends a leaked link and the passkeys, and a device in a try says so', async () => {
  site.expectFailedRequests();
  const own = await phoneWithPasskey('Ed');
  const other = await site.visit(`#/me/${own.key}`, PHONE);
  await other.sees('Welcome back');
  await playPg(other);

  await own.button('Sign out everywhere else').click();
  await own.answer('Sign out');
  await own.sees('Only this device is signed in now.');
  await eventually(() => own.button('Remove').count(), 0);
  await expect(me(own.key)).rejects.toMatchObject({ problem: { revoked: true } });

  await other.page.locator('.playable').first().click();
  await other.sees('You have been signed out');
  expect(await other.button('Carry on').count()).toBe(0);
  await other.isAccessible();
  await other.page.reload();
  await other.button('Sign in').click();
  await paste(other, own.key);
  await other.sees('This private link has been replaced');
  await paste(other, (await own.player()).key);
  await other.sees('Welcome back, Ed');
  await eventually(async () => (await other.saved()).server.moves.length, 2);
  expect((await other.saved()).notice).toBeNull();
});

test.each([
  ['its player is deleted', ({ key }) => site.api().call('deleteMe', { token: key }), 'does not know that passkey'],
  [
    'it is removed in the profile',
    async (tab) => {
      await tab.button('Remove').click();
      await tab.answer('Remove');
      await eventually(() => tab.button('Remove').count(), 0);
    },
    // The page has taken it off the device.
    'No passkey was used.',
  ],
])('a passkey no longer signs in once %s', async (_, end, words) => {
  site.expectFailedRequests();
  const tab = await phoneWithPasskey('Flo');
  await end(tab);
  await loseStorage(tab);
  await tab.button('I already play').click();
  await tab.sees(words);
  await tab.press('Escape');
  await tab.button('I already play').click();
  await tab.button('Use my passkey').waitFor();
  await tab.go('#/free');
  await eventually(() => tab.page.getByRole('dialog').count(), 0);
});

test("a browser's assertion is refused when it is replayed, late or for another origin", async () => {
  site.expectFailedRequests();
  const tab = await phoneWithPasskey('Gus');
  await loseStorage(tab);
  const signIn = (body) => site.api().call('signIn', { body });
  const codeOf = (body) => signIn(body).catch((error) => error.problem.code);
  async function heldAssertion() {
    await tab.page.route('**/sign-in', (route) => route.fulfill({ status: 400 }), { times: 1 });
    const sent = tab.page.waitForRequest('**/sign-in');
    await tab.button('I already play').click();
    const body = (await sent).postDataJSON();
    await tab.answer('Cancel');
    return body;
  }

  const late = await heldAssertion();
  await site.setTime(site.now() + 301_000);
  expect(await codeOf(late)).toBe('stale-challenge');

  const body = await heldAssertion();
  const { response } = body.credential;
  const clientData = Buffer.from(response.clientDataJSON, 'base64url').toString().replace('localhost', 'example.org');
  const foreign = { ...response, clientDataJSON: Buffer.from(clientData).toString('base64url') };
  expect(await codeOf({ credential: { ...body.credential, response: foreign } })).toBe('wrong-passkey');
  expect((await signIn(body)).player.name).toBe('Gus');
  // This authenticator counts its signatures, so the counter gives the replay away before the challenge does.
  expect(await codeOf(body)).toBe('wrong-passkey');
});
