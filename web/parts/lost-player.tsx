import type { VNode } from 'preact';
import { t } from '../language';
import { dismissLostKey } from '../state/player';
import { openDialog } from '../state/sign-in';
import { device, store } from '../state/tab';
import { Action } from './buttons';

/** Says above every screen that a player's profile is gone: they have just deleted it, or the server does not know their key. */
export function LostPlayer(): VNode | null {
  const { profile, siteIsPrivate, announcement } = store.state;
  if (announcement === 'deleted') {
    return (
      <p class="card lost-player" role="status">
        {t('Your profile has been deleted.')}
      </p>
    );
  }
  // A key that was revoked has a screen of its own.
  if (!profile.lostKey || profile.signedOutBy || device.asking) return null;
  return (
    <section class="card stack lost-player" role="status">
      <p>
        <b>{t('This site no longer knows your profile.')}</b>{' '}
        {t('It was deleted or left unused, or the site was reset.')}{' '}
        {!siteIsPrivate && t('Your next try starts a new one.')}
      </p>
      <div class="row">
        <Action run={() => store.update(openDialog('sign-in', profile.lostKey))}>{t('Look for it again')}</Action>
        <Action run={() => store.update(dismissLostKey)}>{t('OK')}</Action>
      </div>
    </section>
  );
}
