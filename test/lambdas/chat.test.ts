import { MOST_CHATS } from '../../lambdas/features/chat/chat';
import { wordingIn } from '../../lambdas/features/chat/posting';
import { greeting } from '../../shared/text/club-post';
import { startApi } from '../support/api';
import { startChatServer } from '../support/chat-server';
import { newPlayer, quickDraw } from '../support/players';

const SLACK = 'https://hooks.slack.com/services/T0/B0/secret';
const GREETING = '👋 Office will post its results here each day at about 09:00 (UTC).';

let api;
let chat;
let owner;
let club;
const connect = (body, who = owner) => who.send('POST', `/clubs/${club.id}/chat`, body);
const status = async () => (await owner.send('GET', `/clubs/${club.id}/chat`)).body.chat;

beforeAll(async () => {
  chat = await startChatServer();
  api = await startApi({ draw: quickDraw, fetch: chat.fetch, chatHosts: [chat.host, 'Chat.example.org'] });
});
beforeEach(async () => {
  chat.received.length = 0;
  owner = await newPlayer(api);
  club = await owner.found('Office');
});
afterAll(() => Promise.all([api.stop(), chat.stop()]));

test.each([
  [SLACK, '/services/T0/B0/secret', { text: GREETING, mrkdwn: false }],
  [
    'https://discord.com/api/webhooks/1/secret?thread_id=2',
    '/api/webhooks/1/secret?thread_id=2&wait=true',
    { content: GREETING, allowed_mentions: { parse: [] } },
  ],
  [
    'https://chat.googleapis.com/v1/spaces/A/messages?key=k&token=secret%3D',
    '/v1/spaces/A/messages?key=k&token=secret%3D',
    { text: GREETING },
  ],
  ['http://chat.example.org/hooks/secret', '/hooks/secret', { text: GREETING }],
  ...['prod-1.westus.logic.azure.com:443', 'default1.2b.environment.api.powerplatform.com'].map((host) => [
    `https://${host}/workflows/1/invoke?sp=%2Ftriggers&sig=secret`,
    '/workflows/1/invoke?sp=%2Ftriggers&sig=secret',
    {
      type: 'message',
      attachments: [
        {
          contentType: 'application/vnd.microsoft.card.adaptive',
          content: expect.objectContaining({
            type: 'AdaptiveCard',
            body: [expect.objectContaining({ type: 'TextBlock', text: GREETING, wrap: true })],
          }),
        },
      ],
    },
  ]),
])('%s is greeted in its own format, and the URL stays secret', async (url, path, body) => {
  const reply = await connect({ url: ` ${url}\n` });
  expect(reply.body).toEqual({ chat: { host: new URL(url).host, hour: 9, problem: null, stopped: false } });
  expect(chat.received).toEqual([{ path, body, headers: expect.objectContaining({ 'user-agent': 'gridgames' }) }]);
  expect(await status()).toEqual(reply.body.chat);
  expect(JSON.stringify([api.logged, await owner.me(), await owner.standings(club)])).not.toContain('secret');
});

test.each([
  'hooks.slack.com/services/T0/B0/secret',
  'http://hooks.slack.com/services/T0/B0/secret',
  'https://hooks.slack.com:8443/services/T0/B0/secret',
  'https://hooks.slack.com.example.org/services/T0/B0/secret',
  'https://hooks.slack.com@example.org/services/T0/B0/secret',
  'https://user:secret@hooks.slack.com/services/T0/B0/x',
  'https://example.org/hooks.slack.com/services/secret',
  'https://hooks.slack.com/triggers/T0/1/secret',
  'https://discord.com/channels/1/secret',
  'https://notlogic.azure.com/workflows/secret',
  'https://chat.example.org:8065/hooks/secret',
  'ftp://chat.example.org/secret',
  '',
])('%j is refused, and nothing is sent', async (url) => {
  const reply = await connect({ url });
  expect(reply).toMatchObject({ status: 422, body: { code: 'chat-host' } });
  expect(JSON.stringify([reply, api.logged])).not.toContain('secret');
  expect(chat.received).toEqual([]);
});

test.each([302, 307, 400, 404, 429, 500, 'hang up'])('a greeting that meets %s connects nothing', async (answer) => {
  chat.statuses.push(answer);
  const reply = await connect({ url: SLACK });
  expect(reply).toMatchObject({ status: 422, body: { code: 'chat-refused' } });
  expect(reply.body.detail).toMatch(answer === 'hang up' ? 'did not answer' : `HTTP ${answer}`);
  expect(JSON.stringify([reply, api.logged])).not.toMatch(/secret|private reply/);
  expect(chat.received).toHaveLength(1);
  expect(await status()).toBeNull();
});

test('a repeated request or a new hour greets nobody again, and a failed change keeps the old chat', async () => {
  expect((await connect({ hour: 8 })).body.detail).toBe('url: it is required');
  await connect({ url: SLACK, hour: 8 });
  await connect({ url: SLACK, hour: 8 });
  expect((await connect({ hour: 0 })).body.chat.hour).toBe(0);
  expect((await connect({ hour: 24 })).body.detail).toBe('hour: it must be at most 23');
  expect(chat.received).toHaveLength(1);

  chat.statuses.push(404);
  await connect({ url: `${chat.url}/other` });
  expect(await status()).toMatchObject({ host: 'hooks.slack.com', hour: 0 });
});

test("the greeting is in the club's language, which can be changed", async () => {
  expect(club.language).toBe('en');
  club = (await owner.send('POST', '/clubs', { name: 'Büro', language: 'de' })).body.club;
  const changed = await owner.send('PATCH', `/clubs/${club.id}`, { language: 'tr' });
  expect([club.language, changed.body.club]).toEqual(['de', { ...club, language: 'tr' }]);
  await connect({ url: SLACK });
  expect(chat.received[0].body.text).toBe(greeting(await wordingIn('tr'), 'Büro', 9, 'UTC'));
});

test('only the owner sees, connects or disconnects the chat', async () => {
  const member = await newPlayer(api, 'Bo');
  await member.join(club);
  await connect({ url: SLACK });
  const path = `/clubs/${club.id}/chat`;
  const replies = [
    await member.send('GET', path),
    await connect({ url: SLACK }, member),
    await member.send('DELETE', path),
  ];
  expect(replies.map(({ body }) => body.code)).toEqual(Array(3).fill('not-the-owner'));

  for (const _ of [1, 2]) expect((await owner.send('DELETE', path)).status).toBe(204);
  expect(await status()).toBeNull();
});

test('a site takes a limited number of chats, and those that it has can still be changed', async () => {
  await connect({ url: SLACK });
  for (let count = (await api.store.chats.all()).length; count < MOST_CHATS; count++)
    await api.store.chats.connect({ clubId: String(count), url: SLACK, hour: 9, epoch: 0 });
  expect((await connect({ url: `${SLACK}2` })).status).toBe(200);
  club = await owner.found('Another');
  expect(await connect({ url: SLACK })).toMatchObject({ status: 409, body: { code: 'too-many-chats' } });
});
