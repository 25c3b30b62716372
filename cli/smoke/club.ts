/** The check of a club's routes, from its start to its deletion. */
import type { Client } from '../../shared/api/client';
import { expectEqual, refusalOf } from './check';

export interface Member {
  readonly id: string;
  readonly token: string;
}

const NAME = 'smoke test';

export async function checkClub(client: Client, { id: ownerId, token }: Member, guest: Member): Promise<void> {
  const creation = { token, body: { name: 'new' } };
  const { id, invite: ended } = (await client.call('createClub', creation)).club;
  expectEqual('the club after a repeated request', (await client.call('createClub', creation)).club.id, id);
  const { invite } = (await client.call('replaceInvite', { id, token, body: { invite: ended } })).club;
  expectEqual("the preview's size", (await client.call('previewClub', { id, body: { invite } })).members, 1);
  await client.call('joinClub', { id, token: guest.token, body: { invite } });
  await client.call('renameClub', { id, token, body: { name: NAME } });
  const { club, rows } = await client.call('getStandings', { id, token });
  expectEqual('the name and the number of rows', [club.name, rows.length], [NAME, 2]);
  expectEqual('the closed weeks', (await client.call('getWeeks', { id, token })).weeks, []);
  await checkChat(client, id, token);

  await client.call('removeMember', { id, token, playerId: guest.id });
  const refusal = await refusalOf(client.call('getStandings', { id, token: guest.token }));
  expectEqual('the reply to a removed member', refusal, 'not-a-member');
  const current = (await client.call('getStandings', { id, token })).club.invite;
  await client.call('joinClub', { id, token: guest.token, body: { invite: current } });
  expectEqual('the number of members', (await client.call('getMembers', { id, token })).members.length, 2);
  await client.call('previewReplacement', { id, token, playerId: guest.id, query: { by: ownerId } });
  await client.call('replaceMember', { id, token, playerId: guest.id, body: { by: ownerId } });
  await client.call('deleteClub', { id, token });
  expectEqual("the owner's clubs", (await client.call('getMe', { token })).clubs, []);
}

/** Connecting a chat would post to it, so this only checks that a URL which is no webhook is refused. */
async function checkChat(client: Client, id: string, token: string): Promise<void> {
  const refusal = await refusalOf(client.call('connectChat', { id, token, body: { url: 'https://smoke.invalid/' } }));
  expectEqual('the reply to an unknown chat host', refusal, 'chat-host');
  await client.call('disconnectChat', { id, token });
  expectEqual('the chat', (await client.call('getChat', { id, token })).chat, null);
}
