import * as v from 'valibot';
import { integer, text } from '../types';
import type { Route } from './route';

export const DEFAULT_CHAT_HOUR = 9;

/** `busy` and `no-connection` are tried again, `gone` and `owner-left` end the posts, and `host-not-allowed` pauses them. */
const cause = v.picklist(['busy', 'no-connection', 'no-answer', 'rejected', 'gone', 'owner-left', 'host-not-allowed']);
export type ChatCause = v.InferOutput<typeof cause>;

/** A club's chat, without the webhook's URL, which is a secret. */
const chat = v.object({
  host: text,
  /** In the site's time zone. */
  hour: integer,
  /** Why the last post failed. */
  problem: v.nullable(text),
  /** The problem as a code, with the HTTP status of the chat's reply if there was one. */
  failure: v.optional(v.object({ cause, status: v.optional(integer) })),
  /** Whether the problem has ended the posts. */
  stopped: v.boolean(),
});
export type Chat = v.InferOutput<typeof chat>;

export const CHAT_ROUTES = {
  getChat: {
    summary: "See whether a club's daily post is being delivered, as its owner",
    method: 'GET',
    path: '/clubs/{id}/chat',
    service: 'clubs',
    audience: 'club-owner',
    reply: v.object({ chat: v.nullable(chat) }),
  },
  connectChat: {
    summary:
      "Send a greeting to a chat's webhook and post there daily, as the club's owner. An hour alone moves the post",
    method: 'POST',
    path: '/clubs/{id}/chat',
    service: 'clubs',
    audience: 'club-owner',
    body: v.strictObject({
      url: v.optional(v.pipe(text, v.maxLength(1000))),
      hour: v.optional(v.pipe(integer, v.minValue(0), v.maxValue(23))),
    }),
    example: { url: 'https://chat.example.org/hooks/secret', hour: 9 },
    reply: v.object({ chat }),
  },
  disconnectChat: {
    summary: "Stop a club's daily post and forget its webhook, as the club's owner",
    method: 'DELETE',
    path: '/clubs/{id}/chat',
    service: 'clubs',
    audience: 'club-owner',
  },
} as const satisfies Record<string, Route>;
