/** The owner's list of the site's players, with a search. */
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Replies } from '../../../shared/api/routes';
import { currentLocale, formatDay, t } from '../../language';
import { Action } from '../../parts/buttons';
import { Form } from '../../parts/form';
import { Name } from '../../parts/heading';
import { LoadStatus, useQuery } from '../../parts/loading';
import { client } from '../../state/queries';
import { ManagePlayer, type SitePlayer } from './manage-player';

type Found = Replies['findPlayers'];

const PLAYERS_AT_ONCE = 50;
const REQUESTS_AT_ONCE = 10;

/** A page can be empty on a large table, so this reads on until it has `batches` of players, or of requests. */
async function findPlayers(search: string, batches: number): Promise<Found> {
  const players: SitePlayer[] = [];
  let cursor: string | null = null;
  for (let asked = 0; asked < batches * REQUESTS_AT_ONCE && players.length < batches * PLAYERS_AT_ONCE; asked++) {
    const query = { search: search || undefined, cursor: cursor ?? undefined };
    const page: Found = await client.call('findPlayers', { query });
    players.push(...page.players);
    cursor = page.cursor;
    if (!cursor) break;
  }
  return { players: players.sort((a, b) => a.name.localeCompare(b.name, currentLocale())), cursor };
}

export function Players(): VNode {
  const [{ search, batches }, setWanted] = useState({ search: '', batches: 1 });
  const [chosen, choose] = useState<SitePlayer>();
  const load = useQuery<Found>({
    queryKey: ['site-players', search, batches],
    queryFn: () => findPlayers(search, batches),
    // The rows, and with them the scroll position, stay while more are on their way.
    placeholderData: (shown) => (batches > 1 ? shown : undefined),
  });
  const { players, cursor } = load.value ?? {};
  return (
    <section class="card stack">
      <h2>{t('Players')}</h2>
      <Form class="row one-line" onSend={({ search = '' }) => setWanted({ search: search.trim(), batches: 1 })}>
        <label class="field">
          {t('Name')}
          <input type="search" name="search" maxLength={100} autocomplete="off" />
        </label>
        <button type="submit">{t('Search')}</button>
      </Form>
      <LoadStatus load={load} />
      <p class="soft" role="status">
        {players && t('{count, plural, one {# player} other {# players}} found', { count: players.length })}
      </p>
      <ul class="site-players">
        {players?.map((player) => (
          <li key={player.id}>
            <Action run={() => choose(player)}>
              <Name>{player.name}</Name>
              <PlayerFacts {...player} />
            </Action>
          </li>
        ))}
      </ul>
      {cursor && <Action run={() => setWanted({ search, batches: batches + 1 })}>{t('Show more')}</Action>}
      {chosen && <ManagePlayer player={chosen} facts={<PlayerFacts {...chosen} />} onClose={() => choose(undefined)} />}
    </section>
  );
}

/** What tells two players of one name apart. */
function PlayerFacts({ siteOwner, clubs, lastPlayed }: SitePlayer): VNode {
  return (
    <small class="player-facts">
      {siteOwner && <b>{t('Site owner')}</b>}
      {clubs.map(({ id, name }) => (
        <Name key={id}>{name}</Name>
      ))}
      <span>{lastPlayed ? t('Last played {date}', { date: formatDay(lastPlayed) }) : t('Has not played')}</span>
    </small>
  );
}
