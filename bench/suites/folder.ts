/** A data folder as it grows: the memory of a backup and of a restore, and a start after a crash beside a clean one. */
import { strictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeBackup } from '../../cli/admin/backup/file';
import type { Item } from '../../lambdas/store/bulk/backup';
import { derivedId, gameKey, rankKey } from '../../lambdas/store/keys';
import { Client } from '../../shared/api/client';
import type { Replies } from '../../shared/api/routes';
import { BIN, startServe } from '../../test/support/serve';
import { printTable, quantile, timeMs } from '../report';
import { postEvent, withRig } from '../rig';

/** A million items take long, so they are asked for: FOLDER_ITEMS=100000,1000000 npm run bench folder */
const SIZES = (process.env.FOLDER_ITEMS ?? '10000,100000').split(',').map(Number);
const ENTRIES_A_LEADERBOARD = 500;
const SCORES = 20;
const STARTS = 5;
const PLAYERS = 12;

export async function run(): Promise<void> {
  const game = await finishedGame();
  const copies: (string | number)[][] = [];
  const starts: (string | number)[][] = [];
  for (const size of SIZES) {
    const scratch = mkdtempSync(join(tmpdir(), 'gridgames-'));
    const [made, saved, data] = [join(scratch, 'made.gz'), join(scratch, 'saved.gz'), join(scratch, 'data')];
    try {
      await writeBackup(made, new Date(), entriesLike(game, size));
      const restore = await measureAdmin('restore', made, '--data', data);
      const backup = await measureAdmin('backup', saved, '--data', data);
      copies.push([size, (statSync(saved).size / 1e6).toFixed(1), ...backup, ...restore]);
      starts.push([size, ...(await measureStarts(data))]);
    } finally {
      rmSync(scratch, { recursive: true });
    }
  }
  printTable(
    'Backup and restore',
    ['Items', 'File, MB', 'Backup, s', 'Its memory, MB', 'Restore, s', 'Its memory, MB'],
    copies,
  );
  printTable('Starting', ['Items', 'Clean, ms', 'After kill -9, ms', 'Ratio'], starts);
}

function finishedGame(): Promise<Item | undefined> {
  return withRig(async ({ send, database }) => {
    const { game, token }: Replies['createGame'] = JSON.parse(await send(postEvent('/games', { kind: 'jewels' })));
    await send(postEvent(`/games/${game.id}/finish`, { name: 'Player' }, token));
    return database.get<Item>(gameKey(game.id));
  });
}

/** Every item is an entry, which is the most work for a restore. */
async function* entriesLike(game: Item | undefined, size: number): AsyncGenerator<Item[]> {
  for (let first = 0; first < size; first += ENTRIES_A_LEADERBOARD) {
    const puzzleId = derivedId('puzzle', first);
    yield Array.from({ length: Math.min(ENTRIES_A_LEADERBOARD, size - first) }, (_, n) => {
      const [gameId, score, finishedAt] = [derivedId(first + n), n % SCORES, new Date(first + n).toISOString()];
      const rankSk = rankKey({ mode: 'free', gameId, score, finishedAt });
      return { ...game, ...gameKey(gameId), puzzleId, score, finishedAt, rankPk: puzzleId, rankSk };
    });
  }
}

/**
 * Returns the seconds and the peak memory of a tool, whose process also runs the database. The memory is Linux's RssAnon,
 * which leaves out the program's own files.
 */
async function measureAdmin(...args: string[]): Promise<string[]> {
  const child = spawn(process.execPath, [BIN, 'admin', ...args], { stdio: 'ignore' });
  let peakKb = 0;
  const sampler = setInterval(() => {
    const [, kb = 0] = /RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8')) ?? [];
    peakKb = Math.max(peakKb, Number(kb));
  }, 50);
  const ms = await timeMs(() => once(child, 'exit'));
  clearInterval(sampler);
  strictEqual(child.exitCode, 0);
  return [(ms / 1000).toFixed(0), (peakKb / 1024).toFixed(0)];
}

/** The two sorts of start take turns. Each follows a stop that came while people were finishing games. */
async function measureStarts(data: string): Promise<string[]> {
  const times = { SIGTERM: [] as number[], SIGKILL: [] as number[] };
  // The backup held no settings, so the site was restored as a private one.
  let serve = await startServe({ data, args: ['--access', 'open'] });
  for (let round = 0; round < STARTS; round++) {
    for (const signal of ['SIGTERM', 'SIGKILL'] as const) {
      await playUntilStopped(serve.url, () => serve.stop(signal));
      const start = performance.now();
      serve = await startServe({ data });
      times[signal].push(performance.now() - start);
    }
  }
  await serve.stop();
  const [clean, killed] = [quantile(times.SIGTERM, 0.5), quantile(times.SIGKILL, 0.5)];
  return [clean.toFixed(0), killed.toFixed(0), (killed / clean).toFixed(2)];
}

async function playUntilStopped(url: string, stop: () => Promise<unknown>): Promise<void> {
  const client = new Client(url, { attempts: 1 });
  let finishes = 0;
  const play = async (): Promise<unknown> => {
    const { game, token } = await client.createGame({ kind: 'jewels' });
    await client.finish({ id: game.id, token }, 'Player');
    return ++finishes === 2 * PLAYERS ? stop() : play();
  };
  await Promise.allSettled(Array.from({ length: PLAYERS }, play));
}
