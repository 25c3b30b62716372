/** The routes with which a club's owner connects its chat. */
import { type Chat, DEFAULT_CHAT_HOUR } from '../../../shared/api/routes/chat';
import { accept, refuse } from '../../../shared/engine/outcome';
import { greeting } from '../../../shared/text/club-post';
import { hasOwnerLeft, type StoredChat } from '../../store/chats';
import type { StoredClub } from '../../store/clubs';
import { type Context, LOST_RACE, type Operation } from '../context';
import { wordingIn } from './posting';
import { deliver, describeTrouble, parseWebhook, type Trouble, troubleOf } from './webhook';

/** The timer reads every chat on every run, so this limit bounds its cost however many clubs there are. */
export const MOST_CHATS = 200;

export const getChat: Operation<'getChat'> = async (context, { club }) => {
  const chat = await context.store.chats.get(club.id);
  return accept({ chat: chat ? viewOfChat(context, club, chat) : null });
};

export const connectChat: Operation<'connectChat'> = async (context, { club, body }) => {
  const { chats } = context.store;
  const stored = await chats.get(club.id);
  const hour = body.hour ?? stored?.hour ?? DEFAULT_CHAT_HOUR;
  const url = body.url?.trim();
  const reply = (chat?: StoredChat) => (chat ? accept({ chat: viewOfChat(context, club, chat) }) : LOST_RACE);

  // A change of hour needs no greeting, and nor does a request that is sent again.
  if (stored && (url === undefined || (url === stored.url && !troubleWith(context, club, stored))))
    return reply(await chats.replace(stored, { ...stored, hour }));
  if (url === undefined) return refuse('invalid-request', 'url: it is required');

  const webhook = parseWebhook(url, context.chatHosts);
  if (!webhook.ok) return webhook;
  if (!stored && (await chats.all()).length >= MOST_CHATS)
    return refuse('too-many-chats', `This site already posts to ${MOST_CHATS} chats, which is its limit`);
  const text = greeting(await wordingIn(club.language), club.name, hour, context.timeZone);
  // A slow webhook keeps a function waiting as long as a search does, so the greeting is held to the same limits.
  const failure = await context.asSearch(() => deliver(context, webhook.value, { text }));
  if (failure) {
    const reason = describeTrouble(troubleOf(failure), webhook.value.url.host);
    return refuse('chat-refused', `The greeting was not delivered: ${reason}`);
  }
  return reply(await chats.connect({ clubId: club.id, url, hour, epoch: club.epoch }));
};

export const disconnectChat: Operation<'disconnectChat'> = async ({ store }, { club }) => {
  await store.chats.disconnect(club.id);
  return accept(undefined);
};

function troubleWith({ chatHosts }: Context, club: StoredClub, chat: StoredChat): Trouble | undefined {
  if (hasOwnerLeft(chat, club)) return { cause: 'owner-left' };
  if (!chat.stopped && !parseWebhook(chat.url, chatHosts).ok) return { cause: 'host-not-allowed' };
  return chat.failure === undefined ? undefined : troubleOf(chat.failure);
}

function viewOfChat(context: Context, club: StoredClub, chat: StoredChat): Chat {
  const { host } = new URL(chat.url);
  const failure = troubleWith(context, club, chat);
  const stopped = chat.stopped === true || failure?.cause === 'owner-left';
  return { host, hour: chat.hour, problem: failure ? describeTrouble(failure, host) : null, failure, stopped };
}
