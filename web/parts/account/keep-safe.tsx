import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../../language';
import { markOffered } from '../../state/sign-in';
import type { Player } from '../../state/state';
import { store } from '../../state/tab';
import { Action } from '../buttons';
import { useQuery } from '../loading';
import { passkeysQuery, passkeysWorkAt } from './passkeys';
import { CopyPrivateLink, CreatePasskey } from './ways-back';

/** The one-time offer of a way back in. It belongs where a player first has something to lose: a result or a club. */
export function KeepSafe(): VNode | null {
  const { player } = store.state;
  return player ? <Offer key={player.id} player={player} /> : null;
}

type Step = 'passkey' | 'link' | 'created' | 'closed';

/** An offer that has been made stays until the player closes it or leaves the screen. */
function Offer({ player }: { player: Player }): VNode | null {
  const [step, setStep] = useState<Step>(store.state.profile.offeredWayBack ? 'closed' : 'passkey');
  const { value } = useQuery(step === 'closed' ? undefined : passkeysQuery(player));
  const card = useRef<HTMLElement>(null);
  // A player who has made a passkey in their profile, or on another device, needs no offer.
  const isNeeded = value && value.passkeys.length === 0;
  useLayoutEffect(() => {
    if (isNeeded === false) store.update(markOffered);
    // On a small phone the card can lie below the fold, and an offer that was never seen does not count as made.
    const observer = new IntersectionObserver(
      (entries) => {
        if (entries.some(({ isIntersecting }) => isIntersecting)) store.update(markOffered);
      },
      { threshold: 0.3 },
    );
    if (card.current) observer.observe(card.current);
    return () => observer.disconnect();
  }, [isNeeded]);
  function close(): void {
    store.update(markOffered);
    setStep('closed');
  }

  if (step === 'created') {
    return (
      <p class="welcome" role="status">
        <b>{t('Passkey saved.')}</b> {t('On another device, choose “I already play”.')}
      </p>
    );
  }
  if (!isNeeded) return null;
  const byPasskey = step === 'passkey' && passkeysWorkAt(value.origin);
  return (
    <section ref={card} class="card stack keep-safe" aria-label={t('Keep your player safe')}>
      <h2>{t('Keep your player safe')}</h2>
      <p class="soft">
        {t('Only this browser knows you, and it may forget.')}{' '}
        {byPasskey
          ? t('A passkey brings your streak and clubs to any device, with no password.')
          : t('Your private link brings your streak and clubs to any device. Save it where only you can read it.')}
      </p>
      {byPasskey ? <CreatePasskey primary onCreated={() => setStep('created')} /> : <CopyPrivateLink player={player} />}
      <div class="row">
        {byPasskey && <Action run={() => setStep('link')}>{t('Use a link')}</Action>}
        <Action run={close}>{byPasskey ? t('Not now') : t('Close')}</Action>
      </div>
    </section>
  );
}
