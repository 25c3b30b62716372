/** The routes under /site/players. */
import type { Replies } from '../../../shared/api/routes';
import { accept, refuse } from '../../../shared/engine/outcome';
import { isFoundBy } from '../../../shared/text/search-key';
import { type Key, playerKey } from '../../store/keys';
import type { StoredPlayer } from '../../store/players';
import { clubsOf } from '../clubs/clubs';
import type { Context, Operation, Result } from '../context';
import { isActive } from '../players/keys';
import { requestTime } from '../profile/deletion';
import { erasePlayer, giveKey, giveName, NO_PLAYER } from './players';

const PLAYERS_A_PAGE = 50;
/** Players are found by a scan of the whole table, of which a request reads at most this many pages. */
const SCAN_PAGES_A_REQUEST = 8;

/** No route links or removes an owner, or whoever held one owner's key for a moment could keep a way in or lock the others out. */
const IS_OWNER = refuse('is-a-site-owner', 'This player is an owner of the site. Use gridgames admin');

export const findPlayers: Operation<'findPlayers'> = async (context, { query: { search = '', cursor } }) => {
  const { store, now } = context;
  let next = cursor === undefined ? undefined : parseCursor(cursor);
  if (cursor !== undefined && !next) return refuse('invalid-request', 'cursor: it is not a cursor of this list');
  const found: StoredPlayer[] = [];
  for (let pages = 0; pages < SCAN_PAGES_A_REQUEST; pages++) {
    const page = await store.players.scanPage(next);
    found.push(...page.items.filter((player) => isActive(player, now()) && isFoundBy(search, player)));
    next = page.cursor;
    if (!next || found.length >= PLAYERS_A_PAGE) break;
  }
  const last = found.length > PLAYERS_A_PAGE ? found[PLAYERS_A_PAGE - 1] : undefined;
  if (last) next = playerKey(last.id);
  const { playerIds: owners } = await store.site.owners();
  const players = found
    .slice(0, PLAYERS_A_PAGE)
    .map((player) => rowOf(context, player, owners?.has(player.id) ?? false));
  return accept({ players: await Promise.all(players), cursor: next ? formatCursor(next) : null });
};

export const linkPlayer: Operation<'linkPlayer'> = async (context, { id, player }) =>
  (await context.store.site.isOwner(id)) ? IS_OWNER : logged(context, 'link', player, id, await giveKey(context, id));

export const renamePlayer: Operation<'renamePlayer'> = async (context, { id, player, body }) =>
  logged(context, 'rename-player', player, id, await giveName(context, id, body.name));

export const removePlayerAsOwner: Operation<'removePlayer'> = async (context, { id, player }) => {
  if (await context.store.site.isOwner(id)) return IS_OWNER;
  const target = await context.store.players.get(id);
  if (!target) return NO_PLAYER;
  // The act is logged first, because the timer completes a removal that is cut off.
  const reply = logged(context, 'remove-player', player, id, accept(undefined));
  await erasePlayer(context, target, requestTime());
  return reply;
};

/** Logs an act that succeeded, with ids and no name or key. The line is a warning, since `serve` prints no INFO by default. */
function logged<Reply>(
  { log }: Context,
  act: string,
  owner: StoredPlayer,
  playerId: string,
  result: Result<Reply>,
): Result<Reply> {
  if (result.ok) log.warn('owner act', { act, ownerId: owner.id, playerId });
  return result;
}

async function rowOf(
  { store }: Context,
  player: StoredPlayer,
  siteOwner: boolean,
): Promise<Replies['findPlayers']['players'][number]> {
  const { id, name } = player;
  // A week is empty if all its results were removed, so a few are read.
  const [clubs, weeks] = await Promise.all([clubsOf(store, player), store.results.weeksOf(id, { limit: 4 })]);
  const lastPlayed = weeks.find(({ results }) => results.length > 0)?.results.at(-1)?.date ?? null;
  return { id, name, siteOwner, clubs: clubs.map(({ id, name }) => ({ id, name })), lastPlayed };
}

function formatCursor({ pk, sk }: Key): string {
  return Buffer.from(`${pk} ${sk}`).toString('base64url');
}

function parseCursor(cursor: string): Key | undefined {
  const [, pk, sk] = /^([!-~]+) ([!-~]+)$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  return pk && sk ? { pk, sk } : undefined;
}
