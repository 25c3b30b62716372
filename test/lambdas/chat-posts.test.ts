import { sendPosts } from '../../lambdas/features/chat/posting';
import { apiOn, startApi } from '../support/api';
import { startChatServer } from '../support/chat-server';
import { newPlayer, quickDraw } from '../support/players';

let api;
let chat;
let ann;
let bo;
let club;

/** Sets the clock to a day and time of January 2027 in Berlin. The 4th is a Monday. */
const at = (day, time) => {
  api.clock.ms = Date.parse(`2027-01-${String(day).padStart(2, '0')}T${time}:00+01:00`);
};
/** Runs the job at that moment, and returns the texts that the chat received. */
async function postsAt(day, time, context = api.context) {
  at(day, time);
  await sendPosts(context, () => true);
  return chat.received.splice(0).map(({ body }) => body.text);
}
const connect = (body) => ann.send('POST', `/clubs/${club.id}/chat`, body).finally(() => chat.received.splice(0));
const status = async () => (await ann.send('GET', `/clubs/${club.id}/chat`)).body.chat;

beforeEach(async () => {
  chat = await startChatServer();
  api = await startApi({
    draw: quickDraw,
    fetch: chat.fetch,
    chatHosts: [chat.host],
    timeZone: 'Europe/Berlin',
    publicUrl: 'https://example.org/games',
  });
  at(4, '12:00');
  [ann, bo] = [await newPlayer(api, 'Ann'), await newPlayer(api, '@bo')];
  club = await ann.found('Office');
  await bo.join(club);
  await ann.play(4, '2027-01-04');
  await bo.play(5, '2027-01-04');
  await connect({ url: `${chat.url}/hooks/secret` });
});
afterEach(() => Promise.all([api.stop(), chat.stop()]));

test("a club gets one post a day, from its hour on in the site's time zone", async () => {
  expect(await postsAt(5, '08:59')).toEqual([]);
  expect(await postsAt(5, '09:00')).toEqual([
    [
      '🧩 Office · Tuesday 5 January',
      'Yesterday\n🥇 ＠bo: 100\n🥈 Ann: 80',
      'This week\n🥇 ＠bo: 100\n🥈 Ann: 80',
      "Play today's challenges: https://example.org/games/",
    ].join('\n\n'),
  ]);
  await connect({ url: `${chat.url}/hooks/another`, hour: 10 });
  expect(await postsAt(5, '23:59')).toEqual([]);
  expect(await postsAt(6, '00:00')).toEqual([]);
  expect(await postsAt(6, '22:00')).toHaveLength(1);
});

test('runs at the same moment send one post between them', async () => {
  at(5, '09:00');
  await Promise.all(Array.from({ length: 6 }, () => sendPosts(api.context, () => true)));
  expect(chat.received).toHaveLength(1);
});

test("only the week's first post names the winner, and it waits for the close", async () => {
  await connect({ hour: 0 });
  at(10, '23:00');
  const late = await ann.start('2027-01-10');
  expect(await postsAt(10, '23:00')).toHaveLength(1);
  expect(await postsAt(11, '00:15')).toEqual([]);
  await late.move(0, { row: 0, col: 0 }, { row: 1, col: 0 });
  await late.finish();

  expect(await postsAt(11, '01:00')).toEqual([expect.stringContaining('🏆 Ann won last week with 120 points')]);
  expect(await postsAt(12, '00:00')).toEqual([expect.not.stringContaining('🏆')]);
});

test('a weekdays club gets no post at the weekend', async () => {
  await ann.send('PATCH', `/clubs/${club.id}`, { counts: 'weekdays' });
  const counts = [];
  for (const day of [8, 9, 10, 11]) counts.push((await postsAt(day, '09:00')).length);
  expect(counts).toEqual([1, 0, 0, 1]);
});

test('a club in which nobody has played for seven days gets no post until someone does', async () => {
  expect(await postsAt(11, '09:00')).toHaveLength(1);
  expect(await postsAt(12, '09:00')).toEqual([]);
  await ann.play(1, '2027-01-12');
  expect(await postsAt(13, '09:00')).toHaveLength(1);
});

test.each([429, 503])('after a %i the post is tried again, a quarter of an hour later', async (answer) => {
  chat.statuses.push(answer);
  expect(await postsAt(11, '09:00')).toHaveLength(1);
  expect(await status()).toMatchObject({ problem: expect.stringContaining(`HTTP ${answer}`), stopped: false });
  expect(await postsAt(11, '09:01')).toEqual([]);
  expect(await postsAt(11, '09:15')).toEqual([expect.stringContaining('🏆')]);
  expect(await postsAt(11, '09:30')).toEqual([]);
  expect(await status()).toMatchObject({ problem: null });
});

test('a chat that stays down is tried four times a day', async () => {
  chat.statuses.push(...Array(20).fill(500));
  for (const day of [5, 6]) {
    const attempts = [];
    for (let hour = 10; hour < 20; hour++) attempts.push(...(await postsAt(day, `${hour}:00`)));
    expect(attempts).toHaveLength(4);
  }
});

test.each([400, 302, 'hang up'])("after %s the post is not sent again, and tomorrow's is sent", async (answer) => {
  chat.statuses.push(answer);
  expect(await postsAt(5, '09:00')).toHaveLength(1);
  expect(await postsAt(5, '12:00')).toEqual([]);
  expect(await status()).toMatchObject({ problem: expect.any(String), stopped: false });
  expect(await postsAt(6, '09:00')).toHaveLength(1);
});

test.each([403, 404, 410])('after a %i posting stops, until the owner connects the chat again', async (answer) => {
  chat.statuses.push(answer);
  await postsAt(5, '09:00');
  expect(await postsAt(6, '09:00')).toEqual([]);
  expect(await status()).toMatchObject({ problem: expect.stringContaining(`HTTP ${answer}`), stopped: true });
  expect(JSON.stringify(api.logged)).not.toMatch(/secret|private reply/);

  await connect({ url: `${chat.url}/hooks/secret` });
  expect(await postsAt(6, '09:15')).toHaveLength(1);
});

test("a host that the site's owner no longer allows gets no post", async () => {
  expect(await postsAt(5, '09:00', { ...api.context, chatHosts: [] })).toEqual([]);
  expect(await status()).toMatchObject({ problem: expect.stringContaining('no longer allows'), stopped: true });
});

test('deleting a club forgets its chat, also for a new club of the same name', async () => {
  await ann.send('DELETE', `/clubs/${club.id}`);
  expect(await api.store.chats.all()).toEqual([]);
  club = await ann.found('Office');
  expect(await postsAt(5, '09:00')).toEqual([]);
});

test('a run with no post due makes one database call, however many clubs there are', async () => {
  for (let count = 0; count < 5; count++) await bo.found(`Club ${count}`);
  let calls = 0;
  const meter = { record: () => calls++ };
  const { context } = apiOn(api.database.meteredBy(meter), { now: api.context.now, timeZone: 'Europe/Berlin' });
  await postsAt(5, '09:00', context);
  calls = 0;
  await postsAt(5, '09:15', context);
  expect(calls).toBe(1);
});
