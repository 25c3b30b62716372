/** The embedded database of `serve`. This file alone knows dynalite's insides, so its version is pinned. */
import type { Server } from 'node:http';
import dynalite from 'dynalite';
import stores, { type Done, type Files } from 'dynalite/db';
import { close, listen } from '../server/listen';

export interface EmbeddedServer {
  readonly endpoint: string;
  stop(): Promise<void>;
}

export interface ServerOnDisk extends EmbeddedServer {
  /** Empties the index, and forgets a table that was never completed. Nobody may be playing. */
  dropUnfinished(): Promise<void>;
  /** `last` runs after the last write, while the files are still locked. */
  stop(last?: () => void): Promise<void>;
}

/** dynalite, a DynamoDB-protocol server on LevelDB. This one is in memory. */
export async function startEmbeddedServer(port?: number, host?: string): Promise<EmbeddedServer> {
  const { server } = createServer();
  return { endpoint: await listen(server, port, host), stop: () => close(server) };
}

/**
 * Holds LevelDB's lock until it stops. The system frees that lock when a process dies, and every release respects it.
 * Where another process has it, this fails with LEVEL_LOCKED as its cause.
 */
export async function startServerOnDisk(path: string, onFailedWrite: (error: unknown) => never): Promise<ServerOnDisk> {
  const { server, files } = createServer(path);
  await files.open();

  // dynalite would throw a failed write where nothing can catch it.
  const { put, del } = files;
  const checked = (done: Done): Done => {
    return (error) => (error ? onFailedWrite(error) : done(null));
  };
  files.put = (key, value, done) => put(key, value, checked(done));
  files.del = (key, done) => del(key, checked(done));

  return {
    endpoint: await listen(server),
    async dropUnfinished() {
      await files.clear({ gte: 'index-', lt: 'index.' });
      for (const [key, table] of await files.iterator({ gte: 'table~', lt: 'table\x7f' }).all()) {
        if (table.TableStatus === 'CREATING') await files.clear({ gte: key, lte: key });
      }
    },
    stop(last) {
      if (last) files.once('closing', last);
      return close(server);
    },
  };
}

function createServer(path?: string): { server: Server; files: Files } {
  // dynalite keeps its store to itself and takes none as an option, so it is handed one in place of making its own.
  const { create } = stores;
  const store = create({ path, createTableMs: 0 });
  stores.create = () => store;
  const server = dynalite();
  stores.create = create;

  server.on('request', (request) => {
    // dynalite throws when a client hangs up in mid-request, which would end the process.
    request.removeAllListeners('error');
    // It also checks no credentials and invites every origin, so any page in the user's browser could write to it.
    if (request.headers.origin) request.destroy();
  });
  return { server, files: store.db };
}
