import type { VNode } from 'preact';
import { t } from '../language';
import { dismissLostKey } from '../state/player';
import { openDialog } from '../state/sign-in';
import { store } from '../state/tab';
import { Action } from './buttons';

/** Says above every screen, until it is dismissed, that the server does not know this player's key. */
export function LostPlayer(): VNode | null {
  const { profile, siteIsPrivate } = store.state;
  // A key that was revoked has a screen of its own.
  if (!profile.lostKey || profile.signedOutBy) return null;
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
