/** Taking a player off this device. */

import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { handIn } from '../../state/actions';
import { isPending, isSolved } from '../../state/game';
import { dropPasskeysOf } from '../../state/passkey-signals';
import { nameOf } from '../../state/player';
import { sender } from '../../state/sender';
import { closeDialog } from '../../state/sign-in';
import { type Change, gamesIn, inGame, type Player } from '../../state/state';
import type { PlayerStore } from '../../state/store';
import { device, store } from '../../state/tab';
import { hasClosed } from '../../state/try';
import { Action } from '../buttons';
import { Confirm } from '../confirm';
import { labelOf } from '../header';
import { Name } from '../heading';
import { useQuery } from '../loading';
import { passkeysQuery, passkeysWorkAt, releaseKey } from './passkeys';
import { CreatePasskey, PrivateLinkCard } from './ways-back';

export function SignOut(): VNode {
  const { player, sessions } = store.state;
  useLayoutEffect(() => {
    store.update(handInSolvedTries);
    sender.resume();
  }, []);
  // Showing the link changes the key's origin to `link`. The box to tick must stay all the same, so the first origin counts.
  const [cameByLink] = useState(player?.origin === 'link');
  const hasUnsent = Object.values(sessions).some(({ saved }) => isPending(saved));
  function signOut(): void {
    device.remove(store);
    if (player) releaseKey(player);
    location.assign(linkTo('', {}));
  }
  return (
    <Confirm
      title={rich('Sign {name} out on this device?', { name: <Name>{labelOf(store)}</Name> })}
      confirm={hasUnsent ? t('Drop them and sign out') : t('Sign out')}
      onConfirm={signOut}
      onCancel={() => store.update(closeDialog)}
    >
      <div class="stack">
        <p>
          {player && t('Your results and clubs stay on the site.')}{' '}
          {t('Your training, free games and personal bests are only on this device, and are removed.')}
        </p>
        <p class="flaw" role="status">
          {hasUnsent && t('Some of your moves have not been sent yet. Wait for a connection, or they are lost.')}
        </p>
        {player && !cameByLink && <WayBack player={player} />}
      </div>
    </Confirm>
  );
}

/** Leaving a solved try hands it in. A sign-out would remove the try before its screen could do that. */
const handInSolvedTries: Change = (state, time) =>
  gamesIn(state, 'try')
    .filter(({ saved }) => nameOf(state) && !hasClosed(saved.challenge, time) && isSolved(saved))
    .reduce((next, { key, saved }) => inGame(key, handIn(saved))(next, time), state);

/** A player without a passkey cannot sign out until they have made one, or say that they have saved their link. */
function WayBack({ player }: { player: Player }): VNode | null {
  const { value } = useQuery(passkeysQuery(player));
  const [shown, setShown] = useState(false);
  const hasPasskey = value?.passkeys.some(({ host }) => host === location.hostname) ?? player.origin === 'passkey';
  if (hasPasskey) return null;
  return (
    <>
      <p>
        <b>{t('First save a way back, or you cannot sign in again.')}</b>
      </p>
      {value && passkeysWorkAt(value.origin) && <CreatePasskey />}
      {shown ? <PrivateLinkCard player={player} /> : <Action run={() => setShown(true)}>{t('Show my link')}</Action>}
      <label class="tick">
        <input type="checkbox" required /> {t('I have saved my link')}
      </label>
    </>
  );
}

/** Removes a player whom the server has deleted from this device, with their passkeys. */
export function removeDeletedPlayer(own: PlayerStore, { id }: Player): void {
  dropPasskeysOf(id);
  device.remove(own);
  store.update((state) => ({ ...state, announcement: 'deleted' }));
}
