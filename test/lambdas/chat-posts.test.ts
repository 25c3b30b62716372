import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PutItemCommand, ScanCommand } from '@aws-sdk/client-dynamodb';
import { removePlayerNamed } from '../../cli/admin/people';
import { sendPosts, skipDuePosts } from '../../lambdas/features/chat/posting';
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
      'Play today’s challenges: https://example.org/games/',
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

test("only the week's first post names the winner, and every post waits for yesterday's close", async () => {
  await connect({ hour: 0 });
  at(10, '23:00');
  const late = await ann.start('2027-01-10');
  expect(await postsAt(10, '23:00')).toHaveLength(1);
  expect(await postsAt(11, '00:15')).toEqual([]);
  await late.move(0, { row: 0, col: 0 }, { row: 1, col: 0 });
  await late.finish();

  expect(await postsAt(11, '01:00')).toEqual([expect.stringContaining('🏆 Ann won last week with 120 points')]);
  expect(await postsAt(12, '00:59')).toEqual([]);
  expect(await postsAt(12, '01:00')).toEqual([expect.not.stringContaining('🏆')]);
});

test('a weekdays club gets no post at the weekend', async () => {
  await ann.send('PATCH', `/clubs/${club.id}`, { counts: 'weekdays' });
  const counts = [];
  for (const day of [8, 9, 10, 11]) counts.push((await postsAt(day, '09:00')).length);
  expect(counts).toEqual([1, 0, 0, 1]);
});

test('a weekdays club hears of Friday on Monday, and gets no medals for Sunday', async () => {
  await ann.send('PATCH', `/clubs/${club.id}`, { counts: 'weekdays' });
  at(8, '12:00');
  await ann.play(2, '2027-01-08');
  at(10, '12:00');
  await bo.play(5, '2027-01-10');
  expect(await postsAt(11, '09:00')).toEqual([expect.stringContaining('120 points\n\nFriday\n🥇 Ann: 40\n\nPlay')]);
});

test('namesakes carry their tags', async () => {
  await bo.send('PATCH', '/me', { name: 'ann' });
  const [post] = await postsAt(11, '09:00');
  expect(post).toContain(`🏆 ann ＃${bo.id.slice(0, 3)}`);
});

test('a post does not come again after a disconnection, and a restore skips one whose hour has come', async () => {
  expect(await postsAt(5, '09:00')).toHaveLength(1);
  await ann.send('DELETE', `/clubs/${club.id}/chat`);
  await connect({ url: `${chat.url}/hooks/secret`, hour: 10 });
  expect(await postsAt(5, '10:00')).toEqual([]);
  for (const [day, time, posts] of [
    [6, '09:59', 1],
    [7, '10:00', 0],
  ]) {
    at(day, time);
    await skipDuePosts(api.context);
    expect(await postsAt(day, '11:00')).toHaveLength(posts);
  }
});

test.each([
  ['leaves', () => ann.send('DELETE', `/clubs/${club.id}/members/${ann.id}`)],
  ['deletes their profile', () => ann.send('DELETE', '/me')],
  ['is removed from the site', () => removePlayerNamed(api.context, 'Ann')],
])('a chat ends when its owner %s, and the next owner is told', async (_, leave) => {
  await leave();
  const { Items } = await api.database.client.send(new ScanCommand({ TableName: api.tableName }));
  expect(JSON.stringify(Items)).not.toContain('hooks/secret');
  ann = bo;
  await connect({ hour: 8 });
  expect(await postsAt(5, '09:00')).toEqual([]);
  expect(await status()).toMatchObject({ failure: { cause: 'owner-left' }, stopped: true });
  await connect({ url: `${chat.url}/hooks/secret` });
  expect(await postsAt(5, '09:15')).toHaveLength(1);
});

