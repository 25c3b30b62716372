/** The one way of bringing a player to this device: by a passkey, or by a private link that is opened or pasted. */
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { hasPlayed, type SignedIn } from '../../state/player';
import { refreshAfterChange } from '../../state/queries';
import { sender } from '../../state/sender';
import { closeDialog, openDialog } from '../../state/sign-in';
import type { PlayerStore } from '../../state/store';
import { device, store } from '../../state/tab';
import { Action } from '../buttons';
import { Dialog } from '../dialog';
import { Name } from '../heading';
import { Identify } from './identify';
import { releaseKey } from './passkeys';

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
  if (replaced) releaseKey(replaced);
  refreshAfterChange();
  sender.resume();
}

/** Without a key to try, the dialog asks for a passkey as it opens, so that "I already play" is the only tap. */
export function SignIn({ givenKey }: { givenKey?: string }): VNode {
  const [asked, setAsked] = useState<SignedIn>();
  function found(player: SignedIn): undefined {
    const target = device.storeFor(player);
    if (target?.isGuess && hasPlayed(target.store.read())) setAsked(player);
    else signInAs(player, target?.store);
  }
  if (asked) return <WhoseMoves player={asked} />;
  return (
    <Identify title={t('Sign in')} start={{ key: givenKey }} onFound={found} onCancel={close}>
      <p class="soft">
        {t('It is under Profile on a device where you play. If you have lost it, ask the site’s owner for a new one.')}
      </p>
    </Identify>
  );
}

function WhoseMoves({ player }: { player: SignedIn }): VNode {
  // The question can be left unanswered in many ways, such as by Back, and each of them removes it.
  useLayoutEffect(() => () => releaseKey(player), []);
  return (
    <Dialog
      title={rich('Are these your moves, {name}?', { name: <Name>{player.name ?? t('Guest')}</Name> })}
      description={t(
        'Somebody has played on this device without signing in. If it was you, those moves become your one try.',
      )}
      onCancel={close}
    >
      <Action run={() => signInAs(player)}>{t('No, somebody else played')}</Action>
      <Action run={() => signInAs(player, device.storeFor(player)?.store)}>{t('Yes, they are mine')}</Action>
      <Action run={close}>{t('Cancel')}</Action>
    </Dialog>
  );
}
