/** The routes with which a club's owner connects its chat. */
import { type Chat, DEFAULT_CHAT_HOUR } from '../../../shared/api/routes/chat';
import { accept, refuse } from '../../../shared/engine/outcome';
import { greeting } from '../../../shared/text/club-post';
import type { StoredChat } from '../../store/chats';
import { LOST_RACE, type Operation } from '../context';
import { deliver, parseWebhook } from './webhook';

/** The timer reads every chat on every run, so this limit bounds its cost however many clubs there are. */
export const MOST_CHATS = 200;

export const getChat: Operation<'getChat'> = async ({ store }, { club }) => {
  const chat = await store.chats.get(club.id);
  return accept({ chat: chat ? viewOfChat(chat) : null });
};

export const connectChat: Operation<'connectChat'> = async (context, { club, body }) => {
  const { chats } = context.store;
  const stored = await chats.get(club.id);
  const hour = body.hour ?? stored?.hour ?? DEFAULT_CHAT_HOUR;
  const url = body.url?.trim();

  // A change of hour needs no greeting, and nor does a request that is sent again.
  if (stored && (url === undefined || (url === stored.url && !stored.problem))) {
    const changed = await chats.replace(stored, { ...stored, hour });
    return changed ? accept({ chat: viewOfChat(changed) }) : LOST_RACE;
  }
  if (url === undefined) return refuse('invalid-request', 'url: it is required');

  const webhook = parseWebhook(url, context.chatHosts);
  if (!webhook.ok) return webhook;
  if (!stored && (await chats.all()).length >= MOST_CHATS)
    return refuse('too-many-chats', `This site already posts to ${MOST_CHATS} chats, which is its limit`);
  const text = greeting(club.name, hour, context.timeZone);
  // A slow webhook keeps a function waiting as long as a search does, so the greeting is held to the same limits.
  const failure = await context.asSearch(() => deliver(context, webhook.value, { text }));
  if (failure) return refuse('chat-refused', `The greeting was not delivered: ${failure.reason}`);

  await chats.connect(club.id, url, hour);
  return accept({ chat: viewOfChat({ url, hour }) });
};

export const disconnectChat: Operation<'disconnectChat'> = async ({ store }, { club }) => {
  await store.chats.delete(club.id);
  return accept(undefined);
};

function viewOfChat({ url, hour, problem, stopped }: Omit<StoredChat, 'clubId' | 'revision'>): Chat {
  return { host: new URL(url).host, hour, problem: problem ?? null, stopped: stopped ?? false };
}
