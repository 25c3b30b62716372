import { useQueries } from '@tanstack/preact-query';
import type { VNode } from 'preact';
import { rich, t } from '../../language';
import { linkTo } from '../../links/links';
import { meQuery } from '../../state/me';
import { queryClient } from '../../state/queries';
import { device, store } from '../../state/tab';
import { Name } from '../heading';
import { useQuery } from '../loading';

/** Offers the clubs of the device's other players, so that a parent can add a child without finding the invite. */
export function DeviceClubs(): VNode | null {
  const own = useQuery(meQuery());
  const queries = device.stores.flatMap((other) => (other === store ? [] : (meQuery(other) ?? [])));
  const theirs = useQueries({ queries }, queryClient).flatMap(({ data }) => data?.clubs ?? []);
  const clubs = new Map(theirs.map((club) => [club.id, club]));
  for (const { id } of own.value?.clubs ?? []) clubs.delete(id);
  if (clubs.size === 0 || (store.state.player && !own.value)) return null;
  return (
    <section class="card stack device-clubs">
      <h2>{t('Clubs on this device')}</h2>
      {[...clubs.values()].map(({ id, invite, name }) => (
        <a key={id} class="button primary" href={linkTo('join/:id/:invite', { id, invite })}>
          <span>{rich('Join {club}', { club: <Name>{name}</Name> })}</span>
        </a>
      ))}
    </section>
  );
}
