/** Finishing a game, which enters it on its leaderboard and, for a try, in its player's results and clubs. */

import type { Call, Replies } from '../../../shared/api/routes';
import { accept, refuse } from '../../../shared/engine/outcome';
import { entryOf, type FreeGame, leaderboardIdOf, rankingOf, type StoredGame, type Try } from '../../store/games';
import type { StoredPlayer } from '../../store/players';
import { resultOf } from '../../store/results';
import type { Context, Operation, Result } from '../context';
import { readName } from '../fields';
import { changeGame, refuseUnlessCurrent, viewOfGame } from '../games/games';
import { standingFor } from '../leaderboards/counting';
import { isClosed } from '../seal';
import { enter } from './entering';

/** The game is marked as finished first and counted afterwards, so a repeated finish completes one that was cut off. */
export const finish: Operation<'finish'> = (context, call) =>
  call.player
    ? finishTry(context, call.game, call.player, call.body.version)
    : finishFreeGame(context, call.game, call);

type FinishResult = Promise<Result<Replies['finish']>>;

async function finishFreeGame(context: Context, game: FreeGame, { body }: Call<'finish'>): FinishResult {
  if (game.finishedAt) return countAndReply(context, game);
  // A game that took a hint gets no entry, so it needs no name.
  const name = game.assisted && body.name === undefined ? accept(undefined) : readName(body.name);
  if (!name.ok) return name;
  const finished = await markFinished(context, game, body.version, game.assisted ? undefined : name.value);
  return finished.ok ? countAndReply(context, finished.value) : finished;
}

export async function finishTry(context: Context, game: Try, player: StoredPlayer, seenVersion?: number): FinishResult {
  const { store } = context;
  if (game.finishedAt) return countAndReply(context, game, player.name);
  if (isClosed(game, context.now()))
    return refuse('closed', `The challenge of ${game.date} closed at ${game.closesAt}`);
  if (player.expiresAt) await store.players.keepForGood(player.id);
  const finished = await markFinished(context, game, seenVersion, '');
  return finished.ok ? countAndReply(context, finished.value, player.name) : finished;
}

/** Without `entryName`, the game is finished but gets no entry. */
async function markFinished(
  context: Context,
  game: StoredGame,
  seenVersion: number | undefined,
  entryName: string | undefined,
): Promise<Result<StoredGame>> {
  const stale = refuseUnlessCurrent(game, seenVersion ?? game.version);
  if (stale) return stale;
  const finishedAt = context.now().toISOString();
  if (entryName === undefined) return changeGame(context, { ...game, finishedAt }, 'finish');
  const startPage = await context.store.tally.firstBucket(leaderboardIdOf(game), rankingOf(game).score);
  return changeGame(context, { ...game, finishedAt, entry: { name: entryName, startPage } }, 'finish');
}

async function countAndReply(context: Context, game: StoredGame, playerName?: string): FinishResult {
  const { store } = context;
  const entry = entryOf(game);
  if (entry) await enter(context, entry);
  return accept({
    game: viewOfGame(game),
    standing: entry ? await standingFor(store, { ...entry, name: playerName ?? entry.name }) : null,
    ...(game.mode === 'try' && {
      result: resultOf(game.playerId, game.kind.name, game.date, { ...game, score: game.state.score }),
    }),
  });
}
