/** Which language a visitor gets, and what follows it. walk.test.ts looks at the screens themselves. */
import { readFileSync } from 'node:fs';
import { LANGUAGES } from '../../shared/languages/list';
import { catalogueFile } from '../../web/build-messages';
import { gridgames } from '../support/run';
import { eventually, PHONE, servePage } from './visit';
import { readerOf, wordingOf } from './wording';

jest.setTimeout(120_000);

const HOME = 'Today’s challenges';

const inLanguage = (tab, language) => readerOf(tab.page, wordingOf(language));
const showsHeading = (tab, language, english) =>
  tab.page.locator(`html[lang=${language}] h1`, { hasText: inLanguage(tab, language).within(english) }).waitFor();

async function choose(tab, language, heading) {
  await tab.button(LANGUAGES[language]).click();
  await showsHeading(tab, language, heading);
}

/** Waits for the service worker of these languages, and leaves the page with nothing but what that has kept. */
async function goOffline(tab, ...languages) {
  const worker = () =>
    tab.page.evaluate(() => {
      const { scriptURL, state } = navigator.serviceWorker.controller ?? {};
      return state === 'activated' && new URL(scriptURL).searchParams.getAll('language');
    });
  await eventually(worker, languages);
  await (await tab.context.newCDPSession(tab.page)).send('Network.clearBrowserCache');
  await tab.context.setOffline(true);
  await tab.page.reload();
}

describe('on an open site', () => {
  const site = servePage();

  test('a German browser fetches only German, never shows English, and has German offline', async () => {
    site.expectFailedRequests();
    const fetched = new Set();
    const tab = await site.visit('#/', { ...PHONE, locale: 'de-DE' }, async (context) => {
      context.on('request', (request) => fetched.add(/assets\/(\w+-(first|other))-\w+\.json/.exec(request.url())?.[1]));
      await context.addInitScript(`
        window.everShown = new Set();
        new MutationObserver(() => {
          const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
          while (texts.nextNode()) {
            if (!texts.currentNode.parentElement.closest('svg')) everShown.add(texts.currentNode.data.trim());
          }
        }).observe(document, { subtree: true, childList: true, characterData: true });
      `);
    });
    const german = inLanguage(tab, 'de');
    await german.click('Free play');
    await showsHeading(tab, 'de', 'Free play');
    const catalogue = JSON.parse(readFileSync(catalogueFile('de'), 'utf8'));
    const translations = Object.values(catalogue);
    const shown: string[] = await tab.page.evaluate('[...everShown]');
    expect(shown).toContain(catalogue[HOME]);
    expect(shown.filter((text) => text in catalogue && !translations.includes(text))).toEqual([]);
    // A message that has not arrived would show as its number.
    expect(shown.filter((text) => /^\d+$/.test(text))).toEqual([]);

    await goOffline(tab, 'de');
    await showsHeading(tab, 'de', 'Free play');
    await tab.go('#/me');
    await german.reads('Daily reminder');
    expect(fetched).toEqual(new Set([undefined, 'de-first', 'de-other']));
  });

  test('the choice comes before a player exists, belongs to the player, and follows a switch offline', async () => {
    site.expectFailedRequests();
    const tab = await site.visit('#/', { ...PHONE, locale: 'fr-FR' });
    await showsHeading(tab, 'en', HOME);
    await choose(tab, 'de', HOME);
    const openList = () => tab.page.locator('header .who').click();
    for (const name of ['Ann', 'Mia']) {
      const german = inLanguage(tab, 'de');
      await openList();
      await german.click('Add a player');
      await german.field('Name').fill(name);
      await german.click('Add');
      await tab.page.locator('header .who', { hasText: name }).waitFor();
    }
    await showsHeading(tab, 'en', HOME);
    await choose(tab, 'tr', HOME);

    await goOffline(tab, 'de', 'tr');
    await showsHeading(tab, 'tr', HOME);
    for (const [name, language] of Object.entries({ Ann: 'de', Mia: 'tr' })) {
      await openList();
      await tab.page.locator('.players button', { hasText: name }).click();
      await showsHeading(tab, language, HOME);
      await inLanguage(tab, language).reads('Past challenges');
      expect(await tab.page.title()).toMatch(inLanguage(tab, language).within(HOME));
    }
  });

  test.each([
    ['en-US', 'Wednesday, December 23', 'Mon'],
    ['en-GB', 'Wednesday 23 December', 'Mon'],
    ['es-MX', 'miércoles, 23 de diciembre', 'lun'],
  ])('in %s the date is “%s”, and the week starts on Monday', async (locale, date, monday) => {
    const tab = await site.visit('#/', { locale });
    expect(await tab.page.locator('h1 small').textContent()).toBe(date);
    await tab.go('#/pg/past');
    const calendar = tab.page.locator('.calendar').first();
    expect(await calendar.locator('small').first().textContent()).toBe(monday);
    const [heading, day] = await Promise.all(
      [calendar.locator('small').first(), calendar.locator('a[href$="12-21"]')].map((part) => part.boundingBox()),
    );
    expect(day.x).toBeCloseTo(heading.x, 0);
  });

  test('the share text and the reminder follow the player’s choice, and their dates the browser’s region', async () => {
    const { key: token } = await site.api().createPlayer({ name: 'Ann' });
    await site.api().call('handIn', { kind: 'pg', date: '2026-12-23', token, body: { moves: [] } });
    const tab = await site.visit(`#/me/${token}`, { ...PHONE, locale: 'en-AT' });
    const german = inLanguage(tab, 'de');
    await tab.sees('Welcome back');
    await tab.button('Deutsch').click();
    const [download] = await Promise.all([tab.page.waitForEvent('download'), german.click('Add to my calendar')]);
    const unfolded = readFileSync(await download.path(), 'utf8').replaceAll('\r\n ', '');
    const [, summary] = /^SUMMARY:(.*)/m.exec(unfolded);
    expect(summary).toMatch(german.within('Play today’s gridgames'));

    await tab.go('#/challenge/pg/2026-12-23');
    await german.click('Share');
    await german.reads('Copied ✓');
    const [title, result] = (await tab.clipboard()).split('\n');
    expect(title).toBe('gridgames · 23.12.2026');
    expect(result).toMatch(german.within('{points, plural, one {# point} other {# points}}'));
  });
});

describe('on a private site', () => {
  const site = servePage({ args: ['--access', 'invite'] });

  test('a stranger chooses on its one screen and on an invite, and keeps that language as a member', async () => {
    site.expectFailedRequests();
    const { stdout } = await gridgames(['admin', 'start-club', 'Family', '--data', site.data()]);
    const tab = await site.visit('#/pg/classic', PHONE);
    await tab.sees('This site is private');
    await choose(tab, 'tr', 'This site is private');
    await tab.go(/#\/join\/\w+\/\w+/.exec(stdout)[0]);
    await showsHeading(tab, 'tr', 'You are invited to a club');
    await tab.page.locator('[name=player]').fill('Işıl');
    await choose(tab, 'es', 'You are invited to a club');
    await inLanguage(tab, 'es').click('Join the club');
    await showsHeading(tab, 'es', 'You have joined');
    const { player, clubs } = await site.api().call('getMe', { token: (await tab.player()).key });
    expect([player.name, clubs[0].language]).toEqual(['Işıl', 'es']);
  });
});
