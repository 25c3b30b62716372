/** Checks of free play. Together with those in contest.ts, they make each function use each of its IAM permissions. */
import type { Client, GameAccess } from '../../shared/api/client';
import type { Game } from '../../shared/api/types';
import { printable } from '../../shared/text/text';
import { type Check, eventually, expectEqual, refusalOf } from './check';

/** Nobody plays this board by chance, so the entry that each run leaves is on no leaderboard that players see. */
export const SMOKE_SEED = 'gridgames smoke test';

export function* gameChecks(client: Client, kind: string): Generator<Check> {
  const label = printable(kind);
  let played: Played | undefined;
  yield {
    name: `${label}: a game can be started, played and undone`,
    async run() {
      played = await play(client, kind);
    },
  };
  if (!played) return;
  const { game, access } = played;
  yield { name: `${label}: a finished game is ranked, once`, run: () => finish(client, game, access) };
  yield { name: `${label}: the solver gives a best line and a hint`, run: () => solve(client, game.puzzleId) };
}

interface Played {
  readonly game: Game;
  readonly access: GameAccess;
}

async function play(client: Client, kind: string): Promise<Played> {
  const { puzzle } = await client.createPuzzle({ kind, seed: SMOKE_SEED });
  expectEqual('the stored puzzle', (await client.getPuzzle(puzzle.id)).puzzle.board, puzzle.board);
  const { game, token } = await client.createGame({ puzzleId: puzzle.id });
  const access = { id: game.id, token };
  const move = game.legalMoves.slice(0, 1);

  expectEqual('the reply to a wrong token', await refusalOf(client.undo({ ...access, token: 'x' }, 0)), 'wrong-token');
  await client.move(access, 0, move);
  expectEqual('the version after a repeated move', (await client.move(access, 0, move)).game.version, 1);
  expectEqual('the board after an undo', (await client.undo(access, 1)).game.board, puzzle.board);
  // A cache in the way would give the first of these reads twice.
  expectEqual('the stored version', (await client.getGame(game.id)).game.version, 2);
  const moved = await client.move(access, 2, move);
  expectEqual('the stored version', (await client.getGame(game.id)).game.version, 3);
  return { game: moved.game, access };
}

async function finish(client: Client, { id, puzzleId }: Game, access: GameAccess): Promise<void> {
  const { total } = await client.getLeaderboard(puzzleId);
  await client.finish(access, 'smoke test');
  const { standing } = await client.finish(access, 'smoke test');
  expectEqual('the total after a repeated finish', standing?.total, total + 1);
  const { entries } = await client.getLeaderboard(puzzleId, { around: id, limit: 1 });
  expectEqual('the entry around the game', entries.map(({ gameId }) => gameId).join(), id);
  await eventually(async () => {
    if ((await client.getLeaderboard(puzzleId)).entries.length === 0) throw new Error('the leaderboard lists no entry');
  });
}

/** The hinted game is left unfinished, so it expires. */
async function solve(client: Client, puzzleId: string): Promise<void> {
  const best = await client.getBest(puzzleId);
  const { game, token } = await client.createGame({ puzzleId });
  const access = { id: game.id, token };
  const hinted = await client.hint(access);
  expectEqual('assisted', hinted.game.assisted, true);
  const replayed = await client.move(access, hinted.game.version, best.moves);
  expectEqual("the best line's score", replayed.game.score, best.score);
}
