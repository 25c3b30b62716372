/** A newcomer's first day, in the two engines that test/browser does not cover. */
import { By, Key } from 'selenium-webdriver';
import { Client } from '../../shared/api/client';
import { BEST_BUDGET } from '../../shared/engine/budgets';
import { findKind } from '../../shared/engine/kind';
import { KINDS } from '../../shared/kinds/list';
import { startClock } from '../support/clock';
import { startServe } from '../support/serve';
import { BROWSERS, browserOf } from './browsers';
import { tabOn } from './tab';

/** Only the server's clock is set. The page takes its time from the server's replies. */
const DATE = '2026-12-02';

const ARROWS = { up: Key.ARROW_UP, down: Key.ARROW_DOWN, left: Key.ARROW_LEFT, right: Key.ARROW_RIGHT };

let clock: ReturnType<typeof startClock>;
let server: Awaited<ReturnType<typeof startServe>>;

beforeEach(async () => {
  clock = startClock(`${DATE}T12:00Z`);
  server = await startServe({ env: clock.env });
});
afterEach(async () => {
  await server?.stop();
  clock.stop();
});

/** The moves that reach today's target. */
async function solutionOf(api: Client, kind: string) {
  const { challenges } = await api.call('getChallenges', {});
  const { board, moveLimit } = challenges.find((challenge) => challenge.kind === kind);
  return findKind(KINDS, kind).solve(board, moveLimit, { work: BEST_BUDGET.work }).moves;
}

describe.each(Object.keys(BROWSERS))('%s', (name) => {
  let browser: ReturnType<typeof browserOf>;
  afterEach(() => browser?.stop());

  test('a newcomer plays both challenges, hands in, reviews and joins a club', async () => {
    const api = new Client(server.url);
    const jewels = await solutionOf(api, 'jewels');
    const pg = await solutionOf(api, 'pg');
    const { key: token } = await api.call('createPlayer', { body: { name: 'Bob' } });
    const { club } = await api.call('createClub', { token, body: { name: 'Family' } });

    browser = browserOf(name);
    const driver = await browser.open();
    await driver.manage().window().setRect({ width: 390, height: 844 });
    const tab = tabOn(driver, name);
    await tab.open(server.url);
    await tab.sees('Wednesday, December 2');
    await tab.isSound('home');
    // WebKit sizes a picture in a grid by rules of its own.
    const picture = await driver.findElement(By.css('[aria-label="Jewels"] svg')).getRect();
    const title = await driver.findElement(By.css('[aria-label="Jewels"] h2')).getRect();
    expect(title.x + title.width).toBeLessThan(picture.x);
    expect(picture.width).toBeLessThan(title.width);

    // Jewels by pointer, with a takeback that has to outlast a reload.
    await tab.link('Play today’s Jewels');
    await tab.sees('Lesson 1 of');
    await tab.isSound('lesson');
    await tab.button('Skip');
    await tab.sees('You have one try');
    await tab.cell(jewels[0]);
    await tab.button('Undo −2');
    await tab.sees('1 takeback');
    for (const [made, cell] of jewels.entries()) {
      await tab.sees(`Moves ${made}`);
      await tab.cell(cell);
      if (made === 1) {
        await tab.sees('Moves 2');
        await tab.isSound('try');
        await tab.reload();
      }
    }
    await tab.sees('Target reached! Hand in for 98 points.');
    await tab.button('Hand in');
    // Its letters are also the keys for a move and an undo.
    await tab.type('Your name', 'Susan');
    await tab.isSound('hand-in');
    await tab.press(Key.ENTER);
    await tab.sees('Solved!');
    await tab.sees('where 2 points went');
    await tab.button('Share');
    await tab.sees('Copied');
    await tab.isSound('result');

    // P*G by keys, handed in early, so that the review has something to say.
    await tab.link('Next: today’s P*G');
    await tab.button('Skip');
    await tab.sees('You have one try');
    await tab.press(ARROWS[pg[0]], ARROWS[pg[1]]);
    await tab.isSound('keys');
    await tab.button('Hand in');
    await tab.sees('There is no second try.');
    await tab.button('Hand in');
    await tab.sees('Stopping here cost');
    await tab.button('Back');
    await tab.sees('Move 2 cost nothing');
    await tab.press(Key.ARROW_LEFT);
    await tab.sees('Move 1 cost nothing');
    await tab.isSound('review');

    const invite = `${server.url}/#/join/${club.id}/${club.invite}`;
    await tab.open(invite);
    await tab.sees('You join as Susan');
    await tab.isSound('invite');
    await tab.button('Join the club');
    await tab.sees('You have joined');
    await tab.isSound('joined');
    await tab.link('gridgames');
    await tab.link('Family');
    await tab.sees('2 members');
    await tab.reload();

    const { rows } = await api.call('getStandings', { id: club.id, token });
    expect(rows).toMatchObject([
      { player: { name: 'Susan' }, results: expect.arrayContaining([expect.objectContaining({ points: 98 })]) },
      { player: { name: 'Bob' }, points: 0 },
    ]);
    await tab.button('Show the days');
    await tab.sees(`1 Susan · · ${rows[0].points} ${rows[0].points}`);
    await tab.isSound('club');
  }, 600_000);
});
