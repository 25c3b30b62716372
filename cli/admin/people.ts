/** The tools for players and clubs. Each takes an id, or a name that only one of them has. */

import { untilWon } from '../../lambdas/aws';
import { clubsOf, emptyClub, exists } from '../../lambdas/features/clubs/clubs';
import type { Context } from '../../lambdas/features/context';
import { erasePlayer, giveName, setOwner } from '../../lambdas/features/owner/players';
import { patiently } from '../../lambdas/store/bulk/throughput';
import { allClubs, allEntries, allPlayers } from '../../lambdas/store/bulk/upkeep';
import { challengeOf, hasExpired } from '../../lambdas/store/keys';
import type { StoredPlayer } from '../../lambdas/store/players';
import type { TryResult } from '../../shared/api/types';
import { parseName } from '../../shared/text/name';
import { isFoundBy } from '../../shared/text/search-key';
import { counted } from '../../shared/text/text';
import { CommandError, shown } from '../command';
import { formatColumns } from '../terminal/columns';
import { entryCount, orFail, type ToolContext } from './tool';

/** Ignores case and accents. The locale is fixed, because in a Turkish one I and i are different letters. */
const NAMES = new Intl.Collator('en', { sensitivity: 'base' });

interface Named {
  readonly id: string;
  readonly name: string;
}

export async function listPlayers(context: Context, text = ''): Promise<string> {
  const datesOf = new Map<string, string[]>();
  for await (const batch of allEntries(context.database)) {
    for (const entry of batch) {
      const challenge = challengeOf(entry.leaderboardId);
      if (entry.mode === 'try' && challenge)
        datesOf.set(entry.playerId, [...(datesOf.get(entry.playerId) ?? []), challenge.date]);
    }
  }
  const players = (await allPlayers(context.database)).filter((player) => !isGone(context, player));
  const { playerIds: owners } = await context.store.site.owners();
  const rows = search(players, text).map(({ id, name, createdAt, removed }) => {
    const dates = datesOf.get(id)?.sort() ?? [];
    const label = removed
      ? '(half removed: run remove-player again)'
      : `${name}${owners?.has(id) ? ' (site owner)' : ''}`;
    return [id, createdAt.slice(0, 10), dates.at(-1) ?? '-', dates.length, label];
  });
  return formatColumns(['PLAYER', 'JOINED', 'LAST PLAYED', 'ENTRIES', 'NAME'], rows);
}

export async function showPlayer(context: Context, given: string): Promise<string> {
  const player = await findPlayer(context, given);
  const clubs = (await clubsOf(context.store, player)).map(({ id, name }) => `In the club ${shown(name)} (${id})\n`);
  const rows = (await resultsOf(context, player)).map(({ date, kind, points, score, target, takebacks, gameId }) => [
    date,
    kind,
    points,
    score,
    target,
    takebacks,
    gameId,
  ]);
  const results = formatColumns(['DATE', 'KIND', 'POINTS', 'SCORE', 'TARGET', 'TAKEBACKS', 'GAME'], rows);
  return `${shown(player.name)} (${player.id}), joined ${player.createdAt.slice(0, 10)}\n${clubs.join('')}\n${results}`;
}

export async function renamePlayer(context: Context, given: string, typed: string): Promise<string> {
  const name = orFail(parseName(typed));
  const player = await findPlayer(context, given);
  orFail(await giveName(context, player.id, name));
  return `Renamed ${shown(player.name)} to ${shown(name)}\n`;
}

export async function removePlayerNamed(context: Context, given: string): Promise<string> {
  const player = await findPlayer(context, given);
  const { length } = await resultsOf(context, player);
  // The removal erases the name first, so after a failure only the id can find the player.
  await patiently(() => erasePlayer(context, player)).catch((error: unknown) => {
    process.stderr.write(`The removal was cut off. Complete it with: gridgames admin remove-player ${player.id}\n`);
    throw error;
  });
  return `Removed ${player.removed ? 'the rest of a player' : shown(player.name)} (${player.id}) with ${entryCount(length)}\n`;
}

export async function makeOwner(context: ToolContext, given: string): Promise<string> {
  const { id, name, removed } = await findPlayer(context, given);
  if (removed) throw notFound('player', given);
  await setOwner(context, id, !context.flags.remove);
  return context.flags.remove
    ? `${shown(name)} (${id}) is no owner of the site\n`
    : `${shown(name)} (${id}) is an owner of the site, and finds its page at ${context.publicUrl ?? 'SITE'}/#/site\n`;
}

export async function listClubs({ database, store }: Context, text = ''): Promise<string> {
  const clubs = search((await allClubs(database)).filter(exists), text);
  const names = await store.players.namesOf(clubs.flatMap(({ members }) => members.slice(0, 1)));
  const rows = clubs.map(({ id, name, members }) => [id, members.length, names.get(members[0] ?? '') ?? '-', name]);
  return formatColumns(['CLUB', 'MEMBERS', 'OWNER', 'NAME'], rows);
}

export async function deleteClub(context: Context, given: string): Promise<string> {
  const { database, store } = context;
  const byId = await store.clubs.get(given);
  const { id, name, members } = onlyOne('club', given, (byId ? [byId] : await allClubs(database)).filter(exists));
  await untilWon(async () => {
    const club = await store.clubs.get(id);
    return club && exists(club) ? emptyClub(context, club) : true;
  });
  return `Deleted the club ${shown(name)} (${id}) of ${counted(members.length, 'member')}. Their results stay\n`;
}

export async function findPlayer(context: Context, given: string): Promise<StoredPlayer> {
  const byId = await context.store.players.get(given);
  const players = byId ? [byId] : await allPlayers(context.database);
  return onlyOne(
    'player',
    given,
    players.filter((player) => !isGone(context, player)),
  );
}

/** Returns the player's results, the latest first. */
async function resultsOf({ store }: Context, { id }: StoredPlayer): Promise<TryResult[]> {
  return (await store.results.weeksOf(id)).flatMap(({ results }) => results.toReversed());
}

/** A removed player gets an expiry only once the removal is complete. */
function isGone({ now }: Context, player: StoredPlayer): boolean {
  return player.removed ? player.expiresAt !== undefined : hasExpired(player, now());
}

/** Returns those whose id is `text` or whose name holds it, sorted by name. */
function search<Found extends Named>(all: readonly Found[], text: string): Found[] {
  return all
    .filter((found) => isFoundBy(text, found))
    .sort((a, b) => NAMES.compare(a.name, b.name) || NAMES.compare(a.id, b.id));
}

/** "Ann" and "ann" count as one name, so that neither is taken for the other. */
function onlyOne<Found extends Named>(noun: 'player' | 'club', given: string, all: readonly Found[]): Found {
  // The dotless ı and i differ as small letters, but not as capitals.
  const isCalled = (name: string): boolean => NAMES.compare(name.toUpperCase(), given.trim().toUpperCase()) === 0;
  const matches = all.filter(({ id, name }) => id === given || (name !== '' && isCalled(name)));
  const [found] = matches;
  if (!found) throw notFound(noun, given);
  if (matches.length === 1) return found;
  throw new CommandError(
    `${matches.length} ${noun}s are called '${shown(given)}'. Give the id of one, from: gridgames admin ${noun}s`,
  );
}

function notFound(noun: string, given: string): CommandError {
  return new CommandError(`There is no ${noun} '${shown(given)}'. List them with: gridgames admin ${noun}s`);
}
