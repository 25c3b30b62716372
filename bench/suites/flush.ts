/** What it costs to flush each write to the disk before acknowledging it, beside the same requests without the flush. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openDataFolder } from '../../cli/database/data-folder';
import { EmbeddedTable } from '../../cli/database/embedded-table';
import type { Sqlite } from '../../cli/database/sqlite-file';
import { quietSdk } from '../../cli/quiet-sdk';
import { createContext } from '../../lambdas/features/context';
import { createApi } from '../../lambdas/http/services';
import { createLog } from '../../lambdas/log';
import { utcDateOf } from '../../shared/engine/days';
import { KINDS } from '../../shared/kinds/list';
import { printTable, quantile } from '../report';
import { postEvent } from '../rig';

const ROUNDS = 90;

/** Returns a switch for the flush of every transaction that SQLite commits in this process. */
function flushSwitch(): { isOn: boolean } {
  const flushing = { isOn: true };
  const transact = Reflect.get(EmbeddedTable.prototype, 'transact');
  Reflect.set(EmbeddedTable.prototype, 'transact', function (this: { sqlite: Sqlite }, calls: unknown) {
    this.sqlite.exec(`PRAGMA file.synchronous = ${flushing.isOn ? 'FULL' : 'OFF'}`);
    return transact.call(this, calls);
  });
  return flushing;
}

export async function run(): Promise<void> {
  quietSdk();
  const flushing = flushSwitch();
  // The temporary folder may be in memory, where a flush costs nothing. TMPDIR chooses another.
  const data = mkdtempSync(join(tmpdir(), 'gridgames-'));
  const { database, journaled, close } = await openDataFolder(data);
  const api = createApi(createContext(database, KINDS, { log: createLog('WARN') }), KINDS);
  const times = new Map<string, { on: number[]; off: number[] }>();

  async function post(path: string, body: object, token?: string, timedAs?: string): Promise<string> {
    const start = performance.now();
    const reply = await journaled(() => api(postEvent(path, body, token)));
    if (reply.statusCode >= 400) throw new Error(reply.body);
    if (timedAs) {
      const samples = times.get(timedAs) ?? { on: [], off: [] };
      samples[flushing.isOn ? 'on' : 'off'].push(performance.now() - start);
      times.set(timedAs, samples);
    }
    return reply.body;
  }

  try {
    const owner = JSON.parse(await post('/players', { name: 'Owner' }));
    const { club } = JSON.parse(await post('/clubs', { name: 'Club' }, owner.key));
    const today = utcDateOf(Date.now());
    for (let round = 0; round < 2 * ROUNDS; round++) {
      flushing.isOn = round % 2 === 1;
      const { key } = JSON.parse(await post('/players', { name: `Player ${round}` }, '', 'A new player'));
      await post(`/clubs/${club.id}/members`, { invite: club.invite }, key, 'A join');
      const { game } = JSON.parse(await post(`/challenges/pg/${today}/try`, {}, key));
      await post(`/games/${game.id}/moves`, { version: 0, moves: game.legalMoves.slice(0, 1) }, key, 'A move');
      await post(`/games/${game.id}/finish`, {}, key, 'A hand-in');
    }
  } finally {
    await close();
    rmSync(data, { recursive: true });
  }
  const rows = [...times].map(([name, samples]) => {
    const [on, off] = [quantile(samples.on, 0.5), quantile(samples.off, 0.5)];
    return [name, on.toFixed(1), off.toFixed(1), (on / off).toFixed(2)];
  });
  printTable('Flushing to the disk', ['Request', 'Flushed, ms', 'Not flushed, ms', 'Ratio'], rows);
}
