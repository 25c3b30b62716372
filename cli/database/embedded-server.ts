/** The embedded database of `serve`. This file alone knows how dynalite lays out its keys, so that is pinned. */

import dynalite from 'dynalite';
import { Level } from 'level';
import { close, listen } from '../server/listen';

export interface EmbeddedServer {
  readonly endpoint: string;
  stop(): Promise<void>;
}

/** dynalite, a DynamoDB-protocol server on LevelDB. In memory where there is no path. */
export async function startEmbeddedServer(path?: string, port?: number, host?: string): Promise<EmbeddedServer> {
  const server = dynalite({ path, createTableMs: 0 }).on('request', (request) => {
    // dynalite throws when a client hangs up in mid-request, which would end the process.
    request.removeAllListeners('error');
    // It also checks no credentials and invites every origin, so any page in the user's browser could write to it.
    if (request.headers.origin) request.destroy();
  });
  return { endpoint: await listen(server, port, host), stop: () => close(server) };
}

/**
 * Opens the files directly while no server has them. That fails cleanly, with LEVEL_LOCKED as its cause, where another
 * process holds them, which dynalite would only crash on. `inspect` may drop what a killed server left half written.
 */
export async function withFiles(
  path: string,
  inspect: (dropUnfinished: () => Promise<void>) => Promise<void>,
): Promise<void> {
  const files = new Level<string, { TableStatus?: string }>(path, { valueEncoding: 'json' });
  await files.open();
  try {
    await inspect(async () => {
      // An item and its index row are two writes, so the index cannot be trusted.
      await files.clear({ gte: 'index-', lt: 'index.' });
      for (const [key, table] of await files.iterator({ gte: 'table~', lt: 'table\x7f' }).all()) {
        if (table.TableStatus === 'CREATING') await files.del(key);
      }
    });
  } finally {
    await files.close();
  }
}
