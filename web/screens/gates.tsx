/** The screens that stand in the place of the linked one. The link stays, and its screen shows once the gate is passed. */
import type { VNode } from 'preact';
import { t } from '../language';
import { AlreadyPlay } from '../parts/account/already-play';
import { DeviceClubs } from '../parts/account/device-clubs';
import { PlayerList } from '../parts/account/players';
import { Action } from '../parts/buttons';
import { Heading } from '../parts/heading';
import { PasteInvite } from '../parts/link-card';
import { openDialog } from '../state/sign-in';
import { store } from '../state/tab';

export function WhoIsPlaying(): VNode {
  return (
    <div class="narrow">
      <Heading title={t('Who is playing?')} />
      <PlayerList />
    </div>
  );
}

/** For a player whose key was revoked from another device. Nothing of theirs is dropped unless they sign out here. */
export function SignedOut(): VNode {
  return (
    <div class="narrow">
      <Heading title={t('You have been signed out')} />
      <p>
        {t(
          'Your results, clubs and unsent moves are safe. Sign in with a passkey or your newest private link, or ask the site’s owner for one.',
        )}
      </p>
      <Action run={() => store.update(openDialog('sign-in'))} primary>
        {t('Sign in')}
      </Action>
      <Action run={() => store.update(openDialog('players'))}>{t('Change player')}</Action>
    </div>
  );
}

/** All that a stranger sees of a private site. */
export function PrivateSite(): VNode {
  return (
    <div class="narrow">
      <Heading title={t('This site is private')} />
      <DeviceClubs />
      <p>{t('To join, ask a member for an invite.')}</p>
      <PasteInvite />
      <AlreadyPlay />
    </div>
  );
}
