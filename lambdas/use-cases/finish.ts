import type { GameAccess } from '../../shared/api/client';
import type { Replies } from '../../shared/api/types';
import { accept, refuse } from '../../shared/engine/outcome';
import { type NamedScore, placeOf, type Standing, standingOf } from '../../shared/engine/ranking';
import { parseName } from '../../shared/text/name';
import type { Context, Result } from '../context';
import type { StoredEntry } from '../store/entries';
import { entryOf, type StoredGame } from '../store/games';
import type { Store } from '../store/store';
import { changeGame, nextVersion, viewOf } from './games';
import { holderOf } from './holder';

/** Counting comes after the write and is safe to repeat, so a repeated finish completes one that was cut off. */
export async function finish(context: Context, access: GameAccess, name: string): Promise<Result<Replies['finish']>> {
  const finished = await changeGame(context, access, (game) =>
    game.finishedAt ? accept({ game }) : close(context, game, name),
  );
  if (!finished.ok) return finished;
  const { game } = finished.value;
  const entry = entryOf(game);
  if (entry) await context.store.tally.count(entry);
  return accept({ game: viewOf(game), standing: entry ? await standingFor(context.store, entry) : null });
}

async function close(context: Context, game: StoredGame, typed: string): Promise<Result<{ game: StoredGame }>> {
  const name = parseName(typed);
  if (!name.ok) return refuse('invalid-request', `name: ${name.refusal.detail}`);
  const entry = game.assisted
    ? undefined
    : { name: name.value, startPage: await context.store.tally.startPage(game.puzzleId, game.state.score) };
  const finishedAt = context.now().toISOString();
  return accept({ game: nextVersion(context, game, 'finish', { finishedAt, entry, expiresAt: undefined }) });
}

async function standingFor(store: Store, entry: StoredEntry): Promise<Standing> {
  const neighbour = async (score: number | null): Promise<NamedScore | null> =>
    score === null ? null : { name: (await holderOf(store, entry.puzzleId, score)).name, score };
  const place = placeOf(await store.tally.histogram(entry.puzzleId), entry.score);
  const [higher, lower] = await Promise.all([neighbour(place.higher), neighbour(place.lower)]);
  return standingOf(entry, place, higher, lower);
}
