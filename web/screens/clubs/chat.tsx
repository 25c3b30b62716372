/** Where a club's owner connects the chat that gets its daily post. */

import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Replies } from '../../../shared/api/routes';
import { type Chat, DEFAULT_CHAT_HOUR } from '../../../shared/api/routes/chat';
import { linkTo } from '../../links/links';
import { Action } from '../../parts/buttons';
import { Form } from '../../parts/form';
import { Loading, useQuery } from '../../parts/loading';
import type { Requests } from '../../parts/request';
import { client, type Query } from '../../state/queries';
import { useQuestions } from './question';

/** How to get a webhook's link from each service. The third step is always to paste it here. */
const STEPS: Readonly<Record<string, readonly [string, string]>> = {
  Slack: [
    'At api.slack.com/apps, create an app from scratch in your workspace, and switch on its Incoming Webhooks.',
    'Choose Add New Webhook, pick the channel, and copy the Webhook URL.',
  ],
  Discord: [
    'Open the channel’s settings, then Integrations, then Webhooks.',
    'Choose New Webhook, open it, and choose Copy Webhook URL.',
  ],
  Teams: [
    'Open the channel’s ⋯ menu, then Workflows, and choose the template that posts when a webhook request is received.',
    'Save the workflow, and copy the link that it shows.',
  ],
  'Google Chat': [
    'In a browser, press the space’s name, then Apps & integrations, then Add webhooks.',
    'Name it and save it. Then open its ⋮ menu and choose Copy link.',
  ],
  'Mattermost or another server': [
    'Ask whoever runs this site to allow your chat server.',
    'Under Integrations, add an incoming webhook for the channel, and copy its link.',
  ],
};

function chatQuery(id: string): Query<Replies['getChat']> {
  return { queryKey: ['chat', id], queryFn: () => client.call('getChat', { id }) };
}

export function ChatSettings({ clubId: id }: { clubId: string }): VNode {
  const load = useQuery(chatQuery(id));
  const { ask, shown, requests } = useQuestions();
  const [isGreeted, setGreeted] = useState(false);
  const chat = load.value?.chat;
  const works = chat && !chat.stopped;
  const connect = (body: { url?: string; hour: number }): Promise<void> =>
    requests.send(
      () => client.call('connectChat', { id, body }),
      () => setGreeted(body.url !== undefined),
    );
  const disconnect = (): void =>
    ask({
      title: 'Disconnect the chat?',
      cost: 'The daily post ends, and the site forgets the webhook’s link.',
      confirm: 'Disconnect',
      send: () => client.call('disconnectChat', { id }),
      onDone: () => setGreeted(false),
    });
  return (
    <details class="card">
      <summary>Daily post in your chat{chat && (works ? ': on' : ': stopped')}</summary>
      <div class="stack">
        {!load.value && <Loading load={load} what="the chat’s settings" />}
        <p role="status">{isGreeted && works && 'Connected. Look for the greeting in your chat.'}</p>
        {chat?.problem && (
          <p class="flaw">
            {chat.stopped ? 'The posts have stopped' : 'The last post may not have arrived'}: {chat.problem}.
          </p>
        )}
        {works && <Schedule chat={chat} requests={requests} onSave={(hour) => connect({ hour })} />}
        {load.value && !works && (
          <Steps hour={chat?.hour ?? DEFAULT_CHAT_HOUR} requests={requests} onConnect={connect} />
        )}
        {shown}
        {chat && (
          <Action run={disconnect} enabled={!requests.busy}>
            Disconnect the chat
          </Action>
        )}
      </div>
    </details>
  );
}

/** Tells the owner on the club's own screen that the posts have stopped, since the settings are seldom opened. */
export function ChatWarning({ clubId: id }: { clubId: string }): VNode | null {
  const chat = useQuery(chatQuery(id)).value?.chat;
  return chat?.stopped ? (
    <p class="flaw">
      The daily post has stopped: {chat.problem}.{' '}
      <a href={linkTo('club/:id/members', { id })}>Connect the chat again</a>
    </p>
  ) : null;
}

interface StepsProps {
  hour: number;
  requests: Requests;
  onConnect(body: { url: string; hour: number }): void;
}

function Steps({ hour, requests, onConnect }: StepsProps): VNode {
  const [service, setService] = useState('Slack');
  return (
    <Form class="stack" onSend={({ url = '', hour }) => onConnect({ url, hour: Number(hour) })}>
      <p class="soft">
        Each day your chat gets yesterday’s best three, the week’s leaders and the link. For WhatsApp and other chats
        that take no webhooks, use Share the table.
      </p>
      <label class="field">
        Your chat
        <select value={service} onChange={(event) => setService(event.currentTarget.value)}>
          {Object.keys(STEPS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <ol>
        {STEPS[service]?.map((step) => (
          <li key={step}>{step}</li>
        ))}
        <li>Paste the link below. It is kept secret, and a greeting shows that it works.</li>
      </ol>
      <label class="field">
        Webhook link
        <input name="url" required inputMode="url" autocomplete="off" autocapitalize="off" spellcheck={false} />
      </label>
      <HourField hour={hour} />
      <button type="submit" class="primary" aria-disabled={requests.busy}>
        Connect and say hello
      </button>
    </Form>
  );
}

function Schedule({ chat, requests, onSave }: { chat: Chat; requests: Requests; onSave(hour: number): void }): VNode {
  return (
    <>
      <p role="status">
        The post goes to <b translate={false}>{chat.host}</b> at about {clockTime(chat.hour)}.
      </p>
      <Form class="row one-line" onSend={({ hour }) => onSave(Number(hour))}>
        <HourField hour={chat.hour} />
        <button type="submit" aria-disabled={requests.busy}>
          Save hour
        </button>
      </Form>
    </>
  );
}

function HourField({ hour }: { hour: number }): VNode {
  const [chosen, setChosen] = useState(String(hour));
  return (
    <label class="field">
      Hour, in the site’s time zone
      <select name="hour" value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
        {Array.from({ length: 24 }, (_, option) => (
          <option key={option} value={option}>
            {clockTime(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

function clockTime(hour: number): string {
  return `${String(hour).padStart(2, '0')}:00`;
}
