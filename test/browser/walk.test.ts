/**
 * Walks every screen, gate and dialog at 320 px in a pseudo-language, and finds no plain English and nothing cut off.
 * With WALK_LANGUAGE=de it walks a real language instead, and with SCREENSHOTS=folder it saves each stop at 390 px.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { KINDS } from '../../shared/kinds/list';
import { LANGUAGES } from '../../shared/languages/list';
import { readSources } from '../../web/build-messages';
import { startChatServer } from '../support/chat-server';
import { gridgames } from '../support/run';
import { addAuthenticator } from './authenticator';
import { allTexts, cutTexts } from './inspection';
import { play, study } from './moves';
import { eventually, PHONE, servePage } from './visit';
import { pseudoWording, readerOf, servePseudoLanguage, wordingOf } from './wording';

jest.setTimeout(240_000);

const { WALK_LANGUAGE, SCREENSHOTS } = process.env;
const LOCALE = WALK_LANGUAGE ?? 'de';
const [LAST_WEEK, YESTERDAY, TODAY] = ['2026-12-14', '2026-12-21', '2026-12-22'];

const PLAYERS_TEXT = ['Ann', 'Bo', 'Cy', 'Di', 'Ed', 'Mia', 'Lindgren'];
const PROPER_NAMES = [
  'gridgames',
  'Slack',
  'Discord',
  'Teams',
  'Google Chat',
  'UTC',
  'localhost',
  'Linux',
  'Mac',
  'Windows',
];
const ALLOWED = new Set(
  [...PLAYERS_TEXT, ...PROPER_NAMES, ...KINDS.map(({ title }) => title), ...Object.values(LANGUAGES), ...intlTexts()]
    .join(' ')
    .match(/\p{L}+/gu),
);

function intlTexts() {
  const days = Array.from({ length: 31 }, (_, index) => new Date(2026, 0, 1 + 12 * index));
  const styles = ['long', 'short'].flatMap((length) => [{ month: length }, { weekday: length }]);
  const dates = [...styles, { dateStyle: 'full' }, { weekday: 'short', month: 'short', day: 'numeric' }];
  return [
    ...dates.flatMap((style) => days.map((day) => day.toLocaleDateString(LOCALE, style as object))),
    ...(['conjunction', 'disjunction'] as const).map((type) => new Intl.ListFormat(LOCALE, { type }).format('12')),
  ];
}

/** A single letter is a symbol, such as a key or a piece. */
const isPlain = (text: string) => text.match(/\p{L}{2,}/gu)?.some((word) => /[a-z]/i.test(word) && !ALLOWED.has(word));

const visited = { patterns: new Set(), dialogs: new Set() };
/** Each complaint, with the first stop that showed it. */
const complaints = new Map<string, string>();
let stops = 0;

async function walkOn(site, hash = '#/') {
  const viewport = SCREENSHOTS ? { width: 390, height: 844 } : PHONE.viewport;
  const pending = new Set();
  const tab = await site.visit(hash, { ...PHONE, viewport, locale: LOCALE, reducedMotion: 'reduce' }, (context) => {
    context.on('request', (request) => request.url().includes('/api/') && pending.add(request));
    for (const end of ['requestfinished', 'requestfailed']) context.on(end, (request) => pending.delete(request));
    return WALK_LANGUAGE || servePseudoLanguage(context);
  });
  const { page } = tab;
  const reader = readerOf(page, WALK_LANGUAGE ? wordingOf(WALK_LANGUAGE) : pseudoWording);

  /** Waits for a message and for the page to come to rest, and inspects the page with everything unfolded. */
  async function stop(english: string) {
    await reader.reads(english);
    await eventually(async () => {
      const waiting = await page.evaluate(async () => {
        for (const details of document.querySelectorAll('details')) details.open = true;
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
        return document.querySelectorAll('.waiting').length;
      });
      return waiting + pending.size;
    }, 0);
    const plain = WALK_LANGUAGE ? [] : (await page.evaluate(allTexts)).filter(isPlain);
    const found = [...plain.map((text) => `“${text}” is not from the catalogue`), ...(await page.evaluate(cutTexts))];
    for (const complaint of found) if (!complaints.has(complaint)) complaints.set(complaint, english);
    if (!SCREENSHOTS) return;
    const name = `${`${++stops}`.padStart(2, '0')}-${english.match(/\w+/g).slice(0, 5).join('-')}.png`;
    await page.screenshot({ path: join(SCREENSHOTS, name), fullPage: !(await page.locator('dialog[open]').count()) });
  }

  return {
    ...tab,
    ...reader,
    stop,
    async screen(pattern: string, values: object, english: string) {
      visited.patterns.add(pattern);
      await tab.go(`#/${pattern.replace(/:(\w+)/g, (_, name) => values[name])}`);
      await stop(english);
    },
    /** Opens a dialog by a control, and leaves it open only to press `answer`. */
    async dialog(control: string | undefined, title: string, answer?: string) {
      visited.dialogs.add(title);
      if (control) await reader.click(control);
      await page.locator('dialog[open] > h2', { hasText: reader.within(title) }).waitFor();
      await stop(title);
      await (answer ? reader.click(answer) : tab.press('Escape'));
    },
  };
}

