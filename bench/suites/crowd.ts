/** Many players on one puzzle through the built `gridgames serve`, with no pause between moves and no retry. */
import { deepStrictEqual, ok } from 'node:assert';
import { Client } from '../../shared/api/client';
import type { Entry } from '../../shared/api/types';
import { seededRandom } from '../../shared/engine/random';
import type { Standing } from '../../shared/engine/ranking';
import { startServe } from '../../test/support/serve';
import { printTable, quantile } from '../report';

const PLAYERS = 200;
const SECONDS = 30;

interface Finish {
  readonly gameId: string;
  readonly standing: Standing;
  readonly sent: number;
  readonly answered: number;
}

export async function run(): Promise<void> {
  const serve = await startServe();
  try {
    const client = new Client(serve.url, { attempts: 1, timeoutMs: 60_000 });
    const { puzzle } = await client.createPuzzle({ kind: 'jewels' });
    const moveTimes: number[] = [];
    const finishes: Finish[] = [];
    const start = performance.now();
    const inTime = (): boolean => performance.now() - start < SECONDS * 1000;

    const play = async (name: string): Promise<void> => {
      const random = seededRandom(name);
      while (inTime()) {
        let { game, token } = await client.createGame({ puzzleId: puzzle.id });
        const access = { id: game.id, token };
        for (let left = 5 + random(25); left > 0 && inTime(); left--) {
          const move = game.legalMoves[random(game.legalMoves.length)];
          if (!move) break;
          const sent = performance.now();
          ({ game } = await client.move(access, game.version, [move]));
          moveTimes.push(performance.now() - sent);
        }
        const sent = performance.now();
        const { standing } = await client.finish(access, name);
        ok(standing?.score === game.score);
        finishes.push({ gameId: game.id, standing, sent, answered: performance.now() });
      }
    };
    const ends = await Promise.allSettled(Array.from({ length: PLAYERS }, (_, n) => play(`Player ${n}`)));
    const errors = ends.flatMap((end) => (end.status === 'rejected' ? [end.reason] : []));
    const wrongRanks =
      finishes.filter((finish) => !isPossible(finish, finishes)).length +
      (await wrongOnList(client, puzzle.id, finishes));

    const ms = (share: number): string => quantile(moveTimes, share).toFixed(0);
    printTable(
      `${PLAYERS} players on one puzzle for ${SECONDS} s`,
      ['Moves a second', 'Median, ms', 'p99, ms', 'Finishes', 'Errors', 'Wrong ranks'],
      [[Math.round(moveTimes.length / SECONDS), ms(0.5), ms(0.99), finishes.length, errors.length, wrongRanks]],
    );
    ok(errors.length + wrongRanks === 0, `The crowd met errors or wrong ranks. ${errors[0] ?? ''}`);
  } finally {
    await serve.stop();
  }
}

/** A standing counts every finish answered before it was asked for, and none asked for after it was answered. */
function isPossible({ standing, sent, answered }: Finish, all: readonly Finish[]): boolean {
  const surely = all.filter((other) => other.answered < sent);
  const perhaps = all.filter((other) => other.sent < answered);
  const { rank, total, score } = standing;
  return (
    rank >= rankAmong(surely, score) &&
    rank <= rankAmong(perhaps, score) &&
    total > surely.length &&
    total <= perhaps.length
  );
}

async function wrongOnList(client: Client, puzzleId: string, finishes: readonly Finish[]): Promise<number> {
  const entries: Entry[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.getLeaderboard(puzzleId, { limit: 100, cursor });
    entries.push(...page.entries);
    cursor = page.cursor ?? undefined;
  } while (cursor);
  deepStrictEqual(entries.map(({ gameId }) => gameId).sort(), finishes.map(({ gameId }) => gameId).sort());
  return entries.filter(({ rank, score }) => rank !== rankAmong(finishes, score)).length;
}

function rankAmong(finishes: readonly Finish[], score: number): number {
  return 1 + finishes.filter(({ standing }) => standing.score > score).length;
}
