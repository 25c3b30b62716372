/** The one way of bringing a player to this device: by a passkey, or by a private link that is opened or pasted. */
import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ApiError, hasCode } from '../../../shared/api/client';
import { KEY_IN_TEXT } from '../../../shared/text/key';
import { linkTo } from '../../links/links';
import { isPending } from '../../state/game';
import { hasNamedPlayer, nameOf, type SignedIn } from '../../state/player';
import { client, refreshAfterChange } from '../../state/queries';
import { sender } from '../../state/sender';
import { closeSignIn, completeSignIn, openSignIn } from '../../state/sign-in';
import { gamesIn } from '../../state/state';
import { store } from '../../state/tab';
import { Action } from '../buttons';
import { Confirm } from '../confirm';
import { Name } from '../heading';
import { PasteLink } from '../link-card';
import { explain } from '../refusals';
import { Failure } from '../request';
import { explainPasskeyFailure, signInByPasskey } from './passkeys';

/** Takes a private link's key out of the address bar and the tab's history before anything else is done with it. */
export function PrivateLinkScreen({ secret }: { secret: string }): null {
  useLayoutEffect(() => {
    // Going to another screen closes the dialog, so it is opened afterwards.
    addEventListener('hashchange', () => store.update(openSignIn(secret)), { once: true });
    location.replace(linkTo('me', {}));
  }, []);
  return null;
}

const close = (): unknown => store.update(closeSignIn);

function signInAs(player: SignedIn): void {
  store.update(completeSignIn(player));
  refreshAfterChange();
  sender.resume();
}

export function SignIn({ givenKey }: { givenKey?: string }): VNode {
  const [other, setOther] = useState<SignedIn>();
  function found(player: SignedIn): void {
    const displaces = hasNamedPlayer(store.state) && store.state.player?.id !== player.id;
    if (displaces) setOther(player);
    else signInAs(player);
  }
  return other ? <ConfirmSwitch to={other} /> : <WaysIn givenKey={givenKey} onFound={found} />;
}

/** Without a key to try, the dialog asks for a passkey as it opens, so that "I already play" is the only tap. */
function WaysIn({ givenKey, onFound }: { givenKey?: string; onFound(player: SignedIn): void }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const attempt = useRef<AbortController>(undefined);
  const id = useId();
  const [status, setStatus] = useState<{ busy?: boolean; failure?: string; retry?(): void; noPasskeys?: boolean }>({});

  /** A new attempt replaces the one under way, because a passkey's prompt can wait for minutes. */
  async function signInWith(
    getKey: (signal: AbortSignal) => Promise<string | undefined>,
    explainFailure: (error: unknown) => string,
  ): Promise<void> {
    attempt.current?.abort();
    attempt.current = new AbortController();
    const { signal } = attempt.current;
    const show = (change: typeof status): void => {
      if (!signal.aborted) setStatus(({ noPasskeys }) => ({ noPasskeys, ...change }));
    };
    show({});
    try {
      const key = await getKey(signal);
      if (key === undefined) return show({ noPasskeys: true });
      show({ busy: true });
      const { player, named } = await client.call('getMe', { token: key });
      if (!signal.aborted) onFound({ id: player.id, key, name: named ? player.name : undefined });
    } catch (error) {
      const mayPass = error instanceof ApiError && error.temporary;
      show({ failure: explainFailure(error), retry: mayPass ? () => signInWith(getKey, explainFailure) : undefined });
    }
  }
  const tryKey = (key: string): Promise<void> => signInWith(async () => key, explainLinkFailure);
  const tryPasskey = (): Promise<void> =>
    signInWith(signInByPasskey, (error) =>
      explainPasskeyFailure(error, 'No passkey was used. Try again, or paste your link.'),
    );

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    if (givenKey) tryKey(givenKey);
    else tryPasskey();
    return () => {
      attempt.current?.abort();
      element?.close();
    };
  }, []);

  return (
    <dialog ref={dialog} class="card sign-in" aria-labelledby={id} onCancel={close}>
      <div class="stack">
        <h2 id={id}>Sign in</h2>
        <Failure words={status.failure} />
        {status.busy && <p role="status">Signing in…</p>}
        {status.retry && <Action run={status.retry}>Try again</Action>}
        {!status.noPasskeys && (
          <Action run={tryPasskey} primary>
            Use my passkey
          </Action>
        )}
        <PasteLink
          label="Paste your private link"
          pattern={KEY_IN_TEXT}
          refusal="That is not a private link. Yours is in your profile, under “Your private link”."
          onFound={tryKey}
        />
        <p class="soft">
          It is under Profile on a device where you play. If you have lost it, ask the site’s owner for a new one.
        </p>
        <Action run={close}>Cancel</Action>
      </div>
    </dialog>
  );
}

function explainLinkFailure(error: unknown): string {
  if (!(error instanceof ApiError && hasCode(error, 'wrong-token'))) return explain(error);
  return error.problem?.revoked
    ? 'This private link has been replaced by a newer one.'
    : 'This private link does not work. Part of it may be missing, or its profile has been deleted.';
}

function ConfirmSwitch({ to }: { to: SignedIn }): VNode {
  return (
    <Confirm
      title={<>Switch to {to.name ? <Name>{to.name}</Name> : 'the other profile'}?</>}
      confirm="Switch"
      onConfirm={() => signInAs(to)}
      onCancel={close}
    >
      <Name>{nameOf(store.state) ?? ''}</Name> plays on this device now. Their results and clubs can then be reached
      only by their own passkey or private link, so cancel and save one first if they need it.
      {gamesIn(store.state, 'try').some(({ saved }) => isPending(saved)) && (
        <b> Their latest moves have not been sent yet, and would be lost.</b>
      )}
    </Confirm>
  );
}
