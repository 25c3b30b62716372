/** Anyone can choose the owner's name on a shared device, so there the owner proves who they are before a grave act. */
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { hasCode } from '../../../shared/api/client';
import { KEY_IN_TEXT } from '../../../shared/text/key';
import { t } from '../../language';
import { explainPasskeyFailure, signInByPasskey } from '../../parts/account/passkeys';
import { Action } from '../../parts/buttons';
import { Dialog } from '../../parts/dialog';
import { PasteLink } from '../../parts/link-card';
import { Failure } from '../../parts/request';
import { client } from '../../state/queries';
import { device, store } from '../../state/tab';

export function needsProof(): boolean {
  return device.stores.length > 1;
}

async function holderOf(key: string): Promise<string | undefined> {
  try {
    return (await client.call('getMe', { token: key })).player.id;
  } catch (error) {
    if (hasCode(error, 'wrong-token') || hasCode(error, 'invite-only')) return undefined;
    throw error;
  }
}

/** A passkey proves its player by signing in. The key that this makes is not needed, so it is ended at once. */
async function holderOfPasskey(signal: AbortSignal): Promise<string | undefined> {
  const key = await signInByPasskey(signal);
  if (!key) throw new Error('Passkeys do not work here');
  return holderOf(key).finally(() => client.call('revokeKey', { token: key }).catch(() => {}));
}

export function OwnerProof({ onProven, onCancel }: { onProven(): void; onCancel(): void }): VNode {
  const ownerId = store.state.player?.id;
  const [failure, setFailure] = useState('');
  const attempt = useRef<AbortController>(undefined);
  useLayoutEffect(() => () => attempt.current?.abort(), []);

  /** A new attempt replaces the one under way, because a passkey's prompt can wait for minutes. */
  async function prove(findHolder: (signal: AbortSignal) => Promise<string | undefined>): Promise<void> {
    attempt.current?.abort();
    attempt.current = new AbortController();
    const { signal } = attempt.current;
    setFailure('');
    try {
      const holder = await findHolder(signal);
      if (signal.aborted) return;
      if (holder && holder === ownerId) onProven();
      else setFailure(t('That is not the owner’s passkey or link.'));
    } catch (error) {
      if (!signal.aborted)
        setFailure(explainPasskeyFailure(error, t('No passkey was used. Try again, or paste your link.')));
    }
  }

  return (
    <Dialog title={t('Is it really you?')} description={t('Others play on this device too.')} onCancel={onCancel}>
      <Action run={() => prove(holderOfPasskey)} primary>
        {t('Use my passkey')}
      </Action>
      <PasteLink
        label={t('Paste your private link')}
        pattern={KEY_IN_TEXT}
        refusal={t('That is not the owner’s passkey or link.')}
        onFound={(key) => prove(() => holderOf(key))}
      />
      <Failure words={failure} />
      <Action run={onCancel}>{t('Cancel')}</Action>
    </Dialog>
  );
}