afterEach(() => {
  const found = [...complaints].map(([complaint, stop]) => `At “${stop}”: ${complaint}`);
  complaints.clear();
  expect(found).toEqual([]);
});

describe('on an open site', () => {
  const args = [];
  let chat;
  beforeAll(async () => {
    chat = await startChatServer();
    args.push('--chat-hosts', chat.host);
  });
  afterAll(() => chat.stop());
  const site = servePage({ at: `${TODAY}T12:00Z`, onLocalhost: true, args });
  const register = (name) => site.api().createPlayer({ name });
  const studies = {};
  let ann, bo, club;

  // Ann owns the site, and a club with a closed week, two open days and a former member.
  beforeAll(async () => {
    const api = site.api();
    await site.setTime(`${LAST_WEEK}T12:00Z`);
    const players = await Promise.all(['Ann', 'Bo', 'Cy'].map(register));
    [ann, bo] = players;
    ({ club } = await api.call('createClub', { token: ann.key, body: { name: 'Lindgren' } }));
    for (const { key } of players.slice(1))
      await api.call('joinClub', { id: club.id, token: key, body: { invite: club.invite } });
    for (const date of [LAST_WEEK, YESTERDAY, TODAY]) {
      await site.setTime(`${date}T12:00Z`);
      for (const challenge of (await api.call('getChallenges', {})).challenges) {
        const { kind } = challenge;
        studies[`${kind} ${date}`] = study(challenge);
        const { line, before = [], wrong = line[0] } = studies[`${kind} ${date}`];
        for (const [index, { key: token }] of players.entries()) {
          const moves = (kind === 'pg') === (index === 0) ? line : [...before, wrong];
          await api.call('handIn', { kind, date, token, body: { moves, takebacks: index } });
        }
      }
    }
    await api.call('getWeeks', { id: club.id, token: ann.key });
    await api.call('removeMember', { id: club.id, playerId: players[2].player.id, token: ann.key });
    ({
      clubs: [club],
    } = await api.call('getMe', { token: ann.key }));
    await gridgames(['admin', 'owner', ann.player.id, '--data', site.data()]);
  });
  beforeEach(() => site.expectFailedRequests());

  test('a newcomer’s first challenge, and signing in', async () => {
    const walk = await walkOn(site);
    await walk.screen('', {}, 'Past challenges');
    await walk.screen('me', {}, 'Your profile');
    await walk.dialog('I already play', 'Sign in');
    await walk.screen('site', {}, 'Only the site’s owner can open this page.');
    await walk.screen('clubs', {}, 'Start a club');
    await walk.screen('challenge/:kind', { kind: 'pg' }, 'Lesson {number} of {count}');
    await walk.screen('challenge/:kind', { kind: 'jewels' }, 'Lesson {number} of {count}');
    await walk.click('Skip');
    await walk.control('Hand in').waitFor();
    await play(walk, studies[`jewels ${TODAY}`].line.slice(0, 1));
    await walk.stop('Hand in');
    await walk.dialog('Restart', 'Go back to the start?');
    await walk.go(`#/me/${bo.key}`);
    await walk.dialog(undefined, 'Are these your moves, {name}?');
    await walk.go(`#/challenge/jewels/${TODAY}`);
    await walk.dialog('Hand in', 'Hand in for {points, plural, one {# point} other {# points}}?');
    await walk.click('Hand in');
    await walk.field('Your name').fill('Di');
    await walk.click('Hand in');
    await walk.stop('Keep your player safe');
    await walk.screen('join/:id/:invite', { ...club, invite: 'old' }, 'This invite does not work');
    await walk.screen('join/:id/:invite', club, 'Join the club');
    await walk.click('Join the club');
    await walk.stop('You have joined');

    const { key } = await walk.player();
    await site.api().call('revokeOtherKeys', { token: (await site.api().call('createKey', { token: key })).key });
    await walk.page.reload();
    await walk.stop('You have been signed out');
  });

  test('free play', async () => {
    const walk = await walkOn(site);
    for (const { name: kind } of KINDS) {
      await walk.screen(':kind/random', { kind }, 'Play a random board');
      await walk.screen(':kind/own', { kind }, 'Your board will show here.');
      await walk.field('Type, paste or drop a board').fill('??');
      await walk.stop('Go to line {line}');
      await walk.screen(':address', { address: `${kind}/classic` }, 'How to play');
    }
    await walk.screen(':address', { address: 'jewels/seed/1?rows=0' }, 'This link is not right');
    await walk.go('#/nowhere');
    await walk.stop('Nothing here');

    const address = 'pg/classic?moveLimit=4';
    await walk.screen(':address', { address }, 'Finish');
    await walk.step(2);
    await walk.click('Restart');
    await walk.step();
    await walk.dialog('Restart', 'Restart again?');
    await walk.dialog('Hint', 'Take a hint?');
    await walk.dialog('Finish', 'Finish with a score of {score}?');
    await walk.step(3);
    await walk.stop('No move is left: you scored {score}');
    await walk.field('Your name').fill('Ed');
    await walk.click('Save my score');
    await walk.click('Review your moves');
    await walk.screen('scores/:address', { address }, 'Your route scored {score}');
    await walk.screen('replay/:game/:address', { game: 'best', address }, 'Step {step} of {count}');
    await walk.screen(':address', { address: 'jewels/classic' }, 'Finish');
    await walk.context.setOffline(true);
    await walk.page.locator('.playable').first().click();
    await walk.stop('Out of touch.');
    await walk.context.setOffline(false);
    await walk.screen('free', {}, 'Personal bests');
  });

  test('results, practice and training', async () => {
    const walk = await walkOn(site, `#/me/${bo.key}`);
    await walk.screen('me/:secret', { secret: bo.key }, 'Welcome back, {name}.');
    await walk.screen('', {}, 'Your clubs this week');
    await walk.screen(':kind/past', { kind: 'pg' }, 'Past challenges');
    await walk.screen('challenge/:kind/:date', { kind: 'jewels', date: TODAY }, 'Review');
    const past = { kind: 'pg', date: YESTERDAY };
    await walk.screen('challenge/:kind/:date', past, 'The best scores {score}');
    await walk.screen('challenge/:kind/:date/:game', { ...past, game: 'best' }, 'The best possible line');
    await walk.screen('practice/:kind/:date', past, 'Practice earns no points');
    const { before, wrong } = studies[`pg ${YESTERDAY}`];
    await play(walk, [...before, wrong]);
    await walk.stop('Move {number} put the target out of reach.');
    await walk.dialog('Why?', 'Why?');
    await walk.screen('practice/:kind/:date/review', past, 'Back to the board');
    await walk.screen('train/:kind', { kind: 'jewels' }, 'Skip');
    await walk.click('Skip');
    await walk.click('Hint');
    await walk.stop('Look in rows {top} to {bottom}, columns {left} to {right}.');
    await play(walk, study((await walk.saved()).puzzle).line);
    await walk.stop('Next puzzle');
  });

  test('a club', async () => {
    const walk = await walkOn(site, `#/me/${ann.key}`);
    await walk.reads('Welcome back, {name}.');
    await walk.screen('join/:id/:invite', club, '{name} is already in this club.');
    await walk.screen('club/:id', club, 'Your form');
    for (const [control, english] of [
      ['Show the days', 'Hide the days'],
      ['Today', '{played} of {members} played'],
      ['30 days', 'Last 30 days'],
      ['Winners', 'Rising stars'],
    ]) {
      await walk.click(control);
      await walk.stop(english);
    }
    await walk.screen('club/:id/members', club, 'Former members');
    await walk.dialog('Replace the link', 'Replace the invite link?');
    await walk.dialog('Remove {name}', 'Remove {name}?');
    await walk.dialog('Erase {name}', 'Erase {name}?');
    await walk.page.locator('.members button').first().click();
    await walk.field('Their new row').selectOption({ index: 1 });
    await walk.dialog(undefined, 'Replace {name}?');
    await walk.field('Club name').fill('Mia');
    await walk.dialog('Rename', 'Rename the club to {name}?');
    await walk.field('Weekends stay free.').click();
    await walk.dialog(undefined, 'Change which days count?');
    await walk.field('Webhook link').fill(`${chat.url}/hook`);
    await walk.click('Connect and say hello');
    await walk.stop('Connected. Look for the greeting in your chat.');
    await walk.dialog('Disconnect the chat', 'Disconnect the chat?');
    await walk.dialog('Leave club', 'Leave {name}?');
    await walk.dialog('Delete club', 'Delete {name}?');
  });

  test('the profile, a shared device and the owner’s page', async () => {
    const walk = await walkOn(site, `#/me/${ann.key}`);
    await addAuthenticator(walk.page);
    await walk.click('Create a passkey');
    await walk.click('Show my link');
    await walk.stop('Made {made}');
    await walk.dialog('Remove', 'Remove this passkey?');
    await walk.dialog('Sign out everywhere else', 'Sign out everywhere else?');
    await walk.dialog('Delete my profile', 'Delete your profile?');
    await walk.dialog('{name}: change player', 'Who is playing?', 'Sign out on this device');
    await walk.dialog(undefined, 'Sign {name} out on this device?');
    await walk.click('{name}: change player');
    await walk.dialog('Add a player', 'Add a player');
    await walk.click('{name}: change player');
    await walk.click('Add a player');
    await walk.field('Name').fill('Mia');
    await walk.click('Add');
    await walk.stop('Clubs on this device');
    await walk.page.goto('about:blank');
    await walk.go('#/');
    await walk.stop('Who is playing?');
    await walk.page.locator('.players button', { hasText: 'Ann' }).click();

    await walk.screen('site', {}, 'Last timer run');
    await walk.page.locator('.site-players button', { hasText: 'Bo' }).click();
    await walk.stop('Give a new link');
    await walk.dialog('Remove', 'Remove {name} from the site?', 'Cancel');
    await walk.dialog('Give a new link', 'Show a new link for {name}?', 'Show the link');
    await walk.dialog(undefined, 'Is it really you?', 'Use my passkey');
    await walk.stop('Have them scan this with their own device, or send it only to them.');
  });
});

describe('on a private site', () => {
  const site = servePage({ args: ['--access', 'invite'] });

  test('a stranger’s one screen', async () => {
    site.expectFailedRequests();
    await (await walkOn(site)).stop('This site is private');
  });
});

test('the walk has left out no link pattern and no dialog', async () => {
  const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, group]) => group);
  const patterns = found(readFileSync(join(__dirname, '../../web/links/patterns.ts'), 'utf8'), /^ +\| '(.*)'/gm);
  expect(visited.patterns).toEqual(new Set(patterns));
  const title = /<(?:Dialog|Confirm|AskFirst|AskToSend|Identify)\s[^>]*?title=\{(?:t|rich)\(\s*'([^']+)'/g;
  expect(visited.dialogs).toEqual(new Set(found([...(await readSources()).values()].join(), title)));
});
