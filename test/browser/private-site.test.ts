import { gridgames } from '../support/run';
import { addAuthenticator } from './authenticator';
import { PHONE, servePage } from './visit';

jest.setTimeout(180_000);
const site = servePage({ onLocalhost: true, args: ['--access', 'invite'] });

async function startClub(name) {
  const { stdout } = await gridgames(['admin', 'start-club', name, '--data', site.data()]);
  const [link, club, invite] = /^http\S+\/join\/(\w+)\/(\w+)$/m.exec(stdout);
  return { link, club, invite };
}

test('a stranger sees the same plain screen at every link', async () => {
  site.expectFailedRequests();
  const tab = await site.visit('#/', PHONE);
  await tab.sees('This site is private');
  await tab.isAccessible();
  const plain = await tab.page.locator('body').innerText();
  const links = ['me', 'pg/own', 'pg/past', 'pg/classic', 'challenge/pg/2026-12-23'];
  for (const link of links) {
    await tab.go(`#/${link}`);
    await tab.page.reload();
    await tab.sees('This site is private');
    expect(await tab.page.locator('body').innerText()).toBe(plain);
  }
});

test('an invited stranger joins, plays as on an open site, and gets back in by passkey', async () => {
  site.expectFailedRequests();
  const { link, invite } = await startClub('Family');
  const tab = await site.visit('#/', PHONE);
  const urls = [];
  tab.context.on('request', (request) => urls.push(request.url().split('#')[0]));
  await addAuthenticator(tab.page);
  await tab.page.getByLabel('Paste an invite').fill(`Join us! ${link}`);
  await tab.button('Open').click();
  await tab.page.getByLabel('Your name').fill('Ann');
  await tab.button('Join the club').click();
  await tab.button('Create a passkey').waitFor();
  await tab.button('Create a passkey').click();
  await tab.sees('Passkey saved.');

  await tab.go('#/pg/classic');
  await tab.button('Finish').waitFor();
  await tab.step();
  await tab.finishAs('Ann');
  await tab.sees('Your rank is 1/1');

  const { key } = await tab.player();
  await tab.page.evaluate(() => localStorage.clear());
  await tab.page.reload();
  await tab.button('I already play').click();
  await tab.page.getByRole('table').getByText('Ann').waitFor();
  expect(urls.filter((url) => url.includes(invite) || url.includes(key))).toEqual([]);
});

test('a private link opens the site, and a device that is signed out is told so', async () => {
  site.expectFailedRequests();
  const { club, invite } = await startClub('Office');
  const { key } = await site.api().createPlayer({ name: 'Bo', club, invite });
  const tab = await site.visit(`#/me/${key}`, PHONE);
  await tab.page.getByRole('heading', { name: 'Bo' }).waitFor();
  await site.api().call('revokeOtherKeys', { token: (await site.api().call('createKey', { token: key })).key });
  await tab.go('#/jewels/classic');
  await tab.sees('You have been signed out');
});

test('a join whose reply is lost can be tried again, and makes one member, who owns the club', async () => {
  site.expectFailedRequests();
  const { link, club: id, invite } = await startClub('Class');
  const tab = await site.visit(link, PHONE);
  await tab.page.route('**/players', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await tab.page.getByLabel('Your name').fill('Cy');
  await tab.button('Join the club').click();
  await tab.sees('The server cannot be reached.');
  await tab.button('I already play').waitFor();
  await tab.button('Join the club').click();
  await tab.sees('You have joined');
  expect(await site.api().call('previewClub', { id, body: { invite } })).toMatchObject({ members: 1, owner: 'Cy' });
});

test('a child who is added on a parent’s tablet is led to the club before any game', async () => {
  site.expectFailedRequests();
  const { club, invite } = await startClub('Cousins');
  const tab = await site.visit(`#/me/${(await site.api().createPlayer({ name: 'Di', club, invite })).key}`, PHONE);
  await tab.link('Today’s challenges').click();
  await tab.sees('Your clubs this week');
  await tab.button('Di: change player').click();
  await tab.answer('Add a player');
  await tab.page.getByLabel('Name', { exact: true }).fill('Mia');
  await tab.answer('Add');
  await tab.link('Join Cousins').waitFor();
  expect(await tab.page.getByText('Play today’s').count()).toBe(0);
  await tab.link('Join Cousins').click();
  await tab.button('Join the club').click();
  await tab.link('Play today’s Jewels').click();
  await tab.button('Skip').waitFor();
});

test('a profile whose deletion is answered only when it is repeated leaves the device', async () => {
  site.expectFailedRequests();
  const { club, invite } = await startClub('Choir');
  const { key } = await site.api().createPlayer({ name: 'Ed', club, invite });
  const tab = await site.visit(`#/me/${key}`, PHONE);
  await tab.button('Delete my profile').click();
  await tab.sees('Your club Choir is deleted.');
  let lost = 0;
  await tab.page.route('**/me', (route) =>
    route.request().method() === 'DELETE' && lost++ === 0 ? route.fetch().then(() => route.abort()) : route.continue(),
  );
  await tab.answer('Delete');
  await tab.sees('Your profile has been deleted.');
  expect(await tab.page.evaluate(() => JSON.stringify(localStorage))).not.toContain(key);
});
