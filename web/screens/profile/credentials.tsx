/** The part of the profile that decides who can play as this player: passkeys, the private link, and signing others out. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Passkey } from '../../../shared/api/routes/keys';
import { formatTime, t } from '../../language';
import { passkeysQuery, passkeysWorkAt } from '../../parts/account/passkeys';
import { CreatePasskey, PrivateLinkCard } from '../../parts/account/ways-back';
import { Action } from '../../parts/buttons';
import { AskToSend } from '../../parts/confirm';
import { Name } from '../../parts/heading';
import { Loading, useQuery } from '../../parts/loading';
import { dropPasskey, dropPasskeysOf } from '../../state/passkey-signals';
import { client } from '../../state/queries';
import type { Player } from '../../state/state';
import { store } from '../../state/tab';

export function Passkeys({ player }: { player: Player }): VNode | null {
  const load = useQuery(passkeysQuery(player));
  if (!load.value) return <Loading load={load} />;
  const { origin, passkeys } = load.value;
  if (origin === null && passkeys.length === 0) return null;
  const remove = ({ id, credentialId }: Passkey): Promise<void> =>
    client.call('removePasskey', { id }).then(() => dropPasskey(credentialId));
  return (
    <section class="card stack">
      <h2>{t('Your passkeys')}</h2>
      <p class="soft">
        {t('A passkey signs you in on a new device with its fingerprint, face or PIN: choose “I already play” there.')}
      </p>
      {passkeys.length > 0 && (
        <ul class="passkeys stack">
          {passkeys.map((passkey) => (
            <li key={passkey.id}>
              <span>
                <Name>{passkey.name}</Name> <small class="soft">{describe(passkey, origin)}</small>
              </span>
              <AskToSend
                label={t('Remove')}
                title={t('Remove this passkey?')}
                confirm={t('Remove')}
                send={() => remove(passkey)}
              >
                {t('It will no longer sign you in. Devices that are signed in stay so.')}
              </AskToSend>
            </li>
          ))}
        </ul>
      )}
      {passkeysWorkAt(origin) && <CreatePasskey />}
      {origin && !passkeysWorkAt(origin) && (
        <p>
          {origin === location.origin
            ? t('This browser cannot make a passkey.')
            : t('Passkeys work only at {origin}.', { origin })}
        </p>
      )}
    </section>
  );
}

function describe({ host, createdAt, usedAt }: Passkey, origin: string | null): string {
  if (!origin || new URL(origin).hostname !== host) return t('Made for {host}, so it no longer works', { host });
  const made = formatTime(createdAt);
  return usedAt ? t('Made {made}, last used {used}', { made, used: formatTime(usedAt) }) : t('Made {made}', { made });
}

/** The link is hidden until it is asked for, because people show their screens around and photograph them. */
export function PrivateLink({ player }: { player: Player }): VNode {
  const [shown, setShown] = useState(false);
  return (
    <section class="card stack">
      <h2>{t('Your private link')}</h2>
      <p class="soft">
        {t(
          'It brings you to another device, or back if this browser forgets you. Keep it safe: whoever has it can play as you.',
        )}
      </p>
      <Action run={() => setShown(!shown)}>{shown ? t('Hide my link') : t('Show my link')}</Action>
      {shown && (
        <>
          <PrivateLinkCard player={player} />
          <p class="soft">
            {t(
              'Scan the code with your other device. On an iPhone’s home screen, paste the link after “I already play”.',
            )}
          </p>
        </>
      )}
      <SignOutOthers player={player} />
    </section>
  );
}

/** This device's own key may be the one that has leaked, so it takes a new key, and stores that before it revokes any. */
async function signOutOthers({ id }: Player): Promise<void> {
  const own = store;
  const { key } = await client.call('createKey', {});
  own.update((state) => (state.player?.id === id ? { ...state, player: { id, key } } : state));
  await client.call('revokeOtherKeys', { token: key });
  dropPasskeysOf(id);
}

function SignOutOthers({ player }: { player: Player }): VNode {
  const [isDone, setDone] = useState(false);
  function send(): Promise<void> {
    setDone(false);
    return signOutOthers(player);
  }
  return (
    <>
      <AskToSend
        label={t('Sign out everywhere else')}
        title={t('Sign out everywhere else?')}
        confirm={t('Sign out')}
        send={send}
        onDone={() => setDone(true)}
      >
        {t(
          'Your other devices, all your passkeys and every link that you have saved stop working. This device stays signed in, and gets a new link.',
        )}
      </AskToSend>
      {isDone && (
        <p class="welcome" role="status">
          <b>{t('Only this device is signed in now.')}</b>{' '}
          {t('Your link is new, so save it again or create a passkey.')}
        </p>
      )}
    </>
  );
}
