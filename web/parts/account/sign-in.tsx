/** The one way of bringing a player to this device: by a passkey, or by a private link that is opened or pasted. */
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ApiError, hasCode } from '../../../shared/api/client';
import { KEY_IN_TEXT } from '../../../shared/text/key';
import { rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { hasPlayed, type SignedIn } from '../../state/player';
import { client, refreshAfterChange } from '../../state/queries';
import { sender } from '../../state/sender';
import { closeDialog, openDialog } from '../../state/sign-in';
import type { PlayerStore } from '../../state/store';
import { device, store } from '../../state/tab';
import { Action } from '../buttons';
import { Dialog } from '../dialog';
import { Name } from '../heading';
import { PasteLink } from '../link-card';
import { explain } from '../refusals';
import { Failure } from '../request';
import { explainPasskeyFailure, signInByPasskey } from './passkeys';
import { releaseKey } from './sign-out';

/** Takes a private link's key out of the address bar and the tab's history before anything else is done with it. */
export function PrivateLinkScreen({ secret }: { secret: string }): null {
  useLayoutEffect(() => {
    // Going to another screen closes the dialog, so it is opened afterwards.
    addEventListener('hashchange', () => store.update(openDialog('sign-in', secret)), { once: true });
    location.replace(linkTo('me', {}));
  }, []);
  return null;
}

const close = (): unknown => store.update(closeDialog);

function signInAs(player: SignedIn, into?: PlayerStore): void {
  const replaced = into?.read().player;
  device.signIn(player, into);
  if (replaced?.key !== player.key) releaseKey(replaced);
  refreshAfterChange();
  sender.resume();
}

export function SignIn({ givenKey }: { givenKey?: string }): VNode {
  const [asked, setAsked] = useState<SignedIn>();
  function found(player: SignedIn): void {
    const target = device.storeFor(player);
    if (target?.isGuess && hasPlayed(target.store.read())) setAsked(player);
    else signInAs(player, target?.store);
  }
  if (!asked) return <WaysIn givenKey={givenKey} onFound={found} />;
  function cancel(): void {
    releaseKey(asked);
    close();
  }
  return (
    <Dialog
      title={rich('Are these your moves, {name}?', { name: <Name>{asked.name ?? t('Guest')}</Name> })}
      description={t(
        'Somebody has played on this device without signing in. If it was you, those moves become your one try.',
      )}
      onCancel={cancel}
    >
      <Action run={() => signInAs(asked)}>{t('No, somebody else played')}</Action>
      <Action run={() => signInAs(asked, device.storeFor(asked)?.store)}>{t('Yes, they are mine')}</Action>
    </Dialog>
  );
}

interface Status {
  readonly busy?: boolean;
  readonly failure?: string;
  retry?(): void;
  readonly noPasskeys?: boolean;
}

/** Without a key to try, the dialog asks for a passkey as it opens, so that "I already play" is the only tap. */
function WaysIn({ givenKey, onFound }: { givenKey?: string; onFound(player: SignedIn): void }): VNode {
  const attempt = useRef<AbortController>(undefined);
  const [status, setStatus] = useState<Status>({});

  /** Signs in by this key, or else by a passkey. It replaces the attempt under way, since a passkey's prompt can wait for minutes. */
  async function signInWith(linkKey?: string): Promise<void> {
    attempt.current?.abort();
    attempt.current = new AbortController();
    const { signal } = attempt.current;
    const show = (change: Status): void => {
      if (!signal.aborted) setStatus(({ noPasskeys }) => ({ noPasskeys, ...change }));
    };
    show({});
    try {
      const key = linkKey ?? (await signInByPasskey(signal));
      if (key === undefined) return show({ noPasskeys: true });
      show({ busy: true });
      const { player, named } = await client.call('getMe', { token: key });
      const origin = linkKey ? 'link' : 'passkey';
      if (!signal.aborted) onFound({ id: player.id, key, origin, name: named ? player.name : undefined });
    } catch (error) {
      const failure = linkKey
        ? explainLinkFailure(error)
        : explainPasskeyFailure(error, t('No passkey was used. Try again, or paste your link.'));
      show({ failure, retry: error instanceof ApiError && error.temporary ? () => signInWith(linkKey) : undefined });
    }
  }

  useLayoutEffect(() => {
    signInWith(givenKey);
    return () => attempt.current?.abort();
  }, []);

  return (
    <Dialog title={t('Sign in')} onCancel={close}>
      <Failure words={status.failure} />
      {status.busy && <p role="status">{t('Signing in…')}</p>}
      {status.retry && <Action run={status.retry}>{t('Try again')}</Action>}
      {!status.noPasskeys && (
        <Action run={() => signInWith()} primary>
          {t('Use my passkey')}
        </Action>
      )}
      <PasteLink
        label={t('Paste your private link')}
        pattern={KEY_IN_TEXT}
        refusal={t('That is not a private link.')}
        onFound={signInWith}
      />
      <p class="soft">
        {t('It is under Profile on a device where you play. If you have lost it, ask the site’s owner for a new one.')}
      </p>
      <Action run={close}>{t('Cancel')}</Action>
    </Dialog>
  );
}

function explainLinkFailure(error: unknown): string {
  if (!(error instanceof ApiError && hasCode(error, 'wrong-token', 'invite-only'))) return explain(error);
  return error.problem?.revoked
    ? t('This private link has been replaced by a newer one.')
    : t('This private link does not work. Part of it may be missing, or its profile has been deleted.');
}
