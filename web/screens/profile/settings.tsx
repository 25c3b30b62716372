/** The player's name, who sees it, and the deletion of their profile. */

import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { ApiError } from '../../../shared/api/client';
import { rich, t } from '../../language';
import { removeDeletedPlayer } from '../../parts/account/sign-out';
import { AskToSend } from '../../parts/confirm';
import { Form } from '../../parts/form';
import { Name } from '../../parts/heading';
import { useQuery } from '../../parts/loading';
import { checkName, Failure, NameField, useRequests } from '../../parts/request';
import { type Me, meQuery } from '../../state/me';
import { correctName, nameOf, nameReceived } from '../../state/player';
import { client } from '../../state/queries';
import { refusesAccess } from '../../state/sign-in';
import type { Player } from '../../state/state';
import { store } from '../../state/tab';

export function NameSettings({ me }: { me: Me | undefined }): VNode {
  const requests = useRequests();
  const [renamed, setRenamed] = useState(false);
  function rename(fields: Record<string, string>): void {
    const own = store;
    const name = checkName(requests, fields.player);
    setRenamed(false);
    if (name === undefined) return;
    requests.send(async () => {
      if (own.update(correctName(name)).player) {
        await client.call('renameMe', { body: { name } });
        own.update(nameReceived(name));
      }
      setRenamed(true);
    });
  }
  /** The switch shows only what the server has confirmed, because the sentence under it must be true. */
  function toggle(event: Event): void {
    event.preventDefault();
    requests.send(() => client.call('renameMe', { body: { listed: !me?.listed } }));
  }
  return (
    <section class="card stack" aria-label={t('Your name')} onInput={() => setRenamed(false)}>
      <Form class="row one-line" onSend={rename}>
        <NameField label={t('Your name')} name="player" initial={nameOf(store.state) ?? ''} />
        <button type="submit" aria-disabled={requests.busy}>
          <span aria-live="polite">{renamed ? t('Saved') : t('Save')}</span>
        </button>
      </Form>
      {me && (
        <label class="tick">
          <input type="checkbox" role="switch" aria-checked={me.listed} checked={me.listed} onClick={toggle} />
          {t('Show my name outside my clubs')}
        </label>
      )}
      <p class="soft" role="status">
        {me && describeAudience(me)} {t('A score in free play keeps the name that it was saved under.')}
      </p>
      <Failure words={requests.failure} />
    </section>
  );
}

function describeAudience({ listed, access }: Me): string {
  if (!listed) return t('Your clubs and the site’s owner see your name. Everyone else sees “Club player”.');
  return access === 'invite'
    ? t('Every player of this site sees your name on the challenges’ leaderboards.')
    : t('Anyone can see your name on the challenges’ leaderboards.');
}

export function DeleteProfile({ player }: { player: Player }): VNode {
  const me = useQuery(meQuery());
  async function remove(): Promise<void> {
    const own = store;
    await client.call('deleteMe', {}).catch((error: unknown) => {
      // If the site no longer knows the player, nothing is left to delete. A revoked key's player still exists.
      if (!refusesAccess(error) || (error instanceof ApiError && error.problem?.revoked)) throw error;
    });
    removeDeletedPlayer(own, player);
  }
  return (
    <AskToSend
      label={t('Delete my profile')}
      enabled={me.value !== undefined}
      title={t('Delete your profile?')}
      confirm={t('Delete')}
      send={remove}
    >
      {me.value && <Consequences {...me.value} refetch={me.refetch} />}
    </AskToSend>
  );
}

function Consequences({ clubs, heirs, access, siteOwner, refetch }: Me & { refetch(): void }): VNode {
  // Who would take over a club may have changed since the screen opened.
  useLayoutEffect(refetch, []);
  return (
    <ul class="stack">
      <li>{t('Your results go for good, and your name leaves every challenge and club. Scores in free play stay.')}</li>
      {clubs
        .filter(({ id }) => id in heirs)
        .map(({ id, name }) => {
          const club = <Name>{name}</Name>;
          const heir = heirs[id];
          return (
            <li key={id}>
              <b>
                {heir
                  ? rich('{heir} becomes the owner of {club}.', { club, heir: <Name>{heir.name}</Name> })
                  : rich('Your club {club} is deleted.', { club })}
              </b>
            </li>
          );
        })}
      {siteOwner && <li>{t('You own this site. Naming a new owner takes the admin tool in a terminal.')}</li>}
      {access === 'invite' && <li>{t('This site is private, so you will need an invite to come back.')}</li>}
    </ul>
  );
}
