/** Asks a person to show which player they are: by a passkey, or by a private link. */
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ApiError } from '../../../shared/api/client';
import { KEY_IN_TEXT } from '../../../shared/text/key';
import { t } from '../../language';
import type { SignedIn } from '../../state/player';
import { client } from '../../state/queries';
import { refusesAccess } from '../../state/sign-in';
import { Action } from '../buttons';
import { Dialog } from '../dialog';
import { PasteLink } from '../link-card';
import { explain } from '../refusals';
import { Failure } from '../request';
import { explainPasskeyFailure, releaseKey, signInByPasskey } from './passkeys';

interface Props {
  title: string;
  description?: string;
  /** What is tried as the dialog opens: this key, or a passkey if it has none. */
  start?: { readonly key?: string };
  /** Takes over the player's key, which a passkey has just made. It may return the words that turn this player down. */
  onFound(player: SignedIn): string | undefined;
  onCancel(): void;
  /** Stands under the field for the link. */
  children?: ComponentChildren;
}

interface Status {
  readonly busy?: boolean;
  readonly failure?: string;
  retry?(): void;
}

export function Identify({ title, description, start, onFound, onCancel, children }: Props): VNode {
  const attempt = useRef<AbortController>(undefined);
  const [status, setStatus] = useState<Status>({});
  const [passkeysWork, setPasskeysWork] = useState(true);

  /** Tries this key, or else a passkey. It replaces the attempt under way, since a passkey's prompt can wait for minutes. */
  async function identify(linkKey?: string): Promise<void> {
    attempt.current?.abort();
    attempt.current = new AbortController();
    const { signal } = attempt.current;
    const show = (next: Status): void => {
      if (!signal.aborted) setStatus(next);
    };
    show({});
    try {
      const key = linkKey ?? (await signInByPasskey(signal));
      if (key === undefined) return setPasskeysWork(false);
      show({ busy: true });
      show({ failure: onFound(await holderOf(key, linkKey ? 'link' : 'passkey', signal)) });
    } catch (error) {
      const failure = linkKey
        ? explainLinkFailure(error)
        : explainPasskeyFailure(error, t('No passkey was used. Try again, or paste your link.'));
      show({ failure, retry: error instanceof ApiError && error.temporary ? () => identify(linkKey) : undefined });
    }
  }

  useLayoutEffect(() => {
    if (start) identify(start.key);
    return () => attempt.current?.abort();
  }, []);

  return (
    <Dialog title={title} description={description} onCancel={onCancel}>
      <Failure words={status.failure} />
      {status.busy && <p role="status">{t('Signing in…')}</p>}
      {status.retry && <Action run={status.retry}>{t('Try again')}</Action>}
      {passkeysWork && (
        <Action run={() => identify()} primary>
          {t('Use my passkey')}
        </Action>
      )}
      <PasteLink
        label={t('Paste your private link')}
        pattern={KEY_IN_TEXT}
        refusal={t('That is not a private link.')}
        onFound={identify}
      />
      {children}
      <Action run={onCancel}>{t('Cancel')}</Action>
    </Dialog>
  );
}

/** Asks the server whose key this is. If that fails or is called off, nobody takes the key over, so it is released. */
async function holderOf(key: string, origin: SignedIn['origin'], signal: AbortSignal): Promise<SignedIn> {
  try {
    const { player, named } = await client.call('getMe', { token: key });
    signal.throwIfAborted();
    return { id: player.id, key, origin, name: named ? player.name : undefined };
  } catch (error) {
    releaseKey({ key, origin });
    throw error;
  }
}

function explainLinkFailure(error: unknown): string {
  if (!(error instanceof ApiError && refusesAccess(error))) return explain(error);
  return error.problem?.revoked
    ? t('This private link has been replaced by a newer one.')
    : t('This private link does not work. Part of it may be missing, or its profile has been deleted.');
}
