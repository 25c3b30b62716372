import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { startChatServer } from '../support/chat-server';
import { eventually, PHONE, servePage } from './visit';

const SUNDAY = '2026-12-20';
const args = [];
let chat;
beforeAll(async () => {
  chat = await startChatServer();
  args.push('--chat-hosts', chat.host);
});
afterAll(() => chat.stop());
const site = servePage({ at: `${SUNDAY}T07:00:00Z`, args });

/** A club whose owner has played one move of today's Jewels, and that owner's phone. */
async function visitAsOwner() {
  const api = site.api();
  const { key: token } = await api.call('createPlayer', { body: { name: 'Ann' } });
  const { club } = await api.call('createClub', { token, body: { name: 'Office' } });
  const { game } = await api.call('startTry', { kind: 'jewels', date: SUNDAY, token });
  await api.move({ id: game.id, token }, 0, [game.legalMoves[0]]);
  const { points } = (await api.finish({ id: game.id, token })).result;
  const owner = await site.visit(`#/me/${token}`, PHONE);
  await owner.sees('Welcome back');
  return { ...owner, club, points };
}

test("an owner connects a chat, gets the timer's post, and sees why it stopped", async () => {
  site.expectFailedRequests();
  const owner = await visitAsOwner();
  const field = owner.page.getByLabel('Webhook link');
  await owner.go(`#/club/${owner.club.id}/members`);
  await owner.page.getByText('Daily post in your chat').click();
  await owner.page.getByLabel('Your chat').selectOption('Discord');
  await owner.sees('Copy Webhook URL');
  await field.fill('https://example.org/hooks/secret');
  await owner.button('Connect and say hello').click();
  await owner.sees('This is not a webhook');
  await owner.isAccessible();

  await field.fill(`${chat.url}/hooks/secret`);
  await owner.doubleTap(owner.button('Connect and say hello'));
  await owner.sees('Look for the greeting');
  expect(chat.received.splice(0).map(({ body }) => body)).toEqual([{ text: expect.stringContaining('👋 Office') }]);
  await owner.page.getByLabel('Hour, in the site').selectOption('08:00');
  await owner.button('Save').click();
  await owner.sees('at about 08:00');
  await owner.isAccessible();

  // The server's timer runs once a minute.
  chat.statuses.push(404);
  await site.setTime('2026-12-21T08:00:00Z');
  for (let seconds = 0; seconds < 100 && chat.received.length === 0; seconds++) await setTimeout(1000);
  const [{ body: post }] = chat.received;
  expect(post.text).toContain(`🏆 Ann won last week with ${owner.points} points\n\nYesterday\n🥇 Ann: ${owner.points}`);

  await owner.go(`#/club/${owner.club.id}`);
  await owner.sees('The daily post has stopped. The webhook is gone or blocked. (HTTP 404)');
  await eventually(
    async () => {
      await owner.page.getByRole('button', { name: /Share the table|Copied/ }).click();
      return owner.clipboard();
    },
    post.text.replace('localhost', '127.0.0.1'),
  );

  await owner.link('Connect the chat again').click();
  await owner.page.getByText('Daily post in your chat: stopped').click();
  await owner.button('Disconnect the chat').click();
  await owner.button('Disconnect').click();
  await owner.page.getByText('Daily post in your chat', { exact: true }).waitFor();
}, 180_000);

test('the profile saves a reminder as a calendar file, with a new id each time', async () => {
  const owner = await visitAsOwner();
  await owner.go('#/me');
  await owner.page.getByLabel('Remind me').selectOption('Mon–Fri');
  await owner.page.getByLabel('Time', { exact: true }).fill('12:30');
  async function save() {
    const [download] = await Promise.all([
      owner.page.waitForEvent('download'),
      owner.button('Add to my calendar').click(),
    ]);
    expect(download.suggestedFilename()).toBe('gridgames reminder.ics');
    return readFileSync(await download.path(), 'utf8');
  }
  const [first, second] = [await save(), await save()];
  expect(first).toMatch(/DTSTART;TZID=[\w/]+:20261221T123000\r\n/);
  expect(/^UID:.*/m.exec(second)[0]).not.toBe(/^UID:.*/m.exec(first)[0]);
  await owner.isAccessible();
});
