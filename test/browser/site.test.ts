/** The page of the site's owner. */
import { gridgames } from '../support/run';
import { addAuthenticator } from './authenticator';
import { eventually, PHONE, servePage } from './visit';

const site = servePage({ onLocalhost: true });

const register = (name) => site.api().call('createPlayer', { body: { name } });
const nameOf = ({ key }) =>
  site
    .api()
    .call('getMe', { token: key })
    .then(
      ({ player }) => player.name,
      () => null,
    );

async function visitAsOwner(name) {
  const owner = await register(name);
  await gridgames(['admin', 'owner', owner.player.id, '--data', site.data()]);
  const tab = await site.visit(`#/me/${owner.key}`, PHONE);
  await tab.link('Your site').waitFor();
  const open = (player) => tab.page.locator('.site-players button', { hasText: player }).click();
  return { ...tab, key: owner.key, open };
}

test('the owner sees the site, finds a player, renames them, gives them a link and removes them', async () => {
  const gran = await register('Işıl');
  await site.api().call('handIn', { kind: 'pg', date: '2026-12-23', token: gran.key, body: { moves: [] } });
  const tab = await visitAsOwner('Ann');
  await tab.link('Your site').click();
  for (const text of ['The site is well', 'Anyone', '2 players found']) await tab.sees(text);
  expect((await tab.page.locator('.chart tbody tr:first-child td').allTextContents()).sort()).toEqual(['0', '1']);
  await tab.isAccessible();

  await tab.open('Ann');
  expect(await tab.page.locator('dialog button').allTextContents()).toEqual(['Rename', 'Close']);
  await tab.button('Close').click();
  await tab.page.getByRole('searchbox').fill('ISIL');
  await tab.button('Search').click();
  await tab.sees('1 player found');
  await tab.open('Işıl');
  await tab.button('Rename').click();
  await tab.page.getByRole('dialog').getByLabel('Name').fill('Işıl Y');
  await tab.button('Save').click();

  await tab.open('Işıl Y');
  await tab.button('Give a new link').click();
  await tab.button('Show the link').click();
  const link = await tab.page.getByLabel('Private link', { exact: true }).inputValue();
  await tab.isAccessible();
  const phone = await site.visit(link);
  await phone.page.getByRole('heading', { name: 'Işıl Y' }).waitFor();
  site.expectFailedRequests();
  await phone.go('#/site');
  await phone.sees('Only the site’s owner can open this page.');

  await tab.button('Close').click();
  await tab.open('Işıl Y');
  await tab.button('Remove').click();
  await tab.sees('Remove Işıl Y from the site?');
  expect(await nameOf(gran)).toBe('Işıl Y');
  await tab.button('Remove').click();
  await tab.sees('0 players found');
  expect(await nameOf(gran)).toBeNull();
}, 180_000);

test('on a shared device, a link or a removal needs the owner’s own private link or passkey', async () => {
  const [child, pupil] = await Promise.all(['Child', 'Pupil'].map(register));
  const tab = await visitAsOwner('Bo');
  await addAuthenticator(tab.page);
  await tab.button('Create a passkey').click();
  await tab.page.locator('.passkeys li').waitFor();
  for (const [name, { key }] of Object.entries({ Child: child, Bo: tab })) {
    await tab.go(`#/me/${key}`);
    await tab.page.getByRole('heading', { name }).waitFor();
  }
  await tab.link('Your site').click();
  async function paste(key) {
    await tab.page.getByLabel('Paste your private link').fill(key);
    await tab.button('Open').click();
  }

  await tab.open('Pupil');
  await tab.button('Give a new link').click();
  await tab.button('Show the link').click();
  await paste(child.key);
  await tab.sees('That is not the owner’s passkey or link.');
  await paste(tab.key);
  await tab.page.getByLabel('Private link', { exact: true }).waitFor();
  await tab.button('Close').click();

  await tab.open('Pupil');
  await tab.button('Remove').click();
  await tab.sees('Remove Pupil from the site?');
  await tab.button('Remove').click();
  await tab.sees('Is it really you?');
  expect(await nameOf(pupil)).toBe('Pupil');
  await tab.button('Use my passkey').click();
  await eventually(() => nameOf(pupil), null);
}, 180_000);