test('a chat ends even if the leaving was cut off before it reached the chat', async () => {
  jest.spyOn(api.store.chats, 'endIfOwnerLeft').mockResolvedValueOnce(undefined);
  await ann.send('DELETE', `/clubs/${club.id}/members/${ann.id}`);
  expect(await postsAt(5, '09:00')).toEqual([]);
  expect(await api.store.chats.all()).toMatchObject([{ url: chat.url, stopped: true }]);
});

test("the owner's replacement inherits the chat", async () => {
  await ann.send('POST', `/clubs/${club.id}/members/${ann.id}/replace`, { by: bo.id });
  await removePlayerNamed(api.context, 'Ann');
  expect(await postsAt(5, '09:00')).toHaveLength(1);
});

test('a refused connection is tried again', async () => {
  const closed = await startChatServer();
  await closed.stop();
  expect(await postsAt(5, '09:00', { ...api.context, fetch: closed.fetch })).toEqual([]);
  expect(await status()).toMatchObject({ failure: { cause: 'no-connection' }, stopped: false });
  expect(await postsAt(5, '09:15')).toHaveLength(1);
});

test('posting stops after three days running of another 4xx', async () => {
  chat.statuses.push(400, 400, 200, 400, 422, 400);
  const counts = [];
  for (let day = 5; day <= 11; day++) counts.push((await postsAt(day, '09:00')).length);
  expect(counts).toEqual([1, 1, 1, 1, 1, 1, 0]);
  expect(await status()).toMatchObject({ failure: { cause: 'rejected', status: 400 }, stopped: true });
});

test('chats that were stored with a sentence for their problem open whole, and belong to the present owner', async () => {
  const sample = JSON.parse(readFileSync(join(__dirname, '../formats/clubs-v2.json'), 'utf8'));
  await ann.send('DELETE', `/clubs/${club.id}`);
  for (const Item of sample.items)
    await api.database.client.send(new PutItemCommand({ TableName: api.tableName, Item }));
  const later = apiOn(api.database, { fetch: chat.fetch, chatHosts: ['chat.example.org', 'old.example.org'] });
  later.clock.ms = Date.parse(sample.madeAt);
  for (const { who, url, reply } of sample.replies.filter(({ url }) => url.endsWith('/chat')))
    expect((await later.call('GET', url, { token: sample.players[who].key })).body).toMatchObject(reply);
  const postedOn = async (day) => {
    later.clock.ms = Date.parse(`2026-12-${day}T13:00Z`);
    await sendPosts(later.context, () => true);
    return chat.received.splice(0).map(({ path }) => path.slice('/hooks/'.length));
  };
  expect(await postedOn(21)).toEqual(['Busy']);
  expect((await postedOn(22)).sort()).toEqual(['Barred', 'Busy', 'Silent', 'family']);
  await later.call('DELETE', '/me', { token: sample.players.newPat.key });
  expect(await postedOn(23)).not.toContain('family');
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

test.each([401, 403, 404, 410])('after a %i posting stops, until the owner connects the chat again', async (answer) => {
  chat.statuses.push(answer);
  await postsAt(5, '09:00');
  expect(await postsAt(6, '09:00')).toEqual([]);
  expect(await status()).toMatchObject({ problem: expect.stringContaining(`HTTP ${answer}`), stopped: true });
  expect(JSON.stringify(api.logged)).not.toMatch(/secret|private reply/);

  await connect({ url: `${chat.url}/hooks/secret` });
  expect(await postsAt(6, '09:15')).toHaveLength(1);
});

test("a host that the site's owner no longer allows only pauses the posts", async () => {
  const strict = apiOn(api.database, { now: api.context.now, timeZone: 'Europe/Berlin', fetch: chat.fetch });
  expect(await postsAt(5, '09:00', strict.context)).toEqual([]);
  const { body } = await strict.call('GET', `/clubs/${club.id}/chat`, { token: ann.key });
  expect(body.chat).toMatchObject({ problem: expect.stringContaining('no longer allows'), stopped: false });
  expect(await postsAt(5, '09:15')).toHaveLength(1);
  expect(await status()).toMatchObject({ problem: null });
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
