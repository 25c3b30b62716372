/**
 * Sends text to a chat's incoming webhook. Anyone who owns a club can give the URL, so only known hosts are called, no
 * redirect is followed, and nothing of a reply but its status is read. The URL is a secret: it never enters a message.
 */
import { accept, refuse } from '../../../shared/engine/outcome';
import type { Context, Result } from '../context';
import { isOnListedHost } from './hosts';

const TIMEOUT_MS = 5000;

export interface Message {
  readonly text: string;
  /** The link that the text ends with, for a service that shows it as a button. */
  readonly link?: string;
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
  const actions = link ? [{ type: 'Action.OpenUrl', title: 'Play', url: link }] : [];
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

export interface Failure {
  /**
   * `busy`: the chat refused the message for now, so it is safe to send again. `gone`: the webhook no longer works.
   * `other`: sending again would not help, or might post the message twice.
   */
  readonly kind: 'busy' | 'gone' | 'other';
  /** For the club's owner. */
  readonly reason: string;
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
    return reply.ok ? undefined : failureOf(reply.status, url.host);
  } catch {
    // The error is dropped because it can quote the URL.
    return { kind: 'other', reason: `${url.host} did not answer` };
  }
}

function failureOf(status: number, host: string): Failure {
  if (status === 429 || status >= 500) return { kind: 'busy', reason: `${host} was busy or down (HTTP ${status})` };
  if (status === 403) return { kind: 'gone', reason: `${host} does not let this webhook post (HTTP 403)` };
  if (status === 404 || status === 410)
    return { kind: 'gone', reason: `${host} says that the webhook or its channel is gone (HTTP ${status})` };
  return { kind: 'other', reason: `${host} did not accept the message (HTTP ${status})` };
}
