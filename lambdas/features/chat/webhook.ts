/**
 * Sends text to a chat's incoming webhook. Anyone who owns a club can give the URL, so only known hosts are called, no
 * redirect is followed, and nothing of a reply but its status is read. The URL is a secret: it never enters a message.
 */
import type { Chat, ChatCause } from '../../../shared/api/routes/chat';
import { accept, refuse } from '../../../shared/engine/outcome';
import type { Failure } from '../../store/chats';
import type { Context, Result } from '../context';
import { isOnListedHost } from './hosts';

const TIMEOUT_MS = 5000;

export interface Message {
  readonly text: string;
  /** The link that the text ends with, for a service that shows it as a button. */
  readonly link?: { readonly title: string; readonly url: string };
}

interface Format {
  /** Query parameters to add to the URL. */
  readonly query?: Readonly<Record<string, string>>;
  body(message: Message): object;
}

interface ChatService extends Format {
  readonly host: RegExp;
  /** Tells a webhook from the other URLs on the same host that an owner may copy by mistake. */
  readonly path: RegExp;
  /** What to say when the path does not match. */
  readonly expected: string;
}

const PLAIN: Format = { body: ({ text }) => ({ text }) };

const SERVICES: readonly ChatService[] = [
  {
    host: /^hooks\.slack\.com$/,
    path: /^\/services\/./,
    expected: "an incoming webhook's link has /services/ in it. A workflow's /triggers/ link takes another format",
    body: ({ text }) => ({
      text: text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
      mrkdwn: false,
    }),
  },
  {
    host: /^((ptb|canary)\.)?discord(app)?\.com$/,
    path: /^\/api\/(v\d+\/)?webhooks\/[^/]+\/[^/]+\/?$/,
    expected: "a webhook's link has /api/webhooks/ in it, and then a number and a token",
    // Without this, Discord answers before it has saved the message, and reports no error if it then loses it.
    query: { wait: 'true' },
    body: ({ text }) => ({ content: text, allowed_mentions: { parse: [] } }),
  },
  {
    host: /\.(logic\.azure|environment\.api\.powerplatform)\.com$/,
    path: /\/workflows\/./,
    expected: "a Teams workflow's link has /workflows/ in it",
    body: (message) => ({
      type: 'message',
      attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content: adaptiveCard(message) }],
    }),
  },
  {
    host: /^chat\.googleapis\.com$/,
    path: /^\/v1\/spaces\/./,
    expected: "a Google Chat webhook's link has /v1/spaces/ in it",
    ...PLAIN,
  },
];

/** Teams drops single line breaks inside a TextBlock, so each line gets a block of its own. */
function adaptiveCard({ text, link }: Message): object {
  const blocks = text.split('\n\n').flatMap((paragraph) =>
    paragraph.split('\n').map((line, index) => ({
      type: 'TextBlock',
      text: line,
      wrap: true,
      spacing: index === 0 ? 'Medium' : 'None',
    })),
  );
  const actions = link ? [{ type: 'Action.OpenUrl', ...link }] : [];
  return { type: 'AdaptiveCard', version: '1.2', body: blocks, actions };
}

export interface Webhook {
  readonly url: URL;
  readonly format: Format;
}

export function parseWebhook(text: string, chatHosts: readonly string[]): Result<Webhook> {
  if (!URL.canParse(text.trim())) return refuse('chat-host', "Paste the webhook's whole link, from https:// on");
  const url = new URL(text.trim());
  if (url.username || url.password) return refuse('chat-host', "A webhook's link cannot hold a user name or password");
  if (isOnListedHost(url, chatHosts)) return accept({ url, format: PLAIN });

  const service = SERVICES.find(({ host }) => host.test(url.hostname));
  if (!service || url.protocol !== 'https:' || url.port !== '') {
    return refuse(
      'chat-host',
      "This is not an HTTPS webhook of Slack, Discord, Teams or Google Chat. The site's owner can allow other chat servers",
    );
  }
  if (!service.path.test(url.pathname)) return refuse('chat-host', `This is not a webhook: ${service.expected}`);
  return accept({ url, format: service });
}

/** Returns undefined if the chat accepted the message. */
export async function deliver(
  context: Context,
  { url, format }: Webhook,
  message: Message,
): Promise<Failure | undefined> {
  const target = new URL(url);
  for (const [name, value] of Object.entries(format.query ?? {})) target.searchParams.set(name, value);
  try {
    const reply = await context.fetch(target, {
      method: 'POST',
      headers: { 'content-type': 'application/json; charset=utf-8', 'user-agent': 'gridgames' },
      body: JSON.stringify(format.body(message)),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await reply.body?.cancel();
    return reply.ok ? undefined : reply.status;
  } catch (error) {
    // Only the error's code is read, because its message can quote the URL.
    return Object(Object(error).cause).code === 'ECONNREFUSED' ? 'no-connection' : 'no-answer';
  }
}

export type Trouble = NonNullable<Chat['failure']>;

export function troubleOf(failure: Failure): Trouble {
  if (typeof failure === 'string') return { cause: failure };
  if (failure === 429 || failure >= 500) return { cause: 'busy', status: failure };
  return { cause: [401, 403, 404, 410].includes(failure) ? 'gone' : 'rejected', status: failure };
}

export function describeTrouble({ cause, status }: Trouble, host: string): string {
  const sentences: Record<ChatCause, string> = {
    busy: `${host} was busy or down`,
    'no-connection': `${host} refused the connection`,
    'no-answer': `${host} did not answer`,
    rejected: `${host} did not accept the message`,
    gone:
      status === 401 || status === 403
        ? `${host} does not let this webhook post`
        : `${host} says that the webhook or its channel is gone`,
    'owner-left': 'the member who connected the chat has left the club',
    'host-not-allowed': "the site's owner no longer allows this chat server",
  };
  return status ? `${sentences[cause]} (HTTP ${status})` : sentences[cause];
}
