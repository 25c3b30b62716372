/** How a game gets onto its leaderboard, and off it again. Every step can be repeated by anyone at any time. */
import { accept, refuse } from '../../shared/engine/outcome';
import { type NamedScore, placeOf, type Standing, standingOf } from '../../shared/engine/ranking';
import { Unavailable } from '../aws';
import { isClosed } from '../challenges/seal';
import type { Operation, Result, Store } from '../context';
import { changeGame, nextVersion, viewOf } from '../games/games';
import { entryOf, placingOf, type StoredGame } from '../games/items';
import { readName } from '../http/fields';
import { resultOf, type StoredPlayer } from '../players/items';
import { signIn } from '../players/keys';
import { challengeOf, rankKey } from '../table/keys';
import type { StoredEntry } from './entries';

/** Counting comes after the write, so a repeated finish completes one that was cut off. */
export const finish: Operation<'finish'> = async (context, call) => {
  const { store } = context;
  const finished = await changeGame<{ game: StoredGame; player?: StoredPlayer }>(context, call, async (game) => {
    const player = game.asTry ? await signIn(context, call.token) : accept(undefined);
    if (!player.ok) return player;
    if (game.finishedAt) return accept({ game, player: player.value });

    const now = context.now();
    const ranked = isRanked(game, now);
    if (!ranked.ok) return ranked;
    const name = player.value ? accept('') : readName(call.body.name);
    if (!name.ok) return name;
    if (player.value?.expiresAt) await store.players.keepForGood(player.value.id);
    const { leaderboardId, score } = placingOf(game);
    const entry = ranked.value
      ? { name: name.value, startPage: await store.tally.firstBucket(leaderboardId, score) }
      : undefined;
    const parts = { finishedAt: now.toISOString(), entry, expiresAt: undefined };
    return accept({ game: nextVersion(context, game, 'finish', parts), player: player.value });
  });
  if (!finished.ok) return finished;

  const { game, player } = finished.value;
  const { asTry, kind, state } = game;
  const entry = entryOf(game);
  if (entry) await countEntry(store, entry);
  return accept({
    game: viewOf(game),
    standing: entry ? await standingFor(store, { ...entry, name: player?.name ?? entry.name }) : null,
    result: asTry && resultOf(asTry.playerId, kind.name, asTry.date, { ...asTry, score: state.score }),
  });
};

/** The one place that decides whether a game that is finished now gets an entry. A late try cannot be finished at all. */
function isRanked({ asTry, assisted }: StoredGame, now: Date): Result<boolean> {
  if (asTry && isClosed(asTry, now))
    return refuse('closed', `The challenge of ${asTry.date} closed at ${asTry.closesAt}`);
  return accept(!assisted);
}

/** Puts a try in its player's results, and any entry in the tally. True where the tally had to be raised. */
async function countEntry(store: Store, entry: StoredEntry): Promise<boolean> {
  const { ofTry, leaderboardId } = entry;
  const challenge = challengeOf(leaderboardId);
  if (ofTry && challenge) await store.results.record(ofTry.playerId, challenge.kind, challenge.date, ofTry);
  return store.tally.count(entry);
}

/** Completes a finish that was cut off, unless its player has been removed since. True where the tally was behind. */
export async function recountEntry(store: Store, entry: StoredEntry): Promise<boolean> {
  const isOrphan = entry.ofTry && (await store.players.namesOf([entry.ofTry.playerId])).size === 0;
  if (!isOrphan) return countEntry(store, entry);
  await removeEntry(store, entry.gameId);
  return false;
}

/** Undefined where the game has no entry. Unlisting comes last: until then the removal can be repeated. */
export async function removeEntry(store: Store, gameId: string): Promise<StoredEntry | undefined> {
  const game = await store.games.get(gameId);
  const entry = game && entryOf(game);
  if (!game || !entry) return undefined;
  await store.tally.subtract(entry);
  if (game.asTry) await store.results.remove(game.asTry.playerId, game.kind.name, game.asTry.date);
  await store.entries.unlist(gameId);
  return entry;
}

/** Gives each try its player's name, and leaves out those of players who are gone. */
export async function withNames(store: Store, entries: readonly StoredEntry[]): Promise<StoredEntry[]> {
  const names = await store.players.namesOf(entries.flatMap(({ ofTry }) => ofTry?.playerId ?? []));
  return entries.flatMap((entry) => {
    const name = entry.ofTry ? names.get(entry.ofTry.playerId) : entry.name;
    return name === undefined ? [] : { ...entry, name };
  });
}

async function standingFor(store: Store, entry: StoredEntry): Promise<Standing> {
  const place = placeOf(await store.tally.histogram(entry.leaderboardId), entry.score);
  const scores = [place.higher, place.lower].filter((score) => score !== null);
  const holders = await withNames(
    store,
    await Promise.all(scores.map((score) => holderOf(store, entry.leaderboardId, score))),
  );
  const neighbour = (score: number | null): NamedScore | null => {
    const holder = holders.find((candidate) => candidate.score === score);
    return holder ? { name: holder.name, score: holder.score } : null;
  };
  return standingOf(entry, place, neighbour(place.higher), neighbour(place.lower));
}

/** The earliest entry with a score that the tally has counted. */
export async function holderOf(store: Store, leaderboardId: string, score: number): Promise<StoredEntry> {
  const indexed = await store.entries.earliestWith(leaderboardId, score);
  if (indexed) return indexed;

  // The index is behind. The tally's buckets are not, and they name the games.
  for (let bucket = 0; ; bucket++) {
    const ids = await store.tally.idsInBucket(leaderboardId, score, bucket);
    if (ids.length === 0) throw new Unavailable('An entry was removed while it was being read');
    const games = await Promise.all(ids.map((id) => store.games.get(id)));
    const entries = games.flatMap((game) => (game && entryOf(game)) ?? []);
    if (entries.length > 0) return entries.reduce((a, b) => (rankKey(a) < rankKey(b) ? a : b));
  }
}
