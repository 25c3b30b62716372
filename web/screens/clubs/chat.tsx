/** Where a club's owner connects the chat that gets its daily post. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Chat, type ChatCause, DEFAULT_CHAT_HOUR } from '../../../shared/api/routes/chat';
import type { Club } from '../../../shared/api/types';
import { isLanguage, LANGUAGES } from '../../../shared/languages/list';
import { formatHour } from '../../../shared/text/club-post';
import { currentLocale, rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { AskToSend } from '../../parts/confirm';
import { Form } from '../../parts/form';
import { Loading } from '../../parts/loading';
import { Failure, useRequests } from '../../parts/request';
import { client } from '../../state/queries';
import { useChat } from './queries';

/** How to get a webhook's link from each service. */
function services(): { name: string; steps: string[] }[] {
  return [
    {
      name: 'Slack',
      steps: [
        t('At api.slack.com/apps, create an app from scratch in your workspace, and switch on its Incoming Webhooks.'),
        t('Choose Add New Webhook, pick the channel, and copy the Webhook URL.'),
      ],
    },
    {
      name: 'Discord',
      steps: [
        t('Open the channel’s settings, then Integrations, then Webhooks.'),
        t('Choose New Webhook, open it, and choose Copy Webhook URL.'),
      ],
    },
    {
      name: 'Teams',
      steps: [
        t(
          'In the channel’s ⋯ menu, open Workflows and choose exactly “Send webhook alerts to a channel”. Templates with similar names need a sign-in, and will not work.',
        ),
        t('Save the workflow, and copy the link that it shows.'),
      ],
    },
    {
      name: 'Google Chat',
      steps: [
        t(
          'You need a Google Workspace account. In a browser, press the space’s name, then Apps & integrations, then Add webhooks.',
        ),
        t('Name it and save it. Then open its ⋮ menu and choose Copy link.'),
      ],
    },
    {
      name: t('Mattermost or another server'),
      steps: [
        t('Ask the site’s owner to allow your chat server.'),
        t('Under Integrations, add an incoming webhook for the channel, and copy its link.'),
      ],
    },
  ];
}

const CAUSES: Readonly<Record<ChatCause, () => string>> = {
  busy: () => t('The chat was busy or down.'),
  'no-connection': () => t('The chat was busy or down.'),
  'no-answer': () => t('The chat did not answer.'),
  rejected: () => t('The chat did not accept the message.'),
  gone: () => t('The webhook is gone or blocked.'),
  'owner-left': () => t('The member who connected the chat has left.'),
  'host-not-allowed': () => t('The posts are paused until the site’s owner allows this chat server again.'),
};

function Trouble({ chat: { failure, stopped } }: { chat: Chat }): VNode | null {
  if (!failure) return null;
  const outcome = stopped ? t('The daily post has stopped.') : t('The last daily post may not have arrived.');
  return (
    <>
      {failure.cause !== 'host-not-allowed' && outcome} {CAUSES[failure.cause]()}{' '}
      {failure.status && <span translate={false}>(HTTP {failure.status})</span>}
    </>
  );
}

/** Tells the owner of any trouble on the club's own screen, since the settings are seldom opened. */
export function ChatWarning({ clubId: id }: { clubId: string }): VNode | null {
  const chat = useChat(id).value?.chat;
  return chat?.failure ? (
    <p class="flaw">
      <Trouble chat={chat} />{' '}
      <a href={linkTo('club/:id/members', { id })}>{chat.stopped ? t('Connect the chat again') : t('Chat settings')}</a>
    </p>
  ) : null;
}

export function ChatSettings({ club }: { club: Club }): VNode {
  const { id } = club;
  const load = useChat(id);
  const requests = useRequests();
  const [isGreeted, setGreeted] = useState(false);
  const chat = load.value?.chat;
  const works = chat && !chat.stopped;
  async function connect({ url, hour, language }: Record<string, string>): Promise<void> {
    const own = client;
    // The language is saved first, so that the greeting is in it.
    if (isLanguage(language) && language !== club.language) await own.call('renameClub', { id, body: { language } });
    await own.call('connectChat', { id, body: { url, hour: Number(hour) } });
    setGreeted(url !== undefined);
  }
  const title = works ? t('Daily post in your chat: on') : t('Daily post in your chat: stopped');
  return (
    <details class="card">
      <summary>{chat ? title : t('Daily post in your chat')}</summary>
      <div class="stack">
        {!load.value && <Loading load={load} />}
        <p role="status">{isGreeted && works && t('Connected. Look for the greeting in your chat.')}</p>
        {chat?.failure && (
          <p class="flaw">
            <Trouble chat={chat} />
          </p>
        )}
        {load.value && (
          <Form class="stack" onSend={(fields) => requests.send(() => connect(fields))}>
            {works ? <Destination chat={chat} language={club.language} /> : <Steps />}
            <Choice
              label={t('Hour, in the site’s time zone')}
              name="hour"
              initial={String(chat?.hour ?? DEFAULT_CHAT_HOUR)}
              options={Array.from({ length: 24 }, (_, hour) => [String(hour), formatHour(currentLocale(), hour)])}
            />
            <Choice
              label={t('Language of the post')}
              name="language"
              initial={club.language}
              options={Object.entries(LANGUAGES)}
            />
            <button type="submit" class={works ? undefined : 'primary'} aria-disabled={requests.busy}>
              {works ? t('Save') : t('Connect and say hello')}
            </button>
          </Form>
        )}
        <Failure words={requests.failure} />
        {chat && (
          <AskToSend
            label={t('Disconnect the chat')}
            title={t('Disconnect the chat?')}
            confirm={t('Disconnect')}
            send={() => client.call('disconnectChat', { id })}
          >
            {t('The daily post ends, and the site forgets the webhook’s link.')}
          </AskToSend>
        )}
      </div>
    </details>
  );
}

function Destination({ chat, language }: { chat: Chat; language: Club['language'] }): VNode {
  return (
    <p role="status">
      {rich('The post goes to {host} at about {time} ({language}).', {
        host: <b translate={false}>{chat.host}</b>,
        time: formatHour(currentLocale(), chat.hour),
        language: <span lang={language}>{LANGUAGES[language]}</span>,
      })}
    </p>
  );
}

function Steps(): VNode {
  const [chosen, setChosen] = useState(0);
  return (
    <>
      <p class="soft">
        {t(
          'Each day your chat gets yesterday’s best three, the week’s leaders and the link. For WhatsApp and other chats without webhooks, use Share the table.',
        )}
      </p>
      <label class="field">
        {t('Your chat')}
        <select value={chosen} onChange={(event) => setChosen(Number(event.currentTarget.value))}>
          {services().map(({ name }, index) => (
            <option key={name} value={index}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <ol>
        {services()[chosen]?.steps.map((step) => (
          <li key={step}>{step}</li>
        ))}
        <li>{t('Paste the link below. It is kept secret, and a greeting shows that it works.')}</li>
      </ol>
      <label class="field">
        {t('Webhook link')}
        <input name="url" required inputMode="url" autocomplete="off" autocapitalize="off" spellcheck={false} />
      </label>
    </>
  );
}

interface ChoiceProps {
  label: string;
  name: string;
  initial: string;
  options: readonly (readonly [value: string, text: string])[];
}

function Choice({ label, name, initial, options }: ChoiceProps): VNode {
  return (
    <label class="field">
      {label}
      <select name={name}>
        {options.map(([value, text]) => (
          <option key={value} value={value} selected={value === initial} translate={false}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
